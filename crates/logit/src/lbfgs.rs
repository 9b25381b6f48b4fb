//! Limited-memory BFGS with a backtracking line search (Nocedal and Wright, 2006, algorithms 7.4 and 7.5).

use std::collections::VecDeque;

const MEMORY: usize = 10;
const MAX_STEPS: usize = 300;
/// Stop when a step gains less than this share of the loss.
const TOLERANCE: f64 = 1e-6;

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn plus(a: &[f64], scale: f64, b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a + scale * b).collect()
}

/// `loss` returns the value at a point, and writes the gradient there.
pub(crate) fn minimise(mut point: Vec<f64>, mut loss: impl FnMut(&[f64], &mut [f64]) -> f64) -> Vec<f64> {
    let mut gradient = vec![0.0; point.len()];
    let mut value = loss(&point, &mut gradient);
    let mut history = VecDeque::new();
    for _ in 0..MAX_STEPS {
        let ascent = precondition(&gradient, &history);
        let slope = dot(&ascent, &gradient);
        let mut next_gradient = gradient.clone();
        let accepted = (0..20).map(|halvings| 0.5f64.powi(halvings)).find_map(|step| {
            let next = plus(&point, -step, &ascent);
            let next_value = loss(&next, &mut next_gradient);
            (next_value <= value - 1e-4 * step * slope).then_some((next, next_value))
        });
        let Some((next, next_value)) = accepted else { break };
        let (moved, turned) = (plus(&next, -1.0, &point), plus(&next_gradient, -1.0, &gradient));
        if dot(&moved, &turned) > 1e-12 {
            history.truncate(MEMORY - 1);
            history.push_front((moved, turned));
        }
        let gain = value - next_value;
        (point, gradient, value) = (next, next_gradient, next_value);
        if gain <= TOLERANCE * value.abs() {
            break;
        }
    }
    point
}

/// Multiplies the gradient by the inverse Hessian that the history, newest first, implies.
fn precondition(gradient: &[f64], history: &VecDeque<(Vec<f64>, Vec<f64>)>) -> Vec<f64> {
    let mut direction = gradient.to_vec();
    let mut alphas = Vec::new();
    for (moved, turned) in history {
        let alpha = dot(moved, &direction) / dot(moved, turned);
        direction = plus(&direction, -alpha, turned);
        alphas.push(alpha);
    }
    let scale = history.front().map_or(1.0, |(moved, turned)| dot(moved, turned) / dot(turned, turned));
    direction.iter_mut().for_each(|x| *x *= scale);
    for ((moved, turned), alpha) in history.iter().zip(alphas).rev() {
        direction = plus(&direction, alpha - dot(turned, &direction) / dot(moved, turned), moved);
    }
    direction
}
