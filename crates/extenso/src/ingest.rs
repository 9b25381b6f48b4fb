//! Reads notes into a [`Corpus`], in one pass.

use corpus::{Builder, Corpus, Document};
use notes::{Batch, Kind, Note};

use crate::words::each_word;
use crate::{Error, Language};

/// By default a word must be in this many distinct notes to leave any trace in a model.
pub const MIN_NOTES: u32 = 5;

/// Batches of notes, as a [`notes::Reader`] gives them.
pub trait Batches: IntoIterator<Item = Result<Batch, notes::Error>> {}

impl<T: IntoIterator<Item = Result<Batch, notes::Error>>> Batches for T {}

/// Which tokens a corpus keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Punctuation and line ends too.
    Everything,
    /// Words and numbers.
    Words,
    /// Words and numbers, without stop words.
    ContentWords,
}

impl Keep {
    pub(crate) fn keeps(self, key: &str, language: &Language) -> bool {
        let is_word = || key.starts_with(char::is_alphanumeric);
        match self {
            Self::Everything => true,
            Self::Words => is_word(),
            Self::ContentWords => is_word() && !language.is_stop_word(key),
        }
    }
}

/// Reads notes as lower-case tokens, with every number as `0`.
///
/// A repeated note counts once, and a word that is in fewer than `min_notes` notes becomes [`corpus::RARE`].
pub fn read_corpus(batches: impl Batches, language: &Language, keep: Keep, min_notes: u32) -> Result<Corpus, Error> {
    Ok(read_corpus_with(batches, language, keep, min_notes, |_| ())?.0)
}

/// Also returns what `inspect` finds in each of the corpus's notes.
pub(crate) fn read_corpus_with<R: Send>(
    batches: impl Batches,
    language: &Language,
    keep: Keep,
    min_notes: u32,
    inspect: impl Fn(&str) -> R + Sync,
) -> Result<(Corpus, Vec<R>), Error> {
    let read = |note: &Note, document: &mut Document| {
        each_word(&note.text, language, &mut String::new(), |token, key, _, mark| {
            if keep.keeps(key, language) {
                document.push(key, mark.0);
            }
            if token.kind == Kind::Number {
                document.distinguish(&note.text[token.span()]);
            }
            key.clear();
        });
        inspect(&note.text)
    };
    let (mut builder, mut findings) = (Builder::new(), Vec::new());
    for batch in batches {
        findings.extend(builder.add(&batch?.notes, read)?);
    }
    let corpus = builder.finish(min_notes);
    match corpus.documents() {
        0 => Err(Error::NoText),
        notes if !corpus.word_ids().any(|id| corpus.word(id).starts_with(char::is_alphabetic)) => {
            Err(Error::TooLittle { notes, min_notes })
        }
        _ => Ok((corpus, findings)),
    }
}
