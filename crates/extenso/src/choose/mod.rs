//! Weighs a form's senses at one mention. Learning and expanding both go through here.
//!
//! A sense's odds are its share, times how well the mention's letter case fits it, times its cues, times what the
//! classifier makes of the context. One more hypothesis always takes part: that the mention means something unlisted.

mod context;
mod cues;
mod writing;

use std::ops::Range;

pub(crate) use context::{Surroundings, topics};
use cues::Cues;
use notes::Case;
use wordspace::Space;

use crate::glossary::key_of;
use crate::words::{NoteWords, Words};
use crate::{Language, Sense};

/// The name of the classifier's class for text in general.
pub(crate) const BACKGROUND: &str = "";
/// The share of a sense's mentions that are like none of its examples.
const UNLIKE_EXAMPLES: f32 = 0.6;
/// A classifier has seen some of what the cues say, so beside one they count for this much.
const CUES_BESIDE_CLASSIFIER: f32 = 0.8;

/// A short form, ready to be weighed.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub senses: Vec<Sense>,
    /// For each sense and then the unlisted one. They sum to one.
    pub shares: Vec<f32>,
    /// For each sense, the first that is a form of the same words.
    pub families: Vec<usize>,
    /// Its own keys, which a context leaves out.
    pub keys: Vec<String>,
    /// Whether it spells an ordinary word.
    pub is_ordinary: bool,
    is_stop_word: bool,
    cases: Vec<Case>,
    cues: Cues,
    /// The classifier, with its class for each sense and for the background, where that has examples.
    classifier: Option<(charsvm::Model, Vec<Option<usize>>)>,
}

/// One thread's buffers.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    surroundings: Surroundings,
    classifier: charsvm::Scratch,
    hits: Vec<cues::Hit>,
}

/// How well each hypothesis explains a mention.
#[derive(Clone, Debug, Default)]
pub(crate) struct Likelihoods {
    /// For each sense and then the unlisted one.
    pub each: Vec<f32>,
    /// The odds that it is the ordinary word, on the scale of the likelihoods times the shares.
    pub word: f32,
}

impl Form {
    pub(crate) fn new(senses: Vec<Sense>, language: &Language) -> Self {
        let written = NoteWords::of(senses[0].short.trim_end_matches('.'), language);
        let keys: Vec<String> = written.keys().map(String::from).collect();

        let family = |nth: usize| {
            senses
                .iter()
                .position(|other| other.means(&senses[nth].long, language) || senses[nth].means(&other.long, language))
                .unwrap_or(nth)
        };
        let case = |sense: &Sense| NoteWords::of(&sense.short, language).case();
        let key = key_of(&senses[0].short);
        Self {
            shares: shares(&senses),
            families: (0..senses.len()).map(family).collect(),
            is_ordinary: language.is_ordinary(&key),
            is_stop_word: language.is_stop_word(&key),
            cases: senses.iter().map(case).collect(),
            cues: Cues::new(&senses, language),
            classifier: None,
            keys,
            senses,
        }
    }

    /// The share of the unlisted sense.
    pub(crate) fn unlisted(&self) -> f32 {
        self.shares[self.senses.len()]
    }

    /// Whether there is anything to choose between.
    pub(crate) fn is_ambiguous(&self) -> bool {
        self.senses.len() > 1 || self.shares[0] < 1.0
    }

    /// Takes a classifier whose classes are long forms. Senses that it does not know are weighed without it.
    pub(crate) fn set_classifier(&mut self, classes: &[String], model: charsvm::Model) {
        let learned = || (0..classes.len()).filter(|&class| model.examples()[class] > 0);
        let class_of = |sense: &Sense| {
            learned().find(|&class| sense.wordings().any(|own| own.eq_ignore_ascii_case(&classes[class])))
        };
        let background = learned().find(|&class| classes[class] == BACKGROUND);
        let classes = self.senses.iter().map(class_of).chain([background]).collect();
        self.classifier = Some((model, classes));
    }

    /// Weighs the mention at `span`, which is written as `written`, less any plural ending.
    ///
    /// Returns false if no sense can be written that way.
    pub(crate) fn weigh(
        &self,
        (words, span, written): (&impl Words, &Range<usize>, Option<&str>),
        language: &Language,
        topics: Option<&Space>,
        scratch: &mut Scratch,
        out: &mut Likelihoods,
    ) -> bool {
        if !self.weigh_writing(words, span, written, language, out) {
            return false;
        }
        if self.is_ambiguous() || out.word > 0.0 {
            let mut trust = 1.0;
            if let (Some((model, classes)), Some(topics)) = (&self.classifier, topics) {
                scratch.surroundings.fill(words, span, std::slice::from_ref(&self.keys), topics, language);
                let probabilities = model.probabilities(&scratch.surroundings.context(), &mut scratch.classifier);
                weigh_context(probabilities, classes, &mut out.each[..self.senses.len()]);
                trust = CUES_BESIDE_CLASSIFIER;
            }
            self.cues.weigh(words, span, trust, &mut scratch.hits, &mut out.each);
        }
        true
    }

    /// Turns likelihoods into probabilities in place, given the form's shares.
    pub(crate) fn posterior(shares: &[f32], likelihoods: &mut Likelihoods) {
        likelihoods.each.iter_mut().zip(shares).for_each(|(each, share)| *each *= share);
        let total = (likelihoods.each.iter().sum::<f32>() + likelihoods.word).max(f32::MIN_POSITIVE);
        likelihoods.each.iter_mut().chain([&mut likelihoods.word]).for_each(|each| *each /= total);
    }
}

/// Multiplies each likelihood by how much likelier the context is under that sense than under text in general.
///
/// Notes that shorten a word differ in style from those that write it out, so some mentions are like no example of
/// their sense. A good fit is therefore strong evidence, and a poor one is weak.
fn weigh_context(probabilities: &[f32], classes: &[Option<usize>], likelihoods: &mut [f32]) {
    let general = classes[classes.len() - 1].map_or(0.0, |background| probabilities[background]).max(1e-4);

    for (likelihood, class) in likelihoods.iter_mut().zip(classes) {
        *likelihood *=
            class.map_or(1.0, |class| UNLIKE_EXAMPLES + (1.0 - UNLIKE_EXAMPLES) * probabilities[class] / general);
    }
}

/// The stated shares. Senses that state none split what is left; if all do, the rest is for the unlisted sense.
fn shares(senses: &[Sense]) -> Vec<f32> {
    let stated: f32 = senses.iter().filter_map(|sense| sense.share).sum();
    let unstated = senses.iter().filter(|sense| sense.share.is_none()).count();
    let left = (100.0 - stated).max(unstated as f32);
    let share = |sense: &Sense| sense.share.unwrap_or(left / unstated as f32).max(0.01);
    let mut shares: Vec<f32> = senses.iter().map(share).chain([if unstated == 0 { left } else { 0.0 }]).collect();
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}
