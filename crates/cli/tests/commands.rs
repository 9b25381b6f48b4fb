//! The binary, as a user runs it.

use std::{fs, path::Path};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A scratch folder that holds the English fixtures.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/en").read_dir().unwrap().flatten() {
            fs::copy(entry.path(), desk.0.path().join(entry.file_name())).unwrap();
        }
        let line = |nth: usize| {
            format!("bed {nth}: the {} has {} today\n", ["pt", "patient"][nth % 2], ["fever", "rash", "cough"][nth % 3])
        };
        desk.write("lines.txt", (0..120).map(line).collect::<String>());
        desk
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str, stdin: &str) -> (Option<i32>, String, String) {
        let mut command = cargo_bin_cmd!("extenso");
        command
            .current_dir(self.0.path())
            .env("EXTENSO_HOME", self.0.path().join("home"))
            .env("EXTENSO_DATA", "archives");
        let output = command.args(arguments.split(' ')).write_stdin(stdin).output().unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    }

    #[track_caller]
    fn ok(&self, arguments: &str, stdin: &str) -> String {
        let (status, stdout, stderr) = self.run(arguments, stdin);
        assert_eq!(status, Some(0), "{stderr}");
        stdout
    }

    fn records(&self, arguments: &str, stdin: &str) -> Vec<Value> {
        self.ok(&format!("{arguments} --format jsonl"), stdin)
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    fn fails(&self, arguments: &str, message: &str) {
        let (status, stdout, stderr) = self.run(arguments, "");
        assert!(status == Some(1) && stdout.is_empty() && stderr.lines().count() == 1, "{status:?} {stdout} {stderr}");
        assert!(stderr.starts_with(&format!("error: {message}")) && !stderr.contains("secret"), "{stderr}");
    }
}

#[test]
fn the_readme_shows_what_expand_prints() {
    let printed = Desk::new().ok("expand note.txt", "");
    assert!(include_str!("../../../README.md").contains(&printed), "{printed}");
}

#[test]
fn records_count_code_points_and_keep_empty_notes() {
    let input = "{\"id\":\"a\",\"text\":\"é😀\\r\\nQZX, HTN\"}\n{\"id\":\"b\",\"text\":\"\"}\n";
    let qzx = json!({"start": 4, "end": 7, "short": "QZX", "long": "quick zero-exposure", "confidence": 1.0,
        "source": "glossary", "flags": [], "alternatives": [], "plain": "radiation safety", "concept": "LOCAL-17"});
    let htn = json!({"start": 9, "end": 12, "short": "HTN", "long": null, "confidence": 0.0, "source": null,
        "flags": [], "alternatives": []});
    let records = Desk::new().records("expand --lang en --glossary glossary.tsv --no-starter", input);
    assert_eq!(records, [json!({"id": "a", "mentions": [qzx, htn]}), json!({"id": "b", "mentions": []})]);
}

#[test]
fn a_table_gives_a_result_for_each_row() {
    let desk = Desk::new();
    let text = desk.ok("expand notes.csv --replace", "");
    assert!(
        text.starts_with("==> 001 <==\npatient received vaccine & complains of pain in left arm\n\n==> 002"),
        "{text}"
    );
    let pair = json!({"short": "PAD", "long": "peripheral artery disease", "start": 33, "end": 36});
    assert_eq!(desk.records("define notes.csv --id-column WARD", "")[2], json!({"id": "vascular", "pairs": [pair]}));
    assert_eq!(desk.ok("define notes.csv", ""), "003: PAD = peripheral artery disease\n");
}

#[test]
fn a_model_is_learned_used_and_checked() {
    let desk = Desk::new();
    desk.write("labels.jsonl", r#"{"text": "é ZZ has fever", "mentions": [{"start": 2, "end": 4, "long": "zebra"}]}"#);
    let learn =
        "learn lines.txt --input-format lines --no-starter --glossary glossary.tsv --labels labels.jsonl -o model";
    let (status, _, summary) = desk.run(&format!("{learn} --solver linfa"), "");
    assert!(
        status == Some(0) && summary.contains("120 distinct notes") && summary.ends_with("--model model NOTES\n"),
        "{summary}"
    );
    assert_eq!(
        desk.ok("expand --model model --min-confidence 0 --replace", "the pt, ZZ and QZX"),
        "the pt [patient?], zebra and quick zero-exposure\n"
    );
    for method in ["ranked", "thesis"] {
        let records = desk.records(&format!("suggest --model model --method {method} PT unseen"), "");
        assert_eq!((&records[0]["short"], &records[0]["candidates"][0]["long"]), (&json!("PT"), &json!("patient")));
        assert_eq!(records[1], json!({"short": "unseen", "candidates": []}));
    }
    desk.write("lexicon.txt", "Potato\n");
    assert!(
        desk.ok("suggest -m model --method thesis --lexicon lexicon.txt pt", "")
            .ends_with("patient\n  0.200  potato\n")
    );

    desk.ok("verify model", "");
    let mut space = desk.read("model/words.space");
    *space.last_mut().unwrap() ^= 1;
    desk.write("model/words.space", &space);
    desk.fails("verify model", "cannot open model/words.space: bytes ");
    desk.write("model/words.space", &space[..100]);
    desk.fails("expand note.txt --model model", "cannot open model/words.space: it should end at byte ");
    desk.write("model/manifest.json", r#"{"extenso_model": 2}"#);
    desk.fails("suggest -m model pt", "cannot open model/manifest.json: it has format version 2");
}

#[test]
fn a_word_space_is_trained_and_queried() {
    let desk = Desk::new();
    for options in
        ["--vectors ri+rp", "--vectors rp --window 1 --weighting ppmi --phrases 2 --remove-stop-words --full-precision"]
    {
        desk.ok(&format!("wordspace train lines.txt --input-format lines -o notes.space {options}"), "");
        assert_eq!(desk.records("wordspace nearest notes.space PT", "")[0]["neighbours"][0]["unit"], "patient");
    }
    desk.fails("wordspace nearest notes.space pt --method ri_rp", "the space has no RI vectors");
}

#[test]
fn the_language_is_told_from_the_text_and_reported() {
    let desk = Desk::new();
    for (note, language, expansion) in [
        (include_str!("../../../fixtures/sv/note.txt"), "Swedish", "Pat [patient]"),
        (include_str!("../../../fixtures/pl/note.txt"), "Polish", "ok. [około]"),
        (include_str!("../../../fixtures/ja/note.txt"), "Japanese", "ＣＴ [コンピュータ断層撮影]"),
        ("pt c/o SOB", "English", "SOB [shortness of breath]"),
    ] {
        let (_, stdout, stderr) = desk.run("expand", note);
        assert!(stdout.contains(expansion) && stderr.starts_with(&format!("Read as {language}")), "{stdout} {stderr}");
    }
    desk.write("unclear.txt", "EKG, CRP");
    desk.fails("expand unclear.txt", "cannot tell the notes' language; give --lang");
}

#[test]
fn a_pack_that_cannot_be_made_is_not_installed() {
    let desk = Desk::new();
    let (status, _, stderr) = desk.run("pack add pl", "");
    assert!(status == Some(1) && stderr.contains("wordfreq.tar.gz"), "{stderr}");
    assert_eq!(desk.ok("pack list pl", ""), "pl (Polish): not installed\n");
}

#[test]
fn bad_input_gets_one_message_and_leaves_no_output() {
    let desk = Desk::new();
    desk.write("bad.jsonl", "{\"text\": \"ok\"}\n{\"text\": secret}");
    desk.write("latin.txt", b"secret 38\xb0");
    desk.write("empty.txt", "");
    desk.write("labels.jsonl", r#"{"text": "secret", "mentions": [{"start": 2, "end": 40, "long": "x"}]}"#);
    desk.write("out.txt", "old");
    let before = desk.0.path().read_dir().unwrap().count();
    for (arguments, message) in [
        ("expand absent.txt", "absent.txt: no such file"),
        (
            "expand notes.csv --text-column body",
            "notes.csv: no header row has the column `body`; the columns are id, ward, text",
        ),
        ("expand note.txt bad.jsonl -o out.txt", "bad.jsonl, line 2: malformed JSON at column 10"),
        ("expand note.txt -o note.txt", "note.txt is both an input and the output"),
        ("expand note.txt --model .", ". has no manifest.json"),
        ("define latin.txt", "latin.txt, line 1: byte 9 is not valid UTF-8"),
        ("learn empty.txt -o model", "the input holds no text"),
        ("learn lines.txt -o model", "too little to learn from"),
        ("learn notes.csv -o .", ". exists and is not a model"),
        ("learn notes.csv --labels labels.jsonl -o model", "labels.jsonl, line 1: mention 1 does not point"),
        ("wordspace train bad.jsonl -o out.txt", "bad.jsonl, line 2"),
    ] {
        desk.fails(arguments, message);
    }
    assert_eq!((desk.read("out.txt"), desk.0.path().read_dir().unwrap().count()), (b"old".to_vec(), before));
    assert_eq!(desk.ok("expand latin.txt --lang en --encoding latin-1", ""), "secret 38°\n");
}
