//! Expanding without a model: the starter, a user's glossary and a note's own definitions.

use extenso_pipeline::{ExpandSettings, Expander, Flag, Glossary, Origin, Style};
use proptest::{prelude::*, test_runner::RngSeed};

fn with_glossary(table: &str) -> Expander {
    let glossary = Glossary::read(&notes::Source::Memory("g.csv".into(), table.into()), notes::UTF_8).unwrap();
    Expander::new(ExpandSettings { glossary, ..Default::default() })
}

fn starter() -> Expander {
    Expander::new(Default::default())
}

fn styled(expander: &Expander, style: Style, text: &str) -> String {
    let mut out = String::new();
    style.write(text, &expander.mentions(text), &mut out);
    out
}

/// Each mention as `short=long`, with `?` for none.
#[track_caller]
fn check(expander: &Expander, text: &str, expected: &str) {
    let describe = |it: extenso_pipeline::Mention<'_>| {
        format!("{}={}", &text[it.span], it.reading.as_ref().map_or("?", |reading| &reading.long))
    };
    assert_eq!(expander.mentions(text).into_iter().map(describe).collect::<Vec<_>>().join("; "), expected);
}

#[test]
fn cues_choose_a_sense_for_each_mention() {
    let text = "Oxygen saturation 97% on RA. Methotrexate continued for RA. Seen by the QZX team.";
    check(&starter(), text, "RA=room air; RA=rheumatoid arthritis; QZX=?");
    check(&starter(), "was tx with rest; no tx needed", "tx=treated; tx=treatment");
}

#[test]
fn an_unsure_mention_is_reported_with_its_alternatives() {
    let expander = starter();
    let [mention] = &expander.mentions("Discussed RA today")[..] else { panic!() };
    assert!(mention.reading.is_none() && mention.confidence < 0.9 && mention.alternatives.len() >= 2);
    let guessing = Expander::new(ExpandSettings { min_confidence: 0.0, ..Default::default() });
    check(&guessing, "Discussed RA today", "RA=room air");
}

#[test]
fn ordinary_words_are_left_alone() {
    for text in [
        "TELL US IF ALL IS WELL OR NOT",
        "Tell us if all is well or not. She sat, as I am told, with a cat.",
        "NONE",
        "Re-admitted with stage IIIb disease at 3 pm; lot 0123A, given 1OCT91, 120/80.",
        "Brand™ only",
    ] {
        check(&starter(), text, "");
    }
    check(&starter(), "US of the neck before surgery in the OR", "US=ultrasound; OR=operating room");
}

#[test]
fn names_other_languages_and_other_mentions_lend_no_sense() {
    check(&starter(), "Seen by Dr. Li", "Dr=doctor");
    check(&starter(), "today NA 140", "NA=sodium");
    check(&starter(), "Pat inkom med buksmärta och feber sedan igår, ua", "med=?; ua=?");
    assert!(
        !styled(&starter(), Style::default(), "hx of MS on ocrelizumab, MS 2 mg IV prn").contains("of MS [morphine")
    );
    let guessing = Expander::new(ExpandSettings { min_confidence: 0.0, ..Default::default() });
    assert_eq!(styled(&guessing, Style { replace: true, plain: false }, "Discussed RA"), "Discussed RA [room air?]");
}

#[test]
fn a_reading_agrees_with_its_mention() {
    check(&starter(), "two UTIs; the pt's arm", "UTIs=urinary tract infections; pt's=patient's");
    check(&starter(), "1 hr later, 250mcg q6h", "hr=hour; mcg=micrograms; q6h=every 6 hours");
    check(
        &starter(),
        "H&P done, A-fib; fever 102 F.\nok",
        "H&P=history and physical; A-fib=atrial fibrillation; F=Fahrenheit",
    );
}

#[test]
fn a_definition_comes_first_and_then_the_users_glossary() {
    let expander =
        with_glossary("short,long\nHTN,raised pressure\nPAD,Peripheral Artery Disease\nsed rate,sedimentation");
    check(&expander, "HTN, high sed  rate", "HTN=raised pressure; sed  rate=sedimentation");
    check(&expander, "high tibial nail (HTN); two HTNs", "HTN=high tibial nail; HTNs=high tibial nails");
    check(&expander, "peripheral artery disease [PAD]", "PAD=Peripheral Artery Disease");
    let ignoring = Expander::new(ExpandSettings { definitions: false, starter: false, ..Default::default() });
    check(&ignoring, "high tibial nail (HTN)", "HTN=?");
}

#[test]
fn letters_that_fit_by_chance_do_not_overrule_a_glossary() {
    check(&starter(), "Nerve compression (NOS)", "NOS=not otherwise specified");
}

#[test]
fn a_users_senses_take_the_starters_cues_and_pass_their_concept_on() {
    let expander = with_glossary("short,long,concept\nRA,room air,C1\nRA,rheumatoid arthritis,C2\nor,operating room,");
    let mentions = expander.mentions("methotrexate for RA or rest");
    let [reading] = &mentions.iter().flat_map(|mention| &mention.reading).collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((reading.concept, reading.origin), (Some("C2"), Origin::Glossary));
}

#[test]
fn text_is_added_to_and_replacing_spares_doses() {
    let (expander, text) = (starter(), "Hx HTN w/fever for 9hrs; 5mg QD, then 10 U b.i.d.");
    assert_eq!(
        styled(&expander, Style::default(), "SOB w/fever (T101)"),
        "SOB [shortness of breath] w/ [with] fever (T [temperature] 101)"
    );
    assert_eq!(
        styled(&expander, Style { replace: true, plain: true }, text),
        "History high blood pressure with fever for 9 hours; 5mg QD [every day; do-not-use abbreviation], \
         then 10 U [units; do-not-use abbreviation] twice a day."
    );
    assert!(expander.mentions("on MS now")[0].is(Flag::DoNotUse));
    let defining = "peripheral artery disease (PAD)";
    assert_eq!(styled(&expander, Style::default(), defining), defining);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 500, ..Default::default() })]

    #[test]
    fn mentions_are_ordered_and_annotating_loses_nothing(
        text in "(pt|RA|q6h|H&P|w/|b.i.d.|room air|1|s|'|é|交|[-(). \n/])*"
    ) {
        static EXPANDER: std::sync::LazyLock<Expander> = std::sync::LazyLock::new(starter);
        let mentions = EXPANDER.mentions(&text);
        prop_assert!(mentions.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start));
        let annotated = styled(&EXPANDER, Style::default(), &text);
        let mut rest = annotated.chars();
        prop_assert!(text.chars().all(|own| rest.any(|c| c == own)));
    }
}
