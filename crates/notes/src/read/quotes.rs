//! Refuses the broken quoting that the `csv` crate forgives by silently joining rows.

use std::io::{self, Read};

use crate::error::{Fault, Problem};

/// Passes CSV through, and fails where a quoted cell has text after its closing quote, or never closes.
pub(super) struct StrictQuotes<R> {
    inner: R,
    separator: u8,
    state: State,
    line: u64,
    opened_on: u64,
    /// The block that was read last, and how many bytes came before it.
    last: Vec<u8>,
    passed: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    CellStart,
    Bare,
    Quoted,
    AfterQuote,
}

impl<R> StrictQuotes<R> {
    pub(super) fn new(inner: R, separator: u8) -> Self {
        Self { inner, separator, state: State::CellStart, line: 1, opened_on: 1, last: Vec::new(), passed: 0 }
    }

    /// The line of the last byte before `position`, which is in the block that was read last.
    pub(super) fn line_at(&self, position: &csv::Position) -> u64 {
        let ended_line = |byte: u64| self.last.get(byte as usize) == Some(&b'\n');
        position.line() - u64::from((position.byte() - self.passed).checked_sub(1).is_some_and(ended_line))
    }
}

impl<R: Read> Read for StrictQuotes<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let len = self.inner.read(out)?;
        self.passed += self.last.len() as u64;
        out[..len].clone_into(&mut self.last);
        let broken = |line| Err(Fault { line, problem: Problem::Quote }.into());
        if len == 0 && self.state == State::Quoted {
            return broken(self.opened_on);
        }
        for &byte in &out[..len] {
            self.line += u64::from(byte == b'\n');
            self.state = match (self.state, byte) {
                (State::Quoted, b'"') => State::AfterQuote,
                (State::Quoted, _) | (State::AfterQuote, b'"') => State::Quoted,
                (_, b'\r' | b'\n') => State::CellStart,
                _ if byte == self.separator => State::CellStart,
                (State::CellStart, b'"') => {
                    self.opened_on = self.line;
                    State::Quoted
                }
                (State::AfterQuote, b' ') => State::AfterQuote,
                (State::AfterQuote, _) => return broken(self.opened_on),
                _ => State::Bare,
            };
        }
        Ok(len)
    }
}
