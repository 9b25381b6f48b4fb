//! Where results go, and in what form.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use extenso_pipeline::Batches;
use modelfile::AtomicFile;
use notes::Note;
use rayon::prelude::*;

use crate::progress::Console;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// The form of the results
    #[arg(long, default_value = "text", ignore_case = true)]
    pub format: Format,
    /// Write to this file, which appears whole or not at all [default: standard output]
    #[arg(long = "output", short = 'o', value_name = "FILE")]
    path: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For a person
    Text,
    /// One JSON record a line
    Jsonl,
}

/// Fails if writing `output` would replace `input`.
pub(crate) fn protect(input: &Path, output: Option<&Path>) -> Result<()> {
    let output = output.and_then(|path| path.canonicalize().ok());
    let is_same = output.is_some() && output == input.canonicalize().ok();
    ensure!(!is_same, "{} is both an input and the output; choose another name for -o", input.display());
    Ok(())
}

pub(crate) fn unwritable(path: &Path, problem: io::Error) -> anyhow::Error {
    anyhow!(extenso_pipeline::Error::Unwritable { path: path.to_owned(), problem })
}

impl Output {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// Runs `produce` with a function that writes, and keeps the file only if all of it succeeds.
    pub(crate) fn write(&self, produce: impl FnOnce(&mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()>) -> Result<()> {
        let Some(path) = self.path() else {
            let failed = |error: io::Error| match error.kind() {
                io::ErrorKind::BrokenPipe => error.into(),
                _ => unwritable(Path::new("standard output"), error),
            };
            produce(&mut |bytes| io::stdout().write_all(bytes).map_err(failed))?;
            return io::stdout().flush().map_err(failed);
        };
        let mut file = AtomicFile::create(path).map_err(|error| unwritable(path, error))?;
        produce(&mut |bytes| file.write_all(bytes).map_err(|error| unwritable(path, error)))?;
        file.commit().map_err(|error| unwritable(path, error))
    }

    /// Writes records that are each, for a person, a heading over a scored list.
    pub(crate) fn lists<R: serde::Serialize>(
        &self,
        records: &[R],
        view: impl Fn(&R) -> (&str, Vec<(&str, f32)>),
    ) -> Result<()> {
        let mut out = Vec::new();
        for record in records {
            if self.format == Format::Jsonl {
                extenso_pipeline::record::write_line(record, &mut out);
                continue;
            }
            let (heading, list) = view(record);
            writeln!(out, "{heading}{}", if list.is_empty() { ": nothing found" } else { "" })?;
            list.iter().try_for_each(|(text, score)| writeln!(out, "  {score:.3}  {text}"))?;
        }
        self.write(|write| write(&out))
    }

    /// Writes what `render` makes of each note, in input order. It is also told whether the note is the only one.
    pub(crate) fn each_note(
        &self,
        batches: impl Batches,
        console: &Console,
        render: impl Fn(&Note, bool, &mut Vec<u8>) + Sync,
    ) -> Result<()> {
        let mut batches = batches.into_iter().enumerate().peekable();
        self.write(|write| {
            while let Some((nth, batch)) = batches.next() {
                let notes = batch?.notes;
                let is_alone = nth == 0 && notes.len() == 1 && batches.peek().is_none();
                let append = |mut bytes, note| {
                    render(note, is_alone, &mut bytes);
                    bytes
                };
                let parts: Vec<Vec<u8>> = notes.par_iter().fold(Vec::new, append).collect();
                console.suspend(|| parts.iter().try_for_each(|part| write(part)))?;
            }
            Ok(())
        })
    }
}
