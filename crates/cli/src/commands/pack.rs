//! `extenso pack`.

use std::{io::Write, path::PathBuf};

use anyhow::{Result, ensure};
use datasets::Store;
use extenso_pipeline::{Language, PackSettings};

use crate::input::language;
use crate::progress::Console;

#[derive(clap::Subcommand)]
pub(crate) enum Pack {
    /// Fetch public data and make a language's pack from it
    #[command(after_help = ADD_HELP)]
    Add {
        #[arg(value_name = "LANG", required = true, ignore_case = true, value_parser = language())]
        languages: Vec<&'static Language>,
        /// Also train on treebanks whose licence forbids commercial use
        #[arg(long)]
        non_commercial: bool,
        /// A morphological lexicon for the tagger: lines of form, lemma and tag, split by tabs
        #[arg(long, value_name = "FILE")]
        lexicon: Option<PathBuf>,
        /// For Japanese, the folder of a compiled MeCab dictionary (UniDic or IPADIC)
        #[arg(long, value_name = "DIR")]
        dictionary: Option<PathBuf>,
    },
    /// List the installed packs and their sources
    List {
        #[arg(value_name = "LANG", ignore_case = true, value_parser = language())]
        languages: Vec<&'static Language>,
    },
    /// Delete packs
    Remove {
        #[arg(value_name = "LANG", required = true, ignore_case = true, value_parser = language())]
        languages: Vec<&'static Language>,
    },
}

const ADD_HELP: &str = "\
Example:
  extenso pack add pl

Packs are kept in EXTENSO_HOME, by default your data folder. With no network, set EXTENSO_DATA to a folder of
NAME.tar.gz archives.";

fn describe(language: &Language, pack: &extenso_pipeline::Pack) -> Result<()> {
    let parts = [(pack.tagger().is_some(), "tagger, "), (pack.dictionary().is_some(), "MeCab dictionary, ")];
    let parts: String = parts.iter().filter(|part| part.0).map(|part| part.1).collect();
    let mut out = std::io::stdout().lock();
    writeln!(out, "{} ({}): {parts}general word frequencies", language.code(), language.name())?;
    for source in pack.sources() {
        writeln!(out, "  {}: {}; {}", source.name, source.credit, source.licence)?;
        source
            .unchecked
            .iter()
            .try_for_each(|file| writeln!(out, "    {file} is pinned by its commit, with no checksum"))?;
        source
            .absent
            .iter()
            .try_for_each(|file| writeln!(out, "    {file} was not there, so it was not trained on"))?;
    }
    Ok(())
}

impl Pack {
    pub(super) fn run(self, console: &Console) -> Result<()> {
        let home = crate::home()?;
        match self {
            Self::Add { languages, non_commercial, lexicon, dictionary } => {
                ensure!(
                    dictionary.is_none() || languages.iter().any(|it| it.code() == "ja"),
                    "--dictionary is for Japanese; leave it out"
                );
                ensure!(
                    lexicon.is_none() || languages.len() == 1,
                    "--lexicon is for one language; add each pack on its own"
                );
                let store = Store::from_environment();
                let settings = PackSettings { non_commercial, lexicon, dictionary };
                for language in languages {
                    console.stage("Fetching sources and training");
                    let pack = extenso_pipeline::Pack::build(language, &store, &settings)?;
                    pack.install(&home)?;
                    console.suspend(|| describe(language, &pack))?;
                }
            }
            Self::List { languages } => {
                for language in Language::all().iter().filter(|it| languages.is_empty() || languages.contains(it)) {
                    match extenso_pipeline::Pack::open(&home, language)? {
                        Some(pack) => describe(language, &pack)?,
                        None => {
                            writeln!(std::io::stdout(), "{} ({}): not installed", language.code(), language.name())?
                        }
                    }
                }
            }
            Self::Remove { languages } => {
                for language in languages {
                    let done =
                        if extenso_pipeline::Pack::remove(&home, language)? { "Removed the" } else { "There is no" };
                    console.remark(format!("{done} {} pack.", language.name()));
                }
            }
        }
        Ok(())
    }
}
