//! The best alignment of one short form to many long forms.
//!
//! Each word of a phrase gives a run of the short form's letters. What a word can give from a given letter on is worked
//! out once and remembered, since the phrases of a lexicon share their words.

use foldhash::HashMap;

use super::costs::{Edit, Mode, Role, WordCosts};
use super::{EditWeights, Spelling, letters};

/// Nothing longer is taken for a short form.
pub(crate) const MAX_SHORT: usize = 11;
const MAX_WORDS: usize = 8;

/// How a long form becomes a short form.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Alignment {
    /// Of the short form, given the long form.
    pub log_probability: f32,
    /// The short form's letters and digits.
    pub letters: u8,
    /// The long form's.
    pub long_letters: u16,
    /// The long form's words.
    pub words: u8,
    /// The words whose first letter is kept.
    pub initials: u8,
    /// The kept letters that are not part of a run from the start of their word.
    pub scattered: u8,
    /// The words, other than function words, that give no letter.
    pub silent_words: u8,
    /// Whether the long form's last letter is kept.
    pub keeps_last: bool,
    /// Whether the short form adds an ending that the long form lacks.
    pub adds_ending: bool,
}

/// One way for a word to give some letters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Path {
    score: f32,
    /// A bit for each letter that is kept or substituted.
    pub kept: u32,
    /// A bit for each letter at which a wildcard is written.
    pub replaced: u32,
    pub substitutes: u8,
}

const NO_PATH: Path = Path { score: f32::NEG_INFINITY, kept: 0, replaced: 0, substitutes: 0 };

/// The best path for each number of the short form's letters that have been given.
type Paths = [Path; MAX_SHORT + 1];

pub(crate) struct Aligner<'a> {
    short: Vec<char>,
    spelling: &'a Spelling,
    weights: &'a EditWeights,
    /// By the caller's number for a word in a role, and the letter that it starts from.
    known: HashMap<(u32, u8), Paths>,
}

impl<'a> Aligner<'a> {
    pub(crate) fn new(short: &str, spelling: &'a Spelling, weights: &'a EditWeights) -> Option<Self> {
        let short: Vec<char> = letters(short).take(MAX_SHORT + 1).collect();
        (1..=MAX_SHORT).contains(&short.len()).then(|| Self { short, spelling, weights, known: HashMap::default() })
    }

    pub(crate) fn short(&self) -> &[char] {
        &self.short
    }

    pub(crate) fn align<'w>(
        &mut self,
        words: impl Iterator<Item = (&'w WordCosts, u32)> + Clone,
        count: usize,
    ) -> Option<Alignment> {
        let (log_probability, paths, adds_ending) = self.trace(words.clone(), count)?;
        let (letters, count) = (self.short.len() as u8, count as u8);
        let mut alignment = Alignment { log_probability, letters, words: count, adds_ending, ..Alignment::default() };
        for ((word, _), path) in words.zip(paths) {
            alignment.long_letters += word.letters.len() as u16;
            alignment.initials += (path.kept & 1) as u8;
            alignment.scattered += (path.kept.count_ones() - path.kept.trailing_ones()) as u8;
            alignment.silent_words += u8::from(path.kept == 0 && !word.is_function);
            alignment.keeps_last = path.kept >> word.letters.len().saturating_sub(1) == 1;
        }
        Some(alignment)
    }

    /// The best score, each word's path, and whether an ending is added.
    pub(super) fn trace<'w>(
        &mut self,
        words: impl Iterator<Item = (&'w WordCosts, u32)>,
        count: usize,
    ) -> Option<(f32, [Path; MAX_WORDS], bool)> {
        if !(1..=MAX_WORDS).contains(&count) {
            return None;
        }
        let len = self.short.len();
        let mut scores = [f32::NEG_INFINITY; MAX_SHORT + 1];
        scores[0] = 0.0;
        let mut came_from = [[0u8; MAX_SHORT + 1]; MAX_WORDS];
        let mut numbers = [0; MAX_WORDS];
        for (nth, (word, number)) in words.enumerate() {
            numbers[nth] = number;
            let before = std::mem::replace(&mut scores, [f32::NEG_INFINITY; MAX_SHORT + 1]);
            for from in (0..=len).filter(|&from| before[from].is_finite()) {
                let (short, spelling, weights) = (&self.short, self.spelling, self.weights);
                let paths = self
                    .known
                    .entry((number, from as u8))
                    .or_insert_with(|| paths(word, short, from, spelling, weights));
                for to in from..=len {
                    if before[from] + paths[to].score > scores[to] {
                        scores[to] = before[from] + paths[to].score;
                        came_from[nth][to] = from as u8;
                    }
                }
            }
        }
        let may_end = len > 2 && self.spelling.endings.contains(self.short[len - 1]);
        let with_ending = scores[len - 1] + self.weights.table.edit(Edit::Ending, Role::of(0, count));
        let adds_ending = may_end && with_ending > scores[len];
        let (score, mut to) = if adds_ending { (with_ending, len - 1) } else { (scores[len], len) };
        if !score.is_finite() {
            return None;
        }
        let mut chosen = [NO_PATH; MAX_WORDS];
        for nth in (0..count).rev() {
            let from = came_from[nth][to];
            chosen[nth] = self.known[&(numbers[nth], from)][to];
            to = from.into();
        }
        Some((score, chosen, adds_ending))
    }
}

/// Viterbi over a word's letters, with a state for each mode and each number of letters given.
fn paths(word: &WordCosts, short: &[char], from: usize, spelling: &Spelling, weights: &EditWeights) -> Paths {
    const NONE: [Path; Mode::ALL.len()] = [NO_PATH; Mode::ALL.len()];
    let offer = |best: &mut Path, path: Path| {
        if path.score > best.score {
            *best = path;
        }
    };
    let mut states = [NONE; MAX_SHORT + 2];
    states[from][Mode::Start as usize].score = 0.0;
    let mut reached = from;
    for (at, letter) in word.letters.iter().enumerate() {
        // Downwards, so that the next state has had its turn before this one adds to it.
        for given in (from..=reached).rev() {
            let wanted = short.get(given).copied();
            let writes = wanted.is_some_and(|wanted| spelling.can_write(wanted, letter.own));
            let is_wildcard = given > from && wanted.is_some_and(|wanted| spelling.wildcards.contains(wanted));
            for (mode, path) in Mode::ALL.into_iter().zip(std::mem::replace(&mut states[given], NONE)) {
                if !path.score.is_finite() {
                    continue;
                }
                // A short form starts as its long form does.
                if given > 0 {
                    let dropped = Path { score: path.score + letter.drop[mode as usize], ..path };
                    offer(&mut states[given][mode.after_dropping(letter.is_vowel) as usize], dropped);
                }
                if writes {
                    let mut kept =
                        Path { score: path.score + letter.keep[mode as usize], kept: path.kept | 1 << at, ..path };
                    if wanted != Some(letter.own) {
                        kept.score += weights.table.edit(Edit::Substitute, word.role);
                        kept.substitutes += 1;
                    }
                    offer(&mut states[given + 1][mode.after_keeping() as usize], kept);
                } else if is_wildcard {
                    let score = path.score + weights.table.edit(Edit::Wildcard, word.role);
                    offer(
                        &mut states[given + 1][Mode::Tail as usize],
                        Path { score, replaced: path.replaced | 1 << at, ..path },
                    );
                }
            }
            if writes || is_wildcard {
                reached = reached.max(given + 1);
            }
        }
    }
    let mut best = [NO_PATH; MAX_SHORT + 1];
    (from..=reached).for_each(|given| states[given].into_iter().for_each(|path| offer(&mut best[given], path)));
    best
}
