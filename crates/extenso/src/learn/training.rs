//! Trains one short form's classifier, and estimates its senses' shares from its own mentions.
//!
//! Examples come from reverse substitution (a long form's context is taken for its short form's), from notes that
//! define the form, and from labels. How often a long form is written out says little about how often it is meant, so
//! the classifier's classes are balanced, and the shares are found afterwards by expectation-maximisation.

use std::ops::Range;

use charsvm::{Example, Feature};
use corpus::{Corpus, Span};
use wordspace::Space;

use super::Settings;
use super::attested::Attested;
use crate::choose::{BACKGROUND, Form, Likelihoods, Scratch, Surroundings};
use crate::words::{CorpusNote, NoteWords, Words, ids_of, spaced};
use crate::{Origin, Sense};

/// A sense that is in fewer notes than this is weighed without the classifier.
const LEAST_NOTES: usize = 2;
/// Mentions that the shares are estimated from.
const MENTIONS: usize = 400;
const ROUNDS: usize = 20;
/// The shares that a form starts with count as this many mentions.
const PRIOR_MENTIONS: f32 = 10.0;
/// A sense gets about as many examples as its form has mentions, within these bounds, and more if a user asked for it.
const MIN_EXAMPLES: usize = 50;
const MAX_EXAMPLES: usize = 300;
const USERS_EXAMPLES: usize = 2000;
const PER_NOTE: usize = 20;

/// A form's only sense needs no classifier if it has this share.
const SURE: f32 = 0.97;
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

pub(super) struct Trainer<'a> {
    pub corpus: &'a Corpus,
    pub topics: &'a Space,
    pub settings: &'a Settings,
}

/// One form after training.
pub(super) struct Trained {
    pub senses: Vec<Sense>,
    pub classifier: Option<(Vec<String>, charsvm::Model)>,
    /// Its occurrences in the corpus.
    pub mentions: usize,
}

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
    pub(super) fn train(&self, senses: Vec<Sense>, attested: &[Attested<'_>]) -> Trained {
        let mut form = Form::new(senses, self.settings.language);
        let mut mentions = self.occurrences(form.senses[0].short.trim_end_matches('.'));
        if form.is_ordinary {
            let (mut scratch, mut odds) = (Scratch::default(), Likelihoods::default());
            let sample =
                spaced(&mentions, 50 * MENTIONS).filter(|span| self.weigh(&form, span, &mut scratch, &mut odds));
            mentions = sample.cloned().collect();
        }
        let is_users = form.senses.iter().any(|sense| sense.origin < Origin::Starter);
        // Discovery has already compared a learned sense's contexts, and nothing else competes with it.
        let is_doubtful = form.senses.len() > 1 || form.senses[0].origin != Origin::Learned && form.shares[0] < SURE;
        let mut classifier = None;
        if is_doubtful && (is_users || !mentions.is_empty()) {
            let most = if is_users { USERS_EXAMPLES } else { mentions.len().clamp(MIN_EXAMPLES, MAX_EXAMPLES) };
            classifier = self.classifier(&form, &mentions, attested, most);
            if let Some((classes, model)) = &classifier {
                form.set_classifier(classes, model.clone());
            }
            let shares = self.shares(&form, &mentions);
            form.senses.iter_mut().zip(shares).for_each(|(sense, share)| sense.share = Some(100.0 * share));
        }
        Trained { senses: form.senses, classifier, mentions: mentions.len() }
    }

    fn occurrences(&self, phrase: &str) -> Vec<Span> {
        ids_of(phrase, self.corpus, self.settings.language)
            .map_or_else(Vec::new, |ids| self.corpus.find(&ids).collect())
    }

    /// False if the word there is not the short form.
    fn weigh(&self, form: &Form, span: &Span, scratch: &mut Scratch, odds: &mut Likelihoods) -> bool {
        let (note, span) = CorpusNote::holding(self.corpus, span);
        form.weigh((&note, &span, None), self.settings.language, Some(self.topics), scratch, odds) && odds.word == 0.0
    }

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

    fn classifier(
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

    /// The shares that best explain the form's own mentions, drawn towards the ones that it has.
    fn shares(&self, form: &Form, mentions: &[Span]) -> Vec<f32> {
        let mut scratch = Scratch::default();
        let weighed = |span| {
            let mut odds = Likelihoods::default();
            self.weigh(form, span, &mut scratch, &mut odds).then_some(odds)
        };
        let sample: Vec<Likelihoods> = spaced(mentions, MENTIONS).filter_map(weighed).collect();
        // A user lists rare senses because they matter, so the notes may only tilt their shares.
        let firmness = if form.senses[0].origin == Origin::Glossary { 3.0 } else { 0.05 };
        let strength = PRIOR_MENTIONS + firmness * sample.len() as f32;
        let (mut shares, mut odds) = (form.shares.clone(), Likelihoods::default());
        for _ in 0..ROUNDS {
            let mut counts: Vec<f32> = form.shares.iter().map(|share| share * strength).collect();
            for mention in &sample {
                odds.each.clone_from(&mention.each);
                Form::posterior(&shares, &mut odds);
                counts.iter_mut().zip(&odds.each).for_each(|(count, probability)| *count += probability);
            }
            let total: f32 = counts.iter().sum();
            shares = counts.iter().map(|count| count / total).collect();
            // A poor fit may be only a difference of style, so the unlisted sense never gains. Nor does it lose to senses
            // that discovery chose for fitting these very mentions.
            let unlisted = form.senses.len();
            if shares[unlisted] > form.shares[unlisted]
                || form.senses.iter().all(|sense| sense.origin == Origin::Learned)
            {
                let scale = (1.0 - form.shares[unlisted]) / (1.0 - shares[unlisted]).max(1e-6);
                shares.iter_mut().for_each(|share| *share *= scale);
                shares[unlisted] = form.shares[unlisted];
            }
        }
        shares
    }
}
