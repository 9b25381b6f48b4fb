//! `extenso terms`.

use std::fs::{self, File};
use std::io::{BufReader, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use extenso_pipeline::terms::{self, Extent, Extractor, Grammar, Settings, Term};
use extenso_pipeline::{Language, Model, Pack, record};
use morph::{Conllu, Corrections, ParseError, Sentence, Sprakbanken};

use crate::input::Input;
use crate::output::{Format, Output, protect};
use crate::progress::Console;

/// Tagged text is read this many sentences at a time.
const BATCH_SENTENCES: usize = 20_000;
/// The table shows this many of a term's other forms.
const FORMS_SHOWN: usize = 3;

const AFTER_HELP: &str = "\
Tagged text is read as it is: CoNLL-U (.conllu), and Språkbanken's XML (.xml, .vrt).

Examples:
  extenso pack add en
  extenso terms notes/ --top 50";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Terms {
    /// List every candidate
    #[arg(long, conflicts_with = "top")]
    all: bool,
    /// List this many [default: the ranker chooses]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// How candidates are scored
    #[arg(long, value_name = "NAME", default_value = "learned", ignore_case = true)]
    ranker: Ranker,
    /// Rules that say which phrases are candidates, in place of the language's own
    #[arg(long, value_name = "FILE")]
    grammar: Option<PathBuf>,
    /// More rules for mending tags and lemmas
    #[arg(long, value_name = "FILE")]
    corrections: Option<PathBuf>,
    /// A folder that `extenso learn` wrote, whose glossary gives terms their abbreviations
    #[arg(long, short, value_name = "DIR")]
    model: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Ranker {
    /// The probability of being a term, by counts, context and contrast with general language
    Learned,
    /// Length and frequency, less the occurrences inside longer phrases
    CValue,
    /// C-value, counting distinct neighbours and not containing phrases
    C1,
    /// C-value, with the words that stand next to good terms
    NcValue,
}

impl Terms {
    pub(super) fn run(self, console: &Console) -> Result<()> {
        let tagged_files = tagged_files(&self.input.paths)?;
        let files = || tagged_files.iter().chain(&self.grammar).chain(&self.corrections);
        files().try_for_each(|path| protect(path, self.output.path()))?;
        let model = self.model.as_ref().map(Model::open).transpose()?;
        let terms = if tagged_files.is_empty() {
            let (language, batches) = self.input.open(model.as_ref(), self.output.path(), console)?;
            self.extract(language, model.as_ref(), language.corrections(), console, |extractor| {
                for batch in batches {
                    extractor.add_notes(&batch?.notes.iter().map(|note| &note.text).collect::<Vec<_>>())?;
                }
                Ok(())
            })?
        } else {
            let mut sentences = tagged_files.iter().flat_map(|path| sentences(path));
            let mut next_batch = || sentences.by_ref().take(BATCH_SENTENCES).collect::<Result<Vec<_>>>();
            let mut batch = next_batch()?;
            let words = |sentence: &Sentence| sentence.words().map(|word| word.form).collect::<Vec<_>>().join(" ");
            let sample = batch.iter().map(words).collect::<Vec<_>>().join("\n");
            let language = self.input.language(model.as_ref(), &[sample], console)?;
            self.extract(language, model.as_ref(), Corrections::parse("")?, console, |extractor| {
                while !batch.is_empty() {
                    extractor.add_sentences(&batch)?;
                    batch = next_batch()?;
                }
                Ok(())
            })?
        };
        let mut out = Vec::new();
        match self.output.format {
            Format::Jsonl => terms.iter().for_each(|term| record::write_line(term, &mut out)),
            Format::Text => write_table(&terms, &mut out)?,
        }
        console.suspend(|| self.output.write(|write| write(&out)))
    }

    /// Ranks what `read` adds. The user's corrections are added to `corrections`.
    fn extract(
        &self,
        language: &'static Language,
        model: Option<&Model>,
        mut corrections: Corrections,
        console: &Console,
        read: impl FnOnce(&mut Extractor<'_>) -> Result<()>,
    ) -> Result<Vec<Term>> {
        let grammar = self.grammar.as_deref().map(|path| parse_file(path, Grammar::parse)).transpose()?;
        self.corrections.iter().try_for_each(|path| parse_file(path, |text| corrections.extend(text)))?;
        let pack = crate::home().ok().map(|home| Pack::open(&home, language)).transpose()?.flatten();
        let mut extractor = Extractor::new(Settings {
            language,
            pack: pack.as_ref(),
            grammar: grammar.as_ref(),
            corrections: Some(&corrections),
            glossary: model.map(Model::glossary),
            ranker: match self.ranker {
                Ranker::Learned => terms::Ranker::Learned,
                Ranker::CValue => terms::Ranker::CValue,
                Ranker::C1 => terms::Ranker::C1,
                Ranker::NcValue => terms::Ranker::NcValue,
            },
            extent: self.top.map_or(if self.all { Extent::All } else { Extent::Likely }, Extent::Top),
        });
        read(&mut extractor)?;
        let is_tagged = extractor.is_tagged();
        console.stage("Ranking terms");
        let terms = extractor.finish()?;
        match language.code() {
            "ja" if !is_tagged => console.remark(
                "note: terms were found by script alone; `extenso pack add ja --dictionary DIR` adds morphemes \
                 from a MeCab dictionary, and contrast with general language",
            ),
            code if !is_tagged => console.remark(format!(
                "note: terms were found by stop words and shape; `extenso pack add {code}` adds noun phrases, \
                 base forms and contrast with general language"
            )),
            code if pack.is_none() => {
                console.remark(format!("note: `extenso pack add {code}` adds contrast with general language"));
            }
            _ => {}
        }
        Ok(terms)
    }
}

fn unreadable(path: &Path, problem: impl std::fmt::Display) -> anyhow::Error {
    anyhow!("cannot read {}: {problem}", path.display())
}

fn parse_file<T, E: std::fmt::Display>(path: &Path, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<T> {
    let text = fs::read_to_string(path).map_err(|problem| unreadable(path, problem))?;
    parse(text.trim_start_matches('\u{feff}')).map_err(|problem| unreadable(path, problem))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// The tagged files among the inputs, and in those folders that hold no plain notes.
fn tagged_files(inputs: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let (mut files, mut has_plain) = (Vec::new(), false);
    for input in inputs {
        let before = files.len();
        if !input.is_dir() {
            files.push(input.clone());
        } else if notes::Reader::new([input], notes::Options::default()).is_err() {
            let any_kind = notes::Options { format: Some(notes::Format::Text), ..Default::default() };
            files.extend(notes::Reader::new([input], any_kind)?.files().iter().filter_map(|file| match file {
                notes::Source::Path(path) => Some(path.clone()),
                _ => None,
            }));
        }
        files.retain(|path| has_extension(path, &["conllu", "xml", "vrt"]));
        has_plain |= files.len() == before;
    }
    ensure!(files.is_empty() || !has_plain, "some inputs are tagged and some are not; give one kind at a time");
    Ok(files)
}

fn sentences(path: &Path) -> impl Iterator<Item = Result<Sentence>> {
    let read: Box<dyn Iterator<Item = Result<Sentence, ParseError>>> = match File::open(path).map(BufReader::new) {
        Ok(file) if has_extension(path, &["conllu"]) => Box::new(Conllu::new(file)),
        Ok(file) => Box::new(Sprakbanken::new(file)),
        Err(cause) => Box::new(std::iter::once(Err(ParseError::Io { line: 1, cause }))),
    };
    read.enumerate().map(move |(nth, sentence)| {
        let mut sentence = sentence.map_err(|problem| unreadable(path, problem))?;
        sentence.starts_document |= nth == 0;
        Ok(sentence)
    })
}

/// The term comes last, so that its width in a terminal does not matter.
fn write_table(terms: &[Term], out: &mut Vec<u8>) -> std::io::Result<()> {
    writeln!(out, "{:>9}  {:>7}  term (other forms)", "score", "count")?;
    for Term { term, score, frequency, forms, abbreviation } in terms {
        write!(out, "{score:>9.3}  {frequency:>7}  {term}")?;
        abbreviation.iter().try_for_each(|short| write!(out, " [{short}]"))?;
        let others: Vec<&str> = forms.iter().filter(|form| *form != term).map(String::as_str).collect();
        if !others.is_empty() {
            let more = if others.len() > FORMS_SHOWN { ", …" } else { "" };
            write!(out, " ({}{more})", others[..others.len().min(FORMS_SHOWN)].join(", "))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
