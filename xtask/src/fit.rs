//! Refits the built-in weights.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use anyhow::{Context, Result};
use corpus::Corpus;
use extenso_pipeline::{Fitted, Keep, Language, MIN_NOTES, Pair, fit_discovery, key_of, read_corpus};
use levnorm::EditWeights;
use logit::Weights;

use crate::inventories::{self, Entry, wording};

/// A test pair is a sense with this share, whose short and long forms occur this often.
const TEST_SHARE: f32 = 0.2;
const TEST_SHORT_COUNT: u32 = 20;
const TEST_LONG_COUNT: usize = 10;

pub fn run() -> Result<()> {
    let (english, entries) = (Language::english(), inventories::read()?);
    let corpus = read_corpus(crate::data::vaers()?, english, Keep::Everything, MIN_NOTES)?;
    let is_common = |short: &str| corpus.id(short).is_some_and(|id| corpus.count(id) >= TEST_SHORT_COUNT);

    // The edit weights see no form that could be in a test.
    let unseen: BTreeSet<_> =
        entries.iter().filter(|entry| !is_common(&entry.short)).map(|entry| (&entry.short, &entry.long)).collect();
    let edits = EditWeights::fit(&Vec::from_iter(unseen), english.spelling());

    let is_usual = |entry: &&Entry| entry.share.is_some_and(|share| share >= TEST_SHARE);
    let mut pairs: Vec<_> = entries
        .iter()
        .filter(is_usual)
        .map(|it| Pair { short: it.short.clone(), long: it.long.clone(), tier: 0 })
        .collect();
    pairs.extend(starter_pairs(english));
    let fitted = fit_discovery(&corpus, english, edits.clone(), &pairs);
    swedish(edits.clone())?;
    save(
        "levnorm/weights/edits.tsv",
        "Log-odds of keeping a letter, and log-probabilities of the other edits",
        &edits.into(),
    )?;
    save_discovery(&fitted, "en", "levnorm/weights/ranker.tsv")?;

    let mut tests: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for entry in entries.iter().filter(is_usual).filter(|entry| is_common(&entry.short) && occurs(&entry.long, &corpus))
    {
        tests.entry(&entry.short).or_default().push(wording(&entry.long));
    }
    let rank = |(short, longs): &(String, Vec<String>)| {
        longs.iter().position(|long| tests.get(&**short).is_some_and(|it| it.contains(&wording(long))))
    };
    let within =
        |top| fitted.held_out.iter().filter_map(rank).filter(|&rank| rank < top).count() as f32 / tests.len() as f32;
    println!("{} short forms, five-fold by form: first {:.3}, top ten {:.3}", tests.len(), within(1), within(10));
    let lines = fitted.held_out.iter().map(|(short, longs)| format!("{short}\t{}\n", longs.join("|")));
    fs::write(crate::root().join("target/held-out.tsv"), lines.collect::<String>())?;
    println!("The held-out lists are in target/held-out.tsv.");
    Ok(())
}

/// Fits on the Swedish starter's pairs, less the short forms of `sv-pairs`, which are kept for testing.
fn swedish(edits: EditWeights) -> Result<()> {
    let swedish = Language::from_code("sv").context("Swedish is built in")?;
    let lists: String =
        crate::data::fetch("sv-pairs")?.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    let tested: BTreeSet<_> = lists
        .lines()
        .filter_map(|line| line.split_once('–'))
        .flat_map(|(short, _)| short.split([',', '/']))
        .map(|short| key_of(short.trim()))
        .collect();
    let pairs: Vec<_> = starter_pairs(swedish).filter(|pair| !tested.contains(&key_of(&pair.short))).collect();
    let corpus = read_corpus([Ok(crate::data::swedish()?)], swedish, Keep::Everything, MIN_NOTES)?;
    save_discovery(&fit_discovery(&corpus, swedish, edits, &pairs), "sv", "extenso/weights/ranker-sv.tsv")
}

fn save_discovery(fitted: &Fitted, code: &str, ranker: &str) -> Result<()> {
    save(ranker, "The softmax over a short form's candidates", &fitted.ranker)?;
    save(&format!("extenso/weights/shorthand-{code}.tsv"), "Log-odds that a word is shorthand", &fitted.shorthand)?;
    save(
        &format!("extenso/weights/sense-{code}.tsv"),
        "Log-odds that a candidate is one of a word's senses",
        &fitted.sense,
    )
}

/// The starter's senses, trusted less than the inventories', and its rare ones least.
fn starter_pairs(language: &'static Language) -> impl Iterator<Item = Pair> {
    language.starter().rows().flat_map(|sense| {
        let tier = if sense.share.is_some_and(|share| share >= 15.0) { 1 } else { 2 };
        sense.wordings().map(move |long| Pair { short: sense.short.clone(), long: long.into(), tier })
    })
}

fn occurs(long: &str, corpus: &Corpus) -> bool {
    let ids: Option<Vec<u32>> = long.split([' ', '-']).map(|word| corpus.id(word)).collect();
    ids.is_some_and(|ids| corpus.find(&ids).nth(TEST_LONG_COUNT - 1).is_some())
}

fn save(path: &str, title: &str, weights: &Weights) -> Result<()> {
    Ok(fs::write(
        crate::root().join("crates").join(path),
        format!("# {title}. Written by `cargo xtask fit`.\n{weights}"),
    )?)
}
