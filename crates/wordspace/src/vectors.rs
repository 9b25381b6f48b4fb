//! A matrix with one row for each unit.

use bytemuck::{Pod, Zeroable};
use modelfile::{Array, ReadError, Reader, Writer};
use serde::{Deserialize, Serialize};

use crate::FitError;
use crate::kernel::{Element, add_scaled, quantise, vectorised};

/// Places in a vector are 16-bit, and a dot product of this many bytes fits 32 bits.
const MAX_DIMENSION: usize = 1 << 16;

pub(crate) fn check_dimension(found: usize, least: usize) -> Result<(), FitError> {
    let most = MAX_DIMENSION;
    if (least..=most).contains(&found) { Ok(()) } else { Err(FitError::Dimension { found, least, most }) }
}

/// How a vector's values are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Precision {
    /// A byte each, with a scale for the row: a quarter of the size and of the search time.
    #[default]
    Byte,
    /// 32-bit floats.
    Full,
}

/// The vectors of one algorithm.
#[derive(Clone, Debug)]
pub struct Vectors {
    dimension: usize,
    values: Values<Array<i8>, Array<f32>>,
    scales: Array<Scale>,
}

#[derive(Clone, Debug)]
enum Values<B, F> {
    Byte(B),
    Full(F),
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
struct Scale {
    /// Takes stored values to true ones.
    step: f32,
    /// Takes stored values to unit length, or is zero for a row of zeros.
    to_unit: f32,
}

impl Vectors {
    /// The length of each vector.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// How the values are stored.
    pub fn precision(&self) -> Precision {
        match self.values {
            Values::Byte(_) => Precision::Byte,
            Values::Full(_) => Precision::Full,
        }
    }

    /// One vector.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn get(&self, row: u32) -> Vec<f32> {
        let mut vector = vec![0.0; self.dimension];
        self.add_to(&mut vector, [(row, 1.0)]);
        vector
    }

    /// Adds rows to `sum`, each times its weight.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn add_to(&self, sum: &mut [f32], rows: impl IntoIterator<Item = (u32, f32)>) {
        let scales = &*self.scales;
        vectorised(
            #[inline(always)]
            || {
                for (row, weight) in rows {
                    let scale = weight * scales[row as usize].step;
                    match &self.values {
                        Values::Byte(values) => add_scaled(sum, scale, self.row(values, row as usize)),
                        Values::Full(values) => add_scaled(sum, scale, self.row(values, row as usize)),
                    }
                }
            },
        );
    }

    /// Adds to `cosines[r * queries.len() + q]` the cosine of row `first + r` with row `queries[q]`.
    pub(crate) fn add_cosines(&self, first: usize, queries: &[u32], cosines: &mut [f32]) {
        vectorised(
            #[inline(always)]
            || match &self.values {
                Values::Byte(values) => self.add_cosines_of(values, first, queries, cosines),
                Values::Full(values) => self.add_cosines_of(values, first, queries, cosines),
            },
        );
    }

    #[inline(always)]
    fn add_cosines_of<T: Element>(&self, values: &[T], first: usize, queries: &[u32], cosines: &mut [f32]) {
        let (groups, rest) = queries.as_chunks::<4>();
        for (nth, &group) in groups.iter().enumerate() {
            self.add_group(values, first, group, cosines[4 * nth..].chunks_mut(queries.len()));
        }
        for (nth, &query) in rest.iter().enumerate() {
            self.add_group(values, first, [query], cosines[4 * groups.len() + nth..].chunks_mut(queries.len()));
        }
    }

    #[inline(always)]
    fn add_group<'a, T: Element, const N: usize>(
        &self,
        values: &[T],
        first: usize,
        queries: [u32; N],
        cosines: impl Iterator<Item = &'a mut [f32]>,
    ) {
        let scales = &*self.scales;
        let vectors = queries.map(|query| self.row(values, query as usize));
        let to_unit = queries.map(|query| scales[query as usize].to_unit);
        for (row, cosines) in (first..).zip(cosines) {
            let dots = T::dots(self.row(values, row), vectors);
            (0..N).for_each(|query| cosines[query] += dots[query] * scales[row].to_unit * to_unit[query]);
        }
    }

    #[inline(always)]
    fn row<'a, T>(&self, values: &'a [T], row: usize) -> &'a [T] {
        &values[row * self.dimension..][..self.dimension]
    }

    pub(crate) fn write<'a>(&'a self, writer: &mut Writer<'a>, name: &str) {
        match &self.values {
            Values::Byte(values) => writer.array(name, values),
            Values::Full(values) => writer.array(name, values),
        }
        writer.array(&format!("{name}.scales"), &self.scales);
    }

    pub(crate) fn read(
        reader: &Reader,
        name: &str,
        rows: usize,
        dimension: usize,
        precision: Precision,
    ) -> Result<Self, ReadError> {
        ReadError::ensure(check_dimension(dimension, 1).is_ok(), name)?;
        let values = match precision {
            Precision::Byte => Values::Byte(reader.array_of(name, rows * dimension)?),
            Precision::Full => Values::Full(reader.array_of(name, rows * dimension)?),
        };
        Ok(Self { dimension, values, scales: reader.array_of(&format!("{name}.scales"), rows)? })
    }
}

/// [`Vectors`] whose rows are being filled in, on any thread and in any order.
pub(crate) struct Draft {
    dimension: usize,
    values: Values<Vec<i8>, Vec<f32>>,
    scales: Vec<Scale>,
}

pub(crate) struct DraftRow<'a>(Values<&'a mut [i8], &'a mut [f32]>, &'a mut Scale);

impl Draft {
    pub(crate) fn new(rows: usize, dimension: usize, precision: Precision) -> Self {
        let values = match precision {
            Precision::Byte => Values::Byte(vec![0; rows * dimension]),
            Precision::Full => Values::Full(vec![0.0; rows * dimension]),
        };
        Self { dimension, values, scales: vec![Scale::default(); rows] }
    }

    pub(crate) fn rows(&mut self) -> impl Iterator<Item = DraftRow<'_>> + Send {
        let rows: Box<dyn Iterator<Item = _> + Send> = match &mut self.values {
            Values::Byte(values) => Box::new(values.chunks_mut(self.dimension).map(Values::Byte)),
            Values::Full(values) => Box::new(values.chunks_mut(self.dimension).map(Values::Full)),
        };
        rows.zip(&mut self.scales).map(|(values, scale)| DraftRow(values, scale))
    }

    pub(crate) fn finish(self) -> Vectors {
        let values = match self.values {
            Values::Byte(values) => Values::Byte(values.into()),
            Values::Full(values) => Values::Full(values.into()),
        };
        Vectors { dimension: self.dimension, values, scales: self.scales.into() }
    }
}

impl DraftRow<'_> {
    pub(crate) fn set(self, vector: &[f32]) {
        let (step, [square]) = vectorised(
            #[inline(always)]
            || match self.0 {
                Values::Byte(bytes) => (quantise(vector, bytes), i8::dots(bytes, [bytes])),
                Values::Full(floats) => {
                    floats.copy_from_slice(vector);
                    (1.0, f32::dots(vector, [vector]))
                }
            },
        );
        *self.1 = Scale { step, to_unit: if square > 0.0 { square.sqrt().recip() } else { 0.0 } };
    }
}
