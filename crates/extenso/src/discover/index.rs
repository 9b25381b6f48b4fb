//! Everything that ranking long forms needs from a corpus.

use bytemuck::{Pod, Zeroable};
use corpus::Corpus;
use cvalue::{Candidates, Counted, Phrases};
use levnorm::{EditWeights, Lexicon};
use modelfile::{Array, Format, ReadError, Reader, Stored, Writer};
use notes::Case;
use rayon::prelude::*;
use wordspace::{Profiles, Weighting, Window};

use super::shorthand::letter_count;
use super::vocabulary::Habits;
use crate::Language;
use crate::words::{Mark, spaced};

const MAX_WORDS: usize = 5;
/// Rarer words are too seldom shared to help as context.
const CONTEXT_WORDS: usize = 30_000;
/// The left, right and wider contexts of [`levnorm::Evidence::cosines`].
const VIEWS: [(Window, Weighting); 3] =
    [(Window::new(1, 0), Weighting::Ppmi), (Window::new(0, 1), Weighting::Ppmi), (Window::new(4, 4), Weighting::Ppmi)];

/// A corpus's words and phrases, under the same numbers in each part.
#[derive(Debug)]
pub(crate) struct Index {
    pub phrases: Phrases,
    pub lexicon: Lexicon,
    pub profiles: Profiles,
    pub traits: AllTraits,
}

/// What the words of a phrase say about it.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Traits {
    /// As in [`Habits`], of its first word.
    pub capitals: f32,
    /// The probability that its most suspect word is shorthand.
    pub shorthand: f32,
    /// As in [`levnorm::Evidence`], like the rest.
    pub cohesion: f32,
    pub association: f32,
    pub letters: u16,
    pub shortest_word: u16,
    pub function_words: u8,
    pub ends_in_function_word: u8,
    pub is_plural: u8,
    pub is_inflected: u8,
}

impl Traits {
    fn of_word(id: u32, corpus: &Corpus, language: &Language, habits: &[Habits], shorthand: &[f32]) -> Self {
        let (word, morphology) = (corpus.word(id), &language.rules().morphology);
        let is_known = |base: &str| language.words().contains(base) || base.len() > 4 && corpus.id(base).is_some();
        let is_function = u8::from(language.is_stop_word(word));
        let is_plural = morphology.singular(word, |base| base.len() > 2 && is_known(base)).is_some();
        let letters = letter_count(word).min(255) as u16;
        Self {
            capitals: habits[id as usize].capitals,
            shorthand: shorthand[id as usize],
            letters,
            shortest_word: if is_function == 1 { 4 } else { letters },
            function_words: is_function,
            ends_in_function_word: is_function,
            is_plural: is_plural.into(),
            is_inflected: (!is_plural && morphology.any_base(word, is_known)).into(),
            ..Self::default()
        }
    }

    fn of_phrase(ids: &[u32], log_frequency: f32, corpus: &Corpus, words: &[Self]) -> Self {
        let join = |head: Self, next: Self| Self {
            capitals: head.capitals,
            shorthand: head.shorthand.max(next.shorthand),
            letters: head.letters + next.letters,
            shortest_word: head.shortest_word.min(next.shortest_word),
            function_words: head.function_words + next.function_words,
            is_inflected: head.is_inflected | next.is_inflected,
            ..next
        };
        let log_counts = ids.iter().map(|&id| (corpus.count(id) as f32).ln());
        let joins = (ids.len() - 1) as f32;
        let information = log_frequency + joins * (corpus.tokens().len() as f32).ln() - log_counts.clone().sum::<f32>();
        Self {
            cohesion: log_frequency - log_counts.fold(f32::MAX, f32::min),
            association: information / joins.max(1.0),
            ..ids.iter().map(|&id| words[id as usize]).reduce(join).unwrap_or_default()
        }
    }
}

#[derive(Debug)]
pub(crate) struct AllTraits(Array<Traits>);

impl AllTraits {
    const FORMAT: Format = Format { kind: "traits", version: 1 };

    pub(crate) fn get(&self, phrase: u32) -> Traits {
        self.0.get(phrase as usize).copied().unwrap_or_default()
    }
}

impl Stored for AllTraits {
    fn to_writer(&self) -> Writer<'_> {
        let mut writer = Writer::new(Self::FORMAT, &());
        writer.array("traits", &self.0);
        writer
    }

    fn from_reader(reader: &Reader) -> Result<Self, ReadError> {
        reader.header::<()>(Self::FORMAT)?;
        reader.array("traits").map(Self)
    }
}

impl Index {
    /// `shorthand` is each word's probability of being shorthand.
    pub(super) fn build(
        corpus: &Corpus,
        language: &Language,
        habits: &[Habits],
        shorthand: &[f32],
        edits: EditWeights,
        min_notes: u32,
    ) -> Self {
        let counted = cvalue::Params::new().min_documents(min_notes).fit(corpus, candidates(corpus, language, habits));
        let phrases = counted.phrases();
        let units: Vec<_> = phrases.numbers().map(|phrase| crate::space::unit(&counted, phrase)).collect();
        let profiles = Profiles::fit(corpus, &units, &VIEWS, CONTEXT_WORDS).expect("the views are valid");

        let words: Vec<_> =
            (0..corpus.id_count() as u32).map(|id| Traits::of_word(id, corpus, language, habits, shorthand)).collect();
        let describe = |phrase: u32| {
            let ids = counted.ids(phrase, corpus);
            let frequency = (counted.positions(phrase).len() as f32).ln();
            let traits = Traits::of_phrase(ids, frequency, corpus, &words);
            let is_misspelled = ids.iter().any(|&id| habits[id as usize].misspells.is_some());
            let prior = if is_misspelled {
                f32::NEG_INFINITY
            } else {
                0.5 * frequency + 0.3 * traits.cohesion - 2.0 * traits.shorthand
            };
            ((spelled(corpus, &counted, phrase), prior), traits)
        };
        let (entries, traits): (Vec<_>, Vec<_>) = phrases.numbers().into_par_iter().map(describe).unzip();
        let count = |part: &str| {
            corpus.id(part).map_or(0, |id| corpus.count(id)).max(u32::from(language.words().contains(part)) * min_notes)
        };
        let joint = |word: &str| language.rules().morphology.joint(&word.to_lowercase(), count);
        let lexicon = Lexicon::with_priors(entries, language.spelling().clone(), edits, joint);
        Self { phrases: counted.into_phrases(), lexicon, profiles, traits: AllTraits(traits.into()) }
    }
}

/// Every word, and the runs of words that could be a long form.
fn candidates(corpus: &Corpus, language: &Language, habits: &[Habits]) -> Candidates {
    let rules = language.rules();
    let allowed = |list: &crate::language::WordSet| -> Vec<bool> {
        (0..).zip(habits).map(|(id, habits)| !list.has(corpus.word(id)) && habits.misspells.is_none()).collect()
    };
    let (inside, first, last) = (allowed(&rules.never_inside), allowed(&rules.never_first), allowed(&rules.never_last));
    let is_phrase = |ids: &[u32]| match *ids {
        [start, .., end] => first[start as usize] && last[end as usize] && ids.iter().all(|&id| inside[id as usize]),
        _ => true,
    };
    Candidates::ngrams(corpus, MAX_WORDS, |id| habits[id as usize].is_word, is_phrase)
}

/// A phrase with the hyphens and capitals that it nearly always has: `Guillain-Barre syndrome`, `hepatitis B`.
fn spelled(corpus: &Corpus, counted: &Counted, phrase: u32) -> String {
    let sample = spaced(counted.positions(phrase), 40);
    let mut text = String::new();
    for (nth, &id) in counted.ids(phrase, corpus).iter().enumerate() {
        let marks = sample.clone().map(|&start| Mark(corpus.marks()[start as usize + nth]));
        let mostly = |tenths: usize, test: fn(Mark) -> bool| {
            marks.clone().filter(|&mark| test(mark)).count() * 10 > sample.len() * tenths
        };
        if nth > 0 {
            text.push(if mostly(5, Mark::is_hyphened) { '-' } else { ' ' });
        }
        let mut letters = corpus.word(id).chars();
        let capitals = match () {
            () if mostly(8, |mark| mark.case() == Case::Upper) => usize::MAX,
            () => usize::from(mostly(8, |mark| mark.case() != Case::Lower)),
        };
        text.extend(letters.by_ref().take(capitals).flat_map(char::to_uppercase));
        text.extend(letters);
    }
    text
}
