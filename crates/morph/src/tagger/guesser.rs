//! Guesses a word's tags out of context, by logistic regression.

use modelfile::Array;
use rand::Rng;

use super::{
    casing::Casing,
    dictionary::Entry,
    evidence::Evidence,
    tagset::{ATOMS, Tagset},
    weights::{BLOCK, Learner, UNIT, Weight, add_rows, softmax},
};

/// Tags beyond these belong to few words, which the dictionary has.
const MAX_GUESSED: usize = 208;
const EPOCHS: usize = 3;
const RATE: f32 = 0.05;
const DROPOUT: f64 = 0.15;

/// Replaces `guess` with the probability of each tag.
pub(super) fn guess(weights: &[impl Weight], tagset: &Tagset, keys: &[u32], guess: &mut Vec<f32>) {
    let (guessed, mut sums) = (tagset.len().min(MAX_GUESSED), [0.0; ATOMS + MAX_GUESSED]);
    add_rows(weights, keys, &mut sums[..(ATOMS + guessed).next_multiple_of(BLOCK)]);
    guess.clear();
    guess.extend((0..guessed).map(|tag| (sums[ATOMS + tag] + tagset.shared(tag, &sums)) * UNIT));
    softmax(guess);
    guess.resize(tagset.len(), 0.0);
}

/// Learns from distinct words, since an unknown word is more like the rare ones than the common.
pub(super) fn fit(entries: &[(Entry<'_>, u32)], tagset: &Tagset, evidence: Evidence<'_>, seed: u64) -> Array<i16> {
    let mut learner = Learner::new(entries.len() * tagset.len() * 2, RATE, seed);
    let (mut keys, mut gradients) = (Vec::new(), Vec::new());
    for _ in 0..EPOCHS {
        for index in learner.shuffled(entries.len()) {
            let entry = entries[index].0;
            let Some(gold) = tagset.number(entry.tag).filter(|&tag| tag < MAX_GUESSED) else { continue };
            let casing = match learner.random.gen_range(0..16) {
                0 => Casing::Shouted,
                1 if !matches!(entry.casing, Casing::Upper | Casing::Mixed) => Casing::Heading,
                _ => entry.casing,
            };
            keys.clear();
            Evidence::spelling(entry.lower, casing, &mut keys);
            // Many medical words are in no list, so the spelling must be able to do alone.
            if !learner.random.gen_bool(DROPOUT) {
                evidence.relatives(entry.lower, casing, &mut keys);
            }
            keys.retain(|_| !learner.random.gen_bool(DROPOUT));
            guess(&learner.weights, tagset, &keys, &mut gradients);
            gradients[gold] -= 1.0;
            let mut shared = [0.0; ATOMS];
            for (tag, &gradient) in gradients.iter().enumerate().filter(|(_, gradient)| **gradient != 0.0) {
                learner.update(&keys, ATOMS + tag, -gradient);
                tagset.atoms(tag).into_iter().for_each(|atom| shared[atom] -= gradient);
            }
            shared.into_iter().enumerate().for_each(|(atom, gradient)| learner.update(&keys, atom, gradient));
        }
    }
    learner.finish()
}
