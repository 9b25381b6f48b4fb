//! Word spaces with phrases as units.

use corpus::Corpus;
use cvalue::{Candidates, Counted, Measure};
use wordspace::{FitError, Params, Space, Unit};

use crate::Language;
use crate::words::NUMBER;

/// A counted phrase as a unit of a word space.
pub(crate) fn unit(counted: &Counted, phrase: u32) -> Unit<'_> {
    let phrases = counted.phrases();
    Unit {
        name: phrases.text(phrase),
        words: phrases.counts(phrase).words as usize,
        positions: counted.positions(phrase),
    }
}

/// Fits a space of the corpus's words, and of its phrases of up to `max_words` words.
///
/// A phrase is in at least `min_notes` notes, has no stop word at either end, and is not just part of a longer one.
pub fn fit_space(
    corpus: &Corpus,
    language: &Language,
    params: &Params,
    max_words: usize,
    min_notes: u32,
) -> Result<Space, FitError> {
    if max_words < 2 {
        return params.fit(corpus);
    }
    let is_stop: Vec<bool> = (0..corpus.id_count() as u32).map(|id| language.is_stop_word(corpus.word(id))).collect();
    let is_phrase =
        |ids: &[u32]| matches!(*ids, [first, .., last] if !is_stop[first as usize] && !is_stop[last as usize]);
    let number = corpus.id(NUMBER);
    let candidates = Candidates::ngrams(corpus, max_words, |id| Some(id) != number, is_phrase);
    let counted = cvalue::Params::new().min_documents(min_notes).fit(corpus, candidates);
    let stands_alone = |&phrase: &u32| counted.phrases().counts(phrase).value(Measure::C1) >= f64::from(min_notes);
    let mut units = Unit::words(corpus);
    units.extend(counted.phrases().numbers().filter(stands_alone).map(|phrase| unit(&counted, phrase)));
    params.fit_units(corpus, &units)
}
