//! Word spaces: which words and phrases are used alike?
//!
//! ```
//! use wordspace::{Corpus, Method, Params};
//!
//! let notes = ["pt had a fever", "patient had a rash", "the pt had a rash", "the patient had a fever"];
//! let space = Params::new().fit(&Corpus::from_texts(&notes, 1)?)?;
//! assert_eq!(space.nearest("pt", Method::RiPlusRp, 1)?[0].unit, "patient");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`Params`] fits a [`Space`] by Random Indexing (Kanerva et al., 2000) and Random Permutation (Sahlgren et al.,
//!   2008). [`Method`] combines the two as Henriksson et al. (2012) did.
//! - [`Lsa`] fits a [`Space`] of topics.
//! - [`Profiles`] keeps weighted contexts unprojected, for rare phrases, whose cosines are smaller than the noise of a
//!   random projection.
//!
//! Each is saved and mapped through [`Stored`]. Fitting uses all cores, and gives the same bytes on any number.

mod context;
mod error;
mod indexing;
mod kernel;
mod lsa;
mod profiles;
mod search;
mod space;
mod vectors;

pub use context::{Unit, Weighting, Window};
pub use corpus::Corpus;
pub use error::{FitError, QueryError};
pub use indexing::Params;
pub use lsa::Lsa;
pub use modelfile::{ReadError, Stored};
pub use profiles::{Probe, Profiles};
pub use search::{Method, Neighbour};
pub use space::{Algorithm, Space};
pub use vectors::{Precision, Vectors};
