//! What a sense classifier sees of a mention: the keys around it, and their topic.

use std::ops::Range;

use corpus::Corpus;
use wordspace::{Algorithm, Lsa, Space};

use crate::Language;
use crate::words::Words;

/// Tokens a side, which is about 250 characters.
const REACH: usize = 48;
/// A word this many tokens away counts half towards the topic.
const HALF_WEIGHT: f32 = 32.0;
/// Stands for a rare word.
const RARE: &str = "_";

/// The corpus's topics. Long notes have more of them than short ones, and depend on them more.
pub(crate) fn topics(corpus: &Corpus, language: &Language) -> Space {
    let dimension = (3 * corpus.tokens().len() / corpus.documents()).clamp(200, 600);
    let is_topical = |key: &str| key.starts_with(char::is_alphabetic) && !language.is_stop_word(key);
    Lsa::new().dimension(dimension).fit(corpus, is_topical).expect("the dimension is valid")
}

/// The surroundings of one mention. Filling it again reuses its buffers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    sides: [String; 2],
    topic: Vec<f32>,
    rows: Vec<(u32, f32)>,
}

impl Surroundings {
    /// Leaves out the `hidden` phrases, which would give the answer away or are only there when the form is shortened.
    pub(crate) fn fill(&mut self, words: &impl Words, span: &Range<usize>, hidden: &[Vec<String>], topics: &Space) {
        self.rows.clear();
        for (side, places) in self.sides.iter_mut().zip(words.around(span, REACH)) {
            side.clear();
            side.push(' ');
            let mut at = places.start;
            while at < places.end {
                let key = words.key(at);
                if let Some(phrase) = hidden.iter().find(|phrase| phrase[0] == key && words.has_at(at, phrase)) {
                    at += phrase.len();
                    continue;
                }
                side.push_str(if key.is_empty() { RARE } else { key });
                side.push(' ');
                let distance = at.abs_diff(span.start) as f32;
                self.rows.extend(topics.row(key).map(|row| (row, 1.0 / (1.0 + distance / HALF_WEIGHT))));
                at += 1;
            }
        }
        self.topic.clear();
        if let Ok(vectors) = topics.vectors(Algorithm::Lsa) {
            self.topic.resize(vectors.dimension(), 0.0);
            vectors.add_to(&mut self.topic, self.rows.iter().copied());
            let length = self.topic.iter().map(|value| value * value).sum::<f32>().sqrt();
            self.topic.iter_mut().for_each(|value| *value = if length.is_normal() { *value / length } else { 0.0 });
        }
    }

    pub(crate) fn context(&self) -> charsvm::Context<'_> {
        charsvm::Context { left: &self.sides[0], right: &self.sides[1], dense: &self.topic }
    }
}
