//! The inflectional features that a noun-phrase grammar needs. Each value is one bit of a tag.

use std::{fmt, str::FromStr};

use crate::TagError;

/// A UD feature that a [`Tag`](crate::Tag) keeps. Parses from its UD name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    /// `Nom`, `Gen`, `Dat`, `Acc`, `Ins`, `Loc` or `Voc`.
    Case,
    /// `Def` or `Ind`.
    Definite,
    /// `Masc`, `Fem`, `Neut` or `Com`.
    Gender,
    /// `Sing` or `Plur`. `Ptan` (plural only) is read as `Plur`, with which it agrees.
    Number,
    /// `Fin`, `Inf`, `Part` (participle), `Ger` (gerund), `Vnoun` (verbal noun), `Conv` or `Sup`.
    VerbForm,
}

impl Feature {
    /// All of them, in UD's order.
    pub const ALL: [Self; 5] = [Self::Case, Self::Definite, Self::Gender, Self::Number, Self::VerbForm];

    /// The UD name.
    pub fn name(self) -> &'static str {
        ["Case", "Definite", "Gender", "Number", "VerbForm"][self as usize]
    }

    /// The UD names of its values.
    #[inline]
    pub fn values(self) -> &'static [&'static str] {
        match self {
            Self::Case => &["Acc", "Dat", "Gen", "Ins", "Loc", "Nom", "Voc"],
            Self::Definite => &["Def", "Ind"],
            Self::Gender => &["Com", "Fem", "Masc", "Neut"],
            Self::Number => &["Plur", "Sing"],
            Self::VerbForm => &["Conv", "Fin", "Ger", "Inf", "Part", "Sup", "Vnoun"],
        }
    }

    /// The position of its first value's bit. The part of speech has the five lowest.
    #[inline]
    pub(crate) fn shift(self) -> u32 {
        [5, 12, 14, 18, 20][self as usize]
    }

    #[inline]
    pub(crate) fn mask(self) -> u32 {
        ((1 << self.values().len()) - 1) << self.shift()
    }

    pub(crate) fn bit(self, value: &str) -> Option<u32> {
        let value = if value == "Ptan" { "Plur" } else { value };
        self.values().iter().position(|&name| name == value).map(|index| 1 << self.shift() << index)
    }
}

impl FromStr for Feature {
    type Err = TagError;

    fn from_str(name: &str) -> Result<Self, TagError> {
        Self::ALL.into_iter().find(|feature| feature.name() == name).ok_or(TagError::Feature)
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A value of a feature, or a choice of them. Parses from `Case=Gen` or `Case=Acc,Nom`.
///
/// Parse it once; [`Tag::has`](crate::Tag::has) is then a test of bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    pub(crate) feature: Feature,
    pub(crate) bits: u32,
}

impl Value {
    /// Looks up a feature and its values, which are split by commas, by their UD names.
    pub fn new(feature: &str, values: &str) -> Result<Self, TagError> {
        let feature: Feature = feature.parse()?;
        let bits = values.split(',').try_fold(0, |bits, value| Some(bits | feature.bit(value)?));
        Ok(Self { feature, bits: bits.ok_or(TagError::Value { feature })? })
    }

    /// The feature that it is a value of.
    pub fn feature(self) -> Feature {
        self.feature
    }
}

impl FromStr for Value {
    type Err = TagError;

    fn from_str(text: &str) -> Result<Self, TagError> {
        let (feature, values) = text.split_once('=').ok_or(TagError::Syntax)?;
        Self::new(feature, values)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.feature.name())?;
        let held = (self.feature.shift()..).zip(self.feature.values()).filter(|(bit, _)| self.bits >> bit & 1 == 1);
        held.enumerate().try_for_each(|(index, (_, name))| write!(f, "{}{name}", if index == 0 { '=' } else { ',' }))
    }
}
