//! A learned model of shortening: the probability that a long form is written as a given short form.
//!
//! Each letter of the long form is kept or dropped, with a probability that depends on the letter, its place, and what
//! became of the letters before it. Words that stand alone and words in a phrase have separate weights, since the
//! first lose their vowels or their ends and the second all but their initials.

mod align;
mod costs;
mod fit;

pub use align::Alignment;
pub(crate) use align::{Aligner, MAX_SHORT};
pub(crate) use costs::{Role, WordCosts};
use logit::Weights;
use serde::{Deserialize, Serialize};

/// What the edit model knows of a language. All of it is in lower case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spelling {
    /// The letters that are vowels.
    pub vowels: String,
    /// Letters that can stand for any run of letters: the `x` of `hx` and `rxn`.
    pub wildcards: String,
    /// Letters that a short form may add at its end: the `s` of `wks`.
    pub endings: String,
    /// A short form's letter, and the long form's letter that it can stand for: `k` for `c` in `EKG`.
    pub substitutes: Vec<(char, char)>,
    /// Words that an acronym often leaves out.
    pub function_words: Vec<String>,
}

impl Default for Spelling {
    /// The Latin vowels, and nothing else.
    fn default() -> Self {
        let (wildcards, endings, substitutes, function_words) = Default::default();
        Self { vowels: "aeiouy".into(), wildcards, endings, substitutes, function_words }
    }
}

impl Spelling {
    /// Whether a short form's `letter` can be a long form's `own`.
    pub(crate) fn can_write(&self, letter: char, own: char) -> bool {
        letter == own || self.substitutes.contains(&(letter, own))
    }
}

/// The weights of the edit model. The default ones were fitted on English clinical sense inventories.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Weights", into = "Weights")]
pub struct EditWeights {
    named: Weights,
    table: costs::Table,
}

impl Default for EditWeights {
    fn default() -> Self {
        Weights::parse(include_str!("../../weights/edits.tsv")).expect("the built-in weights are well formed").into()
    }
}

impl From<Weights> for EditWeights {
    fn from(named: Weights) -> Self {
        Self { table: costs::Table::new(&named), named }
    }
}

impl From<EditWeights> for Weights {
    fn from(weights: EditWeights) -> Self {
        weights.named
    }
}

impl EditWeights {
    /// The likeliest way to shorten `long` to `short`, if there is one. Case and punctuation are ignored.
    pub fn align(&self, short: &str, long: &str, spelling: &Spelling) -> Option<Alignment> {
        let costs = self.phrase_costs(long, spelling);
        Aligner::new(short, spelling, self)?.align(costs.iter().zip(0..), costs.len())
    }

    fn phrase_costs(&self, long: &str, spelling: &Spelling) -> Vec<WordCosts> {
        let count = words(long).count();
        (0..).zip(words(long)).map(|(nth, word)| WordCosts::new(word, Role::of(nth, count), spelling, self)).collect()
    }
}

/// A long form's words.
pub(crate) fn words(long: &str) -> impl Iterator<Item = &str> {
    long.split([' ', '-', '/']).filter(|word| letters(word).next().is_some())
}

/// The characters of a form that are aligned.
pub(crate) fn letters(form: &str) -> impl Iterator<Item = char> + '_ {
    form.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn english() -> Spelling {
        let function_words = vec!["of".into()];
        Spelling {
            wildcards: "x".into(),
            endings: "s".into(),
            substitutes: vec![('k', 'c')],
            function_words,
            ..Spelling::default()
        }
    }

    #[test]
    fn the_default_weights_prefer_what_people_write() {
        let (weights, spelling) = (EditWeights::default(), english());
        let score = |short, long| weights.align(short, long, &spelling).unwrap().log_probability;
        for (long, usual, odd) in [
            ("developed", "devel", "deoe"),
            ("received", "rcvd", "reie"),
            ("shortness of breath", "SOB", "shr"),
            ("history", "hx", "hoy"),
            ("electrocardiogram", "EKG", "eoa"),
            ("week", "wks", "wes"),
        ] {
            assert!(score(usual, long) > score(odd, long), "{long}");
        }
        assert_eq!(weights.align("po", "by mouth", &spelling), None);
        assert_eq!(weights.align("tp", "patient", &spelling), None);
    }

    #[test]
    fn fitting_learns_the_habit_of_its_pairs() {
        let longs = ["patient", "history", "normal", "negative", "morning", "tablet", "bilateral", "regular"];
        let prefers_prefix = |shorten: fn(&str) -> String| {
            let weights = EditWeights::fit(&longs.map(|long| (shorten(long), long)), &english());
            let score = |short| weights.align(short, "positive", &english()).unwrap().log_probability;
            score("pos") > score("pstv")
        };
        assert!(prefers_prefix(|long| long[..3].into()));
        assert!(!prefers_prefix(|long| long.replace(['a', 'e', 'i', 'o', 'u'], "")));
    }
}
