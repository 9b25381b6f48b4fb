//! Learns a hospital's shorthand from unlabelled notes, and writes it out in context.
//!
//! ```
//! use extenso_pipeline::{Expander, Style};
//!
//! let expander = Expander::new(Default::default());
//! let note = "Hx of HTN";
//! let mut text = String::new();
//! Style::default().write(note, &expander.mentions(note), &mut text);
//! assert_eq!(text, "Hx [history] of HTN [hypertension]");
//! ```
//!
//! [`learn`] makes a [`Model`] from notes, and an [`Expander`] uses it, with a user's [`Glossary`] and the
//! [`Language`]'s starter. This is the only crate that joins the algorithm crates, and it never prints.

mod choose;
mod discover;
mod error;
mod expand;
mod glossary;
mod ingest;
mod language;
mod learn;
mod model;
mod pack;
pub mod record;
mod render;
mod space;
pub mod terms;
mod words;

pub use discover::{Fitted, Pair, fit as fit_discovery};
pub use error::Error;
pub use expand::{Expander, Flag, Mention, Reading, Settings as ExpandSettings};
pub use glossary::{Glossary, Origin, Sense, key_of};
pub use ingest::{Batches, Keep, MIN_NOTES, read_corpus};
pub use language::Language;
pub use learn::{LabelledNote, Settings as LearnSettings, Stage, learn};
pub use model::{Destination, Model, Suggestion, Summary};
pub use pack::{Credit, Pack, PackSettings, read_treebank};
pub use render::Style;
pub use space::fit_space;
