//! Learns edit weights from pairs, by aligning them and refitting in turn (Viterbi training).

use logit::{Choices, Names, Weights};

use super::costs::{Clue, Edit, Mode, Role, WordCosts, describe};
use super::{Aligner, EditWeights, Spelling, align::Path};

const ROUNDS: usize = 3;
const PENALTY: f32 = 8.0;
/// Smaller weights change no ranking, and there are thousands of them.
const LEAST_WEIGHT: f32 = 0.15;
/// A first guess, so that the first alignments are sensible: keep beginnings, and drop the rest.
const FIRST_GUESS: &str = "start word at=0\t3\nstart phrase at=0\t3\nresumed word class=v\t-1\ntail word class=c\t-1\n\
    tail phrase class=c\t-2\ntail phrase class=v\t-2\nskipped phrase class=c\t-2\ndropped phrase class=c\t-2\n\
    edit word wildcard\t-4\nedit phrase wildcard\t-4\nedit word substitute\t-4\nedit phrase substitute\t-4\n\
    edit word ending\t-4\nedit phrase ending\t-4";

impl EditWeights {
    /// Fits weights to `(short, long)` pairs. A pair that has no alignment, such as `po` and `by mouth`, is left out.
    pub fn fit(pairs: &[(impl AsRef<str>, impl AsRef<str>)], spelling: &Spelling) -> Self {
        let first = Weights::parse(FIRST_GUESS).expect("the first guess is well formed").into();
        (0..ROUNDS).fold(first, |weights: Self, _| weights.refit(pairs, spelling))
    }

    fn refit(&self, pairs: &[(impl AsRef<str>, impl AsRef<str>)], spelling: &Spelling) -> Self {
        let (mut names, mut choices) = (Names::default(), Choices::new());
        // For words alone and for phrases: the pairs, and the uses of each edit. Both are smoothed.
        let mut tallies = [(50.0f32, [0.5f32; Edit::ALL.len()]); 2];
        for (short, long) in pairs {
            let words = self.phrase_costs(long.as_ref(), spelling);
            let traced = Aligner::new(short.as_ref(), spelling, self)
                .and_then(|mut it| it.trace(words.iter().zip(0..), words.len()));
            let Some((_, paths, adds_ending)) = traced else { continue };
            let (total, uses) = &mut tallies[usize::from(words.len() > 1)];
            *total += 1.0;
            uses[Edit::Ending as usize] += f32::from(adds_ending);
            for (word, path) in words.iter().zip(paths) {
                uses[Edit::Wildcard as usize] += path.replaced.count_ones() as f32;
                uses[Edit::Substitute as usize] += f32::from(path.substitutes);
                add_decisions(word, path, spelling, &mut names, &mut choices);
            }
        }
        let mut weights =
            names.fit(&choices, PENALTY).pruned(|name| if name.starts_with("gap") { LEAST_WEIGHT } else { 0.005 });
        for (role, (total, uses)) in [Role::Alone, Role::First].into_iter().zip(tallies) {
            Edit::ALL.into_iter().for_each(|edit| weights.set(&edit.name(role), (uses[edit as usize] / total).ln()));
        }
        weights.into()
    }
}

/// Adds each keep-or-drop decision of a path as an example.
fn add_decisions(word: &WordCosts, path: Path, spelling: &Spelling, names: &mut Names, choices: &mut Choices) {
    let letters: Vec<char> = word.letters.iter().map(|letter| letter.own).collect();
    let mut mode = Mode::Start;
    for (at, letter) in word.letters.iter().enumerate() {
        if path.replaced >> at & 1 == 1 {
            mode = Mode::Tail;
            continue;
        }
        let mut features = Vec::new();
        describe(&letters, at, word.role, word.is_function, spelling, |kind: Clue, feature| {
            features.extend(mode.name(kind).map(|mode| (format!("{mode} {feature}"), 1.0)));
        });
        let kept = path.kept >> at & 1 == 1;
        choices.yes_or_no(names.row(features), kept, 1.0);
        mode = if kept { mode.after_keeping() } else { mode.after_dropping(letter.is_vowel) };
    }
}
