//! The project's chores, run as `cargo xtask`.

mod data;
mod fit;
mod inventories;
mod starter;

use std::path::{Path, PathBuf};

use clap::Parser;

/// The project's chores. Public data sets are read from the folder of NAME.tar.gz archives in EXTENSO_DATA.
#[derive(Parser)]
enum Task {
    /// Refit the built-in weights on `vaers` and `inventories`, and print cross-validated figures
    Fit,
    /// List the starter's rows that the clinical inventories disagree with
    CheckStarter,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Fit => fit::run(),
        Task::CheckStarter => starter::check(),
    }
}
