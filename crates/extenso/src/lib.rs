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
pub mod record;
mod render;
mod space;
mod words;

pub use discover::{Fitted, Pair, fit as fit_discovery};
pub use error::Error;
pub use expand::{Expander, Flag, Mention, Reading, Settings as ExpandSettings};
pub use glossary::{Glossary, Origin, Sense, key_of};
pub use ingest::{Batches, Keep, MIN_NOTES, read_corpus};
pub use language::Language;
pub use learn::{LabelledNote, Settings as LearnSettings, Stage, learn};
pub use model::{Destination, Model, Suggestion, Summary};
pub use render::Style;
pub use space::fit_space;

pub(crate) fn tune(name: &'static str, default: f32) -> f32 {
    static SET: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| {
        std::env::var("TUNE")
            .unwrap_or_default()
            .split(',')
            .filter_map(|it| it.split_once('='))
            .map(|(k, v)| (k.into(), v.parse().unwrap()))
            .collect()
    });
    SET.iter().find(|it| it.0 == name).map_or(default, |it| it.1)
}
