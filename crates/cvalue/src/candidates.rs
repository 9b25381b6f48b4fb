//! Which spans of a corpus may be phrases.

use corpus::{Corpus, FIRST_WORD, Span};
use rayon::prelude::*;

/// A set of spans of a [`Corpus`]. Only these are counted, and only these count as nested or containing.
#[derive(Clone, Debug)]
pub struct Candidates {
    /// For each position, bit `n - 1` says that a candidate of `n` words starts there.
    lengths: Vec<u16>,
}

impl Candidates {
    /// The most words in a phrase.
    pub const MAX_WORDS: usize = u16::BITS as usize;

    /// No spans yet.
    pub fn new(corpus: &Corpus) -> Self {
        Self { lengths: vec![0; corpus.tokens().len()] }
    }

    /// Every run of up to `max_words` words that `is_word` accepts, and that `is_phrase` accepts as a whole.
    pub fn ngrams(
        corpus: &Corpus,
        max_words: usize,
        is_word: impl Fn(u32) -> bool + Sync,
        is_phrase: impl Fn(&[u32]) -> bool + Sync,
    ) -> Self {
        let tokens = corpus.tokens();
        let lengths_at = |start: usize| {
            let run = tokens[start..].iter().take(max_words.min(Self::MAX_WORDS));
            let words = run.take_while(|&&id| id >= FIRST_WORD && is_word(id)).count();
            (0..words).fold(0, |lengths, last| lengths | u16::from(is_phrase(&tokens[start..=start + last])) << last)
        };
        Self { lengths: (0..tokens.len()).into_par_iter().with_min_len(1 << 14).map(lengths_at).collect() }
    }

    /// Adds a span, unless it is empty or longer than [`Self::MAX_WORDS`].
    ///
    /// # Panics
    /// If it starts outside the corpus.
    pub fn insert(&mut self, span: Span) {
        if (1..=Self::MAX_WORDS).contains(&span.len()) {
            self.lengths[span.start as usize] |= 1 << (span.len() - 1);
        }
    }

    /// Whether the span of so many `words` at `start` is a candidate.
    ///
    /// # Panics
    /// If it starts outside the corpus, or could not be a candidate for its length.
    pub fn contains(&self, start: u32, words: usize) -> bool {
        self.lengths[start as usize] >> (words - 1) & 1 == 1
    }

    /// As [`Self::longest`], among the candidates of up to `max_words` words.
    pub(crate) fn longest_within(&self, start: u32, max_words: usize) -> usize {
        let lengths = u32::from(self.lengths[start as usize]) & ((1 << max_words.min(Self::MAX_WORDS)) - 1);
        (u32::BITS - lengths.leading_zeros()) as usize
    }

    /// The length of the longest candidate at `start`, or zero.
    pub(crate) fn longest(&self, start: u32) -> usize {
        (u16::BITS - self.lengths[start as usize].leading_zeros()) as usize
    }
}
