//! What each data set is, and where it comes from.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::{UnknownDataset, pattern};

pub(crate) const TARBALL_HOST: &str = "https://codeload.github.com";

/// Some files of a GitHub repository at one commit.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dataset {
    /// Its name here, and that of its archive.
    pub name: String,
    /// As `owner/name`.
    pub repository: String,
    /// The commit's full hash.
    pub commit: String,
    /// The terms of use, in a few words.
    pub licence: String,
    /// Whose work it is.
    pub credit: String,
    /// What the licence says of commercial use.
    pub commercial_use: CommercialUse,
    /// The files that have a checksum.
    pub content: Content,
    /// Further files, pinned by the commit alone, and taken wherever they are present.
    #[serde(default)]
    pub unchecked: Vec<String>,
}

/// What a licence says of commercial use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CommercialUse {
    /// Allowed, on the licence's other terms.
    Allowed,
    /// Forbidden for all of the data set or a part.
    Forbidden,
    /// No licence is stated, or parts have terms of their own.
    Unclear,
}

/// Which files make up a data set.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Content {
    /// Paths with their SHA-256, downloaded one by one.
    Files(BTreeMap<String, String>),
    /// Too many files to list, taken from the commit's tarball.
    Tree {
        /// The [patterns](crate#patterns) of the paths to keep.
        patterns: Vec<String>,
        /// How many files they match.
        count: usize,
        /// The SHA-256 of a line `SHA-256  PATH` for each file, as `sha256sum` prints them, in byte order of the paths.
        sha256: String,
    },
}

impl Dataset {
    /// Every data set.
    pub fn all() -> &'static [Self] {
        #[derive(Deserialize)]
        struct List {
            dataset: Vec<Dataset>,
        }
        static LIST: LazyLock<List> =
            LazyLock::new(|| toml::from_str(include_str!("../data/datasets.toml")).expect("a test reads the list"));
        &LIST.dataset
    }

    /// The data set called `name`.
    pub fn named(name: &str) -> Result<&'static Self, UnknownDataset> {
        Self::all().iter().find(|dataset| dataset.name == name).ok_or_else(|| UnknownDataset { name: name.to_owned() })
    }

    /// A download that, saved as `NAME.tar.gz`, serves as this data set's archive.
    pub fn archive_url(&self) -> String {
        self.tarball_url(TARBALL_HOST)
    }

    pub(crate) fn tarball_url(&self, host: &str) -> String {
        format!("{host}/{}/tar.gz/{}", self.repository, self.commit)
    }

    pub(crate) fn is_unchecked(&self, path: &str) -> bool {
        self.unchecked.iter().any(|unchecked| unchecked == path)
    }

    /// Whether `path` has to be read to hand over the `wanted` files. A tree can only be checked whole.
    pub(crate) fn needs(&self, path: &str, wanted: &dyn Fn(&str) -> bool) -> bool {
        match &self.content {
            _ if self.is_unchecked(path) => wanted(path),
            Content::Files(checksums) => checksums.contains_key(path) && wanted(path),
            Content::Tree { patterns, .. } => patterns.iter().any(|pattern| pattern::matches(pattern, path)),
        }
    }
}
