//! Finds the glossary's form at a place in a note.

use std::{ops::Range, sync::OnceLock};

use foldhash::HashMap;
use notes::Case;

use crate::choose::Form;
use crate::glossary::{key_of, pattern};
use crate::words::{NUMBER, NoteWords, Words};
use crate::{Glossary, Language};

/// The keys of all glossaries in use. A form is prepared when it is first met.
#[derive(Debug, Default)]
pub(super) struct Forms {
    slots: HashMap<Box<str>, Slot>,
}

#[derive(Debug, Default)]
struct Slot {
    form: Option<OnceLock<Box<Form>>>,
    /// The most tokens in a form that starts with this key, such as `H&P` or `sed rate`.
    longest: usize,
    has_spaces: bool,
}

/// What a mention adds to its form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    None,
    Plural,
    Possessive,
}

/// A form that some words spell.
pub(super) struct Found<'a> {
    pub key: &'a str,
    pub form: &'a OnceLock<Box<Form>>,
    pub span: Range<usize>,
    pub ending: Ending,
}

impl Forms {
    pub(super) fn add(&mut self, glossary: &Glossary, language: &Language) {
        let mut words = NoteWords::default();
        for (key, senses) in glossary.forms() {
            self.slots.entry(key.into()).or_default().form = Some(OnceLock::new());
            let shorts = senses.iter().map(|sense| sense.short.trim_end_matches('.'));
            for short in shorts.filter(|short| !short.bytes().all(|byte| byte.is_ascii_alphabetic())) {
                words.read(&short.replace('#', "1"), language);
                if words.len() > 1 || words.key(0) == NUMBER {
                    let first = if key.contains('#') { pattern(words.key(0)) } else { words.key(0).to_owned() };
                    let slot = self.slots.entry(first.into()).or_default();
                    slot.longest = slot.longest.max(words.len());
                    slot.has_spaces |= key.contains(' ');
                }
            }
        }
    }

    /// The slot of a key, and that of its pattern.
    fn slots(&self, key: &str) -> [Option<(&str, &Slot)>; 2] {
        let get = |key: &str| self.slots.get_key_value(key).map(|(key, slot)| (&**key, slot));
        [
            get(key),
            if key.len() > 1 && key.bytes().any(|byte| byte.is_ascii_digit()) { get(&pattern(key)) } else { None },
        ]
    }

    fn found<'a>(slots: [Option<(&'a str, &'a Slot)>; 2], span: Range<usize>, ending: Ending) -> Option<Found<'a>> {
        slots
            .into_iter()
            .flatten()
            .find_map(|(key, slot)| Some(Found { key, form: slot.form.as_ref()?, span: span.clone(), ending }))
    }

    /// The forms that start at `at`, the longest first.
    #[inline]
    pub(super) fn at(&self, text: &str, words: &NoteWords, at: usize, language: &Language) -> [Option<Found<'_>>; 2] {
        let slots = self.slots(words.key(at));
        let compound = slots
            .iter()
            .flatten()
            .filter(|(_, slot)| slot.longest > 0)
            .find_map(|(_, slot)| self.compound(text, words, at, slot));
        let single = Self::found(slots, at..at + 1, Ending::None).filter(|_| words.key(at) != NUMBER);
        [compound, single.or_else(|| self.inflected(words, at, language))]
    }

    fn compound(&self, text: &str, words: &NoteWords, at: usize, slot: &Slot) -> Option<Found<'_>> {
        let joins = (at + 1..words.len().min(at + slot.longest))
            .take_while(|&next| slot.has_spaces || words.mark(next).is_glued());
        let least = if words.key(at) == NUMBER { 1 } else { 2 };
        // A key has no stops and no outer white space, so these would fit any form.
        let is_whole = |&tokens: &usize| !matches!(words.key(at + tokens - 1), "." | "\n");
        (least..=joins.count() + 1).rev().filter(is_whole).find_map(|tokens| {
            let span = at..at + tokens;
            Self::found(self.slots(&key_of(&text[words.bytes(&span)])), span, Ending::None)
        })
    }

    /// `wks`, `UTIs`, `pt's`.
    fn inflected(&self, words: &NoteWords, at: usize, language: &Language) -> Option<Found<'_>> {
        let (key, morphology) = (words.key(at), &language.rules().morphology);
        let without = |ending: &Option<String>| key.strip_suffix(ending.as_deref()?).filter(|base| base.len() > 1);
        let (base, ending) = match (without(&morphology.possessive_ending), without(&morphology.plural_ending)) {
            // `EEG's were normal` is a plural.
            (Some(base), _) if words.mark(at + 1).is_word() && !language.is_stop_word(words.key(at + 1)) => {
                (base, Ending::Possessive)
            }
            (Some(base), _) | (_, Some(base)) => (base, Ending::Plural),
            _ => return None,
        };
        let is_acronym = words.mark(at).case() == Case::Upper;
        Self::found(self.slots(base), at..at + 1, ending)
            .filter(|_| is_acronym || !language.is_ordinary(key) || language.is_ordinary(base))
    }
}
