//! The fixed fields that the reader and the writer share.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

pub(crate) const MAGIC: [u8; 8] = *b"EXTENSO\0";
/// A cache line, and the widest vector register.
pub(crate) const ALIGN: usize = 64;

/// What a file holds, and the newest layout of it that this build knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// Up to eight ASCII characters.
    pub kind: &'static str,
    /// Counts from 1.
    pub version: u32,
}

impl Format {
    pub(crate) fn padded_kind(self) -> [u8; 8] {
        std::array::from_fn(|i| self.kind.as_bytes().get(i).copied().unwrap_or(0))
    }
}

/// Identifies a file's content, so that a manifest can tell which files belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// The file's length.
    pub bytes: u64,
    /// Depends on every byte of the file as it was written.
    pub checksum: u64,
}

impl Fingerprint {
    /// The fingerprint of a file that is not a container.
    pub fn of(content: &[u8]) -> Self {
        Self { bytes: content.len() as u64, checksum: xxh3_64(content) }
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Preamble {
    pub magic: [u8; 8],
    pub kind: [u8; 8],
    pub version: u32,
    pub index_len: u32,
    pub file_len: u64,
    pub body_checksum: u64,
    pub head_checksum: u64,
}

impl Preamble {
    pub(crate) const LEN: usize = size_of::<Self>();

    pub(crate) fn checksum_with(&self, index: &[u8]) -> u64 {
        let mut hasher = Xxh3::new();
        hasher.update(&bytemuck::bytes_of(self)[..std::mem::offset_of!(Self, head_checksum)]);
        hasher.update(index);
        hasher.digest()
    }

    pub(crate) fn fingerprint(&self) -> Fingerprint {
        Fingerprint { bytes: self.file_len, checksum: self.head_checksum }
    }
}

/// Each array's offset and length in bytes, by name.
pub(crate) type Sections = std::collections::BTreeMap<String, (usize, usize)>;
