//! Tables as spreadsheets save them: any common separator, a title above the header, empty rows, any letter case.

use std::io::{self, Chain, Cursor, Read};

use csv::StringRecord;
use encoding_rs::Encoding;

use super::decode::{BUFFER, Text};
use super::quotes::StrictQuotes;
use crate::{Columns, Error, Problem, Source};

const SEPARATORS: [u8; 4] = [b'\t', b',', b';', b'|'];
/// How many rows may stand above the header.
const TITLE_ROWS: usize = 20;
const HEADER_WORDS: [&str; 6] = ["id", "date", "text", "name", "short", "long"];

/// The rows under a header. It is an iterator of [`Row`]s, and leaves out empty ones.
pub struct Table {
    file: String,
    records: csv::Reader<StrictQuotes<Chain<Cursor<Vec<u8>>, Text>>>,
    header: Header,
    short_rows: bool,
}

/// One row of a [`Table`].
#[derive(Clone, Debug)]
pub struct Row {
    /// Where it starts, counting from 1.
    pub line: u64,
    cells: StringRecord,
}

impl Row {
    /// A cell, which is empty if the column or the cell is absent.
    pub fn get(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.cells.get(column)).unwrap_or_default()
    }
}

/// A row that may be the header.
#[derive(Clone, Debug, Default)]
pub(super) struct Header {
    names: Vec<String>,
    separator: u8,
    start: usize,
}

/// `Note text`, `NOTE_TEXT` and `note-text` are one name.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    let letters =
        |name| str::chars(name).filter(|c| !c.is_whitespace() && !"_-".contains(*c)).flat_map(char::to_lowercase);
    a == b || letters(a).eq(letters(b))
}

impl Header {
    pub(super) fn column(&self, name: &str) -> Option<usize> {
        (self.names.iter().position(|own| own == name))
            .or_else(|| self.names.iter().position(|own| same_name(own, name)))
    }

    fn filled(&self) -> usize {
        self.names.iter().filter(|name| !name.is_empty()).count()
    }

    /// Each of the first rows under each separator, the widest first. A title has one cell, however it is padded.
    fn candidates(sample: &[u8]) -> Vec<Self> {
        let mut rows = Vec::new();
        for separator in SEPARATORS {
            for record in builder(separator).from_reader(sample).into_records().take(TITLE_ROWS).flatten() {
                let start = record.position().map_or(0, |position| position.byte() as usize);
                rows.push(Self { names: record.iter().map(|name| name.trim().to_owned()).collect(), separator, start });
            }
        }
        rows.sort_by_key(|row| (row.filled() < 2, std::cmp::Reverse(row.names.len()), row.start));
        rows
    }

    /// The names that an error may list: single words, or a few words each if one of them is a header's.
    fn likely_names(candidates: &[Self]) -> Columns {
        let is_name = |cell: &str, words| {
            cell.len() <= 30 && cell.split_whitespace().count() <= words && !cell.starts_with(char::is_numeric)
        };
        let is_typical = |cell: &String| {
            cell.contains('_') || cell.split(' ').any(|word| HEADER_WORDS.iter().any(|own| same_name(own, word)))
        };
        let is_header = |row: &&Self| {
            row.names.iter().all(|cell| is_name(cell, if row.names.iter().any(is_typical) { 3 } else { 1 }))
        };
        let first = candidates.iter().filter(|row| row.filled() > 1).min_by_key(|row| row.start);
        Columns(first.filter(is_header).map(|row| row.names.clone()).unwrap_or_default())
    }
}

fn builder(separator: u8) -> csv::ReaderBuilder {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).buffer_capacity(BUFFER);
    builder
}

impl Table {
    /// Opens a table whose header has the `required` columns. A row may end before the header does.
    pub fn open(source: &Source, encoding: &'static Encoding, required: &[&str]) -> Result<Self, Error> {
        let mut table = Self::with_columns(source.name(), source.open(encoding)?, required)?;
        table.short_rows = true;
        Ok(table)
    }

    pub(super) fn with_columns(file: String, text: Text, required: &[&str]) -> Result<Self, Error> {
        let has_all = |header: &Header| required.iter().all(|name| header.column(name).is_some());
        Self::new(file, text, has_all, |found| {
            let absent = required.iter().find(|name| !found.0.iter().any(|own| same_name(own, name)));
            Problem::NoColumn {
                wanted: absent.or(required.first()).map_or_else(String::new, |name| name.to_string()),
                found,
            }
        })
    }

    pub(super) fn new(
        file: String,
        mut text: Text,
        is_header: impl Fn(&Header) -> bool,
        otherwise: impl FnOnce(Columns) -> Problem,
    ) -> Result<Self, Error> {
        let mut sample = Vec::new();
        text.by_ref().take(BUFFER as u64).read_to_end(&mut sample).map_err(|error| Error::io(&file, error))?;
        let candidates = Header::candidates(&sample);
        let Some(header) = candidates.iter().find(|header| is_header(header)).cloned() else {
            return Err(Error::new(&file, None, otherwise(Header::likely_names(&candidates))));
        };
        // Blank lines in place of the title keep the line numbers.
        sample[..header.start].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b'\r');
        let strict = StrictQuotes::new(Cursor::new(sample).chain(text), header.separator);
        let mut table =
            Self { file, records: builder(header.separator).from_reader(strict), header, short_rows: false };
        table.next().transpose()?;
        Ok(table)
    }

    /// The position of the column called `name`, in any letter case, if there is one. Two of them are an error.
    pub fn column(&self, name: &str) -> Result<Option<usize>, Error> {
        let column = self.header.column(name);
        match column.map(|column| &self.header.names[column]) {
            Some(own) if self.header.names.iter().filter(|other| *other == own).count() > 1 => {
                Err(Error::new(&self.file, None, Problem::RepeatedColumn { name: name.to_owned() }))
            }
            _ => Ok(column),
        }
    }

    pub(super) fn required_column(&self, name: &str) -> Result<usize, Error> {
        let absent = || Problem::NoColumn { wanted: name.to_owned(), found: Columns(self.header.names.clone()) };
        self.column(name)?.ok_or_else(|| Error::new(&self.file, None, absent()))
    }

    /// An error about a row's content.
    pub fn reject(&self, row: &Row, why: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
        Error::new(&self.file, Some(row.line), Problem::Content(why.into()))
    }

    fn read(&mut self) -> Result<Option<Row>, Error> {
        let mut cells = StringRecord::new();
        while cells.iter().all(|cell| cell.trim().is_empty()) {
            match self.records.read_record(&mut cells).map_err(csv::Error::into_kind) {
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(csv::ErrorKind::Io(error)) => return Err(Error::io(&self.file, error)),
                Err(_) => return Err(Error::io(&self.file, io::ErrorKind::InvalidData.into())),
            }
        }
        // The record's own position is that of the blank lines before it, so count back from its end.
        let inner_breaks = memchr::memchr_iter(b'\n', cells.as_byte_record().as_slice()).count() as u64;
        let line = self.records.get_ref().line_at(self.records.position()) - inner_breaks;
        let (found, expected) = (cells.len(), self.header.names.len());
        if found < expected && !self.short_rows || cells.iter().skip(expected).any(|cell| !cell.trim().is_empty()) {
            let separator = self.header.separator.escape_ascii().to_string();
            return Err(Error::new(&self.file, Some(line), Problem::CellCount { found, expected, separator }));
        }
        Ok(Some(Row { line, cells }))
    }
}

impl Iterator for Table {
    type Item = Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
