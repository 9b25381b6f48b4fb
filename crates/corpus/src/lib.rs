//! Documents as one array of word ids: the plain input that extenso's algorithm crates share.
//!
//! ```
//! let notes = ["pt has fever", "pt has rash", "pt has rash"];
//! let corpus = corpus::Corpus::from_texts(&notes, 2)?;
//! assert_eq!(corpus.documents(), 2); // a repeated document counts once
//! assert_eq!(corpus.id("fever"), None); // it is in fewer than two documents
//! assert_eq!(corpus.positions(corpus.id("pt").unwrap()).len(), 2);
//! # Ok::<(), corpus::TooLarge>(())
//! ```
//!
//! Two promises hold for whatever is computed from a [`Corpus`]. A rare word has become [`RARE`], so its spelling
//! cannot reach a model. Ids follow frequency and then spelling, so they are the same on any number of threads.

mod builder;

use std::{ops::Range, sync::OnceLock};

pub use builder::{Builder, Document, TooLarge};
use foldhash::HashMap;

/// Stands before the first document and after each one.
pub const BOUNDARY: u32 = 0;
/// Stands for every word that is in too few documents.
pub const RARE: u32 = 1;
/// The id of the commonest real word.
pub const FIRST_WORD: u32 = 2;

/// One occurrence of a word or phrase, as positions in [`Corpus::tokens`].
pub type Span = Range<u32>;

/// A vocabulary and the documents written in it.
#[derive(Debug)]
pub struct Corpus {
    words: Vec<Box<str>>,
    ids: HashMap<Box<str>, u32>,
    tokens: Vec<u32>,
    marks: Vec<u8>,
    /// The position of every [`BOUNDARY`].
    boundaries: Vec<u32>,
    /// Running totals of the words' counts: where each word's positions start.
    totals: Vec<u32>,
    positions: OnceLock<Vec<u32>>,
}

impl Corpus {
    /// Splits each text at white space, and keeps the words that are in at least `min_documents` texts.
    pub fn from_texts<S: AsRef<str> + Sync>(texts: &[S], min_documents: u32) -> Result<Self, TooLarge> {
        let mut builder = Builder::new();
        builder
            .add(texts, |text, document| text.as_ref().split_whitespace().for_each(|word| document.push(word, 0)))?;
        Ok(builder.finish(min_documents))
    }

    fn new(words: Vec<Box<str>>, tokens: Vec<u32>, marks: Vec<u8>) -> Self {
        let ids = words.iter().cloned().zip(0..).skip(FIRST_WORD as usize).collect();
        let (mut totals, mut boundaries) = (vec![0; words.len() + 1], Vec::new());
        for (position, &token) in (0..).zip(&tokens) {
            totals[token as usize + 1] += 1;
            if token == BOUNDARY {
                boundaries.push(position);
            }
        }
        (1..totals.len()).for_each(|id| totals[id] += totals[id - 1]);
        Self { words, ids, tokens, marks, boundaries, totals, positions: OnceLock::new() }
    }

    /// Every document's ids, with a [`BOUNDARY`] on both sides of each.
    pub fn tokens(&self) -> &[u32] {
        &self.tokens
    }

    /// The caller's byte for each token, such as its letter case. It is zero for [`RARE`] and [`BOUNDARY`].
    pub fn marks(&self) -> &[u8] {
        &self.marks
    }

    /// The number of ids, [`BOUNDARY`] and [`RARE`] included.
    pub fn id_count(&self) -> usize {
        self.words.len()
    }

    /// The ids of the real words, commonest first.
    pub fn word_ids(&self) -> Range<u32> {
        FIRST_WORD..self.words.len() as u32
    }

    /// A word's spelling, which is empty for [`BOUNDARY`] and [`RARE`].
    pub fn word(&self, id: u32) -> &str {
        &self.words[id as usize]
    }

    /// A word's id, unless it is rare or absent.
    pub fn id(&self, word: &str) -> Option<u32> {
        self.ids.get(word).copied()
    }

    /// How often a word occurs.
    pub fn count(&self, id: u32) -> u32 {
        self.totals[id as usize + 1] - self.totals[id as usize]
    }

    /// Where a word occurs, in order. The first call indexes the corpus.
    pub fn positions(&self, id: u32) -> &[u32] {
        let positions = self.positions.get_or_init(|| {
            let (mut next, mut positions) = (self.totals.clone(), vec![0; self.tokens.len()]);
            for (position, &token) in (0..).zip(&self.tokens) {
                positions[next[token as usize] as usize] = position;
                next[token as usize] += 1;
            }
            positions
        });
        &positions[self.totals[id as usize] as usize..self.totals[id as usize + 1] as usize]
    }

    /// Where a sequence of words occurs, in order.
    pub fn find<'a>(&'a self, phrase: &'a [u32]) -> impl Iterator<Item = Span> + 'a {
        let rarest = (0..).zip(phrase).min_by_key(|&(_, &id)| self.count(id));
        let (offset, positions) = rarest.map_or((0, &[][..]), |(offset, &id)| (offset, self.positions(id)));
        (positions.iter().filter_map(move |position| position.checked_sub(offset)))
            .filter(move |&start| self.tokens[start as usize..].iter().take(phrase.len()).eq(phrase))
            .map(|start| start..start + phrase.len() as u32)
    }

    /// The number of distinct documents.
    pub fn documents(&self) -> usize {
        self.boundaries.len() - 1
    }

    /// The positions of a document's tokens.
    pub fn document(&self, index: usize) -> Span {
        self.boundaries[index] + 1..self.boundaries[index + 1]
    }

    /// The ids in a span.
    pub fn slice(&self, span: &Span) -> &[u32] {
        &self.tokens[span.start as usize..span.end as usize]
    }

    /// The document that holds the token at `position`.
    pub fn document_at(&self, position: u32) -> usize {
        self.boundaries.partition_point(|&boundary| boundary < position).saturating_sub(1)
    }

    /// Whether `positions`, which are in order, lie in at least `wanted` documents.
    pub fn spread_over(&self, positions: impl IntoIterator<Item = u32>, wanted: u32) -> bool {
        let mut end = 0;
        let firsts = positions.into_iter().filter(|&position| {
            let is_first = position >= end;
            if is_first {
                end = self.document(self.document_at(position)).end;
            }
            is_first
        });
        firsts.take(wanted as usize).count() == wanted as usize
    }

    /// The same documents without the words that `keep` refuses. The other words keep their order but not their ids.
    pub fn filtered(&self, keep: impl Fn(&str) -> bool) -> Self {
        let mut words = Vec::new();
        let renumber = |id: u32| {
            (id < FIRST_WORD || keep(self.word(id))).then(|| {
                words.push(self.word(id).into());
                words.len() as u32 - 1
            })
        };
        let ids: Vec<_> = (0..self.words.len() as u32).map(renumber).collect();
        let (mut tokens, mut marks) = (Vec::with_capacity(self.tokens.len()), Vec::with_capacity(self.tokens.len()));
        for (&token, &mark) in self.tokens.iter().zip(&self.marks) {
            if let Some(id) = ids[token as usize] {
                tokens.push(id);
                marks.push(mark);
            }
        }
        Self::new(words, tokens, marks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rare_words_leave_no_trace() {
        let with = |name: &str| Corpus::from_texts(&[format!("{name} {name} has fever"), "she has fever".into()], 2);
        let (one, other) = (with("Abel").unwrap(), with("Zora").unwrap());
        assert_eq!((&one.words, one.tokens()), (&other.words, other.tokens()));
        assert_eq!(one.tokens(), [BOUNDARY, RARE, RARE, 3, 2, BOUNDARY, RARE, 3, 2, BOUNDARY]);
    }

    #[test]
    fn repeats_and_empty_documents_do_not_lift_a_word_over_the_threshold() {
        let corpus = Corpus::from_texts(&["a b", "", "a  b", "a c"], 2).unwrap();
        assert_eq!((corpus.documents(), corpus.id("a"), corpus.id("b")), (2, Some(FIRST_WORD), None));
    }

    #[test]
    fn phrases_stay_inside_documents() {
        let corpus = Corpus::from_texts(&["a b a", "b a b"], 1).unwrap();
        let phrase = [corpus.id("a").unwrap(), corpus.id("b").unwrap()];
        assert_eq!(corpus.find(&phrase).collect::<Vec<_>>(), [1..3, 6..8]);
        assert!(corpus.spread_over([1, 6], 2) && !corpus.spread_over([1, 3], 2));
        assert_eq!(corpus.filtered(|word| word == "b").tokens(), [BOUNDARY, 2, BOUNDARY, 2, 2, BOUNDARY]);
    }

    #[test]
    fn words_that_differ_in_any_one_byte_are_distinct() {
        let words = (1..20)
            .flat_map(|len| (0..=len).map(move |odd| (0..len).map(|at| if at == odd { 'b' } else { 'a' }).collect()));
        let words: Vec<String> = words.collect();
        assert_eq!(Corpus::from_texts(&words, 1).unwrap().word_ids().len(), words.len());
    }

    #[test]
    fn ids_do_not_depend_on_threads() {
        let texts: Vec<_> = (0..500).map(|i| format!("w{} w{} w{}", i % 7, i % 31, i % 97)).collect();
        let on = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let corpus = pool.install(|| Corpus::from_texts(&texts, 6)).unwrap();
            (corpus.words, corpus.tokens)
        };
        assert_eq!(on(1), on(5));
    }
}
