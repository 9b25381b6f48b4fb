//! What can be wrong with a grammar file.

use super::parser::{MAX_DEPTH, MAX_RULES};
use super::vocabulary::{MAX_LITERAL_BYTES, MAX_VALUES, PARTS_OF_SPEECH};

/// A mistake in a grammar file. Its message gives the line and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct GrammarError {
    pub(super) line: usize,
    pub(super) problem: Problem,
}

impl GrammarError {
    /// The line, counted from one.
    pub fn line(&self) -> usize {
        self.line
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Problem {
    #[error("write {wanted} in place of `{found}`")]
    Unexpected { wanted: &'static str, found: String },
    #[error("the statement is unfinished; add {0}, and indent any line that continues it")]
    Unfinished(&'static str),
    #[error("a quotation must hold one word; write it as \"word\"")]
    Quotation,
    #[error("a word is over {MAX_LITERAL_BYTES} bytes long; put spaces between words")]
    LongWord,
    #[error("an indented line continues a statement, and none is above; remove the indentation")]
    Indented,
    #[error("`{0}` is not a rule; define it above this line, since a rule can use only earlier ones")]
    UnknownRule(String),
    #[error("`{0}` is not a part of speech; use one of {known}", known = PARTS_OF_SPEECH.join(", "))]
    UnknownPartOfSpeech(String),
    #[error("`{0}` is not a feature; declare it above this line, as `feature {0}` and its values")]
    UnknownFeature(String),
    #[error("`{value}` is not a value of {feature}; add it to the line `feature {feature}`")]
    UnknownValue { feature: String, value: String },
    #[error("`{0}` is defined twice; merge the definitions or rename one")]
    Duplicate(String),
    #[error("`{0}` looks like a part of speech; name the rule in lower case")]
    RuleName(String),
    #[error("an alternative needs one head; put `@` before exactly one of its items")]
    Heads,
    #[error("the head must be one word or rule that occurs once; move `?`, `*`, `+` or parentheses to another item")]
    CompoundHead,
    #[error("the head cannot be inside parentheses; make them a rule of their own")]
    NestedHead,
    #[error("parentheses nest over {MAX_DEPTH} deep; make the inner ones a rule of their own")]
    TooDeep,
    #[error("there are over {MAX_RULES} rules; merge some with `|`")]
    TooManyRules,
    #[error("the features have over {MAX_VALUES} values, counting one `_` each; remove those that no rule needs")]
    TooManyValues,
    #[error("the last rule must be `term`, which gives the phrases; end with one such as `term = ADJ* @NOUN`")]
    NoTerm,
}
