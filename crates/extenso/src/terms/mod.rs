//! Lists the terminology of notes.
//!
//! ```
//! use extenso_pipeline::terms::{Extent, Extractor, Settings};
//!
//! let mut extractor = Extractor::new(Settings { extent: Extent::All, ..Settings::default() });
//! extractor.add_notes(&["Pleural effusion is small. The pleural effusions persist."])?;
//! let terms = extractor.finish()?;
//! assert!(terms.iter().any(|term| term.term == "pleural effusion" && term.frequency == 2));
//! # Ok::<(), extenso_pipeline::Error>(())
//! ```
//!
//! Text is split into sentences and tagged, a [`Grammar`] finds the phrases, these are counted under their lemmas, and a
//! [`Ranker`] orders them. The result is the same on any number of threads.

mod agreement;
mod candidates;
mod clinical;
mod features;
mod fit;
mod foreign;
mod forms;
mod ranking;
mod sentences;
mod tagging;
mod text;

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::sync::{Mutex, PoisonError};

use candidates::Inventory;
use corpus::Builder;
pub use cvalue::Grammar;
pub use fit::{Domain, fit};
use foldhash::HashMap;
use forms::{Speller, Spelling};
use morph::{Corrections, Sentence};
use rayon::prelude::*;
use serde::Serialize;
use tagging::{Analyser, Scratch};
use text::{Text, Writer};

use crate::glossary::folded;
use crate::{Error, Glossary, Language, Origin, Pack};

/// A longer note is cut at line ends, so that all threads can work on it.
const PART_BYTES: usize = 1 << 18;
/// And a longer tagged document between sentences.
const PART_SENTENCES: usize = 2000;

/// How candidates are scored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ranker {
    /// The probability of being a term, from logistic models for single words and for phrases.
    #[default]
    Learned,
    /// C-value.
    CValue,
    /// C-value with distinct neighbours in place of containing phrases.
    C1,
    /// C-value with the words that stand next to good terms.
    NcValue,
}

/// How much of the ranking is listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Extent {
    /// Down to the learned ranker's own cut-off; with the others, whatever scores above zero.
    #[default]
    Likely,
    /// This many, if there are enough candidates.
    Top(usize),
    /// Every candidate.
    All,
}

/// How terms are found.
#[derive(Clone, Copy, Debug)]
pub struct Settings<'a> {
    /// The notes' language.
    pub language: &'static Language,
    /// That language's pack. Without one, candidates come from stop words and shape.
    pub pack: Option<&'a Pack>,
    /// Replaces the built-in grammar.
    pub grammar: Option<&'a Grammar>,
    /// Replace the pack's corrections. Unlike those, they apply to text that comes tagged too.
    pub corrections: Option<&'a Corrections>,
    /// Gives terms their abbreviations.
    pub glossary: Option<&'a Glossary>,
    /// How candidates are scored.
    pub ranker: Ranker,
    /// How many are listed.
    pub extent: Extent,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        Self {
            language: Language::english(),
            pack: None,
            grammar: None,
            corrections: None,
            glossary: None,
            ranker: Ranker::default(),
            extent: Extent::default(),
        }
    }
}

/// One entry of the list.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Term {
    /// Its base form.
    pub term: String,
    /// What the [`Ranker`] gave it.
    pub score: f32,
    /// Its occurrences, those inside longer terms included.
    pub frequency: usize,
    /// How it is written, commonest first, without a capital that only starts a sentence.
    pub forms: Vec<String>,
    /// Its short form, if the glossary has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub abbreviation: Option<String>,
}

/// Takes notes, and then ranks their terms. A repeated note counts once.
#[derive(Debug)]
pub struct Extractor<'a> {
    settings: Settings<'a>,
    analyser: Analyser<'a>,
    /// Kept from batch to batch, since a tagger is faster on words that it has met.
    scratches: Mutex<Vec<Scratch>>,
    builder: Builder,
    is_tagged: bool,
}

impl<'a> Extractor<'a> {
    /// Starts with no text.
    pub fn new(settings: Settings<'a>) -> Self {
        let analyser = Analyser::new(&settings);
        Self { settings, analyser, scratches: Mutex::default(), builder: Builder::new(), is_tagged: true }
    }

    /// Whether all the text so far has tags, its own or the pack's. If not, all of it is treated as untagged.
    pub fn is_tagged(&self) -> bool {
        self.is_tagged
    }

    /// Adds raw text, on all threads.
    pub fn add_notes(&mut self, notes: &[impl AsRef<str>]) -> Result<(), Error> {
        self.is_tagged &= notes.is_empty() || self.analyser.gives_tags();
        let parts: Vec<&str> = notes.iter().flat_map(|note| parts(note.as_ref())).collect();
        let scratches = || self.scratches.lock().unwrap_or_else(PoisonError::into_inner);
        self.builder.add(&parts, |part, document| {
            let mut scratch = scratches().pop().unwrap_or_default();
            self.analyser.analyse(part, &mut scratch, &mut Writer::new(document));
            scratches().push(scratch);
        })?;
        Ok(())
    }

    /// Adds text that is tagged already. The first sentence starts a document, whatever it says.
    pub fn add_sentences(&mut self, sentences: &[Sentence]) -> Result<(), Error> {
        let documents: Vec<_> =
            sentences.chunk_by(|_, next| !next.starts_document).flat_map(|it| it.chunks(PART_SENTENCES)).collect();
        self.builder.add(&documents, |sentences, document| {
            let (mut writer, mut corrected) = (Writer::new(document), Sentence::new());
            for sentence in *sentences {
                corrected.clone_from(sentence);
                self.settings.corrections.inspect(|corrections| corrections.apply(&mut corrected));
                writer.sentence(&corrected);
            }
        })?;
        Ok(())
    }

    fn inventory(self) -> Result<Inventory, Error> {
        let Settings { language, grammar, .. } = self.settings;
        let built_in = Grammar::builtin(if self.is_tagged { language.code() } else { "untagged" });
        let grammar = grammar.or(built_in.as_ref()).expect("each language has a grammar");
        Inventory::new(Text::new(self.builder, language, self.is_tagged)?, grammar)
    }

    /// The terms, best first.
    pub fn finish(self) -> Result<Vec<Term>, Error> {
        let Settings { pack, glossary, ranker, extent, .. } = self.settings;
        let inventory = self.inventory()?;
        let scores = ranking::scores(&inventory, ranker, pack);
        let order = ranking::order(&inventory, &scores);
        let falling = Vec::from_iter(order.iter().map(|&nth| scores[nth]));
        let listed = match extent {
            Extent::Likely if ranker == Ranker::Learned => ranking::cut_off(&falling),
            Extent::Likely => falling.partition_point(|&score| score > 0.0),
            // All are spelt, so that a term's counts do not depend on how many are asked for.
            Extent::Top(_) | Extent::All => order.len(),
        };
        let speller = Speller::new(&inventory, pack);
        let spell = |&nth: &usize| (scores[nth], speller.spell(&inventory.candidates[nth]));
        let mut terms = merged(order[..listed].par_iter().map(spell).collect());
        if let Extent::Top(count) = extent {
            terms.truncate(count);
        }
        if let Some(glossary) = glossary {
            abbreviate(&mut terms, glossary, &inventory.lemmas);
        }
        Ok(terms)
    }
}

fn parts(mut note: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let line_end = note.bytes().skip(PART_BYTES).position(|byte| byte == b'\n');
        let part;
        (part, note) = note.split_at(line_end.map_or(note.len(), |at| PART_BYTES + at + 1));
        (!part.is_empty()).then_some(part)
    })
}

/// Joins the candidates that have different lemmas and yet one base form, at the place of the best.
fn merged(spelt: Vec<(f32, Spelling)>) -> Vec<Term> {
    let (mut places, mut kept) = (HashMap::<String, usize>::default(), Vec::<(f32, Spelling)>::new());
    for (score, spelling) in spelt {
        match places.entry(spelling.base.clone()) {
            Entry::Occupied(place) => kept[*place.get()].1.absorb(spelling),
            Entry::Vacant(place) => {
                place.insert(kept.len());
                kept.push((score, spelling));
            }
        }
    }
    let term = |(score, Spelling { base, forms })| Term {
        term: base,
        score,
        frequency: forms.iter().map(|form| form.1).sum(),
        forms: forms.into_iter().map(|form| form.0).collect(),
        abbreviation: None,
    };
    kept.into_iter().map(term).collect()
}

/// Where a term has several short forms, the most trusted source wins, and then the one that the notes use most for
/// it. Guesses are left out.
fn abbreviate(terms: &mut [Term], glossary: &Glossary, lemmas: &corpus::Corpus) {
    let mut senses: Vec<_> = glossary.rows().filter(|sense| sense.origin != Origin::Learned).collect();
    let uses = |short: &str| 1.0 + lemmas.id(&folded(short)).map_or(0, |id| lemmas.count(id)) as f32;
    senses.sort_by_cached_key(|sense| {
        (sense.origin, Reverse((sense.share.unwrap_or(100.0) * uses(&sense.short)) as u64))
    });
    let mut shorts = HashMap::default();
    for sense in senses {
        for long in sense.wordings() {
            shorts.entry(folded(long)).or_insert(&sense.short);
        }
    }
    for term in terms {
        let short = std::iter::once(&term.term).chain(&term.forms).find_map(|form| shorts.get(&folded(form)));
        term.abbreviation = short.map(|&short| short.clone());
    }
}
