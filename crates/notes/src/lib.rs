//! Files to notes, and notes to tokens.
//!
//! [`Reader`] streams notes from text files, folders, standard input, JSON Lines and CSV. [`Table`] reads the tables
//! that people edit in spreadsheets. [`Tokenizer`] splits clinical text, with offsets into the original.
//!
//! An [`Error`] gives a file, a position and a remedy, and never quotes a note.

mod error;
mod read;
mod token;

pub use encoding_rs::{Encoding, UTF_8};
pub use error::{Columns, Error, Problem};
pub use read::{Batch, Format, Note, Options, Reader, Row, Source, Table, json_lines};
pub use token::{Case, Kind, Token, TokenRules, Tokenizer, fold};
