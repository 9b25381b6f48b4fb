//! Gathers one short form's examples, and fits its classifier.
//!
//! Examples come from reverse substitution (a long form's context is taken for its short form's), from notes that
//! define the form, and from labels.

use std::ops::Range;

use charsvm::{Example, Feature};
use corpus::{Corpus, Span};

use super::attested::Attested;
use super::training::{MAX_EXAMPLES, Trainer};
use crate::choose::{BACKGROUND, Form, Surroundings};
use crate::words::{CorpusNote, NoteWords, Words, spaced};
use crate::{Origin, Sense};

/// A sense that is in fewer notes than this is weighed without the classifier.
const LEAST_NOTES: usize = 2;
/// The most examples of a sense from one note.
const PER_NOTE: usize = 20;

/// The nearest characters decide in dictated notes, and the topic in articles. Each form finds its own mix.
const BLOCKS: [&[Feature]; 3] = [
    &[Feature::Adjacent { reach: 14 }, Feature::Ngrams { window: 20, shortest: 4, longest: 4 }],
    &[Feature::Words { window: 400 }],
    &[Feature::Dense],
];
/// The same for Japanese, where one character or two, kana among them, say as much as a word.
const UNSPACED_BLOCKS: [&[Feature]; 3] = [
    &[Feature::Adjacent { reach: 3 }, Feature::Ngrams { window: 10, shortest: 1, longest: 2 }],
    &[Feature::Ngrams { window: 100, shortest: 1, longest: 2 }],
    &[Feature::Dense],
];
/// Labelled notes are numbered from here, apart from the corpus's.
const FIRST_LABELLED: u32 = 1 << 31;

/// An example's surroundings, and its note.
type Seen = (Surroundings, u32);

/// Spans that are in order, grouped by their note.
fn by_note(corpus: &Corpus, spans: Vec<Span>) -> Vec<(u32, Vec<Span>)> {
    let mut notes: Vec<(u32, Vec<Span>)> = Vec::new();
    for span in spans {
        match notes.last_mut() {
            Some((note, own)) if span.start < corpus.document(*note as usize).end => own.push(span),
            _ => notes.push((corpus.document_at(span.start) as u32, vec![span])),
        }
    }
    notes
}

impl Trainer<'_> {
    /// For each sense, the notes that define the form so.
    fn defining_notes(&self, form: &Form, attested: &[Attested<'_>]) -> Vec<Vec<u32>> {
        let mut notes = vec![Vec::new(); form.senses.len()];
        for attested in attested {
            if let Some(sense) =
                form.senses.iter().position(|sense| sense.means(&attested.long, self.settings.language))
            {
                notes[sense].extend(&attested.notes);
            }
        }
        notes
    }

    /// The classes' names and the classifier, unless no sense has examples. Each sense gets about `most`.
    pub(super) fn classifier(
        &self,
        form: &Form,
        mentions: &[Span],
        attested: &[Attested<'_>],
        most: usize,
    ) -> Option<(Vec<String>, charsvm::Model)> {
        let keys =
            |long: &str| NoteWords::of(long, self.settings.language).keys().map(String::from).collect::<Vec<_>>();
        let mut hidden: Vec<_> =
            form.senses.iter().flat_map(Sense::wordings).map(keys).filter(|keys| !keys.is_empty()).collect();

        hidden.push(form.keys.clone());
        let notes = self.defining_notes(form, attested);
        let places: Vec<_> =
            (0..form.senses.len()).map(|sense| self.places(form, sense, mentions, &notes[sense], most)).collect();
        let mut classes: Vec<Vec<Seen>> = Vec::new();
        for (sense, places) in form.senses.iter().zip(&places) {
            let mut seen: Vec<_> = places.iter().map(|span| self.seen(span, &hidden)).collect();
            let is_own = |it: &&Attested<'_>| sense.wordings().any(|own| own.eq_ignore_ascii_case(&it.long));
            let labelled = attested.iter().filter(is_own).flat_map(|it| &it.mentions);
            // Labels are the real thing, so they weigh as much as all the substitutes together, up to a point.
            let copies = (seen.len() / labelled.clone().count().max(1)).clamp(1, 10);
            for (note, words, span) in labelled {
                seen.extend(std::iter::repeat_n(
                    (self.surroundings(*words, span, &hidden), FIRST_LABELLED + note),
                    copies,
                ));
            }
            if seen.chunk_by(|a, b| a.1 == b.1).count() < LEAST_NOTES {
                seen.clear();
            }
            classes.push(seen);
        }
        classes.iter().find(|seen| !seen.is_empty())?;
        let mut names: Vec<String> = form.senses.iter().map(|sense| sense.long.clone()).collect();
        // A user's glossary lists every sense, so there they are only told from each other.
        if form.senses[0].origin != Origin::Glossary || form.unlisted() > 0.0 || classes.iter().any(Vec::is_empty) {
            names.push(BACKGROUND.into());
            classes.push(self.background(&places.concat(), most).iter().map(|span| self.seen(span, &hidden)).collect());
        }

        let mut examples = Vec::new();
        for (class, seen) in classes.iter().enumerate() {
            examples.extend(seen.iter().map(|(surroundings, note)| Example {
                context: surroundings.context(),
                class,
                group: *note,
            }));
        }
        let blocks = if self.settings.language.is_unspaced() { UNSPACED_BLOCKS } else { BLOCKS };
        let params = charsvm::Params::new()
            .blocks(blocks)
            .solver(self.settings.solver)
            .max_bits(if most > MAX_EXAMPLES { 16 } else { 12 });
        Some((names, params.fit(classes.len(), &examples).expect("the settings are valid and the topics finite")))
    }

    /// Up to `most` places that stand for one sense, spread over as many notes as there are.
    fn places(&self, form: &Form, sense: usize, mentions: &[Span], notes: &[u32], most: usize) -> Vec<Span> {
        let language = self.settings.language;
        let own = &form.senses[sense];
        let mut wordings: Vec<String> = own.wordings().map(String::from).collect();
        let plural = language.rules().morphology.plural(&own.long);
        if !form.senses.iter().any(|other| other.long == plural) {
            wordings.push(plural);
        }
        let mut places: Vec<Span> = Vec::new();
        for wording in &wordings {
            let found = self.occurrences(wording);
            places.extend(spaced(&found, 20 * most).map(|span| self.with_bracket(span, &form.keys)));
        }

        for &note in notes {
            let note = self.corpus.document(note as usize);
            let inside = &mentions[mentions.partition_point(|it| it.start < note.start)
                ..mentions.partition_point(|it| it.start < note.end)];
            places.extend_from_slice(inside);
        }
        places.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        places.dedup_by(|next, kept| next.start < kept.end);

        // Every note's first pick comes before any note's second.
        let notes = by_note(self.corpus, places);
        let each = most.div_ceil(notes.len().max(1)).min(PER_NOTE);
        spaced(&notes, most).flat_map(|(_, spans)| spaced(spans, each)).cloned().collect()
    }

    /// A long form with the `(LF)` that follows it, which no mention has.
    fn with_bracket(&self, span: &Span, keys: &[String]) -> Span {
        let after = self.corpus.tokens()[span.end as usize..].iter().map(|&id| self.corpus.word(id));
        let bracket = std::iter::once("(").chain(keys.iter().map(String::as_str)).chain([")"]);
        span.start..span.end + if after.take(keys.len() + 2).eq(bracket) { keys.len() as u32 + 2 } else { 0 }
    }

    /// Words from all over the corpus.
    fn background(&self, places: &[Span], most: usize) -> Vec<Span> {
        let tokens = self.corpus.tokens().len();
        let count = places.len().clamp(40, most);
        let is_word = |&at: &usize| {
            let key = self.corpus.word(self.corpus.tokens()[at]);
            key.starts_with(char::is_alphabetic) && !self.settings.language.is_stop_word(key)
        };
        let starts = (0..count).map(|nth| (nth * tokens / count, (nth + 1) * tokens / count));
        starts.filter_map(|(start, end)| (start..end).find(is_word)).map(|at| at as u32..at as u32 + 1).collect()
    }

    fn seen(&self, span: &Span, hidden: &[Vec<String>]) -> Seen {
        let (note, span) = CorpusNote::holding(self.corpus, span);
        (self.surroundings(&note, &span, hidden), note.number)
    }

    fn surroundings(&self, words: &impl Words, span: &Range<usize>, hidden: &[Vec<String>]) -> Surroundings {
        let mut surroundings = Surroundings::default();
        surroundings.fill(words, span, hidden, self.topics, self.settings.language);
        surroundings
    }
}
