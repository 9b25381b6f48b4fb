//! Short forms and their senses.

mod sense;
mod table;

use std::collections::BTreeMap;

pub use sense::{Origin, Sense};

/// Senses, grouped by short form. Forms that differ only in letter case and full stops are one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Glossary(BTreeMap<String, Vec<Sense>>);

pub(crate) fn folded(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    notes::fold(text, &mut key);
    key
}

/// What a form is looked up by: lower case, NFKC, no full stops, and single spaces.
pub fn key_of(short: &str) -> String {
    let mut key = folded(short);
    key.retain(|c| c != '.');
    if key.contains(char::is_whitespace) { key.split_whitespace().collect::<Vec<_>>().join(" ") } else { key }
}

/// The key with `#` for each number.
pub(crate) fn pattern(key: &str) -> String {
    let mut pattern = String::new();
    for c in key.chars() {
        match c {
            '0'..='9' if pattern.ends_with('#') => {}
            '0'..='9' => pattern.push('#'),
            _ => pattern.push(c),
        }
    }
    pattern
}

impl Glossary {
    /// Adds a sense. If the form has it already, the two rows' details are pooled.
    pub fn insert(&mut self, sense: Sense) {
        let senses = self.0.entry(key_of(&sense.short)).or_default();
        let is_same = |own: &&mut Sense| {
            own.long.eq_ignore_ascii_case(&sense.long)
                && (own.short == sense.short || !own.exact_case && !sense.exact_case)
        };
        let Some(own) = senses.iter_mut().find(is_same) else { return senses.push(sense) };
        own.share = own.share.into_iter().chain(sense.share).reduce(|own, more| own + more);
        for (list, more) in [(&mut own.cues, sense.cues), (&mut own.variants, sense.variants)] {
            if !more.is_empty() && *list != more {
                *list = if list.is_empty() { more } else { format!("{list}|{more}") };
            }
        }
        for (cell, other) in [(&mut own.plain, sense.plain), (&mut own.concept, sense.concept)] {
            if cell.is_empty() {
                *cell = other;
            }
        }
    }

    /// A short form's senses, which are none if it is not listed.
    pub fn senses(&self, short: &str) -> &[Sense] {
        self.0.get(&key_of(short)).map_or(&[], Vec::as_slice)
    }

    /// Each form's key and senses, by key.
    pub fn forms(&self) -> impl ExactSizeIterator<Item = (&str, &[Sense])> {
        self.0.iter().map(|(key, senses)| (key.as_str(), senses.as_slice()))
    }

    /// Every sense, form by form.
    pub fn rows(&self) -> impl Iterator<Item = &Sense> {
        self.0.values().flatten()
    }
}

impl FromIterator<Sense> for Glossary {
    fn from_iter<I: IntoIterator<Item = Sense>>(senses: I) -> Self {
        let mut glossary = Self::default();
        senses.into_iter().for_each(|sense| glossary.insert(sense));
        glossary
    }
}
