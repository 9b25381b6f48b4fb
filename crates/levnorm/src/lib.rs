//! Matches short forms to long forms.
//!
//! ```
//! use levnorm::{EditWeights, Lexicon, Spelling};
//!
//! let phrases = ["history", "hoax", "shortness of breath", "sick"];
//! let lexicon = Lexicon::new(phrases, Spelling::default(), EditWeights::default());
//! assert_eq!(lexicon.phrase(lexicon.matches("SOB", 10)[0].phrase), "shortness of breath");
//! assert_eq!(levnorm::thesis::rank("hx", ["hoax"], phrases, 10, 0)[0].long, "hoax");
//! ```
//!
//! - [`thesis`] is the published method: a letter filter, then Levenshtein distance.
//! - [`EditWeights`] learns from pairs which letters people keep, and a [`Lexicon`] finds the phrases that could be
//!   shortened to a given form.
//! - [`Ranker`] weighs that with the caller's [`Evidence`] of how both forms are used.
//! - [`Definer`] finds the pairs that a text defines for itself.
//!
//! What is particular to a language comes in through [`Spelling`] and [`DefinerWords`].

mod define;
mod edit;
mod lexicon;
mod rank;
pub mod thesis;

pub use define::{Definer, DefinerWords, Definition};
pub use edit::{Alignment, EditWeights, Spelling};
pub use lexicon::{Lexicon, Match};
pub use modelfile::{ReadError, Stored};
pub use rank::{Evidence, Ranker, ShortForm};
