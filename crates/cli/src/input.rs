//! The flags of every command that reads notes.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use extenso_pipeline::{Glossary, Language, Model};
use notes::{Batch, Encoding, Options, Reader, Source};

use crate::progress::Console;

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub(crate) struct Input {
    /// Files or folders of notes: text, JSON Lines or CSV. With none, or with -, standard input
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    /// The column or JSON field that holds the text; repeat it to join several
    #[arg(long, value_name = "NAME")]
    text_column: Vec<String>,
    /// The column or JSON field that identifies a note [default: id, if there is one]
    #[arg(long, value_name = "NAME")]
    id_column: Option<String>,
    /// The encoding of files that have no byte-order mark, such as windows-1252
    #[arg(long, default_value = "utf-8", value_name = "NAME", value_parser = encoding)]
    encoding: &'static Encoding,
    /// How files hold their notes [default: by their extension and first characters]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<Format>,
    /// The notes' language [default: the model's, or else told from the text]
    #[arg(long, value_name = "CODE", ignore_case = true, value_parser = language())]
    lang: Option<&'static Language>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A file is one note
    Text,
    /// Each line is a note
    Lines,
    /// Each line is an object with `id` and `text`
    Jsonl,
    /// A table with a header row, split by commas, semicolons, tabs or pipes
    #[value(alias = "tsv")]
    Csv,
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    let find = |label: String| Encoding::for_label_no_replacement(label.as_bytes());
    (find(label.into()).or_else(|| find(label.replace(['-', '_'], ""))))
        .ok_or("use a name such as utf-8, windows-1252, windows-1250, iso-8859-2, utf-16le or shift_jis")
}

pub(crate) fn language() -> impl TypedValueParser<Value = &'static Language> {
    let codes = PossibleValuesParser::new(Language::all().iter().map(Language::code));
    codes.map(|code| Language::from_code(&code).expect("only listed codes are accepted"))
}

impl Input {
    /// Starts reading, and settles the language: `--lang`, else the model's, else the first notes'.
    ///
    /// It is an error if `output` is one of the input's files.
    pub(crate) fn open<'a>(
        &self,
        model: Option<&Model>,
        output: Option<&Path>,
        console: &'a Console,
    ) -> Result<(&'static Language, impl Iterator<Item = Result<Batch, notes::Error>> + use<'a>)> {
        let mut batches = self.batches(output, console)?;
        let first = batches.next().transpose()?;
        let texts: Vec<_> = first.iter().flat_map(|batch| &batch.notes).map(|note| &note.text).collect();
        let language = self.language(model, &texts, console)?;
        Ok((language, first.map(Ok).into_iter().chain(batches)))
    }

    /// `--lang`, else the model's language, else that of `texts`.
    pub(crate) fn language(
        &self,
        model: Option<&Model>,
        texts: &[impl AsRef<str>],
        console: &Console,
    ) -> Result<&'static Language> {
        match (self.lang, model.map(Model::language)) {
            (Some(asked), Some(own)) if asked != own => {
                bail!(
                    "the model is for {}, not {}; leave out --lang, or give another --model",
                    own.name(),
                    asked.name()
                )
            }
            (Some(language), _) | (_, Some(language)) => Ok(language),
            (None, None) => {
                let language = Language::detect(texts)?;
                console.remark_at_close(format!(
                    "Read as {}, going by the text; --lang sets the language.",
                    language.name()
                ));
                Ok(language)
            }
        }
    }

    fn batches<'a>(
        &self,
        output: Option<&Path>,
        console: &'a Console,
    ) -> Result<impl Iterator<Item = Result<Batch, notes::Error>> + use<'a>> {
        let has_input = !self.paths.is_empty() || !std::io::stdin().is_terminal();
        ensure!(has_input, "no input; name files or folders of notes, pipe them in, or give - to type one");
        let format = self.input_format.map(|format| match format {
            Format::Text => notes::Format::Text,
            Format::Lines => notes::Format::Lines,
            Format::Jsonl => notes::Format::JsonLines,
            Format::Csv => notes::Format::Csv,
        });
        let options = Options {
            format,
            text_columns: self.text_column.clone(),
            id_column: self.id_column.clone(),
            encoding: self.encoding,
        };
        let sources =
            if self.paths.is_empty() { vec![Source::Stdin] } else { self.paths.iter().map(Source::from).collect() };
        let reader = Reader::new(sources, options)?;
        for file in reader.files() {
            if let Source::Path(path) = file {
                crate::output::protect(path, output)?;
            }
        }
        if reader.passed_over() > 0 {
            let count = reader.passed_over();
            console.remark(format!(
                "note: passed over {count} file(s) of no known kind; give --input-format to read them all"
            ));
        }
        let total = reader.bytes();
        Ok(reader.inspect(move |batch| batch.iter().for_each(|batch| console.read(batch.bytes, total))))
    }

    /// Reads a file that goes with the notes. It may be in UTF-8 although they are not.
    pub(crate) fn side_file<T>(
        &self,
        path: &Path,
        read: impl Fn(&Source, &'static Encoding) -> Result<T, notes::Error>,
    ) -> Result<T> {
        let source = Source::Path(path.to_owned());
        match read(&source, notes::UTF_8) {
            Err(notes::Error { problem: notes::Problem::Encoding { .. }, .. }) => Ok(read(&source, self.encoding)?),
            result => Ok(result?),
        }
    }

    pub(crate) fn glossary(&self, path: Option<&Path>) -> Result<Glossary> {
        path.map_or_else(|| Ok(Glossary::default()), |path| self.side_file(path, Glossary::read))
    }
}
