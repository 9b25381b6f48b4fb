//! The built-in weights of discovery's three models.

use levnorm::Ranker;
use logit::Weights;
use serde::Deserialize;

/// The corpus that a language's weights were fitted on.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FittedOn {
    #[default]
    English,
    Swedish,
}

fn parse(weights: &str) -> Weights {
    Weights::parse(weights).expect("the built-in weights are well formed")
}

impl FittedOn {
    /// Whether a word looks like shorthand.
    pub(super) fn shorthand(self) -> Weights {
        parse(
            [include_str!("../../weights/shorthand-en.tsv"), include_str!("../../weights/shorthand-sv.tsv")]
                [self as usize],
        )
    }

    pub(super) fn ranker(self) -> Ranker {
        match self {
            Self::English => Ranker::default(),
            Self::Swedish => parse(include_str!("../../weights/ranker-sv.tsv")).into(),
        }
    }

    /// Whether a candidate is a sense.
    pub(super) fn sense(self) -> Weights {
        parse([include_str!("../../weights/sense-en.tsv"), include_str!("../../weights/sense-sv.tsv")][self as usize])
    }
}
