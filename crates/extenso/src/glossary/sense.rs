//! One meaning of a short form.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::folded;
use crate::Language;
use crate::words::is_unspaced;

/// Where a sense comes from, in order of precedence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The note itself defines it.
    Definition,
    /// The user's glossary.
    #[default]
    Glossary,
    /// The user's labelled mentions.
    Labels,
    /// The built-in glossary.
    Starter,
    /// The notes, with nobody's review: a guess.
    Learned,
}

impl Origin {
    const NAMES: [(Self, &str); 5] = [
        (Self::Definition, "definition"),
        (Self::Glossary, "glossary"),
        (Self::Labels, "labels"),
        (Self::Starter, "starter"),
        (Self::Learned, "learned"),
    ];
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for Origin {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        Self::NAMES.iter().find(|own| own.1.eq_ignore_ascii_case(name)).map(|own| own.0).ok_or(())
    }
}

/// One row of a glossary.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sense {
    /// As it is usually written. `#` stands for any number.
    pub short: String,
    /// Empty for shorthand whose meaning is not known. Each `#` takes a number of the short form.
    pub long: String,
    /// The percentage of the form's uses that mean this. What a form's shares leave of 100 is for unlisted senses.
    pub share: Option<f32>,
    /// Whether the form means this only in the letter case of `short`.
    pub exact_case: bool,
    /// Words that speak for it, split by `|`: `word` nearby, `<word` just before, `>word` just after. `*` ends a prefix.
    pub cues: String,
    /// Lay wording.
    pub plain: String,
    /// Other spellings of the long form, split by `|`.
    pub variants: String,
    /// An id that is passed through to the output.
    pub concept: String,
    /// Where it comes from.
    pub origin: Origin,
}

impl Sense {
    /// A sense with nothing but its two forms.
    pub fn new(short: impl Into<String>, long: impl Into<String>, origin: Origin) -> Self {
        Self { short: short.into(), long: long.into(), origin, ..Self::default() }
    }

    /// The long form and its variants.
    pub fn wordings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.long.as_str()).chain(self.variants.split('|')).map(str::trim).filter(|it| !it.is_empty())
    }

    /// Takes the cues and lay wording that it lacks from the starter's row for the same sense.
    pub(crate) fn borrow_details(&mut self, language: &'static Language) {
        let rows = if self.origin == Origin::Starter { &[] } else { language.starter().senses(&self.short) };
        let is_same = |row: &&Self| row.wordings().any(|wording| wording.eq_ignore_ascii_case(&self.long));
        let Some(row) = rows.iter().find(is_same) else { return };
        for (own, theirs) in [(&mut self.cues, &row.cues), (&mut self.plain, &row.plain)] {
            if own.is_empty() {
                own.clone_from(theirs);
            }
        }
    }

    /// Whether `other` is one of its wordings, but for case, endings, hyphens and function words, or for what an
    /// unspaced text has before it.
    pub(crate) fn means(&self, other: &str, language: &Language) -> bool {
        let content = |long: &str| {
            let (long, function_words) = (folded(long), &language.spelling().function_words);
            let words = long.split([' ', '-', ',']).filter(|word| !function_words.iter().any(|own| own == word));
            Some(words.collect::<Vec<_>>().join(" ")).filter(|content| !content.is_empty()).unwrap_or(long)
        };
        let other = content(other);
        let is_same = |own: String| {
            language.rules().morphology.related(&own, &other) || is_unspaced(&own) && other.ends_with(&own)
        };
        self.wordings().map(content).any(is_same)
    }
}
