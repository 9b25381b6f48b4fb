//! Splitting and the scores beyond C-value, on values worked out by hand.

use cvalue::*;

/// Lemmas, whose tags [`grammatical`] knows.
const NOTES: [&str; 4] = ["USG jama brzuszny", "ból jama brzuszny", "USG serce", "jama brzuszny"];

fn grammatical(corpus: &Corpus) -> Candidates {
    let grammar = Grammar::builtin("pl").unwrap();
    let word = |&id: &u32| {
        let tag = match corpus.word(id) {
            "" => "PUNCT",
            "z" => "ADP",
            "USG" | "ból" => "NOUN|Case=Nom",
            "brzuszny" => "ADJ|Case=Gen",
            _ => "NOUN|Case=Gen",
        };
        grammar.word(corpus.word(id), corpus.word(id), grammar.tag(tag))
    };
    let words: Vec<_> = corpus.tokens().iter().map(word).collect();
    let mut candidates = Candidates::new(corpus);
    grammar.matcher().find(&words).iter().for_each(|found| candidates.insert(found.start..found.end));
    candidates
}

fn split(notes: &[&str]) -> Phrases {
    let corpus = Corpus::from_texts(notes, 1).unwrap();
    Params::new().fit(&corpus, grammatical(&corpus).split_by_npmi(&corpus)).into_phrases()
}

fn ngrams(notes: &[&str], max_words: usize) -> (Corpus, Counted) {
    let corpus = Corpus::from_texts(notes, 1).unwrap();
    let candidates = Candidates::ngrams(&corpus, max_words, |id| corpus.word(id).len() > 1, |_| true);
    let counted = Params::new().fit(&corpus, candidates);
    (corpus, counted)
}

fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}

#[test]
fn splitting_removes_cut_off_phrases() {
    let corpus = Corpus::from_texts(&NOTES, 1).unwrap();
    let unsplit = Params::new().fit(&corpus, grammatical(&corpus)).into_phrases();
    assert!(unsplit.find("USG jama").is_some() && unsplit.find("brzuszny").is_none());

    let phrases = split(&NOTES);
    let mut texts: Vec<_> = phrases.numbers().map(|phrase| phrases.text(phrase)).collect();
    texts.sort_unstable();
    let expected =
        ["USG", "USG jama brzuszny", "USG serce", "ból", "ból jama brzuszny", "jama", "jama brzuszny", "serce"];
    assert_eq!(texts, expected);
    // Three occurrences, two of them nested, in two phrases.
    assert_eq!(phrases.counts(phrases.find("jama brzuszny").unwrap()).value(Measure::C), 2.0);
}

#[test]
fn the_counts_decide_where_a_phrase_splits() {
    let phrases = split(&["USG jama brzuszny", "USG jama", "serce brzuszny", "nerka brzuszny"]);
    assert_eq!(phrases.counts(phrases.find("USG jama").unwrap()).frequency, 2);
    assert_eq!(phrases.find("jama brzuszny"), None);
}

#[test]
fn a_part_that_is_no_phrase_gives_the_phrases_inside_it() {
    // The weakest connection is before z, which leaves "z jama brzuszny".
    let phrases = split(&["ból z jama brzuszny", "ból", "ból serce"]);
    assert!(phrases.find("jama brzuszny").is_some());
    assert_eq!([phrases.find("z jama brzuszny"), phrases.find("ból z jama")], [None, None]);
}

#[test]
fn frequencies_over_five_are_divided_by_their_logarithm() {
    let value = |frequency, nested| {
        Counts { words: 2, frequency, nested, containers: 1, ..Counts::default() }.balanced_value(Measure::C)
    };
    for (frequency, expected) in [(0, 0.0), (1, 1.0), (4, 4.0), (5, 5.0), (25, 12.5), (625, 156.25)] {
        assert_close(value(frequency, 0), expected);
    }
    assert_close(value(125, 35), 30.0);
    assert_close(value(125, 125), 0.0);
}

#[test]
fn a_phrase_is_general_if_it_scores_higher_there() {
    let (_, domain) = ngrams(&["renal failure", "renal failure .", "phone number", "left leg"], 2);
    let (_, general) = ngrams(&["renal failure", "phone number", "phone number .", "phone number !"], 2);
    let shared = domain.phrases().shared_with(general.phrases(), Measure::C);
    let find = |text| {
        let shared = shared.iter().find(|shared| domain.phrases().text(shared.phrase) == text)?;
        Some((shared.value, shared.general_value, shared.is_general()))
    };
    assert_eq!(find("renal failure"), Some((2.0, 1.0, false)));
    assert_eq!(find("phone number"), Some((1.0, 3.0, true)));
    assert_eq!(find("left leg"), None);
}

#[test]
fn nc_value_rewards_the_neighbours_of_the_best_phrases() {
    // Single letters are only context. The two best phrases are cough and fever, so a weighs 2/2, and b and c 1/2.
    let (corpus, counted) = ngrams(&["a cough b", "a cough", "cough .", "a fever", "fever c", "b rash d"], 1);
    let is_context = |position: u32| corpus.word(corpus.tokens()[position as usize]) != ".";
    let values = counted.nc_values(&corpus, Measure::C, 2, is_context);
    let number = |text| counted.phrases().find(text).unwrap() as usize;
    assert_close(values[number("cough")], 0.8 * 0.3 + 0.2 * 2.5);
    assert_close(values[number("fever")], 0.8 * 0.2 + 0.2 * 1.5);
    assert_close(values[number("rash")], 0.8 * 0.1 + 0.2 * 0.5);
    assert_close(counted.nc_values(&corpus, Measure::C, 0, is_context)[number("rash")], 0.08);
}
