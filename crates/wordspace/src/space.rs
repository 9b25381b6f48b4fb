//! Named units with their vectors, and the `.space` file.

use std::fmt;

use modelfile::{Format, ReadError, Reader, Stored, Strings, Writer};
use serde::{Deserialize, Serialize};

use crate::{Precision, QueryError, Vectors, Window};

/// What made a set of [`Vectors`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Algorithm {
    /// Random Indexing.
    Ri,
    /// Random Permutation.
    Rp,
    /// Latent semantic analysis.
    Lsa,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ri => "RI",
            Self::Rp => "RP",
            Self::Lsa => "LSA",
        })
    }
}

/// Words or phrases, each with a vector from one or more [`Algorithm`]s.
#[derive(Clone, Debug)]
pub struct Space {
    units: Strings,
    views: Vec<(Algorithm, Option<Window>, Vectors)>,
}

#[derive(Serialize, Deserialize)]
struct View {
    algorithm: Algorithm,
    window: Option<Window>,
    dimension: usize,
    precision: Precision,
}

impl Space {
    /// The kind and version of its file.
    pub const FORMAT: Format = Format { kind: "space", version: 1 };

    pub(crate) fn new(units: Strings, views: impl IntoIterator<Item = (Algorithm, Option<Window>, Vectors)>) -> Self {
        Self { units, views: views.into_iter().collect() }
    }

    /// The units' names, by row.
    pub fn units(&self) -> &Strings {
        &self.units
    }

    /// A unit's row.
    pub fn row(&self, unit: &str) -> Option<u32> {
        self.units.find(unit)
    }

    /// Each set of vectors, with the algorithm and window that made it.
    pub fn views(&self) -> &[(Algorithm, Option<Window>, Vectors)] {
        &self.views
    }

    /// One algorithm's vectors.
    pub fn vectors(&self, algorithm: Algorithm) -> Result<&Vectors, QueryError> {
        self.views.iter().find(|view| view.0 == algorithm).map(|view| &view.2).ok_or(QueryError::Missing(algorithm))
    }
}

impl Stored for Space {
    fn to_writer(&self) -> Writer<'_> {
        let describe = |&(algorithm, window, ref vectors): &(_, _, Vectors)| View {
            algorithm,
            window,
            dimension: vectors.dimension(),
            precision: vectors.precision(),
        };
        let mut writer = Writer::new(Self::FORMAT, &self.views.iter().map(describe).collect::<Vec<_>>());
        self.units.write(&mut writer, "units");
        self.views.iter().for_each(|(algorithm, _, vectors)| vectors.write(&mut writer, &algorithm.to_string()));
        writer
    }

    fn from_reader(reader: &Reader) -> Result<Self, ReadError> {
        let views: Vec<View> = reader.header(Self::FORMAT)?;
        let units = Strings::read(reader, "units")?;
        let read = |View { algorithm, window, dimension, precision }| {
            Ok((algorithm, window, Vectors::read(reader, &algorithm.to_string(), units.len(), dimension, precision)?))
        };
        let views = views.into_iter().map(read).collect::<Result<_, ReadError>>()?;
        Ok(Self { units, views })
    }
}
