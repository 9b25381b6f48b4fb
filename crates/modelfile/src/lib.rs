//! The one on-disk container of extenso's models: a typed header and raw arrays that are read in place.
//!
//! ```
//! use modelfile::{Format, Reader, Writer};
//!
//! const SCORES: Format = Format { kind: "scores", version: 1 };
//! let mut writer = Writer::new(SCORES, &"any serde value");
//! writer.array("values", &[0.5f32, 0.25]);
//! let mut bytes = Vec::new();
//! writer.write(&mut bytes)?;
//!
//! let reader = Reader::from_bytes(&bytes)?;
//! assert_eq!(reader.header::<String>(SCORES)?, "any serde value");
//! assert_eq!(*reader.array::<f32>("values")?, [0.5, 0.25]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Opening is cheap: it checks the header's checksum, and every size against the file's length.
//! [`Reader::verify`] reads the arrays too. A type that implements [`Stored`] gets `open` and `save`.
//!
//! # Layout
//!
//! Numbers are little-endian, and checksums are XXH3-64.
//!
//! | Bytes | Field |
//! | --- | --- |
//! | 0..8 | magic, `EXTENSO\0` |
//! | 8..16 | kind, ASCII padded with zeros |
//! | 16..20 | format version of that kind |
//! | 20..24 | length of the index |
//! | 24..32 | length of the file |
//! | 32..40 | checksum of everything after the index |
//! | 40..48 | checksum of bytes 0..40 and the index |
//! | 48.. | index: two MessagePack values, a map from array names to `[offset, length]` in bytes, then the header |
//! | | arrays, each at a multiple of 64; offsets count from the first |

#[cfg(target_endian = "big")]
compile_error!("model files are little-endian and read in place");

mod array;
mod atomic;
mod error;
mod layout;
mod reader;
mod rows;
mod strings;
mod writer;

use std::{io, path::Path};

pub use array::Array;
pub use atomic::AtomicFile;
pub use error::ReadError;
pub use layout::{Fingerprint, Format};
pub use reader::Reader;
pub use rows::Rows;
pub use strings::Strings;
pub use writer::Writer;

/// A model that lives in one container file.
pub trait Stored: Sized {
    /// Describes the model's header and arrays, without copying them.
    fn to_writer(&self) -> Writer<'_>;

    /// Builds the model on top of an opened container.
    fn from_reader(reader: &Reader) -> Result<Self, ReadError>;

    /// Maps the model at `path`.
    fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::from_reader(&Reader::open(path)?)
    }

    /// Writes the model beside `path` and renames it into place.
    fn save(&self, path: impl AsRef<Path>) -> io::Result<Fingerprint> {
        let mut file = AtomicFile::create(path)?;
        let fingerprint = self.to_writer().write(&mut file)?;
        file.commit()?;
        Ok(fingerprint)
    }
}
