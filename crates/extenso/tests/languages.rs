//! Swedish, Polish and Japanese shorthand.

use std::sync::Arc;

use extenso_pipeline::*;
use notes::{Batch, Note};

fn readings(settings: ExpandSettings, text: &str) -> String {
    let expander = Expander::new(settings);
    let describe = |it: Mention<'_>| format!("{}={}", &text[it.span], it.reading.as_ref().map_or("?", |it| &it.long));
    expander.mentions(text).into_iter().map(describe).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn check(code: &str, text: &str, expected: &str) {
    assert_eq!(
        readings(ExpandSettings { language: Language::from_code(code).unwrap(), ..Default::default() }, text),
        expected
    );
}

fn learned(code: &str, texts: impl Iterator<Item = String>, glossary: Glossary) -> Model {
    let notes = texts.map(|text| Note { text, ..Note::default() }).collect();
    let settings =
        LearnSettings { language: Language::from_code(code).unwrap(), glossary, starter: false, ..Default::default() };
    learn([Ok(Batch { notes, bytes: 0 })], &settings, |_| ()).unwrap()
}

#[test]
fn every_starter_is_large_and_its_shares_are_percentages() {
    for language in Language::all() {
        let (starter, least) = (language.starter(), if language.code() == "en" { 2000 } else { 600 });
        assert!(starter.rows().count() >= least && starter.rows().any(|sense| !sense.cues.is_empty()));
        for (key, senses) in starter.forms() {
            assert!(senses.iter().map(|sense| sense.share.unwrap()).sum::<f32>() <= 100.0, "{language:?} {key}");
        }
    }
    assert!(Language::english().starter().rows().filter(|sense| !sense.plain.is_empty()).count() >= 500);
}

#[test]
fn swedish_colon_endings_stops_and_decomposed_letters() {
    check("sv", "EKG:t togs av ssk efter 3:e dosen", "EKG=elektrokardiogram; ssk=sjuksköterska");
    check("sv", "Har bl.a. ont i ho\u{308} arm. Magen är tom.", "bl.a.=bland annat; ho\u{308}=höger");
}

#[test]
fn a_polish_stop_belongs_to_its_abbreviation_and_tells_forms_apart() {
    check("pl", "Ból ok. 3 dni, m.in. w nocy, po 5 min ustępuje.", "ok.=około; m.in.=między innymi; min=minut");
}

#[test]
fn japanese_needs_no_spaces_and_takes_any_width() {
    check(
        "ja",
        "胸部ＣＴ施行、ＰＳＬ２０ｍｇ投与",
        "ＣＴ=コンピュータ断層撮影; ＰＳＬ=プレドニゾロン; ｍｇ=ミリグラム",
    );
    check("ja", "新規薬剤療法〈QZX〉を開始。QZXは有効。", "QZX=新規薬剤療法; QZX=新規薬剤療法");
}

#[test]
fn a_swedish_compound_is_suggested_in_its_base_form() {
    let who = ["dsk", "distriktssköterskan", "distriktssköterskan", "distriktssköterska"];
    let note = |nth: usize| match nth % 5 {
        4 => format!("rum {nth}: varje distrikt har en sköterska och en disk"),
        who_wrote => format!("rum {nth}: omlagd av {} som ringer imorgon", who[who_wrote]),
    };
    assert_eq!(learned("sv", (0..300).map(note), Glossary::default()).suggest("dsk", 1)[0].long, "distriktssköterska");
}

#[test]
fn japanese_senses_are_learned_from_full_forms() {
    let glossary =
        ["大動脈解離", "アトピー性皮膚炎"].map(|long| Sense::new("AD", long, Origin::Glossary)).into_iter().collect();
    let notes = ["突然の胸背部痛で大動脈解離と診断し緊急手術", "掻痒と湿疹がありアトピー性皮膚炎に軟膏を処方"];
    let model = learned("ja", (0..60).map(|nth| format!("{nth}歳。{}", notes[nth % 2])), glossary);
    let settings = ExpandSettings { model: Some(Arc::new(model)), ..Default::default() };
    assert_eq!(readings(settings.clone(), "湿疹がありＡＤに軟膏"), "ＡＤ=アトピー性皮膚炎");
    assert_eq!(readings(settings, "背部痛でADと診断"), "AD=大動脈解離");
}
