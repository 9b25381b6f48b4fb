//! A grammar's rules, as the matcher reads them.

/// Its alternatives, in order of preference.
pub(super) type Rule = Vec<Alternative>;

/// A head and what may stand around it. Matching starts at the head, so that agreement is a test against a known word.
#[derive(Clone, Debug)]
pub(super) struct Alternative {
    pub before: Vec<Item>,
    pub head: Atom,
    pub after: Vec<Item>,
}

#[derive(Clone, Debug)]
pub(super) struct Item {
    pub pattern: Pattern,
    pub optional: bool,
    pub repeated: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Pattern {
    Atom(Atom),
    /// Any of these sequences.
    Group(Vec<Vec<Item>>),
}

/// A word or an earlier rule's phrase, with tests on its head word.
#[derive(Clone, Debug)]
pub(super) struct Atom {
    pub symbol: Symbol,
    pub tests: Vec<Test>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Symbol {
    PartOfSpeech(u8),
    Literal(u32),
    Rule(usize),
}

/// A test on the bits of a word's feature values.
#[derive(Clone, Copy, Debug)]
pub(super) enum Test {
    AnyOf(u64),
    NoneOf(u64),
    Agrees { values: u64, missing: u64 },
}

impl Atom {
    pub(super) fn accepts(&self, word: u64, head: u64) -> bool {
        self.tests.iter().all(|&test| match test {
            Test::AnyOf(values) => word & values != 0,
            Test::NoneOf(values) => word & values == 0,
            Test::Agrees { values, missing } => word & head & values != 0 || (word | head) & missing != 0,
        })
    }
}
