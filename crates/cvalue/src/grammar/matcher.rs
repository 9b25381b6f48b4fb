//! Runs the cascade: each rule's phrases go into a chart, which later rules read.
//!
//! A phrase grows outwards from its head, and all the distances that it can reach are one set of bits. Since a phrase
//! has at most [`Candidates::MAX_WORDS`] words, time is linear in the sentence.

use super::rules::{Alternative, Atom, Item, Pattern, Rule, Symbol};
use super::vocabulary::Word;
use crate::Candidates;

/// A grammatical span of a sentence. Positions count words from the sentence's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    /// Its first word.
    pub start: u32,
    /// The word after its last.
    pub end: u32,
    /// Its head word.
    pub head: u32,
    /// Whether no other match contains it. Maximal matches can overlap.
    pub maximal: bool,
}

/// Finds a [`Grammar`](crate::Grammar)'s phrases, and reuses its memory from sentence to sentence.
#[derive(Clone, Debug)]
pub struct Matcher<'a> {
    rules: &'a [Rule],
    /// A row for each rule, with a cell for each word.
    cells: Vec<Cell>,
    matches: Vec<Match>,
}

/// A set of numbers of words, in which bit `n` stands for `n`.
type Lengths = u32;

fn each(mut lengths: Lengths) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let length = (lengths != 0).then(|| lengths.trailing_zeros() as usize)?;
        lengths &= lengths - 1;
        Some(length)
    })
}

fn up_to(length: usize) -> Lengths {
    (2 << length) - 1
}

/// One rule's phrases at one word.
#[derive(Clone, Copy, Debug, Default)]
struct Cell {
    starting: Lengths,
    ending: Lengths,
    /// How far into each phrase that starts here its head is.
    heads: [u8; Candidates::MAX_WORDS],
}

impl<'a> Matcher<'a> {
    pub(super) fn new(rules: &'a [Rule]) -> Self {
        Self { rules, cells: Vec::new(), matches: Vec::new() }
    }

    /// Every grammatical span of up to [`Candidates::MAX_WORDS`] words, nested ones included, by start and then longest
    /// first.
    pub fn find(&mut self, words: &[Word]) -> &[Match] {
        self.cells.clear();
        self.cells.resize(self.rules.len() * words.len(), Cell::default());
        for (number, rule) in self.rules.iter().enumerate() {
            let (earlier, row) = self.cells.split_at_mut(number * words.len());
            let chart = Chart { words, cells: earlier };
            rule.iter().for_each(|alternative| chart.apply(alternative, row));
        }

        self.matches.clear();
        let mut reached = 0;
        for (cell, start) in self.cells[self.cells.len() - words.len()..].iter().zip(0..) {
            let mut lengths = cell.starting;
            while let Some(length) = lengths.checked_ilog2() {
                let (end, head) = (start + length, start + u32::from(cell.heads[length as usize - 1]));
                self.matches.push(Match { start, end, head, maximal: end > reached });
                reached = reached.max(end);
                lengths ^= 1 << length;
            }
        }
        &self.matches
    }
}

/// A sentence, and the phrases of the rules that have run.
struct Chart<'a> {
    words: &'a [Word],
    cells: &'a [Cell],
}

impl Chart<'_> {
    fn apply(&self, alternative: &Alternative, row: &mut [Cell]) {
        for start in 0..self.words.len() {
            for length in each(self.lengths::<RIGHT>(alternative.head.symbol, start)) {
                let head = self.head(alternative.head.symbol, start, length);
                let values = self.words[head].tag.values;
                if !alternative.head.accepts(values, values) {
                    continue;
                }
                let (end, room) = (start + length, Candidates::MAX_WORDS - length);
                let left = Growth::<LEFT> { chart: self, head: values, edge: start, room: room.min(start) };
                let right =
                    Growth::<RIGHT> { chart: self, head: values, edge: end, room: room.min(self.words.len() - end) };
                let afters = right.sequence(&alternative.after, 1);
                for before in each(left.sequence(&alternative.before, Lengths::from(afters != 0))) {
                    let first = start - before;
                    let new = (afters & up_to(room - before)) << (before + length) & !row[first].starting;
                    row[first].starting |= new;
                    for words in each(new) {
                        row[first].heads[words - 1] = (head - first) as u8;
                        row[first + words - 1].ending |= 1 << words;
                    }
                }
            }
        }
    }

    /// The lengths of the symbol's phrases that start at a word, or to the left, that end at it.
    fn lengths<const SIDE: bool>(&self, symbol: Symbol, word: usize) -> Lengths {
        match symbol {
            Symbol::PartOfSpeech(wanted) => Lengths::from(self.words[word].tag.part_of_speech == Some(wanted)) << 1,
            Symbol::Literal(wanted) => Lengths::from(self.words[word].literals.contains(&Some(wanted))) << 1,
            Symbol::Rule(rule) if SIDE == RIGHT => self.cell(rule, word).starting,
            Symbol::Rule(rule) => self.cell(rule, word).ending,
        }
    }

    fn head(&self, symbol: Symbol, start: usize, length: usize) -> usize {
        match symbol {
            Symbol::Rule(rule) => start + usize::from(self.cell(rule, start).heads[length - 1]),
            Symbol::PartOfSpeech(_) | Symbol::Literal(_) => start,
        }
    }

    fn cell(&self, rule: usize, word: usize) -> &Cell {
        &self.cells[rule * self.words.len() + word]
    }
}

const LEFT: bool = false;
const RIGHT: bool = true;

/// A phrase growing on one side. Each method takes the distances reached so far, and gives those after its pattern.
struct Growth<'a, const SIDE: bool> {
    chart: &'a Chart<'a>,
    /// The head word's feature values.
    head: u64,
    /// The gap between words that distances are measured from.
    edge: usize,
    /// The greatest distance.
    room: usize,
}

impl<const SIDE: bool> Growth<'_, SIDE> {
    fn sequence(&self, items: &[Item], from: Lengths) -> Lengths {
        let step = |from, item| (from != 0).then(|| self.item(item, from));
        if SIDE == RIGHT { items.iter().try_fold(from, step) } else { items.iter().try_rfold(from, step) }.unwrap_or(0)
    }

    fn item(&self, item: &Item, from: Lengths) -> Lengths {
        let mut reached = if item.optional { from } else { 0 };
        let mut frontier = from;
        loop {
            frontier = self.pattern(&item.pattern, frontier) & !reached;
            reached |= frontier;
            if frontier == 0 || !item.repeated {
                return reached;
            }
        }
    }

    fn pattern(&self, pattern: &Pattern, from: Lengths) -> Lengths {
        match pattern {
            Pattern::Atom(atom) => each(from & !(1 << self.room)).fold(0, |all, from| all | self.atom(atom, from)),
            Pattern::Group(sequences) => sequences.iter().fold(0, |all, items| all | self.sequence(items, from)),
        }
    }

    fn atom(&self, atom: &Atom, distance: usize) -> Lengths {
        let next = if SIDE == RIGHT { self.edge + distance } else { self.edge - distance - 1 };
        let passes = |&length: &usize| {
            let head = self.chart.head(atom.symbol, if SIDE == RIGHT { next } else { next + 1 - length }, length);
            atom.accepts(self.chart.words[head].tag.values, self.head)
        };
        let lengths = self.chart.lengths::<SIDE>(atom.symbol, next) & up_to(self.room - distance);
        if atom.tests.is_empty() {
            return lengths << distance;
        }
        each(lengths).filter(passes).map(|length| 1 << (distance + length)).sum()
    }
}
