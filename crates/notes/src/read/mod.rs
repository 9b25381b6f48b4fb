//! Streams notes from any mix of inputs, in batches that are large enough to share among threads.

mod decode;
mod json;
mod quotes;
mod source;
mod table;

use std::io::{BufRead, Read};

use decode::Text;
use encoding_rs::Encoding;
pub use json::json_lines;
use rayon::prelude::*;
use source::Listing;
pub use source::{Format, Source};
pub use table::{Row, Table};

use crate::{Error, Problem};

/// A batch ends after this much input, so memory does not grow with the input.
const BATCH_BYTES: usize = 1 << 21;
/// What a note costs in memory beside its text.
const NOTE_OVERHEAD: usize = 64;
/// Columns that are taken for the text, if a table has just one of them.
const TEXT_COLUMNS: [&str; 7] = ["text", "note", "notes", "note_text", "report", "narrative", "body"];

/// One clinical note.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// Its own id, or else its file and, in a file of many, its number there.
    pub id: String,
    /// The text as it was written, line ends included.
    pub text: String,
}

/// Consecutive notes.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    /// In input order.
    pub notes: Vec<Note>,
    /// About how much input they took, for showing progress.
    pub bytes: usize,
}

/// How to read inputs.
#[derive(Clone, Debug)]
pub struct Options {
    /// By default a file's extension decides, or else its first characters.
    pub format: Option<Format>,
    /// The columns or JSON fields that hold the text. Several are joined by line breaks.
    pub text_columns: Vec<String>,
    /// The column or JSON field that holds the id; by default `id`, where there is one.
    pub id_column: Option<String>,
    /// For files with no byte-order mark.
    pub encoding: &'static Encoding,
}

impl Default for Options {
    fn default() -> Self {
        Self { format: None, text_columns: Vec::new(), id_column: None, encoding: encoding_rs::UTF_8 }
    }
}

/// An iterator of [`Batch`]es, which ends after its first error.
pub struct Reader {
    options: Options,
    files: std::vec::IntoIter<Source>,
    current: Option<OpenFile>,
    bytes: Option<u64>,
    passed_over: usize,
}

struct OpenFile {
    name: String,
    /// Lines or rows read so far.
    count: u64,
    content: Content,
}

enum Content {
    Whole(Text),
    Lines { text: Text, json: bool },
    Rows { table: Box<Table>, texts: Vec<Option<usize>>, id: Option<usize> },
}

impl Reader {
    /// Lists the inputs' files, so that a wrong path fails before any work is done.
    pub fn new(sources: impl IntoIterator<Item = impl Into<Source>>, options: Options) -> Result<Self, Error> {
        let sources = sources.into_iter().map(Into::into).collect();
        let Listing { files, bytes, passed_over } = Listing::new(sources, options.format.is_some())?;
        Ok(Self { options, files: files.into_iter(), current: None, bytes, passed_over })
    }

    /// The size of the inputs, unless one is a stream.
    pub fn bytes(&self) -> Option<u64> {
        self.bytes
    }

    /// How many files in folders are left out for being of no known format.
    pub fn passed_over(&self) -> usize {
        self.passed_over
    }

    /// The files that are still to be read.
    pub fn files(&self) -> &[Source] {
        self.files.as_slice()
    }

    fn read(&mut self) -> Result<Option<Batch>, Error> {
        let mut batch = Batch::default();
        while !batch.is_full() {
            let mut file = match self.current.take() {
                Some(file) => file,
                None => match self.files.next() {
                    Some(source) => OpenFile::new(&source, &self.options)?,
                    None => break,
                },
            };
            if file.fill(&mut batch, &self.options)? {
                self.current = Some(file);
            }
        }
        Ok((!batch.notes.is_empty()).then_some(batch))
    }
}

impl Iterator for Reader {
    type Item = Result<Batch, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| self.files = Vec::new().into_iter()).transpose()
    }
}

impl Batch {
    fn is_full(&self) -> bool {
        self.bytes + self.notes.len() * NOTE_OVERHEAD >= BATCH_BYTES
    }

    fn push(&mut self, id: String, text: String) {
        self.bytes += text.len();
        self.notes.push(Note { id, text });
    }
}

impl OpenFile {
    fn new(source: &Source, options: &Options) -> Result<Self, Error> {
        let name = source.name();
        let mut text = source.open(options.encoding)?;
        let start = text.fill_buf().map_err(|error| Error::io(&name, error))?.trim_ascii_start();
        let is_json = start
            .strip_prefix(b"[")
            .unwrap_or(start)
            .trim_ascii_start()
            .strip_prefix(b"{")
            .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""));
        let format = match (options.format, source.format()) {
            (Some(format), _) | (None, Some(format @ (Format::JsonLines | Format::Csv))) => format,
            _ if is_json => Format::JsonLines,
            _ if !options.text_columns.is_empty() => Format::Csv,
            _ => Format::Text,
        };
        let content = match format {
            Format::Text => Content::Whole(text),
            Format::Lines | Format::JsonLines => Content::Lines { text, json: format == Format::JsonLines },
            Format::Csv => Content::rows(name.clone(), text, options)?,
        };
        Ok(Self { name, count: 0, content })
    }

    /// Adds notes to the batch, and says whether the file may hold more.
    fn fill(&mut self, batch: &mut Batch, options: &Options) -> Result<bool, Error> {
        let name = &self.name;
        let numbered = |number: u64| format!("{name}:{number}");
        match &mut self.content {
            Content::Whole(source) => {
                let mut text = String::new();
                source.read_to_string(&mut text).map_err(|error| Error::io(name, error))?;
                batch.push(name.clone(), text);
                Ok(false)
            }
            Content::Lines { text, json } => {
                let mut block = String::new();
                let mut read_line = |block: &mut String| text.read_line(block).map_err(|error| Error::io(name, error));
                let mut lines = Vec::new();
                while block.len() + lines.len() * NOTE_OVERHEAD < BATCH_BYTES {
                    let start = block.len();
                    if read_line(&mut block)? == 0 {
                        break;
                    }
                    self.count += 1;
                    lines.push((self.count, start..block.len()));
                }
                let note = |(number, span): &(u64, std::ops::Range<usize>)| match &block[span.clone()] {
                    line if !*json => {
                        Some(Ok(Note { id: numbered(*number), text: line.trim_end_matches(['\r', '\n']).into() }))
                    }
                    line if line.trim().is_empty() => None,
                    line => Some(
                        json::note(line, options, || numbered(*number)).map_err(|p| Error::new(name, Some(*number), p)),
                    ),
                };
                // Collected first, so that the error reported is the first in the file.
                for note in lines.par_iter().with_min_len(64).filter_map(note).collect::<Vec<_>>() {
                    batch.notes.push(note?);
                }
                batch.bytes += block.len();
                Ok(!block.is_empty())
            }
            Content::Rows { table, texts, id } => {
                while !batch.is_full() {
                    let Some(row) = table.next().transpose()? else { return Ok(false) };
                    self.count += 1;
                    let id = id.map_or_else(|| numbered(self.count), |id| row.get(id).to_owned());
                    batch.push(id, join_fields(texts.iter().map(|&column| row.get(column))));
                }
                Ok(true)
            }
        }
    }
}

impl Content {
    fn rows(file: String, text: Text, options: &Options) -> Result<Self, Error> {
        let mut texts: Vec<&str> = options.text_columns.iter().map(String::as_str).collect();
        let id = options.id_column.as_deref();
        let table = if texts.is_empty() {
            let has_text =
                |header: &table::Header| TEXT_COLUMNS.iter().filter_map(|name| header.column(name)).count() == 1;
            texts.extend(TEXT_COLUMNS);
            Table::new(file, text, has_text, |found| Problem::WhichColumn { found })?
        } else {
            Table::with_columns(file, text, &texts)?
        };
        let texts = texts.iter().map(|name| table.column(name)).collect::<Result<_, _>>()?;
        let id = match id {
            Some(name) => Some(table.required_column(name)?),
            None => table.column("id")?,
        };
        Ok(Self::Rows { table: Box::new(table), texts, id })
    }
}

fn join_fields(fields: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut text = String::new();
    for field in fields.into_iter().filter(|field| !field.as_ref().is_empty()) {
        if !text.is_empty() {
            text.push('\n');
        }
        text.push_str(field.as_ref());
    }
    text
}
