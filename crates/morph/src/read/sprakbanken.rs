//! The XML and vertical (VRT) files of Språkbanken's corpora and its Sparv pipeline.

use std::{io::BufRead, mem};

use super::{
    markup::{Markup, Piece, attributes, unescape},
    owned,
};
use crate::{ParseError, Pos, Sentence, Tag, Word, tagsets::suc};

/// The sentences of a Språkbanken file, with SUC tags mapped to UD.
///
/// A word is a `<w>` or `<token>` element with the attributes `pos`, `msd` and `lemma` (or `baseform`), or a line of
/// columns split by tabs. `<sentence>` or `<s>` bounds a sentence, and `<text>`, `<document>` or `<doc>` starts a
/// document. Of several lemmas (`|a|b|`) the first is taken, and of none the form. Spaces come from `_tail`, in files
/// that have it. Reading ends at the first error.
#[derive(Debug)]
pub struct Sprakbanken<R> {
    markup: Markup<R>,
    columns: Vec<Field>,
    token: Token,
    starts_document: bool,
    in_sentence: bool,
    has_tails: bool,
    failed: bool,
}

impl<R: BufRead> Sprakbanken<R> {
    /// Starts reading.
    pub fn new(input: R) -> Self {
        let (markup, columns, token) = (Markup::new(input), Field::list("word pos msd lemma"), Token::default());
        Self { markup, columns, token, starts_document: true, in_sentence: false, has_tails: false, failed: false }
    }

    /// Names the columns of a vertical file, split by spaces; `word pos msd lemma` by default. A
    /// `<!-- #vrt positional-attributes: … -->` comment in the file overrides them.
    #[must_use]
    pub fn columns(self, names: &str) -> Self {
        Self { columns: Field::list(names), ..self }
    }

    /// Reads the next sentence into a buffer, or returns false at the end.
    pub fn read(&mut self, sentence: &mut Sentence) -> Result<bool, ParseError> {
        sentence.clear();
        if !self.failed {
            self.fill(sentence).inspect_err(|_| self.failed = true)?;
        }
        if !self.has_tails {
            (0..sentence.len()).for_each(|index| sentence.set_space_after(index, true));
        }
        Ok(!sentence.is_empty())
    }

    fn fill(&mut self, sentence: &mut Sentence) -> Result<(), ParseError> {
        // The line of the word element that is open.
        let mut open = None;
        let unclosed = |line| ParseError::Syntax { line, expected: "the word's closing tag" };
        while let Some((line, piece)) = self.markup.next()? {
            match (piece, open) {
                (Piece::Text(text), Some(_)) => self.token.set(Field::Form, text),
                (Piece::Close("w" | "token"), Some(_)) => open = None,
                (Piece::Open("w" | "token", _) | Piece::Close("sentence" | "s"), Some(line)) => {
                    return Err(unclosed(line));
                }
                (_, Some(_)) => {}
                (Piece::Open("w" | "token", rest), None) => {
                    attributes(rest).for_each(|(name, value)| self.token.set(Field::named(name), value));
                    open = (!rest.ends_with('/')).then_some(line);
                    if open.is_some() {
                        self.token.form.clear();
                    }
                }
                (Piece::Text(row), None) if row.trim().contains('\t') => {
                    let values = row.trim_start_matches('\u{feff}').trim().split('\t');
                    self.columns.iter().zip(values).for_each(|(&field, value)| self.token.set(field, value));
                }
                (piece @ (Piece::Open(name, _) | Piece::Close(name)), None) => {
                    if matches!(name, "sentence" | "s") {
                        self.in_sentence = matches!(piece, Piece::Open(_, rest) if !rest.ends_with('/'));
                    }
                    let bounds_document = matches!(name, "text" | "document" | "doc");
                    self.starts_document |= bounds_document;
                    if (bounds_document || matches!(name, "sentence" | "s" | "paragraph" | "p")) && !sentence.is_empty()
                    {
                        break;
                    }
                }
                (Piece::Comment(comment), None) => {
                    if let Some((_, names)) = comment.split_once("positional-attributes:") {
                        self.columns = Field::list(names);
                    }
                }
                (Piece::Text(text), None) if self.in_sentence && !text.trim().is_empty() => {
                    return Err(ParseError::Syntax { line, expected: "a word element, or columns split by tabs" });
                }
                (Piece::Text(_), None) => {}
            }
            if open.is_none() {
                if let Some(word) = self.token.word(line)? {
                    sentence.starts_document |= mem::take(&mut self.starts_document);
                    self.has_tails |= word.space_after;
                    sentence.push(word);
                }
                self.token.clear();
            }
        }
        open.map_or(Ok(()), |line| Err(unclosed(line)))
    }
}

impl<R: BufRead> Iterator for Sprakbanken<R> {
    type Item = Result<Sentence, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        owned(|sentence| self.read(sentence))
    }
}

/// What an attribute or a column holds.
#[derive(Clone, Copy, Debug)]
enum Field {
    Form,
    Lemma,
    Pos,
    Msd,
    Tail,
    Other,
}

impl Field {
    fn named(name: &str) -> Self {
        // Sparv may put the annotator's name first (`stanza.pos`), and VRT marks a set with a slash (`lemma/`).
        match name.rsplit('.').next().unwrap_or(name).trim_end_matches('/') {
            "word" => Self::Form,
            "lemma" | "baseform" => Self::Lemma,
            "pos" => Self::Pos,
            "msd" => Self::Msd,
            "_tail" | "tail" => Self::Tail,
            _ => Self::Other,
        }
    }

    fn list(names: &str) -> Vec<Self> {
        names.split_whitespace().map(Self::named).collect()
    }
}

/// The fields of the word being read.
#[derive(Debug, Default)]
struct Token {
    form: String,
    lemma: String,
    pos: String,
    msd: String,
    has_tail: bool,
}

impl Token {
    fn set(&mut self, field: Field, value: &str) {
        match field {
            Field::Form => unescape(value, &mut self.form),
            _ if matches!(value, "" | "_" | "__UNDEF__") => {}
            Field::Lemma if self.lemma.is_empty() => unescape(value, &mut self.lemma),
            Field::Pos => value.clone_into(&mut self.pos),
            Field::Msd => value.clone_into(&mut self.msd),
            Field::Tail => self.has_tail = true,
            Field::Lemma | Field::Other => {}
        }
    }

    fn word(&self, line: u64) -> Result<Option<Word<'_>>, ParseError> {
        let form = self.form.trim();
        if form.is_empty() {
            return Ok(None);
        }
        let tag = suc::parse(&self.msd).or_else(|_| suc::parse(&self.pos)).or_else(|error| {
            let pos: Pos = self.pos.parse().map_err(|_| error)?;
            Ok(Tag::parse(pos.name(), &self.msd).unwrap_or(Tag::new(pos)))
        });
        // A lemma with a space is that of a multiword expression which the word is a part of.
        let lemma = self.lemma.split('|').find(|lemma| !lemma.is_empty() && !lemma.contains(' ')).unwrap_or(form);
        let tag = tag.map_err(|cause| ParseError::Tag { line, cause })?;
        Ok(Some(Word { form, lemma, tag, space_after: self.has_tail }))
    }

    fn clear(&mut self) {
        [&mut self.form, &mut self.lemma, &mut self.pos, &mut self.msd].into_iter().for_each(String::clear);
        self.has_tail = false;
    }
}
