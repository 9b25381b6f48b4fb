//! Guesses the lemma of an unknown word: ranks the edits that fit it, and then chooses its capitals.

use std::{collections::BTreeMap, ops::Range};

use modelfile::{Array, ReadError, Reader, Rows, Strings, Writer};
use rand::{Rng, seq::SliceRandom};

use super::{
    casing::{Casing, capitalise, folded},
    dictionary::Entry,
    edit::Edit,
    evidence::{Evidence, shape, suffixes},
    stems::{LEMMA, Stems, WHOLE},
    tagset::word_class,
    weights::{self, Learner, best, hash, key, score, softmax},
};
use crate::{Feature, Pos, Tag};

const EPOCHS: usize = 5;
const RATE: f32 = 0.1;
const DROPOUT: f64 = 0.2;
const MAX_REMOVED_LETTERS: usize = 7;
/// The ways to capitalise a lemma.
const LOWER: usize = 0;
const AS_WRITTEN: usize = 1;
const CAPITALISED: usize = 2;
const WAYS: [usize; 3] = [LOWER, AS_WRITTEN, CAPITALISED];

#[derive(Clone, Debug)]
pub(super) struct Lemmatiser {
    /// The endings that edits remove.
    removed: Strings,
    /// For each of them: the prefix and the added ending, as numbers of `affixes`, and a bit for each part of speech.
    edits: Rows<[u32; 3]>,
    affixes: Strings,
    /// The treebank's lemmas, with a few bits of each of their forms in place of an ending, and their word class.
    lemmas: Stems,
    weights: Array<i16>,
}

/// A word whose lemma is wanted.
#[derive(Clone, Copy)]
pub(super) struct Query<'a> {
    pub lower: &'a str,
    pub casing: Casing,
    pub tag: Tag,
}

/// The lemmas that a word may have.
#[derive(Debug, Default)]
pub(super) struct Choices {
    list: Vec<Choice>,
    keys: Vec<u32>,
    relatives: Vec<u32>,
    lemma: String,
}

#[derive(Debug)]
struct Choice {
    stem: Range<usize>,
    added: u32,
    keys: Range<usize>,
}

impl Lemmatiser {
    /// Appends the lemma of `form` to `out`.
    pub fn guess(&self, form: &str, word: Query<'_>, evidence: Evidence<'_>, choices: &mut Choices, out: &mut String) {
        self.list(word, Some(evidence), choices);
        let weights = &*self.weights;
        let edit = best(choices.list.iter().map(|choice| score(weights, &choices.keys[choice.keys.clone()], 0)));
        let Some(Choice { stem, added, .. }) = choices.list.get(edit) else { return out.push_str(form) };
        let keys = (word.casing != Casing::Lower).then(|| capitals_features(word, evidence));
        match keys.map_or(LOWER, |keys| best(WAYS.into_iter().map(|way| score(weights, &keys, way)))) {
            LOWER => out.push_str(&word.lower[stem.clone()]),
            CAPITALISED => capitalise(&word.lower[stem.clone()], out),
            _ => {
                let letters = word.lower.char_indices().zip(form.chars());
                out.extend(letters.filter(|((start, _), _)| stem.contains(start)).map(|(_, letter)| letter));
            }
        }
        out.push_str(self.affixes.get(*added));
    }

    /// Finds the edits that fit a word, with their features.
    fn list(&self, Query { lower, casing, tag }: Query<'_>, evidence: Option<Evidence<'_>>, choices: &mut Choices) {
        let Choices { list, keys, relatives, lemma } = choices;
        list.clear();
        keys.clear();
        relatives.clear();
        if let Some(Evidence { endings, listed, .. }) = evidence {
            for (stem, own) in endings.splits(lower) {
                relatives.extend(listed.get(stem).filter(|fact| fact.0 != own).map(|(other, _)| own << 7 | other));
            }
        }
        let frequency = evidence.map_or(0, |evidence| evidence.listed.note(lower, WHOLE));
        let (pos, class, form) = (tag.pos() as u32, word_class(tag), form_bits(lower));
        let kind = key([pos, tag.ordinal(Feature::VerbForm)]);
        let cuts = lower.char_indices().rev().map(|(cut, _)| cut).take(MAX_REMOVED_LETTERS);
        for cut in std::iter::once(lower.len()).chain(cuts) {
            let Some(removed) = self.removed.find(&lower[cut..]) else { continue };
            for &[prefix, added, _] in self.edits.get(removed as usize).iter().filter(|edit| edit[2] >> pos & 1 == 1) {
                let Some(stem) = lower[..cut].strip_prefix(self.affixes.get(prefix)).filter(|stem| !stem.is_empty())
                else {
                    continue;
                };
                stem.clone_into(lemma);
                lemma.push_str(self.affixes.get(added));
                let (edit, first, is_same) = (key([removed, prefix, added]), keys.len(), u32::from(lemma == lower));
                keys.extend([key([80, edit, kind]), key([81, edit, tag.to_bits()]), key([82, is_same, tag.to_bits()])]);
                keys.extend([key([83, is_same, casing as u32, pos]), key([84, is_same, shape(stem)])]);
                keys.extend(suffixes(stem).take(4).map(|suffix| key([85, edit, suffix])));
                keys.extend(suffixes(stem).take(2).map(|suffix| key([86, edit, suffix, tag.to_bits()])));
                keys.extend(suffixes(lemma).take(6).map(|suffix| key([87, suffix, class])));
                keys.extend(suffixes(lemma).skip(2).take(4).map(|suffix| key([88, suffix])));
                if let Some(Evidence { listed, .. }) = evidence {
                    let (as_word, as_lemma) = (listed.note(lemma, WHOLE), listed.note(lemma, LEMMA));
                    let gain = if as_word == 0 { 0 } else { (as_word + 128 - frequency) / 4 };
                    // Leaving out the form itself makes a training word look like an unknown one.
                    let known = self.lemmas.get(lemma).filter(|fact| fact.0 != form);
                    let known = known.map(|fact| 1 + u32::from(fact.1 / 5 == pos) + u32::from(fact.1 == class));
                    keys.extend([
                        key([89, is_same, gain, frequency.min(1), kind]),
                        key([90, is_same, as_word.min(1), as_lemma.div_ceil(12), frequency.min(1)]),
                        key([91, is_same, known.max().unwrap_or(0)]),
                        key([92, edit, as_word.min(1), as_lemma.min(1)]),
                    ]);
                    keys.extend(relatives.iter().map(|&relative| key([93, edit, relative])));
                }
                list.push(Choice { stem: cut - stem.len()..cut, added, keys: first..keys.len() });
            }
        }
    }

    pub fn fit(entries: &[(Entry<'_>, u32)], evidence: Evidence<'_>, seed: u64) -> Self {
        let lemmas: Vec<_> = entries.iter().map(|(entry, _)| folded(entry.lemma)).collect();
        let mut lemmatiser = Self::collect(entries, &lemmas);
        let mut learner = Learner::new(entries.len() * 32, RATE, seed);
        let (mut choices, mut shares) = (Choices::default(), Vec::new());
        for _ in 0..EPOCHS {
            for index in learner.shuffled(entries.len()) {
                let Entry { lower, tag, lemma, casing } = entries[index].0;
                let word = Query { lower, casing, tag };
                learn_capitals(&mut learner, word, lemma, evidence);
                let word = Query { tag: mistaken(entries, word, &mut learner.random).unwrap_or(tag), ..word };
                // Many medical words are in no list, so the spelling must be able to do alone.
                lemmatiser.list(word, (!learner.random.gen_bool(DROPOUT)).then_some(evidence), &mut choices);
                let is_right = |choice: &Choice| {
                    lemmas[index].strip_prefix(&lower[choice.stem.clone()])
                        == Some(lemmatiser.affixes.get(choice.added))
                };
                let Some(gold) = choices.list.iter().position(is_right) else { continue };
                let features = choices.list.iter().map(|choice| &choices.keys[choice.keys.clone()]);
                shares.clear();
                shares.extend(features.clone().map(|keys| score(&learner.weights, keys, 0)));
                softmax(&mut shares);
                shares[gold] -= 1.0;
                features.zip(&shares).for_each(|(keys, share)| learner.update(keys, 0, -share));
            }
        }
        lemmatiser.weights = learner.finish();
        lemmatiser
    }

    /// Gathers the edits and lemmas, without weights.
    fn collect(entries: &[(Entry<'_>, u32)], lemmas: &[String]) -> Self {
        let mut edits = BTreeMap::from([(Edit::between("", ""), u32::MAX)]);
        for (entry, _) in entries {
            let edit = Edit::between(entry.lower, entry.lemma);
            // An edit that keeps next to nothing, or only adds much, is an irregular form or an abbreviation.
            let kept = entry.lower.len() - edit.removed.len() - edit.prefix.len();
            if kept > 1 && edit.added.chars().count() <= edit.removed.chars().count() + 2 {
                *edits.entry(edit).or_default() |= 1 << entry.tag.pos() as u32;
            }
        }
        let edits: Vec<_> = edits.into_iter().collect();
        let mut affixes: Vec<_> = edits.iter().flat_map(|(edit, _)| [&edit.prefix, &edit.added]).collect();
        affixes.sort_unstable();
        affixes.dedup();
        let number = |affix| affixes.partition_point(|&other| other < affix) as u32;
        let groups = || edits.chunk_by(|a, b| a.0.removed == b.0.removed);
        let rows = groups().map(|group| -> Vec<_> {
            group.iter().map(|(edit, classes)| [number(&edit.prefix), number(&edit.added), *classes]).collect()
        });
        let facts = entries.iter().zip(lemmas);
        Self {
            removed: groups().map(|group| &group[0].0.removed).collect(),
            edits: rows.collect(),
            affixes: affixes.iter().collect(),
            lemmas: Stems::new(
                facts.map(|((entry, _), lemma)| (&**lemma, form_bits(entry.lower), word_class(entry.tag))),
            ),
            weights: Vec::new().into(),
        }
    }

    pub fn write<'a>(&'a self, writer: &mut Writer<'a>) {
        self.removed.write(writer, "edits.removed");
        self.edits.write(writer, "edits");
        self.affixes.write(writer, "edits.affixes");
        self.lemmas.write(writer, "edits.lemmas");
        writer.array("edits.weights", &self.weights);
    }

    pub fn read(reader: &Reader) -> Result<Self, ReadError> {
        Ok(Self {
            removed: Strings::read(reader, "edits.removed")?,
            edits: Rows::read(reader, "edits")?,
            affixes: Strings::read(reader, "edits.affixes")?,
            lemmas: Stems::read(reader, "edits.lemmas")?,
            weights: weights::read(reader, "edits.weights")?,
        })
    }
}

/// Now and then, the tag of a word that ends alike, so that the lemmatiser learns to doubt the tagger's gender and case.
fn mistaken(entries: &[(Entry<'_>, u32)], word: Query<'_>, random: &mut impl Rng) -> Option<Tag> {
    let kind = |lower: &str, tag: Tag| (tag.pos(), tag.get(Feature::VerbForm), lower.chars().next_back());
    let tries = if random.gen_bool(DROPOUT) { 64 } else { 0 };
    let mut others = (0..tries).filter_map(|_| entries.choose(random)).map(|(entry, _)| entry);
    others.find(|other| kind(other.lower, other.tag) == kind(word.lower, word.tag)).map(|other| other.tag)
}

fn form_bits(lower: &str) -> u32 {
    hash(lower) & 127
}

fn capitals_features(Query { lower, casing, tag }: Query<'_>, evidence: Evidence<'_>) -> [u32; 5] {
    let (casing, pos) = (casing as u32, tag.pos() as u32);
    [
        key([94, casing, pos]),
        key([95, casing, lower.chars().take(7).count() as u32]),
        key([96, casing, evidence.listed.note(lower, WHOLE) / 8]),
        key([97, casing, shape(lower)]),
        key([98, pos, suffixes(lower).take(3).last().unwrap_or(0)]),
    ]
}

fn learn_capitals(learner: &mut Learner, word: Query<'_>, lemma: &str, evidence: Evidence<'_>) {
    let gold = match Casing::of_word(lemma).0 {
        Casing::Lower => LOWER,
        Casing::Title if matches!(word.casing, Casing::Upper | Casing::Shouted) => CAPITALISED,
        _ => AS_WRITTEN,
    };
    // Treebanks have few headings and little shouting, so each word also stands in for them.
    let shouted = if gold == AS_WRITTEN && Casing::of_word(lemma).0 == Casing::Title { CAPITALISED } else { gold };
    let heading = if word.tag.pos() == Pos::Propn { AS_WRITTEN } else { gold };
    for (casing, gold) in [(word.casing, gold), (Casing::Shouted, shouted), (Casing::Heading, heading)] {
        if casing != Casing::Lower {
            let keys = capitals_features(Query { casing, ..word }, evidence);
            let mut shares = WAYS.map(|way| score(&learner.weights, &keys, way));
            softmax(&mut shares);
            shares[gold] -= 1.0;
            shares.into_iter().enumerate().for_each(|(way, share)| learner.update(&keys, way, -share));
        }
    }
}
