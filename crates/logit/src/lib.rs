//! Small linear models of a choice: logistic regression, and a softmax over any number of options.
//!
//! Both are one model. Each option of a [`Choices`] is a sparse row, and its probability is proportional to
//! `exp(weights · row)`. A yes-or-no question is a choice between a row and an empty one.
//!
//! ```
//! let mut choices = logit::Choices::new();
//! for answer in [true, true, true, false] {
//!     choices.yes_or_no([(0, 1.0)], answer, 1.0);
//! }
//! let weights = choices.fit(&[0.0], 0.0);
//! assert!((logit::sigmoid(weights[0]) - 0.75).abs() < 1e-3);
//! ```
//!
//! Fitting runs on one thread in a fixed order, so the same input gives the same weights.

mod choices;
mod lbfgs;
mod named;

pub use choices::Choices;
pub use named::{Names, Weights};

/// The probability that has these log-odds.
pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Turns scores into probabilities in place, and returns the logarithm of the sum of their exponentials.
pub fn softmax(scores: &mut [f32]) -> f32 {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = (*score - top).exp());
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    top + total.ln()
}
