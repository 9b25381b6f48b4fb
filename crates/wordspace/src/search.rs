//! Exact nearest neighbours by cosine. Equal scores go to the earlier row, on any number of threads.

use rayon::prelude::*;

use crate::{Algorithm, QueryError, Space, Vectors};

/// Rows that stay in the first-level cache while a batch of queries passes over them.
const TILE_ROWS: usize = 24;
/// Queries that stay in the second-level cache.
const BATCH_QUERIES: usize = 128;
/// The filtering space of RI_RP and RP_RI admits its top thirty, for a list of ten.
const FILTER_FACTOR: usize = 3;

/// How units are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The cosine in one algorithm's vectors.
    Only(Algorithm),
    /// RI's best among those that RP ranks within three times as many.
    RiRp,
    /// RP's best among those that RI ranks within three times as many.
    RpRi,
    /// The sum of the two cosines.
    RiPlusRp,
}

/// A unit that is near a query.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Neighbour<'a> {
    /// Its name.
    pub unit: &'a str,
    /// A cosine, or a sum of two.
    pub score: f32,
}

impl Space {
    /// The `count` units nearest to `unit`, best first and without itself. An unknown unit has none.
    pub fn nearest(&self, unit: &str, method: Method, count: usize) -> Result<Vec<Neighbour<'_>>, QueryError> {
        Ok(self.nearest_batch(&[unit], method, count)?.remove(0))
    }

    /// As [`Space::nearest`] for each unit, reading the vectors once for many queries.
    pub fn nearest_batch(
        &self,
        units: &[impl AsRef<str>],
        method: Method,
        count: usize,
    ) -> Result<Vec<Vec<Neighbour<'_>>>, QueryError> {
        let rows: Vec<_> = units.iter().map(|unit| self.row(unit.as_ref())).collect();
        let known: Vec<u32> = rows.iter().flatten().copied().collect();
        let (ri, rp) = (self.vectors(Algorithm::Ri), self.vectors(Algorithm::Rp));
        let mut lists = match method {
            Method::Only(algorithm) => self.scan(&[self.vectors(algorithm)?], &known, count),
            Method::RiPlusRp => self.scan(&[ri?, rp?], &known, count),
            Method::RiRp => self.filtered(ri?, rp?, &known, count),
            Method::RpRi => self.filtered(rp?, ri?, &known, count),
        }
        .into_iter();
        let named = |(row, score)| Neighbour { unit: self.units().get(row), score };
        Ok(rows.iter().map(|row| row.and_then(|_| lists.next()).into_iter().flatten().map(named).collect()).collect())
    }

    fn filtered(&self, ranking: &Vectors, filter: &Vectors, queries: &[u32], count: usize) -> Vec<Vec<(u32, f32)>> {
        let admitted = self.scan(&[filter], queries, count.saturating_mul(FILTER_FACTOR));
        let rerank = |(&query, admitted): (&u32, Vec<(u32, f32)>)| {
            let mut best = Best::new(count);
            for (row, _) in admitted {
                let mut cosine = [0.0];
                ranking.add_cosines(row as usize, &[query], &mut cosine);
                best.offer(row, cosine[0]);
            }
            best.finish()
        };
        queries.iter().zip(admitted).map(rerank).collect()
    }

    fn scan(&self, views: &[&Vectors], queries: &[u32], count: usize) -> Vec<Vec<(u32, f32)>> {
        let rows = self.units().len();
        let share = rows.div_ceil(rayon::current_num_threads()).max(1);
        let scan_share = |queries: &[u32], start: usize| {
            let end = rows.min(start + share);
            let mut best: Vec<_> = queries.iter().map(|_| Best::new(count)).collect();
            let mut scores = Vec::new();
            for first in (start..end).step_by(TILE_ROWS) {
                scores.clear();
                scores.resize(TILE_ROWS.min(end - first) * queries.len(), 0.0);
                views.iter().for_each(|vectors| vectors.add_cosines(first, queries, &mut scores));
                for (row, scores) in (first as u32..).zip(scores.chunks(queries.len())) {
                    for ((best, &score), _) in best.iter_mut().zip(scores).zip(queries).filter(|pair| *pair.1 != row) {
                        best.offer(row, score);
                    }
                }
            }
            best
        };
        let merge = |mut all: Vec<Best>, share: Vec<Best>| {
            all.iter_mut().zip(share).for_each(|(all, share)| all.rows.extend(share.rows));
            all
        };
        let scan_batch = |queries| {
            (0..rows).into_par_iter().step_by(share).map(|start| scan_share(queries, start)).reduce_with(merge)
        };
        queries.chunks(BATCH_QUERIES).filter_map(scan_batch).flatten().map(Best::finish).collect()
    }
}

/// The best rows so far. It sorts only when it holds twice too many, so most offers cost one comparison.
struct Best {
    count: usize,
    floor: f32,
    rows: Vec<(u32, f32)>,
}

impl Best {
    fn new(count: usize) -> Self {
        Self { count, floor: f32::NEG_INFINITY, rows: Vec::new() }
    }

    fn order(a: &(u32, f32), b: &(u32, f32)) -> std::cmp::Ordering {
        b.1.total_cmp(&a.1).then(a.0.cmp(&b.0))
    }

    #[inline]
    fn offer(&mut self, row: u32, score: f32) {
        if score >= self.floor {
            self.rows.push((row, score));
            if self.rows.len() / 2 > self.count {
                self.floor = self.rows.select_nth_unstable_by(self.count, Self::order).1.1;
                self.rows.truncate(self.count);
            }
        }
    }

    fn finish(mut self) -> Vec<(u32, f32)> {
        self.rows.sort_unstable_by(Self::order);
        self.rows.truncate(self.count);
        self.rows
    }
}
