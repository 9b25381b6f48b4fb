//! Reads the public data sets.

use std::collections::BTreeSet;
use std::io::{Cursor, Read};

use anyhow::{Context, Result};
use datasets::{Dataset, Files, Store};
use notes::{Batch, Encoding, Note, Options, Reader, Source};
use serde_json::Value;

/// A data set's files, from the network or from `EXTENSO_DATA`.
pub fn fetch(name: &str) -> Result<Files> {
    Ok(Store::from_environment().fetch(Dataset::named(name)?)?)
}

/// The VAERS reports, each with its five text fields.
pub fn vaers() -> Result<Reader> {
    let mut tables = Vec::new();
    for (_, bytes) in fetch("vaers")?.matching("data/*.zip") {
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes))?;
        let name =
            zip.file_names().find(|name| name.ends_with("VAERSDATA.csv")).context("a year has no reports")?.to_owned();
        let mut table = Vec::new();
        zip.by_name(&name)?.read_to_end(&mut table)?;
        tables.push(Source::Memory(name, table));
    }
    let text_columns = ["SYMPTOM_TEXT", "LAB_DATA", "OTHER_MEDS", "CUR_ILL", "HISTORY"].map(String::from).into();
    let encoding = Encoding::for_label(b"windows-1252").expect("it is a standard label");
    Ok(Reader::new(tables, Options { text_columns, encoding, ..Options::default() })?)
}

/// The Swedish sets, with a note for each distinct paragraph, and without markup and links.
pub fn swedish() -> Result<Batch> {
    let mut texts = Vec::new();
    for name in ["sv-notes", "sv-1177", "sv-exams"] {
        for (path, bytes) in fetch(name)?.iter() {
            let text = String::from_utf8_lossy(bytes);
            match path.rsplit('.').next() {
                Some("json") => strings(serde_json::from_str(text.trim_start_matches('\u{feff}'))?, &mut texts),
                Some("md" | "txt") if name != "sv-exams" => texts.push(text.into_owned()),
                _ => {}
            }
        }
    }
    let paragraphs: BTreeSet<String> = texts.iter().flat_map(|text| text.split("\n\n")).map(without_markup).collect();
    let notes = paragraphs.into_iter().filter(|text| text.split_whitespace().nth(2).is_some());
    Ok(Batch { notes: notes.map(|text| Note { text, ..Note::default() }).collect(), bytes: 0 })
}

fn strings(value: Value, out: &mut Vec<String>) {
    match value {
        Value::String(text) => out.push(text),
        Value::Array(items) => items.into_iter().for_each(|item| strings(item, out)),
        Value::Object(fields) => fields.into_iter().for_each(|(_, item)| strings(item, out)),
        _ => {}
    }
}

fn without_markup(text: &str) -> String {
    let mut pieces = text.split('<');
    let first = pieces.next();
    let after_tag =
        |piece| str::split_once(piece, '>').filter(|(tag, _)| !tag.contains('\n')).map_or(piece, |(_, rest)| rest);
    let plain = first.into_iter().chain(pieces.map(after_tag)).collect::<Vec<_>>().join(" ");
    plain.split_inclusive(char::is_whitespace).filter(|word| !word.contains("://")).collect()
}
