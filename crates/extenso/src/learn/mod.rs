//! Learns a [`Model`] from unlabelled notes.

mod attested;
mod examples;
mod inventory;
mod labels;
mod training;

use attested::Masked;
pub use labels::LabelledNote;
use rayon::prelude::*;
use training::Trainer;

use crate::ingest::read_corpus_with;
use crate::model::{Model, Summary};
use crate::{Batches, Error, Glossary, Keep, Language, MIN_NOTES, Origin, choose, discover};

/// What learning draws on beside the notes.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The notes' language.
    pub language: &'static Language,
    /// Where this lists a short form, its senses are the only ones. It is kept in the model.
    pub glossary: Glossary,
    /// Mentions whose senses are known.
    pub labels: Vec<LabelledNote>,
    /// Whether to start from the built-in glossary.
    pub starter: bool,
    /// Whether the notes' own definitions count.
    pub definitions: bool,
    /// A word that is in fewer distinct notes leaves no trace in the model.
    pub min_notes: u32,
    /// How the sense classifiers are fitted.
    pub solver: charsvm::Solver,
}

impl Default for Settings {
    fn default() -> Self {
        let (glossary, labels, solver) = Default::default();
        Self {
            language: Language::english(),
            glossary,
            labels,
            starter: true,
            definitions: true,
            min_notes: MIN_NOTES,
            solver,
        }
    }
}

/// The steps of learning, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Counting phrases, and ranking long forms for each suspect word.
    Discovery,
    /// Word and topic vectors.
    Spaces,
    /// Sense classifiers.
    Senses,
}

/// Learns from notes, on all cores. `report` hears of each stage as it starts.
///
/// The same notes and settings give the same model on any number of threads.
pub fn learn(notes: impl Batches, settings: &Settings, report: impl Fn(Stage)) -> Result<Model, Error> {
    let &Settings { language, min_notes, .. } = settings;
    let inspect = |text: &str| if settings.definitions { attested::definitions(text, language) } else { Vec::new() };
    let (corpus, defined) = read_corpus_with(notes, language, Keep::Everything, min_notes, inspect)?;

    report(Stage::Discovery);
    let (index, findings) = discover::discover(&corpus, language, min_notes);

    report(Stage::Spaces);
    let plain = corpus.filtered(|key| Keep::Words.keeps(key, language));
    let words = wordspace::Params::new().fit(&plain).expect("the default settings are valid");
    let word_count = plain.tokens().len() - plain.documents() - 1;
    drop(plain);
    let topics = choose::topics(&corpus, language, min_notes)?;

    report(Stage::Senses);
    let masked: Vec<_> = settings.labels.iter().map(|note| Masked::new(note, &corpus, language)).collect();
    let attested = attested::gather(&corpus, language, &defined, settings.labels.iter().zip(&masked));
    let trainer = Trainer { corpus: &corpus, topics: &topics, settings };
    let forms: Vec<_> = inventory::senses(&corpus, settings, &findings, &attested).into_iter().collect();
    let train = |(key, senses): (String, _)| {
        let trained = trainer.train(senses, attested.get(&key).map_or(&[], Vec::as_slice));
        (key, trained)
    };
    let trained: Vec<_> = forms.into_par_iter().with_max_len(1).map(train).collect();

    let mut summary = Summary {
        notes: corpus.documents(),
        words: word_count,
        vocabulary: corpus.word_ids().len(),
        min_notes,
        starter: settings.starter,
        definitions: settings.definitions,
        ..Summary::default()
    };
    let (mut glossary, mut classifiers) = (Glossary::default(), charsvm::Models::default());
    for (key, form) in trained {
        summary.forms += usize::from(form.mentions > 0);
        summary.mentions += form.mentions;
        summary.unknown_forms += usize::from(form.senses.iter().all(|sense| sense.long.is_empty()));
        summary.guessed_forms +=
            usize::from(form.senses.iter().any(|sense| sense.origin == Origin::Learned && !sense.long.is_empty()));
        form.senses.into_iter().for_each(|sense| glossary.insert(sense));
        if let Some((classes, model)) = form.classifier {
            classifiers.insert(key, classes, model);
        }
    }
    Ok(Model { language, summary, glossary, classifiers, topics, words, index })
}
