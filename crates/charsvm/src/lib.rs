//! Tells a short form's senses apart by the characters around it, with a one-versus-rest linear SVM.
//!
//! ```
//! use charsvm::{Context, Example, Params, Scratch};
//!
//! let notes = [("sats 97% on ", "", 0), ("95% on ", " today", 0), ("sats low on ", "", 0), ("99% on ", "", 0),
//!     ("methotrexate for ", "", 1), ("known ", " on methotrexate", 1), ("treated for ", "", 1), ("tablets for ", "", 1)];
//! let examples: Vec<_> = (0..).zip(notes)
//!     .map(|(group, (left, right, class))| Example { context: Context::new(left, right), class, group })
//!     .collect();
//! let model = Params::new().fit(2, &examples)?;
//!
//! let mut scratch = Scratch::new(); // one per thread; the model is shared
//! assert_eq!(model.predict(&Context::new("sats 91% on ", ""), &mut scratch).class, 0);
//! # Ok::<(), charsvm::FitError>(())
//! ```
//!
//! Characters need no word boundaries, which is the point of the Japanese paper (Shinohara et al., 2013). Each
//! [`Feature`] is hashed, and a caller can add a dense vector, such as the topic.
//!
//! Every block of features gets machines of its own. A softmax over their scores on held-out groups then sets both how
//! much each block counts and how sure the model is, and all of it folds into one table of weights. Classes are
//! balanced, so probabilities assume equal priors. [`Models`] keeps many models in one file.

mod features;
mod fit;
mod model;
mod models;
mod solver;

pub use features::{Context, Feature};
pub use fit::{Example, FitError, Params};
pub use model::{Model, Prediction, Scratch};
pub use modelfile::{ReadError, Stored};
pub use models::Models;
pub use solver::Solver;
