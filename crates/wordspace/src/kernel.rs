//! The inner loops, compiled once for each instruction set and chosen at run time.
//!
//! They are plain loops that the compiler vectorises. Sums of floats go through a fixed number of lanes, so every
//! instruction set gives the same result.

const LANES: usize = 32;

/// Runs `work`, and the kernels that are inlined into it, with the widest instructions that this processor has.
#[inline(always)]
pub(crate) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    pulp::Arch::new().dispatch(work)
}

/// A type that vectors are stored in.
pub(crate) trait Element: Copy + Into<f32> + Sync {
    /// The dot products of one row with `N` queries, which share its loads.
    fn dots<const N: usize>(row: &[Self], queries: [&[Self]; N]) -> [f32; N];
}

impl Element for i8 {
    #[inline(always)]
    fn dots<const N: usize>(row: &[i8], queries: [&[i8]; N]) -> [f32; N] {
        let queries = queries.map(|query| &query[..row.len()]);
        let mut sums = [0i32; N];
        for (at, &value) in row.iter().enumerate() {
            for (sum, query) in sums.iter_mut().zip(queries) {
                *sum = sum.wrapping_add(i32::from(value) * i32::from(query[at]));
            }
        }
        sums.map(|sum| sum as f32)
    }
}

impl Element for f32 {
    #[inline(always)]
    fn dots<const N: usize>(row: &[f32], queries: [&[f32]; N]) -> [f32; N] {
        let (blocks, rest) = row.as_chunks::<LANES>();
        let mut sums = [0.0; N];
        for (sum, query) in sums.iter_mut().zip(queries) {
            let (query_blocks, query_rest) = query.as_chunks::<LANES>();
            let mut lanes = [0.0; LANES];
            for (a, b) in blocks.iter().zip(query_blocks) {
                (0..LANES).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
            }
            *sum = lanes.iter().sum::<f32>() + rest.iter().zip(query_rest).map(|(a, b)| a * b).sum::<f32>();
        }
        sums
    }
}

/// Adds `scale` times `row` to `sum`.
#[inline(always)]
pub(crate) fn add_scaled<T: Element>(sum: &mut [f32], scale: f32, row: &[T]) {
    for (sum, &value) in sum.iter_mut().zip(row) {
        *sum += scale * value.into();
    }
}

/// Rounds `row` to bytes that use the whole range, and returns what one step is worth.
#[inline(always)]
pub(crate) fn quantise(row: &[f32], bytes: &mut [i8]) -> f32 {
    // The bits of non-negative floats order as the floats do, and integer maxima vectorise.
    let step = f32::from_bits(row.iter().fold(0, |most, value| value.abs().to_bits().max(most))) / 127.0;
    let per_step = if step > 0.0 { step.recip() } else { 0.0 };
    // Adding 1.5 × 2²³ leaves the rounded integer in the low bits; `as i8` on a float would not vectorise.
    for (byte, value) in bytes.iter_mut().zip(row) {
        *byte = (value * per_step + 12_582_912.0).to_bits() as i8;
    }
    step
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

        #[test]
        fn kernels_agree_with_scalar_arithmetic(pairs in prop::collection::vec((-127i8..=127, -127i8..=127), 0..200)) {
            let expected = pairs.iter().map(|&(a, b)| i64::from(a) * i64::from(b)).sum::<i64>() as f32;
            let (a, b): (Vec<i8>, Vec<i8>) = pairs.into_iter().unzip();
            let floats = |bytes: &[i8]| bytes.iter().map(|&byte| f32::from(byte)).collect::<Vec<_>>();
            prop_assert_eq!(vectorised(|| i8::dots(&a, [&b, &b])), [expected; 2]);
            prop_assert_eq!(vectorised(|| f32::dots(&floats(&a), [&floats(&b)])), [expected]);

            let mut bytes = vec![0; a.len()];
            let step = vectorised(|| quantise(&floats(&a), &mut bytes));
            prop_assert!(floats(&a).iter().zip(floats(&bytes)).all(|(a, b)| (a - b * step).abs() <= step * 0.501));
        }
    }
}
