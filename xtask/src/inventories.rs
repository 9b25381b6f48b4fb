//! The public sense inventories that Grossman Liu et al. gathered.

use anyhow::{Context, Result};
use extenso_pipeline::key_of;

/// One sense in one inventory.
pub struct Entry {
    pub short: String,
    pub long: String,
    /// Its share of the form's uses in real notes. Only Vanderbilt's and Stetson's lists give one.
    pub share: Option<f32>,
}

/// Vanderbilt's two lists, Stetson's and Wikipedia's.
pub fn read() -> Result<Vec<Entry>> {
    let files = crate::data::fetch("inventories")?;
    let lists = [
        ("4-vanderbilt/vanderbilt_clinic_notes.txt", b'\t', true, Some(4)),
        ("4-vanderbilt/vanderbilt_discharge_sums.txt", b'\t', true, Some(4)),
        ("6-stetson/sense_distribution_448.txt", b'\t', false, Some(2)),
        ("5-wikipedia/wikipedia_abbreviation_database.csv", b',', true, None),
    ];
    let mut entries = Vec::new();
    for (path, separator, has_header, share_column) in lists {
        let bytes = files.get(&format!("sources/{path}")).with_context(|| format!("the inventories lack {path}"))?;
        for row in csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(has_header)
            .flexible(true)
            .from_reader(bytes)
            .byte_records()
        {
            let row = row?;
            let cell = |column| String::from_utf8_lossy(row.get(column).unwrap_or_default()).trim().to_lowercase();
            entries.push(Entry {
                short: key_of(&cell(0)),
                long: cell(1),
                share: share_column.and_then(|column| cell(column).parse().ok()),
            });
        }
    }
    entries.retain(|entry| !entry.short.is_empty() && !entry.long.is_empty() && entry.long != "not an acronym");
    Ok(entries)
}

/// A long form without case, punctuation or plural endings, for comparing.
pub fn wording(long: &str) -> String {
    let long = long.to_lowercase().replace("'s", "");
    let words = long.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words
        .map(|word| word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with(['s', 'u'])).unwrap_or(word))
        .collect::<Vec<_>>()
        .join(" ")
}
