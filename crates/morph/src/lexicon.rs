//! A morphological lexicon, read from text.

use std::{fmt, io::BufRead};

use crate::{ParseError, Sentence, Tag, Word, read::Lines, tagsets::nkjp};

/// Forms with their possible lemmas and tags, for [`Params::lexicon`](crate::Params::lexicon).
///
/// A line has a form, a lemma and a tag, split by tabs. The tag is a UPOS, with UD features after a tab or `|`, or else
/// NKJP tags split by `+`. Further columns, blank lines and lines that start with `#` are skipped.
///
/// ```
/// let text = "nerki\tnerka\tsubst:pl:nom.acc:f\nnerce\tnerka\tNOUN\tCase=Loc|Gender=Fem|Number=Sing";
/// assert_eq!(morph::Lexicon::read(text.as_bytes())?.entries().len(), 3);
/// # Ok::<(), morph::ParseError>(())
/// ```
#[derive(Clone, Default)]
pub struct Lexicon(Sentence);

impl Lexicon {
    /// Reads a whole lexicon.
    pub fn read(input: impl BufRead) -> Result<Self, ParseError> {
        let (mut lines, mut entries, mut tags) = (Lines::new(input), Sentence::new(), Vec::new());
        while let Some((line, text)) = lines.next()? {
            if text.trim().is_empty() || text.starts_with('#') {
                continue;
            }
            let mut columns = text.split('\t');
            let [form, lemma, tag, feats] = std::array::from_fn(|_| columns.next().unwrap_or_default().trim());
            if [form, lemma, tag].contains(&"") {
                return Err(ParseError::Syntax { line, expected: "a form, a lemma and a tag, split by tabs" });
            }
            let is_ud = tag.starts_with(char::is_uppercase);
            // SGJP numbers homonyms, as in `zamek:Sm3~a`.
            let lemma = lemma.split(':').next().filter(|bare| !is_ud && !bare.is_empty()).unwrap_or(lemma);
            let parsed = if is_ud {
                let (upos, feats) = tag.split_once('|').unwrap_or((tag, feats));
                Tag::parse(upos, feats).map(|tag| tags.push(tag))
            } else {
                tag.split('+').try_for_each(|tag| nkjp::parse(tag, lemma.starts_with(char::is_uppercase), &mut tags))
            };
            parsed.map_err(|cause| ParseError::Tag { line, cause })?;
            tags.drain(..).for_each(|tag| entries.push(Word { form, lemma, tag, space_after: true }));
        }
        Ok(Self(entries))
    }

    /// One word for each form, lemma and tag, in the order read.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Word<'_>> + Clone {
        self.0.words()
    }
}

impl fmt::Debug for Lexicon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Lexicon({} entries)", self.0.len())
    }
}
