//! Turns batches of documents into ids on all cores.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_128;

use crate::{BOUNDARY, Corpus, FIRST_WORD, RARE};

/// Positions are 32-bit.
const MAX_TOKENS: usize = u32::MAX as usize;

/// The documents hold more tokens than a [`Corpus`] can number.
#[derive(Debug, thiserror::Error)]
#[error("the input has over {MAX_TOKENS} tokens, which is the most that one corpus holds; use a part of it")]
pub struct TooLarge;

/// Collects documents. A repeated or empty one is dropped.
#[derive(Debug)]
pub struct Builder {
    lanes: Vec<Document>,
    /// For each lane, the shared id of each of its words.
    shared_ids: Vec<Vec<u32>>,
    ids: HashMap<Box<str>, u32>,
    tallies: Vec<Tally>,
    seen: HashSet<u128>,
    tokens: Vec<u32>,
    marks: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    count: u32,
    documents: u32,
    last_document: u32,
}

/// Takes the words of one document.
///
/// Each thread reuses one, with a vocabulary of its own, so that no look-up waits for a lock.
#[derive(Debug, Default)]
pub struct Document {
    /// Words of up to 15 bytes, packed so that a look-up follows no pointer.
    short_ids: HashMap<(u64, u64), u32>,
    long_ids: HashMap<Box<str>, u32>,
    new_words: Vec<Box<str>>,
    tokens: Vec<u32>,
    marks: Vec<u8>,
    /// Where the current document starts in `tokens`.
    start: usize,
    /// What tells the current document from others.
    content: Vec<u8>,
}

impl Document {
    /// Appends a word, with a byte for [`Corpus::marks`].
    #[inline]
    pub fn push(&mut self, word: &str, mark: u8) {
        let next = (self.short_ids.len() + self.long_ids.len()) as u32;
        let id = if word.len() < 16 {
            *self.short_ids.entry(packed(word.as_bytes())).or_insert(next)
        } else if let Some(&id) = self.long_ids.get(word) {
            id
        } else {
            *self.long_ids.entry(word.into()).or_insert(next)
        };
        if id == next {
            self.new_words.push(word.into());
        }
        self.tokens.push(id);
        self.marks.push(mark);
        self.distinguish(word);
    }

    /// Makes `detail` count in telling documents apart, without storing it: for a number that is pushed as `#`.
    #[inline]
    pub fn distinguish(&mut self, detail: &str) {
        self.content.extend_from_slice(detail.as_bytes());
        self.content.push(0xff);
    }

    /// The number of words pushed so far, to locate one in [`Corpus::document`].
    pub fn len(&self) -> usize {
        self.tokens.len() - self.start
    }

    /// Whether no word has been pushed.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// Up to 15 bytes and their number, as two overlapping loads: a loop over them would mispredict at every word.
#[inline]
fn packed(bytes: &[u8]) -> (u64, u64) {
    let (head, tail) = match (bytes.first_chunk().zip(bytes.last_chunk()), bytes.first_chunk().zip(bytes.last_chunk()))
    {
        (Some((&head, &tail)), _) => (u64::from_le_bytes(head), u64::from_le_bytes(tail) & !0xff),
        (_, Some((&head, &tail))) => {
            (u64::from(u32::from_le_bytes(head)) << 32 | u64::from(u32::from_le_bytes(tail)), 0)
        }
        _ => (bytes.iter().fold(0, |packed, &byte| packed << 8 | u64::from(byte)), 0),
    };
    (head, tail | bytes.len() as u64)
}

impl Default for Builder {
    fn default() -> Self {
        Self::new()
    }
}

impl Builder {
    /// Starts an empty corpus.
    pub fn new() -> Self {
        let lanes = rayon::current_num_threads();
        Self {
            lanes: (0..lanes).map(|_| Document::default()).collect(),
            shared_ids: vec![Vec::new(); lanes],
            ids: HashMap::default(),
            tallies: vec![Tally::default(); FIRST_WORD as usize],
            seen: HashSet::default(),
            tokens: vec![BOUNDARY],
            marks: vec![0],
        }
    }

    /// Adds a batch, calling `read` for each item in parallel.
    ///
    /// Returns what `read` returned for the documents that were kept, in order.
    pub fn add<T: Sync, R: Send>(
        &mut self,
        batch: &[T],
        read: impl Fn(&T, &mut Document) -> R + Sync,
    ) -> Result<Vec<R>, TooLarge> {
        let share = batch.len().div_ceil(self.lanes.len()).max(1);
        let read_share = |(lane, items): (&mut Document, &[T])| -> Vec<_> {
            let read_one = |item| {
                lane.start = lane.tokens.len();
                lane.content.clear();
                let result = read(item, lane);
                (lane.start..lane.tokens.len(), xxh3_128(&lane.content), result)
            };
            items.iter().map(read_one).collect()
        };
        let shares: Vec<_> = self.lanes.par_iter_mut().zip(batch.par_chunks(share)).map(read_share).collect();

        let mut kept = Vec::new();
        for ((lane, shared_ids), documents) in self.lanes.iter_mut().zip(&mut self.shared_ids).zip(shares) {
            for word in lane.new_words.drain(..) {
                let next = self.ids.len() as u32 + FIRST_WORD;
                shared_ids.push(*self.ids.entry(word).or_insert(next));
            }
            self.tallies.resize(self.ids.len() + FIRST_WORD as usize, Tally::default());
            if self.tokens.len() + lane.tokens.len() + documents.len() > MAX_TOKENS {
                return Err(TooLarge);
            }
            for (span, content, result) in documents {
                if span.is_empty() || !self.seen.insert(content) {
                    continue;
                }
                let document = self.seen.len() as u32;
                self.tokens.extend(lane.tokens[span.clone()].iter().map(|&local| {
                    let id = shared_ids[local as usize];
                    let tally = &mut self.tallies[id as usize];
                    tally.count += 1;
                    tally.documents += u32::from(std::mem::replace(&mut tally.last_document, document) != document);
                    id
                }));
                self.tokens.push(BOUNDARY);
                self.marks.extend_from_slice(&lane.marks[span]);
                self.marks.push(0);
                kept.push(result);
            }
            lane.tokens.clear();
            lane.marks.clear();
        }
        Ok(kept)
    }

    /// Numbers the words that are in at least `min_documents` documents, and makes the others [`RARE`].
    pub fn finish(mut self, min_documents: u32) -> Corpus {
        let tally = |id: u32| self.tallies[id as usize];
        let mut frequent: Vec<_> =
            self.ids.into_iter().filter(|&(_, id)| tally(id).documents >= min_documents.max(1)).collect();
        frequent.sort_unstable_by(|a, b| (Reverse(tally(a.1).count), &a.0).cmp(&(Reverse(tally(b.1).count), &b.0)));

        let mut final_ids = vec![RARE; self.tallies.len()];
        final_ids[BOUNDARY as usize] = BOUNDARY;
        let mut words = vec![Box::default(); FIRST_WORD as usize];
        for (word, id) in frequent {
            final_ids[id as usize] = words.len() as u32;
            words.push(word);
        }
        self.tokens.par_iter_mut().zip(&mut self.marks).with_min_len(1 << 16).for_each(|(token, mark)| {
            *token = final_ids[*token as usize];
            *mark *= u8::from(*token != RARE);
        });
        Corpus::new(words, self.tokens, self.marks)
    }
}
