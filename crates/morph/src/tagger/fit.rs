//! Trains a tagger.

use std::fmt;

use foldhash::HashMap;

use super::{
    Tagger,
    candidates::{Analyser, Buffers, Candidate, Profile},
    casing::{Casing, folded},
    chain::{Chain, Example},
    dictionary::{Dictionary, Entry},
    evidence::Evidence,
    guesser,
    lemmatiser::Lemmatiser,
    next_identity,
    stems::{Endings, LEMMA, Stems},
    tagset::Tagset,
    variants::variant,
    weights::best,
};
use crate::{Feature, FitError, Lexicon, Sentence, Tag};

/// Runs of sentences stay in one fold, since a document repeats its rare words.
const RUN: usize = 40;
const FOLDS: usize = 5;

/// How to train a [`Tagger`].
#[derive(Clone)]
pub struct Params<'a> {
    epochs: usize,
    seed: u64,
    words: Vec<(String, u32)>,
    lemmas: Vec<(String, u32)>,
    lexicon: Option<&'a Lexicon>,
}

impl Default for Params<'_> {
    fn default() -> Self {
        Self { epochs: 6, seed: 0, words: Vec::new(), lemmas: Vec::new(), lexicon: None }
    }
}

impl fmt::Debug for Params<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Params").field("epochs", &self.epochs).field("seed", &self.seed).finish_non_exhaustive()
    }
}

impl<'a> Params<'a> {
    /// The defaults, with no lists and no lexicon.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of passes over the sentences; 6 by default.
    #[must_use]
    pub fn epochs(self, epochs: usize) -> Self {
        Self { epochs, ..self }
    }

    /// Seeds the order of training.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Untagged words of the language with their counts or frequencies, which show what related forms and lemmas
    /// exist. The tagger keeps their hashes and rough frequencies.
    #[must_use]
    pub fn words(self, words: impl IntoIterator<Item = (impl AsRef<str>, f64)>) -> Self {
        Self { words: graded(words), ..self }
    }

    /// Like [`Params::words`], for a list of lemmas only.
    #[must_use]
    pub fn lemmas(self, lemmas: impl IntoIterator<Item = (impl AsRef<str>, f64)>) -> Self {
        Self { lemmas: graded(lemmas), ..self }
    }

    /// Tags and lemmas of forms that the sentences may lack. The tagger keeps a copy.
    #[must_use]
    pub fn lexicon(self, lexicon: &'a Lexicon) -> Self {
        Self { lexicon: Some(lexicon), ..self }
    }

    /// Learns from tagged sentences, on one thread.
    pub fn fit(&self, sentences: &[Sentence]) -> Result<Tagger, FitError> {
        let texts: Vec<_> = sentences.iter().map(Text::new).collect();
        let entries = count(texts.iter().flat_map(Text::entries));
        let listed_tags = self.lexicon.into_iter().flat_map(Lexicon::entries).map(|word| word.tag);
        let tagset = Tagset::collect(entries.iter().map(|(entry, _)| entry.tag), listed_tags)?;
        let (lexicon, endings) = (self.index_lexicon(), Endings::fit(&entries));
        let listed = self.index_lists(&endings);

        // Each fold is analysed by models that have not seen it, so that the chain learns how far to trust them.
        let run = RUN.min(texts.len().div_ceil(FOLDS));
        let (mut examples, mut candidates) = (Vec::new(), Vec::new());
        for fold in 0..FOLDS {
            let part =
                |held_out| texts.iter().enumerate().filter(move |(index, _)| (index / run % FOLDS == fold) == held_out);
            let entries = count(part(false).flat_map(|(_, text)| text.entries()));
            let evidence = Evidence { endings: &endings, listed: &listed, seen: &Evidence::index(&endings, &entries) };
            let (treebank, guesser) =
                (&Dictionary::new(&entries), &*guesser::fit(&entries, &tagset, evidence, self.seed));
            let analyser = Analyser { tagset: &tagset, treebank, lexicon: &lexicon, evidence, guesser };
            let mut fold = Fold { analyser, profiles: HashMap::default(), buffers: Buffers::default() };
            for (index, text) in part(true) {
                examples.push(fold.example(text, &mut candidates));
                examples.extend(variant(text.sentence, index).map(|it| fold.example(&Text::new(&it), &mut candidates)));
            }
        }
        let chain = Chain::fit(&tagset, &examples, &candidates, self.epochs, self.seed);

        let seen = Evidence::index(&endings, &entries);
        let evidence = Evidence { endings: &endings, listed: &listed, seen: &seen };
        let guesser = guesser::fit(&entries, &tagset, evidence, self.seed);
        let (treebank, lemmatiser) = (Dictionary::new(&entries), Lemmatiser::fit(&entries, evidence, self.seed));
        let identity = next_identity();
        Ok(Tagger { identity, tagset, treebank, lexicon, endings, listed, seen, guesser, chain, lemmatiser })
    }

    fn index_lists(&self, endings: &Endings) -> Stems {
        let words = self.words.iter();
        let words = words.flat_map(|(word, grade)| endings.splits(word).map(|(stem, ending)| (stem, ending, *grade)));
        Stems::new(words.chain(self.lemmas.iter().map(|(lemma, grade)| (&**lemma, LEMMA, *grade))))
    }

    fn index_lexicon(&self) -> Dictionary {
        let words = self.lexicon.into_iter().flat_map(Lexicon::entries);
        let lowers: Vec<_> = words.clone().map(|word| folded(word.form)).collect();
        Dictionary::new(&count(words.zip(&lowers).map(|(word, lower)| Entry {
            lower,
            tag: word.tag,
            lemma: word.lemma,
            casing: Casing::of_word(word.form).0,
        })))
    }
}

/// Gives each word a grade from 1, for one in a billion, that rises by 10 for each factor of 10.
fn graded(words: impl IntoIterator<Item = (impl AsRef<str>, f64)>) -> Vec<(String, u32)> {
    let words = words.into_iter().filter(|(_, frequency)| frequency.is_finite() && *frequency > 0.0);
    let words: Vec<_> = words.map(|(word, frequency)| (folded(word.as_ref()), frequency)).collect();
    let total: f64 = words.iter().map(|(_, frequency)| frequency).sum();
    words
        .into_iter()
        .map(|(word, frequency)| (word, (91.0 + 10.0 * (frequency / total).log10()).max(1.0) as u32))
        .collect()
}

/// The distinct entries, sorted, with their counts.
fn count<'a>(entries: impl Iterator<Item = Entry<'a>>) -> Vec<(Entry<'a>, u32)> {
    let mut counts = HashMap::default();
    entries.for_each(|entry| *counts.entry(entry).or_default() += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable();
    counts
}

/// A sentence as the models see it.
struct Text<'a> {
    sentence: &'a Sentence,
    lowers: Vec<String>,
    casings: Vec<Casing>,
}

impl<'a> Text<'a> {
    fn new(sentence: &'a Sentence) -> Self {
        let (forms, mut casings): (Vec<_>, _) = (sentence.words().map(|word| word.form).collect(), Vec::new());
        Casing::of_sentence(&forms, &mut casings);
        Self { sentence, lowers: forms.iter().map(|form| folded(form)).collect(), casings }
    }

    fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let words = self.sentence.words().zip(&self.lowers).zip(&self.casings);
        words.map(|((word, lower), &casing)| Entry { lower, tag: word.tag, lemma: word.lemma, casing })
    }
}

/// Turns held-out sentences into examples for the chain.
struct Fold<'a> {
    analyser: Analyser<'a>,
    profiles: HashMap<(String, Casing), Profile>,
    buffers: Buffers,
}

impl Fold<'_> {
    fn example(&mut self, text: &Text<'_>, all: &mut Vec<Candidate>) -> Example {
        let tags = self.analyser.tagset.tags();
        let analysed = text.entries().map(|Entry { lower, casing, tag, .. }| {
            let profile = self.profiles.entry((lower.to_owned(), casing));
            let profile = profile.or_insert_with(|| self.analyser.profile(lower, casing, &mut self.buffers, all));
            // Where the right tag was pruned, the nearest candidate stands in for it.
            let gold = best(all[profile.candidates.clone()].iter().map(|candidate| nearness(tags[candidate.tag], tag)));
            (profile.clone(), gold)
        });
        let (profiles, gold) = analysed.unzip();
        Example { profiles, gold }
    }
}

fn nearness(a: Tag, b: Tag) -> f32 {
    let shared = Feature::ALL.into_iter().filter(|&feature| a.get(feature) == b.get(feature)).count();
    shared as f32 + 2.5 * f32::from(a.pos() == b.pos())
}
