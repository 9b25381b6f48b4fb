//! A tagged sentence, in a buffer that can be used again.

use std::{fmt, ops::Range};

use crate::Tag;

/// A word of a [`Sentence`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word<'a> {
    /// The word as written.
    pub form: &'a str,
    /// Its dictionary form.
    pub lemma: &'a str,
    /// Its part of speech and inflection.
    pub tag: Tag,
    /// Whether a space follows it; true where that is not known.
    pub space_after: bool,
}

/// Words with their lemmas and tags.
#[derive(Clone, Default)]
pub struct Sentence {
    /// Whether a new document starts here.
    pub starts_document: bool,
    text: String,
    slots: Vec<Slot>,
}

#[derive(Clone)]
struct Slot {
    form: Range<usize>,
    lemma: Range<usize>,
    tag: Tag,
    space_after: bool,
}

impl Sentence {
    /// An empty sentence.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of words.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// A word, counting from 0.
    #[inline]
    pub fn get(&self, index: usize) -> Option<Word<'_>> {
        self.slots.get(index).map(|slot| self.word(slot))
    }

    /// The words, in order.
    pub fn words(&self) -> impl ExactSizeIterator<Item = Word<'_>> + DoubleEndedIterator + Clone {
        self.slots.iter().map(|slot| self.word(slot))
    }

    /// Adds a word.
    pub fn push(&mut self, word: Word<'_>) {
        let (form, lemma) = (self.store(word.form), self.store(word.lemma));
        self.slots.push(Slot { form, lemma, tag: word.tag, space_after: word.space_after });
    }

    /// Empties the sentence, and keeps its memory.
    pub fn clear(&mut self) {
        self.starts_document = false;
        self.text.clear();
        self.slots.clear();
    }

    pub(crate) fn set_tag(&mut self, index: usize, tag: Tag) {
        self.slots[index].tag = tag;
    }

    pub(crate) fn set_space_after(&mut self, index: usize, space_after: bool) {
        self.slots[index].space_after = space_after;
    }

    /// Makes a word's lemma the first `stem` bytes of its form, followed by `ending`.
    pub(crate) fn set_lemma(&mut self, index: usize, stem: usize, ending: &str, lower_stem: bool) {
        let (start, form) = (self.text.len(), self.slots[index].form.start);
        let mut next = form;
        while let Some(letter) = self.text[next..form + stem].chars().next() {
            next += letter.len_utf8();
            if lower_stem { self.text.extend(letter.to_lowercase()) } else { self.text.push(letter) }
        }
        self.slots[index].lemma = start..self.store(ending).end;
    }

    #[inline]
    fn word(&self, slot: &Slot) -> Word<'_> {
        let (form, lemma) = (&self.text[slot.form.clone()], &self.text[slot.lemma.clone()]);
        Word { form, lemma, tag: slot.tag, space_after: slot.space_after }
    }

    fn store(&mut self, text: &str) -> Range<usize> {
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }
}

impl<'a> FromIterator<Word<'a>> for Sentence {
    fn from_iter<I: IntoIterator<Item = Word<'a>>>(words: I) -> Self {
        let mut sentence = Self::new();
        words.into_iter().for_each(|word| sentence.push(word));
        sentence
    }
}

impl fmt::Debug for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.words()).finish()
    }
}
