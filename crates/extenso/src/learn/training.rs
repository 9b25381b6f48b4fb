//! Trains one short form: its classifier, and its senses' shares.
//!
//! How often a long form is written out says little about how often it is meant, so the classifier's classes are
//! balanced, and the shares come from the form's own mentions, by expectation-maximisation.

use corpus::{Corpus, Span};
use wordspace::Space;

use super::Settings;
use super::attested::Attested;
use crate::choose::{Form, Likelihoods, Scratch};
use crate::words::{CorpusNote, ids_of, spaced};
use crate::{Origin, Sense};

/// Mentions that the shares are estimated from.
const MENTIONS: usize = 400;
const ROUNDS: usize = 20;
/// The shares that a form starts with count as this many mentions.
const PRIOR_MENTIONS: f32 = 10.0;
/// A sense gets about as many examples as its form has mentions, within these bounds, and more if a user asked for it.
const MIN_EXAMPLES: usize = 50;
pub(super) const MAX_EXAMPLES: usize = 300;
const USERS_EXAMPLES: usize = 2000;
/// A form's only sense needs no classifier if it has this share.
const SURE: f32 = 0.97;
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

    pub(super) fn occurrences(&self, phrase: &str) -> Vec<Span> {
        ids_of(phrase, self.corpus, self.settings.language)
            .map_or_else(Vec::new, |ids| self.corpus.find(&ids).collect())
    }

    /// False if the word there is not the short form.
    fn weigh(&self, form: &Form, span: &Span, scratch: &mut Scratch, odds: &mut Likelihoods) -> bool {
        let (note, span) = CorpusNote::holding(self.corpus, span);
        form.weigh((&note, &span, None), self.settings.language, Some(self.topics), scratch, odds) && odds.word == 0.0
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
