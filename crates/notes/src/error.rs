//! What went wrong in which file, and what to do.

use std::{fmt, io};

/// Why input could not be read.
#[derive(Debug, thiserror::Error)]
pub struct Error {
    /// The file, or `standard input`.
    pub file: String,
    /// Counts from 1.
    pub line: Option<u64>,
    /// What is wrong there.
    pub problem: Problem,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.problem),
            None => write!(f, "{}: {}", self.file, self.problem),
        }
    }
}

/// What is wrong with an input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
pub enum Problem {
    #[error("no such file or folder; check the path")]
    Missing,
    #[error("{0}; check the path and its permissions")]
    Io(io::Error),
    #[error(
        "byte {byte} is not valid {encoding}; name the file's encoding with --encoding \
         (often windows-1252, windows-1250, utf-16le or shift_jis), or save it as UTF-8"
    )]
    Encoding { encoding: &'static str, byte: u64 },
    #[error(
        "a zero byte shows that this is not text; export it as text, CSV or JSON Lines, or give --encoding utf-16le"
    )]
    Binary,
    #[error(
        "malformed JSON at column {column}; each line must be one object, such as {{\"id\": \"1\", \"text\": \"...\"}}"
    )]
    Json { column: usize },
    #[error("the record has no text field `{wanted}`; name the right one with --text-column")]
    NoTextField { wanted: String },
    #[error("the record has no field `{wanted}`; name the right one with --id-column")]
    NoIdField { wanted: String },
    #[error("no header row has the column `{wanted}`; {found}")]
    NoColumn { wanted: String, found: Columns },
    #[error("cannot tell which column holds the notes; name it with --text-column ({found})")]
    WhichColumn { found: Columns },
    #[error("two columns are called `{name}`; rename one")]
    RepeatedColumn { name: String },
    #[error(
        "the row has {found} cells, but the header has {expected}; put quotes around a cell that holds `{separator}`"
    )]
    CellCount { found: usize, expected: usize, separator: String },
    #[error(
        "a quoted cell that starts here is not closed properly; end it with \", and write \"\" for a quote inside it"
    )]
    Quote,
    #[error("the folder has no .txt, .md, .jsonl, .csv or .tsv file; check the path, or name its files directly")]
    NoNotes,
    /// A table or record that was read, but that its user cannot accept.
    #[error("{0}")]
    Content(Box<dyn std::error::Error + Send + Sync>),
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::NotFound { Self::Missing } else { Self::Io(error) }
    }
}

/// A table's column names. There are none if its first row looks like data, which an error must not quote.
#[derive(Debug)]
pub struct Columns(pub(crate) Vec<String>);

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_slice() {
            [] => write!(f, "the table needs a header row that names its columns"),
            names => write!(f, "the columns are {}", names.join(", ")),
        }
    }
}

/// A [`Problem`] on its way up through [`io::Read`], which knows lines but not files.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {problem}")]
pub(crate) struct Fault {
    pub line: u64,
    pub problem: Problem,
}

impl From<Fault> for io::Error {
    fn from(fault: Fault) -> Self {
        Self::new(io::ErrorKind::InvalidData, fault)
    }
}

impl Error {
    /// A problem with a whole file, or with one line of it.
    pub fn new(file: &str, line: Option<u64>, problem: Problem) -> Self {
        Self { file: file.to_owned(), line, problem }
    }

    pub(crate) fn io(file: &str, error: io::Error) -> Self {
        match error.downcast::<Fault>() {
            Ok(fault) => Self::new(file, Some(fault.line), fault.problem),
            Err(error) => Self::new(file, None, error.into()),
        }
    }
}
