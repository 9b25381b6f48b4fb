//! What the finder knows of a language.

use super::chars::fold;

/// The words of one language that a [`Definer`](super::Definer) needs. Any list may be empty.
///
/// Case is ignored, except that a word all in capitals is never a lead-in or a label: it may be a short form.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DefinerWords {
    /// Words that a short form usually leaves out and that a long form does not start with: `of`, `the`, `and`.
    pub function_words: Vec<String>,
    /// Single words that may come before a form inside a bracket and are no part of it: `or`, `called`, `i.e.`.
    pub lead_ins: Vec<String>,
    /// Words that make what follows them a reference or an example, and so no short form: `table`, `see`, `e.g.`.
    pub labels: Vec<String>,
    /// Words that a short form writes as another character, each as `word:character`: `three:3`, `potassium:k`.
    /// An entry of any other shape has no effect.
    pub symbols: Vec<String>,
    /// Words that stay with the name they are hyphenated to, as digits and single letters do: `alpha`, `cis`.
    pub locants: Vec<String>,
}

/// What the lists say of one word.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Roles {
    pub function_word: bool,
    pub lead_in: bool,
    pub label: bool,
    pub locant: bool,
    pub symbol: Option<char>,
}

/// How many letters of a word [`Lexicon::roles_of`] reads: more than any listed word has.
const MAX_WORD: usize = 32;
const BUCKETS: usize = 1024;

/// [`DefinerWords`] arranged for look-up. Nearly every word is absent, and finds an empty bucket.
#[derive(Clone, Debug)]
pub(super) struct Lexicon {
    buckets: Vec<Vec<(Vec<char>, Roles)>>,
}

impl Lexicon {
    pub fn new(words: DefinerWords) -> Self {
        let mut lexicon = Self { buckets: vec![Vec::new(); BUCKETS] };
        words.function_words.iter().for_each(|word| lexicon.entry(word).function_word = true);
        words.lead_ins.iter().for_each(|word| lexicon.entry(word).lead_in = true);
        words.labels.iter().for_each(|word| lexicon.entry(word).label = true);
        words.locants.iter().for_each(|word| lexicon.entry(word).locant = true);
        for (word, symbol) in words.symbols.iter().filter_map(|entry| entry.split_once(':')) {
            if let Ok(symbol) = symbol.parse() {
                lexicon.entry(word).symbol = Some(fold(symbol));
            }
        }
        lexicon
    }

    fn entry(&mut self, word: &str) -> &mut Roles {
        let word: Vec<char> = word.chars().map(fold).collect();
        let bucket = &mut self.buckets[bucket_of(&word)];
        let index = bucket.iter().position(|(known, _)| *known == word).unwrap_or_else(|| {
            bucket.push((word, Roles::default()));
            bucket.len() - 1
        });
        &mut bucket[index].1
    }

    /// The roles of a word that is already folded.
    pub fn roles(&self, word: &[char]) -> Roles {
        self.buckets[bucket_of(word)].iter().find(|(known, _)| known == word).map_or_else(Roles::default, |e| e.1)
    }

    /// The roles of a word as the text has it. In capitals it has none: `OR` is an odds ratio.
    pub fn roles_of(&self, word: &str) -> Roles {
        if !word.contains(char::is_lowercase) && word.contains(char::is_uppercase) {
            return Roles::default();
        }
        let mut folded = ['\0'; MAX_WORD];
        let length = folded.iter_mut().zip(word.chars()).map(|(slot, c)| *slot = fold(c)).count();
        self.roles(&folded[..length])
    }
}

fn bucket_of(word: &[char]) -> usize {
    let code = |c: Option<&char>| c.map_or(0, |&c| c as usize);
    (code(word.first()) * 31 + code(word.last()) + word.len() * 211) % BUCKETS
}
