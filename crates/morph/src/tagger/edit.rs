//! How a form becomes its lemma.

use super::casing::folded;

const MAX_PREFIX_LETTERS: usize = 6;

/// Drop a prefix, and replace an ending.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Edit {
    pub removed: String,
    pub prefix: String,
    pub added: String,
}

impl Edit {
    /// The edit that keeps most of a form, which is in lower case.
    pub fn between(lower: &str, lemma: &str) -> Self {
        let lemma = folded(lemma);
        let shared = |start: usize| -> usize {
            lower[start..].chars().zip(lemma.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
        };
        // A letter or two in common may be chance.
        let mut starts = lower.char_indices().map(|(start, _)| start).take(MAX_PREFIX_LETTERS + 1);
        let start = starts.find(|&start| shared(start) > 2).unwrap_or(0);
        let kept = shared(start);
        Self { removed: lower[start + kept..].into(), prefix: lower[..start].into(), added: lemma[kept..].into() }
    }
}
