//! What is particular to a language. All of it is data, under `data/CODE`.

mod detect;
mod morphology;

use std::{collections::BTreeMap, fmt, sync::OnceLock};

use foldhash::HashSet;
use levnorm::{Definer, DefinerWords, Spelling};
pub(crate) use morphology::Morphology;
use notes::{Source, TokenRules, Tokenizer};
use serde::Deserialize;

use crate::{Glossary, Origin};

macro_rules! language {
    ($code:literal, $library_name:ident) => {
        Language {
            code: $code,
            library_name: whatlang::Lang::$library_name,
            rules_file: include_str!(concat!("../../data/", $code, "/language.toml")),
            words_file: include_str!(concat!("../../data/", $code, "/words.txt")),
            starter_file: include_str!(concat!("../../data/", $code, "/starter.tsv")),
            corrections_file: include_str!(concat!("../../data/", $code, "/corrections.txt")),
            rules: OnceLock::new(),
            words: OnceLock::new(),
            starter: OnceLock::new(),
        }
    };
}

static LANGUAGES: [Language; 4] =
    [language!("en", Eng), language!("sv", Swe), language!("pl", Pol), language!("ja", Jpn)];

/// A language's rules, ordinary words and starter glossary. Each is read when it is first needed.
pub struct Language {
    code: &'static str,
    library_name: whatlang::Lang,
    rules_file: &'static str,
    words_file: &'static str,
    starter_file: &'static str,
    corrections_file: &'static str,
    rules: OnceLock<Rules>,
    words: OnceLock<HashSet<&'static str>>,
    starter: OnceLock<Glossary>,
}

/// `language.toml`, whose comments explain the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rules {
    pub name: String,
    pub tokens_per_word: usize,
    #[serde(default)]
    pub discovery_weights: crate::discover::FittedOn,
    pub stop_words: WordSet,
    pub never_inside: WordSet,
    pub never_first: WordSet,
    pub never_last: WordSet,
    pub prefixes: WordSet,
    #[serde(default)]
    pub titles: WordSet,
    pub do_not_use: WordSet,
    pub dose_units: WordSet,
    #[serde(rename = "tokens", deserialize_with = "tokenizer")]
    pub tokenizer: Tokenizer,
    pub morphology: Morphology,
    pub spelling: Spelling,
    #[serde(rename = "definitions", deserialize_with = "definer")]
    pub definer: Definer,
    #[serde(default)]
    pub treebanks: BTreeMap<String, Vec<String>>,
}

fn tokenizer<'de, D: serde::Deserializer<'de>>(data: D) -> Result<Tokenizer, D::Error> {
    TokenRules::deserialize(data).map(Tokenizer::new)
}

fn definer<'de, D: serde::Deserializer<'de>>(data: D) -> Result<Definer, D::Error> {
    DefinerWords::deserialize(data).map(Definer::new)
}

/// Words that are written as one string, with spaces between them.
#[derive(Debug, Default, Deserialize)]
#[serde(from = "String")]
pub(crate) struct WordSet(HashSet<String>);

impl From<String> for WordSet {
    fn from(words: String) -> Self {
        Self(words.split_whitespace().map(String::from).collect())
    }
}

impl WordSet {
    pub(crate) fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }
}

impl Language {
    /// Every language that is built in.
    pub fn all() -> &'static [Self] {
        &LANGUAGES
    }

    /// The language with this two-letter code, in any letter case.
    pub fn from_code(code: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.code.eq_ignore_ascii_case(code))
    }

    /// English.
    pub fn english() -> &'static Self {
        &LANGUAGES[0]
    }

    /// Its ISO 639-1 code.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// Its name in English.
    pub fn name(&self) -> &str {
        &self.rules().name
    }

    /// The built-in glossary.
    pub fn starter(&'static self) -> &'static Glossary {
        self.starter.get_or_init(|| {
            let source = Source::Memory("starter.tsv".into(), self.starter_file.into());
            Glossary::read_as(&source, notes::UTF_8, Some(Origin::Starter)).expect("the starter is well formed")
        })
    }

    /// Its built-in rules for mending a tagger's systematic errors.
    pub fn corrections(&self) -> morph::Corrections {
        morph::Corrections::parse(self.corrections_file).expect("the corrections are well formed")
    }

    /// Splits its text into tokens.
    pub fn tokenizer(&self) -> &Tokenizer {
        &self.rules().tokenizer
    }

    /// Finds the abbreviations that its text defines.
    pub fn definer(&self) -> &Definer {
        &self.rules().definer
    }

    /// How its words are shortened.
    pub fn spelling(&self) -> &Spelling {
        &self.rules().spelling
    }

    /// Whether a lower-case word says nothing of a note's topic.
    pub fn is_stop_word(&self, key: &str) -> bool {
        self.rules().stop_words.has(key)
    }

    /// Whether a lower-case word is a listed word or a regular inflection of one.
    pub fn is_ordinary(&self, key: &str) -> bool {
        let words = self.words();
        words.contains(key) || self.rules().morphology.any_base(key, |base| words.contains(base))
    }

    /// Whether its script has no spaces, so that a token is less than a word.
    pub(crate) fn is_unspaced(&self) -> bool {
        self.rules().tokens_per_word > 1
    }

    pub(crate) fn words(&self) -> &HashSet<&'static str> {
        self.words.get_or_init(|| self.words_file.lines().collect())
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.rules.get_or_init(|| toml::from_str(self.rules_file).expect("the language's rules are well formed"))
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code)
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}
