//! Mentions whose senses a user has labelled.

use std::ops::Range;

use notes::{Encoding, Problem, Source};
use serde::Deserialize;

/// A note with some of its mentions labelled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LabelledNote {
    /// The note.
    pub text: String,
    /// Where each labelled mention is, in bytes, and its long form.
    pub mentions: Vec<(Range<usize>, String)>,
}

#[derive(Deserialize)]
struct Record {
    text: String,
    mentions: Vec<Label>,
}

#[derive(Deserialize)]
struct Label {
    start: usize,
    end: usize,
    short: Option<String>,
    long: Option<Wordings>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Wordings {
    One(String),
    Several(Vec<String>),
}

impl LabelledNote {
    /// Reads the records that `expand` writes, each with its note's `text` added. A mention with no `long` is left out,
    /// and of a list of wordings the first is taken.
    pub fn read(source: &Source, encoding: &'static Encoding) -> Result<Vec<Self>, notes::Error> {
        let reject = |line, why: String| notes::Error::new(&source.name(), Some(line), Problem::Content(why.into()));
        let parse = |(line, value): (u64, serde_json::Value)| {
            let shape = "each line needs `text`, and `mentions` that each have `start`, `end` and `long`";
            Self::new(serde_json::from_value(value).map_err(|_| reject(line, shape.into()))?).map_err(|nth| {
                reject(
                    line,
                    format!(
                        "mention {nth} does not point at its `short`; `start` and `end` count code points of `text`"
                    ),
                )
            })
        };
        notes::json_lines(source, encoding)?.into_iter().map(parse).collect()
    }

    /// Fails with the number of a mention that is out of place.
    fn new(Record { text, mentions: labels }: Record) -> Result<Self, usize> {
        let offsets: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let mut mentions = Vec::new();
        for (nth, label) in (1..).zip(labels) {
            let span = *offsets.get(label.start).ok_or(nth)?..*offsets.get(label.end).ok_or(nth)?;
            if span.is_empty() || label.short.is_some_and(|short| short != text[span.clone()]) {
                return Err(nth);
            }
            let long = label.long.and_then(|long| match long {
                Wordings::One(long) => Some(long),
                Wordings::Several(longs) => longs.into_iter().next(),
            });
            mentions.extend(long.filter(|long| !long.trim().is_empty()).map(|long| (span, long.trim().to_owned())));
        }
        Ok(Self { text, mentions })
    }
}
