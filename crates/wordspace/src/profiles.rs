//! Weighted contexts kept as sparse rows, so that their cosines are exact.

use corpus::Corpus;
use modelfile::{Array, Format, ReadError, Reader, Rows, Stored, Writer};

use crate::context::Contexts;
use crate::{FitError, Unit, Weighting, Window};

/// An entry is a neighbour's id above a byte of weight.
const WEIGHT_BITS: u32 = 8;
const WEIGHT_MASK: u32 = (1 << WEIGHT_BITS) - 1;

/// For each unit, one sparse vector of neighbours for each of several windows and weightings.
#[derive(Clone, Debug)]
pub struct Profiles {
    views: usize,
    neighbours: usize,
    /// Unit by unit, and view by view within each.
    rows: Rows<u32>,
    to_unit: Array<f32>,
}

impl Profiles {
    /// The kind and version of its file.
    pub const FORMAT: Format = Format { kind: "profiles", version: 1 };

    /// Profiles `units` in each of `views`. Only the `neighbours` commonest words count as context.
    pub fn fit(
        corpus: &Corpus,
        units: &[Unit<'_>],
        views: &[(Window, Weighting)],
        neighbours: usize,
    ) -> Result<Self, FitError> {
        views.first().ok_or(FitError::NothingToFit)?;
        views.iter().try_for_each(|(window, _)| window.check())?;
        let neighbours = neighbours.min(corpus.id_count()).min(1 << (32 - WEIGHT_BITS));
        let mut rows = vec![(Vec::new(), 0.0); units.len() * views.len()];
        Contexts::for_each(corpus, units.iter().zip(rows.chunks_mut(views.len())), |contexts, (unit, rows)| {
            let (mut counted, mut weights) = (None, Vec::new());
            for (&(window, weighting), row) in views.iter().zip(rows) {
                if counted.replace(window) != Some(window) {
                    contexts.count(unit, window);
                }
                weights.clear();
                weights.extend(contexts.weights(weighting, false).filter(|entry| (entry.0 as usize) < neighbours));
                *row = pack(&weights);
            }
        });
        let to_unit = rows.iter().map(|row| row.1).collect();
        Ok(Self { views: views.len(), neighbours, rows: rows.into_iter().map(|row| row.0).collect(), to_unit })
    }

    /// The number of units.
    pub fn units(&self) -> usize {
        self.rows.len() / self.views
    }

    /// The number of views.
    pub fn views(&self) -> usize {
        self.views
    }

    /// Prepares to compare one unit, by its place in the list that was fitted, with many.
    pub fn probe(&self, unit: u32) -> Probe<'_> {
        let mut weights = vec![0; self.views * self.neighbours];
        for (view, weights) in weights.chunks_mut(self.neighbours.max(1)).enumerate() {
            for &entry in self.rows.get(unit as usize * self.views + view) {
                if let Some(weight) = weights.get_mut((entry >> WEIGHT_BITS) as usize) {
                    *weight = entry as u8;
                }
            }
        }
        Probe { profiles: self, unit, weights }
    }

    fn to_unit(&self, unit: u32, view: usize) -> f32 {
        self.to_unit.get(unit as usize * self.views + view).copied().unwrap_or(0.0)
    }
}

/// The entries, and what takes their weights to unit length. Sorting hides the order of the text.
fn pack(weights: &[(u32, bool, f32)]) -> (Vec<u32>, f32) {
    let per_step = WEIGHT_MASK as f32 / weights.iter().map(|entry| entry.2).fold(0.0, f32::max);
    let entries = weights.iter().map(|&(id, _, weight)| id << WEIGHT_BITS | (weight * per_step + 0.5) as u32);
    let mut entries: Vec<u32> = entries.filter(|entry| entry & WEIGHT_MASK > 0).collect();
    entries.sort_unstable();
    let square: u64 = entries.iter().map(|entry| u64::from(entry & WEIGHT_MASK).pow(2)).sum();
    (entries, (square.max(1) as f32).sqrt().recip())
}

/// One unit's profile, spread out so that a comparison costs only the other unit's entries.
#[derive(Debug)]
pub struct Probe<'a> {
    profiles: &'a Profiles,
    unit: u32,
    weights: Vec<u8>,
}

impl Probe<'_> {
    /// The cosine with `other` in one view, which is zero if either has no context there.
    pub fn cosine(&self, other: u32, view: usize) -> f32 {
        let profiles = self.profiles;
        let weights = self.weights.chunks(profiles.neighbours.max(1)).nth(view).unwrap_or_default();
        let product = |&entry: &u32| {
            weights
                .get((entry >> WEIGHT_BITS) as usize)
                .map_or(0, |&own| u64::from(u32::from(own) * (entry & WEIGHT_MASK)))
        };
        let dot: u64 = profiles.rows.get(other as usize * profiles.views + view).iter().map(product).sum();
        dot as f32 * profiles.to_unit(self.unit, view) * profiles.to_unit(other, view)
    }
}

impl Stored for Profiles {
    fn to_writer(&self) -> Writer<'_> {
        let mut writer = Writer::new(Self::FORMAT, &(self.views, self.neighbours));
        self.rows.write(&mut writer, "rows");
        writer.array("scales", &self.to_unit);
        writer
    }

    fn from_reader(reader: &Reader) -> Result<Self, ReadError> {
        let (views, neighbours): (usize, usize) = reader.header(Self::FORMAT)?;
        ReadError::ensure((1..=256).contains(&views) && neighbours <= 1 << (32 - WEIGHT_BITS), "header")?;
        let rows = Rows::read(reader, "rows")?;
        Ok(Self { views, neighbours, to_unit: reader.array_of("scales", rows.len())?, rows })
    }
}
