//! Fits the default ranker to texts whose terms are known.

use std::collections::BTreeSet;

use logit::{Choices, Names, Weights};

use super::candidates::Inventory;
use super::features::Features;
use super::forms::Speller;
use super::{Extractor, ranking};
use crate::{Error, Pack};

const PENALTY: f32 = 10.0;
/// Smaller weights are not worth a line of the file.
const LEAST_WEIGHT: f32 = 0.02;

/// The candidates of one domain's texts, with the terms that people found there.
pub struct Domain<'a> {
    inventory: Inventory,
    pack: Option<&'a Pack>,
    /// For each candidate, its distinct surface forms in lower case.
    forms: Vec<BTreeSet<String>>,
    terms: BTreeSet<String>,
}

impl<'a> Domain<'a> {
    /// Takes the texts that `extractor` has read. `terms` are in lower case.
    pub fn new(extractor: Extractor<'a>, terms: BTreeSet<String>) -> Result<Self, Error> {
        let pack = extractor.settings.pack;
        let inventory = extractor.inventory()?;
        let speller = Speller::new(&inventory);
        let forms = |candidate| speller.spell(candidate).forms.iter().map(|(form, _)| form.to_lowercase()).collect();
        Ok(Self { forms: inventory.candidates.iter().map(forms).collect(), inventory, pack, terms })
    }

    /// The precision and recall of the surface forms that these weights list, at their own cut-off.
    pub fn evaluate(&self, weights: &Weights) -> (f32, f32) {
        let scores = ranking::probabilities(&self.inventory, self.pack, weights);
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
        let features = Features::new(&domain.inventory, domain.pack);
        for (candidate, forms) in domain.inventory.candidates.iter().zip(&domain.forms) {
            let (model, mut row) = (ranking::model_of(candidate), Vec::new());
            features
                .describe(candidate, &mut |name, detail, value| row.push((format!("{model}:{name}={detail}"), value)));
            let row = names.row(row);
            for form in forms {
                choices.yes_or_no(row.iter().copied(), domain.terms.contains(form), 1.0);
            }
        }
    }
    names.fit(&choices, PENALTY).pruned(|_| LEAST_WEIGHT)
}
