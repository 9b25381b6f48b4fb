//! Streaming readers of text that is already tagged.

mod conllu;
mod markup;
mod sprakbanken;

use std::io::BufRead;

pub use conllu::Conllu;
pub use sprakbanken::Sprakbanken;

use crate::{ParseError, Sentence};

/// Numbered lines, without their ends or a byte order mark.
#[derive(Debug)]
pub(crate) struct Lines<R> {
    input: R,
    text: String,
    line: u64,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, text: String::new(), line: 0 }
    }

    pub fn next(&mut self) -> Result<Option<(u64, &str)>, ParseError> {
        self.text.clear();
        self.line += 1;
        let bytes = self.input.read_line(&mut self.text).map_err(|cause| ParseError::Io { line: self.line, cause })?;
        Ok((bytes > 0).then(|| (self.line, self.text.trim_start_matches('\u{feff}').trim_end_matches(['\n', '\r']))))
    }
}

/// One step of a reader's iterator.
fn owned(read: impl FnOnce(&mut Sentence) -> Result<bool, ParseError>) -> Option<Result<Sentence, ParseError>> {
    let mut sentence = Sentence::new();
    read(&mut sentence).map(|found| found.then_some(sentence)).transpose()
}
