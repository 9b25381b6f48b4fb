//! Pairs the brackets of a text in one pass.

use std::ops::Range;

use super::chars::{is_spaced_script, narrow};

/// How many brackets may be open at once. Beyond that the oldest is forgotten: it was most likely never closed.
const MAX_DEPTH: usize = 8;

/// The character that closes `c`, if `c` opens a bracket.
#[inline]
fn closer_of(c: char) -> Option<char> {
    Some(match c {
        '(' => ')',
        '[' => ']',
        '{' => '}',
        '<' => '>',
        // Unicode puts each of these just before its closer.
        '\u{2329}' | '⟦' | '⟨' | '⟪' | '〈' | '《' | '【' | '〔' | '〖' | '〘' | '〚' => {
            char::from_u32(c as u32 + 1)?
        }
        _ => return None,
    })
}

/// How `c` changes the depth of nesting. `<` and `>` do not count, since most of them compare numbers.
#[inline]
pub(super) fn nesting(c: char) -> i32 {
    match narrow(c) {
        '(' | '[' | '{' => 1,
        ')' | ']' | '}' => -1,
        c if c < '\u{2329}' => 0,
        c if closer_of(c).is_some() => 1,
        c => -i32::from(char::from_u32(c as u32 - 1).and_then(closer_of).is_some()),
    }
}

/// A matched pair of brackets.
pub(super) struct Bracket {
    /// With the brackets themselves.
    pub outer: Range<usize>,
    /// Without them.
    pub inner: Range<usize>,
}

impl Bracket {
    /// Whether it follows a word with no space between. Full-width brackets bring their own space.
    pub fn touches_word(&self, text: &str) -> bool {
        text.as_bytes()[self.outer.start].is_ascii() && text[..self.outer.start].ends_with(is_spaced_script)
    }

    /// Whether that word goes on after it, as in `benzo(a)pyrene`.
    pub fn is_inside_word(&self, text: &str) -> bool {
        self.touches_word(text) && text[self.outer.end..].starts_with(is_spaced_script)
    }
}

#[derive(Clone, Copy, Default)]
struct Opener {
    start: usize,
    end: usize,
    closer: char,
}

/// The brackets of a text, in the order in which they close.
pub(super) struct Brackets<'a> {
    text: &'a str,
    at: usize,
    open: [Opener; MAX_DEPTH],
    depth: usize,
}

impl<'a> Brackets<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, open: Default::default(), depth: 0 }
    }

    fn push(&mut self, opener: Opener) {
        if self.depth == MAX_DEPTH {
            self.open.copy_within(1.., 0);
            self.depth -= 1;
        }
        self.open[self.depth] = opener;
        self.depth += 1;
    }

    /// Takes the opener that `closer` answers, and drops any left open inside it.
    fn pop(&mut self, closer: char) -> Option<Opener> {
        let level = self.open[..self.depth].iter().rposition(|opener| opener.closer == closer)?;
        if closer == '>' && level + 1 < self.depth {
            return None; // a < b (c > d)
        }
        self.depth = level;
        Some(self.open[level])
    }
}

impl Iterator for Brackets<'_> {
    type Item = Bracket;

    fn next(&mut self) -> Option<Bracket> {
        loop {
            let start = self.at + find_lead(&self.text.as_bytes()[self.at..])?;
            let c = self.text[start..].chars().next()?;
            self.at = start + c.len_utf8();
            if let Some(closer) = closer_of(narrow(c)) {
                self.push(Opener { start, end: self.at, closer });
            } else if let Some(opener) = self.pop(narrow(c)) {
                return Some(Bracket { outer: opener.start..self.at, inner: opener.end..start });
            }
        }
    }
}

/// Whether a bracket's UTF-8 can start with `byte`. It has no branches, so that it compiles to vector instructions.
#[inline]
fn is_lead(byte: u8) -> bool {
    // Each test covers two bytes that differ in one bit: ( ), < >, [ {, ] }, and E2 E3.
    (byte | 1 == b')')
        | (byte | 2 == b'>')
        | (byte | 0x20 == b'{')
        | (byte | 0x20 == b'}')
        | (byte | 1 == 0xE3)
        | (byte == 0xEF)
}

/// Finds the first byte that may start a bracket, passing over a block at a time.
fn find_lead(bytes: &[u8]) -> Option<usize> {
    const BLOCK: usize = size_of::<u128>();
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    for (index, block) in blocks.iter().enumerate() {
        let mut flags = [0; BLOCK];
        flags.iter_mut().zip(block).for_each(|(flag, &byte)| *flag = u8::from(is_lead(byte)));
        let leads = u128::from_le_bytes(flags);
        if leads != 0 {
            return Some(index * BLOCK + leads.trailing_zeros() as usize / 8);
        }
    }
    rest.iter().position(|&byte| is_lead(byte)).map(|offset| blocks.len() * BLOCK + offset)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn insides(text: &str) -> Vec<&str> {
        Brackets::new(text).map(|bracket| &text[bracket.inner]).collect()
    }

    #[test]
    fn inner_brackets_come_first() {
        assert_eq!(insides("a (b [c] d) 【e】 （f) ⟨g⟩"), ["c", "b [c] d", "e", "f", "g"]);
    }

    #[test]
    fn the_scan_stops_at_every_bracket() {
        for (opener, closer) in ('\0'..=char::MAX).filter_map(|c| Some((c, closer_of(narrow(c))?))) {
            assert_eq!(insides(&format!("{0}{opener}a{closer}{0}", " ".repeat(20))), ["a"], "{opener}");
        }
    }

    #[test]
    fn comparisons_and_strays_do_not_break_a_pair() {
        assert_eq!(insides("1) a < b (c > d) (p < 0.05) ] (e"), ["c > d", "p < 0.05"]);
    }

    #[test]
    fn unclosed_brackets_do_not_hide_later_ones() {
        assert_eq!(insides(&format!("{}[a]", "(".repeat(100))), ["a"]);
    }
}
