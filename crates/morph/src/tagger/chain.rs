//! Chooses among the candidates of a sentence's words with a linear-chain conditional random field.

use modelfile::Array;
use rand::Rng;

use super::{
    candidates::{Candidate, MAX_CANDIDATES, Profile},
    context::{FEATURES, FINE, features, transition},
    tagset::{ATOMS, Tagset},
    weights::{Learner, UNIT, Weight, add_rows, best, normalise, score, softmax},
};

const RATE: f32 = 0.03;
const DROPOUT: f32 = 0.15;
const MARGIN: f32 = 1.5;
/// Below 1, since the context's features repeat part of what the prior knows.
const PRIOR_WEIGHT: f32 = 0.6;

/// A number for each candidate of a word.
type Column = [f32; MAX_CANDIDATES];

#[derive(Clone, Debug)]
pub(super) struct Chain {
    pub weights: Array<i16>,
    /// The score of each tag (column) before each tag (row).
    pub transitions: Array<f32>,
}

/// A sentence to learn from, with the place of each word's right tag among its candidates.
pub(super) struct Example {
    pub profiles: Vec<Profile>,
    pub gold: Vec<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Path {
    /// The place of each word's tag among its candidates.
    pub choices: Vec<usize>,
    back: Vec<[u8; MAX_CANDIDATES]>,
}

impl Chain {
    /// Finds the best path, by Viterbi's algorithm.
    pub fn decode(&self, tagset: &Tagset, sentence: &[Profile], all: &[Candidate], path: &mut Path) {
        let (weights, transitions) = (&*self.weights, &*self.transitions);
        let (mut last, mut totals): (&[Candidate], Column) = (&[], Column::default());
        path.back.clear();
        for (index, profile) in sentence.iter().enumerate() {
            let candidates = &all[profile.candidates.clone()];
            let (mut scores, mut back) = (Column::default(), [0; MAX_CANDIDATES]);
            if candidates.len() > 1 {
                scores = emissions(weights, tagset, &features(sentence, index), FINE, candidates);
            }
            for (place, candidate) in candidates.iter().enumerate().filter(|_| index > 0) {
                let row = &transitions[candidate.tag * tagset.len()..][..tagset.len()];
                let from = best(last.iter().zip(totals).map(|(last, total)| total + row[last.tag]));
                // Counting from the first candidate keeps totals small, however long the sentence.
                scores[place] += totals[from] - totals[0] + row[last[from].tag];
                back[place] = from as u8;
            }
            path.back.push(back);
            (last, totals) = (candidates, scores);
        }
        let mut choice = best(totals.into_iter().take(last.len()));
        path.choices.resize(sentence.len(), 0);
        for (slot, back) in path.choices.iter_mut().zip(&path.back).rev() {
            (*slot, choice) = (choice, back[choice].into());
        }
    }

    pub fn fit(tagset: &Tagset, examples: &[Example], all: &[Candidate], epochs: usize, seed: u64) -> Self {
        let tags = tagset.tags();
        let words: usize = examples.iter().map(|example| example.gold.len()).sum();
        let mut trainer = Trainer {
            tagset,
            all,
            pairs: tags.iter().flat_map(|&next| tags.iter().map(move |&last| transition(last, next))).collect(),
            learner: Learner::new(words * 8, RATE, seed),
            steps: Vec::new(),
        };
        for _ in 0..epochs {
            for index in trainer.learner.shuffled(examples.len()) {
                trainer.forward(&examples[index]);
                trainer.backward(&examples[index]);
            }
        }
        let transitions = trainer.pairs.iter().map(|keys| score(&trainer.learner.weights, keys, 0)).collect();
        Self { weights: trainer.learner.finish(), transitions }
    }
}

/// The scores of a word's candidates, from features of which the first `fine` have a weight for each tag.
#[inline]
fn emissions(weights: &[impl Weight], tagset: &Tagset, keys: &[u32], fine: usize, candidates: &[Candidate]) -> Column {
    let (mut sums, mut scores) = ([0.0; ATOMS], Column::default());
    add_rows(weights, keys, &mut sums);
    for (total, candidate) in scores.iter_mut().zip(candidates) {
        let shared = tagset.shared(candidate.tag, &sums);
        let own = score(weights, &keys[..fine], ATOMS + candidate.tag) + score(weights, &candidate.keys, 0);
        *total = candidate.prior * PRIOR_WEIGHT + shared * UNIT + own;
    }
    scores
}

/// What the forward pass leaves at a word.
struct Step {
    keys: [u32; FEATURES],
    kept: usize,
    fine: usize,
    /// The probability of each candidate, given the words so far.
    forward: Column,
    /// For each candidate, the probability of each candidate of the word before.
    origins: [Column; MAX_CANDIDATES],
}

struct Trainer<'a> {
    tagset: &'a Tagset,
    all: &'a [Candidate],
    pairs: Vec<[u32; 5]>,
    learner: Learner,
    steps: Vec<Step>,
}

impl<'a> Trainer<'a> {
    fn candidates(&self, example: &Example, index: Option<usize>) -> &'a [Candidate] {
        index.map_or(&[], |index| &self.all[example.profiles[index].candidates.clone()])
    }

    fn forward(&mut self, example: &Example) {
        self.steps.clear();
        for index in 0..example.profiles.len() {
            let (last, candidates) =
                (self.candidates(example, index.checked_sub(1)), self.candidates(example, Some(index)));
            let mut step =
                Step { keys: [0; FEATURES], kept: 0, fine: 0, forward: Column::default(), origins: Default::default() };
            if candidates.len() > 1 {
                // Dropping features at random keeps any one from being relied on.
                for (place, key) in features(&example.profiles, index).into_iter().enumerate() {
                    if self.learner.random.r#gen::<f32>() > DROPOUT {
                        step.keys[step.kept] = key;
                        step.kept += 1;
                        step.fine += usize::from(place < FINE);
                    }
                }
                step.forward =
                    emissions(&self.learner.weights, self.tagset, &step.keys[..step.kept], step.fine, candidates);
                // The right tag has to win by a margin.
                step.forward[example.gold[index]] -= MARGIN;
            }
            softmax(&mut step.forward[..candidates.len()]);
            if let Some(before) = self.steps.last() {
                for ((candidate, origins), forward) in candidates.iter().zip(&mut step.origins).zip(&mut step.forward) {
                    let (pairs, origins) =
                        (&self.pairs[candidate.tag * self.tagset.len()..], &mut origins[..last.len()]);
                    for ((origin, last), share) in origins.iter_mut().zip(last).zip(before.forward) {
                        *origin = share * score(&self.learner.weights, &pairs[last.tag], 0).min(30.0).exp();
                    }
                    *forward *= origins.iter().sum::<f32>();
                    normalise(origins);
                }
                normalise(&mut step.forward);
            }
            self.steps.push(step);
        }
    }

    /// Works back through the marginal probabilities, and moves the weights from them towards the right tags.
    fn backward(&mut self, example: &Example) {
        let mut marginals = self.steps.last().map(|step| step.forward).unwrap_or_default();
        for (index, step) in self.steps.iter().enumerate().rev() {
            let (last, candidates) =
                (self.candidates(example, index.checked_sub(1)), self.candidates(example, Some(index)));
            let (mut shared, mut earlier) = ([0.0; ATOMS], Column::default());
            for (place, candidate) in candidates.iter().enumerate() {
                let is_gold = place == example.gold[index];
                let gradient = f32::from(is_gold) - marginals[place];
                self.learner.update(&step.keys[..step.fine], ATOMS + candidate.tag, gradient);
                self.learner.update(&candidate.keys, 0, gradient);
                self.tagset.atoms(candidate.tag).into_iter().for_each(|atom| shared[atom] += gradient);
                for (origin, last) in last.iter().enumerate() {
                    let joint = marginals[place] * step.origins[place][origin];
                    let gradient = f32::from(is_gold && origin == example.gold[index - 1]) - joint;
                    self.learner.update(&self.pairs[candidate.tag * self.tagset.len() + last.tag], 0, gradient);
                    earlier[origin] += joint;
                }
            }
            for (atom, gradient) in shared.into_iter().enumerate() {
                self.learner.update(&step.keys[..step.kept], atom, gradient);
            }
            marginals = earlier;
        }
    }
}
