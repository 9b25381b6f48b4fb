//! The method of the Swedish thesis (chapters 4 and 5), exactly as published.
//!
//! A word that passes the filter holds the short form's letters in order, so its Levenshtein distance is just the
//! difference in length: the ranking prefers short words.

use rapidfuzz::distance::levenshtein;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// The bound on both the difference in length and the distance, which covered 95% of the thesis's pairs.
pub const MAX_DISTANCE: usize = 14;
/// How many of a word space's nearest words are candidates.
pub const NEIGHBOURS: usize = 100;

/// A word that a short form may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expansion<'a> {
    /// The word.
    pub long: &'a str,
    /// Its Levenshtein distance from the short form.
    pub distance: usize,
    /// Whether it came from the lexicon rather than from the neighbours.
    pub back_filled: bool,
}

/// The filter: the same first letter, all of the short form's letters in order, and 1 to 14 characters more.
pub fn passes(short: &str, long: &str) -> bool {
    let mut rest = long.chars();
    short.chars().next() == long.chars().next()
        && short.chars().all(|letter| rest.any(|own| own == letter))
        && (1..=MAX_DISTANCE).contains(&(long.chars().count() - short.chars().count()))
}

/// The `neighbours` that pass the filter, nearest first, and then those of the `lexicon`, up to `count` in all.
///
/// The thesis orders ties at random. Here `seed` fixes their order.
pub fn rank<'a>(
    short: &str,
    neighbours: impl IntoIterator<Item = &'a str>,
    lexicon: impl IntoIterator<Item = &'a str>,
    count: usize,
    seed: u64,
) -> Vec<Expansion<'a>> {
    let from_short = levenshtein::BatchComparator::new(short.chars());
    let words = neighbours.into_iter().map(|long| (long, false)).chain(lexicon.into_iter().map(|long| (long, true)));
    let mut found: Vec<_> = (words.filter(|(long, _)| passes(short, long)))
        .map(|(long, back_filled)| Expansion { long, distance: from_short.distance(long.chars()), back_filled })
        .collect();
    found.sort_by_key(|expansion| (expansion.long, expansion.back_filled));
    found.dedup_by_key(|expansion| expansion.long);
    found.sort_by_cached_key(|found| {
        (found.back_filled, found.distance, xxh3_64_with_seed(found.long.as_bytes(), seed))
    });
    found.truncate(count);
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_filter() {
        assert!(passes("rtg", "röntgen") && passes("a", "a23456789012345"));
        for long in ["rtg", "artgen", "rgt and", "r2345678901234567tg", ""] {
            assert!(!passes("rtg", long), "{long}");
        }
    }

    #[test]
    fn neighbours_come_before_the_lexicon_and_each_word_once() {
        let found = rank("rtg", ["röntgenbild", "bild", "röntgen"], ["röntgen", "rtgs", "rutig", "rotning"], 4, 0);
        let found: Vec<_> = found.iter().map(|found| (found.long, found.distance, found.back_filled)).collect();
        assert_eq!(found, [("röntgen", 4, false), ("röntgenbild", 8, false), ("rtgs", 1, true), ("rutig", 2, true)]);
    }
}
