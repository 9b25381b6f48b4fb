//! Finds the distinct phrases among the candidate spans.
//!
//! A phrase's occurrences are split by the next word to give those of longer phrases, so a branch ends as soon as it
//! is too rare, and no table of all n-grams is ever built.

use corpus::{Corpus, FIRST_WORD};
use rayon::prelude::*;

use crate::{Candidates, Phrases, nesting};

/// Settings for counting. By default every phrase is kept.
#[derive(Clone, Debug, Default)]
pub struct Params {
    min_documents: u32,
}

/// A phrase and where it occurs.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub words: usize,
    pub positions: Vec<u32>,
}

impl Found {
    pub(crate) fn ids<'a>(&self, corpus: &'a Corpus) -> &'a [u32] {
        &corpus.tokens()[self.positions[0] as usize..][..self.words]
    }
}

/// [`Phrases`], with their places in the corpus.
#[derive(Clone, Debug)]
pub struct Counted {
    phrases: Phrases,
    found: Vec<Found>,
}

impl Params {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps only the phrases that are in this many documents. The others contain nothing either.
    pub fn min_documents(self, min_documents: u32) -> Self {
        Self { min_documents }
    }

    /// Counts the candidates, which must have been made for this corpus. One that holds a rare word is left out.
    pub fn fit(&self, corpus: &Corpus, candidates: Candidates) -> Counted {
        // Indexed here, so that no thread waits for another to do it.
        corpus.positions(0);
        let starting_with = |id| {
            let mut found = Vec::new();
            self.extend(corpus, &candidates, corpus.positions(id), 1, &mut found);
            found
        };
        let found: Vec<Found> =
            corpus.word_ids().into_par_iter().with_max_len(1).flat_map_iter(starting_with).collect();
        drop(candidates);
        let text = |phrase: &Found| phrase.ids(corpus).iter().map(|&id| corpus.word(id)).collect::<Vec<_>>().join(" ");
        let phrases = Phrases::new(found.iter().map(text).collect(), nesting::count(corpus, &found).into());
        Counted { phrases, found }
    }

    /// `positions` are where the same `words` words start.
    fn extend(
        &self,
        corpus: &Corpus,
        candidates: &Candidates,
        positions: &[u32],
        words: usize,
        found: &mut Vec<Found>,
    ) {
        let (mut own, mut longer) = (Vec::new(), Vec::new());
        for &start in positions {
            if candidates.contains(start, words) {
                own.push(start);
            }
            if candidates.longest(start) > words {
                longer.push(u64::from(corpus.tokens()[start as usize + words]) << 32 | u64::from(start));
            }
        }
        let is_common = |positions: &[u32]| corpus.spread_over(positions.iter().copied(), self.min_documents.max(1));
        if is_common(&own) {
            found.push(Found { words, positions: own });
        }
        longer.sort_unstable();
        for branch in longer.chunk_by(|a, b| a >> 32 == b >> 32) {
            if branch.len() >= self.min_documents as usize && (branch[0] >> 32) as u32 >= FIRST_WORD {
                let positions: Vec<u32> = branch.iter().map(|&packed| packed as u32).collect();
                self.extend(corpus, candidates, &positions, words + 1, found);
            }
        }
    }
}

impl Counted {
    /// The phrases and their counts.
    pub fn phrases(&self) -> &Phrases {
        &self.phrases
    }

    /// Drops the places.
    pub fn into_phrases(self) -> Phrases {
        self.phrases
    }

    /// Where a phrase starts in [`Corpus::tokens`], in order.
    pub fn positions(&self, phrase: u32) -> &[u32] {
        &self.found[phrase as usize].positions
    }

    /// A phrase's words.
    pub fn ids<'a>(&self, phrase: u32, corpus: &'a Corpus) -> &'a [u32] {
        self.found[phrase as usize].ids(corpus)
    }
}
