//! Checks a container and hands out its header and arrays.

use std::{fs::File, ops::Range, path::Path, sync::Arc};

use bytemuck::Pod;
use memmap2::{Mmap, MmapMut};
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::layout::{ALIGN, Fingerprint, Format, MAGIC, Preamble, Sections};
use crate::{Array, ReadError};

/// An opened container. Its arrays keep the mapping alive after it is dropped.
#[derive(Clone, Debug)]
pub struct Reader {
    map: Arc<Mmap>,
    preamble: Preamble,
    sections: Sections,
    header: Range<usize>,
}

impl Reader {
    /// Maps the file at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let file = File::open(path)?;
        if !file.metadata()?.is_file() {
            return Err(ReadError::NotAModel);
        }
        // SAFETY: model files are replaced by rename, never written in place, so the mapped bytes do not change.
        #[allow(unsafe_code)]
        Self::new(unsafe { Mmap::map(&file)? })
    }

    /// Copies `bytes` into aligned memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let mut map = MmapMut::map_anon(bytes.len())?;
        map.copy_from_slice(bytes);
        Self::new(map.make_read_only()?)
    }

    fn new(map: Mmap) -> Result<Self, ReadError> {
        if !map.starts_with(&MAGIC) {
            return Err(ReadError::NotAModel);
        }
        let wrong_length = |expected| ReadError::WrongLength { expected, found: map.len() as u64 };
        let preamble = map.get(..Preamble::LEN).ok_or(wrong_length(Preamble::LEN as u64))?;
        let preamble: Preamble = bytemuck::pod_read_unaligned(preamble);
        if preamble.file_len != map.len() as u64 {
            return Err(wrong_length(preamble.file_len));
        }
        let end = Preamble::LEN.saturating_add(preamble.index_len as usize);
        let mut index = (map.get(Preamble::LEN..end))
            .filter(|index| preamble.checksum_with(index) == preamble.head_checksum)
            .ok_or(ReadError::Checksum { start: 0, end: end.min(map.len()) })?;
        let sections: Sections = rmp_serde::from_read(&mut index).map_err(|_| ReadError::inconsistent("index"))?;
        let header = end - index.len()..end;
        Ok(Self { map: Arc::new(map), preamble, sections, header })
    }

    /// What the file holds, as in [`Format::kind`].
    pub fn kind(&self) -> String {
        String::from_utf8_lossy(&self.preamble.kind).trim_end_matches('\0').to_owned()
    }

    /// The fingerprint that writing the file returned.
    pub fn fingerprint(&self) -> Fingerprint {
        self.preamble.fingerprint()
    }

    /// Checks that the file has this format, and decodes its header.
    pub fn header<H: DeserializeOwned>(&self, format: Format) -> Result<H, ReadError> {
        if self.preamble.kind != format.padded_kind() {
            return Err(ReadError::WrongKind { found: self.kind(), expected: format.kind });
        }
        if self.preamble.version > format.version {
            return Err(ReadError::TooNew { found: self.preamble.version, newest: format.version });
        }
        rmp_serde::from_slice(&self.map[self.header.clone()]).map_err(|_| ReadError::inconsistent("header"))
    }

    /// The array called `name`, in place.
    pub fn array<T: Pod>(&self, name: &str) -> Result<Array<T>, ReadError> {
        let located = self.sections.get(name).and_then(|&(offset, len)| {
            let start = self.header.end.next_multiple_of(ALIGN).checked_add(offset)?;
            Array::mapped(&self.map, start..start.checked_add(len)?)
        });
        located.ok_or_else(|| ReadError::inconsistent(name))
    }

    /// The array called `name`, which must have `len` elements.
    pub fn array_of<T: Pod>(&self, name: &str, len: usize) -> Result<Array<T>, ReadError> {
        let array = self.array(name)?;
        ReadError::ensure(array.len() == len, name)?;
        Ok(array)
    }

    /// Reads the whole file to check the arrays against their checksum.
    pub fn verify(&self) -> Result<(), ReadError> {
        let start = self.header.end;
        if xxh3_64(&self.map[start..]) == self.preamble.body_checksum {
            Ok(())
        } else {
            Err(ReadError::Checksum { start, end: self.map.len() })
        }
    }
}
