//! Counts on corpora that are small enough to check by eye.

use cvalue::*;

const NOTES: [&str; 4] =
    ["acute renal failure", "chronic renal failure , mild", "renal failure", "acute renal failure ."];

fn ngrams(min_documents: u32) -> Phrases {
    let corpus = Corpus::from_texts(&NOTES, 1).unwrap();
    let candidates = Candidates::ngrams(&corpus, 3, |id| corpus.word(id).len() > 1, |_| true);
    Params::new().min_documents(min_documents).fit(&corpus, candidates).into_phrases()
}

#[test]
fn nested_occurrences_count_once_and_punctuation_ends_a_phrase() {
    let phrases = ngrams(1);
    let counts = |text| phrases.counts(phrases.find(text).unwrap());
    let expected = Counts {
        words: 2,
        frequency: 4,
        nested: 3,
        containers: 2,
        left_variety: 2,
        left_commonest: 2,
        ..Counts::default()
    };
    assert_eq!(counts("renal failure"), expected);
    assert_eq!(counts("renal failure").value(Measure::C), 2.5);
    let renal = counts("renal");
    assert_eq!((renal.nested, renal.containers, renal.left_variety, renal.right_variety), (4, 5, 2, 1));
    assert_eq!(phrases.find("failure mild"), None);
}

#[test]
fn a_rare_phrase_is_neither_kept_nor_a_container() {
    let folder = tempfile::tempdir().unwrap();
    ngrams(2).save(folder.path().join("p.cval")).unwrap();
    let phrases = Phrases::open(folder.path().join("p.cval")).unwrap();
    let ranked: Vec<_> = phrases.ranked(Measure::C).into_iter().map(|phrase| phrases.text(phrase)).collect();
    assert_eq!(ranked, ["acute renal failure", "renal failure", "renal", "failure", "acute", "acute renal"]);
    assert_eq!(phrases.counts(phrases.find("renal failure").unwrap()).nested, 2);
}

#[test]
fn only_the_callers_spans_are_phrases() {
    let corpus = Corpus::from_texts(&NOTES[..1], 1).unwrap();
    let mut candidates = Candidates::new(&corpus);
    candidates.insert(1..4);
    candidates.insert(2..4);
    let counted = Params::new().fit(&corpus, candidates);
    let inner = counted.phrases().find("renal failure").unwrap();
    assert_eq!((counted.phrases().numbers().len(), counted.positions(inner)), (2, &[2][..]));
    assert_eq!(counted.phrases().counts(inner).containers, 1);
}
