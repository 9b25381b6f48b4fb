//! Long forms, indexed to find those that could be shortened to a given form, and the `.lev` file.

use std::sync::OnceLock;

use foldhash::HashMap;
use modelfile::{Array, Format, ReadError, Reader, Rows, Stored, Strings, Writer};

use crate::edit::{Aligner, MAX_SHORT, Role, WordCosts, letters, words};
use crate::{Alignment, EditWeights, Spelling};

/// Phrases are filed by the low bits of their first letter.
const SHELVES: usize = 128;

/// A phrase that could be shortened to the query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    /// Its place in the list that the lexicon was made from.
    pub phrase: u32,
    /// How it is shortened.
    pub alignment: Alignment,
}

/// Words and phrases, with the edit weights to match them by. One can be shared by any number of threads.
#[derive(Debug)]
pub struct Lexicon {
    spelling: Spelling,
    weights: EditWeights,
    texts: Strings,
    words: Strings,
    phrase_words: Rows<u32>,
    /// For each shelf: a phrase's number, its row of words, and a bit for each letter that it holds.
    shelves: Rows<[u32; 3]>,
    /// Each phrase's prior log-probability, up to a constant.
    priors: Array<f32>,
    /// By word and role, worked out when first needed.
    costs: Vec<OnceLock<Box<WordCosts>>>,
}

fn letter_bits(letters: impl IntoIterator<Item = char>) -> u32 {
    letters.into_iter().fold(0, |bits, letter| bits | 1 << (letter as u32 % u32::BITS))
}

impl Lexicon {
    /// The kind and version of its file.
    pub const FORMAT: Format = Format { kind: "lev", version: 1 };

    /// Indexes phrases that are all equally likely beforehand.
    pub fn new(phrases: impl IntoIterator<Item = impl AsRef<str>>, spelling: Spelling, weights: EditWeights) -> Self {
        Self::with_priors(phrases.into_iter().map(|phrase| (phrase, 0.0)), spelling, weights, |_| None)
    }

    /// Indexes phrases, each with the logarithm of how likely it is to be a long form. Minus infinity means never.
    ///
    /// Where `joint` gives the byte at which a word is a compound, the word is also matched as the phrase of its parts.
    pub fn with_priors(
        phrases: impl IntoIterator<Item = (impl AsRef<str>, f32)>,
        spelling: Spelling,
        weights: EditWeights,
        joint: impl Fn(&str) -> Option<usize>,
    ) -> Self {
        let (texts, priors): (Vec<_>, Vec<f32>) = phrases.into_iter().unzip();
        let texts: Strings = texts.into_iter().collect();
        let (mut numbers, mut distinct) = (HashMap::default(), Vec::new());
        let mut number = |word| {
            *numbers.entry(word).or_insert_with(|| {
                distinct.push(word);
                distinct.len() as u32 - 1
            })
        };
        let (mut readings, mut shelves) = (Vec::new(), vec![Vec::new(); SHELVES]);
        for (phrase, text) in (0..).zip(texts.iter()).filter(|&(phrase, _)| priors[phrase as usize].is_finite()) {
            let Some(first) = letters(text).next() else { continue };
            let whole: Vec<&str> = words(text).collect();
            let parts = |word| {
                joint(word)
                    .and_then(|at| str::split_at_checked(word, at))
                    .map_or(vec![word], |(head, tail)| vec![head, tail])
            };
            let split: Vec<&str> = whole.iter().copied().flat_map(parts).collect();
            for reading in [Some(&whole), (split != whole).then_some(&split)].into_iter().flatten() {
                shelves[first as usize % SHELVES].push([phrase, readings.len() as u32, letter_bits(letters(text))]);
                readings.push(reading.iter().map(|&word| number(word)).collect::<Vec<_>>());
            }
        }
        let phrase_words = readings.into_iter().collect();
        let words: Strings = distinct.into_iter().collect();
        let (shelves, costs) = (shelves.into_iter().collect(), Self::no_costs(&words));
        Self { spelling, weights, texts, words, phrase_words, shelves, priors: priors.into(), costs }
    }

    fn no_costs(words: &Strings) -> Vec<OnceLock<Box<WordCosts>>> {
        (0..words.len() * Role::COUNT).map(|_| OnceLock::new()).collect()
    }

    /// The number of phrases.
    pub fn len(&self) -> usize {
        self.texts.len()
    }

    /// Whether there are no phrases.
    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    /// A phrase as it was given.
    pub fn phrase(&self, phrase: u32) -> &str {
        self.texts.get(phrase)
    }

    /// A phrase's prior.
    pub fn prior(&self, phrase: u32) -> f32 {
        self.priors.get(phrase as usize).copied().unwrap_or(0.0)
    }

    /// The `count` phrases with the best sum of prior and alignment, best first. Each is longer than `short`, and
    /// a compound may be there twice, whole and in parts.
    pub fn matches(&self, short: &str, count: usize) -> Vec<Match> {
        let Some(mut aligner) = Aligner::new(short, &self.spelling, &self.weights) else { return Vec::new() };
        let (first, required) = (aligner.short()[0], self.required_letters(aligner.short()));
        let required_bits = letter_bits(required.iter().copied());
        let substitutes = self.spelling.substitutes.iter().filter(|pair| pair.0 == first).map(|pair| pair.1);
        let shelved =
            std::iter::once(first).chain(substitutes).flat_map(|first| self.shelves.get(first as usize % SHELVES));

        let mut found = Vec::new();
        for &[phrase, reading, _] in shelved.filter(|entry| entry[2] & required_bits == required_bits) {
            let (ids, mut rest) = (self.phrase_words.get(reading as usize), letters(self.phrase(phrase)));
            // At most one word in two is silent, and two at the most.
            let has_room = ids.len() <= (2 * aligner.short().len() - 1).min(aligner.short().len() + 2).min(MAX_SHORT);
            if has_room && required.iter().all(|&letter| rest.any(|own| own == letter)) {
                let costs = (0..).zip(ids).filter_map(|(nth, &word)| self.costs(word, Role::of(nth, ids.len())));
                let is_longer = |it: &Alignment| it.long_letters > it.letters.into();
                found.extend(
                    aligner.align(costs, ids.len()).filter(is_longer).map(|alignment| Match { phrase, alignment }),
                );
            }
        }
        let score = |found: &Match| found.alignment.log_probability + self.prior(found.phrase);
        let order = |a: &Match, b: &Match| {
            score(b).total_cmp(&score(a)).then((a.phrase, a.alignment.words).cmp(&(b.phrase, b.alignment.words)))
        };
        if found.len() > count {
            found.select_nth_unstable_by(count, order);
            found.truncate(count);
        }
        found.sort_unstable_by(order);
        found
    }

    /// The letters of a short form that no edit can explain, so that a long form must hold them in order.
    fn required_letters(&self, short: &[char]) -> Vec<char> {
        let Spelling { wildcards, endings, substitutes, .. } = &self.spelling;
        let stem = if endings.contains(short[short.len() - 1]) { &short[..short.len() - 1] } else { short };
        let is_free = |letter: char| wildcards.contains(letter) || substitutes.iter().any(|pair| pair.0 == letter);
        stem.iter().copied().filter(|&letter| !is_free(letter)).collect()
    }

    fn costs(&self, word: u32, role: Role) -> Option<(&WordCosts, u32)> {
        let number = word as usize * Role::COUNT + role as usize;
        let new = || Box::new(WordCosts::new(self.words.get(word), role, &self.spelling, &self.weights));
        Some((&**self.costs.get(number)?.get_or_init(new), number as u32))
    }
}

impl Stored for Lexicon {
    fn to_writer(&self) -> Writer<'_> {
        let mut writer = Writer::new(Self::FORMAT, &(&self.spelling, &self.weights));
        self.texts.write(&mut writer, "texts");
        self.words.write(&mut writer, "words");
        self.phrase_words.write(&mut writer, "phrases");
        self.shelves.write(&mut writer, "shelves");
        writer.array("priors", &self.priors);
        writer
    }

    fn from_reader(reader: &Reader) -> Result<Self, ReadError> {
        let (spelling, weights) = reader.header(Self::FORMAT)?;
        let (texts, words) = (Strings::read(reader, "texts")?, Strings::read(reader, "words")?);
        let (phrase_words, shelves) = (Rows::read(reader, "phrases")?, Rows::read(reader, "shelves")?);
        let (priors, costs) = (reader.array_of("priors", texts.len())?, Self::no_costs(&words));
        Ok(Self { spelling, weights, texts, words, phrase_words, shelves, priors, costs })
    }
}
