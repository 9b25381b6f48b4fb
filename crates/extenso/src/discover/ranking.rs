//! Gathers a short form's candidates and ranks them.

use levnorm::{Alignment, Evidence, Ranker, ShortForm};
use wordspace::Probe;

use super::index::Index;
use super::shorthand::letter_count;
use crate::Language;

/// How many phrases that are only used alike are looked at, and how common they must be.
const USED_ALIKE: usize = 20;
const USED_ALIKE_FREQUENCY: u32 = 20;
/// Past this many, candidates have too little probability to be worth pooling.
const POOLED: usize = 40;
/// The parts of a compound belong together as those of a fixed phrase do.
const COMPOUND_ASSOCIATION: f32 = 8.0;

/// How hard to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Depth {
    /// For every suspect word of a corpus.
    Quick,
    /// For a person: many more alignments, and a pass over all common phrases for those that are used alike.
    Thorough,
}

/// The candidates of one short form.
pub(crate) struct Candidates {
    pub short: ShortForm,
    pub frequency: u32,
    pub phrases: Vec<u32>,
    pub evidence: Vec<Evidence>,
}

/// Candidates that are forms of one word or phrase, the likeliest or else their base form first.
pub(crate) struct Family {
    /// Places in [`Candidates`], with their probabilities.
    pub members: Vec<(usize, f32)>,
    pub probability: f32,
    /// The score of the first.
    pub score: f32,
    key: String,
}

impl Index {
    /// `None` if the corpus lacks the word.
    pub(crate) fn candidates(&self, key: &str, depth: Depth, language: &Language) -> Option<Candidates> {
        let own = self.phrases.find(key)?;
        let probe = self.profiles.probe(own);
        let matches = self.lexicon.matches(key, if depth == Depth::Quick { 120 } else { 500 });
        let mut found: Vec<_> = matches.iter().map(|found| (found.phrase, Some(found.alignment))).collect();
        if depth == Depth::Thorough {
            let is_new = |&phrase: &u32| phrase != own && matches.iter().all(|found| found.phrase != phrase);
            found.extend(self.used_alike(&probe).into_iter().filter(is_new).map(|phrase| (phrase, None)));
        }
        // `blood cx` does not explain `cx`.
        found.retain(|&(phrase, _)| self.phrases.text(phrase).split(' ').all(|word| word != key));
        let short = ShortForm {
            letters: letter_count(key),
            capitals: self.traits.get(own).capitals,
            has_slash: key.contains('/'),
            looks_plural: language
                .rules()
                .morphology
                .plural_ending
                .as_ref()
                .is_some_and(|ending| key.ends_with(ending)),
        };
        let (phrases, evidence) =
            found.into_iter().map(|(phrase, alignment)| (phrase, self.evidence(phrase, alignment, &probe))).unzip();
        Some(Candidates { short, frequency: self.phrases.counts(own).frequency, phrases, evidence })
    }

    fn used_alike(&self, probe: &Probe<'_>) -> Vec<u32> {
        let is_eligible = |&phrase: &u32| {
            self.phrases.counts(phrase).frequency >= USED_ALIKE_FREQUENCY
                && self.traits.get(phrase).shorthand < 0.5
                && self.lexicon.prior(phrase).is_finite()
        };
        let likeness =
            |phrase| (probe.cosine(phrase, 0) + probe.cosine(phrase, 1) + 2.0 * probe.cosine(phrase, 2), phrase);
        let mut alike: Vec<_> =
            self.phrases.numbers().filter(is_eligible).map(likeness).filter(|it| it.0 > 0.0).collect();
        alike.sort_by(|a, b| b.0.total_cmp(&a.0));
        alike.into_iter().take(USED_ALIKE).map(|(_, phrase)| phrase).collect()
    }

    fn evidence(&self, phrase: u32, alignment: Option<Alignment>, probe: &Probe<'_>) -> Evidence {
        let (counts, traits) = (self.phrases.counts(phrase), self.traits.get(phrase));
        Evidence {
            alignment,
            cosines: [0, 1, 2].map(|view| probe.cosine(phrase, view)),
            frequency: counts.frequency,
            words: alignment.map_or(counts.words as usize, |alignment| alignment.words.into()),
            letters: traits.letters.into(),
            shortest_word: traits.shortest_word.into(),
            function_words: traits.function_words.into(),
            ends_in_function_word: traits.ends_in_function_word != 0,
            extended: [counts.left_commonest, counts.right_commonest]
                .map(|count| count as f32 / counts.frequency.max(1) as f32),
            variety: [counts.left_variety, counts.right_variety],
            cohesion: traits.cohesion,
            association: if counts.words == 1 && alignment.is_some_and(|it| it.words > 1) {
                COMPOUND_ASSOCIATION
            } else {
                traits.association
            },
            capitals: traits.capitals,
            shorthand: traits.shorthand,
            is_plural: traits.is_plural != 0,
            is_inflected: traits.is_inflected != 0,
        }
    }
}

impl Candidates {
    /// The candidates by family, the likeliest first. Inflections would otherwise split their probability.
    pub(crate) fn families(&self, ranker: &Ranker, index: &Index, language: &Language, count: usize) -> Vec<Family> {
        let scores = ranker.scores(self.short, &self.evidence);
        let mut probabilities = scores.clone();
        logit::softmax(&mut probabilities);
        let mut order: Vec<usize> = (0..scores.len()).collect();
        order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));

        let mut families: Vec<Family> = Vec::new();
        for (rank, at) in order.into_iter().take(count).enumerate() {
            let (key, probability) = (index.phrases.text(self.phrases[at]).to_owned(), probabilities[at]);
            let is_kin = |family: &&mut Family| language.rules().morphology.related(&family.key, &key);
            match families.iter_mut().take(if rank < POOLED { POOLED } else { 0 }).find(is_kin) {
                Some(family) => {
                    match family.members.iter_mut().find(|member| self.phrases[member.0] == self.phrases[at]) {
                        Some(member) => member.1 += probability,
                        None => family.members.push((at, probability)),
                    }
                    family.probability += probability;
                }
                None => families.push(Family { members: vec![(at, probability)], probability, score: scores[at], key }),
            }
        }
        let morphology = &language.rules().morphology;
        for family in &mut families {
            let is_base =
                |member: &(usize, f32)| morphology.cites(index.phrases.text(self.phrases[member.0]), &family.key);
            if let Some(base) = family.members.iter().position(is_base) {
                family.members[..=base].rotate_right(1);
            }
        }
        families.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        families
    }
}
