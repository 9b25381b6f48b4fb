//! Tests of the finder as a whole.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn definer() -> Definer {
    let list = |words: &str| words.split(' ').map(String::from).collect();
    Definer::new(DefinerWords {
        function_words: list("a the of and in on with was och för"),
        lead_ins: list("or also called i.e."),
        labels: list("table e.g."),
        symbols: list("three:3 second:2 ii:2 malformed too:long"),
        locants: list("alpha beta"),
    })
}

/// Checks that each text gives exactly the pairs beside it, written `short=long|short=long`.
#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let definer = definer();
    for &(text, expected) in cases {
        let show = |found: Definition| format!("{}={}", &text[found.short], &text[found.long]);
        let pairs: Vec<_> = definer.find(text).into_iter().map(show).collect();
        assert_eq!(pairs.join("|"), expected, "in {text:?}");
    }
}

#[track_caller]
fn check_none(texts: &[&str]) {
    check(&texts.iter().map(|&text| (text, "")).collect::<Vec<_>>());
}

#[test]
fn the_forms_come_in_either_order() {
    check(&[
        ("Has a deep vein thrombosis (DVT) now.", "DVT=deep vein thrombosis"),
        ("Put on NIV (non-invasive ventilation) at once.", "NIV=non-invasive ventilation"),
        ("Ate a BRAT (bananas, rice, apples and toast) diet.", "BRAT=bananas, rice, apples and toast"),
        ("A clot (deep vein thrombosis, DVT) formed.", "DVT=deep vein thrombosis"),
        ("A clot (DVT: deep vein thrombosis) formed.", "DVT=deep vein thrombosis"),
    ]);
}

#[test]
fn any_bracket_will_do() {
    for [opener, closer] in [['[', ']'], ['{', '}'], ['<', '>'], ['（', '）'], ['〈', '〉'], ['【', '】']] {
        check(&[(&format!("Known heart failure {opener}HF{closer}."), "HF=heart failure")]);
    }
}

#[test]
fn nested_definitions_come_in_text_order() {
    check(&[("Heart failure (HF; odds ratio [OR] 2.1)", "HF=Heart failure|OR=odds ratio")]);
}

#[test]
fn extras_are_left_out() {
    check(&[("odds ratio (OR, 1.2)", "OR=odds ratio")]);
    for rest in
        ["(HF; n = 12)", "(HF, 95% CI 1-2)", "(“HF”)", "(also called HF)", "(i.e., HF)", "(n = 12; HF)", "( HF )"]
    {
        check(&[(&format!("with \"heart failure\" {rest}"), "HF=heart failure")]);
    }
}

#[test]
fn the_starts_of_words_are_preferred() {
    check(&[
        ("risk of pulmonary pressure (PP)", "PP=pulmonary pressure"),
        ("a test of the trunk tone (TT)", "TT=trunk tone"),
        ("the new azathioprine (AZA)", "AZA=azathioprine"),
        ("took anti-tissue factor (TF)", "TF=tissue factor"),
    ]);
}

#[test]
fn numbers_locants_and_greek_letters_align() {
    check(&[
        ("a three-dimensional (3D) scan", "3D=three-dimensional"),
        ("gave 3,4-methylenedioxyamphetamine (MDA)", "MDA=3,4-methylenedioxyamphetamine"),
        ("high estrogen receptor beta (ERβ)", "ERβ=estrogen receptor beta"),
        ("the 12-item sleep scale (SS-12)", "SS-12=12-item sleep scale"),
        ("its minimum flow (Fmin)", "Fmin=minimum flow"),
        ("has type 2 diabetes mellitus (DM2)", "DM2=diabetes mellitus"),
    ]);
}

#[test]
fn a_long_form_crosses_a_wrapped_line_and_nothing_more() {
    check(&[("has heart\r\nfailure\r\n(HF)", "HF=heart\r\nfailure")]);
    check_none(&[
        "Heart was normal. Fever (HF)",
        "heart\n\nfailure (HF)",
        "heart failure\n \n(HF)",
        "- heart\n- failure (HF)",
        "HF (heart\n\nfailure)",
    ]);
}

#[test]
fn remarks_markers_and_quantities_define_nothing() {
    check_none(&[
        "fever (tx with tylenol)",
        "pt (patient's mother)",
        "measles vaccine (MSD)",
        "swelling in arm (left)",
        "hepatitis B vaccine (Engerix-B)",
        "(i) rest and (ii) increase intake (iii) fluids",
        "given on 12 May (lot 1205A2)",
        "total bleeding (Table 4)",
        "morning glucose (5 mg)",
        "the next dose(s)",
        "other causes (e.g., OC)",
        "the HF clinic (HF)",
    ]);
}

#[test]
fn other_languages_need_only_their_words() {
    check(&[
        ("Har övre luftvägsinfektion (ÖLI) nu.", "ÖLI=övre luftvägsinfektion"),
        ("Przebyta żylna choroba zakrzepowa (ŻChZ).", "ŻChZ=żylna choroba zakrzepowa"),
        ("患者はＨＦ（heart failure）で入院。", "ＨＦ=heart failure"),
        ("心不全（heart failure：HF）で入院。", "HF=心不全"),
        ("既往に心筋梗塞（心梗）あり。", "心梗=心筋梗塞"),
    ]);
}

/// A quadratic scan would take minutes on any of these.
#[test]
fn repetitive_text_takes_linear_time() {
    let definer = definer();
    let n = 50_000;
    for text in
        ["(".repeat(n) + &")".repeat(n), "(a".repeat(n) + &"b)".repeat(n), " ".repeat(n) + &"(AB)".repeat(n / 10)]
    {
        assert_eq!(definer.find(&text), []);
    }
}

#[test]
fn a_definer_can_be_shared() {
    fn shared(_: impl Send + Sync) {}
    shared(definer());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(500)
    })]

    #[test]
    fn any_text_gives_ordered_spans_that_can_be_sliced(
        text in concat!(
            r"(alpha|beta|bay|or |AB| \(AB\)| \(|\)| |",
            r"[ab1İßβ心は\u{301}]|[-,;:.'“\n\u{A0}、]|[\[\]<>（）【】]|\PC){0,80}"
        )
    ) {
        let found = definer().find(&text);
        prop_assert!(found.is_sorted_by_key(|pair| pair.short.start.min(pair.long.start)));
        for Definition { short, long } in found {
            prop_assert!(short.end <= long.start || long.end <= short.start);
            for form in [&text[short], &text[long]] {
                prop_assert!(!form.is_empty() && form == form.trim());
            }
        }
    }
}
