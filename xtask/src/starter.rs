//! Checks the English starter glossary against the inventories that were drawn from real notes.

use anyhow::Result;
use extenso_pipeline::{Language, Sense};

use crate::inventories::{self, wording};

/// Whether two wordings share the start of a word, which lets through inflections and near synonyms.
fn overlap(a: &str, b: &str) -> bool {
    let starts =
        |long: &str| wording(long).split(' ').map(|word| word.chars().take(4).collect()).collect::<Vec<String>>();
    starts(a).iter().any(|start| starts(b).contains(start))
}

/// Lists the forms that the starter expands unprompted although an inventory mostly saw another sense.
pub fn check() -> Result<()> {
    let (entries, starter) = (inventories::read()?, Language::english().starter());
    let (mut checked, mut doubtful) = (0, 0);
    for (key, senses) in starter.forms() {
        let Some(sure) = senses.iter().find(|sense| sense.share.is_some_and(|share| share >= 90.0)) else { continue };
        let usual: Vec<_> =
            entries.iter().filter(|it| it.short == key && it.share.is_some_and(|share| share > 0.5)).collect();
        let agrees = |sense: &Sense| {
            sense.wordings().chain([&*sense.plain]).any(|own| usual.iter().any(|it| overlap(own, &it.long)))
        };
        checked += usize::from(!usual.is_empty());
        if !usual.is_empty() && !agrees(sure) {
            doubtful += 1;
            println!("{}\t{}\t{}", sure.short, sure.long, usual[0].long);
        }
    }
    println!("{doubtful} of {checked} forms with one dominant sense differ from the inventories' dominant sense.");
    Ok(())
}
