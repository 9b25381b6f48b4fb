//! Counted phrases, and the `.cval` file.

use modelfile::{Array, Format, ReadError, Reader, Stored, Strings, Writer};

use crate::{Counts, Measure};

/// Phrases with their [`Counts`], numbered from zero.
#[derive(Clone, Debug)]
pub struct Phrases {
    texts: Strings,
    counts: Array<Counts>,
}

impl Phrases {
    /// The kind and version of its file.
    pub const FORMAT: Format = Format { kind: "cval", version: 1 };

    pub(crate) fn new(texts: Strings, counts: Array<Counts>) -> Self {
        Self { texts, counts }
    }

    /// The phrases' numbers.
    pub fn numbers(&self) -> std::ops::Range<u32> {
        0..self.texts.len() as u32
    }

    /// A phrase's words, with spaces between them.
    pub fn text(&self, phrase: u32) -> &str {
        self.texts.get(phrase)
    }

    /// The number of the phrase that has this text.
    pub fn find(&self, text: &str) -> Option<u32> {
        self.texts.find(text)
    }

    /// A phrase's counts, which are zero if there is no such phrase.
    pub fn counts(&self, phrase: u32) -> Counts {
        self.counts.get(phrase as usize).copied().unwrap_or_default()
    }

    /// Every phrase, best first. Equal scores are ordered by text.
    pub fn ranked(&self, measure: Measure) -> Vec<u32> {
        let mut scored: Vec<_> = self.numbers().map(|phrase| (self.counts(phrase).value(measure), phrase)).collect();
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then_with(|| self.text(a.1).cmp(self.text(b.1))));
        scored.into_iter().map(|(_, phrase)| phrase).collect()
    }
}

impl Stored for Phrases {
    fn to_writer(&self) -> Writer<'_> {
        let mut writer = Writer::new(Self::FORMAT, &());
        self.texts.write(&mut writer, "texts");
        writer.array("counts", &self.counts);
        writer
    }

    fn from_reader(reader: &Reader) -> Result<Self, ReadError> {
        reader.header::<()>(Self::FORMAT)?;
        let texts = Strings::read(reader, "texts")?;
        Ok(Self { counts: reader.array_of("counts", texts.len())?, texts })
    }
}
