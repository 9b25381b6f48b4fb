//! Counts how each phrase sits inside longer ones, and what stands next to it.

use corpus::{Corpus, FIRST_WORD};
use foldhash::HashMap;
use rayon::prelude::*;

use crate::counting::Found;
use crate::{Candidates, Counts};

pub(crate) fn count(corpus: &Corpus, found: &[Found]) -> Vec<Counts> {
    let mut kept = Candidates::new(corpus);
    for phrase in found {
        phrase.positions.iter().for_each(|&start| kept.insert(start..start + phrase.words as u32));
    }
    let max_words = found.iter().map(|phrase| phrase.words).max().unwrap_or(0);
    let mut counts = vec![Counts::default(); found.len()];
    let sides = || [Side::new(corpus), Side::new(corpus)];
    found.iter().zip(&mut counts).par_bridge().for_each_init(sides, |[left, right], (phrase, counts)| {
        for &start in &phrase.positions {
            let reach_back = (max_words - phrase.words).min(start as usize);
            let extends_left = (1..=reach_back).any(|back| kept.longest(start - back as u32) >= phrase.words + back);
            let extends_right = (0..=reach_back).any(|back| kept.longest(start - back as u32) > phrase.words + back);
            counts.nested += u32::from(extends_left || extends_right);
            left.add(corpus.tokens()[start as usize - 1], extends_left);
            right.add(corpus.tokens()[start as usize + phrase.words], extends_right);
        }
        (counts.words, counts.frequency) = (phrase.words as u32, phrase.positions.len() as u32);
        (counts.left_variety, counts.left_commonest) = left.drain();
        (counts.right_variety, counts.right_commonest) = right.drain();
    });

    let numbers: HashMap<&[u32], usize> = found.iter().map(|phrase| phrase.ids(corpus)).zip(0..).collect();
    let mut parts = Vec::new();
    for phrase in found {
        let spans = (1..phrase.words).flat_map(|words| (0..=phrase.words - words).map(move |offset| (offset, words)));
        let is_candidate = |&(offset, words): &(usize, usize)| {
            phrase.positions.iter().any(|start| kept.contains(start + offset as u32, words))
        };
        let number = |(offset, words): (usize, usize)| numbers.get(&phrase.ids(corpus)[offset..][..words]).copied();
        parts.extend(spans.filter(|&span| number(span).is_some() && is_candidate(&span)).filter_map(number));
        parts.sort_unstable();
        parts.dedup();
        parts.drain(..).for_each(|part| counts[part].containers += 1);
    }
    counts
}

/// The words by which longer phrases extend a phrase on one side.
struct Side {
    counts: Vec<u32>,
    seen: Vec<u32>,
}

impl Side {
    fn new(corpus: &Corpus) -> Self {
        Self { counts: vec![0; corpus.id_count()], seen: Vec::new() }
    }

    fn add(&mut self, id: u32, extends: bool) {
        if extends && id >= FIRST_WORD {
            if self.counts[id as usize] == 0 {
                self.seen.push(id);
            }
            self.counts[id as usize] += 1;
        }
    }

    /// The number of distinct words, and the count of the commonest.
    fn drain(&mut self) -> (u32, u32) {
        let variety = self.seen.len() as u32;
        (variety, self.seen.drain(..).map(|id| std::mem::take(&mut self.counts[id as usize])).max().unwrap_or(0))
    }
}
