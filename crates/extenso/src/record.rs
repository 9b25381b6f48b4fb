//! Results as JSON Lines, with offsets in code points.

use std::ops::Range;

use levnorm::Definition;
use notes::Note;
use serde::Serialize;

use crate::{Flag, Mention, Origin, Reading};

/// Turns byte offsets into code points. Each costs only the distance from the one before.
struct CodePoints<'a> {
    text: &'a str,
    byte: usize,
    point: usize,
}

impl<'a> CodePoints<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, byte: 0, point: 0 }
    }

    fn at(&mut self, byte: usize) -> usize {
        let between = self.text[self.byte.min(byte)..self.byte.max(byte)].chars().count();
        self.point = if byte > self.byte { self.point + between } else { self.point - between };
        self.byte = byte;
        self.point
    }

    fn of(&mut self, span: &Range<usize>) -> (usize, usize) {
        (self.at(span.start), self.at(span.end))
    }
}

#[derive(Serialize)]
struct Expanded<'a> {
    id: &'a str,
    mentions: Vec<MentionRecord<'a>>,
}

#[derive(Serialize)]
struct MentionRecord<'a> {
    start: usize,
    end: usize,
    short: &'a str,
    long: Option<&'a str>,
    confidence: f32,
    source: Option<Origin>,
    flags: &'a [Flag],
    alternatives: Vec<Alternative<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plain: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    concept: Option<&'a str>,
}

#[derive(Serialize)]
struct Alternative<'a> {
    long: &'a str,
    confidence: f32,
    source: Origin,
}

#[derive(Serialize)]
struct Defined<'a> {
    id: &'a str,
    pairs: Vec<Pair<'a>>,
}

#[derive(Serialize)]
struct Pair<'a> {
    short: &'a str,
    long: &'a str,
    start: usize,
    end: usize,
}

/// Rounded down, so that a mention under the threshold never seems to reach it.
fn rounded(confidence: f32) -> f32 {
    (confidence * 1000.0 + 1e-4).floor() / 1000.0
}

/// Appends any record as one line.
pub fn write_line(record: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, record).expect("a record is plain data");
    out.push(b'\n');
}

/// Appends the record of a note's mentions.
pub fn write_mentions<'a>(note: &'a Note, mentions: &'a [Mention<'_>], out: &mut Vec<u8>) {
    let mut points = CodePoints::new(&note.text);
    let record = |mention: &'a Mention<'_>| {
        let ((start, end), reading) = (points.of(&mention.span), mention.reading.as_ref());
        let alternative =
            |it: &'a Reading<'_>| Alternative { long: &it.long, confidence: rounded(it.confidence), source: it.origin };
        MentionRecord {
            start,
            end,
            short: &note.text[mention.span.clone()],
            long: reading.map(|reading| &*reading.long),
            confidence: rounded(mention.confidence),
            source: reading.map(|reading| reading.origin),
            flags: &mention.flags,
            alternatives: mention.alternatives.iter().map(alternative).collect(),
            plain: reading.and_then(|reading| reading.plain),
            concept: reading.and_then(|reading| reading.concept),
        }
    };
    write_line(&Expanded { id: &note.id, mentions: mentions.iter().map(record).collect() }, out);
}

/// Appends the record of a note's definitions. The offsets are those of the short form.
pub fn write_definitions(note: &Note, definitions: &[Definition], out: &mut Vec<u8>) {
    let mut points = CodePoints::new(&note.text);
    let pair = |Definition { short, long }: &Definition| {
        let (start, end) = points.of(short);
        Pair { short: &note.text[short.clone()], long: &note.text[long.clone()], start, end }
    };
    write_line(&Defined { id: &note.id, pairs: definitions.iter().map(pair).collect() }, out);
}
