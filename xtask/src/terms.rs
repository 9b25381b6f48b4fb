//! Refits the default term ranker.

use std::fs;

use anyhow::{Context, Result};
use datasets::{Files, Store};
use extenso_pipeline::terms::{self, Domain, Extractor, Settings};
use extenso_pipeline::{Language, Pack, PackSettings};

/// ACTER's fourth domain, heart failure, is the test set.
const DOMAINS: [&str; 3] = ["corp", "equi", "wind"];

pub fn fit() -> Result<()> {
    let acter = crate::data::fetch("acter")?;
    let pack = Pack::build(Language::english(), &Store::from_environment(), &PackSettings::default())?;
    for (file, pack) in [("terms.tsv", Some(&pack)), ("terms-untagged.tsv", None)] {
        let domains = DOMAINS.iter().map(|name| read(&acter, name, pack)).collect::<Result<Vec<_>>>()?;
        for (left_out, name) in DOMAINS.iter().enumerate() {
            let others = domains.iter().enumerate().filter(|(nth, _)| *nth != left_out).map(|(_, domain)| domain);
            let (precision, recall) = domains[left_out].evaluate(&terms::fit(others));
            let f1 = 2.0 * precision * recall / (precision + recall);
            println!("{file}, {name} left out: precision {precision:.3}, recall {recall:.3}, F1 {f1:.3}");
        }
        let title = "Log-odds that a word or a phrase is a term. Written by `cargo xtask fit-terms`.";
        let path = crate::root().join("crates/extenso/weights").join(file);
        fs::write(path, format!("# {title}\n{}", terms::fit(&domains)))?;
    }
    Ok(())
}

fn read<'a>(acter: &Files, name: &str, pack: Option<&'a Pack>) -> Result<Domain<'a>> {
    let folder = format!("en/{name}/annotated");
    let mut extractor = Extractor::new(Settings { pack, ..Settings::default() });
    let pattern = format!("{folder}/texts/*.txt");
    extractor.add_notes(&Vec::from_iter(acter.matching(&pattern).map(|(_, text)| String::from_utf8_lossy(text))))?;
    let path = format!("{folder}/annotations/unique_annotation_lists/{name}_en_terms_nes.tsv");
    let list = String::from_utf8_lossy(acter.get(&path).with_context(|| format!("acter lacks {path}"))?);
    let rows = || list.lines().filter_map(|line| line.split_once('\t'));
    let term = |(term, _): (&str, _)| term.to_lowercase();
    let names = rows().filter(|(_, label)| label.trim() == "Named_Entity").map(term).collect();
    Ok(Domain::new(extractor, rows().map(term).collect(), names)?)
}
