//! NC-value, which adds what stands next to a phrase to its C-value (Frantzi, Ananiadou and Mima, 2000).

use corpus::{Corpus, FIRST_WORD};

use crate::{Counted, Measure};

/// The context's share of the score.
const CONTEXT_SHARE: f64 = 0.2;

impl Counted {
    /// Each phrase's NC-value, by number: 0.8 of its C-value and 0.2 of the weights of the words next to its
    /// occurrences. A word's weight is the share of the `top` best phrases that it is ever next to.
    ///
    /// `is_context` is given a position in [`Corpus::tokens`]. Frantzi et al. accept nouns, adjectives and verbs.
    pub fn nc_values(
        &self,
        corpus: &Corpus,
        measure: Measure,
        top: usize,
        is_context: impl Fn(u32) -> bool,
    ) -> Vec<f64> {
        let phrases = self.phrases();
        let neighbours = |phrase: u32| {
            let words = phrases.counts(phrase).words;
            let places = self.positions(phrase).iter().flat_map(move |&start| [start - 1, start + words]);
            let ids = places.map(|place| (place, corpus.tokens()[place as usize]));
            ids.filter(|&(place, id)| id >= FIRST_WORD && is_context(place)).map(|(_, id)| id as usize)
        };
        let mut best = phrases.ranked(measure);
        best.truncate(top);
        let mut phrases_beside = vec![0u32; corpus.id_count()];
        let mut last_beside = vec![None; corpus.id_count()];
        for &phrase in &best {
            for id in neighbours(phrase) {
                phrases_beside[id] += u32::from(last_beside[id].replace(phrase) != Some(phrase));
            }
        }
        let value = |phrase| {
            let context: f64 = neighbours(phrase).map(|id| f64::from(phrases_beside[id])).sum();
            (1.0 - CONTEXT_SHARE) * phrases.counts(phrase).value(measure)
                + CONTEXT_SHARE * context / best.len().max(1) as f64
        };
        phrases.numbers().map(value).collect()
    }
}
