//! `extenso wordspace`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use extenso_pipeline::{Error, Keep, MIN_NOTES, read_corpus};
use indicatif::HumanCount;
use wordspace::{Algorithm, Lsa, Params, Space, Stored, Window};

use crate::input::Input;
use crate::output::{Output, unwritable};
use crate::progress::Console;

#[derive(clap::Subcommand)]
pub(crate) enum Wordspace {
    /// Build a word space from notes
    Train(Train),
    /// List the words that are used most like others
    Nearest(Nearest),
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  extenso wordspace train notes.jsonl -o notes.space")]
pub(crate) struct Train {
    /// The file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Which vectors to build
    #[arg(long, default_value = "ri+rp", ignore_case = true)]
    vectors: Vectors,
    /// The words before and after that are context
    #[arg(long, value_name = "L+R", default_value = "4+4")]
    window: Window,
    /// Another window for Random Permutation
    #[arg(long, value_name = "L+R")]
    rp_window: Option<Window>,
    /// The length of each vector [default: 1000, or 300 for LSA]
    #[arg(long, value_name = "N")]
    dimension: Option<usize>,
    /// What a neighbour's count becomes
    #[arg(long, default_value = "count")]
    weighting: Weighting,
    /// Remove stop words before windows are taken
    #[arg(long)]
    remove_stop_words: bool,
    /// Also give vectors to phrases of up to this many words
    #[arg(long, value_name = "WORDS", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=8))]
    phrases: u8,
    /// Store 32-bit floats rather than bytes
    #[arg(long)]
    full_precision: bool,
    /// Fixes the random index vectors
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A word that is in fewer distinct notes leaves no trace in the space
    #[arg(long, value_name = "N", default_value_t = MIN_NOTES, value_parser = clap::value_parser!(u32).range(1..))]
    min_notes: u32,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Vectors {
    /// Both of the next two
    #[value(name = "ri+rp")]
    Both,
    /// Random Indexing
    Ri,
    /// Random Permutation
    Rp,
    /// Topics, by latent semantic analysis
    Lsa,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Weighting {
    /// The count itself
    Count,
    /// Positive pointwise mutual information
    Ppmi,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  extenso wordspace nearest notes.space pt fever")]
pub(crate) struct Nearest {
    /// A file that `extenso wordspace train` wrote
    #[arg(value_name = "FILE")]
    space: PathBuf,
    /// Words or phrases, in any letter case
    #[arg(value_name = "WORD", required = true)]
    words: Vec<String>,
    /// How words are compared [default: by all the vectors that the file has]
    #[arg(long, ignore_case = true)]
    method: Option<Method>,
    /// How many neighbours to list
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// Random Indexing
    Ri,
    /// Random Permutation
    Rp,
    /// RI's best among RP's top three times as many
    #[value(name = "ri_rp")]
    RiRp,
    /// RP's best among RI's top three times as many
    #[value(name = "rp_ri")]
    RpRi,
    /// The sum of both cosines
    #[value(name = "ri+rp")]
    RiPlusRp,
    /// Topics
    Lsa,
}

#[derive(serde::Serialize)]
struct Record<'a> {
    word: &'a str,
    neighbours: Vec<wordspace::Neighbour<'a>>,
}

impl Wordspace {
    pub(super) fn run(self, console: &Console) -> Result<()> {
        match self {
            Self::Train(command) => command.run(console),
            Self::Nearest(command) => command.run(),
        }
    }
}

impl Train {
    fn run(self, console: &Console) -> Result<()> {
        let (language, batches) = self.input.open(None, Some(&self.output), console)?;
        let keep = if self.remove_stop_words { Keep::ContentWords } else { Keep::Words };
        let corpus = read_corpus(batches, language, keep, self.min_notes)?;
        console.stage("Building vectors");
        let space = match self.vectors {
            Vectors::Lsa => {
                Lsa::new().dimension(self.dimension.unwrap_or(300)).fit(&corpus, |word| !language.is_stop_word(word))?
            }
            _ => extenso_pipeline::fit_space(&corpus, language, &self.params(), self.phrases.into(), self.min_notes)?,
        };
        space.save(&self.output).map_err(|error| unwritable(&self.output, error))?;
        let [units, notes] = [space.units().len(), corpus.documents()].map(|count| HumanCount(count as u64));
        console.summary(format!(
            "Wrote vectors for {units} entries from {notes} distinct notes to {}.",
            self.output.display()
        ));
        Ok(())
    }

    fn params(&self) -> Params {
        Params::new()
            .dimension(self.dimension.unwrap_or(1000))
            .indexing((self.vectors != Vectors::Rp).then_some(self.window))
            .permutation((self.vectors != Vectors::Ri).then_some(self.rp_window.unwrap_or(self.window)))
            .weighting(match self.weighting {
                Weighting::Count => wordspace::Weighting::Count,
                Weighting::Ppmi => wordspace::Weighting::Ppmi,
            })
            .precision(if self.full_precision { wordspace::Precision::Full } else { wordspace::Precision::Byte })
            .seed(self.seed)
    }
}

fn open(path: &Path) -> Result<Space, Error> {
    Space::open(path).map_err(|problem| Error::Unreadable { path: path.to_owned(), problem })
}

impl Nearest {
    fn run(self) -> Result<()> {
        crate::output::protect(&self.space, self.output.path())?;
        let space = open(&self.space)?;
        let method = match (self.method, space.views()) {
            (None, [(only, ..)]) => wordspace::Method::Only(*only),
            (Some(Method::Ri), _) => wordspace::Method::Only(Algorithm::Ri),
            (Some(Method::Rp), _) => wordspace::Method::Only(Algorithm::Rp),
            (Some(Method::Lsa), _) => wordspace::Method::Only(Algorithm::Lsa),
            (Some(Method::RiRp), _) => wordspace::Method::RiRp,
            (Some(Method::RpRi), _) => wordspace::Method::RpRi,
            (Some(Method::RiPlusRp) | None, _) => wordspace::Method::RiPlusRp,
        };
        let keys: Vec<_> = self.words.iter().map(|word| extenso_pipeline::key_of(word)).collect();
        let lists = space.nearest_batch(&keys, method, self.top)?;
        let records: Vec<_> =
            self.words.iter().zip(lists).map(|(word, neighbours)| Record { word, neighbours }).collect();
        self.output
            .lists(&records, |record| (record.word, record.neighbours.iter().map(|it| (it.unit, it.score)).collect()))
    }
}
