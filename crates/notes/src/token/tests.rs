use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

fn tokenizer() -> Tokenizer {
    let list = |items: &str| items.split(' ').map(String::from).collect();
    Tokenizer::new(TokenRules {
        slash_prefixes: list("w p"),
        slash_words: list("w/o w/in"),
        number_endings: list("st nd"),
        colon_endings: list("t e"),
        value_labels: [("t".into(), 34), ("x".into(), 1), ("spo2".into(), 50)].into(),
    })
}

#[track_caller]
fn check(text: &str, expected: &str) {
    let pieces: Vec<_> = tokenizer().tokens(text).map(|token| &text[token.span()]).collect();
    assert_eq!(pieces.join(" "), expected);
}

#[test]
fn glued_shorthand_comes_apart() {
    check("w/fever p/vax;exp w/a rash", "w/ fever p/ vax ; exp w/ a rash");
    check("9hrs 250mcg 2.5ml 1000IU 102F", "9 hrs 250 mcg 2.5 ml 1000 IU 102 F");
    check("T101 T99.5 T102F x3d wbc12.5 dose2", "T 101 T 99.5 T 102 F x 3 d wbc 12.5 dose 2");
    check("8x3cm 8cmx3cm 2X3", "8 x 3 cm 8 cm x 3 cm 2 X 3");
    check("PSL20mg PT74% 6781U/L", "PSL 20 mg PT 74 % 6781 U/L");
    check("DTP/OPV mg/dl", "DTP / OPV mg / dl");
}

#[test]
fn forms_and_codes_stay_whole() {
    let whole = "c/o n/v/d w/o W/IN d/c'd b.i.d. p.o q6h dx'd EEG’s 120/80 10:30 B12 T4 H1N1 HbA1c 1st";
    check(whole, whole);
    let lots = "0123A 4956B U1234AA ENG2345A2 3K51X2 25MAR90 T1234";
    check(lots, lots);
}

#[test]
fn a_full_stop_after_a_word_is_its_own_token() {
    check("temp.No hep B.Pt ok.", "temp . No hep B . Pt ok .");
}

#[test]
fn scripts_accents_and_line_ends() {
    check("ｶﾞｰｾﾞ交換、胸部ＣＴ施行", "ｶﾞｰｾﾞ 交 換 、 胸 部 ＣＴ 施 行");
    check("ＳｐＯ２９８％、Ｔ３７．２、ｂ．ｉ．ｄ．", "ＳｐＯ２ ９８ ％ 、 Ｔ ３７．２ 、 ｂ．ｉ．ｄ．");
    check("EKG:t 3:e EKG:ua", "EKG :t 3 :e EKG : ua");
    check("\n bo\u{301}l\u{a0}i \r\n\r\nx\n", "bo\u{301}l i \r\n\r\n x");
}

#[test]
fn keys_and_cases() {
    let text = "pt Pt PT UTIs DTaP B.I.D. ＣＴ Bo\u{301}l EEG’s";
    let describe = |token: Token| {
        let mut key = String::new();
        token.write_key(text, &mut key);
        format!("{key}:{:?}", token.case)
    };
    assert_eq!(
        tokenizer().tokens(text).map(describe).collect::<Vec<_>>().join(" "),
        "pt:Lower pt:Title pt:Upper utis:Upper dtap:Mixed bid:Upper ct:Upper ból:Title eeg's:Upper"
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

    #[test]
    fn tokens_cover_everything_but_white_space(text in "[wxTaé1０0ｘ．:t/.,'’ \n\u{301}ガ交-]{0,24}") {
        let mut at = 0;
        for token in tokenizer().tokens(&text) {
            prop_assert!(token.start < token.end && text[at..token.start].trim().is_empty());
            at = token.end;
        }
        prop_assert!(text[at..].trim().is_empty());
    }
}
