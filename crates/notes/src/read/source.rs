//! Where input comes from, and how it is laid out.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use walkdir::WalkDir;

use super::decode::Text;
use crate::{Error, Problem};

/// One input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file, or a folder to scan.
    Path(PathBuf),
    /// Standard input.
    Stdin,
    /// Content that is already in memory, and a file name for it.
    Memory(String, Vec<u8>),
}

/// How a file holds its notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The whole file is one note.
    Text,
    /// Each line is a note.
    Lines,
    /// Each line is a JSON object.
    JsonLines,
    /// A table with a header row, and commas, semicolons, tabs or pipes between cells.
    Csv,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "txt" | "text" | "md" => Some(Self::Text),
            "jsonl" | "ndjson" => Some(Self::JsonLines),
            "csv" | "tsv" => Some(Self::Csv),
            _ => None,
        }
    }
}

impl<P: AsRef<Path>> From<P> for Source {
    /// `-` is standard input.
    fn from(path: P) -> Self {
        if path.as_ref() == Path::new("-") { Self::Stdin } else { Self::Path(path.as_ref().to_owned()) }
    }
}

impl Source {
    /// The name for errors and ids.
    pub fn name(&self) -> String {
        match self {
            Self::Path(path) => path.display().to_string(),
            Self::Stdin => "standard input".to_owned(),
            Self::Memory(name, _) => name.clone(),
        }
    }

    pub(super) fn format(&self) -> Option<Format> {
        Format::of(self.name().as_ref())
    }

    pub(super) fn open(&self, encoding: &'static Encoding) -> Result<Text, Error> {
        let bytes: Box<dyn Read + Send> = match self {
            Self::Path(path) => Box::new(File::open(path).map_err(|error| Error::io(&self.name(), error))?),
            Self::Stdin => Box::new(io::stdin()),
            Self::Memory(_, bytes) => Box::new(io::Cursor::new(bytes.clone())),
        };
        Ok(Text::new(bytes, encoding))
    }
}

/// The files behind a list of sources.
#[derive(Debug, Default)]
pub(super) struct Listing {
    pub files: Vec<Source>,
    /// Unknown if one is a stream.
    pub bytes: Option<u64>,
    /// Files in folders that are of no known format.
    pub passed_over: usize,
}

impl Listing {
    /// Scans folders in name order, leaving out hidden files. With `any_format`, a file's extension does not matter.
    pub(super) fn new(sources: Vec<Source>, any_format: bool) -> Result<Self, Error> {
        let mut listing = Self { bytes: Some(0), ..Self::default() };
        for source in sources {
            let Source::Path(root) = &source else {
                listing.add(source, None);
                continue;
            };
            let before = listing.files.len();
            let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
            for entry in walk.filter_entry(|e| e.depth() == 0 || !e.file_name().as_encoded_bytes().starts_with(b".")) {
                let (metadata, entry) = entry.and_then(|entry| Ok((entry.metadata()?, entry))).map_err(|error| {
                    let name = error.path().unwrap_or(root).display().to_string();
                    Error::io(&name, error.into_io_error().unwrap_or_else(|| io::Error::other("it links to itself")))
                })?;
                let wanted =
                    entry.depth() == 0 || metadata.is_file() && (any_format || Format::of(entry.path()).is_some());
                if wanted && !metadata.is_dir() {
                    listing.add(Source::Path(entry.into_path()), metadata.is_file().then_some(metadata.len()));
                } else if !metadata.is_dir() {
                    listing.passed_over += 1;
                }
            }
            if listing.files.len() == before {
                return Err(Error::new(&source.name(), None, Problem::NoNotes));
            }
        }
        Ok(listing)
    }

    fn add(&mut self, file: Source, bytes: Option<u64>) {
        self.files.push(file);
        self.bytes = self.bytes.zip(bytes).map(|(total, more)| total + more);
    }
}
