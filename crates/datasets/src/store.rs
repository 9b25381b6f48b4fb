//! Where data sets come from.

use std::{fs::File, path::PathBuf};

use crate::archive::{self, SIZE_LIMIT};
use crate::{Cause, Dataset, FetchError, Files, pattern};

/// Where data sets come from.
#[derive(Debug)]
pub enum Store {
    /// A folder with a `NAME.tar.gz` for each data set, holding the repository's files below one top folder.
    /// The network is never tried instead.
    Archives(PathBuf),
    /// The repositories themselves.
    #[cfg(feature = "network")]
    Network(crate::Network),
}

impl Store {
    /// The folder of archives that `EXTENSO_DATA` names, or else GitHub.
    #[cfg(feature = "network")]
    pub fn from_environment() -> Self {
        let archives = std::env::var_os("EXTENSO_DATA").filter(|folder| !folder.is_empty());
        archives.map_or_else(|| Self::Network(crate::Network::github()), |folder| Self::Archives(folder.into()))
    }
    /// Gets and checks all files of a data set.
    pub fn fetch(&self, dataset: &Dataset) -> Result<Files, FetchError> {
        self.read(dataset, &|_| true).map_err(|cause| self.error(dataset, cause))
    }

    /// Gets and checks the files that match any of the [`patterns`](crate#patterns). Each must match a file of the
    /// data set.
    pub fn fetch_only(&self, dataset: &Dataset, patterns: &[&str]) -> Result<Files, FetchError> {
        let wanted = |path: &str| patterns.iter().any(|pattern| pattern::matches(pattern, path));
        let files = self.read(dataset, &wanted).map_err(|cause| self.error(dataset, cause))?;
        let known = || files.iter().map(|(path, _)| path).chain(files.absent().iter().map(String::as_str));
        match patterns.iter().find(|pattern| !known().any(|path| pattern::matches(pattern, path))) {
            Some(&pattern) => Err(self.error(dataset, Cause::NoMatch { pattern: pattern.to_owned() })),
            None => Ok(files),
        }
    }

    fn read(&self, dataset: &Dataset, wanted: &dyn Fn(&str) -> bool) -> Result<Files, Cause> {
        let needed = |path: &str| dataset.needs(path, wanted);
        let files = match self {
            Self::Archives(folder) => File::open(folder.join(archive_name(dataset)))
                .and_then(|file| archive::unpack(file, SIZE_LIMIT, needed))
                .map_err(|error| Cause::of_read(error, SIZE_LIMIT, Cause::Archive))?,
            #[cfg(feature = "network")]
            Self::Network(network) => network.download(dataset, needed)?,
        };
        Files::verify(dataset, files, wanted)
    }

    fn error(&self, dataset: &Dataset, cause: Cause) -> FetchError {
        let archive = match self {
            Self::Archives(folder) => Some(folder.join(archive_name(dataset))),
            #[cfg(feature = "network")]
            Self::Network(_) => None,
        };
        FetchError::new(dataset, cause, archive)
    }
}

fn archive_name(dataset: &Dataset) -> String {
    format!("{}.tar.gz", dataset.name)
}
