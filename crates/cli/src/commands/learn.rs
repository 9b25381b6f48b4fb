//! `extenso learn`.

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use charsvm::Solver;
use extenso_pipeline::{Destination, LabelledNote, LearnSettings, MIN_NOTES, Stage, Summary, learn};
use indicatif::HumanCount;

use crate::input::Input;
use crate::progress::Console;

/// With fewer words than this, contexts are too thin to find long forms by.
const FEW_WORDS: usize = 100_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  extenso learn notes.csv --text-column note -o model")]
pub(crate) struct Learn {
    /// The folder to write the model to. A model that is there is replaced all at once
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// A table with the columns `short` and `long`, whose senses come first. It is kept in the model
    #[arg(long, short, value_name = "FILE")]
    glossary: Option<PathBuf>,
    /// Mentions with known senses: the JSON Lines of `expand`, with each note's `text` added
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
    /// Leave out the built-in glossary
    #[arg(long)]
    no_starter: bool,
    /// Ignore the definitions in the notes
    #[arg(long)]
    no_definitions: bool,
    /// A word that is in fewer distinct notes leaves no trace in the model
    #[arg(long, value_name = "N", default_value_t = MIN_NOTES, value_parser = clap::value_parser!(u32).range(1..))]
    min_notes: u32,
    /// How the sense classifiers are fitted
    #[arg(long, default_value = "dual")]
    solver: SolverName,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SolverName {
    /// Dual coordinate descent on sparse rows
    Dual,
    /// linfa-svm, which is far slower
    Linfa,
}

impl Learn {
    pub(super) fn run(self, console: &Console) -> Result<()> {
        let started = Instant::now();
        let destination = Destination::check(&self.output)?;
        let (language, batches) = self.input.open(None, None, console)?;
        let settings = LearnSettings {
            language,
            glossary: self.input.glossary(self.glossary.as_deref())?,
            labels: self
                .labels
                .map(|path| self.input.side_file(&path, LabelledNote::read))
                .transpose()?
                .unwrap_or_default(),
            starter: !self.no_starter,
            definitions: !self.no_definitions,
            min_notes: self.min_notes,
            solver: match self.solver {
                SolverName::Dual => Solver::Dual,
                SolverName::Linfa => Solver::Linfa,
            },
        };
        let model = learn(batches, &settings, |stage| {
            console.stage(match stage {
                Stage::Discovery => "Finding shorthand and long forms, step 1 of 3",
                Stage::Spaces => "Building word and topic spaces, step 2 of 3",
                Stage::Senses => "Learning to tell senses apart, step 3 of 3",
            });
        })?;
        console.stage("Writing the model");
        destination.save(&model)?;

        let &Summary { notes, words, vocabulary, forms, mentions, guessed_forms, unknown_forms, .. } = model.summary();
        let [notes, word_count, vocabulary, forms, mentions, guessed, unknown] =
            [notes, words, vocabulary, forms, mentions, guessed_forms, unknown_forms]
                .map(|count| HumanCount(count as u64));
        let (seconds, folder) = (started.elapsed().as_secs_f32(), self.output.display().to_string());
        let language = language.name();
        console.summary(format!(
            "Learned from {notes} distinct notes ({word_count} words of {language}) in {seconds:.1} s.\n\
             Found {forms} short forms, used {mentions} times: {guessed} with a sense guessed from the notes, {unknown} with none."
        ));
        if words < FEW_WORDS {
            console.remark(format!(
                "That is little to learn from: only {vocabulary} distinct words are in {} or more notes. More notes will find more.",
                self.min_notes
            ));
        }
        let is_plain = folder.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
        let quoted = if is_plain { folder.clone() } else { format!("'{}'", folder.replace('\'', r"'\''")) };
        console.remark(format!(
            "The senses are in {}.\nNext: extenso expand --model {quoted} NOTES",
            self.output.join("glossary.tsv").display()
        ));
        Ok(())
    }
}
