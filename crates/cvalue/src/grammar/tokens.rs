//! Splits a grammar file into statements and tokens.

use super::error::{GrammarError, Problem};

const SIGNS: &str = "=!|@?*+()[],";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Quoted,
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    /// Without its quotes.
    pub text: &'a str,
    pub line: usize,
}

pub(super) fn statements(text: &str) -> Result<Vec<Vec<Token<'_>>>, GrammarError> {
    let mut statements: Vec<Vec<Token>> = Vec::new();
    for (text, line) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        let error = |problem| GrammarError { line, problem };
        if text.starts_with(|first: char| !first.is_whitespace() && first != '#') {
            statements.push(Vec::new());
        }
        let mut rest = text.trim_start();
        while !rest.is_empty() && !rest.starts_with('#') {
            let (kind, text, after) = first_token(rest).ok_or(error(Problem::Quotation))?;
            statements.last_mut().ok_or(error(Problem::Indented))?.push(Token { kind, text, line });
            rest = after.trim_start();
        }
    }
    Ok(statements)
}

/// The token's kind and text, and what follows it. Only a bad quotation has none.
fn first_token(text: &str) -> Option<(Kind, &str, &str)> {
    if let Some(quoted) = text.strip_prefix('"') {
        let (word, rest) = quoted.split_once('"')?;
        return (!word.is_empty() && !word.contains(char::is_whitespace)).then_some((Kind::Quoted, word, rest));
    }
    let ends_name = |next: char| next.is_whitespace() || SIGNS.contains(next) || next == '"' || next == '#';
    let (kind, length) = match text.find(ends_name).unwrap_or(text.len()) {
        0 => (Kind::Sign, if text.starts_with("!=") { 2 } else { 1 }),
        length => (Kind::Name, length),
    };
    Some((kind, &text[..length], &text[length..]))
}
