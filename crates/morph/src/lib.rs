//! Tags and lemmas, from a tagger trained on Universal Dependencies (UD) or from text that is already tagged.
//!
//! ```
//! use morph::{Conllu, Params, Pos, Scratch, Sentence};
//!
//! let treebank = "1\tKidneys\tkidney\tNOUN\t_\tNumber=Plur\t_\t_\t_\t_\n\
//!                 2\thealed\theal\tVERB\t_\tVerbForm=Fin\t_\t_\t_\t_\n";
//! let sentences = Conllu::new(treebank.as_bytes()).collect::<Result<Vec<_>, _>>()?;
//! let tagger = Params::new().fit(&sentences)?;
//!
//! let (mut scratch, mut tagged) = (Scratch::new(), Sentence::new()); // one per thread; the tagger is shared
//! tagger.tag(&["KIDNEYS", "HEALED"], &mut scratch, &mut tagged);
//! let first = tagged.get(0).unwrap();
//! assert_eq!((first.lemma, first.tag.pos()), ("kidney", Pos::Noun));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The [`Tagger`] knows no language: it learns from sentences, and optionally from a word list and a [`Lexicon`].
//! [`Corrections`] mend its systematic errors. [`Conllu`] and [`Sprakbanken`] read tagged text into the same
//! [`Sentence`] that the tagger fills, and a grammar asks each [`Tag`] about a [`Value`] or a [`Feature`].

mod corrections;
mod error;
mod feature;
mod lexicon;
mod pos;
mod read;
mod sentence;
mod tag;
mod tagger;
mod tagsets;

pub use corrections::Corrections;
pub use error::{FitError, ParseError, TagError};
pub use feature::{Feature, Value};
pub use lexicon::Lexicon;
pub use modelfile::{ReadError, Stored};
pub use pos::Pos;
pub use read::{Conllu, Sprakbanken};
pub use sentence::{Sentence, Word};
pub use tag::Tag;
pub use tagger::{Accuracy, Params, Scratch, Tagger};
