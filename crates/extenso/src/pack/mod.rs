//! Language packs: a tagger and general word frequencies, made on the user's machine from public data.

mod build;
mod frequencies;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use build::{PackSettings, read_treebank};
use frequencies::Frequencies;
use modelfile::{ReadError, Stored};
use morph::{Corrections, Tagger};
use serde::{Deserialize, Serialize};

use crate::{Error, Language};

const CREDITS: &str = "sources.json";
const FREQUENCIES: &str = "general.freq";
const TAGGER: &str = "tagger.morph";
const DICTIONARY: &str = "dictionary.mecab";

/// What `terms` uses beyond a [`Language`]'s built-in data.
#[derive(Debug)]
pub struct Pack {
    language: &'static Language,
    sources: Vec<Credit>,
    tagger: Option<Tagger>,
    corrections: Corrections,
    dictionary: Option<mecab::Dictionary>,
    frequencies: Frequencies,
    /// Files that are kept as they came, by name.
    originals: Vec<(String, Vec<u8>)>,
}

/// One source of a pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credit {
    /// The data set's name.
    pub name: String,
    /// Whose work it is.
    pub credit: String,
    /// Its terms.
    pub licence: String,
    /// The files that were pinned by their commit alone, without a checksum.
    pub unchecked: Vec<String>,
    /// The training files that the archive lacked.
    pub absent: Vec<String>,
}

fn folder(home: &Path, language: &Language) -> PathBuf {
    home.join("packs").join(language.code())
}

impl Pack {
    /// Maps the language's pack in `home`, if there is one.
    pub fn open(home: &Path, language: &'static Language) -> Result<Option<Self>, Error> {
        fn part<T: Stored>(folder: &Path, name: &str) -> Result<T, Error> {
            T::open(folder.join(name)).map_err(|problem| Error::Unreadable { path: folder.join(name), problem })
        }
        let folder = folder(home, language);
        if !folder.exists() {
            return Ok(None);
        }
        let path = folder.join(CREDITS);
        let read = || serde_json::from_slice(&fs::read(&path)?).map_err(io::Error::from);
        Ok(Some(Self {
            language,
            sources: read().map_err(|error| Error::Unreadable { path: path.clone(), problem: ReadError::Io(error) })?,
            tagger: (!language.rules().treebanks.is_empty()).then(|| part(&folder, TAGGER)).transpose()?,
            corrections: language.corrections(),
            dictionary: folder.join(DICTIONARY).exists().then(|| part(&folder, DICTIONARY)).transpose()?,
            frequencies: part(&folder, FREQUENCIES)?,
            originals: Vec::new(),
        }))
    }

    /// Installs a pack that was just built, in place of the one that is there.
    pub fn install(&self, home: &Path) -> Result<(), Error> {
        let target = folder(home, self.language);
        self.write(&home.join("packs"), &target).map_err(|problem| Error::Unwritable { path: target, problem })
    }

    fn write(&self, packs: &Path, target: &Path) -> io::Result<()> {
        fs::create_dir_all(packs)?;
        let scratch = tempfile::tempdir_in(packs)?;
        let (new, old) = (scratch.path().join("new"), scratch.path().join("old"));
        fs::create_dir(&new)?;
        fs::write(new.join(CREDITS), serde_json::to_string_pretty(&self.sources)?)?;
        self.originals.iter().try_for_each(|(name, bytes)| fs::write(new.join(name), bytes))?;
        let parts = [
            Some((FREQUENCIES, self.frequencies.to_writer())),
            self.tagger.as_ref().map(|tagger| (TAGGER, tagger.to_writer())),
            self.dictionary.as_ref().map(|dictionary| (DICTIONARY, dictionary.to_writer())),
        ];
        for (name, writer) in parts.into_iter().flatten() {
            writer.write(fs::File::create(new.join(name))?)?;
        }
        if target.exists() {
            fs::rename(target, old)?;
        }
        fs::rename(new, target)
    }

    /// Deletes the language's pack in `home`, and says whether there was one.
    pub fn remove(home: &Path, language: &Language) -> Result<bool, Error> {
        let path = folder(home, language);
        match fs::remove_dir_all(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
            done => done.map(|()| true).map_err(|problem| Error::Unwritable { path, problem }),
        }
    }

    /// What it was made from.
    pub fn sources(&self) -> &[Credit] {
        &self.sources
    }

    /// Japanese has none.
    pub fn tagger(&self) -> Option<&Tagger> {
        self.tagger.as_ref()
    }

    /// The language's built-in rules for mending the tagger's systematic errors.
    pub fn corrections(&self) -> &Corrections {
        &self.corrections
    }

    /// The MeCab dictionary, if a Japanese pack was given one.
    pub fn dictionary(&self) -> Option<&mecab::Dictionary> {
        self.dictionary.as_ref()
    }

    /// The base-10 logarithm of a lower-case word's occurrences in a billion words of general text, or zero.
    pub fn zipf(&self, word: &str) -> f32 {
        self.frequencies.zipf(word)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pack(zipf: f32) -> Pack {
        let language = Language::from_code("ja").unwrap();
        let credit = Credit {
            name: "list".into(),
            credit: "us".into(),
            licence: "MIT".into(),
            unchecked: vec![],
            absent: vec![],
        };
        let (frequencies, originals) =
            (Frequencies::new([("熱", zipf)].into_iter()), vec![("NOTICE".into(), b"credit".into())]);
        Pack {
            language,
            sources: vec![credit],
            tagger: None,
            corrections: language.corrections(),
            dictionary: None,
            frequencies,
            originals,
        }
    }

    #[test]
    fn a_pack_is_installed_replaced_and_removed() {
        let (home, language) = (tempfile::tempdir().unwrap(), pack(0.0).language);
        assert!(Pack::open(home.path(), language).unwrap().is_none());
        [3.0, 4.5].into_iter().for_each(|zipf| pack(zipf).install(home.path()).unwrap());
        let opened = Pack::open(home.path(), language).unwrap().unwrap();
        assert_eq!((opened.zipf("熱"), opened.zipf("咳"), opened.sources()), (4.5, 0.0, pack(0.0).sources()));
        assert_eq!(fs::read(home.path().join("packs/ja/NOTICE")).unwrap(), b"credit");
        assert_eq!([0, 1].map(|_| Pack::remove(home.path(), language).unwrap()), [true, false]);
        assert_eq!(home.path().join("packs").read_dir().unwrap().count(), 0);
    }

    #[test]
    fn built_in_corrections_parse_and_treebanks_are_listed_data_sets() {
        for language in Language::all() {
            language.corrections();
            assert!(language.rules().treebanks.keys().all(|name| datasets::Dataset::named(name).is_ok()));
        }
    }
}
