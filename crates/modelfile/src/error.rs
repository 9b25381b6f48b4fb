//! Why a model file could not be read.

/// Why a model file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each variant and field is")]
pub enum ReadError {
    #[error("{0}; check the path, or copy or build it again")]
    Io(#[from] std::io::Error),
    #[error("it does not start like a model file; check the path, or copy or build it again")]
    NotAModel,
    #[error("it holds a model of kind `{found}`, not `{expected}`; check the path")]
    WrongKind { found: String, expected: &'static str },
    #[error("it has format version {found}, but this build reads up to {newest}; upgrade to a newer release")]
    TooNew { found: u32, newest: u32 },
    #[error("it should end at byte {expected}, but ends at byte {found}; copy or build it again")]
    WrongLength { expected: u64, found: u64 },
    #[error("bytes {start} to {end} do not match their checksum; copy or build it again")]
    Checksum { start: usize, end: usize },
    #[error("its `{part}` is missing or does not fit the rest; copy or build it again")]
    Inconsistent { part: String },
}

impl ReadError {
    /// Fails with [`ReadError::Inconsistent`] unless `holds`.
    pub fn ensure(holds: bool, part: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::inconsistent(part)) }
    }

    pub(crate) fn inconsistent(part: &str) -> Self {
        Self::Inconsistent { part: part.to_owned() }
    }
}
