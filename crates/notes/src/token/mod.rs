//! A tokeniser for clinical text.
//!
//! Unicode's word rules split `120/80` and `w/o`, and leave `9hrs` whole. Here shorthand is a token of its own however
//! it is glued to its neighbours, and what must not be touched, such as a lot number, stays in one piece.

mod chars;
mod scan;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, ops::Range};

pub use chars::fold;
use serde::Deserialize;

/// A piece of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// In bytes of the original text.
    pub start: usize,
    /// In bytes, exclusive.
    pub end: usize,
    /// What it is made of.
    pub kind: Kind,
    /// Its letter case.
    pub case: Case,
}

/// What a token is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Letters, perhaps with digits, an apostrophe or slashes: `fever`, `B12`, `dx'd`, `c/o`, `w/`.
    Word,
    /// Single letters with full stops: `b.i.d.`
    Dotted,
    /// A number, a ratio, a date, or a code with four or more digits: `2.5`, `120/80`, `1st`, `0123A`.
    Number,
    /// One kanji or hiragana, or a run of katakana.
    Glyph,
    /// Any other visible character.
    Symbol,
    /// One or more line ends between two other tokens.
    Break,
}

/// The letter case of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Case {
    /// No capitals: `pt`, and anything without letters.
    Lower,
    /// One capital, at the start: `Pt`, `L`.
    Title,
    /// Two or more capitals, and nothing else but an ending after an apostrophe or a last `s`: `PT`, `UTIs`.
    Upper,
    /// Anything else: `DTaP`, `pH`.
    Mixed,
}

impl Token {
    /// Its bytes in the original text.
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// Whether it is a [`Kind::Word`] or [`Kind::Dotted`].
    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Dotted)
    }

    /// Appends its look-up key: [`fold`]ed, and without the stops of `b.i.d.`
    #[inline]
    pub fn write_key(&self, text: &str, key: &mut String) {
        match self.kind {
            Kind::Dotted => text[self.span()].split(['.', '．']).for_each(|letter| fold(letter, key)),
            Kind::Break => key.push('\n'),
            _ => fold(&text[self.span()], key),
        }
    }
}

/// The habits of one language's notes. All entries are lower case.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TokenRules {
    /// Letters that take a slash and are glued to the next word: `w` for `w/fever`.
    pub slash_prefixes: Vec<String>,
    /// Slash forms that stay whole although they start with such a prefix, or have more than a letter a side: `w/in`.
    pub slash_words: Vec<String>,
    /// Endings that follow a colon, and are then a [`Kind::Symbol`] with it: `t` for `EKG:t`.
    pub colon_endings: Vec<String>,
    /// Endings that belong to a number: `st` for `1st`.
    pub number_endings: Vec<String>,
    /// Labels that are glued to a value, each with the least such value: `t = 34` splits `T101`, and not `T4`.
    pub value_labels: BTreeMap<String, u32>,
}

/// Splits text into [`Token`]s in one pass. White space is all that it leaves out.
#[derive(Clone, Debug, Default)]
pub struct Tokenizer {
    rules: TokenRules,
}

impl Tokenizer {
    /// A tokeniser for the language that `rules` describes.
    pub fn new(rules: TokenRules) -> Self {
        Self { rules }
    }

    /// The tokens of `text`, in order.
    pub fn tokens<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Token> + 'a {
        let (narrow, widened) = chars::narrowed(text);
        let mut passed = 0;
        // Each full-width character was two bytes longer.
        let mut original = move |at: usize| {
            passed += widened[passed..].iter().take_while(|&&place| place < at).count();
            at + 2 * passed
        };
        scan::Scanner::new(narrow, &self.rules).map(move |token| Token {
            start: original(token.start),
            end: original(token.end),
            ..token
        })
    }
}
