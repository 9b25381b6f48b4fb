//! Fits the machines of each block fold by fold, weighs the blocks on the held-out scores, and adds them up.

use logit::Choices;

use crate::features::place;
use crate::model::{Hashed, Shape};
use crate::solver::{Machine, Row, Sample};
use crate::{Context, Feature, Model, Solver};

/// The weight of a block before any held-out evidence, shared among the blocks, and how firmly it is held.
const PRIOR_WEIGHT: f32 = 2.0;
const PRIOR_FIRMNESS: f32 = 0.5;
const LEAST_BITS: u32 = 8;

/// A mention whose class is known.
#[derive(Clone, Copy, Debug)]
pub struct Example<'a> {
    /// What surrounds it.
    pub context: Context<'a>,
    /// Counts from zero.
    pub class: usize,
    /// Its note. The examples of one group are held out together.
    pub group: u32,
}

/// Why a model could not be fitted.
#[derive(Debug, thiserror::Error, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
pub enum FitError {
    #[error("example {example} has class {class}, but there are {classes} classes; count them from zero")]
    Class { example: usize, class: usize, classes: usize },
    #[error("example {example} needs {expected} finite dense values, as the first has")]
    Dense { example: usize, expected: usize },
    #[error("the setting `{name}` must be {allowed}")]
    Setting { name: &'static str, allowed: &'static str },
}

/// Settings for a [`Model`].
#[derive(Clone, Debug)]
pub struct Params {
    blocks: Vec<Vec<Feature>>,
    cost: f32,
    tolerance: f32,
    folds: usize,
    max_bits: u32,
    solver: Solver,
}

impl Default for Params {
    /// One block for the nearest characters, one for the words within 250, and one for the dense values.
    fn default() -> Self {
        let near = vec![Feature::Adjacent { reach: 12 }, Feature::Ngrams { window: 20, shortest: 3, longest: 4 }];
        let blocks = vec![near, vec![Feature::Words { window: 250 }], vec![Feature::Dense]];
        Self { blocks, cost: 0.5, tolerance: 0.1, folds: 3, max_bits: 16, solver: Solver::default() }
    }
}

impl Params {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// The blocks of features. Those of one block share their machines.
    pub fn blocks(self, blocks: impl IntoIterator<Item = impl Into<Vec<Feature>>>) -> Self {
        Self { blocks: blocks.into_iter().map(Into::into).collect(), ..self }
    }

    /// The SVM's `C` for an example of a class of average size; 0.5 by default.
    pub fn cost(self, cost: f32) -> Self {
        Self { cost, ..self }
    }

    /// The solver stops when its gradients span less than this; 0.1 by default.
    pub fn tolerance(self, tolerance: f32) -> Self {
        Self { tolerance, ..self }
    }

    /// How many parts the groups are split into; 3 by default.
    pub fn folds(self, folds: usize) -> Self {
        Self { folds, ..self }
    }

    /// Each kind of feature is hashed into at most `1 << bits` weights a class; 16 by default.
    pub fn max_bits(self, max_bits: u32) -> Self {
        Self { max_bits, ..self }
    }

    /// How each machine is fitted.
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Fits a model of `classes` classes. There may be just one, and any of them may have no examples.
    pub fn fit(&self, classes: usize, examples: &[Example<'_>]) -> Result<Model, FitError> {
        self.check(classes, examples)?;
        let labels = Labels::new(classes, examples, self.folds);
        let blocks = if labels.columns > 1 { &self.blocks[..] } else { &[] };
        let blocks: Vec<_> = blocks.iter().map(|features| self.fit_block(features, examples, &labels)).collect();
        let (weights, accuracy) = calibrate(&blocks, &labels);
        let (block_weights, class_biases) = weights.split_at(blocks.len());

        let dense_len = examples.first().map_or(0, |example| example.context.dense.len());
        let mut shape = Shape {
            examples: labels.counts,
            biases: class_biases.to_vec(),
            hashed: Vec::new(),
            dense: dense_len,
            accuracy,
        };
        let (mut table, mut dense) = (Vec::new(), vec![0.0; labels.columns * dense_len]);
        for (block, &weight) in blocks.iter().zip(block_weights) {
            for (column, machine) in block.machines.iter().enumerate() {
                shape.biases[column] += weight * machine.bias;
                let sums = dense[column * dense_len..].iter_mut().zip(&machine.weights[..block.dense]);
                sums.for_each(|(sum, own)| *sum += weight * own);
            }
            let mut start = block.dense;
            for &(feature, bits) in &block.hashed {
                let places = start..start + (1 << bits);
                start = places.end;
                let values = places.flat_map(|place| block.machines.iter().map(move |machine| machine.weights[place]));
                let step = values.clone().fold(f32::MIN_POSITIVE, |most, value| value.abs().max(most)) / 127.0;
                table.extend(values.map(|value| (value / step).round_ties_even() as i8));
                shape.hashed.push(Hashed { feature, bits, step: step * weight });
            }
        }
        Ok(Model { shape, table: table.into(), dense: dense.into() })
    }

    fn check(&self, classes: usize, examples: &[Example<'_>]) -> Result<(), FitError> {
        let settings = [
            ("classes", "at least 1", classes >= 1),
            ("cost", "a positive number", self.cost > 0.0 && self.cost.is_finite()),
            ("tolerance", "a positive number", self.tolerance > 0.0 && self.tolerance.is_finite()),
            ("folds", "from 2 to 100", (2..=100).contains(&self.folds)),
            ("max_bits", "from 8 to 24", (LEAST_BITS..=24).contains(&self.max_bits)),
        ];
        if let Some(&(name, allowed, _)) = settings.iter().find(|setting| !setting.2) {
            return Err(FitError::Setting { name, allowed });
        }
        for (example, &Example { context, class, .. }) in examples.iter().enumerate() {
            let expected = examples[0].context.dense.len();
            if class >= classes {
                return Err(FitError::Class { example, class, classes });
            } else if context.dense.len() != expected || !context.dense.iter().all(|value| value.is_finite()) {
                return Err(FitError::Dense { example, expected });
            }
        }
        Ok(())
    }

    fn fit_block(&self, features: &[Feature], examples: &[Example<'_>], labels: &Labels) -> Block {
        let dense = if features.contains(&Feature::Dense) { examples[0].context.dense.len() } else { 0 };
        let mut rows: Vec<_> =
            examples.iter().map(|it| Row { sparse: Vec::new(), dense: &it.context.dense[..dense] }).collect();
        let mut width = dense;
        let mut hashed = Vec::new();
        for &feature in features.iter().filter(|&&feature| feature != Feature::Dense) {
            let bits = self.add_feature(feature, examples, &mut rows, width);
            hashed.push((feature, bits));
            width += 1 << bits;
        }

        let columns = labels.columns;
        let mut machines = vec![Machine { weights: vec![0.0; width], bias: 0.0 }; columns];
        let mut held_out = vec![0.0; rows.len() * columns];
        // With two classes, the second machine would only mirror the first.
        let (fitted, gain) = if columns == 2 { (1, 2.0) } else { (columns, 1.0) };
        for (fold, column) in (0..self.folds).flat_map(|fold| (0..fitted).map(move |column| (fold, column))) {
            let training = rows.iter().zip(&labels.each).filter(|(_, label)| label.fold != fold);
            let samples: Vec<_> = training
                .map(|(row, label)| Sample { row, positive: label.column == column, cost: self.cost * label.weight })
                .collect();
            let machine = self.solver.fit(&samples, width, self.tolerance);
            for (nth, row) in rows.iter().enumerate().filter(|&(nth, _)| labels.each[nth].fold == fold) {
                held_out[nth * columns + column] = gain * machine.score(row);
            }
            // The mean of the folds' machines has seen every example, and scores on the scale that was calibrated.
            let (mean, share) = (&mut machines[column], gain / self.folds as f32);
            mean.bias += share * machine.bias;
            mean.weights.iter_mut().zip(&machine.weights).for_each(|(mean, weight)| *mean += share * weight);
        }
        Block { hashed, dense, machines, held_out }
    }

    /// Adds one kind of feature to the rows, from place `start` on, and returns the bits that it is hashed to.
    fn add_feature(&self, feature: Feature, examples: &[Example<'_>], rows: &mut [Row<'_>], start: usize) -> u8 {
        let (mut hashes, mut ends) = (Vec::new(), vec![0]);
        for example in examples {
            feature.hash(&example.context, &mut hashes);
            ends.push(hashes.len());
        }
        let bits = hashes.len().next_power_of_two().ilog2().clamp(LEAST_BITS, self.max_bits) as u8;
        let mut values = vec![0.0f32; 1 << bits];
        for (row, bounds) in rows.iter_mut().zip(ends.windows(2)) {
            let places = hashes[bounds[0]..bounds[1]].iter().map(|&hash| place(hash, bits));
            let scale = (places.len() as f32).sqrt().recip();
            places.clone().for_each(|(bucket, sign)| values[bucket] += sign);
            row.sparse.reserve(places.len());
            let taken =
                places.map(|(bucket, _)| ((start + bucket) as u32, scale * std::mem::take(&mut values[bucket])));
            row.sparse.extend(taken.filter(|entry| entry.1 != 0.0));
        }
        bits
    }
}

/// The examples' classes, renumbered without the empty ones.
struct Labels {
    counts: Vec<u32>,
    columns: usize,
    each: Vec<Label>,
}

struct Label {
    column: usize,
    fold: usize,
    /// Makes every class weigh the same, and averages one.
    weight: f32,
}

impl Labels {
    fn new(classes: usize, examples: &[Example<'_>], folds: usize) -> Self {
        let mut counts = vec![0; classes];
        examples.iter().for_each(|example| counts[example.class] += 1);
        let column = |class: usize| counts[..class].iter().filter(|&&count| count > 0).count();
        let columns = column(classes);

        // Groups are dealt out class by class, the rarest first, so that every fold sees every class if it can.
        let mut order: Vec<_> = examples.iter().map(|it| (counts[it.class], it.class, it.group)).collect();
        order.sort_unstable();
        let mut dealt = std::collections::BTreeMap::new();
        for (.., group) in order {
            let next = dealt.len() % folds;
            dealt.entry(group).or_insert(next);
        }
        let label = |example: &Example<'_>| Label {
            column: column(example.class),
            fold: dealt[&example.group],
            weight: examples.len() as f32 / (columns as f32 * counts[example.class] as f32),
        };
        Self { each: examples.iter().map(label).collect(), columns, counts }
    }
}

/// One block's machines, a column each, and their scores for each example from the fold that held it out.
struct Block {
    hashed: Vec<(Feature, u8)>,
    dense: usize,
    machines: Vec<Machine>,
    held_out: Vec<f32>,
}

/// A weight for each block followed by a bias for each column, and the balanced accuracy that they give.
fn calibrate(blocks: &[Block], labels: &Labels) -> (Vec<f32>, f32) {
    let row = |example: usize, column: usize| {
        let scores =
            (0..).zip(blocks).map(move |(nth, block)| (nth, block.held_out[example * labels.columns + column]));
        scores.chain([((blocks.len() + column) as u32, 1.0)])
    };
    let mut choices = Choices::new();
    for (example, label) in labels.each.iter().enumerate() {
        (0..labels.columns).for_each(|column| choices.option(row(example, column), column == label.column));
        choices.end_choice(label.weight);
    }
    let mut prior = vec![PRIOR_WEIGHT / blocks.len().max(1) as f32; blocks.len()];
    prior.resize(blocks.len() + labels.columns, 0.0);
    let mut weights = choices.fit(&prior, PRIOR_FIRMNESS);
    // A block that seems to point the wrong way is noise.
    weights[..blocks.len()].iter_mut().for_each(|weight| *weight = weight.max(0.0));

    let score = |example, column| row(example, column).map(|(nth, value)| weights[nth as usize] * value).sum::<f32>();
    let is_right = |&(example, label): &(usize, &Label)| {
        (0..labels.columns).all(|other| other == label.column || score(example, other) < score(example, label.column))
    };
    let right: f32 = labels.each.iter().enumerate().filter(is_right).map(|(_, label)| label.weight).sum();
    let accuracy = right / labels.each.len().max(1) as f32;
    (weights, accuracy)
}
