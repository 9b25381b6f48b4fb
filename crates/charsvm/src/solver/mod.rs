//! Fits one binary linear machine.

mod dual;
#[cfg(feature = "linfa")]
mod kernel;

use serde::{Deserialize, Serialize};

/// How each machine is fitted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Solver {
    /// Dual coordinate descent on sparse rows (Hsieh et al., 2008), with the squared hinge loss.
    #[default]
    Dual,
    /// The same with the plain hinge loss, which takes more passes.
    DualHinge,
    /// linfa-svm, with the hinge loss. It builds a dense kernel, so it suits a few thousand examples at most.
    #[cfg(feature = "linfa")]
    Linfa,
}

/// One example in one block of features.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row<'a> {
    /// Distinct places, which come after the dense values.
    pub sparse: Vec<(u32, f32)>,
    pub dense: &'a [f32],
}

/// An example for one machine.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample<'a> {
    pub row: &'a Row<'a>,
    pub positive: bool,
    pub cost: f32,
}

/// A hyperplane.
#[derive(Clone, Debug)]
pub(crate) struct Machine {
    pub weights: Vec<f32>,
    pub bias: f32,
}

impl Solver {
    /// `width` counts the dense values and the sparse places.
    pub(crate) fn fit(self, samples: &[Sample<'_>], width: usize, tolerance: f32) -> Machine {
        let positives = samples.iter().filter(|sample| sample.positive).count();
        if positives == 0 || positives == samples.len() {
            return Machine { weights: vec![0.0; width], bias: if positives == 0 { -1.0 } else { 1.0 } };
        }
        match self {
            Self::Dual | Self::DualHinge => dual::fit(samples, width, tolerance, self == Self::Dual),
            #[cfg(feature = "linfa")]
            Self::Linfa => kernel::fit(samples, width, tolerance),
        }
    }
}

const LANES: usize = 16;

/// Summed in a fixed number of lanes, so that it vectorises and every instruction set gives the same result.
#[inline(always)]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    let len = a.len().min(b.len());
    let ((a, a_rest), (b, b_rest)) = (a[..len].as_chunks::<LANES>(), b[..len].as_chunks::<LANES>());
    let mut lanes = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        (0..LANES).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    let quarters: [f32; 4] = std::array::from_fn(|i| (lanes[i] + lanes[i + 8]) + (lanes[i + 4] + lanes[i + 12]));
    quarters.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

impl Machine {
    #[inline(always)]
    pub(crate) fn score(&self, row: &Row<'_>) -> f32 {
        let product = |&(place, value): &(u32, f32)| self.weights[place as usize] * value;
        // Four sums, so that no addition waits for the one before.
        let (fours, rest) = row.sparse.as_chunks::<4>();
        let mut sums = [self.bias, dot(row.dense, &self.weights), rest.iter().map(product).sum(), 0.0];
        for four in fours {
            (0..4).for_each(|nth| sums[nth] += product(&four[nth]));
        }
        sums.iter().sum()
    }

    /// Adds `step` times a row to the weights.
    #[inline(always)]
    fn add(&mut self, step: f32, row: &Row<'_>) {
        self.weights.iter_mut().zip(row.dense).for_each(|(weight, value)| *weight += step * value);
        row.sparse.iter().for_each(|&(place, value)| self.weights[place as usize] += step * value);
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn two_points_have_the_known_optimum() {
        let rows = [1.0, -1.0].map(|value| Row { sparse: vec![(0, value)], dense: &[] });
        let samples = [0, 1].map(|nth| Sample { row: &rows[nth], positive: nth == 0, cost: 0.25 });
        // The minima of w²/2 + 2C(1 - w)² and w²/2 + 2C(1 - w).
        for solver in [Solver::Dual, Solver::DualHinge] {
            let machine = solver.fit(&samples, 1, 1e-5);
            assert!((machine.weights[0] - 0.5).abs() < 1e-3 && machine.bias.abs() < 1e-3, "{solver:?} {machine:?}");
        }
    }

    #[cfg(feature = "linfa")]
    #[test]
    fn our_solver_and_linfas_find_the_same_hyperplane() {
        let mut random = rand_xoshiro::SplitMix64::seed_from_u64(1);
        let dense: Vec<[f32; 2]> =
            (0..200).map(|_| [random.gen_range(-1.0..1.0), random.gen_range(-1.0..1.0)]).collect();
        let rows: Vec<_> =
            dense.iter().map(|dense| Row { sparse: vec![(random.gen_range(2..8), 1.0)], dense }).collect();
        let label = |row: &Row<'_>, noise: f32| row.dense[0] + (row.sparse[0].0 % 2) as f32 - 0.5 + noise > 0.0;
        let samples: Vec<_> = rows
            .iter()
            .map(|row| Sample { row, positive: label(row, random.gen_range(-0.5..0.5)), cost: 1.0 })
            .collect();
        let [ours, theirs] = [Solver::DualHinge, Solver::Linfa].map(|solver| solver.fit(&samples, 8, 1e-3));
        let gap = rows.iter().map(|row| (ours.score(row) - theirs.score(row)).abs()).fold(0.0, f32::max);
        assert!(gap < 0.05 && ours.weights[0] > 1.0, "{gap} {ours:?} {theirs:?}");
    }
}
