//! Learning from a synthetic hospital, whose staff shorten a third of what they write.

use std::{collections::BTreeMap, fs, path::Path, sync::Arc};

use extenso_pipeline::*;
use notes::{Batch, Note};

/// A slot's choices. `long>short` is shortened in a third of the notes.
const TEMPLATES: [&[&str]; 5] = [
    &[
        "the",
        "patient>pt",
        "received>rcvd|refused|requested",
        "the",
        "vaccine|booster|tablet",
        "on monday|on friday|at home",
    ],
    &[
        "swelling of the|pain in the|bruising over the",
        "shoulder>shldr|knee|ankle|wrist",
        "improved|worsened|spread",
        "overnight",
    ],
    &["wheeze and cough eased with|inhaler and oxygen then", "breathing therapy>BT", "for asthma|for bronchitis"],
    &["anaemia and bleeding needed|low platelets so gave", "blood transfusion>BT", "of two bags|after crossmatch"],
    &["referred to|seen by|discussed with", "wound care team>WCT|cardiology|the surgeon", "about dressings|for review"],
];

fn hospital(name: &str) -> Vec<String> {
    let mut state = 1u64;
    let mut random = |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % below
    };
    let note = |nth: usize| {
        let is_hurried = random(3) == 0;
        let word = |slot: &&'static str| {
            let choice = slot.split('|').nth(random(slot.split('|').count())).unwrap();
            choice.split_once('>').map_or(choice, |(long, short)| if is_hurried { short } else { long })
        };
        let sentence = TEMPLATES[nth % 5].iter().map(word).collect::<Vec<_>>().join(" ");
        format!("Bed {nth}: {sentence}. {}", if nth % 400 == 2 { name } else { "" })
    };
    (0..1500).map(note).collect()
}

fn try_learn(texts: &[String], settings: &LearnSettings) -> Result<Model, Error> {
    let notes = texts.iter().map(|text| Note { id: String::new(), text: text.clone() }).collect();
    learn([Ok(Batch { notes, bytes: 0 })], settings, |_| ())
}

fn notes_only() -> LearnSettings {
    LearnSettings { starter: false, ..Default::default() }
}

fn expanded(model: Model, min_confidence: f32, text: &str) -> String {
    let expander = Expander::new(ExpandSettings { model: Some(Arc::new(model)), min_confidence, ..Default::default() });
    let mut out = String::new();
    Style::default().write(text, &expander.mentions(text), &mut out);
    out
}

fn files(model: &Model) -> BTreeMap<String, Vec<u8>> {
    let folder = tempfile::tempdir().unwrap();
    model.save(folder.path()).unwrap();
    listing(folder.path())
}

fn listing(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let read = |entry: fs::DirEntry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap());
    folder.read_dir().unwrap().flatten().map(read).collect()
}

#[test]
fn shorthand_is_found_and_marked_as_a_guess() {
    let model = try_learn(&hospital(""), &notes_only()).unwrap();
    assert_eq!(model.suggest("wct", 1)[0].long, "wound care team");
    assert_eq!(model.suggest_by_thesis("SHLDR", 1, None)[0].long, "shoulder");
    assert!(model.suggest("unseen", 5).is_empty() && model.suggest_by_thesis("unseen", 5, None).is_empty());
    assert_eq!(
        expanded(model, 0.5, "the pt rcvd the tablet; HTN, pain in the shldr"),
        "the pt [patient?] rcvd [received?] the tablet; HTN, pain in the shldr [shoulder?]"
    );
}

#[test]
fn senses_are_told_apart_without_labels() {
    let senses = ["breathing therapy", "blood transfusion", "bleeding time"];
    let glossary = senses.map(|long| Sense::new("BT", long, Origin::Glossary)).into_iter().collect();
    let model = try_learn(&hospital(""), &LearnSettings { glossary, ..notes_only() }).unwrap();
    let gap = "and so on ".repeat(20);
    let text = expanded(model, 0.5, &format!("oxygen then BT for asthma {gap} so gave BT of two bags"));
    assert_eq!(
        text,
        format!("oxygen then BT [breathing therapy?] for asthma {gap} so gave BT [blood transfusion?] of two bags")
    );
}

#[test]
fn senses_that_all_have_examples_pass_the_default_confidence() {
    let senses = ["breathing therapy", "blood transfusion"];
    let glossary = senses.map(|long| Sense::new("BT", long, Origin::Glossary)).into_iter().collect();
    let learned =
        || try_learn(&hospital(""), &LearnSettings { glossary: Glossary::clone(&glossary), ..notes_only() }).unwrap();
    assert_eq!(expanded(learned(), 0.9, "oxygen then BT for asthma"), "oxygen then BT [breathing therapy] for asthma");
    assert_eq!(expanded(learned(), 0.9, "so gave BT of two bags"), "so gave BT [blood transfusion] of two bags");
}

#[test]
fn labels_teach_a_sense_that_the_notes_never_write_out() {
    let label = |text: &str| LabelledNote {
        mentions: vec![(text.find("WCT").map(|at| at..at + 3).unwrap(), "tissue nurses".into())],
        text: text.into(),
    };
    let labels = ["seen by WCT for review", "referred to WCT about dressings", "discussed with WCT for review"]
        .map(label)
        .into();
    let texts: Vec<_> = hospital("").into_iter().filter(|text| !text.contains("wound")).collect();
    let model = try_learn(&texts, &LearnSettings { labels, ..notes_only() }).unwrap();
    assert_eq!(expanded(model, 0.9, "seen by WCT about dressings"), "seen by WCT [tissue nurses] about dressings");
}

#[test]
fn a_rare_name_repeats_and_threads_change_no_byte() {
    let on = |threads, texts: &[String]| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        files(&pool.install(|| try_learn(texts, &LearnSettings::default())).unwrap())
    };
    let first = on(1, &hospital("Zebedee Quayle 19550101-1234"));
    assert!(
        first
            .values()
            .all(|bytes| !bytes.to_ascii_lowercase().windows(7).any(|it| it == b"zebedee" || it == b"1955010"))
    );
    let mut other = hospital("AL ng 20010203-9999");
    other.extend(vec![other[2].to_uppercase(); 10]);
    assert!(first == on(3, &other));
}

#[test]
fn a_bracket_that_follows_many_things_defines_none_of_them() {
    let long_forms = |others: usize| {
        let defining = (0..6).map(|nth| format!("took mild soothing drops for a dry throat (MSDDT) on day {nth}"));
        let texts: Vec<_> = defining.chain((0..others).map(|nth| format!("lot {nth} of vaccine (MSDDT)"))).collect();
        let model = try_learn(&texts, &notes_only()).unwrap();
        model.glossary().senses("MSDDT").iter().any(|sense| sense.long == "mild soothing drops for a dry throat")
    };
    assert_eq!([long_forms(0), long_forms(100)], [true, false]);
}

#[test]
fn too_little_text_is_refused() {
    assert!(matches!(try_learn(&[" ".into()], &notes_only()), Err(Error::NoText)));
    let repeated = vec!["pt has a fever".to_owned(); 50];
    assert!(matches!(try_learn(&repeated, &notes_only()), Err(Error::TooLittle { notes: 1, min_notes: 5 })));
}

#[test]
fn a_folder_holds_one_whole_model() {
    let [old, new] = [300, 600].map(|notes| try_learn(&hospital("")[..notes], &notes_only()).unwrap());
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    old.save(folder.path()).unwrap();
    let reader = Model::open(folder.path()).unwrap();
    fs::write(path("senses.svm.0123456789abcdef"), "left by a writer that was stopped").unwrap();
    new.save(folder.path()).unwrap();
    assert!(listing(folder.path()) == files(&new));
    assert_eq!(reader.suggest("rcvd", 1), old.suggest("rcvd", 1));

    // A writer stopped just after the manifest's rename leaves the new file staged and the old one in place.
    let manifest: serde_json::Value = serde_json::from_slice(&fs::read(path("manifest.json")).unwrap()).unwrap();
    let staged = path(&format!("words.space.{}", manifest["files"]["words.space"]["checksum"].as_str().unwrap()));
    fs::rename(path("words.space"), &staged).unwrap();
    fs::write(path("words.space"), &files(&old)["words.space"]).unwrap();
    assert_eq!(Model::verify(folder.path()).unwrap().summary().notes, 600);
    fs::remove_file(staged).unwrap();
    assert!(matches!(Model::open(folder.path()), Err(Error::Mismatch { .. })));

    let other = tempfile::tempdir().unwrap();
    fs::write(other.path().join("thesis.docx"), "").unwrap();
    assert!(matches!(new.save(other.path()), Err(Error::Occupied { .. })));
}
