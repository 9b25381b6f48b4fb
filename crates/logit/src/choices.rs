//! Training data, and its penalised likelihood.

use crate::{lbfgs, softmax};

/// Observed choices among options that are described by sparse `(feature, value)` rows.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    values: Vec<(u32, f32)>,
    options: Vec<Alternative>,
    /// Where each choice's options end, and its weight.
    choices: Vec<(usize, f32)>,
}

#[derive(Clone, Debug)]
struct Alternative {
    values: std::ops::Range<usize>,
    right: bool,
}

impl Choices {
    /// Starts with no choices.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an option to the current choice. Where several are `right`, their total probability is what counts.
    pub fn option(&mut self, row: impl IntoIterator<Item = (u32, f32)>, right: bool) {
        let start = self.values.len();
        self.values.extend(row);
        self.options.push(Alternative { values: start..self.values.len(), right });
    }

    /// Ends the current choice. One with no right option teaches nothing, and is dropped.
    pub fn end_choice(&mut self, weight: f32) {
        let start = self.choices.last().map_or(0, |choice| choice.0);
        if self.options[start..].iter().any(|option| option.right) {
            self.choices.push((self.options.len(), weight));
        } else if let Some(first) = self.options.get(start) {
            self.values.truncate(first.values.start);
            self.options.truncate(start);
        }
    }

    /// Adds an example for logistic regression.
    pub fn yes_or_no(&mut self, row: impl IntoIterator<Item = (u32, f32)>, yes: bool, weight: f32) {
        self.option(row, yes);
        self.option([], !yes);
        self.end_choice(weight);
    }

    /// The weights that maximise the log-likelihood less `penalty / 2` times their squared distance from `prior`.
    ///
    /// # Panics
    /// If a row names a feature that `prior` has no place for.
    pub fn fit(&self, prior: &[f32], penalty: f32) -> Vec<f32> {
        let prior: Vec<f64> = prior.iter().map(|&weight| weight.into()).collect();
        // Dividing each weight by its feature's size evens out the curvature, which L-BFGS needs to be quick.
        let mut scales = vec![f64::from(penalty) + 1e-9; prior.len()];
        self.values.iter().for_each(|&(feature, value)| scales[feature as usize] += f64::from(value * value) / 8.0);
        scales.iter_mut().for_each(|scale| *scale = scale.sqrt().recip());
        let weights_at = |point: &[f64]| -> Vec<f32> {
            (0..prior.len()).map(|feature| (prior[feature] + point[feature] * scales[feature]) as f32).collect()
        };
        let best = lbfgs::minimise(vec![0.0; prior.len()], |point, gradient| {
            let mut loss = self.loss(&weights_at(point), gradient);
            for ((slope, scale), at) in gradient.iter_mut().zip(&scales).zip(point) {
                loss += f64::from(penalty) * (at * scale).powi(2) / 2.0;
                *slope = (*slope + f64::from(penalty) * at * scale) * scale;
            }
            loss
        });
        weights_at(&best)
    }

    fn loss(&self, weights: &[f32], gradient: &mut [f64]) -> f64 {
        gradient.fill(0.0);
        let (mut loss, mut start) = (0.0, 0);
        let (mut all, mut right) = (Vec::new(), Vec::new());
        for &(end, weight) in &self.choices {
            let options = &self.options[std::mem::replace(&mut start, end)..end];
            let row = |option: &Alternative| self.values[option.values.clone()].iter();
            all.clear();
            all.extend(options.iter().map(|option| row(option).map(|&(f, x)| weights[f as usize] * x).sum::<f32>()));
            right.clear();
            right.extend(options.iter().zip(&all).map(|(option, &score)| if option.right { score } else { f32::MIN }));
            loss += f64::from(weight * (softmax(&mut all) - softmax(&mut right)));
            for ((option, expected), observed) in options.iter().zip(&all).zip(&right) {
                let excess = weight * (expected - observed);
                row(option).for_each(|&(feature, value)| gradient[feature as usize] += f64::from(excess * value));
            }
        }
        loss
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_softmax_recovers_the_observed_shares() {
        let mut choices = Choices::new();
        for (winner, times) in [(0, 6.0), (1, 3.0), (2, 1.0), (9, 50.0)] {
            (0..3).for_each(|option| choices.option([(option, 1.0)], option == winner));
            choices.end_choice(times);
        }
        let mut shares = choices.fit(&[0.0; 3], 0.0);
        softmax(&mut shares);
        assert!(shares.iter().zip([0.6, 0.3, 0.1]).all(|(a, b)| (a - b).abs() < 2e-3), "{shares:?}");
    }

    #[test]
    fn the_penalty_pulls_towards_the_prior() {
        let mut choices = Choices::new();
        choices.yes_or_no([(0, 1.0)], true, 1.0);
        let weights = choices.fit(&[0.0, 2.0], 1.0);
        // The root of w = 1 - sigmoid(w).
        assert!((weights[0] - 0.4011).abs() < 2e-3 && weights[1] == 2.0, "{weights:?}");
    }
}
