//! Terms from tagged text, and from raw text without a pack.

use extenso_pipeline::terms::{Extent, Extractor, Grammar, Ranker, Settings, Term};
use extenso_pipeline::{Error, Glossary, Language, Origin, Sense};
use morph::{Conllu, Corrections, Sentence};

fn all_in(code: &str) -> Settings<'static> {
    Settings { language: Language::from_code(code).unwrap(), extent: Extent::All, ..Settings::default() }
}

fn from_notes(settings: Settings<'_>, notes: &[&str]) -> Vec<Term> {
    let mut extractor = Extractor::new(settings);
    extractor.add_notes(notes).unwrap();
    extractor.finish().unwrap()
}

/// Each sentence is words of the shape `form/lemma/TAG`, which go through the CoNLL-U reader.
fn from_tagged(settings: Settings<'_>, sentences: &[&str]) -> Vec<Term> {
    let mut conllu = String::new();
    for sentence in sentences {
        for (word, id) in sentence.split(' ').zip(1..) {
            let [form, lemma, tag] = word.split('/').collect::<Vec<_>>()[..] else { panic!("{word}") };
            let (pos, features) = tag.split_once('|').unwrap_or((tag, "_"));
            conllu += &format!("{id}\t{form}\t{lemma}\t{pos}\t_\t{features}\t_\t_\t_\t_\n");
        }
        conllu.push('\n');
    }
    let sentences: Vec<Sentence> = Conllu::new(conllu.as_bytes()).map(Result::unwrap).collect();
    let mut extractor = Extractor::new(settings);
    extractor.add_sentences(&sentences).unwrap();
    extractor.finish().unwrap()
}

fn find<'a>(terms: &'a [Term], term: &str) -> Option<&'a Term> {
    terms.iter().find(|found| found.term == term)
}

fn frequency(terms: &[Term], term: &str) -> usize {
    find(terms, term).map_or(0, |found| found.frequency)
}

const HEART_FAILURE: [&str; 3] = [
    "Niewydolność/niewydolność/NOUN|Case=Nom|Number=Sing serca/serce/NOUN|Case=Gen|Number=Sing",
    "bez/bez/ADP niewydolności/niewydolność/NOUN|Case=Gen|Number=Sing serca/serce/NOUN|Case=Gen|Number=Sing",
    "w/w/ADP niewydolności/niewydolność/NOUN|Case=Loc|Number=Sing serca/serce/NOUN|Case=Gen|Number=Sing",
];
const ULTRASOUND: &str = "USG/USG/NOUN jamy/jama/NOUN|Case=Gen|Gender=Fem|Number=Sing \
                          brzusznej/brzuszny/ADJ|Case=Gen|Gender=Fem|Number=Sing";

#[test]
fn inflections_are_counted_together_and_shown_in_a_real_base_form() {
    let terms = from_tagged(all_in("pl"), &HEART_FAILURE);
    let term = find(&terms, "niewydolność serca").unwrap();
    assert_eq!(
        (term.frequency, &term.forms[..]),
        (3, &["niewydolności serca", "niewydolność serca"].map(String::from)[..])
    );
    assert_eq!(frequency(&from_tagged(all_in("pl"), &HEART_FAILURE[1..]), "niewydolność serca"), 2);
}

#[test]
fn a_genitive_that_is_mistagged_once_still_counts() {
    let mistagged = HEART_FAILURE[1].replace("serce/NOUN|Case=Gen|Number=Sing", "serce/NOUN|Case=Nom|Number=Plur");
    assert_eq!(frequency(&from_tagged(all_in("pl"), &[HEART_FAILURE[0], &mistagged]), "niewydolność serca"), 2);
}

#[test]
fn a_cut_off_phrase_is_not_listed_and_an_unseen_base_form_agrees() {
    let pain = ULTRASOUND.replace("USG/USG/NOUN", "ból/ból/NOUN|Case=Nom|Gender=Masc|Number=Sing");
    for ranker in [Ranker::Learned, Ranker::CValue, Ranker::C1, Ranker::NcValue] {
        let terms = from_tagged(Settings { ranker, ..all_in("pl") }, &[ULTRASOUND, ULTRASOUND, &pain, "USG/USG/NOUN"]);
        let found = ["USG jamy brzusznej", "jama brzuszna", "USG jamy"].map(|term| frequency(&terms, term));
        assert_eq!(found, [2, 3, 0]);
    }
}

#[test]
fn a_swedish_term_is_shown_indefinite() {
    let sentences = [
        "den/den/DET akuta/akut/ADJ|Definite=Def smärtan/smärta/NOUN|Definite=Def|Gender=Com|Number=Sing",
        "är/vara/AUX akut/akut/ADJ|Definite=Ind|Gender=Com|Number=Sing",
    ];
    assert_eq!(find(&from_tagged(all_in("sv"), &sentences), "akut smärta").unwrap().forms, ["akuta smärtan"]);
}

#[test]
fn c_value_is_the_papers() {
    let settings = Settings { ranker: Ranker::CValue, extent: Extent::Likely, ..all_in("pl") };
    let terms = from_tagged(settings, &HEART_FAILURE);
    assert_eq!(Vec::from_iter(terms.iter().map(|term| (&*term.term, term.score))), [("niewydolność serca", 3.0)]);
}

#[test]
fn a_users_grammar_and_corrections_apply() {
    let (grammar, corrections) = (Grammar::parse("term = ADJ").unwrap(), Corrections::parse("serca -> _ ADJ").unwrap());
    let settings = Settings { grammar: Some(&grammar), corrections: Some(&corrections), ..all_in("pl") };
    let terms = from_tagged(settings, &HEART_FAILURE);
    assert_eq!(Vec::from_iter(terms.iter().map(|term| &*term.forms[0])), ["serca"]);
}

#[test]
fn counts_include_nested_occurrences_and_only_a_sentences_capital_is_dropped() {
    let note =
        "Pleural effusion is small. Pericardial effusion is absent. Pleural effusions are new. IgA nephropathy too.";
    let terms = from_notes(all_in("en"), &[note]);
    assert_eq!(["effusion", "pleural effusion", "IgA nephropathy"].map(|term| frequency(&terms, term)), [3, 2, 1]);
}

#[test]
fn hyphenated_terms_stay_whole_and_signs_stay_out() {
    let terms = from_notes(all_in("en"), &["NT-proBNP fell on a beta-blocker (95% CI 2-3), as did the 6-minute walk."]);
    assert_eq!(
        ["NT-proBNP", "beta-blocker", "6-minute walk", "proBNP", "blocker"].map(|it| frequency(&terms, it)),
        [1, 1, 1, 0, 0]
    );
    assert!(terms.iter().all(|term| !term.term.contains(['%', '(', '9'])));
}

#[test]
fn japanese_goes_by_script_runs_without_a_dictionary() {
    let terms = from_notes(all_in("ja"), &["心不全で入院した。リンパ節転移と心不全を認めた。"]);
    assert_eq!(["心不全", "リンパ節転移"].map(|term| frequency(&terms, term)), [2, 1]);
    assert!(terms.iter().all(|term| !term.term.contains(['で', 'と', 'を'])), "{terms:?}");
}

#[test]
fn english_references_are_left_out_of_swedish_terms() {
    let notes = ["Patienten har gallsten och smärta.", "Outcomes of the early treatment of gallstones with surgery."];
    let terms = from_notes(all_in("sv"), &notes);
    assert_eq!(["gallsten", "gallstones"].map(|term| frequency(&terms, term)), [1, 0]);
}

#[test]
fn a_term_gets_its_abbreviation_but_not_a_guessed_one() {
    let senses = [
        Sense::new("CHF", "heart failure", Origin::Glossary),
        Sense::new("HF", "heart failure", Origin::Glossary),
        Sense::new("ras", "rash", Origin::Learned),
    ];
    let glossary = Glossary::from_iter(senses);
    let terms = from_notes(
        Settings { glossary: Some(&glossary), ..all_in("en") },
        &["Heart failure, with a rash. HF is stable."],
    );
    let abbreviations = ["heart failure", "rash"].map(|term| find(&terms, term).unwrap().abbreviation.as_deref());
    assert_eq!(abbreviations, [Some("HF"), None]);
}

#[test]
fn the_list_is_cut_and_is_the_same_on_any_number_of_threads() {
    let note =
        |day| format!("On day {day} she had atrial fibrillation, and a nice long chat with visitor number {day}.");
    let notes: Vec<String> = (0..12).map(note).chain(["Went home happy, and said thanks.".into()]).collect();
    let notes: Vec<&str> = notes.iter().map(String::as_str).collect();
    let on = |threads, extent| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| from_notes(Settings { extent, ..all_in("en") }, &notes))
    };
    let (all, likely) = (on(1, Extent::All), on(2, Extent::Likely));
    assert_eq!(all, on(3, Extent::All));
    assert_eq!((&*all[0].term, &all[..2]), ("atrial fibrillation", &on(1, Extent::Top(2))[..]));
    assert!(likely.len() < all.len() && all.starts_with(&likely));
}

#[test]
fn no_text_is_an_error_and_no_terms_is_not() {
    assert!(matches!(Extractor::new(Settings::default()).finish(), Err(Error::NoText)));
    assert_eq!(from_notes(all_in("en"), &["12 - 3 %"]), []);
}

proptest::proptest! {
    #[test]
    fn any_text_is_taken(text in "[aBİßé心のア5Ｔ .:'’（．\n\u{1f}\u{301}\u{ad}-]{0,40}", language in 0..4usize) {
        let mut extractor = Extractor::new(all_in(Language::all()[language].code()));
        extractor.add_notes(&[text, "x".into()]).unwrap();
        proptest::prop_assert!(extractor.finish().unwrap().iter().all(|term| term.frequency > 0));
    }
}
