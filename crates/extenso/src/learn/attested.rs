//! What the notes' own definitions and the user's labels say about each short form.

use std::{collections::BTreeMap, ops::Range};

use corpus::Corpus;

use super::LabelledNote;
use crate::glossary::{folded, key_of};
use crate::words::{Mark, NoteWords, Words, ids_of};
use crate::{Language, Origin};

const BRACKETS_PER_DEFINITION: usize = 10;

/// A short form and its long form, as one note defines them.
pub(super) type Definition = (Box<str>, Box<str>);

pub(super) fn definitions(text: &str, language: &Language) -> Vec<Definition> {
    let pair = |found: levnorm::Definition| {
        (text[found.short].into(), text[found.long].split_whitespace().collect::<Vec<_>>().join(" ").into())
    };
    language.definer().find(text).into_iter().map(pair).collect()
}

/// One sense of a form, and where it is attested.
#[derive(Debug)]
pub(super) struct Attested<'a> {
    pub short: String,
    pub long: String,
    pub origin: Origin,
    /// The corpus's notes that define it, in order.
    pub notes: Vec<u32>,
    /// Whether the form is in brackets far more often than it is defined, as a maker's name is: `tablets (MSD)`.
    pub is_chance: bool,
    /// Labelled mentions: the note's number, its words, and the place.
    pub mentions: Vec<(u32, &'a Masked<'a>, Range<usize>)>,
}

/// A labelled note as the corpus would hold it: without the words that are rare there.
#[derive(Debug)]
pub(super) struct Masked<'a> {
    words: NoteWords,
    corpus: &'a Corpus,
}

impl<'a> Masked<'a> {
    pub(super) fn new(note: &LabelledNote, corpus: &'a Corpus, language: &Language) -> Self {
        Self { words: NoteWords::of(&note.text, language), corpus }
    }
}

impl Words for Masked<'_> {
    fn len(&self) -> usize {
        self.words.len()
    }

    fn key(&self, at: usize) -> &str {
        self.corpus.id(self.words.key(at)).map_or("", |id| self.corpus.word(id))
    }

    fn mark(&self, at: usize) -> Mark {
        if self.key(at).is_empty() { Mark::default() } else { self.words.mark(at) }
    }
}

/// The attested senses of each form, by key.
pub(super) type Attestations<'a> = BTreeMap<String, Vec<Attested<'a>>>;

/// A definition that holds a rare word or a number is left out.
pub(super) fn gather<'a>(
    corpus: &Corpus,
    language: &Language,
    defined: &[Vec<Definition>],
    labelled: impl Iterator<Item = (&'a LabelledNote, &'a Masked<'a>)>,
) -> Attestations<'a> {
    let mut senses = BTreeMap::<(String, Origin, String), Attested<'a>>::new();
    let new = |short: &str, long: &str, origin| Attested {
        short: short.into(),
        long: long.into(),
        origin,
        notes: Vec::new(),
        is_chance: false,
        mentions: Vec::new(),
    };
    for (number, (note, masked)) in (0..).zip(labelled) {
        for (bytes, long) in &note.mentions {
            let (short, span) = (&note.text[bytes.clone()], masked.words.covering(bytes));
            if !span.is_empty() && !key_of(short).is_empty() {
                let sense = senses
                    .entry((key_of(short), Origin::Labels, folded(long)))
                    .or_insert_with(|| new(short, long, Origin::Labels));
                sense.mentions.push((number, masked, span));
            }
        }
    }
    let is_common = |form: &str| {
        ids_of(form, corpus, language).is_some_and(|ids| ids.iter().all(|&id| corpus.word(id) != crate::words::NUMBER))
    };
    for (note, definitions) in (0..).zip(defined) {
        for (short, long) in definitions.iter().filter(|(short, long)| is_common(short) && is_common(long)) {
            let sense = senses
                .entry((key_of(short), Origin::Definition, folded(long)))
                .or_insert_with(|| new(short, long, Origin::Definition));
            // Capitals that only some notes give it are those of a heading or a sentence's start.
            if long.as_ref() > sense.long.as_str() {
                sense.long = long.to_string();
            }
            if sense.notes.last() != Some(&note) {
                sense.notes.push(note);
            }
        }
    }
    let mut forms = Attestations::new();
    senses.into_iter().for_each(|((key, ..), sense)| forms.entry(key).or_default().push(sense));
    for senses in forms.values_mut() {
        senses.sort_by_key(|sense| std::cmp::Reverse((sense.mentions.len(), sense.notes.len())));
        let bracketed =
            ids_of(&format!("({})", senses[0].short), corpus, language).map_or(0, |ids| corpus.find(&ids).count());
        let is_chance =
            bracketed > BRACKETS_PER_DEFINITION * senses.iter().map(|sense| sense.notes.len()).sum::<usize>();
        senses.iter_mut().for_each(|sense| sense.is_chance = is_chance);
    }
    forms
}
