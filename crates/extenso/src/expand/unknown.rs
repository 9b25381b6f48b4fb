//! Shorthand that no glossary lists.

use notes::Case;

use crate::Language;
use crate::words::Words;

/// A longer run of capitals is a name or a heading.
const MAX_LETTERS: usize = 6;

/// Whether a word that no glossary lists is written as only shorthand is.
#[inline]
pub(super) fn is_unknown_shorthand(words: &impl Words, at: usize, language: &Language) -> bool {
    let (key, mark) = (words.key(at), words.mark(at));
    if !mark.is_word() || !(2..=2 * MAX_LETTERS).contains(&key.len()) {
        return false;
    }
    let vowels = &language.spelling().vowels;
    let is_odd = || {
        mark.is_dotted()
            || key.contains('/')
            || key.is_ascii() && !key.contains(|c: char| vowels.contains(c) || c.is_numeric())
    };
    let is_acronym =
        || matches!(mark.case(), Case::Upper | Case::Mixed) && key.chars().filter(|c| c.is_numeric()).count() <= 2;
    (is_odd() || is_acronym())
        && (2..=MAX_LETTERS).contains(&key.chars().filter(|c| c.is_alphabetic()).count())
        && (mark.is_dotted() || !language.is_ordinary(key) && !is_roman_numeral(key))
        && (is_odd() || mark.case() == Case::Mixed || !words.is_shouted(at, language))
}

/// As in `stage IIIb`.
fn is_roman_numeral(key: &str) -> bool {
    key.trim_end_matches(['a', 'b', 'c'])
        .strip_prefix(['i', 'v', 'x'])
        .is_some_and(|rest| rest.chars().all(|c| "ivx".contains(c)))
}
