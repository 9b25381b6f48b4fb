//! The log-probabilities of keeping and dropping each letter of one word.

use foldhash::HashMap;
use logit::Weights;

use super::{EditWeights, Spelling, letters};

/// Which letters were kept is a 32-bit mask. The rest of a longer word is dropped for nothing.
pub(super) const MAX_LETTERS: usize = 32;

/// What has happened in a word so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Start,
    /// Just the first letter has been kept.
    Initial,
    /// Two or more letters have been kept, and none dropped.
    Run,
    /// Only vowels have been dropped since the last kept letter.
    Skipped,
    /// The last letter was kept, after a gap.
    Resumed,
    /// A consonant has been dropped since the last kept letter.
    Tail,
    /// Nothing has been kept.
    Dropped,
}

impl Mode {
    pub(super) const ALL: [Self; 7] =
        [Self::Start, Self::Initial, Self::Run, Self::Skipped, Self::Resumed, Self::Tail, Self::Dropped];

    pub(super) const fn after_keeping(self) -> Self {
        match self {
            Self::Start => Self::Initial,
            Self::Initial | Self::Run => Self::Run,
            _ => Self::Resumed,
        }
    }

    pub(super) const fn after_dropping(self, is_vowel: bool) -> Self {
        match self {
            Self::Start | Self::Dropped => Self::Dropped,
            Self::Tail => Self::Tail,
            _ if is_vowel => Self::Skipped,
            _ => Self::Tail,
        }
    }

    /// A weight's name starts with its mode. Those of particular letters are shared by the modes that follow a gap.
    pub(super) fn name(self, kind: Clue) -> Option<&'static str> {
        match (kind, self) {
            (Clue::Shape, _) => {
                Some(["start", "initial", "run", "skipped", "resumed", "tail", "dropped"][self as usize])
            }
            (Clue::Letters, Self::Skipped | Self::Tail | Self::Dropped) => Some("gap"),
            (Clue::Letters, _) => None,
        }
    }
}

/// A word's place in its long form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Alone,
    First,
    Middle,
    Last,
}

impl Role {
    pub(crate) const COUNT: usize = 4;

    pub(crate) fn of(nth: usize, words: usize) -> Self {
        match nth {
            _ if words == 1 => Self::Alone,
            0 => Self::First,
            _ if nth + 1 == words => Self::Last,
            _ => Self::Middle,
        }
    }

    pub(super) fn group(self) -> &'static str {
        if self == Self::Alone { "word" } else { "phrase" }
    }
}

/// What a feature looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Clue {
    /// Places, vowels and consonants, which carry over to other languages.
    Shape,
    /// Particular letters, which find the parts of `electro|cardio|gram`.
    Letters,
}

/// Calls `emit` with each feature of the letter at `at`.
pub(super) fn describe(
    word: &[char],
    at: usize,
    role: Role,
    is_function: bool,
    spelling: &Spelling,
    mut emit: impl FnMut(Clue, &str),
) {
    let class = |at: usize| match word.get(at) {
        None => '.',
        Some(&letter) if letter.is_numeric() => '0',
        Some(&letter) if spelling.vowels.contains(letter) => 'v',
        Some(_) => 'c',
    };
    let digit = |number: usize| char::from(b'0' + number.min(9) as u8);
    let mut name = String::new();
    let mut feature = |kind, scope: &str, label: &str, values: &[char]| {
        name.clear();
        name.extend([scope, " ", label]);
        name.extend(values);
        emit(kind, &name);
    };
    let group = role.group();
    feature(Clue::Shape, group, "class=", &[class(at)]);
    feature(Clue::Shape, group, "around=", &[class(at.wrapping_sub(1)), class(at), class(at + 1)]);
    feature(Clue::Shape, group, "at=", &[digit(at)]);
    feature(Clue::Shape, group, "left=", &[digit(word.len() - at - 1)]);
    feature(Clue::Shape, group, "length=", &[digit(word.len() / 3)]);
    feature(Clue::Shape, group, "role=", &[digit(role as usize), if is_function { 'f' } else { 'c' }]);
    if at > 0 && word[at - 1] == word[at] {
        feature(Clue::Shape, group, "doubled", &[]);
    }
    feature(Clue::Letters, group, "letter=", &word[at..=at]);
    if at >= 2 {
        feature(Clue::Letters, "any", "after=", &word[at - 2..at]);
        feature(Clue::Letters, "any", "starts=", &word[at..word.len().min(at + 3)]);
    }
}

/// The edits other than keeping and dropping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Wildcard,
    Substitute,
    Ending,
}

impl Edit {
    pub(super) const ALL: [Self; 3] = [Self::Wildcard, Self::Substitute, Self::Ending];

    pub(super) fn name(self, role: Role) -> String {
        format!("edit {} {}", role.group(), ["wildcard", "substitute", "ending"][self as usize])
    }
}

/// The weights arranged so that one look-up serves every mode.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Table {
    features: HashMap<String, [f32; Mode::ALL.len()]>,
    /// For a word alone, and in a phrase.
    edits: [[f32; Edit::ALL.len()]; 2],
}

impl Table {
    pub(super) fn new(weights: &Weights) -> Self {
        let mut features = HashMap::<String, [f32; 7]>::default();
        for (name, weight) in weights.iter() {
            let Some((scope, feature)) = name.split_once(' ') else { continue };
            let applies = |mode: &Mode| [Clue::Shape, Clue::Letters].iter().any(|&kind| mode.name(kind) == Some(scope));
            for mode in Mode::ALL.into_iter().filter(applies) {
                features.entry(feature.to_owned()).or_default()[mode as usize] += weight;
            }
        }
        Self {
            features,
            edits: [Role::Alone, Role::First].map(|role| Edit::ALL.map(|edit| weights.get(&edit.name(role)))),
        }
    }

    pub(super) fn edit(&self, edit: Edit, role: Role) -> f32 {
        self.edits[usize::from(role != Role::Alone)][edit as usize]
    }
}

/// One letter's log-probabilities, by [`Mode`].
#[derive(Clone, Debug)]
pub(super) struct Letter {
    pub own: char,
    pub is_vowel: bool,
    pub keep: [f32; Mode::ALL.len()],
    pub drop: [f32; Mode::ALL.len()],
}

/// A word in one [`Role`], ready to align.
#[derive(Clone, Debug)]
pub(crate) struct WordCosts {
    pub(super) letters: Vec<Letter>,
    pub(super) role: Role,
    pub(super) is_function: bool,
}

impl WordCosts {
    pub(crate) fn new(word: &str, role: Role, spelling: &Spelling, weights: &EditWeights) -> Self {
        let is_function = spelling.function_words.iter().any(|own| own.chars().eq(letters(word)));
        let word: Vec<char> = letters(word).take(MAX_LETTERS).collect();
        let letter = |at: usize| {
            let mut log_odds = [0.0f32; Mode::ALL.len()];
            describe(&word, at, role, is_function, spelling, |_, feature| {
                let weights = weights.table.features.get(feature).into_iter().flatten();
                log_odds.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
            });
            let drop = log_odds.map(|log_odds| -log_odds.exp().ln_1p());
            let keep = std::array::from_fn(|mode| drop[mode] + log_odds[mode]);
            Letter { own: word[at], is_vowel: spelling.vowels.contains(word[at]), keep, drop }
        };
        Self { letters: (0..word.len()).map(letter).collect(), role, is_function }
    }
}
