//! `extenso suggest`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use extenso_pipeline::{Model, Suggestion};
use rayon::prelude::*;

use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  extenso suggest --model model recvd c/o")]
pub(crate) struct Suggest {
    /// Any tokens, in any letter case
    #[arg(value_name = "SHORT", required = true)]
    shorts: Vec<String>,
    /// A folder that `extenso learn` wrote
    #[arg(long, short, value_name = "DIR")]
    model: PathBuf,
    /// How candidates are found and ranked
    #[arg(long, default_value = "ranked")]
    method: Method,
    /// How many candidates to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// For the thesis's method, words to fill the list from, one a line [default: the notes' vocabulary]
    #[arg(long, value_name = "FILE")]
    lexicon: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    /// Learned edit weights and contexts, over words and phrases
    Ranked,
    /// The Swedish thesis: the 100 nearest words, a letter filter and Levenshtein distance
    Thesis,
}

#[derive(serde::Serialize)]
struct Record<'a> {
    short: &'a str,
    candidates: Vec<Suggestion<'a>>,
}

/// The first cell of each line, as a look-up key.
fn read_lexicon(path: &Path) -> Result<Vec<String>> {
    let options = notes::Options { format: Some(notes::Format::Lines), ..Default::default() };
    let mut words = Vec::new();
    for batch in notes::Reader::new([path], options)? {
        for line in batch?.notes {
            let mut word = String::new();
            notes::fold(
                line.text.split(['\t', ',', ';']).next().unwrap_or_default().trim().trim_matches('"'),
                &mut word,
            );
            words.push(word);
        }
    }
    Ok(words)
}

impl Suggest {
    pub(super) fn run(self) -> Result<()> {
        ensure!(
            self.lexicon.is_none() || self.method == Method::Thesis,
            "--lexicon is for the thesis's method; add --method thesis"
        );
        let (model, lexicon) = (Model::open(&self.model)?, self.lexicon.as_deref().map(read_lexicon).transpose()?);
        let suggest = |short: &str| match self.method {
            Method::Ranked => model.suggest(short, self.top),
            Method::Thesis => model.suggest_by_thesis(short, self.top, lexicon.as_deref()),
        };
        let records: Vec<_> =
            self.shorts.par_iter().map(|short| Record { short, candidates: suggest(short) }).collect();
        self.output
            .lists(&records, |record| (record.short, record.candidates.iter().map(|it| (it.long, it.score)).collect()))
    }
}
