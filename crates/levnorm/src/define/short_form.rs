//! Judges a candidate short form by its shape.

use std::ops::Range;

use super::Score;
use super::brackets::nesting;
use super::chars::{fold, is_accent, is_hyphen, is_quote, is_spaced_script, is_unspaced_script, narrow};
use super::extent::MAX_SHORT;
use super::words::Lexicon;

/// The most signs in a short form.
const MAX_SIGNS: usize = 16;
/// With more digits it is a date or a serial number.
const MAX_DIGITS: Score = 4;
/// Without a hyphen, what opens with a longer run of small letters is an ordinary word: `baseline`, `Chicago`.
const MAX_OPENING_RUN: usize = 5;
/// With more spaces it is a remark.
const MAX_SPACES: Score = 2;

/// One capital among small letters, as in `Hb`, is also how names and sentences start.
const ONE_CAPITAL: Score = -12;
/// Most brackets without a capital hold an ordinary word or a unit.
const NO_CAPITAL: Score = -20;
/// A lone letter is usually a label.
const ONE_LETTER: Score = -12;
/// For each small letter of a run beyond the second: the longer the run, the more it is a word.
const SPELLED_OUT: Score = -10;
/// The same if it has at most one capital, and so looks like a word all through.
const SPELLED_OUT_WORD: Score = -14;
/// For each space.
const SPACE: Score = -12;
/// For each digit beyond the second, or beyond the first beside a lone letter: dates, doses and lot numbers.
const NUMERIC: Score = -12;
/// For each letter beyond the third. Chance finds most letters somewhere, so a longer form needs more evidence.
const LONGER: Score = -7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Capital,
    Small,
    Digit,
}

impl Kind {
    /// A letter of a script without case counts as a capital: nothing marks it as part of an ordinary word.
    #[inline]
    fn of(c: char) -> Option<Self> {
        match c {
            _ if c.is_lowercase() => Some(Self::Small),
            _ if c.is_alphabetic() => Some(Self::Capital),
            _ if c.is_numeric() => Some(Self::Digit),
            _ => None,
        }
    }
}

/// A letter of a short form, or the first digit of a number in it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sign {
    pub folded: char,
    pub kind: Kind,
    /// Whether punctuation or a change of kind comes before it.
    pub starts_group: bool,
}

/// What a candidate is made of.
#[derive(Default)]
struct Shape {
    letters: Score,
    capitals: Score,
    digits: Score,
    spaces: Score,
    /// Small letters that follow two others.
    spelled_out: Score,
}

impl Shape {
    /// Counts a character that is the `run`th of its kind in a row.
    fn count(&mut self, kind: Kind, run: usize) {
        self.letters += Score::from(kind != Kind::Digit);
        self.capitals += Score::from(kind == Kind::Capital);
        self.digits += Score::from(kind == Kind::Digit);
        self.spelled_out += Score::from(kind == Kind::Small && run > 2);
    }

    /// How much it speaks against a short form that starts with a `first`, or `None` if it rules one out.
    fn prior(&self, first: Kind) -> Option<Score> {
        let &Self { letters, capitals, digits, spaces, spelled_out } = self;
        if letters == 0 || digits > MAX_DIGITS || spaces > MAX_SPACES {
            return None;
        }
        let case = match (capitals, letters) {
            (0, 1) => NO_CAPITAL + ONE_LETTER,
            (0, _) => NO_CAPITAL,
            (1, 1) if digits == 0 => ONE_LETTER,
            (1, 2..) if first == Kind::Capital => ONE_CAPITAL,
            _ => 0,
        };
        Some(
            case + spaces * SPACE
                + spelled_out * if capitals > 1 { SPELLED_OUT } else { SPELLED_OUT_WORD }
                + (digits - letters.min(2)).max(0) * NUMERIC
                + (letters - 3).max(0) * LONGER,
        )
    }
}

/// A span that could be a short form.
pub(super) struct ShortForm {
    pub span: Range<usize>,
    /// How much its shape speaks against that; zero for `PAD`.
    pub prior: Score,
    signs: [Sign; MAX_SIGNS],
    len: usize,
}

impl ShortForm {
    /// Returns `None` for what is no short form whatever surrounds it: numbers, formulas and phrases.
    pub fn parse(text: &str, span: Range<usize>, lexicon: &Lexicon) -> Option<Self> {
        let written = &text[span.clone()];
        let is_bracket = written.starts_with(|c| nesting(c) > 0) && written.ends_with(|c| nesting(c) < 0);
        if written.is_empty() || written.len() > MAX_SHORT || is_bracket {
            return None;
        }
        let (mut signs, mut len) = ([Sign::default(); MAX_SIGNS], 0);
        let mut shape = Shape::default();
        let (mut previous, mut run, mut depth) = (None, 0, 0);
        for c in written.chars().filter(|&c| !is_accent(c)) {
            let Some(kind) = Kind::of(c) else {
                if !(c.is_whitespace() || is_joiner(c) || nesting(c) != 0) {
                    return None;
                }
                shape.spaces += Score::from(c.is_whitespace());
                depth += nesting(c);
                previous = None;
                continue;
            };
            let starts_group = previous.replace(kind) != Some(kind);
            run = if starts_group { 1 } else { run + 1 };
            if kind == Kind::Small && run > MAX_OPENING_RUN && len <= run && !written.contains(is_hyphen) {
                return None;
            }
            shape.count(kind, run);
            if kind != Kind::Digit || starts_group {
                *signs.get_mut(len)? = Sign { folded: fold(c), kind, starts_group };
                len += 1;
            }
        }
        let prior = shape.prior(signs[0].kind)?;
        let is_one_name = depth == 0 && (shape.spaces == 0 || !is_phrase(written, lexicon));
        is_one_name.then_some(Self { span, prior, signs, len })
    }

    pub fn signs(&self) -> &[Sign] {
        &self.signs[..self.len]
    }

    /// The most words that its long form may have.
    pub fn most_words(&self) -> usize {
        (2 * self.len + 1).min(self.len + 5)
    }

    /// Whether it saves anything over `long`. A repetition or a respelling aligns well, but defines nothing.
    pub fn abbreviates(&self, text: &str, long: Range<usize>) -> bool {
        let (short, long) = (&text[self.span.clone()], &text[long]);
        let length = long.chars().filter(|c| c.is_alphanumeric()).count();
        // Among capitals it takes more length to tell words from a second short form.
        let is_prose = long.chars().any(|c| c.is_lowercase() || is_unspaced_script(c)) || length > 2 * self.len + 2;
        is_prose && length > self.len + 1 && !repeats(long, short)
    }
}

/// A cheap test of whether `long` could spell out `short` from its first word on. Only an evident acronym may start
/// with another letter.
pub(super) fn may_spell_out(long: &str, short: &str) -> bool {
    let initial = |text: &str| text.chars().find(|c| c.is_alphanumeric()).map(fold);
    long.len() > short.len()
        && (initial(long) == initial(short) || short.chars().filter(|c| c.is_uppercase()).count() > 1)
}

/// Whether `long` holds `short` as whole words. An acronym may spell one of its own words, so case counts
/// if there are words enough for that.
fn repeats(long: &str, short: &str) -> bool {
    let is_same = |window: &[u8]| {
        window.eq_ignore_ascii_case(short.as_bytes())
            && (window == short.as_bytes() || long.split_whitespace().count() < short.len())
    };
    long.as_bytes().windows(short.len()).enumerate().any(|(at, window)| {
        is_same(window)
            && !long[..at].ends_with(is_spaced_script)
            && !long[at + short.len()..].starts_with(is_spaced_script)
    })
}

/// Punctuation that short forms use.
fn is_joiner(c: char) -> bool {
    is_hyphen(c) || is_quote(c) || matches!(narrow(c), '.' | ',' | ':' | '/' | '+' | '&' | '_' | '′' | '·')
}

/// Whether the words of `written` make a remark (`on CT`), a reference (`Table 2`) or a quantity (`5 mL`).
fn is_phrase(written: &str, lexicon: &Lexicon) -> bool {
    written.split_whitespace().enumerate().any(|(index, word)| {
        let roles = lexicon.roles_of(word);
        // A single letter is more often a subtype: `Chl a`.
        let is_remark = roles.function_word && word.chars().nth(1).is_some();
        is_remark || (index == 0 && (roles.label || !word.contains(char::is_alphabetic)))
    })
}
