//! A data set's files, and the check that they pass before anyone sees them.

use std::{collections::BTreeMap, fmt};

use sha2::{Digest, Sha256};

use crate::{Cause, Content, Dataset, pattern};

pub(crate) type ByPath = BTreeMap<String, Vec<u8>>;

/// Files by their paths in the repository, in byte order of the paths.
pub struct Files {
    files: ByPath,
    unchecked: Vec<String>,
    absent: Vec<String>,
}

impl Files {
    /// Checks what was read, and keeps what is `wanted`.
    pub(crate) fn verify(dataset: &Dataset, mut files: ByPath, wanted: &dyn Fn(&str) -> bool) -> Result<Self, Cause> {
        match &dataset.content {
            Content::Files(checksums) => {
                for (path, expected) in checksums.iter().filter(|(path, _)| wanted(path)) {
                    let found = sha256(files.get(path).ok_or_else(|| Cause::Missing { path: path.clone() })?);
                    if found != *expected {
                        return Err(Cause::Checksum { path: path.clone(), expected: expected.clone(), found });
                    }
                }
            }
            Content::Tree { count, sha256: expected, .. } => {
                let checked = files.iter().filter(|(path, _)| !dataset.is_unchecked(path));
                let lines: Vec<_> = checked.map(|(path, bytes)| format!("{}  {path}\n", sha256(bytes))).collect();
                if lines.len() != *count {
                    return Err(Cause::FileCount { expected: *count, found: lines.len() });
                }
                let found = sha256(lines.concat().as_bytes());
                if found != *expected {
                    return Err(Cause::TreeChecksum { expected: expected.clone(), found });
                }
            }
        }
        files.retain(|path, _| wanted(path));
        let without_checksum = dataset.unchecked.iter().filter(|path| wanted(path)).cloned();
        let (unchecked, absent) = without_checksum.partition(|path| files.contains_key(path));
        Ok(Self { files, unchecked, absent })
    }

    /// The file at `path`.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    /// Every path with its content.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }

    /// The files that match a [pattern](crate#patterns).
    pub fn matching(&self, pattern: &str) -> impl Iterator<Item = (&str, &[u8])> {
        self.iter().filter(move |(path, _)| pattern::matches(pattern, path))
    }

    /// The files here that no checksum vouches for, which the user should be told. A download is still pinned by its
    /// commit; a file from an archive is taken on trust.
    pub fn unchecked(&self) -> &[String] {
        &self.unchecked
    }

    /// The files of [`Dataset::unchecked`] that were asked for, but that the store does not have.
    pub fn absent(&self) -> &[String] {
        &self.absent
    }

    /// Hands over the files without copying them.
    pub fn into_map(self) -> BTreeMap<String, Vec<u8>> {
        self.files
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.files.keys()).finish()
    }
}

fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}
