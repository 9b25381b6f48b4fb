//! What a sense classifier sees of a mention: the keys around it, and their topic.

use std::ops::Range;

use corpus::{Builder, Corpus, TooLarge};
use wordspace::{Algorithm, Lsa, Space};

use crate::Language;
use crate::words::{CorpusNote, Words};

/// Words a side, which is about 250 characters.
const REACH: usize = 48;
/// A word this many tokens away counts half towards the topic.
const HALF_WEIGHT: f32 = 32.0;
/// Stands for a rare word.
const RARE: &str = "_";

/// The corpus's topics. Long notes have more of them than short ones, and depend on them more.
pub(crate) fn topics(corpus: &Corpus, language: &Language, min_notes: u32) -> Result<Space, TooLarge> {
    let lsa = Lsa::new().dimension((3 * corpus.tokens().len() / corpus.documents()).clamp(200, 600));
    let is_topical = |key: &str| key.starts_with(char::is_alphabetic) && !language.is_stop_word(key);
    let mut runs = None;
    if language.is_unspaced() {
        let notes: Vec<_> =
            (0..corpus.documents()).map(|note| CorpusNote::holding(corpus, &corpus.document(note)).0).collect();
        let mut builder = Builder::new();
        for notes in notes.chunks(1024) {
            builder.add(notes, |note, document| {
                let mut run = String::new();
                (0..note.len()).for_each(|at| topic_keys(note, at..note.len(), &mut run, |key| document.push(key, 0)));
            })?;
        }
        runs = Some(builder.finish(min_notes));
    }
    Ok(lsa.fit(runs.as_ref().unwrap_or(corpus), is_topical).expect("the dimension is valid"))
}

#[inline]
fn is_kanji(words: &impl Words, at: usize) -> bool {
    words.mark(at).is_glyph() && words.key(at).starts_with(|c| c >= '\u{3400}')
}

/// Whether a kanji forms only rare pairs with its neighbours. A rare name is made of common kanji, and is hidden so.
#[inline]
fn is_in_rare_pair(words: &impl Words, at: usize, topics: &Space, pair: &mut String) -> bool {
    let firsts =
        [at.wrapping_sub(1), at].into_iter().filter(|&first| is_kanji(words, first) && is_kanji(words, first + 1));
    let mut firsts = firsts.peekable();
    firsts.peek().is_some()
        && firsts.all(|first| {
            pair.clear();
            pair.extend([words.key(first), words.key(first + 1)]);
            topics.row(pair).is_none()
        })
}

/// The key at the start of `places`. A kanji is seldom a word, so for one also the runs of two and three.
#[inline]
fn topic_keys(words: &impl Words, places: Range<usize>, run: &mut String, mut visit: impl FnMut(&str)) {
    if !is_kanji(words, places.start) {
        return Some(words.key(places.start)).into_iter().filter(|key| !key.is_empty()).for_each(visit);
    }
    run.clear();
    for at in places.take(3).take_while(|&at| is_kanji(words, at)) {
        run.push_str(words.key(at));
        visit(run);
    }
}

/// The surroundings of one mention. Filling it again reuses its buffers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    sides: [String; 2],
    topic: Vec<f32>,
    rows: Vec<(u32, f32)>,
    run: String,
}

impl Surroundings {
    /// Leaves out the `hidden` phrases, which would give the answer away or are only there when the form is shortened.
    pub(crate) fn fill(
        &mut self,
        words: &impl Words,
        span: &Range<usize>,
        hidden: &[Vec<String>],
        topics: &Space,
        language: &Language,
    ) {
        let scale = language.rules().tokens_per_word;
        self.rows.clear();
        for (side, places) in self.sides.iter_mut().zip(words.around(span, REACH * scale)) {
            side.clear();
            let mut at = places.start;
            while at < places.end {
                let key = words.key(at);
                if let Some(phrase) = hidden.iter().find(|phrase| phrase[0] == key && words.has_at(at, phrase)) {
                    at += phrase.len();
                    continue;
                }
                side.push_str(if language.is_unspaced() { "" } else { " " });
                side.push_str(if key.is_empty() || is_in_rare_pair(words, at, topics, &mut self.run) {
                    RARE
                } else {
                    key
                });
                let weight = 1.0 / (1.0 + at.abs_diff(span.start) as f32 / HALF_WEIGHT);
                topic_keys(words, at..places.end, &mut self.run, |key| {
                    self.rows.extend(topics.row(key).map(|row| (row, weight)))
                });
                at += 1;
            }
            side.push_str(if language.is_unspaced() { "" } else { " " });
        }
        self.topic.clear();
        if let Ok(vectors) = topics.vectors(Algorithm::Lsa) {
            self.topic.resize(vectors.dimension(), 0.0);
            // A word's repeats say little more than its first use.
            self.rows.sort_by_key(|row| row.0);
            let damped = |uses: &[(u32, f32)]| {
                (uses[0].0, uses.iter().map(|row| row.1).sum::<f32>() * (uses.len() as f32).powf(-0.7))
            };
            vectors.add_to(&mut self.topic, self.rows.chunk_by(|a, b| a.0 == b.0).map(damped));
            let length = self.topic.iter().map(|value| value * value).sum::<f32>().sqrt();
            self.topic.iter_mut().for_each(|value| *value = if length.is_normal() { *value / length } else { 0.0 });
        }
    }

    pub(crate) fn context(&self) -> charsvm::Context<'_> {
        charsvm::Context { left: &self.sides[0], right: &self.sides[1], dense: &self.topic }
    }
}
