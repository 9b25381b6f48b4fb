//! Splits text into sentences, and those into the words that terms are made of.

use std::ops::Range;

use foldhash::HashSet;
use notes::{Case, Kind, Token};

use crate::Language;
use crate::glossary::folded;

/// A line of this many bytes that goes on in lower case was wrapped; a shorter one is an item of a list.
const WRAPPED_LINE: usize = 60;

/// The signs that join the parts of a word.
pub(super) const HYPHENS: [char; 5] = ['-', '‐', '‑', '－', '−'];

/// A word, a number or a sign.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub span: Range<usize>,
    /// [`Kind::Dotted`] for any abbreviation with stops, but [`Kind::Word`] for the initial of `E. coli`.
    pub kind: Kind,
}

#[derive(Debug)]
pub(super) struct Splitter {
    language: &'static Language,
    /// The starter's dotted forms, in lower case and without their last stop.
    abbreviations: HashSet<String>,
}

impl Splitter {
    pub(super) fn new(language: &'static Language) -> Self {
        let dotted = language.starter().rows().filter_map(|sense| sense.short.strip_suffix('.'));
        Self { language, abbreviations: dotted.map(folded).collect() }
    }

    /// Calls `found` with each sentence.
    pub(super) fn split(&self, text: &str, mut found: impl FnMut(&[Piece])) {
        let tokens: Vec<Token> = self.language.tokenizer().tokens(text).collect();
        let (mut sentence, mut rest, mut line_start) = (Vec::new(), &tokens[..], 0);
        while let Some(first) = rest.first() {
            let (length, kind) = self.piece(text, rest);
            let span = first.start..rest[length - 1].end;
            rest = &rest[length..];
            let goes_on = || rest.first().is_some_and(|next| text[next.span()].starts_with(char::is_lowercase));
            let ends = if kind == Kind::Break {
                let line = span.start - std::mem::replace(&mut line_start, span.end);
                line < WRAPPED_LINE || text[span].matches('\n').count() > 1 || !goes_on()
            } else {
                let ends = match &text[span.clone()] {
                    "." => {
                        !goes_on() && !sentence.last().is_some_and(|last: &Piece| is_initial(&text[last.span.clone()]))
                    }
                    sign => matches!(sign, "!" | "?" | "。" | "．" | "！" | "？"),
                };
                sentence.push(Piece { span, kind });
                ends
            };
            if (ends || rest.is_empty()) && !sentence.is_empty() {
                found(&sentence);
                sentence.clear();
            }
        }
    }

    /// The number of tokens in the first piece, and its kind.
    fn piece(&self, text: &str, tokens: &[Token]) -> (usize, Kind) {
        let mut kind = tokens[0].kind;
        if !matches!(kind, Kind::Word | Kind::Number) {
            return (1, kind);
        }
        let mut length = 1;
        while let [last, joint, next, ..] = &tokens[length - 1..]
            && last.end == joint.start
            && joint.end == next.start
            && matches!(next.kind, Kind::Word | Kind::Number)
        {
            match &text[joint.span()] {
                sign if sign.starts_with(HYPHENS) => {}
                "." if self.abbreviations.contains(&folded(&text[tokens[0].start..next.end])) => kind = Kind::Dotted,
                _ => break,
            }
            length += 2;
            if kind == Kind::Number {
                kind = next.kind;
            }
        }
        let span = tokens[0].start..tokens[length - 1].end;
        let is_colon_ending =
            |next: &Token| next.start == span.end && next.span().len() > 1 && text[next.span()].starts_with(':');
        if tokens.get(length).is_some_and(is_colon_ending) {
            return (length + 1, kind);
        }
        if kind == Kind::Number || !text[span.end..].starts_with('.') {
            return (length, kind);
        }
        let before_lower_case = text[span.end + 1..].trim_start_matches(' ').starts_with(char::is_lowercase);
        match &text[span] {
            word if is_initial(word) => (length + usize::from(before_lower_case), kind),
            // Capitals are more often an acronym at the end of a sentence.
            _ if tokens[0].case == Case::Upper => (length, kind),
            word => {
                // Polish `lek.` is a physician, and `lek` a drug.
                let key = folded(word);
                let is_short =
                    self.abbreviations.contains(&key) && (before_lower_case || !self.language.words().contains(&*key));
                if is_short { (length + 1, Kind::Dotted) } else { (length, kind) }
            }
        }
    }
}

fn is_initial(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.chars().nth(1).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(code: &str, text: &str) -> Vec<String> {
        let mut sentences = Vec::new();
        Splitter::new(Language::from_code(code).unwrap()).split(text, |pieces| {
            sentences.push(pieces.iter().map(|piece| &text[piece.span.clone()]).collect::<Vec<_>>().join(" "));
        });
        sentences
    }

    #[test]
    fn abbreviations_do_not_end_sentences() {
        assert_eq!(
            split("en", "J. Doe grew E. coli approx. twice. Well"),
            ["J . Doe grew E. coli approx . twice .", "Well"]
        );
        assert_eq!(split("sv", "Tar bl.a. Waran enl. EKG:t. Mår bra"), ["Tar bl.a. Waran enl. EKG:t .", "Mår bra"]);
    }

    #[test]
    fn hyphenated_words_stay_whole() {
        assert_eq!(split("en", "NT-proBNP, IL-6 - 6-minute 2-3"), ["NT-proBNP , IL-6 - 6-minute 2-3"]);
    }

    #[test]
    fn only_a_wrapped_line_goes_on() {
        assert_eq!(split("en", "fever\ncough"), ["fever", "cough"]);
        assert_eq!(split("en", &format!("{}heart\nfailure", "very ".repeat(12))).len(), 1);
    }
}
