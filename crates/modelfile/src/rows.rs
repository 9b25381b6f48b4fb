//! Rows of unequal length, stored back to back.

use bytemuck::Pod;

use crate::{Array, ReadError, Reader, Writer};

/// Rows of unequal length, stored as `NAME` (the items) and `NAME.starts` (one more `u64` than there are rows).
#[derive(Clone, Debug)]
pub struct Rows<T: Pod> {
    items: Array<T>,
    starts: Array<u64>,
}

impl<T: Pod> Rows<T> {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A row, which is empty if it does not exist or its bounds are damaged.
    #[inline]
    pub fn get(&self, row: usize) -> &[T] {
        match self.starts.get(row..) {
            Some(&[start, end, ..]) => self.items.get(start as usize..end as usize).unwrap_or_default(),
            _ => &[],
        }
    }

    /// Adds the rows to a file under `name`.
    pub fn write<'a>(&'a self, writer: &mut Writer<'a>, name: &str) {
        writer.array(name, &self.items);
        writer.array(&format!("{name}.starts"), &self.starts);
    }

    /// Reads what [`Rows::write`] wrote.
    pub fn read(reader: &Reader, name: &str) -> Result<Self, ReadError> {
        let rows = Self { items: reader.array(name)?, starts: reader.array(&format!("{name}.starts"))? };
        ReadError::ensure(rows.starts.last() == Some(&(rows.items.len() as u64)), name)?;
        Ok(rows)
    }
}

impl<T: Pod, R: AsRef<[T]>> FromIterator<R> for Rows<T> {
    fn from_iter<I: IntoIterator<Item = R>>(rows: I) -> Self {
        let (mut items, mut starts) = (Vec::new(), vec![0]);
        for row in rows {
            items.extend_from_slice(row.as_ref());
            starts.push(items.len() as u64);
        }
        Self { items: items.into(), starts: starts.into() }
    }
}
