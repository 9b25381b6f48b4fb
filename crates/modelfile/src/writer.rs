//! Lays a header and arrays out as a container.

use std::io::{self, Write};

use bytemuck::Pod;
use serde::Serialize;
use xxhash_rust::xxh3::Xxh3;

use crate::layout::{ALIGN, Fingerprint, Format, MAGIC, Preamble, Sections};

static PADDING: [u8; ALIGN] = [0; ALIGN];

/// A container in the making. It borrows its arrays until it is written.
#[derive(Debug)]
pub struct Writer<'a> {
    format: Format,
    header: Vec<u8>,
    arrays: Vec<(String, &'a [u8])>,
}

impl<'a> Writer<'a> {
    /// Starts a container. The header is for settings and other small values.
    ///
    /// # Panics
    /// If the header's `Serialize` fails, which a derived one never does.
    pub fn new(format: Format, header: &impl Serialize) -> Self {
        let header = rmp_serde::to_vec_named(header).expect("a header is plain data");
        Self { format, header, arrays: Vec::new() }
    }

    /// Adds an array.
    pub fn array<T: Pod>(&mut self, name: &str, items: &'a [T]) {
        self.arrays.push((name.to_owned(), bytemuck::cast_slice(items)));
    }

    /// Writes the container.
    pub fn write(&self, mut out: impl Write) -> io::Result<Fingerprint> {
        let mut sections = Sections::new();
        let mut offset = 0;
        for (name, bytes) in &self.arrays {
            sections.insert(name.clone(), (offset, bytes.len()));
            offset += bytes.len().next_multiple_of(ALIGN);
        }
        let mut index = rmp_serde::to_vec(&sections).map_err(io::Error::other)?;
        index.extend(&self.header);

        let padding = |len: usize| &PADDING[..len.next_multiple_of(ALIGN) - len];
        let mut body = vec![padding(Preamble::LEN + index.len())];
        body.extend(self.arrays.iter().flat_map(|&(_, bytes)| [bytes, padding(bytes.len())]));
        let mut hasher = Xxh3::new();
        body.iter().for_each(|part| hasher.update(part));

        let mut preamble = Preamble {
            magic: MAGIC,
            kind: self.format.padded_kind(),
            version: self.format.version,
            index_len: index.len().try_into().map_err(io::Error::other)?,
            file_len: (Preamble::LEN + index.len() + body[0].len() + offset) as u64,
            body_checksum: hasher.digest(),
            head_checksum: 0,
        };
        preamble.head_checksum = preamble.checksum_with(&index);
        for part in [bytemuck::bytes_of(&preamble), &index].into_iter().chain(body) {
            out.write_all(part)?;
        }
        Ok(preamble.fingerprint())
    }
}
