//! Decides which senses each short form has, and how likely each is before its mentions are read.

use std::collections::{BTreeMap, BTreeSet};

use corpus::Corpus;

use super::Settings;
use super::attested::{Attestations, Attested};
use crate::discover::{Finding, Guess};
use crate::glossary::pattern;
use crate::words::ids_of;
use crate::{Origin, Sense};

/// A word with no convincing long form is still reported if it is this sure to be shorthand.
const SURE_SHORTHAND: f32 = 0.9;
/// The least probability of a word's first sense, and of a further one.
const LEAST_FIRST: f32 = 0.2;
const LEAST_FURTHER: f32 = 0.35;
const LEAST_BESIDE_STARTER: f32 = 0.6;
/// What discovery adds to the odds of a starter's sense by finding it too.
const AGREEMENT: f32 = 8.0;
/// What a definition in the notes, and a labelled mention, count for against the 100 of a form's other sources.
const DEFINITION_WEIGHT: f32 = 20.0;
const LABEL_WEIGHT: f32 = 100.0;

/// The senses of every form that the corpus or the user has, by key.
pub(super) fn senses(
    corpus: &Corpus,
    settings: &Settings,
    findings: &[Finding],
    attested: &Attestations<'_>,
) -> BTreeMap<String, Vec<Sense>> {
    let language = settings.language;
    let findings: BTreeMap<&str, &Finding> =
        findings.iter().map(|finding| (corpus.word(finding.id), finding)).collect();
    let starter = settings.starter.then(|| language.starter());
    let occurs = |senses: &[Sense]| {
        ids_of(senses[0].short.trim_end_matches('.'), corpus, language)
            .is_some_and(|ids| corpus.find(&ids).next().is_some())
    };
    let mut keys: BTreeSet<&str> = findings.keys().copied().chain(attested.keys().map(String::as_str)).collect();
    keys.extend(settings.glossary.forms().map(|(key, _)| key));
    keys.extend(
        starter.iter().flat_map(|starter| starter.forms()).filter(|(_, senses)| occurs(senses)).map(|(key, _)| key),
    );

    let senses_of = |key: &str| {
        let mut senses = settings.glossary.senses(key).to_vec();
        if !senses.is_empty() {
            senses.iter_mut().filter(|_| settings.starter).for_each(|sense| sense.borrow_details(language));
            return senses;
        }
        let mut inventory = Inventory::new(starter.map_or(&[], |starter| starter.senses(key)), settings);
        if let Some(finding) =
            findings.get(key).filter(|_| !inventory.senses.is_empty() || !is_inflection(key, settings))
        {
            inventory.add_finding(finding);
        }
        attested.get(key).into_iter().flatten().for_each(|sense| inventory.add_attested(sense));
        inventory.finish()
    };
    keys.into_iter().map(|key| (key.to_owned(), senses_of(key))).filter(|(_, senses)| !senses.is_empty()).collect()
}

/// Whether expanding finds a word by rule: as a plural, a possessive, or a form with a number such as `q#h`.
fn is_inflection(key: &str, settings: &Settings) -> bool {
    let morphology = &settings.language.rules().morphology;
    let is_listed = |base: &str| {
        !settings.glossary.senses(base).is_empty()
            || settings.starter && !settings.language.starter().senses(base).is_empty()
    };
    let possessor = morphology.possessive_ending.as_ref().and_then(|ending| key.strip_suffix(ending));
    possessor.is_some()
        || key.contains(char::is_numeric) && is_listed(&pattern(key))
        || morphology
            .plural_ending
            .as_ref()
            .and_then(|ending| key.strip_suffix(ending))
            .is_some_and(|base| base.len() > 1 && is_listed(base))
}

/// One form's senses, whose `share` is a weight until it is finished.
struct Inventory<'a> {
    settings: &'a Settings,
    senses: Vec<Sense>,
    /// The weight of a sense that is not listed.
    unlisted: f32,
}

fn weight(sense: &mut Sense) -> &mut f32 {
    sense.share.get_or_insert(0.0)
}

impl<'a> Inventory<'a> {
    fn new(starter: &[Sense], settings: &'a Settings) -> Self {
        let unlisted = 100.0 - starter.iter().filter_map(|sense| sense.share).sum::<f32>();
        Self { settings, senses: starter.to_vec(), unlisted: unlisted.max(0.0) }
    }

    fn add_finding(&mut self, finding: &Finding) {
        let language = self.settings.language;
        let has_starter = !self.senses.is_empty();
        // Written as the starter's is, or the notes' habit of capitals would speak for every new sense.
        let short = self.senses.first().map_or(&finding.short, |sense| &sense.short).clone();
        let mut new: Vec<&Guess> = Vec::new();
        for (rank, guess) in finding.guesses.iter().enumerate() {
            let is_same = |sense: &&mut Sense| guess.forms.iter().any(|(long, _)| sense.means(long, language));
            let agreeing = self.senses.iter_mut().filter(is_same);
            // Two independent sources seldom agree by chance.
            let confirmed = agreeing.map(|sense| *weight(sense) *= 1.0 + AGREEMENT * guess.probability).count() > 0;
            let least = if has_starter {
                LEAST_BESIDE_STARTER
            } else if rank == 0 {
                LEAST_FIRST
            } else {
                LEAST_FURTHER
            };
            if !confirmed && guess.probability >= least && self.unlisted > 0.0 {
                new.push(guess);
            }
        }
        // The new senses take their share from the unlisted one: all of it, if any of them is right.
        let none_right: f32 = new.iter().map(|guess| 1.0 - guess.probability).product();
        let total: f32 = new.iter().map(|guess| guess.probability).sum();
        for guess in &new {
            let share = self.unlisted * (1.0 - none_right) * guess.probability / total;
            for (nth, (long, part)) in guess.forms.iter().enumerate() {
                let variants = if nth == 0 { guess.variants.join("|") } else { String::new() };
                self.senses.push(Sense {
                    share: Some(share * part),
                    variants,
                    ..Sense::new(&short, long, Origin::Learned)
                });
            }
        }
        self.unlisted *= none_right;
        if self.senses.is_empty() && finding.shorthand >= SURE_SHORTHAND && finding.short.chars().nth(1).is_some() {
            self.senses.push(Sense { share: Some(0.0), ..Sense::new(&finding.short, "", Origin::Learned) });
        }
    }

    fn add_attested(&mut self, attested: &Attested<'_>) {
        let more = DEFINITION_WEIGHT * attested.notes.len() as f32 + LABEL_WEIGHT * attested.mentions.len() as f32;
        let is_label = attested.origin == Origin::Labels;
        let is_same = |sense: &&mut Sense| match is_label {
            true => sense.wordings().any(|own| own.eq_ignore_ascii_case(&attested.long)),
            false => sense.means(&attested.long, self.settings.language),
        };
        if let Some(sense) = self.senses.iter_mut().find(is_same) {
            *weight(sense) += more;
            if is_label {
                sense.origin = Origin::Labels;
            }
        } else if is_label || !attested.is_chance && attested.notes.len() >= self.settings.min_notes as usize {
            let origin = if is_label { Origin::Labels } else { Origin::Learned };
            self.senses.retain(|sense| !sense.long.is_empty());
            self.senses.push(Sense { share: Some(more), ..Sense::new(&attested.short, &attested.long, origin) });
        }
        if is_label {
            // A person has said what it means, so another meaning is no longer the likeliest thing.
            self.unlisted = self.unlisted.min(5.0);
        }
    }

    fn finish(mut self) -> Vec<Sense> {
        let total = self.unlisted + self.senses.iter().filter_map(|sense| sense.share).sum::<f32>();
        self.senses.iter_mut().for_each(|sense| *weight(sense) *= 100.0 / total);
        self.senses
    }
}
