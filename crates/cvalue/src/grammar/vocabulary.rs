//! Turns tags and words into the integers that rules test.

use foldhash::HashMap;

/// Those of Universal Dependencies, and two for text without a tagger.
pub(super) const PARTS_OF_SPEECH: [&str; 19] = [
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ",
    "SYM", "VERB", "X", "WORD", "STOP",
];

/// Each value of each feature is one bit.
pub(super) const MAX_VALUES: u32 = u64::BITS;

/// So that a word can be put in lower case on the stack.
pub(super) const MAX_LITERAL_BYTES: usize = 128;

/// A tag, interned by [`Grammar::tag`](crate::Grammar::tag).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tag {
    pub(super) part_of_speech: Option<u8>,
    pub(super) values: u64,
}

/// A tagged word, interned by [`Grammar::word`](crate::Grammar::word).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Word {
    /// An ignored word has no part of speech.
    pub(super) tag: Tag,
    /// The numbers of its form and lemma, where the grammar names them.
    pub(super) literals: [Option<u32>; 2],
}

/// A declared feature. Its bits are `missing` and the next one for each value.
#[derive(Clone, Debug)]
pub(super) struct Feature {
    name: String,
    values: Vec<String>,
    pub missing: u64,
}

impl Feature {
    pub(super) fn bit(&self, value: &str) -> Option<u64> {
        self.values.iter().position(|known| known == value).map(|index| self.missing << (index + 1))
    }

    pub(super) fn all_values(&self) -> u64 {
        (1..=self.values.len()).map(|shift| self.missing << shift).sum()
    }
}

#[derive(Clone, Copy, Debug)]
struct Literal {
    number: u32,
    ignored: bool,
}

/// The features and words that a grammar names.
#[derive(Clone, Debug, Default)]
pub(super) struct Vocabulary {
    features: Vec<Feature>,
    /// In lower case.
    literals: HashMap<Vec<u8>, Literal>,
}

pub(super) fn part_of_speech(name: &str) -> Option<u8> {
    PARTS_OF_SPEECH.iter().position(|&known| known == name).map(|index| index as u8)
}

fn lower_case(word: &str) -> impl Iterator<Item = char> {
    word.chars().flat_map(char::to_lowercase)
}

impl Vocabulary {
    /// Returns whether there was room for it.
    pub(super) fn declare(&mut self, name: &str, values: Vec<String>) -> bool {
        let used: usize = self.features.iter().map(|feature| feature.values.len() + 1).sum();
        let fits = used + values.len() < MAX_VALUES as usize;
        if fits {
            self.features.push(Feature { name: name.to_owned(), values, missing: 1 << used });
        }
        fits
    }

    pub(super) fn feature(&self, name: &str) -> Option<&Feature> {
        self.features.iter().find(|feature| feature.name == name)
    }

    /// Returns the word's number, unless it is too long.
    pub(super) fn add_literal(&mut self, word: &str, ignored: bool) -> Option<u32> {
        let word = Some(lower_case(word).collect::<String>()).filter(|word| word.len() <= MAX_LITERAL_BYTES)?;
        let number = self.literals.len() as u32;
        let literal = self.literals.entry(word.into_bytes()).or_insert(Literal { number, ignored });
        literal.ignored |= ignored;
        Some(literal.number)
    }

    pub(super) fn tag(&self, tag: &str) -> Tag {
        let bits = |feature: &Feature| {
            let given = tag.split('|').filter_map(|pair| pair.strip_prefix(&feature.name)?.strip_prefix('='));
            let bits = given.flat_map(|values| values.split(',')).filter_map(|value| feature.bit(value));
            bits.reduce(|a, b| a | b).unwrap_or(feature.missing)
        };
        Tag {
            part_of_speech: tag.split('|').next().and_then(part_of_speech),
            values: self.features.iter().map(bits).sum(),
        }
    }

    pub(super) fn word(&self, form: &str, lemma: &str, mut tag: Tag) -> Word {
        let by_form = self.literal(form);
        let literals = [by_form, if lemma == form { by_form } else { self.literal(lemma) }];
        if literals.iter().flatten().any(|literal| literal.ignored) {
            tag.part_of_speech = None;
        }
        Word { tag, literals: literals.map(|literal| Some(literal?.number)) }
    }

    fn literal(&self, word: &str) -> Option<Literal> {
        if !word.chars().any(char::is_uppercase) {
            return self.literals.get(word.as_bytes()).copied();
        }
        let (mut buffer, mut length) = ([0; MAX_LITERAL_BYTES], 0);
        for letter in lower_case(word) {
            length += letter.encode_utf8(buffer.get_mut(length..length + letter.len_utf8())?).len();
        }
        self.literals.get(&buffer[..length]).copied()
    }
}
