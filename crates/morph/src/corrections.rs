//! Context-free rules that mend a tagger's systematic errors, as in Marciniak and Mykowiecka's Polish term extraction.

use foldhash::HashMap;

use crate::{Feature, ParseError, Pos, Sentence, Tag, TagError, Word};

/// A suffix rule leaves alone words with a shorter stem, which are seldom what it was written for.
const MIN_STEM_LETTERS: usize = 2;

/// Rules of the shape `FORM [WRONG-TAG] -> LEMMA [TAG]`, one a line. A `#` starts a comment.
///
/// ```
/// let corrections = morph::Corrections::parse("
///     płuc        -> płuco  NOUN|Case=Gen|Gender=Neut|Number=Plur
///     *ozy  ADJ   -> *oza   NOUN|Gender=Fem    # only where it was taken for an adjective
///     *itis       -> _      NOUN               # keeps the lemma
/// ")?;
/// # Ok::<(), morph::ParseError>(())
/// ```
///
/// - `FORM` matches in any case. `*ozy` matches a word with two or more letters before that suffix, and a `*` that
///   starts the lemma stands for those letters, in lower case unless the word is a proper noun.
/// - `WRONG-TAG` limits the rule to words with that part of speech and those features.
/// - `TAG` sets what it names. Other features stay if the part of speech does; case, number, gender and definiteness
///   also stay between nouns, proper nouns and adjectives.
/// - One rule applies to a word: a whole form before a suffix, a long suffix before a short one, and a later line
///   before an earlier one, so appended rules win.
#[derive(Clone, Debug)]
pub struct Corrections {
    /// A trie of the patterns, read backwards, from a node and a letter to the next node.
    edges: HashMap<(usize, char), usize>,
    /// The rules that end at each node.
    rules: Vec<Vec<Rule>>,
}

#[derive(Clone, Debug)]
struct Rule {
    is_suffix: bool,
    wrong: Option<Tag>,
    lemma: Lemma,
    right: Option<Tag>,
}

#[derive(Clone, Debug)]
enum Lemma {
    Keep,
    Whole(String),
    Ending(String),
}

impl Default for Corrections {
    fn default() -> Self {
        Self { edges: HashMap::default(), rules: vec![Vec::new()] }
    }
}

impl Corrections {
    /// Reads rules.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut corrections = Self::default();
        corrections.extend(text)?;
        Ok(corrections)
    }

    /// Reads more rules, which win over earlier ones for the same pattern. Adds none if a line is wrong.
    pub fn extend(&mut self, text: &str) -> Result<(), ParseError> {
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let rules: Vec<_> = lines.map(|(line, text)| Rule::parse(line, text)).collect::<Result<_, _>>()?;
        for (pattern, rule) in rules.into_iter().flatten() {
            let mut node = 0;
            for letter in pattern.chars().rev() {
                node = *self.edges.entry((node, fold(letter))).or_insert_with(|| {
                    self.rules.push(Vec::new());
                    self.rules.len() - 1
                });
            }
            self.rules[node].push(rule);
        }
        Ok(())
    }

    /// Corrects each word that a rule matches.
    pub fn apply(&self, sentence: &mut Sentence) {
        for index in 0..sentence.len() {
            let Some(word) = sentence.get(index) else { break };
            let Some((rule, stem)) = self.find(word) else { continue };
            let tag = rule.right.map_or(word.tag, |right| corrected(word.tag, right));
            sentence.set_tag(index, tag);
            match &rule.lemma {
                Lemma::Keep => {}
                Lemma::Whole(lemma) => sentence.set_lemma(index, 0, lemma, false),
                Lemma::Ending(ending) => sentence.set_lemma(index, stem, ending, tag.pos() != Pos::Propn),
            }
        }
    }

    /// The rule for a word, and the byte at which its match starts.
    fn find(&self, word: Word<'_>) -> Option<(&Rule, usize)> {
        let (mut node, mut found) = (0, None);
        for (start, letter) in word.form.char_indices().rev() {
            let Some(&next) = self.edges.get(&(node, fold(letter))) else { break };
            node = next;
            let fits = |rule: &&Rule| {
                let has_stem = || word.form[..start].chars().nth(MIN_STEM_LETTERS - 1).is_some();
                let matches = |tag: Tag| tag.pos() == word.tag.pos() && tag.values().all(|value| word.tag.has(value));
                (if rule.is_suffix { has_stem() } else { start == 0 }) && rule.wrong.is_none_or(matches)
            };
            found = self.rules[node].iter().rfind(fits).map(|rule| (rule, start)).or(found);
        }
        found
    }
}

impl Rule {
    /// The pattern and the rule, or `None` for a line without one.
    fn parse(line: u64, text: &str) -> Result<Option<(&str, Self)>, ParseError> {
        let syntax = |expected| ParseError::Syntax { line, expected };
        let fields: Vec<_> = text.split_whitespace().take_while(|field| !field.starts_with('#')).collect();
        let (form, wrong, lemma, right) = match fields[..] {
            [] => return Ok(None),
            [form, "->", lemma] => (form, None, lemma, None),
            [form, "->", lemma, right] => (form, None, lemma, Some(right)),
            [form, wrong, "->", lemma] => (form, Some(wrong), lemma, None),
            [form, wrong, "->", lemma, right] => (form, Some(wrong), lemma, Some(right)),
            _ => return Err(syntax("`FORM [WRONG-TAG] -> LEMMA [TAG]`")),
        };
        let suffix = form.strip_prefix('*');
        let pattern = suffix.unwrap_or(form);
        if pattern.is_empty() || pattern.contains('*') {
            return Err(syntax("a whole form, or `*` and then a suffix"));
        }
        let lemma = match lemma.strip_prefix('*') {
            Some(_) if suffix.is_none() => return Err(syntax("a whole lemma, since the form has no `*`")),
            Some(ending) => Lemma::Ending(ending.to_owned()),
            None if lemma == "_" => Lemma::Keep,
            None => Lemma::Whole(lemma.to_owned()),
        };
        let tag = |text: Option<&str>| {
            text.map(str::parse).transpose().map_err(|cause: TagError| ParseError::Tag { line, cause })
        };
        Ok(Some((pattern, Self { is_suffix: suffix.is_some(), wrong: tag(wrong)?, lemma, right: tag(right)? })))
    }
}

fn corrected(tag: Tag, right: Tag) -> Tag {
    let kept = match (tag.pos(), right.pos()) {
        (old, new) if old == new => tag,
        (old, new) if old.is_nominal() && new.is_nominal() => tag.with_pos(new).without(Feature::VerbForm),
        (_, new) => Tag::new(new),
    };
    right.values().fold(kept, Tag::with)
}

fn fold(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}
