//! A fitted model, and prediction.

use modelfile::{Array, ReadError, Reader, Writer};
use serde::{Deserialize, Serialize};

use crate::features::place;
use crate::solver::dot;
use crate::{Context, Feature};

/// The classifier of one short form.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) shape: Shape,
    /// For each hashed feature kind, bucket by bucket, a weight for each column.
    pub(crate) table: Array<i8>,
    /// For each column, the weights of the dense values.
    pub(crate) dense: Array<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Shape {
    /// The examples of each class. Those that have any are the columns, in order.
    pub examples: Vec<u32>,
    pub biases: Vec<f32>,
    pub hashed: Vec<Hashed>,
    pub dense: usize,
    pub accuracy: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Hashed {
    pub feature: Feature,
    pub bits: u8,
    /// What one step of a stored weight is worth.
    pub step: f32,
}

/// The likeliest class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    /// Its number.
    pub class: usize,
    /// Its probability, if all classes are equally common.
    pub confidence: f32,
}

/// Buffers that prediction reuses.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    hashes: Vec<u32>,
    scores: Vec<f32>,
    probabilities: Vec<f32>,
}

impl Scratch {
    /// Empty buffers.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Model {
    /// How many examples each class had.
    pub fn examples(&self) -> &[u32] {
        &self.shape.examples
    }

    /// The accuracy on held-out groups, averaged over the classes that have examples.
    pub fn held_out_accuracy(&self) -> f32 {
        self.shape.accuracy
    }

    /// The likeliest class, and the first of equals.
    pub fn predict(&self, context: &Context<'_>, scratch: &mut Scratch) -> Prediction {
        let classes = self.probabilities(context, scratch).iter().copied().enumerate();
        let (class, confidence) = classes.rev().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        Prediction { class, confidence }
    }

    /// Each class's probability, if all are equally common. One with no examples keeps that equal share.
    pub fn probabilities<'s>(&self, context: &Context<'_>, scratch: &'s mut Scratch) -> &'s [f32] {
        let Scratch { hashes, scores, probabilities } = scratch;
        let Shape { examples, biases, hashed, dense, .. } = &self.shape;
        let columns = biases.len();
        scores.clone_from(biases);
        for (score, weights) in scores.iter_mut().zip(self.dense.chunks((*dense).max(1))) {
            *score += dot(weights, context.dense);
        }
        let mut table = &*self.table;
        for &Hashed { feature, bits, step } in hashed {
            let weights = table.split_off(..columns << bits).unwrap_or_default();
            hashes.clear();
            feature.hash(context, hashes);
            let scale = step / (hashes.len() as f32).sqrt();
            for &hash in &*hashes {
                let (bucket, sign) = place(hash, bits);
                let weights = &weights[bucket * columns..][..columns];
                scores.iter_mut().zip(weights).for_each(|(score, &weight)| *score += sign * scale * f32::from(weight));
            }
        }
        logit::softmax(scores);
        let (equal, mut learned) = (1.0 / examples.len() as f32, scores.iter());
        let share =
            |&count: &u32| if count == 0 { equal } else { learned.next().map_or(0.0, |p| p * equal * columns as f32) };
        probabilities.clear();
        probabilities.extend(examples.iter().map(share));
        probabilities
    }

    pub(crate) fn write<'a>(&'a self, writer: &mut Writer<'a>, number: usize) {
        writer.array(&format!("{number}"), &self.table);
        writer.array(&format!("{number}.dense"), &self.dense);
    }

    pub(crate) fn read(reader: &Reader, number: usize, shape: Shape) -> Result<Self, ReadError> {
        ReadError::ensure(shape.hashed.iter().all(|hashed| (1..=24).contains(&hashed.bits)), "header")?;
        let columns = shape.biases.len();
        let table = reader.array_of(&format!("{number}"), shape.hashed.iter().map(|it| columns << it.bits).sum())?;
        let dense = reader.array_of(&format!("{number}.dense"), columns.saturating_mul(shape.dense))?;
        Ok(Self { shape, table, dense })
    }
}
