//! Finds English passages, such as lists of references, in Swedish and Polish text.
//!
//! Their words are unknown in the general language, so by contrast they would be the best terms of all.

use rayon::prelude::*;

use super::text::{Text, Word};
use crate::Language;

/// A word is judged by this many tokens on either side, which reach from a title to its authors and its journal.
const REACH: usize = 24;
/// English words must outnumber the language's own by this many, so that a borrowed phrase stays.
const LEAD: i32 = 3;

/// For each position, whether it is in an English passage of text in another language.
pub(super) fn english_passages(text: &Text) -> Vec<bool> {
    let mut is_english = vec![false; text.corpus.tokens().len()];
    if !matches!(text.language.code(), "sv" | "pl") {
        return is_english;
    }
    let vote = |word: &Word| {
        let is_in = |language: &Language| language.is_stop_word(&word.key) || language.is_ordinary(&word.key);
        let is_own = is_in(text.language) || !word.key.is_ascii() && word.form.starts_with(char::is_lowercase);
        if word.key.len() > 1 { i32::from(is_in(Language::english())) - i32::from(is_own) } else { 0 }
    };
    let votes: Vec<i32> = text.words.par_iter().map(vote).collect();
    let mut totals = Vec::new();
    for document in (0..text.corpus.documents()).map(|number| text.corpus.document(number)) {
        totals.clear();
        totals.push(0);
        document.clone().for_each(|position| totals.push(totals[totals.len() - 1] + votes[text.id(position)]));
        for (nth, position) in document.clone().enumerate() {
            let lead = totals[(nth + REACH + 1).min(document.len())] - totals[nth.saturating_sub(REACH)];
            is_english[position as usize] = lead >= LEAD;
        }
    }
    is_english
}
