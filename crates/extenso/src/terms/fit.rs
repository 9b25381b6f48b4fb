//! Fits the default ranker to texts whose terms are known.

use std::collections::BTreeSet;

use logit::{Choices, Names, Weights};

use super::candidates::Inventory;
use super::clinical::is_acronym;
use super::forms::Speller;
use super::{Extractor, ranking};
use crate::{Error, Pack};

const PENALTY: f32 = 10.0;
/// A proper name counts for less than a term, since those in notes are mostly of people. An acronym counts in full.
const NAME_WEIGHT: f32 = 0.3;
/// Smaller weights are not worth a line of the file.
const LEAST_WEIGHT: f32 = 0.02;

/// The candidates of one domain's texts, with the terms that people found there.
pub struct Domain<'a> {
    inventory: Inventory,
    pack: Option<&'a Pack>,
    /// For each candidate, its distinct surface forms in lower case.
    forms: Vec<BTreeSet<String>>,
    terms: BTreeSet<String>,
    names: BTreeSet<String>,
}

impl<'a> Domain<'a> {
    /// Takes the texts that `extractor` has read. `terms` are in lower case, and `names` are those of them that are proper names.
    pub fn new(extractor: Extractor<'a>, terms: BTreeSet<String>, names: BTreeSet<String>) -> Result<Self, Error> {
        let pack = extractor.settings.pack;
        let inventory = extractor.inventory()?;
        let speller = Speller::new(&inventory, pack);
        let forms = |candidate| speller.spell(candidate).forms.iter().map(|(form, _)| form.to_lowercase()).collect();
        Ok(Self { forms: inventory.candidates.iter().map(forms).collect(), inventory, pack, terms, names })
    }

    /// The precision and recall of the surface forms that these weights list, at their own cut-off.
    pub fn evaluate(&self, weights: &Weights) -> (f32, f32) {
        let log_odds = ranking::log_odds(&self.inventory, &ranking::features(&self.inventory, self.pack), weights);
        let scores: Vec<_> = log_odds.into_iter().map(logit::sigmoid).collect();
        let order = ranking::order(&self.inventory, &scores);
        let listed = ranking::cut_off(&Vec::from_iter(order.iter().map(|&nth| scores[nth])));
        let forms: BTreeSet<_> = order[..listed].iter().flat_map(|&nth| &self.forms[nth]).collect();
        let right = forms.iter().filter(|form| self.terms.contains(**form)).count() as f32;
        (right / forms.len().max(1) as f32, right / self.terms.len().max(1) as f32)
    }
}

/// Fits the logistic models for single words and for phrases.
pub fn fit<'a>(domains: impl IntoIterator<Item = &'a Domain<'a>>) -> Weights {
    let (mut names, mut choices) = (Names::default(), Choices::new());
    for domain in domains {
        let features = ranking::features(&domain.inventory, domain.pack);
        for (candidate, forms) in domain.inventory.candidates.iter().zip(&domain.forms) {
            let (model, mut row) = (ranking::model_of(candidate), Vec::new());
            features
                .describe(candidate, &mut |name, detail, value| row.push((format!("{model}:{name}={detail}"), value)));
            let row = names.row(row);
            let first = domain.inventory.text.word(domain.inventory.positions(candidate)[0]);
            let is_acronym = candidate.counts.words == 1 && is_acronym(&first.form);
            for form in forms {
                let weight = if domain.names.contains(form) && !is_acronym { NAME_WEIGHT } else { 1.0 };
                choices.yes_or_no(row.iter().copied(), domain.terms.contains(form), weight);
            }
        }
    }
    names.fit(&choices, PENALTY).pruned(|_| LEAST_WEIGHT)
}
