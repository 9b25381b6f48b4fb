//! Takes files out of a gzipped tarball, in memory.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use crate::files::ByPath;

/// Room for a whole repository's tarball, of which a data set may be a small part.
pub(crate) const SIZE_LIMIT: u64 = 2 << 30;

/// The files to `keep`, by their paths below the top folder, whose name is ignored so that GitHub's own tarballs
/// serve as archives. Fails with [`io::ErrorKind::FileTooLarge`] if they exceed `limit` bytes together.
pub(crate) fn unpack(tarball: impl Read, mut limit: u64, keep: impl Fn(&str) -> bool) -> io::Result<ByPath> {
    let mut archive = tar::Archive::new(MultiGzDecoder::new(tarball));
    let mut files = ByPath::new();
    for entry in archive.entries()? {
        let mut entry = entry?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let Some((_, path)) = name.trim_start_matches("./").split_once('/') else { continue };
        if entry.header().entry_type().is_file() && keep(path) {
            limit = limit.checked_sub(entry.size()).ok_or(io::ErrorKind::FileTooLarge)?;
            let mut bytes = Vec::new();
            entry.read_to_end(&mut bytes)?;
            files.insert(path.to_owned(), bytes);
        }
    }
    // The CRC at the end is all that guards a file that has no checksum.
    io::copy(&mut archive.into_inner(), &mut io::sink())?;
    Ok(files)
}
