//! The classes of character that the tokeniser tells apart, and look-up keys.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Lower,
    Upper,
    Digit,
    /// A combining accent, which belongs to the letter before it.
    Accent,
    /// Kanji and hiragana, which have no word boundaries.
    Glyph,
    Katakana,
    Space,
    Break,
    Symbol,
    End,
}

const ASCII: [Class; 128] = {
    let mut classes = [Class::Symbol; 128];
    let mut byte = 0;
    while byte < 128 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' => Class::Lower,
            b'A'..=b'Z' => Class::Upper,
            b'0'..=b'9' => Class::Digit,
            b'\n' | b'\r' => Class::Break,
            0..=b' ' | 0x7f => Class::Space,
            _ => Class::Symbol,
        };
        byte += 1;
    }
    classes
};

impl Class {
    /// The class and length of the character that starts at byte `at`.
    #[inline(always)]
    pub(super) fn at(text: &str, at: usize) -> (Self, usize) {
        match text.as_bytes().get(at) {
            Some(&byte) if byte < 128 => (ASCII[byte as usize], 1),
            _ => text[at..].chars().next().map_or((Self::End, 0), |c| (Self::beyond_ascii(c), c.len_utf8())),
        }
    }

    #[inline(never)]
    fn beyond_ascii(c: char) -> Self {
        match c {
            '\u{3041}'..='\u{3096}' | '々' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'.. => {
                Self::Glyph
            }
            '\u{30a1}'..='\u{30fa}' | 'ー' | '\u{ff66}'..='\u{ff9f}' => Self::Katakana,
            '\u{85}' | '\u{2028}' | '\u{2029}' => Self::Break,
            // A trade mark sign would fold to letters.
            '\u{200b}' | '\u{feff}' | '™' => Self::Space,
            // Degree signs typed as ordinal indicators.
            'º' | 'ª' => Self::Symbol,
            _ if c.is_uppercase() => Self::Upper,
            _ if is_combining_mark(c) || c == '\u{ad}' => Self::Accent,
            _ if c.is_alphabetic() => Self::Lower,
            _ if c.is_numeric() => Self::Digit,
            _ if c.is_whitespace() => Self::Space,
            _ => Self::Symbol,
        }
    }

    pub(super) fn is_letter(self) -> bool {
        matches!(self, Self::Lower | Self::Upper)
    }
}

/// The text with full-width letters, digits and signs as ASCII, so that the rules need know only those, and where
/// each of them now is.
pub(super) fn narrowed(text: &str) -> (Cow<'_, str>, Vec<usize>) {
    // They all start with this byte.
    if memchr::memchr(0xef, text.as_bytes()).is_none() {
        return (text.into(), Vec::new());
    }
    let (mut narrow, mut widened) = (String::with_capacity(text.len()), Vec::new());
    for c in text.chars() {
        if ('！'..='～').contains(&c) {
            widened.push(narrow.len());
            narrow.push(char::from((c as u32 - 0xfee0) as u8));
        } else {
            narrow.push(c);
        }
    }
    (narrow.into(), widened)
}

/// Appends `text` as a look-up key: lower case, in NFKC, with plain apostrophes and hyphens.
///
/// NFKC turns `10⁹` into `109`, so a key is never for output.
#[inline]
pub fn fold(text: &str, key: &mut String) {
    if text.is_ascii() {
        let start = key.len();
        key.push_str(text);
        key[start..].make_ascii_lowercase();
    } else {
        let plain = text.chars().filter(|&c| c != '\u{ad}').map(|c| match c {
            '’' | '´' => '\'',
            '‐' | '‑' | '−' => '-',
            _ => c,
        });
        key.extend(plain.nfkc().flat_map(char::to_lowercase));
    }
}
