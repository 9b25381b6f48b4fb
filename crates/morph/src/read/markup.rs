//! Splits XML into tags and text. Vertical files are not well-formed, so an XML parser would refuse them.

use std::io::{BufRead, ErrorKind};

use crate::ParseError;

#[derive(Clone, Copy)]
pub(super) enum Piece<'a> {
    /// An element's name, and its attributes followed by `/` if it is empty.
    Open(&'a str, &'a str),
    Close(&'a str),
    /// A comment or a declaration.
    Comment(&'a str),
    /// Text up to a tag or a line's end, or a whole line of columns.
    Text(&'a str),
}

#[derive(Debug)]
pub(super) struct Markup<R> {
    input: R,
    bytes: Vec<u8>,
    line: u64,
}

impl<R: BufRead> Markup<R> {
    pub fn new(input: R) -> Self {
        Self { input, bytes: Vec::new(), line: 1 }
    }

    /// The next piece, and the line on which it starts.
    pub fn next(&mut self) -> Result<Option<(u64, Piece<'_>)>, ParseError> {
        let line = self.line;
        let io = |cause| ParseError::Io { line, cause };
        let mut scan = Scan::default();
        self.bytes.clear();
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other.map_err(io)?,
            };
            let taken = buffer.iter().take_while(|&&byte| scan.take(byte, &mut self.bytes)).count();
            let is_whole = buffer.is_empty() || taken < buffer.len();
            self.input.consume(taken);
            if is_whole {
                break;
            }
        }
        self.line += self.bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
        let text = str::from_utf8(&self.bytes).map_err(|_| io(ErrorKind::InvalidData.into()))?;
        if !scan.is_tag {
            return Ok((!text.is_empty()).then_some((line, Piece::Text(text))));
        }
        if !scan.is_done {
            return Err(ParseError::Syntax { line, expected: "a `>` to end the tag" });
        }
        let inner = &text[1..text.len() - 1];
        let piece = match inner.strip_prefix('/') {
            Some(name) => Piece::Close(name.trim()),
            None if inner.starts_with(['!', '?']) => Piece::Comment(inner),
            None => {
                let (name, rest) = inner.split_at(inner.find([' ', '\t', '\r', '\n', '/']).unwrap_or(inner.len()));
                Piece::Open(name, rest)
            }
        };
        Ok(Some((line, piece)))
    }
}

/// What is known of the piece being read.
#[derive(Default)]
struct Scan {
    is_tag: bool,
    is_done: bool,
    has_text: bool,
    has_columns: bool,
    quote: Option<u8>,
}

impl Scan {
    /// Adds `byte` to the piece, unless it belongs to the next.
    fn take(&mut self, byte: u8, piece: &mut Vec<u8>) -> bool {
        if self.is_done || (byte == b'<' && !piece.is_empty() && !self.is_tag && !self.has_columns) {
            return false;
        }
        if piece == b"<" {
            // A vertical file may have a bare `<` as a word.
            self.is_tag = byte.is_ascii_alphabetic() || b"/!?_".contains(&byte);
        }
        if !self.is_tag {
            self.has_columns |= self.has_text && byte == b'\t';
            self.has_text |= !byte.is_ascii_whitespace();
            self.is_done = byte == b'\n';
        } else if piece.starts_with(b"<!--") {
            self.is_done = byte == b'>' && piece.ends_with(b"--");
        } else if self.quote.is_some() {
            self.quote = self.quote.filter(|&quote| quote != byte);
        } else {
            self.quote = matches!(byte, b'"' | b'\'').then_some(byte);
            self.is_done = byte == b'>';
        }
        piece.push(byte);
        true
    }
}

/// The names and raw values of a tag's attributes.
pub(super) fn attributes(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (name, rest) = text.split_once('=')?;
        let mut rest = rest.trim_start().chars();
        let quote = rest.next().filter(|quote| matches!(quote, '"' | '\''))?;
        let (value, rest) = rest.as_str().split_once(quote)?;
        text = rest;
        Some((name.trim(), value))
    })
}

/// Appends `text` with its entities replaced. An `&` that starts none stays.
pub(super) fn unescape(text: &str, out: &mut String) {
    let mut parts = text.split('&');
    out.extend(parts.next());
    for part in parts {
        let known = part.split_once(';').and_then(|(name, rest)| Some((entity(name)?, rest)));
        let (letter, rest) = known.unwrap_or(('&', part));
        out.push(letter);
        out.push_str(rest);
    }
}

fn entity(name: &str) -> Option<char> {
    match name {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        _ => char::from_u32(match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        }),
    }
}
