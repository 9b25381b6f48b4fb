//! What the default ranker knows of a candidate.

use cvalue::Measure;
use foldhash::HashMap;
use morph::Pos;
use rayon::prelude::*;

use super::candidates::{Candidate, Inventory};
use super::sentences::HYPHENS;
use super::text::Word;
use crate::{Language, Pack};

/// Words that start with the same letters, this many, are taken for one family: cardiac, cardiology.
const FAMILY_LETTERS: usize = 5;
/// No word is taken to be rarer than this in general text.
const LEAST_ZIPF: f32 = 1.0;
/// A word is an everyday one above ten occurrences in a million.
const EVERYDAY_ZIPF: f32 = 4.0;
/// Neighbours that say more than their part of speech does. The first is the end of a sentence.
const NEIGHBOURS: [&str; 14] = ["", "(", ")", ",", ".", "/", ":", "=", "of", "the", "a", "with", "and", "in"];
const NEIGHBOUR_KINDS: usize = NEIGHBOURS.len() + Pos::ALL.len();

/// What is known of a lemma. Frequencies are on the Zipf scale: the logarithm of occurrences in a billion words.
#[derive(Clone, Copy, Debug, Default)]
struct Lemma {
    own: f32,
    general: f32,
    /// The general frequency of its rarest part, if it has hyphens.
    rarest_part: f32,
    /// How much commoner its family is here than in general.
    family: f32,
    /// The shares of its occurrences that are as a noun, that end a run of nouns and adjectives, and that are inflected.
    usage: [f32; 3],
}

pub(super) struct Features<'a> {
    inventory: &'a Inventory,
    lemmas: Vec<Lemma>,
    /// By word: its kind as a neighbour.
    neighbours: Vec<u8>,
    /// By word: its place in [`SHAPES`].
    shapes: Vec<u8>,
}

const SHAPES: [&str; 4] = ["lower", "capitalised", "upper", "mixed"];

fn shape(word: &Word) -> u8 {
    match word.form.chars().filter(|c| c.is_uppercase()).count() {
        0 => 0,
        _ if word.is_capitalised() => 1,
        _ if !word.form.trim_end_matches('s').contains(char::is_lowercase) => 2,
        _ => 3,
    }
}

/// A word's general frequency. Without a pack, the built-in lists give a rough one.
fn zipf(word: &str, language: &Language, pack: Option<&Pack>) -> f32 {
    match pack {
        Some(pack) => pack.zipf(word).max(LEAST_ZIPF),
        None if language.is_stop_word(word) => 6.0,
        None if language.is_ordinary(word) => 4.2,
        None => 2.5,
    }
}

/// The counts behind [`Lemma::usage`].
fn usage(Inventory { text, lemmas, .. }: &Inventory) -> Vec<[u32; 3]> {
    let mut usage = vec![[0; 3]; lemmas.id_count()];
    for (&[lemma, _], position) in lemmas.tokens().array_windows().zip(0..) {
        let (word, [as_noun, last, inflected]) = (text.word(position), &mut usage[lemma as usize]);
        *as_noun += u32::from(word.tag.pos() == Pos::Noun);
        *last += u32::from(!text.word(position + 1).tag.pos().is_nominal());
        *inflected += u32::from(*word.key != *lemmas.word(lemma));
    }
    usage
}

fn start_of(word: &str, letters: usize) -> &str {
    &word[..word.char_indices().nth(letters).map_or(word.len(), |(at, _)| at)]
}

fn end_of(word: &str, letters: usize) -> &str {
    &word[word.char_indices().nth_back(letters - 1).map_or(0, |(at, _)| at)..]
}

impl<'a> Features<'a> {
    pub(super) fn new(inventory: &'a Inventory, pack: Option<&Pack>) -> Self {
        let (corpus, language) = (&inventory.lemmas, inventory.text.language);
        let scale = 1e9 / corpus.tokens().len() as f32;
        let usage = usage(inventory);
        let describe = |id| {
            let word = corpus.word(id);
            let parts = || word.split(HYPHENS).map(|part| zipf(part, language, pack));
            let rarest_part = parts().fold(f32::MAX, f32::min);
            // A compound is rarer than its parts.
            let general = (rarest_part - 1.5 * (parts().count() - 1) as f32).max(LEAST_ZIPF);
            let own = (corpus.count(id) as f32 * scale).log10();
            let usage = usage[id as usize].map(|count| count as f32 / corpus.count(id).max(1) as f32);
            Lemma { own, general, rarest_part, family: 0.0, usage }
        };
        let mut lemmas: Vec<Lemma> = (0..corpus.id_count() as u32).into_par_iter().map(describe).collect();
        let mut families: HashMap<&str, [f32; 2]> = HashMap::default();
        for (lemma, id) in lemmas.iter().zip(0..) {
            let [own, general] = families.entry(start_of(corpus.word(id), FAMILY_LETTERS)).or_default();
            (*own, *general) = (*own + 10f32.powf(lemma.own), *general + 10f32.powf(lemma.general));
        }
        for (lemma, id) in lemmas.iter_mut().zip(0..) {
            let [own, general] = families[start_of(corpus.word(id), FAMILY_LETTERS)];
            lemma.family = (own / general).log10();
        }
        let neighbour = |word: &Word| {
            NEIGHBOURS.iter().position(|&key| key == &*word.key).unwrap_or(NEIGHBOURS.len() + word.tag.pos() as usize)
                as u8
        };
        let words = &inventory.text.words;
        Self {
            inventory,
            lemmas,
            neighbours: words.iter().map(neighbour).collect(),
            shapes: words.iter().map(shape).collect(),
        }
    }

    /// Calls `add` with the name, the detail and the value of each feature.
    pub(super) fn describe(&self, candidate: &Candidate, add: &mut impl FnMut(&'static str, &str, f32)) {
        add("bias", "", 1.0);
        self.counts(candidate, add);
        self.contrast(candidate, add);
        self.spelling(candidate, add);
        self.occurrences(candidate, add);
    }

    /// Whether a lemma is common in general text.
    pub(super) fn is_everyday(&self, lemma: u32) -> bool {
        self.lemmas[lemma as usize].general > EVERYDAY_ZIPF
    }

    fn counts(&self, candidate: &Candidate, add: &mut impl FnMut(&'static str, &str, f32)) {
        let counts = candidate.counts;
        let share = |count: u32| count as f32 / counts.frequency as f32;
        let log = |count: u32| (count as f32).ln_1p();
        add("words", ["1", "2", "3", "4", "5"][counts.words.min(5) as usize - 1], 1.0);
        add("frequency", "", log(counts.frequency));
        add("frequent", "", (log(counts.frequency) - 2.5).max(0.0));
        add("once", "", f32::from(counts.frequency == 1));
        add("c-value", "", (counts.value(Measure::C) as f32).max(0.0).ln_1p());
        add("alone", "", log(counts.frequency - counts.nested));
        add("never alone", "", f32::from(counts.frequency == counts.nested));
        add("nested", "", share(counts.nested));
        add("whole", "", candidate.whole);
        add("variety", "left", log(counts.left_variety));
        add("variety", "right", log(counts.right_variety));
        add("extended", "left", share(counts.left_commonest));
        add("extended", "right", share(counts.right_commonest));
        if counts.words > 1 {
            let ids = self.inventory.ids(candidate);
            add("cohesion", "first", -share(self.inventory.lemmas.count(ids[0])).ln());
            add("cohesion", "last", -share(self.inventory.lemmas.count(ids[ids.len() - 1])).ln());
        }
    }

    fn contrast(&self, candidate: &Candidate, add: &mut impl FnMut(&'static str, &str, f32)) {
        let ids = self.inventory.ids(candidate);
        let ends = [("last", ids[ids.len() - 1]), ("first", ids[0])];
        for (place, id) in ends.into_iter().take(ids.len()) {
            let lemma = self.lemmas[id as usize];
            add("contrast", place, lemma.own - lemma.general);
            add("high contrast", place, (lemma.own - lemma.general - 2.0).max(0.0));
            add("general", place, lemma.general - 3.0);
            add("common", place, (lemma.general - EVERYDAY_ZIPF).max(0.0));
            add("rare", place, (2.5 - lemma.general).max(0.0));
            add("unknown", place, f32::from(lemma.rarest_part <= LEAST_ZIPF));
            add("rarest part", place, lemma.rarest_part - lemma.general);
            add("family", place, lemma.family);
            add("own", place, lemma.own - 5.0);
            for (name, share) in ["as noun", "ends phrases", "inflected"].into_iter().zip(lemma.usage) {
                add(name, place, share);
            }
        }
        if ids.len() > 1 {
            let contrasts = || ids.iter().map(|&id| self.lemmas[id as usize]).map(|lemma| lemma.own - lemma.general);
            add("contrast", "least", contrasts().fold(f32::MAX, f32::min));
            add("contrast", "most", contrasts().fold(f32::MIN, f32::max));
        }
    }

    fn spelling(&self, candidate: &Candidate, add: &mut impl FnMut(&'static str, &str, f32)) {
        let ids = self.inventory.ids(candidate);
        let words = || ids.iter().map(|&id| self.inventory.lemmas.word(id));
        add("digits", "", f32::from(words().any(|word| word.contains(char::is_numeric))));
        add("starts with digit", "", f32::from(words().any(|word| word.starts_with(char::is_numeric))));
        add("hyphen", "", f32::from(words().any(|word| word.contains(HYPHENS))));
        add("stop word", "", f32::from(words().any(|word| self.inventory.text.language.is_stop_word(word))));
        let ends = [("last", "last ends", ids[ids.len() - 1]), ("first", "first ends", ids[0])];
        for (place, ending, id) in ends.into_iter().take(ids.len()) {
            let word = self.inventory.lemmas.word(id);
            add("length", place, (word.len().min(12) as f32 / 7.0).ln());
            add("short", place, f32::from(word.len() <= 2));
            if self.inventory.text.language.code() == "en" && word.len() > 4 {
                add(ending, end_of(word, 2), 1.0);
                add(ending, end_of(word, 3), 1.0);
            }
        }
    }

    /// Shares of the occurrences: by tags, letter case and neighbours.
    fn occurrences(&self, candidate: &Candidate, add: &mut impl FnMut(&'static str, &str, f32)) {
        let (text, positions, words) =
            (&self.inventory.text, self.inventory.positions(candidate), candidate.counts.words);
        let (mut tags, mut shapes) = ([[0u32; Pos::ALL.len()]; 2], [[0u32; SHAPES.len()]; 2]);
        let (mut neighbours, mut bracketed, mut defined) = ([[0u32; NEIGHBOUR_KINDS]; 2], 0, 0);
        for &start in positions {
            for (end, position) in [start + words - 1, start].into_iter().enumerate() {
                tags[end][text.word(position).tag.pos() as usize] += 1;
                let shape = usize::from(self.shapes[text.id(position)]);
                shapes[end][shape] += u32::from(shape > 1 || !text.is_opening(position));
            }
            let [before, after] =
                [start - 1, start + words].map(|position| usize::from(self.neighbours[text.id(position)]));
            neighbours[0][before] += 1;
            neighbours[1][after] += 1;
            let is = |kind: usize, sign| NEIGHBOURS.get(kind) == Some(&sign);
            bracketed += u32::from(is(before, "(") && is(after, ")"));
            defined += u32::from(is(after, "(") && self.shapes[text.id(start + words + 1)] > 1);
        }
        // Contrast says less of a name or an acronym, which is rare whatever it means.
        let ids = self.inventory.ids(candidate);
        let last = self.lemmas[ids[ids.len() - 1] as usize];
        let in_lower_case = shapes[0][0] as f32 / shapes[0].iter().sum::<u32>().max(1) as f32;
        add("contrast", "lower case", (last.own - last.general) * in_lower_case);
        add("bracketed", "", f32::from(bracketed > 0));
        add("defined", "", f32::from(defined > 0));
        let mut shares = |name, counts: &[u32], detail: &dyn Fn(usize) -> &'static str| {
            let total = counts.iter().sum::<u32>() as f32;
            (0..counts.len())
                .filter(|&kind| counts[kind] > 0)
                .for_each(|kind| add(name, detail(kind), counts[kind] as f32 / total));
        };
        for (end, [tag, case]) in
            [["last tag", "last case"], ["first tag", "first case"]].into_iter().enumerate().take(words as usize)
        {
            shares(tag, &tags[end], &|kind| Pos::ALL[kind].name());
            shares(case, &shapes[end], &|kind| SHAPES[kind]);
        }
        let neighbour =
            |kind: usize| NEIGHBOURS.get(kind).copied().unwrap_or_else(|| Pos::ALL[kind - NEIGHBOURS.len()].name());
        shares("before", &neighbours[0], &neighbour);
        shares("after", &neighbours[1], &neighbour);
    }
}
