//! What the starter glossary says of a candidate.
//!
//! The ranker is fitted on other fields than medicine, so it cannot learn this. The two weights are set, not fitted.

use foldhash::{HashMap, HashSet};

use super::candidates::{Candidate, Inventory};
use crate::glossary::folded;

/// Added to the log-odds of a phrase or word that clinicians abbreviate, and of its acronym.
const LONG_FORM: f32 = 1.5;
/// Added in proportion to how many of a candidate's words are in such phrases, and are not everyday words.
const VOCABULARY: f32 = 1.0;

pub(super) struct Clinical<'a> {
    inventory: &'a Inventory,
    /// As lemmas with nothing between them, since Japanese long forms are not split into words.
    listed: HashSet<String>,
    /// By lemma.
    in_vocabulary: Vec<bool>,
}

pub(super) fn is_acronym(word: &str) -> bool {
    word.chars().filter(|c| c.is_uppercase()).count() > 1 && !word.contains(' ')
}

impl<'a> Clinical<'a> {
    pub(super) fn new(inventory: &'a Inventory, is_everyday: impl Fn(u32) -> bool) -> Self {
        let Inventory { text, lemmas, .. } = inventory;
        let by_word = text.words.iter().zip(&inventory.lemma_of);
        let lemma_of: HashMap<&str, u32> = by_word.map(|(word, &lemma)| (&*word.key, lemma)).collect();
        let (mut listed, mut in_vocabulary) = (HashSet::default(), vec![false; lemmas.id_count()]);
        for long in text.language.starter().rows().flat_map(|sense| sense.wordings()).map(folded) {
            let mut joined = String::new();
            for word in long.split(' ') {
                let lemma = lemma_of.get(word).copied().or_else(|| lemmas.id(word));
                lemma.inspect(|&lemma| in_vocabulary[lemma as usize] = !is_everyday(lemma));
                joined.push_str(lemma.map_or(word, |lemma| lemmas.word(lemma)));
            }
            listed.insert(joined);
        }
        let mut capitals = vec![0; lemmas.id_count()];
        for ((word, &lemma), id) in text.words.iter().zip(&inventory.lemma_of).zip(0..) {
            capitals[lemma as usize] += text.corpus.count(id) * u32::from(is_acronym(&word.form));
        }
        let acronyms = text.language.starter().rows().map(|sense| &sense.short).filter(|short| is_acronym(short));
        // `AIDS` does not speak for `aids`, so the text must mostly have it in capitals too.
        let in_capitals = |key: &String| lemmas.id(key).is_some_and(|id| 2 * capitals[id as usize] > lemmas.count(id));
        listed.extend(acronyms.map(|short| folded(short)).filter(in_capitals));
        Self { inventory, listed, in_vocabulary }
    }

    /// `joined` is a buffer.
    pub(super) fn log_odds(&self, candidate: &Candidate, joined: &mut String) -> f32 {
        let ids = self.inventory.ids(candidate);
        joined.clear();
        joined.extend(ids.iter().map(|&id| self.inventory.lemmas.word(id)));
        let known = ids.iter().filter(|&&id| self.in_vocabulary[id as usize]).count() as f32 / ids.len() as f32;
        LONG_FORM * f32::from(self.listed.contains(joined)) + VOCABULARY * known
    }
}
