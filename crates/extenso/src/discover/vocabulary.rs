//! What can be said of each word of a corpus before any long form is known.

use corpus::{Corpus, FIRST_WORD};
use foldhash::HashMap;
use notes::Case;
use rapidfuzz::distance::osa;
use rayon::prelude::*;

use crate::Language;
use crate::words::{CorpusNote, Mark, NUMBER, Words, is_unspaced, spaced};

/// Longer tokens are not taken for shorthand.
pub(super) const MAX_LETTERS: usize = 7;
/// How many of a word's occurrences are looked at.
const SAMPLE: usize = 100;
/// A word is a misspelling of one that is an edit away and this many times commoner.
const MISSPELLING_RATIO: u32 = 5;
const MISSPELLING_LETTERS: std::ops::RangeInclusive<usize> = 5..=30;

/// How a word is written and where it stands. The numbers are shares of its occurrences.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Habits {
    pub is_word: bool,
    pub is_ordinary: bool,
    /// The word that this one misspells.
    pub misspells: Option<u32>,
    /// In capitals or mixed case, among lower-case words.
    pub capitals: f32,
    /// With a capital first, inside a sentence.
    pub titled: f32,
    pub dotted: f32,
    pub before_stop: f32,
    pub after_number: f32,
    /// Joined to a neighbour by a hyphen.
    pub hyphened: f32,
    /// The share of its neighbours that are short and not ordinary words.
    pub telegraphic: f32,
}

/// The habits of each word, by id.
pub(crate) fn habits(corpus: &Corpus, language: &Language) -> Vec<Habits> {
    let ids = || (0..corpus.id_count() as u32).into_par_iter();
    let is_ordinary: Vec<bool> = ids().map(|id| language.is_ordinary(corpus.word(id))).collect();
    let misspelled = misspellings(corpus, &is_ordinary);
    corpus.positions(0);
    let describe = |id: u32| {
        let is_word = id >= FIRST_WORD
            && corpus.word(id).starts_with(char::is_alphanumeric)
            && corpus.word(id) != NUMBER
            && !is_unspaced(corpus.word(id));
        let habits = if is_word { observe(corpus, id, &is_ordinary, language) } else { Habits::default() };
        Habits { is_word, is_ordinary: is_ordinary[id as usize], misspells: misspelled[id as usize], ..habits }
    };
    ids().map(describe).collect()
}

fn observe(corpus: &Corpus, id: u32, is_ordinary: &[bool], language: &Language) -> Habits {
    let sample = spaced(corpus.positions(id), SAMPLE);
    let each = 1.0 / sample.len() as f32;
    let (mut habits, mut quiet, mut inside, mut neighbours) = (Habits::default(), 0.5, 0.5, 0.5);
    for &position in sample {
        let (note, span) = CorpusNote::holding(corpus, &(position..position + 1));
        let (at, before) = (span.start, span.start.wrapping_sub(1));
        let (mark, case) = (note.mark(at), note.mark(at).case());
        if case != Case::Upper || !note.is_shouted(at, language) {
            quiet += 1.0;
            habits.capitals += f32::from(matches!(case, Case::Upper | Case::Mixed));
        }
        if note.mark(before).is_word() && note.mark(before).case() == Case::Lower {
            inside += 1.0;
            habits.titled += f32::from(case == Case::Title);
        }
        habits.dotted += each * f32::from(mark.is_dotted());
        habits.before_stop += each * f32::from(note.key(at + 1) == "." && is_lower_word(note.mark(at + 2)));
        habits.after_number += each * f32::from(note.key(before) == NUMBER);
        habits.hyphened += each * f32::from(mark.is_hyphened() || note.mark(at + 1).is_hyphened());
        for near in note.around(&span, 4).into_iter().flatten().filter(|&near| note.mark(near).is_word()) {
            neighbours += 1.0;
            habits.telegraphic += f32::from(!is_ordinary[note.ids[near] as usize] && note.key(near).len() <= 5);
        }
    }
    Habits {
        capitals: habits.capitals / quiet,
        titled: habits.titled / inside,
        telegraphic: habits.telegraphic / neighbours,
        ..habits
    }
}

fn is_lower_word(mark: Mark) -> bool {
    mark.is_word() && mark.case() == Case::Lower
}

/// Words an edit apart become equal when a letter is deleted from one or both, so a table of deletions finds them.
fn misspellings(corpus: &Corpus, is_ordinary: &[bool]) -> Vec<Option<u32>> {
    let mut corrections = vec![None; corpus.id_count()];
    let mut commonest: HashMap<String, u32> = HashMap::default();
    for id in corpus.word_ids() {
        let word = corpus.word(id);
        if !MISSPELLING_LETTERS.contains(&word.chars().count()) || !word.chars().all(char::is_alphabetic) {
            continue;
        }
        let deletions =
            word.char_indices().skip(1).map(|(at, c)| format!("{}{}", &word[..at], &word[at + c.len_utf8()..]));
        let mut near = Vec::new();
        for key in deletions.chain([word.to_owned()]) {
            near.push(*commonest.entry(key).or_insert(id));
        }
        let is_correction = |&other: &u32| {
            let right = corpus.word(other);
            // A difference at the very end is an inflection or a clipping.
            let is_inside = !right.starts_with(word) && !word.starts_with(right);
            let is_real = is_ordinary[other as usize] || right.len() > MAX_LETTERS;
            let is_commoner = corpus.count(other) / MISSPELLING_RATIO >= corpus.count(id);
            is_inside && is_real && is_commoner && osa::distance(word.chars(), right.chars()) == 1
        };
        if !is_ordinary[id as usize] {
            corrections[id as usize] = near.into_iter().filter(is_correction).min();
        }
    }
    corrections
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rare_neighbour_of_a_common_word_is_its_misspelling() {
        let mut notes: Vec<_> = (0..5).map(|nth| format!("received swelling ileum n{nth}")).collect();
        notes.push("recieved sweling ilium receive recvd".into());
        let corpus = Corpus::from_texts(&notes, 1).unwrap();
        let habits = habits(&corpus, Language::english());
        let correction = |word| habits[corpus.id(word).unwrap() as usize].misspells.map(|id| corpus.word(id));
        let found = ["recieved", "sweling", "ilium", "receive", "recvd"].map(correction);
        assert_eq!(found, [Some("received"), Some("swelling"), None, None, None]);
    }
}
