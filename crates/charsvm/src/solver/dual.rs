//! Dual coordinate descent with shrinking: algorithm 3 of Hsieh et al. (2008). The bias is one more feature.

use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::{Machine, Sample, dot};

const MAX_PASSES: usize = 1000;

struct Coordinate<'a> {
    sample: &'a Sample<'a>,
    alpha: f32,
    upper: f32,
    /// What the loss adds to the diagonal of the kernel.
    ridge: f32,
    curvature: f32,
}

pub(super) fn fit(samples: &[Sample<'_>], width: usize, tolerance: f32, squared: bool) -> Machine {
    let coordinate = |sample| {
        let &Sample { row, cost, .. } = sample;
        let (upper, ridge) = if squared { (f32::INFINITY, 0.5 / cost) } else { (cost, 0.0) };
        let square = dot(row.dense, row.dense) + row.sparse.iter().map(|entry| entry.1 * entry.1).sum::<f32>();
        Coordinate { sample, alpha: 0.0, upper, ridge, curvature: square + 1.0 + ridge }
    };
    let mut coordinates: Vec<_> = samples.iter().map(coordinate).collect();
    vectorised(
        #[inline(always)]
        || descend(&mut coordinates, width, tolerance),
    )
}

/// The bound makes `work` a closure that is called once, which is what lets it inline into the vector code.
fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    pulp::Arch::new().dispatch(work)
}

#[inline(always)]
fn descend(coordinates: &mut [Coordinate<'_>], width: usize, tolerance: f32) -> Machine {
    let mut machine = Machine { weights: vec![0.0; width], bias: 0.0 };
    let mut random = SplitMix64::seed_from_u64(0);
    let mut active = coordinates.len();
    // The range of the last pass's projected gradients. A coordinate at a bound and outside it is set aside.
    let (mut low, mut high) = (f32::NEG_INFINITY, f32::INFINITY);
    for _ in 0..MAX_PASSES {
        let (mut least, mut most) = (0.0f32, 0.0f32);
        (1..active)
            .for_each(|nth| coordinates.swap(nth, ((u64::from(random.next_u32()) * (nth as u64 + 1)) >> 32) as usize));
        let mut nth = 0;
        while nth < active {
            let it = &mut coordinates[nth];
            let sign = if it.sample.positive { 1.0 } else { -1.0 };
            let gradient = sign * machine.score(it.sample.row) - 1.0 + it.ridge * it.alpha;
            if it.alpha == 0.0 && gradient > high || it.alpha == it.upper && gradient < low {
                active -= 1;
                coordinates.swap(nth, active);
                continue;
            }
            let alpha = (it.alpha - gradient / it.curvature).clamp(0.0, it.upper);
            if alpha != it.alpha {
                (least, most) = (least.min(gradient), most.max(gradient));
                let step = sign * (alpha - std::mem::replace(&mut it.alpha, alpha));
                machine.add(step, it.sample.row);
                machine.bias += step;
            }
            nth += 1;
        }
        if most - least > tolerance {
            (low, high) =
                (if least < 0.0 { least } else { f32::NEG_INFINITY }, if most > 0.0 { most } else { f32::INFINITY });
        } else if active < coordinates.len() {
            (active, low, high) = (coordinates.len(), f32::NEG_INFINITY, f32::INFINITY);
        } else {
            break;
        }
    }
    machine
}
