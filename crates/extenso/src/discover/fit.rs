//! Fits the weights that discovery uses, on a corpus and pairs whose meanings are known.

use corpus::Corpus;
use foldhash::HashMap;
use levnorm::{EditWeights, Ranker};
use logit::{Choices, Names, Weights};
use rayon::prelude::*;

use super::ranking::{Candidates, Depth};
use super::shorthand::Describer;
use super::{Survey, ranked, vocabulary};
use crate::glossary::key_of;
use crate::words::NoteWords;
use crate::{Language, MIN_NOTES};

/// Ordinary words are the only sure negatives, but most of them are never suspected, so each counts for less.
const ORDINARY_WEIGHT: f32 = 0.3;
const PENALTY: f32 = 0.1;
const FOLDS: usize = 5;

/// A short form and one of its meanings.
#[derive(Clone, Debug)]
pub struct Pair {
    /// The short form.
    pub short: String,
    /// The long form.
    pub long: String,
    /// Lower is more trusted. The ranker learns from a form's most trusted pairs that the corpus holds.
    pub tier: u8,
}

/// The weights, each as the text of its file, and how they do on forms that they were not fitted on.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// `levnorm`'s ranker.
    pub ranker: Weights,
    /// Whether a word looks like shorthand.
    pub shorthand: Weights,
    /// Whether a candidate is a sense.
    pub sense: Weights,
    /// For each short form of the pairs that the corpus holds, the top ten from a ranker fitted on the other folds.
    pub held_out: Vec<(String, Vec<String>)>,
}

/// Fits discovery to a corpus that was read with [`crate::Keep::Everything`].
pub fn fit(corpus: &Corpus, language: &Language, edits: EditWeights, pairs: &[Pair]) -> Fitted {
    let mut meanings: HashMap<u32, Vec<(u8, String)>> = HashMap::default();
    for pair in pairs {
        let long = NoteWords::of(&pair.long, language).keys().filter(|key| *key != ",").collect::<Vec<_>>().join(" ");
        if let Some(id) = corpus.id(&key_of(&pair.short)) {
            meanings.entry(id).or_default().push((pair.tier, long));
        }
    }
    let habits = vocabulary::habits(corpus, language);
    // A word that is both listed and ordinary, or neither, teaches nothing.
    let is_sure = |id: &u32| meanings.contains_key(id) != habits[*id as usize].is_ordinary;
    let sure: Vec<u32> = corpus.word_ids().filter(is_sure).collect();
    let weight = |id: &u32| if meanings.contains_key(id) { 1.0 } else { ORDINARY_WEIGHT };

    let describer = Describer::new(corpus, language);
    let looks =
        |id: &u32| Some((describer.features(*id, &habits[*id as usize])?, meanings.contains_key(id), weight(id)));
    let shorthand = logistic(sure.iter().filter_map(looks));
    let survey = Survey::new(corpus, language, habits, &shorthand, edits, MIN_NOTES);
    let (ranker, held_out) = fit_ranker(&survey, &meanings);

    let judged = |id: &u32| {
        let (candidates, families) = survey.best(*id, &ranker).filter(|_| survey.shorthand[*id as usize] > f32::MIN)?;
        let judge = |family: &super::Family| {
            let long = survey.index.phrases.text(candidates.phrases[family.members[0].0]);
            let is_sense =
                meanings.get(id).into_iter().flatten().any(|(_, own)| language.rules().morphology.related(own, long));
            (survey.sense_features(*id, &candidates, family), is_sense, weight(id))
        };
        Some(families.iter().map(judge).collect::<Vec<_>>())
    };
    let sense = logistic(sure.par_iter().filter_map(judged).flatten().collect::<Vec<_>>());
    Fitted { ranker: ranker.into(), shorthand, sense, held_out }
}

fn logistic(examples: impl IntoIterator<Item = (Vec<(&'static str, f32)>, bool, f32)>) -> Weights {
    let (mut names, mut choices) = (Names::default(), Choices::new());
    examples.into_iter().for_each(|(row, yes, weight)| choices.yes_or_no(names.row(row), yes, weight));
    names.fit(&choices, PENALTY)
}

fn fit_ranker(survey: &Survey<'_>, meanings: &HashMap<u32, Vec<(u8, String)>>) -> (Ranker, Vec<(String, Vec<String>)>) {
    let Survey { corpus, language, index, .. } = survey;
    let plural = |phrase: &str| language.rules().morphology.plural(phrase);
    let marked = |id: u32| {
        let candidates = index.candidates(corpus.word(id), Depth::Thorough, language)?;
        let own: Vec<_> = meanings[&id].iter().map(|(tier, long)| (*tier, plural(long))).collect();
        let tier = |&phrase: &u32| {
            let text = plural(index.phrases.text(phrase));
            own.iter().filter(|own| own.1 == text).map(|own| own.0).min()
        };
        let tiers: Vec<_> = candidates.phrases.iter().map(tier).collect();
        let best = tiers.iter().flatten().min().copied();
        Some((id, candidates, tiers.iter().map(|&tier| tier.is_some() && tier == best).collect()))
    };
    let listed: Vec<u32> = corpus.word_ids().filter(|id| meanings.contains_key(id)).collect();
    let lists: Vec<(u32, Candidates, Vec<bool>)> = listed.into_par_iter().filter_map(marked).collect();
    let without = |fold: usize| {
        let training = lists.iter().enumerate().filter(|(nth, _)| nth % FOLDS != fold);
        Ranker::fit(
            training.map(|(_, (_, candidates, right))| (candidates.short, &candidates.evidence[..], &right[..])),
        )
    };
    // No list is in fold `FOLDS`, so the last ranker sees them all.
    let mut rankers: Vec<_> = (0..=FOLDS).into_par_iter().map(without).collect();
    let top_ten = |(nth, (id, candidates, _)): (usize, &(u32, Candidates, _))| {
        let longs = ranked(candidates, index, language, &rankers[nth % FOLDS], 10);
        (corpus.word(*id).to_owned(), longs.into_iter().map(|(long, _)| long.to_owned()).collect())
    };
    let held_out = lists.iter().enumerate().map(top_ten).collect();
    (rankers.remove(FOLDS), held_out)
}
