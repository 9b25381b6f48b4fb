//! Compares a domain's phrases with those of a general corpus, as in section 5 of the Polish paper.

use crate::{Measure, Phrases};

/// A phrase that a general corpus has too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shared {
    /// Its number among the domain's phrases.
    pub phrase: u32,
    /// Its score in the domain.
    pub value: f64,
    /// Its score in the general corpus.
    pub general_value: f64,
}

impl Shared {
    /// Whether it scores higher in the general corpus.
    pub fn is_general(&self) -> bool {
        self.general_value > self.value
    }
}

impl Phrases {
    /// The phrases that `general` has too, by number.
    ///
    /// Both should come from the same grammar and lemmas. As in the paper, scores are not scaled by corpus size, so a
    /// larger general corpus claims more phrases.
    pub fn shared_with(&self, general: &Phrases, measure: Measure) -> Vec<Shared> {
        let shared = |phrase| {
            let general_value = general.counts(general.find(self.text(phrase))?).value(measure);
            Some(Shared { phrase, value: self.counts(phrase).value(measure), general_value })
        };
        self.numbers().filter_map(shared).collect()
    }
}
