//! Which endings each stem is found with. That *nerką* and *nerkami* exist says what *nerki* is.

use std::cmp::Reverse;

use foldhash::HashMap;
use modelfile::{Array, ReadError, Reader, Strings, Writer};
use xxhash_rust::xxh3::xxh3_64;

use super::{dictionary::Entry, edit::Edit};

const MAX_ENDINGS: usize = 63;
const MAX_ENDING_LETTERS: usize = 4;
const MIN_STEM_LETTERS: usize = 2;
/// The number of the empty ending, with which a stem is a word.
pub(super) const WHOLE: u32 = 0;
/// In place of an ending: the stem is a lemma.
pub(super) const LEMMA: u32 = 127;

/// The commonest endings by which forms differ from their lemmas.
#[derive(Clone, Debug)]
pub(super) struct Endings(pub Strings);

impl Endings {
    pub fn fit(entries: &[(Entry<'_>, u32)]) -> Self {
        let mut counts = HashMap::<String, u32>::default();
        for (entry, _) in entries {
            let Edit { removed, added, .. } = Edit::between(entry.lower, entry.lemma);
            for ending in [removed, added] {
                if (1..=MAX_ENDING_LETTERS).contains(&ending.chars().count()) {
                    *counts.entry(ending).or_default() += 1;
                }
            }
        }
        let mut endings: Vec<_> = counts.iter().filter(|&(_, &count)| count > 2).collect();
        endings.sort_unstable_by_key(|&(ending, &count)| (Reverse(count), ending));
        let endings = endings.into_iter().take(MAX_ENDINGS).map(|(ending, _)| ending.as_str());
        Self(std::iter::once("").chain(endings).collect())
    }

    /// Each way to read a word as a stem and the number of an ending, the whole word first.
    pub fn splits<'a>(&'a self, word: &'a str) -> impl Iterator<Item = (&'a str, u32)> {
        let shortest = word.char_indices().nth(MIN_STEM_LETTERS).map_or(word.len(), |(start, _)| start);
        let cuts = word.char_indices().rev().take(MAX_ENDING_LETTERS).take_while(move |&(cut, _)| cut >= shortest);
        std::iter::once((word, WHOLE))
            .chain(cuts.filter_map(|(cut, _)| Some((&word[..cut], self.0.find(&word[cut..])?))))
    }
}

/// A hash table from a stem to pairs of an ending and a note, both below 128. The stems themselves are not kept.
#[derive(Clone, Debug)]
pub(super) struct Stems {
    /// Where each bucket starts.
    starts: Array<u32>,
    /// 18 bits of the stem's hash, 7 of ending and 7 of note.
    items: Array<u32>,
}

impl Stems {
    /// Takes stems, each with an ending and a note.
    pub fn new<'a>(facts: impl Iterator<Item = (&'a str, u32, u32)>) -> Self {
        let pack = |(stem, ending, note)| {
            let (position, check) = locate(stem);
            position << 32 | u64::from(check << 14 | ending << 7 | note)
        };
        let mut facts: Vec<_> = facts.map(pack).collect();
        facts.sort_unstable();
        facts.dedup();
        let buckets = facts.len() / 4 + 1;
        let mut starts = vec![0; buckets + 1];
        facts.iter().for_each(|fact| starts[bucket(fact >> 32, buckets) + 1] += 1);
        (0..buckets).for_each(|index| starts[index + 1] += starts[index]);
        Self { starts: starts.into(), items: facts.into_iter().map(|fact| fact as u32).collect() }
    }

    /// The endings and notes of a stem.
    pub fn get(&self, stem: &str) -> impl Iterator<Item = (u32, u32)> + Clone + use<'_> {
        let ((position, check), starts) = (locate(stem), &*self.starts);
        let bucket = bucket(position, starts.len() - 1);
        let items = self.items.get(starts[bucket] as usize..starts[bucket + 1] as usize).unwrap_or_default();
        items.iter().filter(move |&item| item >> 14 == check).map(|item| (item >> 7 & 127, item & 127))
    }

    /// The highest note of a stem with this ending, or 0.
    pub fn note(&self, stem: &str, ending: u32) -> u32 {
        self.get(stem).filter(|fact| fact.0 == ending).map(|fact| fact.1).max().unwrap_or(0)
    }

    pub fn write<'a>(&'a self, writer: &mut Writer<'a>, name: &str) {
        writer.array(name, &self.items);
        writer.array(&format!("{name}.starts"), &self.starts);
    }

    pub fn read(reader: &Reader, name: &str) -> Result<Self, ReadError> {
        let stems = Self { items: reader.array(name)?, starts: reader.array(&format!("{name}.starts"))? };
        ReadError::ensure(stems.starts.len() > 1, name)?;
        Ok(stems)
    }
}

fn locate(stem: &str) -> (u64, u32) {
    let hash = xxh3_64(stem.as_bytes());
    (hash >> 32, hash as u32 >> 14)
}

fn bucket(position: u64, buckets: usize) -> usize {
    ((position * buckets as u64) >> 32) as usize
}
