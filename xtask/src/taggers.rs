//! Measures the taggers on the treebanks' test files, with gold tokens.

use std::collections::HashSet;

use anyhow::{Context, Result};
use datasets::{Dataset, Store, WordFrequencies};
use extenso_pipeline::{Language, Pack, PackSettings, read_treebank};
use morph::{Sentence, Tagger};

const TRAINING: [&str; 2] = ["*-ud-train.conllu", "*-ud-dev.conllu"];

fn text(sentence: &Sentence) -> String {
    sentence.words().map(|word| word.form).collect()
}

pub fn measure() -> Result<()> {
    let store = Store::from_environment();
    let read = |name: &str, patterns: &[&str]| anyhow::Ok(read_treebank(&store, name, patterns)?.1);
    println!("test file\ttrained on\ttags\tlemmas");
    for (code, name) in [("en", "ud-en-ewt"), ("sv", "ud-sv-talbanken"), ("pl", "ud-pl-pdb")] {
        let (language, test) =
            (Language::from_code(code).context("no such language")?, read(name, &["*-ud-test.conllu"])?);
        let report = |sources: &str, tagger: &Tagger, test: &[Sentence]| {
            let accuracy = tagger.evaluate(test);
            println!("{name}\t{sources}\t{:.1}\t{:.1}", 100.0 * accuracy.upos, 100.0 * accuracy.lemma);
        };
        // LFG was drawn from the same corpus as PDB.
        let mut unseen = test.clone();
        if code == "pl" {
            let seen: HashSet<String> = read("ud-pl-lfg", &TRAINING)?.iter().map(text).collect();
            unseen.retain(|sentence| !seen.contains(&text(sentence)));
            println!(
                "{name}\t{} of {} sentences are in LFG too, and are left out for the packs",
                test.len() - unseen.len(),
                test.len()
            );
        }
        for non_commercial in [false, true].into_iter().take(if code == "en" { 1 } else { 2 }) {
            let pack = Pack::build(language, &store, &PackSettings { non_commercial, ..PackSettings::default() })?;
            let sources: Vec<_> = pack.sources().iter().map(|source| &*source.name).collect();
            report(&sources.join(", "), pack.tagger().context("the pack has no tagger")?, &unseen);
        }
        if code == "pl" {
            let list = "wordfreq/data/large_pl.msgpack.gz";
            let words = WordFrequencies::read(
                store.fetch_only(Dataset::named("wordfreq")?, &[list])?.get(list).unwrap_or_default(),
            )?;
            let sentences = [read(name, &TRAINING)?, read("ud-pl-pud", &["*.conllu"])?].concat();
            report("wordfreq, ud-pl-pdb, ud-pl-pud", &Pack::train(&sentences, &words, None)?, &test);
        }
    }
    Ok(())
}
