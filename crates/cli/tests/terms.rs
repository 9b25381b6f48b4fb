//! `extenso terms`, as a user without packs runs it.

use std::fs;
use std::process::Output;

use assert_cmd::cargo::cargo_bin_cmd;

const CONLLU: &str = "1\tbez\tbez\tADP\t_\t_\t_\t_\t_\t_\n\
                      2\tniewydolności\tniewydolność\tNOUN\t_\tCase=Gen|Number=Sing\t_\t_\t_\t_\n\
                      3\tserca\tserce\tNOUN\t_\tCase=Gen|Number=Sing\t_\t_\t_\t_\n";
const VERTICAL: &str = "<text>\n<sentence>\nakut\tJJ\tJJ.POS.UTR.SIN.IND.NOM\t|akut|\n\
                        smärta\tNN\tNN.UTR.SIN.IND.NOM\t|smärta|\n</sentence>\n</text>\n";

fn terms(arguments: &str) -> Output {
    let desk = tempfile::tempdir().unwrap();
    fs::create_dir(desk.path().join("tagged")).unwrap();
    let files = [
        ("tagged/a.conllu", CONLLU),
        ("a.vrt", VERTICAL),
        ("note.txt", "Pleural effusion is small. The pleural effusions are new."),
        ("grammar.txt", "term = nothing"),
    ];
    files.iter().for_each(|(name, text)| fs::write(desk.path().join(name), text).unwrap());
    let mut command = cargo_bin_cmd!("extenso");
    command
        .current_dir(&desk)
        .env("EXTENSO_HOME", desk.path())
        .arg("terms")
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

#[test]
fn a_table_is_the_default_and_a_pack_is_offered_once() {
    let output = terms("note.txt --lang en --ranker c-value --top 1");
    let table = "    score    count  term (other forms)\n    2.000        2  pleural effusion (pleural effusions)\n";
    assert_eq!(text(&output.stdout), table);
    assert_eq!(text(&output.stderr).matches("extenso pack add en").count(), 1);
}

#[test]
fn tagged_files_are_read_as_they_are() {
    let record = r#"{"term":"niewydolność serca","score":1.0,"frequency":1,"forms":["niewydolności serca"]}"#;
    assert_eq!(text(&terms("tagged --ranker c1 --format jsonl").stdout).trim_end(), record);
    assert!(text(&terms("a.vrt --lang sv --ranker c1").stdout).ends_with("1  akut smärta\n"));
}

#[test]
fn mistakes_name_their_remedy() {
    let mistakes =
        [("a.vrt note.txt", "one kind at a time"), ("note.txt --grammar grammar.txt", "grammar.txt: line 1")];
    for (arguments, expected) in mistakes {
        let output = terms(arguments);
        assert_eq!(output.status.code(), Some(1));
        assert!(text(&output.stderr).contains(expected), "{}", text(&output.stderr));
    }
}
