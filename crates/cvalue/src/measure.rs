//! C-value and C1, as the Polish paper's worked examples define them.
//!
//! Its printed formula misplaces a bracket. The examples require `lc(p) * (freq(p) - sum / n)`, where `sum` counts each
//! nested occurrence once.

use bytemuck::{Pod, Zeroable};

/// Stands in for the logarithm of one word's length, which is zero.
const SINGLE_WORD: f64 = 0.1;

/// What is known of one phrase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Counts {
    /// Its length.
    pub words: u32,
    /// Its occurrences, nested ones included.
    pub frequency: u32,
    /// Its occurrences inside a longer phrase.
    pub nested: u32,
    /// The distinct longer phrases that contain it.
    pub containers: u32,
    /// The distinct words just before it within those.
    pub left_variety: u32,
    /// The distinct words just after it within those.
    pub right_variety: u32,
    /// The count of the commonest of the words before it.
    pub left_commonest: u32,
    /// The count of the commonest of the words after it.
    pub right_commonest: u32,
}

/// What the nested occurrences are divided by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The number of containing phrases.
    C,
    /// The larger of the numbers of distinct left and right neighbours, so that a phrase that is always continued the
    /// same way gains nothing from what follows that.
    C1,
}

impl Counts {
    /// The phrase's score.
    pub fn value(&self, measure: Measure) -> f64 {
        let length = if self.words > 1 { f64::from(self.words).log2() } else { SINGLE_WORD };
        let contexts = match measure {
            Measure::C => self.containers,
            Measure::C1 => self.left_variety.max(self.right_variety),
        };
        length * (f64::from(self.frequency) - f64::from(self.nested) / f64::from(contexts.max(1)))
    }

    /// The score in a corpus merged from unequal ones, where the larger would otherwise fill the top of the list.
    ///
    /// A frequency over 5 is divided by its logarithm to base 5. The nested occurrences are part of it and shrink with
    /// it, so a phrase that scores zero still does.
    pub fn balanced_value(&self, measure: Measure) -> f64 {
        self.value(measure) / f64::from(self.frequency).log(5.0).max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_papers_worked_examples() {
        let karta = Counts { words: 3, frequency: 1165, nested: 1165, right_variety: 1, ..Counts::default() };
        assert_eq!(karta.value(Measure::C1), 0.0);
        let usg =
            Counts { words: 2, frequency: 432, nested: 431, containers: 4, right_variety: 2, ..Counts::default() };
        assert_eq!([usg.value(Measure::C).floor(), usg.value(Measure::C1).floor()], [324.0, 216.0]);
        assert_eq!(Counts { words: 1, frequency: 30, ..Counts::default() }.value(Measure::C), 3.0);
    }
}
