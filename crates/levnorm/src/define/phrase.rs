//! Splits a candidate long form into words, and says what each means to an alignment.
//!
//! A *token* is what stands between spaces, and a *word* is a run of letters or of digits in it: the token
//! `2,4-dinitro-phenol` has four words.

use std::ops::Range;

use super::brackets::nesting;
use super::chars::{CharSet, fold, is_accent, is_hyphen, is_quote, is_unspaced_script};
use super::words::{Lexicon, Roles};

/// How much a word matters to a short form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Weight {
    /// The first full word of a token.
    Content,
    /// A later one: `like` in `insulin-like`.
    Part,
    /// A number, a single letter or another locant.
    Minor,
    /// A function word.
    Function,
    /// A word in a bracket that stands free: `bone mineral (BM) density`.
    Aside,
}

/// A run of letters or of digits.
#[derive(Clone, Debug)]
pub(super) struct Word {
    /// Its place in [`Phrase::letters`].
    pub letters: Range<usize>,
    pub weight: Weight,
    /// Another character that may stand for it: `3` for `three`.
    pub symbol: Option<char>,
    /// Its letters and its symbol.
    pub alphabet: CharSet,
    /// The byte at which a long form starts if this is its first word, or `None` if it cannot be.
    pub opening: Option<usize>,
    /// Whether starting there would cut a compound in two.
    pub cuts_compound: bool,
    /// Whether it is a number in figures, Arabic or Roman, and a whole token.
    pub is_bare_numeral: bool,
    /// Whether a comma or an aside interrupts the phrase just before it.
    pub follows_pause: bool,
}

/// The words of a span. The buffers are reused from one span to the next.
#[derive(Default)]
pub(super) struct Phrase {
    /// The folded letters and digits of all the words.
    pub letters: Vec<char>,
    pub words: Vec<Word>,
    /// The alphabets of all the words.
    pub alphabet: CharSet,
    /// Their first letters and their symbols.
    pub initials: CharSet,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Small,
    Capital,
    Digit,
    Unspaced,
    Mark,
}

impl Class {
    #[inline]
    fn of(c: char) -> Self {
        match c {
            'a'..='z' => Self::Small,
            ' ' => Self::Mark,
            _ if c.is_uppercase() => Self::Capital,
            _ if c.is_numeric() => Self::Digit,
            _ if is_unspaced_script(c) => Self::Unspaced,
            _ if c.is_alphabetic() || is_accent(c) => Self::Small,
            _ => Self::Mark,
        }
    }

    /// Whether a word that has reached this class goes on with `next`. Where words are not spaced, each letter is one.
    fn runs_into(self, next: Self) -> bool {
        (self == next && self != Self::Unspaced) || (self, next) == (Self::Capital, Self::Small)
    }
}

/// What has been read of the current token. A bracket, spaces and all, belongs to one token.
#[derive(Default)]
struct Token {
    start: Option<usize>,
    /// Whether it has had more than locants, such as the `2,4-` of `2,4-dinitro`.
    has_stem: bool,
    /// The punctuation just read, if any.
    mark: Option<char>,
    /// Whether a comma comes between the last word and the next.
    follows_pause: bool,
    depth: i32,
    /// If it starts with a bracket that is still open, the index of its first word.
    aside: Option<usize>,
}

impl Phrase {
    /// Replaces the contents with the words of `span`.
    pub fn read(&mut self, text: &str, span: Range<usize>, lexicon: &Lexicon) {
        self.letters.clear();
        self.words.clear();
        (self.alphabet, self.initials) = Default::default();
        let mut rest = &text[span.clone()];
        let mut token = Token::default();
        while let Some(c) = rest.chars().next() {
            let at = span.end - rest.len();
            if Class::of(c) != Class::Mark {
                rest = self.push_word(&mut token, at, rest, lexicon);
                token.mark = None;
                continue;
            }
            rest = &rest[c.len_utf8()..];
            if c.is_whitespace() && token.depth <= 0 {
                token = Token { follows_pause: token.follows_pause || token.mark == Some(','), ..Token::default() };
            } else {
                self.follow_bracket(&mut token, c, at, rest);
                token.mark = Some(c);
            }
        }
    }

    /// Adds the word that `text` starts with, which is at byte `at`, and returns what follows it.
    fn push_word<'a>(&mut self, token: &mut Token, at: usize, text: &'a str, lexicon: &Lexicon) -> &'a str {
        let first = self.letters.len();
        let (class, alphabet, rest) = self.push_letters(text);
        let letters = first..self.letters.len();
        let Roles { function_word, locant, symbol, .. } = lexicon.roles(&self.letters[letters.clone()]);
        let alphabet = symbol.map_or(alphabet, |symbol| alphabet.with(symbol));
        self.alphabet = self.alphabet.union(alphabet);
        self.initials = symbol.into_iter().fold(self.initials.with(self.letters[first]), CharSet::with);

        let is_number = class == Class::Digit || symbol.is_some_and(|symbol| symbol.is_ascii_digit());
        let is_locant = is_number || letters.len() == 1 || locant;
        // "in-hospital" and "vitamin A" only look as if they had one.
        let is_function_word = function_word
            && (token.has_stem || !rest.starts_with(is_hyphen))
            && (letters.len() > 1 || class != Class::Capital);
        let weight = match (is_function_word, is_locant, token.has_stem) {
            (true, ..) => Weight::Function,
            (_, true, _) => Weight::Minor,
            (.., true) => Weight::Part,
            _ => Weight::Content,
        };

        let is_whole_token = token.start.is_none() && rest.starts_with(char::is_whitespace);
        if class == Class::Unspaced {
            token.start = None;
        }
        let token_start = *token.start.get_or_insert(at);
        let cuts_compound = token.has_stem && token.depth == 0 && token.mark.is_some_and(divides_compound);
        let follows_apostrophe = token.has_stem && token.mark.is_some_and(is_quote);
        self.words.push(Word {
            letters,
            weight,
            symbol,
            alphabet,
            opening: (!is_function_word && !follows_apostrophe).then_some(if cuts_compound { at } else { token_start }),
            cuts_compound,
            is_bare_numeral: is_number && class != Class::Small && is_whole_token,
            follows_pause: std::mem::take(&mut token.follows_pause),
        });
        token.has_stem |= !is_locant;
        rest
    }

    /// Folds the word that `text` starts with into `letters`. Returns the class of its last letter, its alphabet and
    /// what follows it.
    fn push_letters<'a>(&mut self, text: &'a str) -> (Class, CharSet, &'a str) {
        let (mut class, mut alphabet) = (Class::Mark, CharSet::default());
        for (offset, c) in text.char_indices() {
            let next = Class::of(c);
            if offset > 0 && !class.runs_into(next) {
                return (class, alphabet, &text[offset..]);
            }
            let letter = fold(c);
            (class, alphabet) = (next, alphabet.with(letter));
            self.letters.push(letter);
        }
        (class, alphabet, "")
    }

    /// Tracks the brackets of a token. One that touches no word, unlike those of `(S)-ketamine`, is an aside.
    fn follow_bracket(&mut self, token: &mut Token, mark: char, at: usize, rest: &str) {
        let step = nesting(mark);
        token.depth += step;
        if step > 0 && token.start.is_none() {
            (token.start, token.aside) = (Some(at), Some(self.words.len()));
        } else if token.depth == 0
            && let Some(first) = token.aside.take()
            && !rest.starts_with(|c: char| c.is_alphanumeric() || is_hyphen(c))
        {
            for (index, word) in self.words[first..].iter_mut().enumerate() {
                (word.weight, word.opening, word.follows_pause) = (Weight::Aside, None, index == 0);
            }
        }
    }
}

fn divides_compound(mark: char) -> bool {
    is_hyphen(mark) || matches!(mark, '/' | ',' | '+' | '—')
}

#[cfg(test)]
mod tests {
    use super::super::DefinerWords;
    use super::Weight::*;
    use super::*;

    fn read(text: &str) -> Vec<Word> {
        let lexicon = Lexicon::new(DefinerWords { function_words: vec!["of".into()], ..DefinerWords::default() });
        let mut phrase = Phrase::default();
        phrase.read(text, 0..text.len(), &lexicon);
        phrase.words
    }

    #[test]
    fn words_are_weighed_by_their_place() {
        let weights: Vec<_> = read("loss of B12 (an aside) gut-linked").iter().map(|word| word.weight).collect();
        assert_eq!(weights, [Content, Function, Minor, Minor, Aside, Aside, Content, Part]);
    }

    #[test]
    fn a_name_opens_at_its_locants() {
        let openings: Vec<_> = read("(S)-2-amino-acid").iter().map(|word| word.opening).collect();
        assert_eq!(openings, [Some(0), Some(0), Some(0), Some(12)]);
    }
}
