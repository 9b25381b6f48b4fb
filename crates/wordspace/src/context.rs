//! Counts and weighs the words around a unit's occurrences.
//!
//! Going unit by unit, rather than through the text, keeps the counts in cache, lets each distinct neighbour be
//! weighed and projected once, and needs no lock.

use std::{fmt, str::FromStr};

use corpus::{BOUNDARY, Corpus, FIRST_WORD};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::FitError;

/// A word or a phrase that gets a vector. A phrase's context is what comes before its start and after its end.
#[derive(Clone, Copy, Debug)]
pub struct Unit<'a> {
    /// What queries call it.
    pub name: &'a str,
    /// Its length in tokens.
    pub words: usize,
    /// Where each occurrence starts in [`Corpus::tokens`].
    pub positions: &'a [u32],
}

impl<'a> Unit<'a> {
    /// Every word of a corpus.
    pub fn words(corpus: &'a Corpus) -> Vec<Self> {
        corpus.word_ids().map(|id| Self { name: corpus.word(id), words: 1, positions: corpus.positions(id) }).collect()
    }
}

/// How many tokens on each side are context. It is written `4+4`, and never crosses a document's end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// Before the unit.
    pub left: usize,
    /// After the unit.
    pub right: usize,
}

impl Window {
    const MOST: usize = 1000;

    /// `left` tokens before and `right` after.
    pub const fn new(left: usize, right: usize) -> Self {
        Self { left, right }
    }

    pub(crate) fn check(self) -> Result<(), FitError> {
        let Self { left, right } = self;
        let fits = (1..=Self::MOST).contains(&left.max(right));
        if fits { Ok(()) } else { Err(FitError::Window { left, right, most: Self::MOST }) }
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.left, self.right)
    }
}

impl FromStr for Window {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (left, right) = text.split_once('+').unwrap_or((text, text));
        Ok(Self::new(left.trim().parse()?, right.trim().parse()?))
    }
}

/// What a neighbour's count becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weighting {
    /// The count itself, as in the original methods.
    #[default]
    Count,
    /// Its square root, so that no one neighbour dominates. The cosine is then the Bhattacharyya coefficient.
    Root,
    /// Positive pointwise mutual information, with neighbours' frequencies raised to 0.75 (Levy et al., 2015).
    Ppmi,
}

/// One thread's counts of a unit's neighbours.
pub(crate) struct Contexts<'a> {
    tokens: &'a [u32],
    /// The logarithm of each word's smoothed share of the corpus.
    log_shares: Vec<f32>,
    /// At `2 * id` for the left side and `2 * id + 1` for the right.
    counts: Vec<u32>,
    touched: Vec<u32>,
    distinct: usize,
    total: u64,
}

impl<'a> Contexts<'a> {
    /// Calls `visit` for each job on all cores. Jobs are handed out one by one, since the first are by far the largest.
    pub(crate) fn for_each<J: Send>(
        corpus: &'a Corpus,
        jobs: impl Iterator<Item = J> + Send,
        visit: impl Fn(&mut Self, J) + Send + Sync,
    ) {
        jobs.par_bridge().for_each_init(|| Self::new(corpus), visit);
    }

    fn new(corpus: &'a Corpus) -> Self {
        let smoothed = (0..corpus.id_count() as u32).map(|id| (corpus.count(id) as f32).powf(0.75));
        let total: f32 = smoothed.clone().skip(FIRST_WORD as usize).sum();
        let log_shares = smoothed.map(|share| (share / total).ln()).collect();
        let cells = 2 * corpus.id_count();
        Self {
            tokens: corpus.tokens(),
            log_shares,
            counts: vec![0; cells],
            touched: vec![0; cells + 1],
            distinct: 0,
            total: 0,
        }
    }

    /// Replaces the counts with those of `unit`.
    pub(crate) fn count(&mut self, unit: &Unit<'_>, window: Window) {
        self.touched[..self.distinct].iter().for_each(|&cell| self.counts[cell as usize] = 0);
        let (counts, touched) = (&mut self.counts[..], &mut self.touched[..]);
        let (mut distinct, mut total) = (0, 0);
        let mut add = |cell: u32| {
            // Written whether or not it is new: that branch would be a coin toss.
            touched[distinct] = cell;
            distinct += usize::from(counts[cell as usize] == 0);
            counts[cell as usize] += 1;
            total += 1;
        };
        // Touching a few occurrences before counting them lets their cache misses overlap.
        for positions in unit.positions.chunks(32) {
            std::hint::black_box(positions.iter().fold(0, |sum, &at| sum ^ self.tokens[at as usize]));
            for &position in positions {
                let (before, after) = self.tokens.split_at(position as usize);
                let inside = |token: &&u32| **token != BOUNDARY;
                before.iter().rev().take(window.left).take_while(inside).for_each(|&id| add(2 * id));
                after[unit.words..].iter().take(window.right).take_while(inside).for_each(|&id| add(2 * id + 1));
            }
        }
        (self.distinct, self.total) = (distinct, total);
    }

    /// Each neighbour that has a positive weight, whether it was on the right, and that weight.
    /// Unless `sided`, the two sides are pooled and reported as the left.
    pub(crate) fn weights(&self, weighting: Weighting, sided: bool) -> impl Iterator<Item = (u32, bool, f32)> + '_ {
        let log_total = (self.total as f32).ln();
        self.touched[..self.distinct].iter().filter(|&&cell| cell >= 2 * FIRST_WORD).filter_map(move |&cell| {
            let (id, right) = (cell / 2, cell % 2 == 1);
            let other_side = if sided { 0 } else { self.counts[cell as usize ^ 1] };
            if right && other_side > 0 {
                return None;
            }
            let count = (self.counts[cell as usize] + other_side) as f32;
            let weight = match weighting {
                Weighting::Count => count,
                Weighting::Root => count.sqrt(),
                Weighting::Ppmi => count.ln() - log_total - self.log_shares[id as usize],
            };
            (weight > 0.0).then_some((id, right && sided, weight))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weights(words: usize, weighting: Weighting, sided: bool) -> Vec<(String, bool, f32)> {
        let corpus = Corpus::from_texts(&["a x y a b", "x y b"], 1).unwrap();
        let mut contexts = Contexts::new(&corpus);
        let unit = Unit { name: "", words, positions: corpus.positions(corpus.id("x").unwrap()) };
        contexts.count(&unit, Window::new(2, 1));
        contexts.weights(weighting, sided).map(|(id, right, weight)| (corpus.word(id).into(), right, weight)).collect()
    }

    #[test]
    fn a_phrase_is_seen_from_its_ends_and_within_its_document() {
        assert_eq!(weights(1, Weighting::Count, true), [("a".into(), false, 1.0), ("y".into(), true, 2.0)]);
        assert_eq!(weights(2, Weighting::Count, false), [("a".into(), false, 2.0), ("b".into(), false, 1.0)]);
    }

    #[test]
    fn ppmi_compares_a_share_of_the_contexts_with_a_share_of_the_corpus() {
        // All four words occur twice, and `y` is two of three neighbours.
        let (_, _, weight) = weights(1, Weighting::Ppmi, true)[1];
        assert!((weight - (2.0f32 / 3.0 / 0.25).ln()).abs() < 1e-5);
    }
}
