//! The public data sets that language packs and measurements are made from, and the code that gets them.
//!
//! ```
//! use datasets::{CommercialUse, Dataset, Store};
//!
//! let treebank = Dataset::named("ud-pl-pdb")?;
//! assert_eq!(treebank.commercial_use, CommercialUse::Forbidden);
//! assert_eq!(treebank.unchecked, ["pl_pdb-ud-train.conllu"]);
//!
//! let store = Store::Archives("archives".into());
//! match store.fetch_only(treebank, &["*.conllu", "LICENSE.txt"]) {
//!     Ok(files) => files.matching("*.conllu").for_each(|(path, bytes)| println!("{path}: {}", bytes.len())),
//!     Err(error) => println!("{error}"), // It says how to make the archive.
//! }
//! # Ok::<(), datasets::UnknownDataset>(())
//! ```
//!
//! Each data set is part of a GitHub repository at one commit. A [`Store`] gets it from there, or from a folder of
//! archives, and checks it against the same SHA-256 checksums either way. The exceptions are named by
//! [`Files::unchecked`]. Nothing is written to the disk. Without the `network` feature, only archives can be read.
//!
//! # Patterns
//!
//! A pattern is a path in the repository. As in a shell, `*` stands for any part of one name, but not a leading dot.

mod archive;
mod error;
mod files;
mod list;
#[cfg(feature = "network")]
mod network;
mod pattern;
mod store;
mod wordfreq;

pub use error::{Cause, FetchError, UnknownDataset};
pub use files::Files;
pub use list::{CommercialUse, Content, Dataset};
#[cfg(feature = "network")]
pub use network::{Network, Progress};
pub use store::Store;
pub use wordfreq::{WordFrequencies, WordfreqError};
