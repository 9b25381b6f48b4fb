//! Measures a tagger against gold tags.

use super::{Scratch, Tagger};
use crate::{Feature, Sentence};

/// The shares of words, from 0 to 1, that a tagger gets right. A share of no words is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Accuracy {
    /// The number of words, punctuation included.
    pub words: usize,
    /// With the right part of speech.
    pub upos: f64,
    /// With the right part of speech and every [`Feature`] right.
    pub tag: f64,
    /// With exactly the right lemma, capitals included.
    pub lemma: f64,
    /// Of nouns, proper nouns and adjectives: with the right case, number and gender.
    pub nominal_inflection: f64,
    /// Of nouns, proper nouns and adjectives whose form the training sentences lack: with the right lemma.
    pub unknown_nominal_lemma: f64,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    right: usize,
    all: usize,
}

impl Tally {
    fn add(&mut self, is_right: bool) {
        self.right += usize::from(is_right);
        self.all += 1;
    }

    fn share(self) -> f64 {
        self.right as f64 / self.all.max(1) as f64
    }
}

impl Tagger {
    /// Tags the forms of `sentences`, and compares the result with their own tags and lemmas.
    pub fn evaluate(&self, sentences: &[Sentence]) -> Accuracy {
        let [mut upos, mut tag, mut lemma, mut inflection, mut unknown] = [Tally::default(); 5];
        let (mut scratch, mut tagged, mut lower) = (Scratch::new(), Sentence::new(), String::new());
        for sentence in sentences {
            self.tag(&sentence.words().map(|word| word.form).collect::<Vec<_>>(), &mut scratch, &mut tagged);
            for (gold, found) in sentence.words().zip(tagged.words()) {
                upos.add(found.tag.pos() == gold.tag.pos());
                tag.add(found.tag == gold.tag);
                lemma.add(found.lemma == gold.lemma);
                if gold.tag.pos().is_nominal() {
                    let features = [Feature::Case, Feature::Number, Feature::Gender];
                    inflection.add(features.into_iter().all(|feature| found.tag.get(feature) == gold.tag.get(feature)));
                    super::casing::fold(gold.form, &mut lower);
                    if self.treebank.readings(&lower).next().is_none() {
                        unknown.add(found.lemma == gold.lemma);
                    }
                }
            }
        }
        Accuracy {
            words: upos.all,
            upos: upos.share(),
            tag: tag.share(),
            lemma: lemma.share(),
            nominal_inflection: inflection.share(),
            unknown_nominal_lemma: unknown.share(),
        }
    }
}
