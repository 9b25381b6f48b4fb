//! Fetches a pack's sources and trains its tagger.

use std::{fs::File, io::BufReader, path::Path, path::PathBuf};

use datasets::{CommercialUse, Dataset, Files, Store, WordFrequencies};
use morph::{Conllu, Lexicon, Sentence, Tagger};

use super::{Credit, Frequencies, Pack};
use crate::{Error, Language};

/// `wordfreq`'s authors ask that its data stay unchanged and with these.
const WORDFREQ_CREDITS: [&str; 3] = ["README.md", "NOTICE.md", "LICENSE.txt"];

/// What goes into a pack beside the default sources.
#[derive(Clone, Debug, Default)]
pub struct PackSettings {
    /// Whether to train on sources whose licence forbids commercial use too.
    pub non_commercial: bool,
    /// A morphological lexicon for the tagger, as [`morph::Lexicon`] reads it.
    pub lexicon: Option<PathBuf>,
    /// A compiled MeCab dictionary, for Japanese.
    pub dictionary: Option<PathBuf>,
}

fn unusable(place: impl AsRef<Path>, problem: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
    Error::Unusable { place: place.as_ref().display().to_string(), problem: problem.into() }
}

fn fetch(store: &Store, name: &str, patterns: &[&str]) -> Result<(Credit, Files), Error> {
    let dataset = Dataset::named(name).map_err(|error| unusable(name, error))?;
    let files = store.fetch_only(dataset, patterns)?;
    let [name, credit, licence] = [&dataset.name, &dataset.credit, &dataset.licence].map(String::clone);
    Ok((Credit { name, credit, licence, unchecked: files.unchecked().into(), absent: files.absent().into() }, files))
}

/// The sentences of a treebank's files that fit `patterns`. A file that ends in `.train` lists others, as EWT's does.
pub fn read_treebank(store: &Store, name: &str, patterns: &[&str]) -> Result<(Credit, Vec<Sentence>), Error> {
    const LISTED_IN: &str = "not-to-release/sources";
    let listed = format!("{LISTED_IN}/*/*");
    let has_list = patterns.iter().any(|pattern| pattern.ends_with(".train"));
    let (credit, files) =
        fetch(store, name, &patterns.iter().copied().chain(has_list.then_some(&*listed)).collect::<Vec<_>>())?;
    let mut sentences = Vec::new();
    for (path, bytes) in patterns.iter().flat_map(|pattern| files.matching(pattern)) {
        let paths = match path.ends_with(".train") {
            true => String::from_utf8_lossy(bytes).lines().map(|line| format!("{LISTED_IN}/{line}")).collect(),
            false => vec![path.to_owned()],
        };
        for path in paths {
            for sentence in Conllu::new(files.get(&path).ok_or_else(|| unusable(&path, "the treebank lacks it"))?) {
                sentences.push(sentence.map_err(|error| unusable(&path, error))?);
            }
        }
    }
    Ok((credit, sentences))
}

impl Pack {
    /// Makes a language's pack from the sources in `store`.
    pub fn build(language: &'static Language, store: &Store, settings: &PackSettings) -> Result<Self, Error> {
        let treebanks = &language.rules().treebanks;
        let dictionary = settings.dictionary.as_ref().filter(|_| treebanks.is_empty());
        let dictionary = dictionary
            .map(|folder| mecab::Dictionary::import(folder).map_err(|error| unusable(folder, error)))
            .transpose()?;
        let read_lexicon = |path: &PathBuf| {
            let file = File::open(path).map_err(|error| unusable(path, notes::Problem::from(error)))?;
            Lexicon::read(BufReader::new(file)).map_err(|error| unusable(path, error))
        };
        let lexicon = settings.lexicon.as_ref().map(read_lexicon).transpose()?;

        let list = format!("wordfreq/data/large_{}.msgpack.gz", language.code());
        let (credit, files) = fetch(store, "wordfreq", &[&WORDFREQ_CREDITS[..], &[&list]].concat())?;
        let words =
            WordFrequencies::read(files.get(&list).unwrap_or_default()).map_err(|error| unusable(&list, error))?;
        let original =
            |(path, bytes): (String, _)| (format!("wordfreq-{}", path.rsplit('/').next().unwrap_or_default()), bytes);
        let originals = files.into_map().into_iter().map(original).collect();

        let (mut sources, mut sentences) = (vec![credit], Vec::new());
        for (name, patterns) in treebanks {
            if settings.non_commercial
                || Dataset::named(name).is_ok_and(|it| it.commercial_use == CommercialUse::Allowed)
            {
                let (credit, more) =
                    read_treebank(store, name, &patterns.iter().map(String::as_str).collect::<Vec<_>>())?;
                sources.push(credit);
                sentences.extend(more);
            }
        }
        let tagger = (!treebanks.is_empty()).then(|| Self::train(&sentences, &words, lexicon.as_ref())).transpose()?;
        let (corrections, frequencies) = (language.corrections(), Frequencies::new(words.iter()));
        Ok(Self { language, sources, tagger, corrections, dictionary, frequencies, originals })
    }

    /// Trains a tagger as a pack's is trained.
    pub fn train(sentences: &[Sentence], words: &WordFrequencies, lexicon: Option<&Lexicon>) -> Result<Tagger, Error> {
        let params = morph::Params::new().words(words.iter().map(|(word, zipf)| (word, 10f64.powf(zipf.into()))));
        lexicon
            .into_iter()
            .fold(params, morph::Params::lexicon)
            .fit(sentences)
            .map_err(|error| unusable("the treebanks", error))
    }
}
