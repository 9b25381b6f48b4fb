//! A list of strings with a hash index, usable straight from a mapped file.

use xxhash_rust::xxh3::xxh3_64;

use crate::{Array, ReadError, Reader, Rows, Writer};

const EMPTY: u32 = u32::MAX;

/// Strings by number and numbers by string.
///
/// Stored as [`Rows`] of UTF-8 and `NAME.slots`, an open-addressed table of row numbers probed linearly from the
/// string's XXH3-64.
#[derive(Clone, Debug)]
pub struct Strings {
    rows: Rows<u8>,
    slots: Array<u32>,
}

impl Strings {
    /// The number of strings.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no strings.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// A string, which is empty if it does not exist or is damaged.
    pub fn get(&self, id: u32) -> &str {
        std::str::from_utf8(self.rows.get(id as usize)).unwrap_or_default()
    }

    /// The number of the first string that equals `text`.
    #[inline]
    pub fn find(&self, text: &str) -> Option<u32> {
        let slots = &*self.slots;
        probes(text.as_bytes(), slots.len())
            .map(|slot| slots[slot])
            .take_while(|&id| (id as usize) < self.len())
            .find(|&id| self.rows.get(id as usize) == text.as_bytes())
    }

    /// The strings, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &str> {
        (0..self.len() as u32).map(|id| self.get(id))
    }

    /// Adds the strings to a file under `name`.
    pub fn write<'a>(&'a self, writer: &mut Writer<'a>, name: &str) {
        self.rows.write(writer, name);
        writer.array(&format!("{name}.slots"), &self.slots);
    }

    /// Reads what [`Strings::write`] wrote.
    pub fn read(reader: &Reader, name: &str) -> Result<Self, ReadError> {
        let strings = Self { rows: Rows::read(reader, name)?, slots: reader.array(&format!("{name}.slots"))? };
        ReadError::ensure(strings.slots.len().is_power_of_two(), name)?;
        Ok(strings)
    }
}

fn probes(text: &[u8], slots: usize) -> impl Iterator<Item = usize> + use<> {
    let first = xxh3_64(text) as usize;
    (0..slots).map(move |step| first.wrapping_add(step) & (slots - 1))
}

impl<S: AsRef<str>> FromIterator<S> for Strings {
    fn from_iter<I: IntoIterator<Item = S>>(strings: I) -> Self {
        struct Utf8<S>(S);
        impl<S: AsRef<str>> AsRef<[u8]> for Utf8<S> {
            fn as_ref(&self) -> &[u8] {
                self.0.as_ref().as_bytes()
            }
        }
        let rows: Rows<u8> = strings.into_iter().map(Utf8).collect();
        let mut slots = vec![EMPTY; (rows.len() * 2).next_power_of_two()];
        for id in 0..rows.len() {
            let free = probes(rows.get(id), slots.len()).find(|&slot| slots[slot] == EMPTY);
            slots[free.expect("the table is at most half full")] = id as u32;
        }
        Self { rows, slots: slots.into() }
    }
}
