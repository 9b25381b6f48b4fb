//! Random Indexing and Random Permutation.
//!
//! Every word has a sparse index vector of ones and minus ones, and a unit's vector is the weighted sum of its
//! neighbours'. Permutation first rotates an index vector by one place, down for a word on the left and up for one on
//! the right: the direction vectors of Sahlgren et al. (2008).

use corpus::Corpus;
use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::context::Contexts;
use crate::vectors::{Draft, check_dimension};
use crate::{Algorithm, FitError, Precision, Space, Unit, Weighting, Window};

/// Half are ones and half minus ones.
const NONZEROS: usize = 8;

/// Settings for a [`Space`]. The default is unweighted RI and RP, 4+4, in 1,000 dimensions.
#[derive(Clone, Debug)]
pub struct Params {
    dimension: usize,
    indexing: Option<Window>,
    permutation: Option<Window>,
    weighting: Weighting,
    precision: Precision,
    seed: u64,
}

impl Default for Params {
    fn default() -> Self {
        let window = Some(Window::new(4, 4));
        let (weighting, precision) = Default::default();
        Self { dimension: 1000, indexing: window, permutation: window, weighting, precision, seed: 0 }
    }
}

impl Params {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// The length of each vector.
    pub fn dimension(self, dimension: usize) -> Self {
        Self { dimension, ..self }
    }

    /// The window of Random Indexing, or `None` to leave it out.
    pub fn indexing(self, window: impl Into<Option<Window>>) -> Self {
        Self { indexing: window.into(), ..self }
    }

    /// The window of Random Permutation, or `None` to leave it out.
    pub fn permutation(self, window: impl Into<Option<Window>>) -> Self {
        Self { permutation: window.into(), ..self }
    }

    /// How neighbours' counts are weighted.
    pub fn weighting(self, weighting: Weighting) -> Self {
        Self { weighting, ..self }
    }

    /// How vectors are stored.
    pub fn precision(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    /// With a word's spelling, the seed fixes its index vector.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives every word a vector. To remove stop words, pass a [`Corpus::filtered`].
    pub fn fit(&self, corpus: &Corpus) -> Result<Space, FitError> {
        self.fit_units(corpus, &Unit::words(corpus))
    }

    /// Gives each of these words and phrases a vector.
    pub fn fit_units(&self, corpus: &Corpus, units: &[Unit<'_>]) -> Result<Space, FitError> {
        check_dimension(self.dimension, NONZEROS)?;
        let wanted = [(Algorithm::Ri, self.indexing), (Algorithm::Rp, self.permutation)];
        let views: Vec<_> = wanted.into_iter().filter_map(|(algorithm, window)| Some((algorithm, window?))).collect();
        views.first().ok_or(FitError::NothingToFit)?;
        views.iter().try_for_each(|(_, window)| window.check())?;

        let index: Vec<_> = (0..corpus.id_count() as u32).map(|id| self.index_vector(corpus.word(id))).collect();
        let mut drafts: Vec<_> =
            views.iter().map(|_| Draft::new(units.len(), self.dimension, self.precision)).collect();
        let mut rows: Vec<_> = drafts.iter_mut().map(Draft::rows).collect();
        let jobs = units.iter().map(|unit| (unit, rows.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>()));
        Contexts::for_each(corpus, jobs, |contexts, (unit, rows)| {
            let mut counted = None;
            for (&(algorithm, window), row) in views.iter().zip(rows) {
                if counted.replace(window) != Some(window) {
                    contexts.count(unit, window);
                }
                row.set(&self.project(contexts, &index, algorithm == Algorithm::Rp)[1..=self.dimension]);
            }
        });
        drop(rows);
        let views =
            views.iter().zip(drafts).map(|(&(algorithm, window), draft)| (algorithm, Some(window), draft.finish()));
        Ok(Space::new(units.iter().map(|unit| unit.name).collect(), views))
    }

    /// The sum of the neighbours' index vectors, with a spare place at each end so that rotating needs no division.
    fn project(&self, contexts: &Contexts<'_>, index: &[[u16; NONZEROS]], permute: bool) -> Vec<f32> {
        let mut sum = vec![0.0; self.dimension + 2];
        for (id, right, weight) in contexts.weights(self.weighting, permute) {
            let shifted = &mut sum[if permute { 2 * usize::from(right) } else { 1 }..];
            let (ones, minus_ones) = index[id as usize].split_at(NONZEROS / 2);
            ones.iter().for_each(|&place| shifted[place as usize] += weight);
            minus_ones.iter().for_each(|&place| shifted[place as usize] -= weight);
        }
        sum[self.dimension] += sum[0];
        sum[1] += sum[self.dimension + 1];
        sum
    }

    /// Distinct places. The generator is named, and its output used raw, because `rand`'s defaults may change.
    fn index_vector(&self, word: &str) -> [u16; NONZEROS] {
        let mut random = SplitMix64::seed_from_u64(xxh3_64_with_seed(word.as_bytes(), self.seed));
        let (mut places, mut drawn) = ([0; NONZEROS], 0);
        while drawn < NONZEROS {
            places[drawn] = (random.next_u64() % self.dimension as u64) as u16;
            drawn += usize::from(!places[..drawn].contains(&places[drawn]));
        }
        places
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vectors_are_sums_of_index_vectors_rotated_by_side() {
        let params = Params::new().dimension(9).precision(Precision::Full);
        let space = params.fit(&Corpus::from_texts(&["left x right right"], 1).unwrap()).unwrap();
        for (algorithm, turn) in [(Algorithm::Ri, 0), (Algorithm::Rp, 1)] {
            let mut expected = vec![0.0; 9];
            for (word, count, shift) in [("left", 1.0, 9 - turn), ("right", 2.0, turn)] {
                for (nth, place) in params.index_vector(word).into_iter().enumerate() {
                    expected[(place as usize + shift) % 9] += if nth < NONZEROS / 2 { count } else { -count };
                }
            }
            assert_eq!(space.vectors(algorithm).unwrap().get(space.row("x").unwrap()), expected);
        }
    }

    #[test]
    fn settings_are_checked_first() {
        let corpus = Corpus::from_texts(&["a b"], 1).unwrap();
        let refusal = |params: Params| params.fit(&corpus).unwrap_err();
        assert!(matches!(refusal(Params::new().dimension(7)), FitError::Dimension { found: 7, .. }));
        assert!(matches!(refusal(Params::new().indexing(Window::new(0, 0))), FitError::Window { .. }));
        assert_eq!(refusal(Params::new().indexing(None).permutation(None)), FitError::NothingToFit);
    }
}
