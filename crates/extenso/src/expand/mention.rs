//! What expanding finds.

use std::{borrow::Cow, ops::Range};

use serde::Serialize;

use crate::{Origin, Sense};

/// One piece of shorthand in a note.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mention<'a> {
    /// Where it is, in bytes.
    pub span: Range<usize>,
    /// Its meaning, unless that is unknown or too uncertain.
    pub reading: Option<Reading<'a>>,
    /// The probability of the best reading, with the other inflections of it. Zero if there is none.
    pub confidence: f32,
    /// What a reader should be told.
    pub flags: Vec<Flag>,
    /// The readings that were not taken, best first.
    pub alternatives: Vec<Reading<'a>>,
}

/// One meaning of a mention.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading<'a> {
    /// The long form, inflected as the mention is.
    pub long: Cow<'a, str>,
    /// Lay wording, if the glossary has any.
    pub plain: Option<&'a str>,
    /// The glossary's id for it.
    pub concept: Option<&'a str>,
    /// Its probability.
    pub confidence: f32,
    /// Where it comes from.
    pub origin: Origin,
}

/// Something to know about a mention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Flag {
    /// Its reading was learned, and nobody has reviewed it.
    Guess,
    /// It is on the Joint Commission's do-not-use list.
    DoNotUse,
    /// It is the unit of a dose.
    DoseUnit,
    /// It stands next to the long form that defines it.
    Defining,
}

impl Mention<'_> {
    /// Whether it has this flag.
    pub fn is(&self, flag: Flag) -> bool {
        self.flags.contains(&flag)
    }
}

impl<'a> Reading<'a> {
    pub(super) fn of(sense: &'a Sense, confidence: f32) -> Self {
        let filled = |cell: &'a str| Some(cell).filter(|cell| !cell.is_empty());
        Self {
            long: Cow::Borrowed(&sense.long),
            plain: filled(&sense.plain),
            concept: filled(&sense.concept),
            confidence,
            origin: sense.origin,
        }
    }
}
