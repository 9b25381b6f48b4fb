//! Finds the cheapest sequence of words by the Viterbi search. Ties fall as they do in MeCab.
//!
//! Whenever only one path is left open, which punctuation brings about, its words are final and the lattice is
//! emptied. So the lattice stays small however long the text is.

use std::ops::Range;

use crate::{Dictionary, characters::Rules};

/// A lattice of this many nodes is cut down to its best path, even though that may not be the best in the end.
const MOST_NODES: usize = 1 << 18;
/// The most entries that MeCab's format can give one word.
const MOST_ENTRIES: usize = 255;
/// Stands for the settled words before the lattice.
const ROOT: u32 = u32::MAX;
/// The id of a sentence's start and end.
const BOUNDARY: u16 = 0;

/// Buffers that [`Dictionary::analyse`] reuses. Keep one for each thread.
#[derive(Debug, Default)]
pub struct Scratch {
    settled: Vec<Word>,
    /// Each word of the lattice, with the node before it on its best path.
    nodes: Vec<(Word, u32)>,
    /// Paths that end beyond the current position.
    open: Vec<Path>,
    /// Paths that end at it.
    arrived: Vec<Path>,
    /// The lengths and entries of the words that start there.
    candidates: Vec<(usize, Range<u32>)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Word {
    pub start: usize,
    pub end: usize,
    pub entry: u32,
}

/// The best path up to and including a node.
#[derive(Clone, Copy, Debug)]
struct Path {
    cost: i64,
    end: usize,
    node: u32,
    right_id: u16,
}

impl Scratch {
    /// Empty buffers.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn best_path(&mut self, dictionary: &Dictionary, text: &str) -> &[Word] {
        let (entries, connections) = (&*dictionary.entries, &*dictionary.connections);
        let costs_before = |left_id: u16| {
            connections.get(usize::from(left_id) * usize::from(dictionary.header.right_ids)..).unwrap_or_default()
        };
        self.settled.clear();
        self.nodes.clear();
        self.open.clear();
        self.open.push(Path { cost: 0, end: 0, node: ROOT, right_id: BOUNDARY });

        while let Some(position) = self.open.iter().map(|path| path.end).min() {
            self.arrived.clear();
            self.arrived.extend(self.open.extract_if(.., |path| path.end == position));
            if (self.open.is_empty() && self.arrived.len() == 1) || self.nodes.len() >= MOST_NODES {
                self.restart();
            }
            let rest = text[position..].trim_ascii_start();
            if rest.is_empty() {
                break;
            }
            let start = text.len() - rest.len();
            self.look_up(dictionary, rest);
            for (len, ids) in self.candidates.iter().rev() {
                for id in ids.clone().take(MOST_ENTRIES).rev() {
                    let entry = entries.get(id as usize).copied().unwrap_or_default();
                    let (cost, before) = cheapest(&self.arrived, costs_before(entry.left_id));
                    let (end, node) = (start + len, self.nodes.len() as u32);
                    self.open.push(Path { cost: cost + i64::from(entry.cost), end, node, right_id: entry.right_id });
                    self.nodes.push((Word { start, end, entry: id }, before));
                }
            }
        }
        self.settle(cheapest(&self.arrived, costs_before(BOUNDARY)).1);
        &self.settled
    }

    /// Lists the words that may start `text`.
    fn look_up(&mut self, dictionary: &Dictionary, text: &str) {
        let candidates = &mut self.candidates;
        candidates.clear();
        let Some(first) = text.chars().next() else { return };
        dictionary.trie.prefixes(text, |len, ids| candidates.extend((!ids.is_empty()).then_some((len, ids))));

        let rules = Rules::of(first, &dictionary.characters);
        let [start, end] = dictionary.unknown.get(rules.category()).copied().unwrap_or_default();
        // Even a damaged file must offer a word, or the rest of the text would be lost.
        let guesses = if start < end { start..end } else { 0..1 };
        if candidates.is_empty() || rules.always_guesses() {
            rules.guess_lengths(text, &dictionary.characters, |len| candidates.push((len, guesses.clone())));
        }
        if candidates.is_empty() {
            candidates.push((first.len_utf8(), guesses));
        }
    }

    /// Settles the cheapest path that has arrived, and drops all others.
    fn restart(&mut self) {
        let Some(&best) = self.arrived.iter().min_by_key(|path| path.cost) else { return };
        self.settle(best.node);
        self.open.clear();
        self.arrived.clear();
        self.arrived.push(Path { node: ROOT, ..best });
    }

    /// Moves the words that lead to `node` out of the lattice, and empties it.
    fn settle(&mut self, mut node: u32) {
        let first = self.settled.len();
        while let Some(&(word, before)) = self.nodes.get(node as usize) {
            self.settled.push(word);
            node = before;
        }
        self.settled[first..].reverse();
        self.nodes.clear();
    }
}

/// The cost and last node of the path that is cheapest to continue, given a cost for each right id.
#[inline]
fn cheapest(paths: &[Path], connections: &[i16]) -> (i64, u32) {
    let connection = |path: &Path| connections.get(usize::from(path.right_id)).map_or(0, |&cost| i64::from(cost));
    let continued = paths.iter().rev().map(|path| (path.cost + connection(path), path.node));
    continued.min_by_key(|&(cost, _)| cost).unwrap_or((0, ROOT))
}
