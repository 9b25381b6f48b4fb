//! The features of a word among its neighbours, and of a pair of tags.

use super::{candidates::Profile, weights::key};
use crate::{Feature, Pos, Tag};

pub(super) const FEATURES: usize = 32;
/// The first features have a weight for each tag. The rest only have those that tags share.
pub(super) const FINE: usize = 8;
/// How far to look for a preposition or a verb, which may govern a word's case.
const REACH: usize = 6;

static EDGE: Profile = Profile {
    candidates: 0..0,
    word: 0,
    suffixes: [0; 3],
    shape: 0,
    likeliest: 0,
    class: 0,
    inflections: 0,
    pos: None,
};

pub(super) fn features(sentence: &[Profile], index: usize) -> [u32; FEATURES] {
    let at = |offset| index.checked_add_signed(offset).and_then(|index| sentence.get(index)).unwrap_or(&EDGE);
    let [second_last, last, this, next, second_next] = [-2, -1, 0, 1, 2].map(at);
    let governs = |word: &&Profile| {
        matches!(word.pos, Some(Pos::Adp | Pos::Verb | Pos::Aux | Pos::Punct | Pos::Sconj | Pos::Num))
    };
    let is_verb = |word: &&Profile| matches!(word.pos, Some(Pos::Verb | Pos::Aux));
    let (before, after) = (sentence[..index].iter().rev().take(REACH), sentence[index + 1..].iter().take(REACH));
    let governor = before.clone().find(governs).unwrap_or(&EDGE);
    let verb = before.clone().find(is_verb).unwrap_or(&EDGE);
    let follower = after.clone().find(governs).unwrap_or(&EDGE);
    [
        key([30, this.shape]),
        key([31, this.word]),
        key([32, this.suffixes[1]]),
        key([33, this.likeliest]),
        key([34, last.word]),
        key([35, next.word]),
        key([36, last.likeliest]),
        key([37, next.likeliest]),
        key([38, this.suffixes[2]]),
        key([39, second_last.word]),
        key([40, second_next.word]),
        key([41, last.suffixes[1]]),
        key([42, next.suffixes[1]]),
        key([43, last.word, this.word]),
        key([44, this.word, next.word]),
        key([45, last.class, this.word]),
        key([46, this.word, next.class]),
        key([47, last.word, this.class]),
        key([48, this.class, next.word]),
        key([49, second_last.class, last.class]),
        key([50, next.class, second_next.class]),
        key([51, last.class, this.class, next.class]),
        key([52, last.shape, this.shape, next.shape]),
        key([53, this.inflections, next.inflections, next.class]),
        key([54, this.inflections, last.inflections, last.class]),
        key([55, governor.word]),
        key([56, governor.likeliest, this.inflections]),
        key([57, verb.word, this.class]),
        key([58, follower.likeliest, verb.likeliest.min(1), this.inflections]),
        key([59, second_last.word, last.word]),
        key([60, this.word, follower.class]),
        key([61, second_last.inflections, last.word]),
    ]
}

/// Features of two tags in a row, from the exact pair down to whether they agree.
pub(super) fn transition(last: Tag, next: Tag) -> [u32; 5] {
    let classes = key([last.pos() as u32, next.pos() as u32]);
    let values = |feature| last.ordinal(feature) << 4 | next.ordinal(feature);
    let agreement = |feature| match (last.get(feature), next.get(feature)) {
        (Some(a), Some(b)) => 1 + u32::from(a == b),
        _ => 0,
    };
    let [case, definite, gender, number, _] = Feature::ALL.map(agreement);
    [
        key([70, last.to_bits(), next.to_bits()]),
        key([71, classes, values(Feature::VerbForm)]),
        key([72, classes, values(Feature::Case), values(Feature::Definite)]),
        key([73, classes, case, definite, gender, number]),
        key([74, case, gender, number]),
    ]
}
