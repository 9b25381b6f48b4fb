//! Whether a word looks like shorthand, from its spelling and habits alone.

use corpus::Corpus;
use foldhash::HashMap;

use super::vocabulary::{Habits, MAX_LETTERS};
use crate::Language;

/// An ordinary word that is written in capitals this often is an acronym that happens to spell it.
const ACRONYM_CAPITALS: f32 = 0.7;

/// Describes the words of one corpus for the "is shorthand" model.
pub(super) struct Describer<'a> {
    corpus: &'a Corpus,
    language: &'a Language,
    /// Counts of letter pairs and triples in the ordinary words.
    grams: HashMap<[char; 3], f32>,
}

pub(super) fn letter_count(key: &str) -> usize {
    key.chars().filter(|c| c.is_alphanumeric()).count()
}

/// Whether a word is worth finding long forms for. Ordinary words are left alone.
pub(super) fn is_suspect(key: &str, habits: &Habits) -> bool {
    let is_acronym = habits.capitals > ACRONYM_CAPITALS;
    habits.is_word
        && letter_count(key) <= MAX_LETTERS
        && (is_acronym || !habits.is_ordinary && habits.misspells.is_none())
}

fn trigrams(word: &str) -> impl Iterator<Item = [char; 3]> + '_ {
    word.chars().chain(['$']).scan(['^'; 3], |gram, next| {
        *gram = [gram[1], gram[2], next];
        Some(*gram)
    })
}

impl<'a> Describer<'a> {
    pub(super) fn new(corpus: &'a Corpus, language: &'a Language) -> Self {
        let mut grams = HashMap::default();
        for [a, b, c] in language.words().iter().flat_map(|word| trigrams(word)) {
            [[a, b, c], [a, b, '*'], ['*', b, c], ['*', b, '*']]
                .into_iter()
                .for_each(|gram| *grams.entry(gram).or_default() += 1.0);
        }
        Self { corpus, language, grams }
    }

    /// The log-probability of each letter as one of an ordinary word.
    fn letter_odds(&self, key: &str) -> Vec<f32> {
        // A listed word is left out of its own counts, or it would look more ordinary than an unlisted one can.
        let own = f32::from(self.language.words().contains(key));
        let count = |gram| (self.grams.get(&gram).copied().unwrap_or(0.0) - own).max(0.0);
        let odds = |[a, b, c]: [char; 3]| {
            let pair = (count(['*', b, c]) + 0.1) / (count(['*', b, '*']) + 3.0);
            ((count([a, b, c]) + 4.0 * pair) / (count([a, b, '*']) + 4.0)).ln()
        };
        trigrams(key).map(odds).collect()
    }

    /// `None` for what is too long to be shorthand, or no word at all.
    pub(super) fn features(&self, id: u32, habits: &Habits) -> Option<Vec<(&'static str, f32)>> {
        let key = self.corpus.word(id);
        let letters = Some(letter_count(key)).filter(|&letters| habits.is_word && letters <= MAX_LETTERS)?;
        let odds = self.letter_odds(key);
        let vowels = key.chars().filter(|&c| self.language.spelling().vowels.contains(c)).count();
        let inflections = self.language.rules().morphology.inflected(key).filter(|form| self.corpus.id(form).is_some());
        Some(vec![
            ("bias", 1.0),
            (
                ["1 letter", "2 letters", "3 letters", "4 letters", "5 letters", "6 letters", "7 letters"]
                    [letters.clamp(1, 7) - 1],
                1.0,
            ),
            ("no vowel", f32::from(vowels == 0)),
            ("vowels", vowels as f32 / letters.max(1) as f32),
            ("not just letters", f32::from(!key.chars().all(char::is_alphabetic))),
            ("mean letter odds", odds.iter().sum::<f32>() / odds.len() as f32),
            ("worst letter odds", odds.iter().copied().fold(0.0, f32::min)),
            ("ending odds", odds[odds.len() - 1]),
            ("inflections", inflections.count().min(4) as f32),
            ("frequency", (self.corpus.count(id) as f32).ln() / 5.0),
            ("capitals", habits.capitals),
            ("titled", habits.titled),
            ("dotted", habits.dotted),
            ("before a stop", habits.before_stop.sqrt()),
            ("after a number", habits.after_number),
            ("hyphened", habits.hyphened),
            ("telegraphic", habits.telegraphic),
        ])
    }
}
