//! What learning makes, and the questions that it answers directly.

mod folder;

pub use folder::Destination;
use levnorm::thesis;
use serde::{Deserialize, Serialize};
use wordspace::Space;

use crate::discover::{self, Index};
use crate::glossary::key_of;
use crate::{Glossary, Language};

/// A corpus's shorthand, with what is needed to choose senses and suggest long forms.
///
/// It is derived from patient data, and should be kept as such.
#[derive(Debug)]
pub struct Model {
    pub(crate) language: &'static Language,
    pub(crate) summary: Summary,
    pub(crate) glossary: Glossary,
    pub(crate) classifiers: charsvm::Models,
    pub(crate) topics: Space,
    pub(crate) words: Space,
    pub(crate) index: Index,
}

/// What a model was learned from, and what was found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Distinct notes.
    pub notes: usize,
    /// Their words and numbers.
    pub words: usize,
    /// Distinct tokens that are in enough notes.
    pub vocabulary: usize,
    /// How many notes that is.
    pub min_notes: u32,
    /// Whether the built-in glossary was used.
    pub starter: bool,
    /// Whether the notes' own definitions were used.
    pub definitions: bool,
    /// Short forms that the notes use.
    pub forms: usize,
    /// Their occurrences.
    pub mentions: usize,
    /// Those with a sense that only the notes gave.
    pub guessed_forms: usize,
    /// Those with no sense.
    pub unknown_forms: usize,
}

/// A long form that a short form may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Suggestion<'a> {
    /// The long form.
    pub long: &'a str,
    /// Higher is better.
    pub score: f32,
}

impl Model {
    /// The language of its notes.
    pub fn language(&self) -> &'static Language {
        self.language
    }

    /// What it was learned from, and what was found.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The senses of the notes' short forms and of the user's, with their shares in the notes.
    pub fn glossary(&self) -> &Glossary {
        &self.glossary
    }

    /// Up to `count` long forms for any token, from the notes alone. Scores are probabilities.
    pub fn suggest(&self, short: &str, count: usize) -> Vec<Suggestion<'_>> {
        let ranked = discover::suggest(&self.index, self.language, &key_of(short), count);
        ranked.into_iter().map(|(long, score)| Suggestion { long, score }).collect()
    }

    /// The same by the Swedish thesis's method, back-filled from `lexicon` or else from the notes' vocabulary.
    ///
    /// A neighbour scores one more than a word from the lexicon, and each scores more for a smaller edit distance.
    pub fn suggest_by_thesis<'a>(
        &'a self,
        short: &str,
        count: usize,
        lexicon: Option<&'a [String]>,
    ) -> Vec<Suggestion<'a>> {
        let key = key_of(short);
        let neighbours = self.words.nearest(&key, wordspace::Method::RiPlusRp, thesis::NEIGHBOURS).unwrap_or_default();
        if self.words.row(&key).is_none() {
            return Vec::new();
        }
        let vocabulary = self.words.units().iter().filter(|_| lexicon.is_none());
        let lexicon = lexicon.into_iter().flatten().map(String::as_str).chain(vocabulary);
        let letters: String = key.chars().filter(|c| c.is_alphanumeric()).collect();
        let scored = |found: thesis::Expansion<'a>| Suggestion {
            long: found.long,
            score: f32::from(!found.back_filled) + 1.0 / (1.0 + found.distance as f32),
        };
        thesis::rank(&letters, neighbours.iter().map(|near| near.unit), lexicon, count, 0)
            .into_iter()
            .map(scored)
            .collect()
    }
}
