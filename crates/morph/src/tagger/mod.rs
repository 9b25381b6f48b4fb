//! The trainable tagger and lemmatiser.

mod candidates;
mod casing;
mod chain;
mod context;
mod dictionary;
mod edit;
mod evaluate;
mod evidence;
mod fit;
mod guesser;
mod lemmatiser;
mod stems;
mod stored;
mod tagset;
mod variants;
mod weights;

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering},
};

use foldhash::HashMap;
use modelfile::Array;
use xxhash_rust::xxh3::xxh3_64;

use self::{
    candidates::{Analyser, Buffers, Candidate, Profile},
    casing::{Casing, fold},
    chain::{Chain, Path},
    dictionary::Dictionary,
    evidence::Evidence,
    lemmatiser::{Choices, Lemmatiser, Query},
    stems::{Endings, Stems},
    tagset::Tagset,
};
pub use self::{evaluate::Accuracy, fit::Params};
use crate::{Feature, Sentence, Tag, Word};

/// A [`Scratch`] starts afresh at this many candidates, about 100 MB. Polish needs that room for its many forms.
const MAX_REMEMBERED: usize = 1 << 21;

/// Gives each word of a sentence a tag and a lemma.
///
/// A word's candidate tags come from the treebank's counts, the lexicon, and a guesser that looks at its spelling and
/// at which other endings its stem takes. A conditional random field picks among them in context. The lemma is looked
/// up, or else made by the likeliest edit of the word's ending. Tags and lemmas follow the treebank's conventions.
#[derive(Clone, Debug)]
pub struct Tagger {
    /// Tells a scratch whether what it remembers came from this tagger.
    identity: u64,
    tagset: Tagset,
    treebank: Dictionary,
    lexicon: Dictionary,
    endings: Endings,
    listed: Stems,
    seen: Stems,
    guesser: Array<i16>,
    chain: Chain,
    lemmatiser: Lemmatiser,
}

/// One thread's buffers. It remembers the words that it has met, so keep it for as long as possible: that makes
/// tagging several times faster, and never changes the result.
#[derive(Debug, Default)]
pub struct Scratch {
    tagger: u64,
    /// By the hash of a form, and its casing. As the hash's seed, the casing would make short forms collide.
    profiles: HashMap<(u64, Casing), Profile>,
    candidates: Vec<Candidate>,
    /// Where each candidate's lemma is in `text`; empty until it is needed.
    lemmas: Vec<Range<usize>>,
    text: String,
    casings: Vec<Casing>,
    sentence: Vec<Profile>,
    lower: String,
    buffers: Buffers,
    path: Path,
    choices: Choices,
}

impl Scratch {
    /// Empty buffers.
    pub fn new() -> Self {
        Self::default()
    }

    fn prepare(&mut self, tagger: u64) {
        if self.tagger != tagger || self.candidates.len() > MAX_REMEMBERED {
            self.tagger = tagger;
            self.profiles.clear();
            self.candidates.clear();
            self.lemmas.clear();
            self.text.clear();
        }
        self.sentence.clear();
    }
}

impl Tagger {
    /// Replaces `out` with the tokens of one sentence, each with its tag and lemma.
    pub fn tag(&self, tokens: &[&str], scratch: &mut Scratch, out: &mut Sentence) {
        scratch.prepare(self.identity);
        let Scratch { profiles, candidates, lemmas, text, casings, sentence, lower, buffers, path, choices, .. } =
            scratch;
        Casing::of_sentence(tokens, casings);
        for (token, &casing) in tokens.iter().zip(&*casings) {
            let profile = profiles.entry((xxh3_64(token.as_bytes()), casing)).or_insert_with(|| {
                fold(token, lower);
                self.analyser().profile(lower, casing, buffers, candidates)
            });
            sentence.push(profile.clone());
        }
        lemmas.resize(candidates.len(), 0..0);
        self.chain.decode(&self.tagset, sentence, candidates, path);

        out.clear();
        for (index, &form) in tokens.iter().enumerate() {
            let chosen = sentence[index].candidates.start + path.choices[index];
            let tag = self.tagset.tags()[candidates[chosen].tag];
            if lemmas[chosen].is_empty() {
                let start = text.len();
                fold(form, lower);
                let word = Query { lower, casing: casings[index], tag };
                match self.known_lemma(word) {
                    Some(lemma) => text.push_str(lemma),
                    None => self.lemmatiser.guess(form, word, self.evidence(), choices, text),
                }
                lemmas[chosen] = start..text.len();
            }
            out.push(Word { form, lemma: &text[lemmas[chosen].clone()], tag, space_after: true });
        }
    }

    /// The lemma that the form has had with this tag, or failing that with one like it.
    fn known_lemma(&self, Query { lower, casing, tag }: Query<'_>) -> Option<&str> {
        let find = |fits: &dyn Fn(Tag) -> bool| {
            self.treebank.lemma(lower, casing, fits).or_else(|| self.lexicon.lemma(lower, casing, fits))
        };
        find(&|other| other == tag)
            .or_else(|| find(&|other| other.pos() == tag.pos() && other.agrees(tag, &[Feature::VerbForm])))
            .or_else(|| find(&|other| other.pos() == tag.pos()))
    }

    fn evidence(&self) -> Evidence<'_> {
        Evidence { endings: &self.endings, listed: &self.listed, seen: &self.seen }
    }

    fn analyser(&self) -> Analyser<'_> {
        let Self { tagset, treebank, lexicon, guesser, .. } = self;
        Analyser { tagset, treebank, lexicon, evidence: self.evidence(), guesser }
    }
}

fn next_identity() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
