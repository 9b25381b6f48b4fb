//! A cascade of rules over tags, which finds the phrases of a sentence.

mod error;
mod matcher;
mod parser;
mod rules;
mod tokens;
mod vocabulary;

pub use error::GrammarError;
pub use matcher::{Match, Matcher};
use rules::Rule;
use vocabulary::Vocabulary;
pub use vocabulary::{Tag, Word};

/// Says which spans of a tagged sentence are phrases.
///
/// ```
/// let grammar = cvalue::Grammar::parse(
///     "feature Case Nom Gen
/// group = @NOUN ADJ[Case=@]*
/// term = @group group[Case=Gen]*",
/// )?;
/// let tagged =
///     [("biopsja", "biopsja", "NOUN|Case=Nom"), ("nerki", "nerka", "NOUN|Case=Gen"), ("lewej", "lewy", "ADJ|Case=Gen")];
/// let words = tagged.map(|(form, lemma, tag)| grammar.word(form, lemma, grammar.tag(tag)));
/// let spans: Vec<_> = grammar.matcher().find(&words).iter().map(|found| found.start..found.end).collect();
/// assert_eq!(spans, [0..3, 0..2, 0..1, 1..3, 1..2]);
/// # Ok::<(), cvalue::GrammarError>(())
/// ```
///
/// A statement starts in the first column, indented lines continue it, and `#` starts a comment.
///
/// | Syntax | Meaning |
/// |---|---|
/// | `feature Case Nom Gen` | Declares a feature and its values. |
/// | `ignore czas cel` | These forms or lemmas match only where a rule quotes them. |
/// | `name = a \| b` | A rule, which may use those above it. The last is `term`, which gives the phrases. |
/// | `NOUN` | A word with this UD part of speech, or `WORD` or `STOP`. |
/// | `"of"` | A word with this form or lemma, in any letter case. |
/// | `@a` | The head. An alternative of several items has one, and takes its features from it. |
/// | `a?` `a*` `a+` `(a b \| c)` | Optional, repeated and grouped items. |
/// | `a[Case=Gen,_ Number!=Plur]` | Tests on the head word of `a`. `_` is a missing or undeclared value. |
/// | `a[Case=@]` | Agrees with the head. A missing value agrees with any. |
///
/// Where a rule matches a span in several ways, the first alternative gives its head.
#[derive(Clone, Debug)]
pub struct Grammar {
    vocabulary: Vocabulary,
    /// Each uses only earlier ones, and the last gives the phrases.
    rules: Vec<Rule>,
}

impl Grammar {
    /// The names of the built-in grammars.
    pub const NAMES: [&str; 6] = ["en", "ja", "pl", "pl-paper", "sv", "untagged"];

    /// Reads the text of a grammar file.
    pub fn parse(text: &str) -> Result<Self, GrammarError> {
        parser::parse(text)
    }

    /// The built-in grammar with one of the [`Self::NAMES`].
    pub fn builtin(name: &str) -> Option<Self> {
        Self::parse(Self::builtin_text(name)?).ok()
    }

    /// The file of a built-in grammar, for a user to copy and change.
    pub fn builtin_text(name: &str) -> Option<&'static str> {
        Some(match name {
            "en" => include_str!("../../grammars/en.txt"),
            "ja" => include_str!("../../grammars/ja.txt"),
            "pl" => include_str!("../../grammars/pl.txt"),
            "pl-paper" => include_str!("../../grammars/pl-paper.txt"),
            "sv" => include_str!("../../grammars/sv.txt"),
            "untagged" => include_str!("../../grammars/untagged.txt"),
            _ => return None,
        })
    }

    /// Interns a tag such as `NOUN|Case=Gen|Number=Sing`. What the grammar does not know is dropped.
    pub fn tag(&self, tag: &str) -> Tag {
        self.vocabulary.tag(tag)
    }

    /// Interns a word, whose tag must come from this grammar.
    pub fn word(&self, form: &str, lemma: &str, tag: Tag) -> Word {
        self.vocabulary.word(form, lemma, tag)
    }

    /// A matcher, to be kept for many sentences on one thread.
    pub fn matcher(&self) -> Matcher<'_> {
        Matcher::new(&self.rules)
    }
}
