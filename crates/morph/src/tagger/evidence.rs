//! What is known of a word out of context, as features for guessing its tag and lemma.

use super::{
    casing::Casing,
    dictionary::Entry,
    stems::{Endings, Stems, WHOLE},
    tagset::word_class,
    weights::{hash, key},
};

const MAX_SUFFIX_LETTERS: usize = 7;

/// The sources of evidence.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub endings: &'a Endings,
    /// Stems of the word list, noted with the form's frequency.
    pub listed: &'a Stems,
    /// Stems of the treebank, noted with the form's word class.
    pub seen: &'a Stems,
}

impl Evidence<'_> {
    /// Indexes the forms of a treebank.
    pub fn index(endings: &Endings, entries: &[(Entry<'_>, u32)]) -> Stems {
        Stems::new(entries.iter().flat_map(|(entry, _)| {
            endings.splits(entry.lower).map(|(stem, ending)| (stem, ending, word_class(entry.tag)))
        }))
    }

    /// Adds features of the spelling.
    pub fn spelling(lower: &str, casing: Casing, keys: &mut Vec<u32>) {
        let (casing, letters) = (casing as u32, lower.chars().take(12).count() as u32);
        keys.extend([key([0]), key([1, casing, shape(lower)]), key([2, casing, letters])]);
        keys.extend(suffixes(lower).take(MAX_SUFFIX_LETTERS).map(|suffix| key([3, suffix])));
        keys.extend(suffixes(lower).take(2).map(|suffix| key([4, suffix, casing])));
        keys.extend(lower.char_indices().skip(1).take(4).map(|(end, _)| key([5, hash(&lower[..end])])));
    }

    /// Adds features of the word's frequency, and of the other endings that its stems take.
    pub fn relatives(&self, lower: &str, casing: Casing, keys: &mut Vec<u32>) {
        let frequency = self.listed.note(lower, WHOLE);
        keys.push(key([6, frequency.div_ceil(6), casing as u32]));
        for (stem, own) in self.endings.splits(lower) {
            // A short stem takes many endings by chance.
            let is_long = u32::from(stem.chars().nth(3).is_some());
            for (other, note) in self.listed.get(stem).filter(|&(other, _)| other != own) {
                let rank = u32::from(note + 12 > frequency)
                    + u32::from(note + 4 > frequency)
                    + u32::from(note > frequency + 3);
                keys.push(key([7, own, other, rank, is_long]));
            }
            // Leaving out the word itself makes a training word look like an unknown one.
            let mut classes = 0u128;
            for (_, class) in self.seen.get(stem).filter(|&(other, _)| other != own) {
                if classes >> class & 1 == 0 {
                    keys.push(key([8, own, class, is_long]));
                }
                classes |= 1 << class;
            }
        }
    }
}

/// The hashes of a word's suffixes, the shortest first.
pub(super) fn suffixes(word: &str) -> impl Iterator<Item = u32> {
    word.chars().rev().scan(0, |suffix, letter| {
        *suffix = key([*suffix, letter.into()]);
        Some(*suffix)
    })
}

/// A hash of the word with each run of letters or digits cut to one.
pub(super) fn shape(word: &str) -> u32 {
    let kinds = word.chars().map(|letter| match letter {
        _ if letter.is_alphabetic() => 'a',
        _ if letter.is_numeric() => '0',
        _ => letter,
    });
    kinds.fold((0, ' '), |(shape, last), kind| (if kind == last { shape } else { key([shape, kind.into()]) }, kind)).0
}
