//! The tags and lemmas that each known form has had.

use foldhash::HashMap;
use modelfile::{ReadError, Reader, Rows, Strings, Writer};

use super::casing::Casing;
use crate::{Pos, Tag};

/// A distinct word of the training data.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Entry<'a> {
    pub lower: &'a str,
    pub tag: Tag,
    pub lemma: &'a str,
    pub casing: Casing,
}

/// One analysis of a form.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub tag: Tag,
    pub lemma: u32,
    pub casing: Casing,
    pub count: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Dictionary {
    forms: Strings,
    lemmas: Strings,
    /// For each form: tag, lemma, and the count above three bits of casing.
    readings: Rows<[u32; 3]>,
}

impl Dictionary {
    /// Takes sorted entries with their counts.
    pub fn new<'a>(entries: &[(Entry<'a>, u32)]) -> Self {
        let by_form = || entries.chunk_by(|a, b| a.0.lower == b.0.lower);
        let (mut lemmas, mut numbers) = (Vec::new(), HashMap::default());
        let mut pack = |&(entry, count): &(Entry<'a>, u32)| {
            let lemma = *numbers.entry(entry.lemma).or_insert_with(|| {
                lemmas.push(entry.lemma);
                lemmas.len() as u32 - 1
            });
            [entry.tag.to_bits(), lemma, count.min(u32::MAX >> 3) << 3 | entry.casing as u32]
        };
        let readings = by_form().map(|form| form.iter().map(&mut pack).collect::<Vec<_>>()).collect();
        Self { forms: by_form().map(|form| form[0].0.lower).collect(), lemmas: lemmas.into_iter().collect(), readings }
    }

    pub fn readings(&self, lower: &str) -> impl Iterator<Item = Reading> + Clone + use<'_> {
        use Casing::*;
        let row = self.forms.find(lower).map_or(&[][..], |form| self.readings.get(form as usize));
        row.iter().map(|&[tag, lemma, packed]| Reading {
            tag: Tag::from_bits(tag),
            lemma,
            casing: [Lower, Title, Upper, Mixed, Initial, Heading, Shouted, Lower][packed as usize & 7],
            count: packed >> 3,
        })
    }

    /// The likeliest lemma of a form, among the readings whose tag `fits`.
    pub fn lemma(&self, lower: &str, casing: Casing, fits: impl Fn(Tag) -> bool) -> Option<&str> {
        let weight = |reading: &Reading| (reading.count as f32).sqrt() * casing.likeness(reading.casing).powi(2);
        // An adjective that was only seen as part of a name must not keep that capital elsewhere.
        let adds_capital = |reading: &Reading| {
            casing == Casing::Lower
                && reading.casing != Casing::Lower
                && reading.tag.pos() != Pos::Propn
                && self.lemmas.get(reading.lemma).starts_with(char::is_uppercase)
        };
        let fitting = self.readings(lower).filter(|reading| fits(reading.tag) && !adds_capital(reading));
        fitting.max_by(|a, b| weight(a).total_cmp(&weight(b))).map(|reading| self.lemmas.get(reading.lemma))
    }

    pub fn write<'a>(&'a self, writer: &mut Writer<'a>, name: &str) {
        self.forms.write(writer, &format!("{name}.forms"));
        self.lemmas.write(writer, &format!("{name}.lemmas"));
        self.readings.write(writer, &format!("{name}.readings"));
    }

    pub fn read(reader: &Reader, name: &str) -> Result<Self, ReadError> {
        Ok(Self {
            forms: Strings::read(reader, &format!("{name}.forms"))?,
            lemmas: Strings::read(reader, &format!("{name}.lemmas"))?,
            readings: Rows::read(reader, &format!("{name}.readings"))?,
        })
    }
}
