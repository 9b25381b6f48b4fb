//! A model as a folder of files.
//!
//! A new file is first written as `NAME.CHECKSUM`. Renaming the manifest into place makes the new model current, and
//! only then does each file take its plain name. A reader looks for the long name first, so whenever it comes, and
//! wherever a writer was stopped, it finds the files that its manifest lists.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use modelfile::{AtomicFile, Fingerprint, ReadError, Reader, Stored, Writer};
use notes::Source;
use serde::{Deserialize, Serialize};

use super::{Model, Summary};
use crate::discover::Index;
use crate::{Error, Glossary, Language};

const VERSION: u32 = 1;
const MANIFEST: &str = "manifest.json";
const GLOSSARY: &str = "glossary.tsv";
const CLASSIFIERS: &str = "senses.svm";
const TOPICS: &str = "topics.space";
const WORDS: &str = "words.space";
const PHRASES: &str = "phrases.cval";
const LEXICON: &str = "phrases.lev";
const PROFILES: &str = "phrases.profiles";
const TRAITS: &str = "phrases.traits";
const NAMES: [&str; 8] = [GLOSSARY, CLASSIFIERS, TOPICS, WORDS, PHRASES, LEXICON, PROFILES, TRAITS];
/// Held by a writer. It also shows that a folder with no manifest yet is ours.
const LOCK: &str = ".lock";
/// A file of up to this size is checked in about a millisecond, so it is checked at every opening.
const ALWAYS_VERIFIED: u64 = 6 << 20;

#[derive(PartialEq, Serialize, Deserialize)]
struct Manifest {
    extenso_model: u32,
    language: String,
    summary: Summary,
    files: BTreeMap<String, Listed>,
}

/// The checksum is in hexadecimal, since many JSON readers round large numbers.
#[derive(PartialEq, Serialize, Deserialize)]
struct Listed {
    bytes: u64,
    checksum: String,
}

impl From<Fingerprint> for Listed {
    fn from(Fingerprint { bytes, checksum }: Fingerprint) -> Self {
        Self { bytes, checksum: format!("{checksum:016x}") }
    }
}

impl Listed {
    fn staged(&self, folder: &Path, name: &str) -> PathBuf {
        folder.join(format!("{name}.{}", self.checksum))
    }
}

impl Manifest {
    fn read(folder: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Version {
            extenso_model: u32,
        }
        let path = folder.join(MANIFEST);
        let text = fs::read(&path).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Error::NotAModel { folder: folder.to_owned() },
            _ => Error::Unreadable { path: path.clone(), problem: error.into() },
        })?;
        let damaged = |error: serde_json::Error| Error::Manifest {
            path: path.clone(),
            line: error.line(),
            column: error.column(),
        };
        match serde_json::from_slice::<Version>(&text).map_err(damaged)?.extenso_model {
            found if found > VERSION => {
                Err(Error::Unreadable { path, problem: ReadError::TooNew { found, newest: VERSION } })
            }
            _ => serde_json::from_slice(&text).map_err(damaged),
        }
    }

    /// Opens a listed file with `open`, which also returns its fingerprint.
    fn file<T>(
        &self,
        folder: &Path,
        name: &str,
        open: impl Fn(&Path) -> Result<(T, Fingerprint), ReadError>,
    ) -> Result<T, Error> {
        let path = folder.join(name);
        let Some(listed) = self.files.get(name) else { return Err(Error::Mismatch { path }) };
        match open(&listed.staged(folder, name)).or_else(|_| open(&path)) {
            Ok((file, fingerprint)) if Listed::from(fingerprint) == *listed => Ok(file),
            Ok(_) => Err(Error::Mismatch { path }),
            Err(problem) => Err(Error::Unreadable { path, problem }),
        }
    }

    fn part<T: Stored>(&self, folder: &Path, name: &str, verify: bool) -> Result<T, Error> {
        self.file(folder, name, |path| {
            let reader = Reader::open(path)?;
            if verify || reader.fingerprint().bytes <= ALWAYS_VERIFIED {
                reader.verify()?;
            }
            Ok((T::from_reader(&reader)?, reader.fingerprint()))
        })
    }

    fn model(&self, folder: &Path, verify: bool) -> Result<Model, Error> {
        let glossary = self.file(folder, GLOSSARY, |path| {
            let bytes = fs::read(path)?;
            let fingerprint = Fingerprint::of(&bytes);
            Ok((Source::Memory(path.display().to_string(), bytes), fingerprint))
        })?;
        Ok(Model {
            language: Language::from_code(&self.language)
                .ok_or_else(|| Error::UnknownLanguage { code: self.language.clone() })?,
            summary: self.summary.clone(),
            glossary: Glossary::read_as(&glossary, notes::UTF_8, None)?,
            classifiers: self.part(folder, CLASSIFIERS, verify)?,
            topics: self.part(folder, TOPICS, verify)?,
            words: self.part(folder, WORDS, verify)?,
            index: Index {
                phrases: self.part(folder, PHRASES, verify)?,
                lexicon: self.part(folder, LEXICON, verify)?,
                profiles: self.part(folder, PROFILES, verify)?,
                traits: self.part(folder, TRAITS, verify)?,
            },
        })
    }
}

impl Model {
    /// Maps the model in `folder`, checking its headers and sizes, and that its files belong together.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(folder.as_ref(), false)
    }

    /// As [`Model::open`], but also reads every array to check it against its checksum.
    pub fn verify(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::load(folder.as_ref(), true)
    }

    fn load(folder: &Path, verify: bool) -> Result<Self, Error> {
        let mut manifest = Manifest::read(folder)?;
        loop {
            let error = match manifest.model(folder, verify) {
                Ok(model) => return Ok(model),
                Err(error) => error,
            };
            // The model may have been replaced meanwhile.
            let stale = std::mem::replace(&mut manifest, Manifest::read(folder)?);
            if stale == manifest {
                return Err(error);
            }
        }
    }

    /// Writes the model to a folder that is new, empty or a model. It takes effect all at once.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        Destination::check(folder)?.save(self)
    }

    fn writers(&self) -> [(&'static str, Writer<'_>); 7] {
        let Index { phrases, lexicon, profiles, traits } = &self.index;
        [
            (CLASSIFIERS, self.classifiers.to_writer()),
            (TOPICS, self.topics.to_writer()),
            (WORDS, self.words.to_writer()),
            (PHRASES, phrases.to_writer()),
            (LEXICON, lexicon.to_writer()),
            (PROFILES, profiles.to_writer()),
            (TRAITS, traits.to_writer()),
        ]
    }
}

/// A folder that a model may be written to. Checking it first saves learning in vain.
#[derive(Clone, Debug)]
pub struct Destination(PathBuf);

impl Destination {
    /// Fails if the path holds anything but a model.
    pub fn check(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref().to_owned();
        let is_free = match fs::read_dir(&folder) {
            Ok(mut entries) => {
                entries.next().is_none() || folder.join(LOCK).exists() || Manifest::read(&folder).is_ok()
            }
            Err(error) if error.kind() == io::ErrorKind::NotADirectory => false,
            Err(error) if error.kind() == io::ErrorKind::NotFound => true,
            Err(problem) => return Err(Error::Unwritable { path: folder, problem }),
        };
        if is_free { Ok(Self(folder)) } else { Err(Error::Occupied { folder }) }
    }

    /// Writes a model, which takes effect all at once. If that fails, the folder is as it was.
    pub fn save(&self, model: &Model) -> Result<(), Error> {
        let is_new = !self.0.exists();
        self.write(model).map_err(|problem| {
            if is_new {
                // Both fail, as they should, if another writer has filled the folder meanwhile.
                let _ = Manifest::read(&self.0).map_err(|_| fs::remove_file(self.0.join(LOCK)));
                let _ = fs::remove_dir(&self.0);
            }
            Error::Unwritable { path: self.0.clone(), problem }
        })
    }

    fn write(&self, model: &Model) -> io::Result<()> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.0)?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let lock = options.create(true).append(true).open(self.0.join(LOCK))?;
        lock.lock()?;
        let staged = self.stage(model);
        self.settle().and(staged)
    }

    fn stage(&self, model: &Model) -> io::Result<()> {
        let mut files = BTreeMap::new();
        let mut add = |name: &str, write: &dyn Fn(&mut AtomicFile) -> io::Result<Fingerprint>| {
            let mut file = AtomicFile::create(self.0.join(name))?;
            let listed = Listed::from(write(&mut file)?);
            file.commit_as(listed.staged(&self.0, name))?;
            files.insert(name.to_owned(), listed);
            io::Result::Ok(())
        };
        let glossary = model.glossary.to_tsv();
        add(GLOSSARY, &|file| file.write_all(&glossary).map(|()| Fingerprint::of(&glossary)))?;
        model.writers().iter().try_for_each(|(name, writer)| add(name, &|file| writer.write(file)))?;

        let manifest = Manifest {
            extenso_model: VERSION,
            language: model.language.code().into(),
            summary: model.summary.clone(),
            files,
        };
        let mut file = AtomicFile::create(self.0.join(MANIFEST))?;
        file.write_all((serde_json::to_string_pretty(&manifest)? + "\n").as_bytes())?;
        file.commit()
    }

    /// Gives the current manifest's files their plain names, and removes what any writer has left over.
    fn settle(&self) -> io::Result<()> {
        for (name, listed) in Manifest::read(&self.0).map(|manifest| manifest.files).unwrap_or_default() {
            if NAMES.contains(&name.as_str()) && listed.staged(&self.0, &name).exists() {
                fs::rename(listed.staged(&self.0, &name), self.0.join(name))?;
            }
        }
        for entry in fs::read_dir(&self.0)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            let is_staged = |(stem, tail): (&str, &str)| {
                NAMES.contains(&stem) && tail.len() == 16 && u64::from_str_radix(tail, 16).is_ok()
            };
            if name.rsplit_once('.').is_some_and(is_staged) || AtomicFile::is_scratch(&name) {
                fs::remove_file(self.0.join(name))?;
            }
        }
        Ok(())
    }
}
