//! The project's chores, run as `cargo xtask`.

mod data;
mod fit;
mod inventories;
mod starter;
mod taggers;
mod terms;

use std::path::{Path, PathBuf};

use clap::Parser;

/// The project's chores. Public data sets are fetched, or read from the archives in EXTENSO_DATA.
#[derive(Parser)]
enum Task {
    /// Refit discovery's weights on the English and Swedish data sets, and print cross-validated figures
    Fit,
    /// Refit the term ranker on three of `acter`'s domains, and print the figures with each left out
    FitTerms,
    /// List the starter's rows that the clinical inventories disagree with
    CheckStarter,
    /// Measure the taggers on the treebanks' test files
    Taggers,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Fit => fit::run(),
        Task::FitTerms => terms::fit(),
        Task::CheckStarter => starter::check(),
        Task::Taggers => taggers::measure(),
    }
}
