//! Latent semantic analysis by randomised subspace iteration (Halko, Martinsson and Tropp, 2011).
//!
//! The matrix is passages by words, weighted by log tf times idf, with rows of unit length. A word's vector is its idf
//! times its row of the right singular vectors, so a text's topic vector is just the sum of its words'.

use corpus::Corpus;
use linfa_linalg::eigh::{EigSort, Eigh};
use ndarray::{Array2, Axis, linalg::general_mat_mul};
use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;
use rayon::prelude::*;

use crate::kernel::{add_scaled, vectorised};
use crate::vectors::{Draft, check_dimension};
use crate::{Algorithm, FitError, Precision, Space};

/// Rows for one matrix product. It is fixed, so that rounding does not depend on the number of threads.
const BLOCK_ROWS: usize = 1024;
const OVERSAMPLING: usize = 20;
const ITERATIONS: usize = 2;

/// Settings for a [`Space`] of topics. The default is 300 dimensions.
#[derive(Clone, Debug)]
pub struct Lsa {
    dimension: usize,
    passage_tokens: usize,
    max_passages: usize,
    max_words: usize,
}

impl Default for Lsa {
    fn default() -> Self {
        Self { dimension: 300, passage_tokens: 10_000, max_passages: 40_000, max_words: 40_000 }
    }
}

/// Rows of `(column, value)`.
type Sparse = Vec<Vec<(u32, f32)>>;

impl Lsa {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most topics to find. A small corpus gives fewer.
    pub fn dimension(self, dimension: usize) -> Self {
        Self { dimension, ..self }
    }

    /// Longer documents are cut into passages of this many tokens.
    pub fn passage_tokens(self, tokens: usize) -> Self {
        Self { passage_tokens: tokens.max(1), ..self }
    }

    /// With more passages than this, an evenly spaced sample is used.
    pub fn max_passages(self, passages: usize) -> Self {
        Self { max_passages: passages.max(1), ..self }
    }

    /// Only this many of the commonest words get a vector.
    pub fn max_words(self, max_words: usize) -> Self {
        Self { max_words, ..self }
    }

    /// Gives a vector to the words that `is_topical` accepts.
    pub fn fit(&self, corpus: &Corpus, is_topical: impl Fn(&str) -> bool) -> Result<Space, FitError> {
        check_dimension(self.dimension, 1)?;
        let words: Vec<u32> =
            corpus.word_ids().filter(|&id| is_topical(corpus.word(id))).take(self.max_words).collect();
        let (passages, idf) = self.matrix(corpus, &words);
        let mut by_word: Sparse = vec![Vec::new(); words.len()];
        for (passage, row) in (0..).zip(&passages) {
            row.iter().for_each(|&(word, value)| by_word[word as usize].push((passage, value)));
        }

        let width = (self.dimension + OVERSAMPLING).min(words.len()).min(passages.len()).max(1);
        let mut random = SplitMix64::seed_from_u64(0);
        let mut basis = Array2::from_shape_simple_fn((words.len(), width), || (random.next_u64() & 2) as f32 - 1.0);
        for _ in 0..ITERATIONS {
            basis = principal_axes(&multiply(&by_word, &multiply(&passages, &basis)));
        }

        let dimension = self.dimension.min(width);
        let mut draft = Draft::new(words.len(), dimension, Precision::Byte);
        for ((row, vector), &idf) in draft.rows().zip(basis.rows()).zip(&idf) {
            row.set(&vector.iter().take(dimension).map(|value| value * idf).collect::<Vec<_>>());
        }
        Ok(Space::new(words.iter().map(|&id| corpus.word(id)).collect(), [(Algorithm::Lsa, None, draft.finish())]))
    }

    /// The weighted passages, and each word's idf.
    fn matrix(&self, corpus: &Corpus, words: &[u32]) -> (Sparse, Vec<f32>) {
        let mut columns = vec![None; corpus.id_count()];
        (0u32..).zip(words).for_each(|(column, &id)| columns[id as usize] = Some(column));
        let documents = (0..corpus.documents()).map(|document| corpus.slice(&corpus.document(document)));
        let passages: Vec<_> = documents.flat_map(|tokens| tokens.chunks(self.passage_tokens)).collect();
        let sampled = passages.len().min(self.max_passages);
        let term_frequencies = |nth: usize| {
            let passage = passages[nth * passages.len() / sampled];
            let mut held: Vec<u32> = passage.iter().filter_map(|&id| columns[id as usize]).collect();
            held.sort_unstable();
            held.chunk_by(u32::eq).map(|run| (run[0], 1.0 + (run.len() as f32).ln())).collect()
        };
        let mut rows: Sparse = (0..sampled).into_par_iter().map(term_frequencies).collect();

        let mut holders = vec![0u32; words.len()];
        rows.iter().flatten().for_each(|&(word, _)| holders[word as usize] += 1);
        let idf: Vec<f32> = holders.iter().map(|&count| ((sampled as f32 + 2.0) / (count as f32 + 1.0)).ln()).collect();
        rows.par_iter_mut().for_each(|row| {
            row.iter_mut().for_each(|(word, value)| *value *= idf[*word as usize]);
            let length = row.iter().map(|(_, value)| value * value).sum::<f32>().sqrt();
            row.iter_mut().for_each(|(_, value)| *value /= length);
        });
        (rows, idf)
    }
}

fn multiply(sparse: &Sparse, dense: &Array2<f32>) -> Array2<f32> {
    let width = dense.ncols();
    let values = dense.as_slice().expect("matrices here are in row order");
    let mut product = vec![0.0; sparse.len() * width];
    product.par_chunks_mut(width).zip(sparse).with_max_len(16).for_each(|(sum, row)| {
        vectorised(
            #[inline(always)]
            || {
                for &(column, value) in row {
                    add_scaled(sum, value, &values[column as usize * width..][..width]);
                }
            },
        );
    });
    Array2::from_shape_vec((sparse.len(), width), product).expect("the length is the product of the sides")
}

/// The left singular vectors of a tall matrix, largest first, and zeros past its rank.
fn principal_axes(matrix: &Array2<f32>) -> Array2<f32> {
    let width = matrix.ncols();
    let blocks: Vec<_> = matrix.axis_chunks_iter(Axis(0), BLOCK_ROWS).collect();
    let grams: Vec<_> = blocks.par_iter().map(|block| block.t().dot(block)).collect();
    let gram = grams.iter().fold(Array2::<f64>::zeros((width, width)), |sum, gram| sum + gram.mapv(f64::from));
    let (squares, mut rotation) = gram.eigh().expect("a Gram matrix is square").sort_eig_desc();
    for (mut axis, &square) in rotation.columns_mut().into_iter().zip(&squares) {
        axis *= if square > squares[0] * 1e-7 { square.sqrt().recip() } else { 0.0 };
    }
    let rotation = rotation.mapv(|value| value as f32);
    let mut axes = Array2::zeros(matrix.dim());
    let outputs: Vec<_> = axes.axis_chunks_iter_mut(Axis(0), BLOCK_ROWS).collect();
    outputs
        .into_par_iter()
        .zip(blocks)
        .for_each(|(mut out, block)| general_mat_mul(1.0, &block, &rotation, 0.0, &mut out));
    axes
}
