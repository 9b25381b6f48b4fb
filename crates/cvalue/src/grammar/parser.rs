//! Reads a grammar file by recursive descent.

use std::collections::VecDeque;

use super::Grammar;
use super::error::{GrammarError, Problem};
use super::rules::{Alternative, Atom, Item, Pattern, Rule, Symbol, Test};
use super::tokens::{self, Kind, Token};
use super::vocabulary::{self, Vocabulary};

/// Bounds the stack, and the work that repetitions inside repetitions can ask for.
pub(super) const MAX_DEPTH: usize = 3;
/// Bounds the matcher's memory for a word.
pub(super) const MAX_RULES: usize = 256;

type Parsed<T> = Result<T, GrammarError>;

pub(super) fn parse(text: &str) -> Parsed<Grammar> {
    let mut parser = Parser { line: 1, ..Parser::default() };
    for statement in tokens::statements(text)? {
        parser.tokens = statement.into();
        parser.statement()?;
    }
    if parser.rule_names.last() != Some(&"term") {
        return Err(parser.error(Problem::NoTerm));
    }
    Ok(Grammar { vocabulary: parser.vocabulary, rules: parser.rules })
}

#[derive(Default)]
struct Parser<'a> {
    /// The rest of the statement.
    tokens: VecDeque<Token<'a>>,
    /// That of the last token taken.
    line: usize,
    vocabulary: Vocabulary,
    rule_names: Vec<&'a str>,
    rules: Vec<Rule>,
}

fn is_capitals(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_uppercase())
}

impl<'a> Parser<'a> {
    fn statement(&mut self) -> Parsed<()> {
        match self.name("`feature`, `ignore` or a rule's name")? {
            "feature" => self.feature(),
            "ignore" => self.ignore(),
            name => self.rule(name),
        }
    }

    fn feature(&mut self) -> Parsed<()> {
        let name = self.name("a feature's name")?;
        if self.vocabulary.feature(name).is_some() {
            return Err(self.error(Problem::Duplicate(name.to_owned())));
        }
        let mut values = Vec::new();
        while values.is_empty() || !self.tokens.is_empty() {
            values.push(self.name("values with spaces between them")?.to_owned());
        }
        if self.vocabulary.declare(name, values) { Ok(()) } else { Err(self.error(Problem::TooManyValues)) }
    }

    fn ignore(&mut self) -> Parsed<()> {
        while !self.tokens.is_empty() {
            let word = self.expect("words with spaces between them", |token| token.kind != Kind::Sign)?;
            self.literal(word.text, true)?;
        }
        Ok(())
    }

    fn rule(&mut self, name: &'a str) -> Parsed<()> {
        self.sign("=", "`=` after the rule's name")?;
        if is_capitals(name) {
            return Err(self.error(Problem::RuleName(name.to_owned())));
        } else if self.rule_names.contains(&name) {
            return Err(self.error(Problem::Duplicate(name.to_owned())));
        } else if self.rules.len() == MAX_RULES {
            return Err(self.error(Problem::TooManyRules));
        }
        let mut rule = vec![self.alternative()?];
        while !self.tokens.is_empty() {
            self.sign("|", "`|` or another item")?;
            rule.push(self.alternative()?);
        }
        self.rule_names.push(name);
        self.rules.push(rule);
        Ok(())
    }

    fn alternative(&mut self) -> Parsed<Alternative> {
        let (mut before, mut heads) = (Vec::new(), Vec::new());
        while before.is_empty() || !self.ends_sequence() {
            if self.take("@") {
                heads.push(before.len());
            }
            before.push(self.item(0)?);
        }
        let after = match heads[..] {
            [head] => before.split_off(head + 1),
            [] if before.len() == 1 => Vec::new(),
            _ => return Err(self.error(Problem::Heads)),
        };
        match before.pop() {
            Some(Item { pattern: Pattern::Atom(head), optional: false, repeated: false }) => {
                Ok(Alternative { before, head, after })
            }
            _ => Err(self.error(Problem::CompoundHead)),
        }
    }

    fn item(&mut self, depth: usize) -> Parsed<Item> {
        let pattern = if self.take("(") { self.group(depth + 1)? } else { Pattern::Atom(self.atom()?) };
        let quantifier = ["?", "*", "+"].into_iter().find(|sign| self.take(sign));
        let (optional, repeated) = (matches!(quantifier, Some("?" | "*")), matches!(quantifier, Some("*" | "+")));
        Ok(Item { pattern, optional, repeated })
    }

    fn group(&mut self, depth: usize) -> Parsed<Pattern> {
        if depth > MAX_DEPTH {
            return Err(self.error(Problem::TooDeep));
        }
        let mut sequences = Vec::new();
        while sequences.is_empty() || self.take("|") {
            let mut sequence = Vec::new();
            while sequence.is_empty() || !self.ends_sequence() {
                if self.take("@") {
                    return Err(self.error(Problem::NestedHead));
                }
                sequence.push(self.item(depth)?);
            }
            sequences.push(sequence);
        }
        self.sign(")", "`)`")?;
        Ok(Pattern::Group(sequences))
    }

    fn atom(&mut self) -> Parsed<Atom> {
        let wanted = "a part of speech, a rule or a quoted word";
        let Token { kind, text, .. } = self.expect(wanted, |token| token.kind != Kind::Sign)?;
        let symbol = if kind == Kind::Quoted {
            Symbol::Literal(self.literal(text, false)?)
        } else if is_capitals(text) {
            let known = vocabulary::part_of_speech(text);
            Symbol::PartOfSpeech(known.ok_or_else(|| self.error(Problem::UnknownPartOfSpeech(text.to_owned())))?)
        } else {
            let known = self.rule_names.iter().position(|&name| name == text);
            Symbol::Rule(known.ok_or_else(|| self.error(Problem::UnknownRule(text.to_owned())))?)
        };
        let mut tests = Vec::new();
        if self.take("[") {
            while !self.take("]") {
                tests.push(self.test()?);
            }
        }
        Ok(Atom { symbol, tests })
    }

    fn literal(&mut self, word: &str, ignored: bool) -> Parsed<u32> {
        self.vocabulary.add_literal(word, ignored).ok_or_else(|| self.error(Problem::LongWord))
    }

    fn test(&mut self) -> Parsed<Test> {
        let name = self.name("`]` or a test such as `Case=Gen`")?;
        let feature = self.vocabulary.feature(name).cloned();
        let feature = feature.ok_or_else(|| self.error(Problem::UnknownFeature(name.to_owned())))?;
        let negated = self.take("!=");
        if !negated {
            self.sign("=", "`=` or `!=`")?;
            if self.take("@") {
                return Ok(Test::Agrees { values: feature.all_values(), missing: feature.missing });
            }
        }
        let mut values = 0;
        while values == 0 || self.take(",") {
            let value = self.name("a value of the feature")?;
            let bit = if value == "_" { Some(feature.missing) } else { feature.bit(value) };
            let unknown = || Problem::UnknownValue { feature: name.to_owned(), value: value.to_owned() };
            values |= bit.ok_or_else(|| self.error(unknown()))?;
        }
        Ok(if negated { Test::NoneOf(values) } else { Test::AnyOf(values) })
    }

    fn ends_sequence(&self) -> bool {
        self.tokens.front().is_none_or(|token| token.kind == Kind::Sign && matches!(token.text, "|" | ")"))
    }

    /// Takes the sign if it is next.
    fn take(&mut self, sign: &str) -> bool {
        let taken = self.tokens.pop_front_if(|token| token.kind == Kind::Sign && token.text == sign);
        taken.inspect(|token| self.line = token.line).is_some()
    }

    fn sign(&mut self, sign: &str, wanted: &'static str) -> Parsed<()> {
        self.expect(wanted, |token| token.kind == Kind::Sign && token.text == sign).map(drop)
    }

    fn name(&mut self, wanted: &'static str) -> Parsed<&'a str> {
        Ok(self.expect(wanted, |token| token.kind == Kind::Name)?.text)
    }

    fn expect(&mut self, wanted: &'static str, fits: impl Fn(Token) -> bool) -> Parsed<Token<'a>> {
        let token = self.tokens.pop_front().ok_or_else(|| self.error(Problem::Unfinished(wanted)))?;
        self.line = token.line;
        if fits(token) {
            Ok(token)
        } else {
            Err(self.error(Problem::Unexpected { wanted, found: token.text.to_owned() }))
        }
    }

    fn error(&self, problem: Problem) -> GrammarError {
        GrammarError { line: self.line, problem }
    }
}
