//! Follows enumerations, so that `(iv)` after `(iii)` is a list marker and never "intravenous".

/// The series that lists count in, when they do not use digits.
const SERIES: [&[&str]; 4] = [
    &["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"],
    &["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"],
    &["a", "b", "c", "d", "e", "f", "g", "h"],
    &["A", "B", "C", "D", "E", "F", "G", "H"],
];

/// The most bytes from one marker to the next.
const MAX_ITEM: usize = 1000;

/// For each series, how many markers have been seen, and where the last one was.
#[derive(Default)]
pub(super) struct Lists([(usize, usize); SERIES.len()]);

impl Lists {
    /// Notes the contents of the bracket that closes at byte `at`, and says whether they carry on a list.
    pub fn continues(&mut self, contents: &str, at: usize) -> bool {
        for (series, (seen, last)) in SERIES.iter().zip(&mut self.0) {
            if contents == series[0] {
                (*seen, *last) = (1, at);
            } else if *seen > 0 && series.get(*seen) == Some(&contents) && at - *last <= MAX_ITEM {
                (*seen, *last) = (*seen + 1, at);
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_must_follow_the_one_before_it_closely() {
        let mut lists = Lists::default();
        let markers = [("iv", 0), ("i", 10), ("PAD", 20), ("ii", 30), ("iv", 40), ("iii", 5000)];
        assert_eq!(markers.map(|(marker, at)| lists.continues(marker, at)), [false, false, false, true, false, false]);
    }
}
