//! A note as look-up keys, which is all that learning keeps of it and all that choosing a sense looks at.

use std::ops::Range;

use corpus::{Corpus, Span};
use notes::{Case, Kind, Token};

use crate::Language;

/// The key of every number, date and code, so that none of them reaches a model.
pub(crate) const NUMBER: &str = "0";

/// What a key leaves out of a token, in one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mark(pub u8);

impl Mark {
    const CASE: u8 = 0b11;
    const WORD: u8 = 1 << 2;
    const DOTTED: u8 = 1 << 3;
    const GLUED: u8 = 1 << 4;
    const HYPHENED: u8 = 1 << 5;
    const GLYPH: u8 = 1 << 6;

    pub(crate) fn case(self) -> Case {
        [Case::Lower, Case::Title, Case::Upper, Case::Mixed][usize::from(self.0 & Self::CASE)]
    }

    /// Whether it is made of letters.
    pub(crate) fn is_word(self) -> bool {
        self.0 & Self::WORD != 0
    }

    /// Whether it is Japanese script, which has no spaces and no capitals.
    pub(crate) fn is_glyph(self) -> bool {
        self.0 & Self::GLYPH != 0
    }

    pub(crate) fn is_dotted(self) -> bool {
        self.0 & Self::DOTTED != 0
    }

    /// Whether no space comes before it.
    pub(crate) fn is_glued(self) -> bool {
        self.0 & Self::GLUED != 0
    }

    /// Whether a hyphen joins it to the word before. That hyphen is no token, so `x-ray` and `x ray` are one phrase.
    pub(crate) fn is_hyphened(self) -> bool {
        self.0 & Self::HYPHENED != 0
    }
}

/// A sequence of keys and marks: a note in hand, or one of a corpus.
pub(crate) trait Words {
    fn len(&self) -> usize;

    /// Empty for a rare word, and past either end.
    fn key(&self, at: usize) -> &str;

    fn mark(&self, at: usize) -> Mark;

    /// The letter case of a form of several tokens, such as `H&P`.
    fn case_of(&self, span: &Range<usize>) -> Case {
        let is_letter = |at| self.key(at).chars().nth(1).is_none();
        let mut words = span.clone().filter(|&at| self.mark(at).is_word());
        let is_capitals =
            |at| self.mark(at).case() == Case::Upper || self.mark(at).case() == Case::Title && is_letter(at);
        if words.clone().count() > 1 && words.all(is_capitals) { Case::Upper } else { self.mark(span.start).case() }
    }

    /// Whether these keys start at `at`.
    fn has_at(&self, at: usize, keys: &[String]) -> bool {
        keys.iter().zip(at..).all(|(key, at)| self.key(at) == key)
    }

    /// Whether the full stop at `at` ends a sentence, rather than an abbreviation inside one.
    fn ends_sentence(&self, at: usize) -> bool {
        match self.key(at) {
            "\n" | "。" => true,
            "." => {
                self.mark(at + 1).case() != Case::Lower
                    || self.mark(at + 1).is_glyph()
                    || matches!(self.key(at + 1), "" | "\n")
            }
            _ => false,
        }
    }

    /// Whether a full stop is glued to the end of a span.
    fn has_stop(&self, span: &Range<usize>) -> bool {
        self.key(span.end) == "." && self.mark(span.end).is_glued()
    }

    /// The places within `reach` of a span, before it and after it.
    fn around(&self, span: &Range<usize>, reach: usize) -> [Range<usize>; 2] {
        [span.start.saturating_sub(reach)..span.start, span.end..self.len().min(span.end + reach)]
    }

    /// Whether the word at `at` stands among capitals, where its own say nothing.
    fn is_shouted(&self, at: usize, language: &Language) -> bool {
        const REACH: usize = 8;
        let is_telling = |&at: &usize| {
            self.key(at) == "\n"
                || self.mark(at).is_glyph()
                || self.key(at).len() > 1 && language.is_ordinary(self.key(at))
        };
        let [before, after] = self.around(&(at..at + 1), REACH);
        let nearest = [before.rev().find(is_telling), after.into_iter().find(is_telling)];
        let mut cases = nearest
            .into_iter()
            .flatten()
            .map(|at| self.mark(at))
            .filter(|mark| mark.is_word() || mark.is_glyph())
            .map(Mark::case)
            .peekable();
        // A lone word, such as a heading, is taken as shouted too.
        cases.peek().is_none() || cases.any(|case| case == Case::Upper)
    }
}

/// The words of one note. Reading another reuses its buffers.
#[derive(Debug, Default)]
pub(crate) struct NoteWords {
    keys: String,
    pieces: Vec<Piece>,
}

#[derive(Debug)]
struct Piece {
    span: Range<usize>,
    key: Range<usize>,
    mark: Mark,
}

impl NoteWords {
    pub(crate) fn of(text: &str, language: &Language) -> Self {
        let mut words = Self::default();
        words.read(text, language);
        words
    }

    pub(crate) fn read(&mut self, text: &str, language: &Language) {
        self.keys.clear();
        self.pieces.clear();
        each_word(text, language, &mut self.keys, |token, keys, start, mark| {
            self.pieces.push(Piece { span: token.span(), key: start..keys.len(), mark });
        });
    }

    /// The bytes of the note that some words take.
    pub(crate) fn bytes(&self, span: &Range<usize>) -> Range<usize> {
        self.pieces[span.start].span.start..self.pieces[span.end - 1].span.end
    }

    /// The words that overlap some bytes.
    pub(crate) fn covering(&self, bytes: &Range<usize>) -> Range<usize> {
        let pieces = &self.pieces;
        pieces.partition_point(|it| it.span.end <= bytes.start)..pieces.partition_point(|it| it.span.start < bytes.end)
    }

    pub(crate) fn case(&self) -> Case {
        self.case_of(&(0..self.len()))
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> + Clone {
        self.pieces.iter().map(|piece| &self.keys[piece.key.clone()])
    }
}

/// Appends each word's key to `keys`, and then calls `visit` with its token, `keys`, where its key starts, and its mark.
#[inline]
pub(crate) fn each_word(
    text: &str,
    language: &Language,
    keys: &mut String,
    mut visit: impl FnMut(&Token, &mut String, usize, Mark),
) {
    let (mut last_end, mut after_word, mut joint) = (usize::MAX, false, 0);
    for token in language.tokenizer().tokens(text) {
        let is_glued = std::mem::replace(&mut last_end, token.end) == token.start;
        let is_hyphen = token.kind == Kind::Symbol && matches!(&text[token.span()], "-" | "‐" | "‑" | "－");
        if is_hyphen
            && is_glued
            && after_word
            && text[token.end..].starts_with(|c: char| c.is_lowercase() || c.is_uppercase())
        {
            joint = Mark::HYPHENED;
            continue;
        }
        after_word = token.is_word();
        let start = keys.len();
        if token.kind == Kind::Number {
            keys.push_str(NUMBER)
        } else {
            token.write_key(text, keys)
        }
        let flags = [
            (after_word, Mark::WORD),
            (token.kind == Kind::Dotted, Mark::DOTTED),
            (is_glued, Mark::GLUED),
            (token.kind == Kind::Glyph, Mark::GLYPH),
        ];
        let mark = flags
            .iter()
            .fold(token.case as u8 | std::mem::take(&mut joint), |mark, &(set, flag)| mark | (u8::from(set) * flag));
        visit(&token, keys, start, Mark(mark));
    }
}

impl Words for NoteWords {
    fn len(&self) -> usize {
        self.pieces.len()
    }

    #[inline]
    fn key(&self, at: usize) -> &str {
        self.pieces.get(at).map_or("", |piece| &self.keys[piece.key.clone()])
    }

    #[inline]
    fn mark(&self, at: usize) -> Mark {
        self.pieces.get(at).map_or(Mark::default(), |piece| piece.mark)
    }
}

/// One note of a corpus.
#[derive(Clone, Copy)]
pub(crate) struct CorpusNote<'a> {
    corpus: &'a Corpus,
    pub number: u32,
    pub ids: &'a [u32],
    marks: &'a [u8],
}

impl<'a> CorpusNote<'a> {
    /// The note that holds a span of the corpus, and the span's place in it.
    pub(crate) fn holding(corpus: &'a Corpus, span: &Span) -> (Self, Range<usize>) {
        let number = corpus.document_at(span.start);
        let whole = corpus.document(number);
        let (ids, marks) = (corpus.slice(&whole), &corpus.marks()[whole.start as usize..whole.end as usize]);
        (
            Self { corpus, number: number as u32, ids, marks },
            (span.start - whole.start) as usize..(span.end - whole.start) as usize,
        )
    }
}

impl Words for CorpusNote<'_> {
    fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    fn key(&self, at: usize) -> &str {
        self.ids.get(at).map_or("", |&id| self.corpus.word(id))
    }

    #[inline]
    fn mark(&self, at: usize) -> Mark {
        Mark(self.marks.get(at).copied().unwrap_or(0))
    }
}

/// A phrase as the ids of a corpus, unless one of its words is rare or absent.
pub(crate) fn ids_of(phrase: &str, corpus: &Corpus, language: &Language) -> Option<Vec<u32>> {
    NoteWords::of(phrase, language)
        .keys()
        .map(|key| corpus.id(key))
        .collect::<Option<Vec<_>>>()
        .filter(|ids| !ids.is_empty())
}

/// Whether text ends in a script that has no spaces between words.
pub(crate) fn is_unspaced(text: &str) -> bool {
    text.ends_with(|c: char| c >= '\u{3040}' && c.is_alphabetic() && !c.is_lowercase() && !c.is_uppercase())
}

/// Up to `count` items, evenly spaced and in order.
pub(crate) fn spaced<T>(items: &[T], count: usize) -> impl ExactSizeIterator<Item = &T> + Clone {
    let count = count.min(items.len());
    (0..count).map(move |nth| &items[nth * items.len() / count])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lose_their_value_and_inner_hyphens_their_token() {
        let words = NoteWords::of("X-ray 12/3 - B.I.D. COVID-19", Language::english());
        assert_eq!(words.keys().collect::<Vec<_>>(), ["x", "ray", "0", "-", "bid", "covid", "-", "0"]);
        assert!(words.mark(1).is_hyphened() && words.mark(4).is_dotted() && words.mark(5).case() == Case::Upper);
        assert_eq!((words.bytes(&(0..2)), words.covering(&(3..7))), (0..5, 1..3));
    }

    #[test]
    fn shouting_is_judged_by_ordinary_neighbours_on_the_line() {
        let is_shouted = |text, at| NoteWords::of(text, Language::english()).is_shouted(at, Language::english());
        assert!(is_shouted("FEVER OR RASH", 1) && is_shouted("fine\nALL\nwell", 2));
        assert!(!is_shouted("known CHF, ALL and COPD", 3) && !is_shouted("HISTORY\nALL in remission", 2));
    }
}
