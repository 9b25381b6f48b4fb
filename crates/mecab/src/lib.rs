//! Splits Japanese into morphemes as MeCab does (Kudo, Yamamoto and Matsumoto, 2004), with the user's own compiled
//! UniDic or IPADIC.
//!
//! ```no_run
//! use mecab::{Class, Dictionary, Scratch};
//! use modelfile::Stored;
//!
//! Dictionary::import("unidic_lite/dicdir")?.save("ja.dictionary")?; // once
//! let dictionary = Dictionary::open("ja.dictionary")?;
//!
//! let mut scratch = Scratch::new(); // one per thread; the dictionary is shared
//! let verb = dictionary.analyse("発熱を認めた", &mut scratch).find(|morpheme| morpheme.class == Class::Verb);
//! assert_eq!(verb.map(|verb| (verb.span, verb.lemma)), Some((9..15, "認める")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Importing keeps MeCab's trie and costs as they are, and cuts each entry's features down to a lemma and a [`Class`].
//! The result is searched in place, so opening it builds nothing.
//!
//! # Layout
//!
//! A [`modelfile`] of kind `mecab`, whose header has the [`Family`] and the sizes that the arrays do not show.
//!
//! | Array | Elements |
//! | --- | --- |
//! | `trie` | `[base, check]` of MeCab's double array, over the bytes of the words |
//! | `trie.euc` | the EUC-JP code of each character below U+10000, or 0; empty if the words are UTF-8 |
//! | `entries` | left id, right id, cost and class (16 bits each), and a row of `lemmas` (32); unknown words last |
//! | `lemmas` | rows of UTF-8; row 0 is empty, and stands for the word as written |
//! | `connections` | the `i16` cost of each right id followed by each left id; the right id runs fastest |
//! | `characters` | MeCab's 32 bits of rules for each character below U+FFFF |
//! | `unknown` | for each category of characters, the start and end of its `entries` |

mod characters;
mod class;
mod dictionary;
mod error;
mod import;
mod lattice;
mod trie;

pub use class::{Class, Family};
pub use dictionary::{Dictionary, Morpheme};
pub use error::ImportError;
pub use lattice::Scratch;
