//! Finds the grammar's phrases, and counts them under their artificial base forms.

use std::cmp::Reverse;

use corpus::{Builder, Corpus, Span};
use cvalue::{Candidates, Counted, Counts, Grammar, Matcher};
use foldhash::HashMap;
use morph::Pos;
use rayon::prelude::*;

use super::foreign::english_passages;
use super::text::{Text, Word};
use crate::Error;

/// The most words in a term. Japanese has more, being counted in morphemes.
const MAX_WORDS: u32 = 5;
const MAX_MORPHEMES: u32 = 7;
/// Longer phrases than terms are counted, to show which shorter ones are cut off.
const MAX_COUNTED: u32 = 8;
/// A phrase is cut off if NPMI splitting leaves a smaller share of its occurrences whole.
const LEAST_WHOLE: f32 = 0.1;

/// A text's phrases.
pub(super) struct Inventory {
    pub text: Text,
    /// The text again, position by position, as lemmas.
    pub lemmas: Corpus,
    /// By word: its id in `lemmas`.
    pub lemma_of: Vec<u32>,
    pub counted: Counted,
    pub candidates: Vec<Candidate>,
}

/// A phrase that may be a term.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    /// Among the counted phrases.
    pub number: u32,
    /// How many words come before its head.
    pub head: u32,
    pub counts: Counts,
    /// The share of its occurrences that NPMI splitting leaves whole.
    pub whole: f32,
}

impl Candidate {
    /// The positions of the occurrence that starts at `start`.
    pub(super) fn span(&self, start: u32) -> Span {
        start..start + self.counts.words
    }
}

impl Inventory {
    pub(super) fn new(text: Text, grammar: &Grammar) -> Result<Self, Error> {
        let words = grammar_words(&text, grammar);
        let (lemmas, spans) = (lemmas(&text)?, spans(&text, grammar, &words));
        let (split, counted) =
            rayon::join(|| spans.split_by_npmi(&lemmas), || cvalue::Params::new().fit(&lemmas, spans.clone()));
        let max_words = if text.language.is_unspaced() { MAX_MORPHEMES } else { MAX_WORDS };
        let candidate = |(matcher, phrase): &mut (Matcher<'_>, Vec<_>), number| {
            let (counts, positions) = (counted.phrases().counts(number), counted.positions(number));
            let whole = positions.iter().filter(|&&start| split.contains(start, counts.words as usize)).count();
            let whole = whole as f32 / positions.len() as f32;
            let is_rare_reading = || 2 * counts.frequency < lemmas.count(counted.ids(number, &lemmas)[0]);
            // A word that the grammar mostly rejects is an adjective or a verb that the tagger sometimes gets wrong.
            if counts.words > max_words || if counts.words > 1 { whole < LEAST_WHOLE } else { is_rare_reading() } {
                return None;
            }
            phrase.clear();
            phrase.extend((positions[0]..positions[0] + counts.words).map(|position| words[text.id(position)]));
            let head = if counts.words == 1 { 0 } else { matcher.find(phrase).first()?.head };
            Some(Candidate { number, head, counts, whole })
        };
        let numbers = counted.phrases().numbers().into_par_iter();
        let candidates = numbers.map_init(|| (grammar.matcher(), Vec::new()), candidate).flatten_iter().collect();
        let mut lemma_of = vec![0; text.words.len()];
        text.corpus.tokens().iter().zip(lemmas.tokens()).for_each(|(&word, &lemma)| lemma_of[word as usize] = lemma);
        Ok(Self { text, lemmas, lemma_of, counted, candidates })
    }

    /// A candidate's lemmas.
    pub(super) fn ids(&self, candidate: &Candidate) -> &[u32] {
        self.counted.ids(candidate.number, &self.lemmas)
    }

    pub(super) fn positions(&self, candidate: &Candidate) -> &[u32] {
        self.counted.positions(candidate.number)
    }
}

/// Each word as the grammar sees it.
fn grammar_words(text: &Text, grammar: &Grammar) -> Vec<cvalue::Word> {
    let mut tags = HashMap::default();
    let mut intern = |word: &Word| {
        let tag = *tags.entry((word.tag, word.class)).or_insert_with(|| match (word.tag.pos(), word.class) {
            (Pos::Noun | Pos::Propn | Pos::Adj, _) if !text.is_tagged => grammar.tag("WORD"),
            (_, Some(class)) => grammar.tag(&format!("{}|Class={class:?}", word.tag)),
            (_, None) => grammar.tag(&word.tag.to_string()),
        });
        // Only a word such as `of` may join two runs, or `effusion is small` would be a phrase.
        let joins = !text.is_tagged && text.language.rules().morphology.after_head.has(&word.key);
        grammar.word(&word.key, &word.lemma, if joins { grammar.tag("STOP") } else { tag })
    };
    text.words.iter().map(&mut intern).collect()
}

/// A form always takes the lemma of its commonest reading, so that a slip of the tagger does not split a term in two.
fn lemmas(text: &Text) -> Result<Corpus, Error> {
    let mut readings: HashMap<(&str, &str), u32> = HashMap::default();
    for (word, id) in text.words.iter().zip(0..) {
        // English participles are terms in their own right: `bleeding` is no form of `bled`.
        let keeps_form = word.tag.pos() == Pos::Verb && text.language.code() == "en";
        *readings.entry((&word.key, if keeps_form { &word.key } else { &word.lemma })).or_default() +=
            text.corpus.count(id);
    }
    let mut commonest: HashMap<&str, (u32, Reverse<&str>)> = HashMap::default();
    for ((key, lemma), count) in readings {
        let best = commonest.entry(key).or_default();
        *best = (*best).max((count, Reverse(lemma)));
    }
    let singular = |lemma: &str| {
        let is_word = |base: &str| commonest.contains_key(base) && !text.language.is_stop_word(base) && base.len() > 2;
        text.language.rules().morphology.singular(lemma, is_word).filter(|_| !text.is_tagged)
    };
    let lemma = |word: &Word| {
        let Reverse(lemma) = commonest[&*word.key].1;
        singular(lemma).unwrap_or_else(|| lemma.to_owned())
    };
    let by_id: Vec<String> = text.words.par_iter().map(lemma).collect();

    let (mut builder, documents) = (Builder::new(), Vec::from_iter(0..text.corpus.documents()));
    builder.add(&documents, |&number, document| {
        // No document may be dropped as a repeat now, or positions would shift.
        document.distinguish(&number.to_string());
        text.corpus.document(number).for_each(|position| document.push(&by_id[text.id(position)], 0));
    })?;
    Ok(builder.finish(1))
}

/// The grammatical spans that start and end as a term can, and hold no sign.
fn spans(text: &Text, grammar: &Grammar, words: &[cvalue::Word]) -> Candidates {
    let is_content: Vec<bool> = text.words.par_iter().map(|word| word.is_content(text.language)).collect();
    let is_english = english_passages(text);
    let is_japanese = text.language.is_unspaced();
    let fits = |span: &Span| {
        let (first, last) = (span.start, span.end - 1);
        let is_edge =
            |position| is_content[text.id(position)] || span.len() > 1 && text.word(position).tag.pos() == Pos::Num;
        // In Japanese a space divides phrases, except between words in Latin letters.
        let is_latin = |position| text.word(position).key.is_ascii();
        let is_joined = |at| !is_japanese || !text.has_space_after(at) || is_latin(at) && is_latin(at + 1);
        span.len() <= MAX_COUNTED as usize
            && !is_english[first as usize]
            && is_edge(first)
            && is_edge(last)
            && !text.word(last).is_possessive()
            && !text.word(last).form.ends_with('.')
            && (span.len() > 1 || text.word(first).key.len() > 1)
            && (first..last).all(is_joined)
            && span.clone().all(|position| text.word(position).form.starts_with(char::is_alphanumeric))
    };
    let in_document = |(matcher, sentence): &mut (Matcher<'_>, Vec<_>), number| {
        let (mut spans, document) = (Vec::new(), text.corpus.document(number));
        let mut start = document.start;
        for position in document {
            if !text.word(position).is_end() {
                sentence.push(words[text.id(position)]);
                continue;
            }
            spans
                .extend(matcher.find(sentence).iter().map(|found| start + found.start..start + found.end).filter(fits));
            sentence.clear();
            start = position + 1;
        }
        spans
    };
    let documents = (0..text.corpus.documents()).into_par_iter();
    let found: Vec<_> = documents.map_init(|| (grammar.matcher(), Vec::new()), in_document).collect();
    let mut candidates = Candidates::new(&text.corpus);
    found.into_iter().flatten().for_each(|span| candidates.insert(span));
    candidates
}
