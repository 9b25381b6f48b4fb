//! `extenso expand`.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use extenso_pipeline::{ExpandSettings, Expander, Model, Style, record};

use crate::input::Input;
use crate::output::{Format, Output, protect};
use crate::progress::Console;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 'Hx of HTN, now SOB' | extenso expand --plain")]
pub(crate) struct Expand {
    /// A folder that `extenso learn` wrote
    #[arg(long, short, value_name = "DIR")]
    model: Option<PathBuf>,
    /// A table with the columns `short` and `long`, whose senses come first
    #[arg(long, short, value_name = "FILE")]
    glossary: Option<PathBuf>,
    /// Leave less certain shorthand unexpanded; 0 gives the best guess
    #[arg(long, value_name = "P", default_value_t = ExpandSettings::default().min_confidence, value_parser = probability)]
    min_confidence: f32,
    /// Put long forms in place of short ones, except for guesses, dose units and do-not-use forms
    #[arg(long)]
    replace: bool,
    /// Use lay wording where there is any
    #[arg(long)]
    plain: bool,
    /// Leave out the built-in glossary
    #[arg(long)]
    no_starter: bool,
    /// Ignore the definitions in a note
    #[arg(long)]
    no_definitions: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
}

fn probability(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|value| (0.0..=1.0).contains(value)).ok_or("give a number from 0 to 1, such as 0.9")
}

impl Expand {
    pub(super) fn run(self, console: &Console) -> Result<()> {
        self.glossary.iter().try_for_each(|path| protect(path, self.output.path()))?;
        let model = self.model.as_ref().map(Model::open).transpose()?.map(Arc::new);
        let (language, batches) = self.input.open(model.as_deref(), self.output.path(), console)?;
        let expander = Expander::new(ExpandSettings {
            language,
            model,
            glossary: self.input.glossary(self.glossary.as_deref())?,
            starter: !self.no_starter,
            definitions: !self.no_definitions,
            min_confidence: self.min_confidence,
        });
        let style = Style { replace: self.replace, plain: self.plain };
        let unexpanded = AtomicUsize::new(0);
        self.output.each_note(batches, console, |note, is_alone, out| {
            let mentions = expander.mentions(&note.text);
            if self.output.format == Format::Jsonl {
                return record::write_mentions(note, &mentions, out);
            }
            unexpanded
                .fetch_add(mentions.iter().filter(|mention| mention.reading.is_none()).count(), Ordering::Relaxed);
            let mut text = if is_alone { String::new() } else { format!("==> {} <==\n", note.id) };
            style.write(&note.text, &mentions, &mut text);
            if !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            out.extend(text.as_bytes());
            out.extend(if is_alone { &b""[..] } else { b"\n" });
        })?;
        if let count @ 1.. = unexpanded.into_inner() {
            console.summary(format!(
                "Left {count} unknown or uncertain short form(s) as written; --format jsonl lists them."
            ));
        }
        Ok(())
    }
}
