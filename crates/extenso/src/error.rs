//! Why the pipeline stopped.

use std::{io, path::PathBuf};

/// Why the pipeline stopped. Each message names the file, the position and the remedy, and none quotes a note.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
pub enum Error {
    #[error(transparent)]
    Input(#[from] notes::Error),
    #[error(transparent)]
    TooLarge(#[from] corpus::TooLarge),
    #[error(transparent)]
    Fetch(#[from] datasets::FetchError),
    #[error("{place}: {problem}")]
    Unusable { place: String, problem: Box<dyn std::error::Error + Send + Sync> },
    #[error("cannot tell the notes' language; give --lang en, sv, pl or ja")]
    UnclearLanguage,
    #[error("the input holds no text; check the files, and --text-column if they are tables")]
    NoText,
    #[error(
        "too little to learn from: the input is {notes} distinct note(s), and no word is in {min_notes} of them; \
         add notes, lower --min-notes, or give --input-format lines if each line of a file is a note"
    )]
    TooLittle { notes: usize, min_notes: u32 },
    #[error("{} has no manifest.json, so it is not a model; give the folder that `extenso learn -o` wrote", .folder.display())]
    NotAModel { folder: PathBuf },
    #[error("cannot open {}: {problem}", .path.display())]
    Unreadable { path: PathBuf, problem: modelfile::ReadError },
    #[error("{} is damaged at line {line}, column {column}; copy or learn the model again", .path.display())]
    Manifest { path: PathBuf, line: usize, column: usize },
    #[error(
        "{} is not the file that manifest.json lists; copy or learn the model again, \
         and give changes to a glossary with --glossary",
        .path.display()
    )]
    Mismatch { path: PathBuf },
    #[error("the model is for the language `{code}`, which this build does not know; upgrade to a newer release")]
    UnknownLanguage { code: String },
    #[error("{} exists and is not a model; choose a new or empty folder", .folder.display())]
    Occupied { folder: PathBuf },
    #[error("cannot write {}: {problem}; check the folder, its permissions and the free space", .path.display())]
    Unwritable { path: PathBuf, problem: io::Error },
}
