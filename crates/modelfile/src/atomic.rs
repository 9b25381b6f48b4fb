//! A file that appears whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

const PREFIX: &str = ".extenso-";
const SUFFIX: &str = ".part";

/// Writes beside its target, readable by its owner only. Dropping it without [`commit`](Self::commit) leaves the
/// target as it was.
#[derive(Debug)]
pub struct AtomicFile {
    scratch: NamedTempFile,
    target: PathBuf,
}

impl AtomicFile {
    /// Starts a file that will replace `target`.
    pub fn create(target: impl AsRef<Path>) -> io::Result<Self> {
        let target = std::path::absolute(target)?;
        let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
        let scratch = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).tempfile_in(folder)?;
        Ok(Self { scratch, target })
    }

    /// Flushes the file to the disk and renames it into place.
    pub fn commit(self) -> io::Result<()> {
        let target = self.target.clone();
        self.commit_as(target)
    }

    /// The same under another name in that folder, for a name that depends on the content.
    pub fn commit_as(self, target: impl AsRef<Path>) -> io::Result<()> {
        self.scratch.as_file().sync_data()?;
        self.scratch.persist(target)?;
        Ok(())
    }

    /// Whether a file name is one that an unfinished file has.
    pub fn is_scratch(name: &str) -> bool {
        name.starts_with(PREFIX) && name.ends_with(SUFFIX)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.scratch.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.scratch.as_file_mut().flush()
    }
}
