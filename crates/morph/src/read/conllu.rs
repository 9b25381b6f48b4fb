//! CoNLL-U, the format of Universal Dependencies.

use std::io::BufRead;

use super::{Lines, owned};
use crate::{ParseError, Sentence, Tag, Word};

/// The sentences of a CoNLL-U file. The first starts a document, as does each after `# newdoc`.
///
/// A multiword token gives its words, with no space between them. Empty nodes are skipped. A missing lemma is the form,
/// and a missing part of speech is `X`. Reading ends at the first error.
#[derive(Debug)]
pub struct Conllu<R> {
    lines: Lines<R>,
    started: bool,
    failed: bool,
}

impl<R: BufRead> Conllu<R> {
    /// Starts reading.
    pub fn new(input: R) -> Self {
        Self { lines: Lines::new(input), started: false, failed: false }
    }

    /// Reads the next sentence into a buffer, or returns false at the end.
    pub fn read(&mut self, sentence: &mut Sentence) -> Result<bool, ParseError> {
        sentence.clear();
        if !self.failed {
            self.fill(sentence).inspect_err(|_| self.failed = true)?;
        }
        Ok(!sentence.is_empty())
    }

    fn fill(&mut self, sentence: &mut Sentence) -> Result<(), ParseError> {
        sentence.starts_document = !std::mem::replace(&mut self.started, true);
        // The last word of the latest multiword token, and whether a space follows the token.
        let (mut token_end, mut space_after_token) = (0, true);
        while let Some((line, text)) = self.lines.next()? {
            if let Some(comment) = text.strip_prefix('#') {
                sentence.starts_document |= comment.split_whitespace().next() == Some("newdoc");
                continue;
            }
            match (text.trim().is_empty(), sentence.is_empty()) {
                (true, true) => continue,
                (true, false) => break,
                _ => {}
            }
            let syntax = |expected| ParseError::Syntax { line, expected };
            let [id, form, lemma, upos, _, feats, _, _, _, misc] =
                columns(text).ok_or_else(|| syntax("the ten columns of CoNLL-U, split by tabs"))?;
            let number = |id: &str| id.parse::<u32>().map_err(|_| syntax("a word's number in the first column"));
            let spaced = !misc.split('|').any(|item| item == "SpaceAfter=No");
            if let Some((_, last)) = id.split_once('-') {
                (token_end, space_after_token) = (number(last)?, spaced);
            } else if !id.contains('.') {
                let id = number(id)?;
                let tag = Tag::parse(if upos == "_" { "X" } else { upos }, feats);
                sentence.push(Word {
                    form,
                    lemma: if matches!(lemma, "_" | "") { form } else { lemma },
                    tag: tag.map_err(|cause| ParseError::Tag { line, cause })?,
                    space_after: spaced && (id > token_end || (id == token_end && space_after_token)),
                });
            }
        }
        Ok(())
    }
}

fn columns(text: &str) -> Option<[&str; 10]> {
    let (mut fields, mut columns) = (text.split('\t'), [""; 10]);
    for column in &mut columns {
        *column = fields.next()?;
    }
    fields.all(str::is_empty).then_some(columns)
}

impl<R: BufRead> Iterator for Conllu<R> {
    type Item = Result<Sentence, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        owned(|sentence| self.read(sentence))
    }
}
