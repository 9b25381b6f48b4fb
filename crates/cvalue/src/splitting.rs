//! Splits phrases at their weakest connections (Marciniak and Mykowiecka, 2014).

use corpus::{Corpus, FIRST_WORD};
use foldhash::HashMap;

use crate::Candidates;

impl Candidates {
    /// Keeps the maximal candidates, and of the nested ones only those that splitting gives.
    ///
    /// A phrase is split in two, and then its parts are, where the normalised pointwise mutual information (NPMI) of
    /// the two adjacent words is lowest and at least one part is a candidate. So "USG jamy brzusznej" gives "USG" and
    /// "jamy brzusznej", and no "USG jamy". Ties go to a split into two candidates, and then to the first. A part that
    /// is no candidate gives the maximal candidates inside it.
    pub fn split_by_npmi(&self, corpus: &Corpus) -> Self {
        let bigrams = Bigrams::count(corpus, self);
        let mut splitter = Splitter { all: self, bigrams, kept: Self::new(corpus) };
        splitter.keep_maximal(0, corpus.tokens().len() as u32);
        splitter.kept
    }
}

struct Splitter<'a> {
    all: &'a Candidates,
    bigrams: Bigrams<'a>,
    kept: Candidates,
}

impl Splitter<'_> {
    fn keep_maximal(&mut self, from: u32, to: u32) {
        let mut reached = from;
        for start in from..to {
            let end = start + self.all.longest_within(start, (to - start) as usize) as u32;
            if end > reached.max(start) {
                reached = end;
                self.keep(start, end);
            }
        }
    }

    fn keep(&mut self, start: u32, end: u32) {
        // Overlapping phrases share parts, which would otherwise be split again for each.
        if self.kept.contains(start, (end - start) as usize) {
            return;
        }
        self.kept.insert(start..end);
        let is_candidate = |start: u32, end: u32| u8::from(self.all.contains(start, (end - start) as usize));
        let cuts = (start + 1..end).map(|cut| (cut, is_candidate(start, cut) + is_candidate(cut, end)));
        // Where no cut leaves a candidate, any may be made, since there can be some in the middle.
        let weakest = cuts
            .map(|(cut, parts)| (cut, parts, self.bigrams.npmi_before(cut)))
            .min_by(|a, b| (a.1 == 0).cmp(&(b.1 == 0)).then(a.2.total_cmp(&b.2)).then(b.1.cmp(&a.1)));
        if let Some((cut, ..)) = weakest {
            self.keep_maximal(start, cut);
            self.keep_maximal(cut, end);
        }
    }
}

/// The corpus's counts of the pairs of words that are adjacent in some candidate.
struct Bigrams<'a> {
    corpus: &'a Corpus,
    counts: HashMap<[u32; 2], u32>,
    words: f64,
}

impl<'a> Bigrams<'a> {
    fn count(corpus: &'a Corpus, candidates: &Candidates) -> Self {
        let pairs = || corpus.tokens().array_windows::<2>();
        let (mut counts, mut reached) = (HashMap::default(), 0);
        for (&pair, start) in pairs().zip(0..) {
            reached = reached.max(start + candidates.longest(start) as u32);
            if start + 1 < reached && pair.iter().all(|&id| id >= FIRST_WORD) {
                counts.insert(pair, 0);
            }
        }
        for pair in pairs() {
            if let Some(count) = counts.get_mut(pair) {
                *count += 1;
            }
        }
        let words = corpus.tokens().iter().filter(|&&id| id >= FIRST_WORD).count() as f64;
        Self { corpus, counts, words }
    }

    /// The strength of a word's connection to the one before, from -1 to 1. A rare word's is the weakest.
    fn npmi_before(&self, position: u32) -> f64 {
        let pair = [position - 1, position].map(|position| self.corpus.tokens()[position as usize]);
        let Some(&together) = self.counts.get(&pair) else { return -1.0 };
        let [first, second] = pair.map(|id| f64::from(self.corpus.count(id)));
        let together = f64::from(together);
        (together * self.words / (first * second)).ln() / (self.words / together).ln()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn npmi_by_hand() {
        let corpus = Corpus::from_texts(&["a b c", "d b c", "a e", "b c"], 1).unwrap();
        let bigrams = Bigrams::count(&corpus, &Candidates::ngrams(&corpus, 3, |_| true, |_| true));
        // Of 10 words, a is 2 and b is 3, and they meet once: ln(0.1 / (0.2 * 0.3)) / -ln(0.1).
        assert!((bigrams.npmi_before(2) - 0.221_849).abs() < 1e-6);
        // b and c are never apart.
        assert!((bigrams.npmi_before(3) - 1.0).abs() < 1e-12);
    }
}
