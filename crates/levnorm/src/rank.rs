//! Ranks a short form's candidates with one linear softmax over their spelling and their use.

use logit::{Choices, Names, Weights};
use serde::{Deserialize, Serialize};

use crate::Alignment;

const PENALTY: f32 = 0.1;

/// How a short form is written. Shares run from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShortForm {
    /// Its letters and digits.
    pub letters: usize,
    /// The share of its occurrences that are in capitals.
    pub capitals: f32,
    /// Whether it holds a slash, as `c/o` does.
    pub has_slash: bool,
    /// Whether it ends as a plural does.
    pub looks_plural: bool,
}

/// What is known of one candidate long form. Shares and cosines run from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Evidence {
    /// `None` for a candidate that is only used alike, as `alcohol` is to `EtOH`.
    pub alignment: Option<Alignment>,
    /// The cosines of its left, right and wider contexts with the short form's.
    pub cosines: [f32; 3],
    /// Its occurrences.
    pub frequency: u32,
    /// Its words.
    pub words: usize,
    /// Its letters.
    pub letters: usize,
    /// The length of its shortest word that is not a function word.
    pub shortest_word: usize,
    /// Its function words.
    pub function_words: usize,
    /// Whether the last word is one.
    pub ends_in_function_word: bool,
    /// On the left and the right, the share of its occurrences that the commonest neighbour extends.
    pub extended: [f32; 2],
    /// On the left and the right, the number of distinct words that extend it.
    pub variety: [u32; 2],
    /// The logarithm of its share of its rarest word's occurrences.
    pub cohesion: f32,
    /// The pointwise mutual information of each join of two words.
    pub association: f32,
    /// The share of its occurrences that are in capitals.
    pub capitals: f32,
    /// The probability that it holds shorthand itself.
    pub shorthand: f32,
    /// Whether it is a plural.
    pub is_plural: bool,
    /// Whether it is inflected in another way.
    pub is_inflected: bool,
}

/// The weights of the ranker. The default ones were fitted on English clinical notes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranker(Weights);

impl Default for Ranker {
    fn default() -> Self {
        Self(Weights::parse(include_str!("../weights/ranker.tsv")).expect("the built-in weights are well formed"))
    }
}

impl From<Weights> for Ranker {
    fn from(weights: Weights) -> Self {
        Self(weights)
    }
}

impl From<Ranker> for Weights {
    fn from(ranker: Ranker) -> Self {
        ranker.0
    }
}

impl Ranker {
    /// Fits weights to short forms whose right candidates are marked. One with no right candidate is left out.
    pub fn fit<'a>(lists: impl IntoIterator<Item = (ShortForm, &'a [Evidence], &'a [bool])>) -> Self {
        let (mut names, mut choices) = (Names::default(), Choices::new());
        for (short, candidates, right) in lists {
            rows(short, candidates).zip(right).for_each(|(row, &right)| choices.option(names.row(row), right));
            choices.end_choice(1.0);
        }
        Self(names.fit(&choices, PENALTY))
    }

    /// Each candidate's score. Their softmax is the probability that each is the long form, if one is.
    pub fn scores(&self, short: ShortForm, candidates: &[Evidence]) -> Vec<f32> {
        let weights = features(short, &Evidence::default(), [1.0; 3]).map(|(name, _)| self.0.get(name));
        rows(short, candidates)
            .map(|row| row.iter().zip(weights).map(|(feature, weight)| feature.1 * weight).sum())
            .collect()
    }
}

type Row = [(&'static str, f32); 45];

fn rows(short: ShortForm, candidates: &[Evidence]) -> impl Iterator<Item = Row> {
    let aligned = candidates.iter().filter(|candidate| candidate.alignment.is_some());
    let best = [0, 1, 2].map(|view| aligned.clone().map(|candidate| candidate.cosines[view]).fold(0.02, f32::max));
    candidates.iter().map(move |candidate| features(short, candidate, best))
}

/// `best` holds the highest cosines among the aligned candidates.
fn features(short: ShortForm, long: &Evidence, best: [f32; 3]) -> Row {
    let when = |condition: bool, value: f32| if condition { value } else { 0.0 };
    let is = f32::from;
    let (aligned, edits) = (long.alignment.is_some(), long.alignment.unwrap_or_default());
    let (phrase, word) = (long.words > 1, aligned && long.words == 1);
    let acronym = aligned && phrase && usize::from(edits.initials + u8::from(edits.adds_ending)) == short.letters;
    let frequency = (long.frequency.max(1) as f32).ln();
    let variety = long.variety.map(|variety| (variety as f32).ln_1p() - frequency / 2.0);
    let [left, right, around] = long.cosines;
    let relative = [0, 1, 2].map(|view| (long.cosines[view] / best[view]).min(3.0));
    [
        ("alignment", edits.log_probability),
        ("alignment of a phrase", when(phrase, edits.log_probability)),
        ("alignment of two letters", when(short.letters <= 2, edits.log_probability)),
        ("initials", is(acronym)),
        ("initials in capitals", when(acronym, short.capitals)),
        ("prefix", is(word && edits.scattered == 0)),
        ("scattered letters", edits.scattered.into()),
        ("keeps the last letter", is(word && edits.keeps_last)),
        ("adds an ending", is(edits.adds_ending)),
        ("saves one letter", is(word && long.letters == short.letters + 1)),
        ("saves two letters", is(word && long.letters == short.letters + 2)),
        ("letters", (long.letters.max(1) as f32).ln()),
        ("shortest word", (long.shortest_word.max(1) as f32).ln()),
        ("words", long.words as f32),
        ("phrase", is(phrase)),
        ("phrase for capitals", when(phrase, short.capitals)),
        ("phrase for a slash", is(phrase && short.has_slash)),
        ("phrase for two letters", is(phrase && short.letters <= 2)),
        ("function words", when(phrase, long.function_words as f32)),
        ("ends in a function word", is(phrase && long.ends_in_function_word)),
        ("ends in a function word, for a slash", is(long.ends_in_function_word && short.has_slash)),
        ("frequency", frequency),
        ("extended left", long.extended[0]),
        ("extended right", long.extended[1]),
        ("phrase extended left", when(phrase, long.extended[0])),
        ("phrase extended right", when(phrase, long.extended[1])),
        ("left variety", variety[0]),
        ("right variety", variety[1]),
        ("cohesion", long.cohesion),
        ("association", long.association),
        ("capitals", long.capitals),
        ("shorthand", long.shorthand),
        ("phrase with shorthand", when(phrase, long.shorthand)),
        ("inflected", is(long.is_inflected)),
        ("plural", is(long.is_plural)),
        ("plural for a plural", is(long.is_plural && short.looks_plural)),
        ("left context", left.sqrt()),
        ("right context", right.sqrt()),
        ("wider context", around.sqrt()),
        ("left context, relative", relative[0]),
        ("right context, relative", relative[1]),
        ("wider context, relative", relative[2]),
        ("unaligned", is(!aligned)),
        ("unaligned, wider context", when(!aligned, relative[2])),
        ("unaligned, both sides", when(!aligned, (left * right).sqrt())),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn used_alike(cosine: f32, frequency: u32) -> Evidence {
        Evidence {
            alignment: Some(Alignment::default()),
            cosines: [cosine; 3],
            frequency,
            words: 1,
            ..Evidence::default()
        }
    }

    #[test]
    fn the_default_weights_trust_context_over_frequency() {
        let scores = Ranker::default().scores(ShortForm::default(), &[used_alike(0.02, 5000), used_alike(0.3, 50)]);
        assert!(scores[1] > scores[0]);
    }

    #[test]
    fn fitting_follows_the_marks() {
        let candidates = [used_alike(0.02, 5000), used_alike(0.3, 50)];
        let ranker = Ranker::fit([(ShortForm::default(), &candidates[..], &[true, false][..])]);
        let scores = ranker.scores(ShortForm::default(), &candidates);
        assert!(scores[0] > scores[1] + 1.0);
    }
}
