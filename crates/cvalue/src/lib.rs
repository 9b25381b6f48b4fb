//! Counts phrases, and ranks them by C-value (Frantzi, Ananiadou and Mima, 2000).
//!
//! A phrase gains from length and frequency, and loses for occurring inside longer candidates: "cell carcinoma" ranks
//! low if it is only seen in "basal cell carcinoma".
//!
//! ```
//! use cvalue::{Candidates, Corpus, Measure, Params};
//!
//! let notes = ["basal cell carcinoma", "has basal cell carcinoma", "basal cell carcinoma removed"];
//! let corpus = Corpus::from_texts(&notes, 2)?;
//! let counted = Params::new().min_documents(2).fit(&corpus, Candidates::ngrams(&corpus, 3, |_| true, |_| true));
//! let phrases = counted.phrases();
//! assert_eq!(phrases.text(phrases.ranked(Measure::C)[0]), "basal cell carcinoma");
//! assert_eq!(phrases.counts(phrases.find("cell carcinoma").unwrap()).value(Measure::C), 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Candidates`] says which spans of a [`Corpus`] may be phrases, [`Params::fit`] counts them, and [`Phrases`] is the
//! result, which is saved and mapped through [`Stored`]. It is the same on any number of threads.
//!
//! For tagged text, a [`Grammar`] finds the candidates, and a corpus of lemmas gives artificial base forms, under which
//! a phrase's inflections are counted together. [`Candidates::split_by_npmi`] removes cut-off phrases. Other scores are
//! [`Counts::balanced_value`] for merged corpora, [`Counted::nc_values`], and [`Phrases::shared_with`] a general corpus.

mod candidates;
mod comparison;
mod context;
mod counting;
mod grammar;
mod measure;
mod nesting;
mod phrases;
mod splitting;

pub use candidates::Candidates;
pub use comparison::Shared;
pub use corpus::Corpus;
pub use counting::{Counted, Params};
pub use grammar::{Grammar, GrammarError, Match, Matcher, Tag, Word};
pub use measure::{Counts, Measure};
pub use modelfile::{ReadError, Stored};
pub use phrases::Phrases;
