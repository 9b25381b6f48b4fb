//! An index of general word frequencies, which opens without reading them.

use modelfile::{Array, Format, ReadError, Reader, Stored, Strings, Writer};

const FORMAT: Format = Format { kind: "freq", version: 1 };

#[derive(Debug)]
pub(super) struct Frequencies {
    words: Strings,
    zipfs: Array<f32>,
}

impl Frequencies {
    pub(super) fn new<'a>(list: impl Iterator<Item = (&'a str, f32)>) -> Self {
        let (words, zipfs): (Vec<_>, Vec<_>) = list.unzip();
        Self { words: words.into_iter().collect(), zipfs: zipfs.into() }
    }

    pub(super) fn zipf(&self, word: &str) -> f32 {
        self.words.find(word).map_or(0.0, |id| self.zipfs[id as usize])
    }
}

impl Stored for Frequencies {
    fn to_writer(&self) -> Writer<'_> {
        let mut writer = Writer::new(FORMAT, &());
        self.words.write(&mut writer, "words");
        writer.array("zipfs", &self.zipfs);
        writer
    }

    fn from_reader(reader: &Reader) -> Result<Self, ReadError> {
        reader.header::<()>(FORMAT)?;
        let words = Strings::read(reader, "words")?;
        Ok(Self { zipfs: reader.array_of("zipfs", words.len())?, words })
    }
}
