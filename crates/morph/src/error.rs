//! What can go wrong. Messages give positions, never the text.

#![allow(missing_docs, reason = "the messages say what each variant and field is")]

use crate::Feature;

/// Why a tag, or a part of one, was not understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TagError {
    #[error("unknown part of speech; use a Universal Dependencies one, such as NOUN, PROPN, ADJ or VERB")]
    Pos,
    #[error("unknown feature; use Case, Number, Gender, Definite or VerbForm")]
    Feature,
    #[error("unknown value of {feature}; use one of {}", feature.values().join(", "))]
    Value { feature: Feature },
    #[error("a feature has no value; write features as in Case=Gen|Number=Sing")]
    Syntax,
    #[error("unknown tag; use a Universal Dependencies part of speech, or a {tagset} tag such as {example}")]
    Tagset { tagset: &'static str, example: &'static str },
}

/// Why tagged text, a lexicon or corrections could not be read. Lines count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    #[error("line {line}: {cause}; check that the file is whole and in UTF-8")]
    Io { line: u64, cause: std::io::Error },
    #[error("line {line}: {cause}")]
    Tag { line: u64, cause: TagError },
    #[error("line {line}: expected {expected}; mend or remove the line")]
    Syntax { line: u64, expected: &'static str },
}

/// Why a tagger could not be trained.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    #[error("there are no words to learn from; give at least one tagged sentence")]
    Empty,
    #[error("there are {found} distinct tags, but at most {most} fit; remove a feature from the training data")]
    TooManyTags { found: usize, most: usize },
}
