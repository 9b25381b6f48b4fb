//! Hashed weights: learned as floats by AdaGrad, and stored as 16-bit integers.
//!
//! A feature's weights for all outputs lie side by side, from a place that its hash picks, so one cache miss serves
//! many outputs.

use modelfile::{Array, ReadError, Reader};
use rand::{SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use xxhash_rust::xxh3::xxh3_64;

/// What a weight of 1 adds to a score.
pub(super) const UNIT: f32 = 1.0 / 2048.0;
/// The longest row, and so the room that a table has after its last place.
const ROW: usize = 2048;

/// The number of weights that are added at once.
pub(super) const BLOCK: usize = 16;
/// Where the sums of squared gradients start, so that a small first gradient makes a small step.
const DAMPING: f32 = 0.5;

/// A weight as learned or as stored.
pub(super) trait Weight: Copy + Into<f32> {}
impl Weight for f32 {}
impl Weight for i16 {}

#[inline]
pub(super) fn hash(text: &str) -> u32 {
    xxh3_64(text.as_bytes()) as u32
}

/// The hash of a feature, whose first part says what kind it is.
#[inline]
pub(super) fn key<const N: usize>(parts: [u32; N]) -> u32 {
    let mix = |state: u64, part| (state.rotate_left(29) ^ u64::from(part)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (parts.into_iter().fold(1, mix) >> 32) as u32
}

/// Where a feature's row starts.
#[inline]
fn place<W>(weights: &[W], key: u32) -> usize {
    ((u64::from(key) * (weights.len() - ROW) as u64) >> 32) as usize
}

/// Adds the start of each feature's row to `sums`, whose length is a multiple of [`BLOCK`].
#[inline]
pub(super) fn add_rows(weights: &[impl Weight], keys: &[u32], sums: &mut [f32]) {
    // Each sum is added in the same order at any vector width, so all processors agree.
    pulp::Arch::new().dispatch(
        #[inline(always)]
        || {
            let (blocks, _) = sums.as_chunks_mut::<BLOCK>();
            for &key in keys {
                let (row, _) = weights[place(weights, key)..].as_chunks::<BLOCK>();
                for (block, row) in blocks.iter_mut().zip(row) {
                    *block = std::array::from_fn(|lane| block[lane] + row[lane].into());
                }
            }
        },
    );
}

/// The score that features give to one output.
#[inline]
pub(super) fn score(weights: &[impl Weight], keys: &[u32], output: usize) -> f32 {
    keys.iter().map(|&key| weights[place(weights, key) + output].into()).sum::<f32>() * UNIT
}

/// Turns scores into probabilities.
pub(super) fn softmax(scores: &mut [f32]) {
    let top = reduce(scores, f32::MIN, higher);
    scores.iter_mut().for_each(|score| *score = if *score > top - 10.0 { (*score - top).exp() } else { 0.0 });
    normalise(scores);
}

pub(super) fn normalise(values: &mut [f32]) {
    let scale = 1.0 / reduce(values, 0.0, |a, b| a + b).max(f32::MIN_POSITIVE);
    values.iter_mut().for_each(|value| *value *= scale);
}

/// Folds in several lanes at once, which the compiler may not do for floats by itself.
#[inline]
pub(super) fn reduce(values: &[f32], start: f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let (blocks, rest) = values.as_chunks::<8>();
    let lanes =
        blocks.iter().fold([start; 8], |lanes, block| std::array::from_fn(|lane| join(lanes[lane], block[lane])));
    lanes.iter().chain(rest).copied().fold(start, join)
}

/// Faster than `f32::max`, which also looks for NaN.
#[inline]
pub(super) fn higher(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// The place of the first highest score.
pub(super) fn best(scores: impl Iterator<Item = f32>) -> usize {
    scores.enumerate().fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best }).0
}

pub(super) fn read(reader: &Reader, name: &str) -> Result<Array<i16>, ReadError> {
    let weights = reader.array(name)?;
    ReadError::ensure(weights.len() > ROW, name)?;
    Ok(weights)
}

/// Weights being learned.
pub(super) struct Learner {
    pub weights: Vec<f32>,
    pub random: Xoshiro256PlusPlus,
    squares: Vec<f32>,
    rate: f32,
}

impl Learner {
    /// Smaller gradients are skipped, which saves time and keeps the table sparse.
    const NEGLIGIBLE: f32 = 0.01;

    pub fn new(places: usize, rate: f32, seed: u64) -> Self {
        let (len, random) = (places.clamp(1 << 14, 1 << 21) + ROW, Xoshiro256PlusPlus::seed_from_u64(seed));
        Self { weights: vec![0.0; len], random, squares: vec![DAMPING; len], rate: rate / UNIT }
    }

    /// The numbers below `len`, in a new order.
    pub fn shuffled(&mut self, len: usize) -> Vec<usize> {
        let mut order: Vec<_> = (0..len).collect();
        order.shuffle(&mut self.random);
        order
    }

    /// Moves the features' weights for an output up its gradient.
    #[inline]
    pub fn update(&mut self, keys: &[u32], output: usize, gradient: f32) {
        if gradient.abs() > Self::NEGLIGIBLE {
            for &key in keys {
                let index = place(&self.weights, key) + output;
                self.squares[index] += gradient * gradient;
                self.weights[index] += self.rate * gradient / self.squares[index].sqrt();
            }
        }
    }

    pub fn finish(self) -> Array<i16> {
        self.weights.iter().map(|&weight| (weight + 0.5f32.copysign(weight)) as i16).collect()
    }
}
