//! Files as users save them, and files that are broken.

use notes::{Encoding, Error, Format, Options, Reader, Source};

fn read_with(name: &str, content: impl AsRef<[u8]>, options: Options) -> Result<Vec<(String, String)>, Error> {
    let source = Source::Memory(name.into(), content.as_ref().into());
    let batches: Vec<_> = Reader::new([source], options)?.collect::<Result<_, _>>()?;
    Ok(batches.into_iter().flat_map(|batch| batch.notes).map(|note| (note.id, note.text)).collect())
}

fn read(name: &str, content: impl AsRef<[u8]>) -> Result<Vec<(String, String)>, Error> {
    read_with(name, content, Options::default())
}

fn notes(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|&(id, text)| (id.into(), text.into())).collect()
}

#[test]
fn every_way_to_save_a_table_gives_the_same_notes() {
    let utf16: Vec<u8> =
        "\u{feff}id\ttext\n007\tpt, \"ok\"\nNA\t\"a\nb\"".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [&[u8]; 5] = [
        b"id,text\n007,\"pt, \"\"ok\"\"\"\nNA,\"a\nb\"\n",
        b"\xef\xbb\xbfID;Note Text\r\n007;pt, \"ok\"\r\n;\r\n\r\nNA;\"a\nb\"\r\n",
        b"Ward 5, \"all\" notes\n\n Text | Id \npt, \"ok\"|007\n\"a\nb\"|NA",
        b"Notes,,\n,,\nid,text,\n007,\"pt, \"\"ok\"\"\",\nNA,\"a\nb\",\n",
        &utf16,
    ];
    for variant in variants {
        assert_eq!(read("n.csv", variant).unwrap(), notes(&[("007", "pt, \"ok\""), ("NA", "a\nb")]));
    }
}

#[test]
fn chosen_columns_are_joined() {
    let options = Options {
        text_columns: vec!["b".into(), "A".into()],
        id_column: Some("key".into()),
        encoding: Encoding::for_label(b"windows-1252").unwrap(),
        ..Options::default()
    };
    let expected = notes(&[("1", "38°\nx"), ("2", "y")]);
    assert_eq!(read_with("n.csv", b"key,a,b\n1,x,38\xb0\n2,y,\n", options.clone()).unwrap(), expected);
    let json = b"{\"key\":1,\"a\":\"x\",\"b\":\"38\xb0\"}\n\n{\"key\":\"2\",\"a\":\"y\",\"b\":null}";
    assert_eq!(read_with("piped", json, options).unwrap(), expected);
}

#[test]
fn text_is_one_note_or_one_a_line() {
    assert_eq!(read("n.txt", "a\r\nb").unwrap(), notes(&[("n.txt", "a\r\nb")]));
    assert_eq!(read("n.txt", "").unwrap(), notes(&[("n.txt", "")]));
    let lines = Options { format: Some(Format::Lines), ..Options::default() };
    assert_eq!(read_with("n", "a\r\nb", lines).unwrap(), notes(&[("n:1", "a"), ("n:2", "b")]));
}

#[test]
fn large_input_keeps_its_order() {
    let content: String = (0..60_000).map(|i| format!("{{\"id\":{i},\"text\":\"ból głowy\"}}\n")).collect();
    let found = read("n.jsonl", content).unwrap();
    assert!(found.iter().map(|note| note.0.parse::<u32>().unwrap()).eq(0..60_000));
}

#[test]
fn errors_give_the_place_and_the_remedy_but_no_text() {
    let cases: [(&str, &[u8], &str); 13] = [
        ("n.txt", b"secret\nfever 38\xb0", "n.txt, line 2: byte 15 is not valid UTF-8; name the file's encoding"),
        ("n.txt", b"secret\0", "n.txt, line 1: a zero byte"),
        ("n.jsonl", b"{\"text\":\"a\"}\n{\"text\":secret}", "n.jsonl, line 2: malformed JSON at column 9"),
        ("n.jsonl", b"\"secret\"", "n.jsonl, line 1: malformed JSON"),
        ("n.jsonl", b"{\"body\":\"secret\"}", "n.jsonl, line 1: the record has no text field `text`"),
        ("n.csv", b"id,text\n1,\"secret\n2,b\n", "n.csv, line 2: a quoted cell"),
        ("n.csv", b"id,text\n1,\"secret\n2,\"b\"\n", "n.csv, line 2: a quoted cell"),
        (
            "n.csv",
            b"Title\nid,text\n\n\n\"1\n\",secret,b\n",
            "n.csv, line 5: the row has 3 cells, but the header has 2",
        ),
        ("n.csv", b"id,text\r\n1,a\r\nsecret\r\n", "n.csv, line 3: the row has 1 cells"),
        (
            "n.csv",
            b"a,b\n1,secret\n",
            "n.csv: cannot tell which column holds the notes; name it with --text-column (the columns are a, b)",
        ),
        ("n.csv", b"1,secret\n", "n.csv: cannot tell which column"),
        ("n.csv", b"John secret,has HIV\n", "n.csv: cannot tell which column"),
        ("n.json", b"[{\"text\": \"secret\"}]", "n.json, line 1: malformed JSON"),
    ];
    for (name, content, start) in cases {
        let message = read(name, content).unwrap_err().to_string();
        assert!(message.starts_with(start) && !message.contains("secret"), "{message}");
    }
}

#[test]
fn a_folder_is_read_in_name_order() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("a")).unwrap();
    for name in ["b.TXT", "a/z.txt", "scan.pdf", ".hidden.txt"] {
        std::fs::write(folder.path().join(name), name).unwrap();
    }
    let mut reader = Reader::new([folder.path()], Options::default()).unwrap();
    let texts: Vec<_> = reader.next().unwrap().unwrap().notes.into_iter().map(|note| note.text).collect();
    assert_eq!((texts, reader.passed_over()), (vec!["a/z.txt".into(), "b.TXT".into()], 1));
    let missing = Reader::new([folder.path().join("absent")], Options::default()).err().unwrap();
    assert!(missing.to_string().ends_with("absent: no such file or folder; check the path"));
}
