//! How a term is written: its surface forms, and a real base form.

use std::cmp::Reverse;

use corpus::Span;
use foldhash::HashMap;
use morph::{Feature, Pos, Value};

use super::agreement::{is_oblique, nominative_singular};
use super::candidates::{Candidate, Inventory};
use super::text::{Text, Word};
use crate::Pack;

/// A capitalised word this short is a symbol, unless it is also seen without its capital: `Hb`.
const SYMBOL_LENGTH: usize = 2;
/// A lemma that is this much rarer than its form, on the Zipf scale, is some other word or a misspelling.
const RARER_LEMMA: f32 = 1.0;
const AGREEMENT: [Feature; 3] = [Feature::Case, Feature::Number, Feature::Gender];

/// Writes candidates out.
pub(super) struct Speller<'a> {
    inventory: &'a Inventory,
    pack: Option<&'a Pack>,
    /// By lemma: how much more often it has no capital than one inside sentences, if it is seen there.
    lower_case_leads: Vec<Option<i64>>,
    /// By lemma: the ids of its words, commonest first.
    readings: Vec<Vec<u32>>,
    plural: Value,
    direct: Value,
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
    pub(super) fn new(inventory: &'a Inventory, pack: Option<&'a Pack>) -> Self {
        let Inventory { text, lemmas, lemma_of, .. } = inventory;
        let mut inside = vec![0; text.words.len()];
        for position in 0..text.corpus.tokens().len() as u32 {
            inside[text.id(position)] += i64::from(!text.is_opening(position));
        }
        let (mut readings, mut lower_case_leads) = (vec![Vec::new(); lemmas.id_count()], vec![None; lemmas.id_count()]);
        for (id, word) in text.words.iter().enumerate() {
            readings[lemma_of[id] as usize].push(id as u32);
            if inside[id] > 0 && (word.is_capitalised() || word.form.starts_with(char::is_lowercase)) {
                *lower_case_leads[lemma_of[id] as usize].get_or_insert(0) +=
                    if word.is_capitalised() { -inside[id] } else { inside[id] };
            }
        }
        let [plural, direct, indefinite] =
            ["Number=Plur", "Case=Nom,Acc", "Definite=Ind"].map(|value| value.parse().expect("tags have this value"));
        Self { inventory, pack, lower_case_leads, readings, plural, direct, indefinite }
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
            self.write(candidate.span(position), &[], &mut form);
            let inflection = self.inflection(candidate.span(position), position + candidate.head);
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

    /// Writes an occurrence, with lower-case `replacements` at some positions.
    fn write(&self, span: Span, replacements: &[(u32, String)], out: &mut String) {
        let text = self.text();
        for position in span.clone() {
            let (word, at) = (text.word(position), out.len());
            match replacements.iter().find(|replacement| replacement.0 == position) {
                Some((_, key)) => push_in_case_of(key, &word.form, out),
                None => out.push_str(&word.form),
            }
            let is_last = position + 1 == span.end;
            if text.is_opening(position) && self.loses_capital(position, is_last) {
                let capitalised = out.split_off(at);
                let mut letters = capitalised.chars();
                out.extend(letters.next().into_iter().flat_map(char::to_lowercase).chain(letters));
            }
            if !is_last && text.has_space_after(position) {
                out.push(' ');
            }
        }
    }

    /// Whether the word that opens a sentence would have no capital inside one.
    fn loses_capital(&self, position: u32, is_last: bool) -> bool {
        let word = self.text().word(position);
        let lead = |position| self.lower_case_leads[self.lemma(position) as usize];
        let next_has_capital = !is_last && self.text().word(position + 1).is_capitalised();
        word.is_capitalised()
            && match lead(position) {
                // A heading or a name, unless the next word always has a capital: `Zespół Downa`.
                Some(own) => own >= 0 && !(next_has_capital && lead(position + 1).is_some_and(|next| next > 0)),
                None if next_has_capital && word.tag.pos() == Pos::Propn => false,
                None => !word.is_possessive() && word.form.chars().nth(SYMBOL_LENGTH).is_some(),
            }
    }

    /// The positions of the adjectives that inflect with an occurrence's head.
    fn agreeing(&self, span: Span, head: u32) -> impl Iterator<Item = u32> {
        let text = self.text();
        let tag = move |at| text.word(at).tag;
        let is_adjective =
            move |&at: &u32| text.language.code() != "en" && matches!(tag(at).pos(), Pos::Adj | Pos::Verb);
        // In `ból lewego ramienia` the adjective goes with the next noun.
        let next = (head + 1..span.end).find(|at| !is_adjective(at)).filter(|&at| tag(at).pos() == Pos::Noun);
        let is_own = move |&at: &u32| next.is_none_or(|noun| !tag(at).agrees(tag(noun), &AGREEMENT));
        (span.start..head)
            .rev()
            .take_while(is_adjective)
            .chain((head + 1..span.end).take_while(is_adjective).take_while(is_own))
    }

    fn inflection(&self, span: Span, head: u32) -> Inflection {
        let text = self.text();
        let word = text.word(head);
        let allows = |value: Value| word.tag.get(value.feature()).is_none() || word.tag.has(value);
        if text.language.code() == "pl" && self.agreeing(span, head).any(|at| is_oblique(&text.word(at).key)) {
            Inflection::Other
        } else if *word.key == *self.inventory.lemmas.word(self.lemma(head)) {
            Inflection::Base
        } else if word.tag.has(self.plural) && allows(self.direct) && allows(self.indefinite) {
            Inflection::Plural
        } else {
            Inflection::Other
        }
    }

    /// The variant with its head's lemma in place and its adjectives made to agree, where that is safe.
    fn rebuilt(&self, candidate: &Candidate, variant: &Variant) -> Option<String> {
        let (text, span, head) = (self.text(), candidate.span(variant.position), variant.position + candidate.head);
        let (noun, lemma) = (text.word(head), self.inventory.lemmas.word(self.lemma(head)));
        let readings =
            |position| self.readings[self.lemma(position) as usize].iter().map(|&id| &text.words[id as usize]);
        // A lemma that is neither seen nor listed may be a wrong guess.
        let is_word = readings(head).any(|word| *word.key == *lemma)
            || text.language.words().contains(lemma)
            || self.pack.is_some_and(|pack| pack.zipf(lemma) > (pack.zipf(&noun.key) - RARER_LEMMA).max(0.0));
        let has_adjectives = self.agreeing(span.clone(), head).next().is_some();
        let has_coordination = span.clone().any(|at| text.word(at).tag.pos() == Pos::Cconj);
        // A phrase that is only seen in the plural may have no singular: `drogi oddechowe`.
        if !is_word || has_adjectives && (variant.inflection == Inflection::Plural || has_coordination) {
            return None;
        }
        let mut replacements = vec![(head, lemma.to_owned())];
        for at in self.agreeing(span.clone(), head) {
            let fits = |word: &&Word| {
                let is_plain = word.tag.has(self.indefinite) && !word.tag.has(self.plural);
                is_plain && word.tag.get(Feature::Gender).is_some() && word.tag.agrees(noun.tag, &[Feature::Gender])
            };
            let adjective = match text.language.code() {
                "pl" => nominative_singular(&text.word(at).key, lemma, noun.tag),
                _ => readings(at).find(fits).map(|word| word.key.to_string()),
            };
            replacements.push((at, adjective?));
        }
        let mut base = String::new();
        self.write(span, &replacements, &mut base);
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
