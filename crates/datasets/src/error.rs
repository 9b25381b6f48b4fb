//! Why a data set could not be had.

use std::{io, path::PathBuf};

use crate::Dataset;

/// No data set has this name.
#[derive(Debug, thiserror::Error)]
#[error("there is no data set `{name}`; choose from {}", names())]
pub struct UnknownDataset {
    /// The name that was asked for.
    pub name: String,
}

fn names() -> String {
    Dataset::all().iter().map(|dataset| dataset.name.as_str()).collect::<Vec<_>>().join(", ")
}

/// A data set could not be had. The message names it, the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("cannot get the data set `{dataset}`: {cause}; {remedy}")]
pub struct FetchError {
    /// The data set's name.
    pub dataset: String,
    /// What went wrong.
    pub cause: Cause,
    remedy: String,
}

impl FetchError {
    pub(crate) fn new(dataset: &Dataset, cause: Cause, archive: Option<PathBuf>) -> Self {
        let (name, url) = (&dataset.name, dataset.archive_url());
        let remedy = match (&cause, archive) {
            (Cause::NoMatch { .. }, _) => format!("check the path against {}", dataset.repository),
            (_, Some(archive)) => {
                format!("download {url} on a machine with a network, and save it as {}", archive.display())
            }
            (_, None) => format!(
                "check the connection and HTTPS_PROXY and try again, or download {url} on another machine, \
                 save it here as {name}.tar.gz, and set EXTENSO_DATA to its folder"
            ),
        };
        Self { dataset: name.clone(), cause, remedy }
    }
}

/// What went wrong in getting a data set.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
pub enum Cause {
    #[error("its archive cannot be read ({0})")]
    Archive(io::Error),
    #[error("there is no answer from {url} ({error})")]
    Unreachable { url: String, error: io::Error },
    #[error("{url} answered with HTTP status {status}")]
    Status { url: String, status: u16 },
    #[error("the download of {url} is incomplete or damaged ({error})")]
    Download { url: String, error: io::Error },
    #[error("it is larger than the limit of {limit} bytes")]
    TooLarge { limit: u64 },
    #[error("`{path}` is missing")]
    Missing { path: String },
    #[error("`{path}` has the SHA-256 checksum {found}, not {expected}")]
    Checksum { path: String, expected: String, found: String },
    #[error("it has {found} files, not {expected}")]
    FileCount { expected: usize, found: usize },
    #[error("its files together have the SHA-256 checksum {found}, not {expected}")]
    TreeChecksum { expected: String, found: String },
    #[error("none of its files matches `{pattern}`")]
    NoMatch { pattern: String },
}

impl Cause {
    /// Tells a read that was stopped at `limit` from one that failed.
    pub(crate) fn of_read(error: io::Error, limit: u64, failed: impl FnOnce(io::Error) -> Self) -> Self {
        if error.kind() == io::ErrorKind::FileTooLarge { Self::TooLarge { limit } } else { failed(error) }
    }
}
