//! Narrows a word down to a few tags, and sums it up for its neighbours.

use std::ops::Range;

use super::{
    casing::Casing,
    dictionary::Dictionary,
    evidence::{Evidence, shape, suffixes},
    guesser,
    tagset::Tagset,
    weights::{best, hash, higher, key, normalise, reduce},
};
use crate::{Feature, Pos};

pub(super) const MAX_CANDIDATES: usize = 16;
/// A tag with worse odds against the likeliest is no candidate.
const MIN_ODDS: f32 = 0.003;
/// How many occurrences in the treebank the guess is worth.
const GUESS_COUNT: f32 = 1.5;
/// A rarer word has no weights of its own.
const MIN_COMMON_COUNT: f32 = 2.0;
/// The share of a guess that goes to the lexicon's tags, when it has the word.
const LEXICON_SHARE: f32 = 0.95;

/// A tag that a word may have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub tag: usize,
    /// The log of its probability out of context.
    pub prior: f32,
    /// Features of how far to trust that.
    pub keys: [u32; 2],
}

/// A word out of context, as hashes. The default stands for the edge of a sentence.
#[derive(Clone, Debug, Default)]
pub(super) struct Profile {
    /// Its candidates, likeliest first, within a list that all words share.
    pub candidates: Range<usize>,
    /// The word if it is common, and otherwise its likeliest part of speech.
    pub word: u32,
    pub suffixes: [u32; 3],
    pub shape: u32,
    pub likeliest: u32,
    /// The likeliest part of speech, and any close rival.
    pub class: u32,
    /// The likely cases and numbers.
    pub inflections: u32,
    pub pos: Option<Pos>,
}

/// The models that give a word its candidates.
#[derive(Clone, Copy)]
pub(super) struct Analyser<'a> {
    pub tagset: &'a Tagset,
    pub treebank: &'a Dictionary,
    pub lexicon: &'a Dictionary,
    pub evidence: Evidence<'a>,
    pub guesser: &'a [i16],
}

#[derive(Debug, Default)]
pub(super) struct Buffers {
    keys: Vec<u32>,
    shares: Vec<f32>,
    listed: Vec<usize>,
}

impl Analyser<'_> {
    /// Adds one or more candidates for a word.
    pub fn profile(&self, lower: &str, casing: Casing, buffers: &mut Buffers, all: &mut Vec<Candidate>) -> Profile {
        let count = self.estimate(lower, casing, buffers);
        let (tags, shares, first) = (self.tagset.tags(), &buffers.shares, all.len());
        let floor = reduce(shares, 0.0, higher) * MIN_ODDS;
        let kept = shares.iter().enumerate().filter(|&(_, &share)| share >= floor);
        all.extend(kept.map(|(tag, share)| Candidate { tag, prior: share.max(1e-9).ln(), keys: [0; 2] }));
        all[first..].sort_unstable_by(|a, b| b.prior.total_cmp(&a.prior).then(a.tag.cmp(&b.tag)));
        all.truncate(first + MAX_CANDIDATES);

        let readings = self.treebank.readings(lower);
        let familiarity = (count.ceil() as u32).checked_ilog2().map_or(0, |log| log.min(5) + 1);
        let (mut by_pos, mut inflections) = ([0.0; Pos::ALL.len()], 0);
        for candidate in &mut all[first..] {
            let (tag, share) = (tags[candidate.tag], shares[candidate.tag]);
            let closeness =
                readings.clone().map(|seen| u32::from(seen.tag.pos() == tag.pos()) + u32::from(seen.tag == tag));
            let closeness = closeness.max().unwrap_or(0);
            let listed = u32::from(!buffers.listed.is_empty()) + u32::from(buffers.listed.contains(&candidate.tag));
            let trust = key([20, familiarity, (-candidate.prior * 1.5) as u32]);
            candidate.keys = [trust, key([21, familiarity.min(3), closeness, listed, tag.pos() as u32])];
            by_pos[tag.pos() as usize] += share;
            if share > 0.08 {
                inflections |= tag.without(Feature::Gender).without(Feature::VerbForm).with_pos(Pos::Adj).to_bits();
            }
        }
        let pos = best(by_pos.into_iter());
        let rivals = (0..).zip(by_pos).fold(0, |set, (pos, share)| set | u32::from(share > 0.1) << pos);
        let mut suffixes = suffixes(lower);
        Profile {
            candidates: first..all.len(),
            word: if count >= MIN_COMMON_COUNT { hash(lower) } else { pos as u32 + 1 },
            suffixes: std::array::from_fn(|_| suffixes.next().unwrap_or(1)),
            shape: key([shape(lower), casing as u32]),
            likeliest: all[first].tag as u32 + 1,
            class: key([pos as u32, rivals]),
            inflections,
            pos: Some(Pos::ALL[pos]),
        }
    }

    /// Finds each tag's share: the treebank's counts, smoothed by the guess. Returns the sum of those counts.
    fn estimate(&self, lower: &str, casing: Casing, Buffers { keys, shares, listed }: &mut Buffers) -> f32 {
        keys.clear();
        Evidence::spelling(lower, casing, keys);
        self.evidence.relatives(lower, casing, keys);
        guesser::guess(self.guesser, self.tagset, keys, shares);

        listed.clear();
        listed.extend(self.lexicon.readings(lower).filter_map(|reading| self.tagset.number(reading.tag)));
        listed.dedup();
        if !listed.is_empty() {
            let even = 0.1 / listed.len() as f32;
            let total: f32 = listed.iter().map(|&tag| shares[tag] + even).sum();
            let odds = LEXICON_SHARE / (1.0 - LEXICON_SHARE);
            listed.iter().for_each(|&tag| shares[tag] += odds * (shares[tag] + even) / total);
            normalise(shares);
        }

        let mut count = 0.0;
        for reading in self.treebank.readings(lower) {
            if let Some(tag) = self.tagset.number(reading.tag) {
                let weight = reading.count as f32 * casing.likeness(reading.casing);
                shares[tag] += weight / GUESS_COUNT;
                count += weight;
            }
        }
        normalise(shares);
        count
    }
}
