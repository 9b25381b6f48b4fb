//! A dictionary, its file, and the morphemes that it finds.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use modelfile::{Array, Format, ReadError, Reader, Rows, Stored, Writer};
use serde::{Deserialize, Serialize};

use crate::{Class, Family, Scratch, characters::Rules, trie::Trie};

const FORMAT: Format = Format { kind: "mecab", version: 1 };

/// The words and costs of a MeCab dictionary. It is made by [`import`](Self::import), and kept by [`Stored`].
#[derive(Clone, Debug)]
pub struct Dictionary {
    pub(crate) header: Header,
    pub(crate) trie: Trie,
    pub(crate) entries: Array<Entry>,
    pub(crate) lemmas: Rows<u8>,
    pub(crate) connections: Array<i16>,
    pub(crate) characters: Array<Rules>,
    pub(crate) unknown: Array<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub family: Family,
    pub right_ids: u16,
    /// The entries from here on stand for unknown words.
    pub known: u32,
}

/// One reading of a word. Its ids say how it connects to the words on either side.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    pub left_id: u16,
    pub right_id: u16,
    pub cost: i16,
    pub class: u16,
    pub lemma: u32,
}

/// A word, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Morpheme<'a> {
    /// Where it is in the text, in bytes. Never empty.
    pub span: Range<usize>,
    /// Its uninflected form in the same spelling: 認める for 認め. An unknown word is its own lemma.
    pub lemma: &'a str,
    /// Its part of speech.
    pub class: Class,
    /// Whether it is not from the dictionary, so that its bounds and class are guessed from its script.
    pub unknown: bool,
}

impl Dictionary {
    /// Which kind of dictionary this was imported from.
    pub fn family(&self) -> Family {
        self.header.family
    }

    /// The morphemes of `text`, in order. Only ASCII white space lies between them.
    ///
    /// The time is linear in the text's length. A line break counts as a space, so pass lines one by one if each
    /// starts a sentence.
    pub fn analyse<'a, 's>(
        &'a self,
        text: &'a str,
        scratch: &'s mut Scratch,
    ) -> impl ExactSizeIterator<Item = Morpheme<'a>> + use<'a, 's> {
        let mut previous = Class::Other;
        scratch.best_path(self, text).iter().map(move |word| {
            let surface = &text[word.start..word.end];
            let entry = self.entries.get(word.entry as usize).copied().unwrap_or_default();
            let unknown = word.entry >= self.header.known;
            let lemma = str::from_utf8(self.lemmas.get(entry.lemma as usize)).ok().filter(|lemma| !lemma.is_empty());
            let class = Class::from_code(entry.class).in_context(surface, unknown, previous);
            previous = class;
            Morpheme { span: word.start..word.end, lemma: lemma.unwrap_or(surface), class, unknown }
        })
    }
}

impl Stored for Dictionary {
    fn to_writer(&self) -> Writer<'_> {
        let mut writer = Writer::new(FORMAT, &self.header);
        self.trie.write(&mut writer);
        writer.array("entries", &self.entries);
        self.lemmas.write(&mut writer, "lemmas");
        writer.array("connections", &self.connections);
        writer.array("characters", &self.characters);
        writer.array("unknown", &self.unknown);
        writer
    }

    fn from_reader(reader: &Reader) -> Result<Self, ReadError> {
        Ok(Self {
            header: reader.header(FORMAT)?,
            trie: Trie::read(reader)?,
            entries: reader.array("entries")?,
            lemmas: Rows::read(reader, "lemmas")?,
            connections: reader.array("connections")?,
            characters: reader.array("characters")?,
            unknown: reader.array("unknown")?,
        })
    }
}
