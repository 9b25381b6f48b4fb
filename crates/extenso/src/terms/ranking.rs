//! Scores candidates, and chooses where the list ends.

use std::sync::OnceLock;

use cvalue::Measure;
use foldhash::HashMap;
use logit::Weights;
use morph::Pos;
use rayon::prelude::*;

use super::Ranker;
use super::candidates::{Candidate, Inventory};
use super::clinical::Clinical;
use super::features::Features;
use crate::Pack;

/// NC-value takes its context words from this many of the best phrases.
const CONTEXT_PHRASES: usize = 200;

/// Which of the two models scores a candidate.
pub(super) fn model_of(candidate: &Candidate) -> &'static str {
    if candidate.counts.words == 1 { "word" } else { "phrase" }
}

fn built_in_weights(is_tagged: bool) -> &'static Weights {
    static WEIGHTS: [OnceLock<Weights>; 2] = [OnceLock::new(), OnceLock::new()];
    let files = [include_str!("../../weights/terms-untagged.tsv"), include_str!("../../weights/terms.tsv")];
    let which = usize::from(is_tagged);
    WEIGHTS[which].get_or_init(|| Weights::parse(files[which]).expect("the weights are well formed"))
}

/// Each candidate's score.
pub(super) fn scores(inventory: &Inventory, ranker: Ranker, pack: Option<&Pack>) -> Vec<f32> {
    let Inventory { text, lemmas, counted, candidates, .. } = inventory;
    let values = |measure| candidates.iter().map(|candidate| candidate.counts.value(measure) as f32).collect();
    match ranker {
        Ranker::Learned => probabilities(inventory, pack),
        Ranker::CValue => values(Measure::C),
        Ranker::C1 => values(Measure::C1),
        Ranker::NcValue => {
            let is_context = |position| matches!(text.word(position).tag.pos(), Pos::Noun | Pos::Adj | Pos::Verb);
            let values = counted.nc_values(lemmas, Measure::C, CONTEXT_PHRASES, is_context);
            candidates.iter().map(|candidate| values[candidate.number as usize] as f32).collect()
        }
    }
}

/// What the ranker knows of a text. The weights for untagged text were fitted without general frequencies.
pub(super) fn features<'a>(inventory: &'a Inventory, pack: Option<&Pack>) -> Features<'a> {
    Features::new(inventory, pack.filter(|_| inventory.text.is_tagged))
}

/// Each candidate's probability of being a clinical term.
fn probabilities(inventory: &Inventory, pack: Option<&Pack>) -> Vec<f32> {
    let features = features(inventory, pack);
    let fitted = log_odds(inventory, &features, built_in_weights(inventory.text.is_tagged));
    let clinical = Clinical::new(inventory, |lemma| features.is_everyday(lemma));
    let probability = |buffer: &mut String, (candidate, fitted): (_, f32)| {
        logit::sigmoid(clinical.log_odds(candidate, buffer) + fitted)
    };
    inventory.candidates.par_iter().zip(fitted).map_init(String::new, probability).collect()
}

/// Each candidate's log-odds of being a term of any field. A weight is named `model:feature=detail`.
pub(super) fn log_odds(inventory: &Inventory, features: &Features<'_>, weights: &Weights) -> Vec<f32> {
    let mut models: HashMap<&str, HashMap<(&str, &str), f32>> = HashMap::default();
    for (name, weight) in weights.iter() {
        let (model, feature) = name.split_once(':').unwrap_or_default();
        models.entry(model).or_default().insert(feature.split_once('=').unwrap_or((feature, "")), weight);
    }
    let log_odds = |candidate| {
        let mut sum = 0.0;
        if let Some(model) = models.get(model_of(candidate)) {
            features.describe(candidate, &mut |name, detail, value| {
                sum += model.get(&(name, detail)).map_or(0.0, |weight| weight * value);
            });
        }
        sum
    };
    inventory.candidates.par_iter().map(log_odds).collect()
}

/// The candidates' places, best first. Equal scores go by frequency and then by lemmas.
pub(super) fn order(inventory: &Inventory, scores: &[f32]) -> Vec<usize> {
    let (candidates, mut order) = (&inventory.candidates, Vec::from_iter(0..scores.len()));
    let lemmas = |nth: usize| inventory.counted.phrases().text(candidates[nth].number);
    order.par_sort_unstable_by(|&a, &b| {
        (scores[b].total_cmp(&scores[a]))
            .then_with(|| candidates[b].counts.frequency.cmp(&candidates[a].counts.frequency))
            .then_with(|| (lemmas(a), a).cmp(&(lemmas(b), b)))
    });
    order
}

/// How many of these falling probabilities to list, for the highest expected F1.
pub(super) fn cut_off(probabilities: &[f32]) -> usize {
    let terms: f64 = probabilities.iter().copied().map(f64::from).sum();
    let (mut right, mut best) = (0.0, (0.0, 0));
    for (&probability, listed) in probabilities.iter().zip(1..) {
        right += f64::from(probability);
        let f1 = 2.0 * right / (listed as f64 + terms);
        if f1 > best.0 {
            best = (f1, listed);
        }
    }
    best.1
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_list_ends_where_expected_f1_falls() {
        assert_eq!(super::cut_off(&[0.9, 0.8, 0.45, 0.2, 0.1]), 3);
        assert_eq!(super::cut_off(&[]), 0);
    }
}
