//! Everything that goes to standard error: progress on a terminal, remarks and the error.

use std::{fmt::Display, io::Write, sync::Mutex, time::Duration};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

pub(crate) struct Console {
    quiet: bool,
    bar: ProgressBar,
    /// What is said last if all goes well, so that a failure is one message.
    closing: Mutex<Option<String>>,
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed").progress_chars("=> ")
}

impl Console {
    pub(crate) fn new(quiet: bool) -> Self {
        Self { quiet, bar: ProgressBar::hidden(), closing: Mutex::default() }
    }

    /// Shows how much input has been read, from the second batch on: less takes no time worth showing.
    pub(crate) fn read(&self, bytes: usize, total: Option<u64>) {
        if self.bar.position() > 0 && self.bar.is_hidden() {
            self.bar.set_length(total.unwrap_or(0));
            self.show(match total {
                Some(_) => "Reading notes [{bar:30}] {bytes} of {total_bytes}, {eta} left",
                None => "{spinner} Reading notes, {bytes} so far",
            });
        }
        self.bar.inc(bytes.max(1) as u64);
    }

    /// Shows what is being done now.
    pub(crate) fn stage(&self, name: &'static str) {
        self.bar.set_message(name);
        self.show("{spinner} {msg} ({elapsed})");
    }

    fn show(&self, template: &str) {
        self.bar.set_style(style(template));
        if !self.quiet && self.bar.is_hidden() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            if !self.bar.is_hidden() {
                self.bar.enable_steady_tick(Duration::from_millis(120));
            }
        }
    }

    /// Runs `write` with the progress line out of the way.
    pub(crate) fn suspend<R>(&self, write: impl FnOnce() -> R) -> R {
        self.bar.suspend(write)
    }

    pub(crate) fn remark(&self, text: impl Display) {
        if !self.quiet {
            let _ = self.suspend(|| writeln!(std::io::stderr(), "{text}"));
        }
    }

    /// Ends the progress display with a summary.
    pub(crate) fn summary(&self, text: impl Display) {
        self.close();
        self.remark(text);
    }

    pub(crate) fn remark_at_close(&self, text: String) {
        self.closing.lock().into_iter().for_each(|mut closing| *closing = Some(text.clone()));
    }

    /// Ends the progress display after success.
    pub(crate) fn close(&self) {
        self.bar.finish_and_clear();
        self.closing.lock().into_iter().filter_map(|mut closing| closing.take()).for_each(|text| self.remark(text));
    }

    pub(crate) fn error(&self, error: &anyhow::Error) {
        self.bar.finish_and_clear();
        let _ = writeln!(std::io::stderr(), "error: {error}");
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
