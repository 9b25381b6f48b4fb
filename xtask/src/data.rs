//! Reads the public data sets.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;

use anyhow::{Context, Result};
use notes::{Encoding, Options, Reader, Source};

/// The files of `NAME.tar.gz`, by their paths below `NAME/`.
pub fn archive(name: &str) -> Result<BTreeMap<String, Vec<u8>>> {
    let folder = std::env::var_os("EXTENSO_DATA")
        .context("set EXTENSO_DATA to the folder of archives; see docs/development.md")?;
    let path = PathBuf::from(folder).join(format!("{name}.tar.gz"));
    let file = File::open(&path).with_context(|| format!("cannot open {}; see docs/development.md", path.display()))?;
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(file)).entries()? {
        let mut entry = entry?;
        if entry.header().entry_type().is_file() {
            let path = entry.path()?.strip_prefix(name)?.to_string_lossy().into_owned();
            entry.read_to_end(files.entry(path).or_default())?;
        }
    }
    Ok(files)
}

/// The VAERS reports, each with its five text fields.
pub fn vaers() -> Result<Reader> {
    let mut tables = Vec::new();
    for (_, bytes) in
        archive("vaers")?.into_iter().filter(|(path, _)| path.starts_with("data/") && path.ends_with(".zip"))
    {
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
