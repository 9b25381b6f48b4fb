//! A part of speech with its inflection, in 32 bits.

use std::{fmt, str::FromStr};

use crate::{Feature, Pos, TagError, Value};

const POS_MASK: u32 = 0b1_1111;

/// A part of speech, and any values of each [`Feature`]. Prints as, and parses from, `NOUN|Case=Gen|Number=Sing`.
///
/// ```
/// use morph::{Feature, Tag};
///
/// let noun = Tag::parse("NOUN", "Case=Gen|Gender=Fem|Number=Sing")?;
/// assert!(noun.has("Case=Gen".parse()?));
/// assert!(noun.agrees("ADJ|Case=Gen|Number=Sing".parse()?, &[Feature::Case, Feature::Number, Feature::Gender]));
/// # Ok::<(), morph::TagError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(u32);

impl Tag {
    /// A tag without features.
    pub const fn new(pos: Pos) -> Self {
        Self(pos as u32)
    }

    /// Reads CoNLL-U's UPOS and FEATS columns, skipping the features and values that a tag does not keep.
    pub fn parse(upos: &str, feats: &str) -> Result<Self, TagError> {
        let mut tag = Self::new(upos.parse()?);
        for pair in feats.split('|').filter(|pair| !matches!(*pair, "" | "_")) {
            let (name, values) = pair.split_once('=').ok_or(TagError::Syntax)?;
            if let Ok(feature) = name.parse() {
                tag = values.split(',').fold(tag, |tag, value| tag.adding(feature, value));
            }
        }
        Ok(tag)
    }

    /// The part of speech.
    #[inline]
    pub fn pos(self) -> Pos {
        Pos::ALL.get((self.0 & POS_MASK) as usize).copied().unwrap_or(Pos::X)
    }

    /// Its value of a feature, if it has one.
    #[inline]
    pub fn get(self, feature: Feature) -> Option<Value> {
        let bits = self.0 & feature.mask();
        (bits != 0).then_some(Value { feature, bits })
    }

    /// Whether it has this value, or one of these.
    #[inline]
    pub fn has(self, value: Value) -> bool {
        self.0 & value.bits != 0
    }

    /// Whether the tags share a value of each of `features`. A tag without a feature agrees with any other in it.
    #[inline]
    pub fn agrees(self, other: Self, features: &[Feature]) -> bool {
        features.iter().all(|&feature| self.get(feature).is_none() || other.get(feature).is_none_or(|it| self.has(it)))
    }

    /// The same tag with this value in place of its own.
    #[must_use]
    pub fn with(self, value: Value) -> Self {
        Self(self.without(value.feature).0 | value.bits)
    }

    /// The same tag with no value of this feature.
    #[must_use]
    pub fn without(self, feature: Feature) -> Self {
        Self(self.0 & !feature.mask())
    }

    /// The same features on another part of speech.
    #[must_use]
    pub fn with_pos(self, pos: Pos) -> Self {
        Self(self.0 & !POS_MASK | pos as u32)
    }

    /// CoNLL-U's FEATS column, which is `_` if there are none.
    pub fn feats(self) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let mut values = self.values();
            let Some(first) = values.next() else { return f.write_str("_") };
            write!(f, "{first}")?;
            values.try_for_each(|value| write!(f, "|{value}"))
        })
    }

    /// The tag as a number, for storing.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The inverse of [`Tag::to_bits`]. Any number gives some tag.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub(crate) fn values(self) -> impl Iterator<Item = Value> {
        Feature::ALL.into_iter().filter_map(move |feature| self.get(feature))
    }

    /// Adds a value to those that it has, unless the name is unknown.
    pub(crate) fn adding(self, feature: Feature, value: &str) -> Self {
        Self(self.0 | feature.bit(value).unwrap_or(0))
    }

    /// The place of its first value among the feature's, from 1, or 0 for none.
    pub(crate) fn ordinal(self, feature: Feature) -> u32 {
        self.get(feature).map_or(0, |value| value.bits.trailing_zeros() - feature.shift() + 1)
    }
}

impl From<Pos> for Tag {
    fn from(pos: Pos) -> Self {
        Self::new(pos)
    }
}

/// Stricter than [`Tag::parse`], being meant for what people type: an unknown feature or value is an error.
impl FromStr for Tag {
    type Err = TagError;

    fn from_str(text: &str) -> Result<Self, TagError> {
        let mut parts = text.split('|');
        let bare = Self::new(parts.next().unwrap_or_default().parse()?);
        parts.try_fold(bare, |tag, value| Ok(tag.with(value.parse()?)))
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pos().name())?;
        self.values().try_for_each(|value| write!(f, "|{value}"))
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
