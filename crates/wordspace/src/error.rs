//! Why a space could not be fitted or queried.

use crate::Algorithm;

/// Why a space could not be fitted.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
pub enum FitError {
    #[error("the dimension is {found}; choose one from {least} to {most}")]
    Dimension { found: usize, least: usize, most: usize },
    #[error("the window is {left}+{right}; it needs at least one word, and at most {most} a side")]
    Window { left: usize, right: usize, most: usize },
    #[error("neither RI nor RP is asked for; give one of them a window")]
    NothingToFit,
}

/// Why a space could not answer.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
pub enum QueryError {
    #[error("the space has no {0} vectors; choose another method, or train it with them")]
    Missing(Algorithm),
}
