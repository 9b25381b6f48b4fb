//! The tags that a tagger can give, numbered.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::{Feature, FitError, Pos, Tag};

/// The outputs that tags share: one for each part of speech, and for each value of a feature or its absence.
pub(super) const ATOMS: usize = 48;
pub(super) const MAX_TAGS: usize = 1024;

/// Tags by number, those of the most distinct words first.
#[derive(Clone, Debug)]
pub(super) struct Tagset {
    tags: Vec<Tag>,
    atoms: Vec<[u8; 6]>,
    numbers: HashMap<Tag, usize>,
}

impl Tagset {
    pub fn new(tags: Vec<Tag>) -> Self {
        let numbers = tags.iter().copied().zip(0..).collect();
        Self { atoms: tags.iter().map(|&tag| atoms(tag)).collect(), tags, numbers }
    }

    /// Takes the tags of the treebank's distinct words, and then the nominal tags of a lexicon, whose other tags
    /// would only add a second convention.
    pub fn collect(seen: impl Iterator<Item = Tag>, listed: impl Iterator<Item = Tag>) -> Result<Self, FitError> {
        let mut counts = HashMap::<Tag, u32>::default();
        seen.for_each(|tag| *counts.entry(tag).or_default() += 1);
        if counts.is_empty() {
            return Err(FitError::Empty);
        }
        listed.filter(|tag| tag.pos().is_nominal()).for_each(|tag| _ = counts.entry(tag).or_default());
        if counts.len() > MAX_TAGS {
            return Err(FitError::TooManyTags { found: counts.len(), most: MAX_TAGS });
        }
        let mut tags: Vec<_> = counts.keys().copied().collect();
        tags.sort_unstable_by_key(|tag| (Reverse(counts[tag]), *tag));
        Ok(Self::new(tags))
    }

    pub fn tags(&self) -> &[Tag] {
        &self.tags
    }

    pub fn len(&self) -> usize {
        self.tags.len()
    }

    pub fn number(&self, tag: Tag) -> Option<usize> {
        self.numbers.get(&tag).copied()
    }

    /// The sum of the scores of a tag's atoms.
    #[inline]
    pub fn shared(&self, number: usize, scores: &[f32]) -> f32 {
        let [a, b, c, d, e, f] = self.atoms[number].map(|atom| scores[usize::from(atom)]);
        (a + b) + (c + d) + (e + f)
    }

    #[inline]
    pub fn atoms(&self, number: usize) -> [usize; 6] {
        self.atoms[number].map(usize::from)
    }
}

fn atoms(tag: Tag) -> [u8; 6] {
    let mut atoms = [tag.pos() as u8; 6];
    let mut first = Pos::ALL.len();
    for (atom, feature) in atoms[1..].iter_mut().zip(Feature::ALL) {
        *atom = first as u8 + tag.ordinal(feature) as u8;
        first += feature.values().len() + 1;
    }
    atoms
}

/// What the forms of a word have in common: the part of speech, and a noun's gender. Below 128.
pub(super) fn word_class(tag: Tag) -> u32 {
    tag.pos() as u32 * 5 + if matches!(tag.pos(), Pos::Noun | Pos::Propn) { tag.ordinal(Feature::Gender) } else { 0 }
}
