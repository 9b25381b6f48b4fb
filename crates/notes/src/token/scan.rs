//! The rules that end a token.

use std::borrow::Cow;

use super::chars::Class;
use super::{Case, Kind, Token, TokenRules};

/// A run of letters and digits with this many digits is a code, such as a lot number.
const CODE_DIGITS: usize = 4;
/// A value that a label or a unit is glued to has at most this many digits, unless it is round.
const VALUE_DIGITS: usize = 3;

pub(super) struct Scanner<'a> {
    text: Cow<'a, str>,
    rules: &'a TokenRules,
    at: usize,
}

impl Iterator for Scanner<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        loop {
            let start = self.at;
            let (class, len) = Class::at(&self.text, start);
            let (end, kind) = match class {
                Class::End => return None,
                Class::Space => {
                    self.at += len;
                    continue;
                }
                Class::Lower | Class::Upper => self.word(start, start + len),
                Class::Digit => self.number(start),
                Class::Glyph => (self.run(start + len, |class| class == Class::Accent), Kind::Glyph),
                Class::Katakana => (self.run(start, |c| matches!(c, Class::Katakana | Class::Accent)), Kind::Glyph),
                Class::Symbol | Class::Accent => (self.colon_ending(start).unwrap_or(start + len), Kind::Symbol),
                Class::Break => match self.run(start, is_blank) {
                    end if end == self.text.len() => return None,
                    end => (end, Kind::Break),
                },
            };
            self.at = end;
            let is_word = matches!(kind, Kind::Word | Kind::Dotted);
            return Some(Token {
                start,
                end,
                kind,
                case: if is_word { case(&self.text[start..end]) } else { Case::Lower },
            });
        }
    }
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: Cow<'a, str>, rules: &'a TokenRules) -> Self {
        let mut scanner = Self { text, rules, at: 0 };
        scanner.at = scanner.run(0, is_blank);
        scanner
    }

    #[inline(always)]
    fn run(&self, mut at: usize, wanted: impl Fn(Class) -> bool) -> usize {
        loop {
            match Class::at(&self.text, at) {
                (class, len) if wanted(class) => at += len,
                _ => return at,
            }
        }
    }

    #[inline(always)]
    fn letters(&self, at: usize) -> usize {
        self.run(at, |class| class.is_letter() || class == Class::Accent)
    }

    fn digits(&self, at: usize) -> usize {
        self.run(at, |class| class == Class::Digit)
    }

    fn class(&self, at: usize) -> Class {
        Class::at(&self.text, at).0
    }

    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(0)
    }

    fn listed(&self, list: &[String], start: usize, end: usize) -> bool {
        list.iter().any(|entry| entry.eq_ignore_ascii_case(&self.text[start..end]))
    }

    /// The end of a letter at `at` that no letter or digit follows.
    fn lone_letter(&self, at: usize) -> Option<usize> {
        let (class, len) = Class::at(&self.text, at);
        let end = self.run(at + len, |class| class == Class::Accent);
        (class.is_letter() && !is_alphanumeric(self.class(end))).then_some(end)
    }

    /// The end of two or more lone letters with `joint` between them.
    fn joined_letters(&self, start: usize, joint: u8) -> Option<usize> {
        let next = |&end: &usize| (self.byte(end) == joint).then(|| self.lone_letter(end + 1)).flatten();
        std::iter::successors(self.lone_letter(start), next).skip(1).last()
    }

    #[inline(always)]
    fn word(&self, start: usize, second: usize) -> (usize, Kind) {
        let end = self.letters(second);
        match self.byte(end) {
            b' ' => (end, Kind::Word),
            b'.' => match self.joined_letters(start, b'.') {
                Some(last) => (last + usize::from(self.byte(last) == b'.'), Kind::Dotted),
                None => (end, Kind::Word),
            },
            b'/' => (self.slashed(start, end), Kind::Word),
            _ if self.class(end) != Class::Digit => (self.with_ending(end), Kind::Word),
            // A label may end in a digit itself: `SpO298%`.
            _ if self.is_label(start, end + 1) => (end + 1, Kind::Word),
            _ if self.labels_value(start, end) => (end, Kind::Word),
            // The unit of `8cmx3cm`.
            _ if self.after_digit(start) && self.byte(end - 1) == b'x' && end > second => (end - 1, Kind::Word),
            _ => self.mixed(start),
        }
    }

    /// The end of the `:t` in `EKG:t`.
    fn colon_ending(&self, colon: usize) -> Option<usize> {
        let end = (self.byte(colon) == b':' && self.byte(colon.wrapping_sub(1)).is_ascii_alphanumeric())
            .then(|| self.letters(colon + 1))?;
        let is_ending = self.rules.colon_endings.iter().any(|ending| *ending == self.text[colon + 1..end]);
        (is_ending && self.class(end) != Class::Digit).then_some(end)
    }

    /// `dx'd`, `EEG's`, `Barre's`.
    fn with_ending(&self, end: usize) -> usize {
        let rest = &self.text[end..];
        match rest.strip_prefix(['\'', '’', '´']).map(|ending| self.text.len() - ending.len()) {
            Some(ending) if self.class(ending).is_letter() => self.letters(ending),
            _ => end,
        }
    }

    /// The end of a word whose letters stop at a slash.
    fn slashed(&self, start: usize, slash: usize) -> usize {
        let after = self.letters(slash + 1);
        if self.listed(&self.rules.slash_words, start, after) {
            after
        } else if self.listed(&self.rules.slash_prefixes, start, slash) {
            slash + 1
        } else {
            self.joined_letters(start, b'/').map_or(slash, |end| self.with_ending(end))
        }
    }

    fn after_digit(&self, at: usize) -> bool {
        self.byte(at.wrapping_sub(1)).is_ascii_digit()
    }

    /// Whether the letters in `start..end` are a label and the digits after them its value: `T101`, `x3d`, `wbc12.5`.
    fn labels_value(&self, start: usize, end: usize) -> bool {
        let digits_end = self.digits(end);
        // A letter and four digits is a lot number, but `WBC8200` is a count.
        if digits_end - end > if end - start > 2 { 2 * VALUE_DIGITS } else { VALUE_DIGITS } {
            return false;
        }
        let (label, is_label) = (&self.text[start..end], self.is_label(start, end));
        let is_decimal = self.byte(digits_end) == b'.' && self.class(digits_end + 1) == Class::Digit;
        // Codes are in capitals, so `dose2` and `tylenol500mg` are words that lack a space.
        let is_plain_word = label.len() > 3
            && digits_end - end <= VALUE_DIGITS
            && label.bytes().skip(1).all(|byte| byte.is_ascii_lowercase());
        // A unit shows that the digits are a value: `PSL20mg`, `PT74%`.
        let has_unit = label.len() > 1
            && (2..=VALUE_DIGITS).contains(&(digits_end - end))
            && (self.byte(digits_end) == b'%'
                || self.class(digits_end) == Class::Lower && self.letters(digits_end) > digits_end + 1);
        (is_label || is_decimal && label.len() > 1 || is_plain_word || has_unit)
            && (is_decimal || self.ends_value(digits_end))
    }

    /// Whether `start..end` is a listed label, and the number after it is large enough to be its value.
    fn is_label(&self, start: usize, end: usize) -> bool {
        let Some(label) = self.text.get(start..end) else { return false };
        let mut listed = self.rules.value_labels.iter().filter(|(own, _)| own.eq_ignore_ascii_case(label));
        listed.any(|(_, &least)| self.text[end..self.digits(end)].parse().is_ok_and(|value: u32| value >= least))
    }

    /// Whether a number that ends at `at` stands alone, or has just a unit glued on, or `x` and another number.
    fn ends_value(&self, at: usize) -> bool {
        let unit = self.letters(at);
        // The `x` of `8x3cm` or `8cmx3cm`.
        let is_times = || {
            matches!(&self.text.as_bytes()[at..unit], [b'X'] | [.., b'x']) && self.digits(unit) - unit <= VALUE_DIGITS
        };
        self.class(unit) != Class::Digit || is_times()
    }

    fn number(&self, start: usize) -> (usize, Kind) {
        let whole = self.digits(start);
        let mut end = whole;
        while matches!(self.byte(end), b'.' | b',' | b':' | b'/') && self.class(end + 1) == Class::Digit {
            end = self.digits(end + 1);
        }
        let unit = self.letters(end);
        if unit == end || self.listed(&self.rules.number_endings, end, unit) {
            return (unit, Kind::Number);
        }
        let digits = &self.text[start..whole];
        let is_value = digits.chars().count() <= VALUE_DIGITS || digits.ends_with("00");
        let is_unit = unit - end > 1 && self.class(end) == Class::Lower
            || self.byte(unit) == b'/' && self.lone_letter(unit + 1).is_some();
        if end > whole || (is_value || is_unit) && self.ends_value(end) {
            (end, Kind::Number)
        } else {
            self.mixed(start)
        }
    }

    /// A run of letters and digits that stays whole.
    fn mixed(&self, start: usize) -> (usize, Kind) {
        let end = self.run(start, |class| is_alphanumeric(class) || class == Class::Accent);
        let digits = self.text[start..end].chars().filter(|c| c.is_numeric()).count();
        if digits >= CODE_DIGITS || digits > 1 && self.class(start) == Class::Digit {
            (end, Kind::Number)
        } else {
            (self.with_ending(end), Kind::Word)
        }
    }
}

fn is_blank(class: Class) -> bool {
    matches!(class, Class::Space | Class::Break)
}

fn is_alphanumeric(class: Class) -> bool {
    class.is_letter() || class == Class::Digit
}

#[inline(always)]
fn case(word: &str) -> Case {
    if word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase()) {
        return if word.as_bytes()[0].is_ascii_uppercase() { Case::Title } else { Case::Lower };
    }
    let stem = word.split(['\'', '’', '´']).next().unwrap_or(word);
    match stem.chars().filter(|c| c.is_uppercase()).count() {
        0 => Case::Lower,
        1 if stem.starts_with(char::is_uppercase) => Case::Title,
        2.. if !stem.strip_suffix('s').unwrap_or(stem).contains(char::is_lowercase) => Case::Upper,
        _ => Case::Mixed,
    }
}
