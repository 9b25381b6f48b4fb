//! Bytes to UTF-8, refusing what `encoding_rs_io` would replace.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use encoding_rs::{Decoder, DecoderResult, Encoding};

use crate::error::{Fault, Problem};

pub(super) const BUFFER: usize = 1 << 15;
/// A zero this early means a binary file or UTF-16. Later ones are strays, which real exports have.
const BINARY_START: u64 = 64;

/// A stream of valid UTF-8. A byte-order mark overrides the encoding, and is dropped.
pub(super) struct Text {
    bytes: BufReader<Box<dyn Read + Send>>,
    /// `None` once the stream has ended.
    decoder: Option<Decoder>,
    decoded: Vec<u8>,
    unread: Range<usize>,
    offset: u64,
    line: u64,
}

impl Text {
    pub(super) fn new(bytes: Box<dyn Read + Send>, encoding: &'static Encoding) -> Self {
        let (bytes, decoder) = (BufReader::with_capacity(BUFFER, bytes), Some(encoding.new_decoder()));
        Self { bytes, decoder, decoded: vec![0; BUFFER], unread: 0..0, offset: 0, line: 1 }
    }
}

impl BufRead for Text {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.unread.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let input = self.bytes.fill_buf()?;
            let last = input.is_empty();
            let (result, read, written) = decoder.decode_to_utf8_without_replacement(input, &mut self.decoded, last);
            self.bytes.consume(read);
            let zero =
                memchr::memchr(0, &self.decoded[..written.min(BINARY_START.saturating_sub(self.offset) as usize)]);
            self.line += memchr::memchr_iter(b'\n', &self.decoded[..zero.unwrap_or(written)]).count() as u64;
            if zero.is_some() {
                return Err(Fault { line: self.line, problem: Problem::Binary }.into());
            }
            self.offset += read as u64;
            if let DecoderResult::Malformed(bad, after) = result {
                let byte = self.offset.saturating_sub(u64::from(bad + after));
                let problem = Problem::Encoding { encoding: decoder.encoding().name(), byte };
                return Err(Fault { line: self.line, problem }.into());
            }
            if last {
                self.decoder = None;
            }
            self.unread = 0..written;
        }
        Ok(&self.decoded[self.unread.clone()])
    }

    fn consume(&mut self, amount: usize) {
        self.unread.start += amount;
    }
}

impl Read for Text {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(out)?;
        self.consume(len);
        Ok(len)
    }
}
