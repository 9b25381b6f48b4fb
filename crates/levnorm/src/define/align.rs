//! Finds the best way to read a short form's letters out of a phrase.
//!
//! This is sequence alignment by dynamic programming, with a row for each sign of the short form and a column for
//! each letter of the phrase. A sign earns most at the start of a word; a word that gives no sign costs, and so does
//! a sign that no word gives. A letter inside a word earns little, because chance supplies so many.

use super::Score;
use super::phrase::{Phrase, Weight, Word};
use super::short_form::{Kind, Sign};

/// A sign that starts a word.
const INITIAL: Score = 30;
/// A sign straight after the one matched before it.
const ADJACENT: Score = 12;
/// A sign further on in the same word.
const INNER: Score = 6;
/// The first sign matched is inside a word.
const BURIED_OPENING: Score = -22;
/// No word gives the first letter. This comes on top of what any missing letter costs.
const MISSING_OPENING: Score = -12;
/// The long form starts inside a compound.
const CUT_COMPOUND: Score = -4;
/// The long form starts with a numeral that probably belongs to the word before it: `type 2`.
const BARE_NUMERAL: Score = -20;
/// The long form runs over a comma or an aside.
const PAUSE: Score = -10;
/// The end of the short form stands for the start of the long form: `maximum concentration (Cmax)`.
const ROTATED: Score = -22;
/// The same for a number, which moves more freely: `12-item sleep scale (SS-12)`.
const ROTATED_NUMBER: Score = -10;

/// The score of a word that gives its first letter.
fn initial(word: &Word) -> Score {
    match word.weight {
        Weight::Content | Weight::Part => INITIAL,
        Weight::Minor => 22,
        Weight::Function => 14,
        Weight::Aside => 0,
    }
}

/// The score of a word that gives an inner letter but not its first. A long word may be a compound: `bisphosphate`.
fn buried(word: &Word) -> Score {
    if word.letters.len() >= 12 { -2 } else { -14 }
}

/// The score of a word that gives nothing.
fn skipped(word: &Word) -> Score {
    match word.weight {
        Weight::Content => -16,
        Weight::Part | Weight::Function => -6,
        Weight::Minor => -4,
        Weight::Aside => -2,
    }
}

/// The score of a sign that no word gives.
fn missing(sign: &Sign) -> Score {
    match sign.kind {
        Kind::Capital => -24,
        Kind::Small => -16,
        Kind::Digit => -6,
    }
}

/// The score of going on into `word` from the one before.
fn entering(word: &Word) -> Score {
    PAUSE * Score::from(word.follows_pause)
}

/// The score of starting the long form with `word`, matched to `sign`.
fn opening(word: &Word, sign: &Sign) -> Score {
    CUT_COMPOUND * Score::from(word.cuts_compound)
        + BARE_NUMERAL * Score::from(word.is_bare_numeral && sign.kind == Kind::Digit)
}

/// A score that no alignment of `signs` exceeds.
pub(super) fn ceiling(signs: &[Sign]) -> Score {
    INITIAL * signs.len() as Score
}

/// A tighter [`ceiling`], from which letters `phrase` has at all and which start its words.
fn ceiling_in(phrase: &Phrase, signs: &[Sign]) -> Score {
    let best_case = |sign: &Sign| match sign.folded {
        c if phrase.initials.may_hold(c) => INITIAL,
        c if phrase.alphabet.may_hold(c) => ADJACENT,
        _ => missing(sign),
    };
    signs.iter().map(best_case).sum()
}

/// Which ends of the phrase the long form must reach.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Anchor {
    /// The phrase leads up to a bracket, and the alignment chooses the start.
    End,
    /// The phrase is a field of a bracket.
    Both,
}

/// The outcome of an alignment.
pub(super) struct Alignment {
    pub score: Score,
    /// The byte at which the long form starts.
    pub start: usize,
}

/// A partial alignment: its score, whether it starts with the first sign, and its first word. They are packed in
/// that order, so that `max` picks the better score, and in a tie the fuller match and then the shorter long form.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Path(i32);

const _: () = assert!(super::extent::MAX_LONG <= 256, "the index of a word must fit in a byte");

impl Path {
    /// So low that no sum of scores lifts it to a real path.
    const NONE: Self = Self(i32::MIN / 2);

    fn new(score: Score, has_first_sign: bool, first_word: usize) -> Self {
        Self(score << 9 | i32::from(has_first_sign) << 8 | first_word as i32)
    }

    fn plus(self, score: Score) -> Self {
        Self(self.0 + (score << 9))
    }

    fn score(self) -> Score {
        self.0 >> 9
    }

    fn has_first_sign(self) -> bool {
        self.0 & 1 << 8 != 0
    }

    fn first_word(self) -> usize {
        usize::from(self.0 as u8)
    }
}

/// Holds the one row of the table that is needed at a time.
///
/// Every sign is charged as missing, and refunded when it is matched. A path that passes over a sign thus stays as it
/// is, and a row changes only in the words that hold its sign.
#[derive(Default)]
pub(super) struct Aligner {
    /// For each letter of the phrase, the best path whose last match is there.
    at_letter: Vec<Path>,
    /// For each word, the best of those.
    in_word: Vec<Path>,
}

impl Aligner {
    /// Returns the best alignment, if it scores at least `needed`.
    pub fn align(&mut self, signs: &[Sign], phrase: &Phrase, anchor: Anchor, needed: Score) -> Option<Alignment> {
        let ceiling = ceiling_in(phrase, signs);
        if ceiling < needed {
            return None;
        }
        let mut best = self.best_path([signs, &[]], phrase, anchor);
        for cut in (1..signs.len()).rev().filter(|&cut| signs[cut].starts_group).take(2) {
            let (head, tail) = signs.split_at(cut);
            let rotated = if tail.iter().all(|sign| sign.kind == Kind::Digit) { ROTATED_NUMBER } else { ROTATED };
            if phrase.initials.may_hold(tail[0].folded) && ceiling + rotated >= needed.max(best.score()) {
                best = best.max(self.best_path([tail, head], phrase, anchor).plus(rotated));
            }
        }
        if best.score() < needed {
            return None;
        }
        Some(Alignment { score: best.score(), start: phrase.words[best.first_word()].opening? })
    }

    /// Aligns the signs of both `runs`, one after the other.
    fn best_path(&mut self, runs: [&[Sign]; 2], phrase: &Phrase, anchor: Anchor) -> Path {
        for (paths, len) in [(&mut self.at_letter, phrase.letters.len()), (&mut self.in_word, phrase.words.len())] {
            paths.clear();
            paths.resize(len, Path::NONE);
        }
        let mut charged = 0;
        for (index, sign) in runs.into_iter().flatten().enumerate() {
            self.advance(sign, index == 0, phrase, anchor);
            charged += missing(sign);
        }
        let words = phrase.words.iter().zip(&self.in_word);
        let best = words.fold(Path::NONE, |path, (word, &here)| path.plus(entering(word) + skipped(word)).max(here));

        // Charged last, or the alignment would reach back for any word that happens to hold the letter.
        let opens = best.has_first_sign() || runs[0][0].kind == Kind::Digit;
        best.plus(charged + if opens { 0 } else { MISSING_OPENING })
    }

    /// Extends the paths so far by `sign`, and starts new ones with it.
    fn advance(&mut self, sign: &Sign, is_first: bool, phrase: &Phrase, anchor: Anchor) {
        let refund = -missing(sign);
        // The best path that ended in an earlier word, and whether one may start as late as this word.
        let (mut earlier, mut may_start) = (Path::NONE, true);
        for (index, (word, in_word)) in phrase.words.iter().zip(&mut self.in_word).enumerate() {
            earlier = earlier.plus(entering(word));
            let leaving = earlier.plus(skipped(word)).max(*in_word);
            if word.alphabet.may_hold(sign.folded) {
                let can_open = may_start && word.opening.is_some();
                let fresh = if can_open { Path::new(opening(word, sign), is_first, index) } else { Path::NONE };
                let from_outside = earlier.plus(buried(word)).max(fresh.plus(BURIED_OPENING));
                let mut offer = |cell: &mut Path, path: Path| {
                    *cell = path.plus(refund).max(*cell);
                    *in_word = (*in_word).max(*cell);
                };
                let letters = &phrase.letters[word.letters.clone()];
                let cells = &mut self.at_letter[word.letters.clone()];
                // From the row before: the path at the letter just passed, and the best at any letter passed.
                let (mut previous, mut within) = (cells[0], cells[0]);
                if letters[0] == sign.folded || word.symbol == Some(sign.folded) {
                    offer(&mut cells[0], earlier.max(fresh).plus(initial(word)));
                }
                for (&letter, cell) in letters[1..].iter().zip(&mut cells[1..]) {
                    let old = *cell;
                    if letter == sign.folded {
                        offer(cell, previous.plus(ADJACENT).max(within.plus(INNER)).max(from_outside));
                    }
                    (previous, within) = (old, within.max(old));
                }
            }
            earlier = leaving;
            may_start &= anchor == Anchor::End || word.weight != Weight::Content;
        }
    }
}
