//! The short forms that a note defines for itself.

use std::ops::Range;

use foldhash::HashMap;
use levnorm::Definition;

use crate::Language;
use crate::words::{NoteWords, Words};

/// A note's definitions, by the key of their first token.
#[derive(Debug, Default)]
pub(super) struct Defined<'t>(HashMap<String, Vec<Entry<'t>>>);

#[derive(Debug)]
struct Entry<'t> {
    /// Without a plural ending.
    short: &'t str,
    tokens: usize,
    /// In text order.
    definitions: Vec<Definition>,
}

/// A mention of a defined form.
pub(super) struct Use<'d> {
    pub span: Range<usize>,
    pub definition: &'d Definition,
    /// Whether the mention is plural, and whether the definition is.
    pub plural: (bool, bool),
}

/// `UTIs` is the plural of `UTI`, but `abs` is not that of `ab`.
fn singular<'t>(short: &'t str, language: &Language) -> &'t str {
    let ending = language.rules().morphology.plural_ending.as_deref();
    ending
        .and_then(|ending| short.strip_suffix(ending))
        .filter(|base| base.len() > 1 && base.ends_with(char::is_uppercase))
        .unwrap_or(short)
}

impl<'t> Defined<'t> {
    /// Keeps the definitions that `trust` accepts.
    pub(super) fn new(
        text: &'t str,
        words: &NoteWords,
        language: &Language,
        trust: impl Fn(&str, &str) -> bool,
    ) -> Self {
        let mut defined = Self::default();
        for definition in language.definer().find(text) {
            let (span, written) = (words.covering(&definition.short), &text[definition.short.clone()]);
            if span.is_empty()
                || words.bytes(&span) != definition.short
                || !trust(written, &text[definition.long.clone()])
            {
                continue;
            }
            let short = singular(written, language);
            let entries = defined.0.entry(Self::first_key(words.key(span.start), language).to_owned()).or_default();
            match entries.iter_mut().find(|entry| entry.short == short) {
                Some(entry) => entry.definitions.push(definition),
                None => entries.push(Entry { short, tokens: span.len(), definitions: vec![definition] }),
            }
        }
        defined
    }

    fn first_key<'k>(key: &'k str, language: &Language) -> &'k str {
        key.trim_end_matches(language.rules().morphology.plural_ending.as_deref().unwrap_or(" "))
    }

    /// The longest defined form at `at`, with the definition that is in force there: the last before, or else the first.
    #[inline]
    pub(super) fn at(&self, text: &str, words: &NoteWords, at: usize, language: &Language) -> Option<Use<'_>> {
        if self.0.is_empty() {
            return None;
        }
        let written =
            |entry: &Entry<'_>| (at + entry.tokens <= words.len()).then(|| words.bytes(&(at..at + entry.tokens)));
        let fitting = self
            .0
            .get(Self::first_key(words.key(at), language))?
            .iter()
            .filter_map(|entry| Some((entry, written(entry)?)));
        let (entry, bytes) = fitting
            .filter(|(entry, bytes)| singular(&text[bytes.clone()], language) == entry.short)
            .max_by_key(|it| it.0.tokens)?;
        let before = entry.definitions.partition_point(|definition| definition.short.start <= bytes.start);
        let definition = &entry.definitions[before.saturating_sub(1)];
        let plural = (bytes.len() > entry.short.len(), definition.short.len() > entry.short.len());
        Some(Use { span: at..at + entry.tokens, definition, plural })
    }
}
