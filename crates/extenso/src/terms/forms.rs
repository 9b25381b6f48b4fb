//! How a term is written: its surface forms, and a real base form.

use std::cmp::Reverse;

use foldhash::HashMap;
use morph::{Feature, Pos, Tag, Value};

use super::candidates::{Candidate, Inventory};
use super::text::{Text, Word};

/// A capitalised word this short is a symbol, unless it is also seen without its capital: `Hb`.
const SYMBOL_LENGTH: usize = 2;

/// Writes candidates out.
pub(super) struct Speller<'a> {
    inventory: &'a Inventory,
    /// By word: whether its capital is only there to start a sentence, when it starts one.
    loses_capital: Vec<bool>,
    /// By lemma: the ids of its words, commonest first.
    readings: Vec<Vec<u32>>,
    singular: Value,
    nominative: Value,
    indefinite: Value,
}

/// How a candidate is written.
pub(super) struct Spelling {
    pub base: String,
    /// With their counts, commonest first.
    pub forms: Vec<(String, usize)>,
}

impl Spelling {
    pub(super) fn absorb(&mut self, other: Self) {
        for (form, count) in other.forms {
            match self.forms.iter_mut().find(|own| own.0 == form) {
                Some(own) => own.1 += count,
                None => self.forms.push((form, count)),
            }
        }
        self.forms.sort_by_key(|form| Reverse(form.1));
    }
}

/// One way of writing a candidate.
struct Variant {
    form: String,
    count: usize,
    /// The occurrence whose head is nearest to a base form.
    position: u32,
    inflection: Inflection,
}

/// How far a head is from its base form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Inflection {
    Base,
    Plural,
    Other,
}

impl<'a> Speller<'a> {
    pub(super) fn new(inventory: &'a Inventory) -> Self {
        let Inventory { text, lemmas, .. } = inventory;
        let (mut inside, mut readings) = (vec![0i64; text.words.len()], vec![Vec::new(); lemmas.id_count()]);
        let mut lemma_of = vec![0; text.words.len()];
        for (&lemma, position) in lemmas.tokens().iter().zip(0..) {
            inside[text.id(position)] += i64::from(!text.is_opening(position));
            lemma_of[text.id(position)] = lemma as usize;
        }
        // How much more often each lemma has no capital than one, inside sentences.
        let mut leads: HashMap<usize, i64> = HashMap::default();
        for (id, word) in text.words.iter().enumerate() {
            readings[lemma_of[id]].push(id as u32);
            if inside[id] > 0 && (word.is_capitalised() || word.form.starts_with(char::is_lowercase)) {
                *leads.entry(lemma_of[id]).or_default() += if word.is_capitalised() { -inside[id] } else { inside[id] };
            }
        }
        let loses_capital = |(word, lemma): (&Word, &usize)| {
            let by_shape = || !word.is_possessive() && word.form.chars().nth(SYMBOL_LENGTH).is_some();
            word.is_capitalised() && leads.get(lemma).map_or_else(by_shape, |&lead| lead >= 0)
        };
        let loses_capital = text.words.iter().zip(&lemma_of).map(loses_capital).collect();
        let [singular, nominative, indefinite] =
            ["Number=Sing", "Case=Nom", "Definite=Ind"].map(|value| value.parse().expect("tags have this value"));
        Self { inventory, loses_capital, readings, singular, nominative, indefinite }
    }

    fn text(&self) -> &'a Text {
        &self.inventory.text
    }

    fn lemma(&self, position: u32) -> u32 {
        self.inventory.lemmas.tokens()[position as usize]
    }

    pub(super) fn spell(&self, candidate: &Candidate) -> Spelling {
        let variants = self.variants(candidate);
        let best = variants.iter().min_by_key(|variant| variant.inflection).expect("a candidate occurs");
        let base = (best.inflection != Inflection::Base).then(|| self.rebuilt(candidate, best)).flatten();
        let base = base.unwrap_or_else(|| best.form.clone());
        Spelling { base, forms: variants.into_iter().map(|it| (it.form, it.count)).collect() }
    }

    fn variants(&self, candidate: &Candidate) -> Vec<Variant> {
        let (mut variants, mut form) = (HashMap::<String, Variant>::default(), String::new());
        for &position in self.inventory.positions(candidate) {
            form.clear();
            self.write(position, candidate.counts.words, |_| None, &mut form);
            let inflection = self.inflection(position + candidate.head);
            if let Some(variant) = variants.get_mut(&form) {
                variant.count += 1;
                (variant.inflection, variant.position) =
                    (variant.inflection, variant.position).min((inflection, position));
            } else {
                variants.insert(form.clone(), Variant { form: form.clone(), count: 1, position, inflection });
            }
        }
        let mut variants: Vec<_> = variants.into_values().collect();
        // Among equals, lower case comes first.
        variants.sort_unstable_by(|a, b| (Reverse(a.count), &b.form).cmp(&(Reverse(b.count), &a.form)));
        variants
    }

    /// Writes an occurrence, with the lower-case words that `replacement` gives for some positions.
    fn write(&self, start: u32, words: u32, replacement: impl Fn(u32) -> Option<&'a str>, out: &mut String) {
        let text = self.text();
        for position in start..start + words {
            let (word, at) = (text.word(position), out.len());
            match replacement(position) {
                Some(key) => push_in_case_of(key, &word.form, out),
                None => out.push_str(&word.form),
            }
            if text.is_opening(position) && self.loses_capital[text.id(position)] {
                let lower = out.split_off(at);
                let mut letters = lower.chars();
                out.extend(letters.next().into_iter().flat_map(char::to_lowercase).chain(letters));
            }
            if position + 1 < start + words && text.has_space_after(position) {
                out.push(' ');
            }
        }
    }

    /// Whether a tag has each of these values, or none of its feature.
    fn allows(tag: Tag, values: &[Value]) -> bool {
        values.iter().all(|&value| tag.get(value.feature()).is_none() || tag.has(value))
    }

    fn inflection(&self, position: u32) -> Inflection {
        let word = self.text().word(position);
        let is_lemma = *word.key == *self.inventory.lemmas.word(self.lemma(position));
        let is_direct = Self::allows(word.tag, &[self.nominative, self.indefinite]);
        match is_direct {
            _ if is_lemma => Inflection::Base,
            true if !Self::allows(word.tag, &[self.singular]) => Inflection::Plural,
            _ => Inflection::Other,
        }
    }

    /// The variant with its head's lemma in place, and its adjectives made to agree, if the text shows how.
    fn rebuilt(&self, candidate: &Candidate, variant: &Variant) -> Option<String> {
        let (text, start) = (self.text(), variant.position);
        let (head, end) = (start + candidate.head, start + candidate.counts.words);
        let lemma = self.inventory.lemmas.word(self.lemma(head));
        let readings =
            |position| self.readings[self.lemma(position) as usize].iter().map(|&id| &text.words[id as usize]);
        // A lemma that is never seen may be a wrong guess.
        let base = readings(head).find(|word| *word.key == *lemma);
        if base.is_none() && !text.language.words().contains(lemma) {
            return None;
        }
        let mut replacements = vec![(head, lemma)];
        if text.language.code() != "en" {
            let is_adjective = |&at: &u32| matches!(text.word(at).tag.pos(), Pos::Adj | Pos::Verb);
            let mut adjectives =
                (start..head).rev().take_while(is_adjective).chain((head + 1..end).take_while(is_adjective)).peekable();
            let has_coordination = (start..end).any(|at| text.word(at).tag.pos() == Pos::Cconj);
            // A phrase that is only seen in the plural may have no singular: `drogi oddechowe`.
            if adjectives.peek().is_some() && (variant.inflection == Inflection::Plural || has_coordination) {
                return None;
            }
            let noun = text.word(head).tag;
            let number = noun.get(Feature::Number).unwrap_or(self.singular);
            let wanted = [self.nominative, self.indefinite, number];
            let agreeing = |at: u32| {
                let fits = |word: &&Word| {
                    word.tag.pos() == text.word(at).tag.pos()
                        && word.tag.has(number)
                        && Self::allows(word.tag, &wanted)
                        && word.tag.agrees(noun, &[Feature::Gender])
                };
                readings(at).find(fits).map(|word| (at, &*word.key))
            };
            if adjectives.peek().is_some() && number != self.singular {
                replacements = vec![agreeing(head)?];
            }
            for at in adjectives {
                replacements.push(agreeing(at)?);
            }
        }
        let mut base = String::new();
        let replacement = |position| replacements.iter().find(|it| it.0 == position).map(|it| it.1);
        self.write(start, candidate.counts.words, replacement, &mut base);
        Some(base)
    }
}

/// Appends `key`, taking the letters that it starts with from `form`, in their case.
fn push_in_case_of(key: &str, form: &str, out: &mut String) {
    let mut written = form.chars();
    let mut is_shared = true;
    for letter in key.chars() {
        let own = written.next().filter(|own| is_shared && own.to_lowercase().eq([letter]));
        is_shared = own.is_some();
        out.push(own.unwrap_or(letter));
    }
}
