//! Regular endings: enough to know an inflected word, and to make a long form agree with its mention.

use serde::Deserialize;

use super::WordSet;

/// A shorter base is too often an accident: `bed` is not `b` + `ed`.
const LEAST_BASE: usize = 3;
/// A shorter shared stem does not make two words one.
const LEAST_STEM: usize = 4;
/// The most letters in a compound's first part.
const MAX_HEAD: usize = 24;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Morphology {
    inflections: Vec<(String, String)>,
    derivations: WordSet,
    compound_links: Vec<String>,
    citations: Vec<(String, String)>,
    plurals: Vec<(String, String)>,
    pub plural_ending: Option<String>,
    pub possessive_ending: Option<String>,
    pub after_head: WordSet,
}

impl Morphology {
    /// Whether `wanted` accepts a form that `word` could be a regular inflection of.
    pub(crate) fn any_base(&self, word: &str, wanted: impl Fn(&str) -> bool) -> bool {
        self.inflections.iter().any(|(ending, own)| {
            let Some(stem) = word.strip_suffix(ending.as_str()) else { return false };
            let mut last = stem.chars().rev();
            let undoubled = last
                .next()
                .filter(|&c| ending.len() > 1 && Some(c) == last.next())
                .map(|c| &stem[..stem.len() - c.len_utf8()]);
            let is_base = |base: &str| base.len() >= LEAST_BASE && wanted(base);
            if own.is_empty() {
                is_base(stem) || undoubled.is_some_and(is_base)
            } else {
                is_base(&format!("{stem}{own}"))
            }
        })
    }

    /// The regular inflections that `base` could have.
    pub(crate) fn inflected<'a>(&'a self, base: &'a str) -> impl Iterator<Item = String> + 'a {
        self.inflections
            .iter()
            .filter_map(move |(ending, own)| Some(format!("{}{ending}", base.strip_suffix(own.as_str())?)))
    }

    /// Whether `base` is the form that a dictionary cites `phrase` under.
    pub(crate) fn cites(&self, base: &str, phrase: &str) -> bool {
        let is_base = |(word, base): (&str, &str)| {
            word == base
                || self.citations.iter().any(|(ending, own)| {
                    word.strip_suffix(ending.as_str()).is_some_and(|stem| Some(stem) == base.strip_suffix(own.as_str()))
                })
        };
        base != phrase
            && phrase.split(' ').count() == base.split(' ').count()
            && phrase.split(' ').zip(base.split(' ')).all(is_base)
    }

    /// The byte at which `word` is most likely a compound: where both parts are commonest (Koehn and Knight, 2003).
    pub(crate) fn joint(&self, word: &str, count: impl Fn(&str) -> u32) -> Option<usize> {
        self.compound_links.first()?;
        let is_part = |part: &&str| part.chars().count() >= LEAST_BASE;
        let likelihood = |at: usize| {
            let heads =
                self.compound_links.iter().filter_map(|link| word[..at].strip_suffix(link.as_str())).filter(is_part);
            let tail =
                Some(&word[at..]).filter(|tail| tail.chars().count() >= LEAST_STEM && !self.derivations.has(tail));
            u64::from(heads.map(&count).max().unwrap_or(0)) * u64::from(tail.map_or(0, &count))
        };
        word.char_indices()
            .take(MAX_HEAD)
            .map(|(at, _)| (likelihood(at), at))
            .max()
            .filter(|best| best.0 > 0)
            .map(|best| best.1)
    }

    /// Whether two lower-case phrases are the same but for endings, hyphens and spaces.
    pub(crate) fn related(&self, a: &str, b: &str) -> bool {
        let words = |phrase| str::split(phrase, [' ', '-', ',']).filter(|word| !word.is_empty());
        let letters = |phrase| words(phrase).flat_map(str::bytes);
        words(a).count() == words(b).count() && words(a).zip(words(b)).all(|(a, b)| self.related_words(a, b))
            || letters(a).eq(letters(b))
    }

    fn related_words(&self, a: &str, b: &str) -> bool {
        let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
        let is_ending =
            |word: &str, at| word.get(at..).is_some_and(|tail| tail.is_empty() || self.derivations.has(tail));
        let least = if shared == a.len().min(b.len()) { LEAST_BASE } else { LEAST_STEM };
        a == b || (least..=shared).any(|at| is_ending(a, at) && is_ending(b, at))
    }

    /// A phrase's head word, with what comes before and after it.
    fn head<'a>(&self, phrase: &'a str) -> (&'a str, &'a str) {
        let is_head_end =
            |&(at, _): &(usize, &str)| phrase[at + 1..].split(' ').next().is_some_and(|next| self.after_head.has(next));
        phrase.split_at(phrase.match_indices(' ').find(is_head_end).map_or(phrase.len(), |(at, _)| at))
    }

    pub(crate) fn plural(&self, phrase: &str) -> String {
        let (head, rest) = self.head(phrase);
        let inflect =
            |(one, many): &(String, String)| Some(format!("{}{many}{rest}", head.strip_suffix(one.as_str())?));
        self.plurals.iter().find_map(inflect).unwrap_or_else(|| phrase.to_owned())
    }

    /// The word that `word` is the plural of, if `is_word` knows one.
    pub(crate) fn singular(&self, word: &str, is_word: impl Fn(&str) -> bool) -> Option<String> {
        let strip = |(one, many): &(String, String)| Some(format!("{}{one}", word.strip_suffix(many.as_str())?));
        self.plurals.iter().filter_map(strip).find(|singular| singular != word && is_word(singular))
    }
}

#[cfg(test)]
mod tests {
    use crate::Language;

    #[test]
    fn regular_inflections_are_ordinary_words() {
        let english = Language::english();
        assert!(["arms", "babies", "stopped", "taking", "child's"].iter().all(|word| english.is_ordinary(word)));
        assert!(!["ams", "recvd", "meds", "ass'd"].iter().any(|word| english.is_ordinary(word)));
    }

    #[test]
    fn forms_of_one_word_are_related() {
        let related = |a, b| Language::english().rules().morphology.related(a, b);
        assert!(related("vaccine", "vaccinations") && related("abdomen", "abdominal") && related("day", "days"));
        assert!(related("complains of", "complained of") && related("follow-up", "followup"));
        assert!(
            !related("hypertension", "hypotension") && !related("patient", "patent") && !related("left", "left arm")
        );
    }

    #[test]
    fn a_compound_splits_where_both_parts_are_words() {
        let count = |part: &str| u32::from(["distrikt", "sköterska", "dis"].contains(&part));
        let joint = |code, word| Language::from_code(code).unwrap().rules().morphology.joint(word, count);
        assert_eq!(
            [joint("sv", "distriktssköterska"), joint("sv", "sköterska"), joint("en", "distriktsköterska")],
            [Some(9), None, None]
        );
    }

    #[test]
    fn number_goes_on_the_head() {
        let morphology = &Language::english().rules().morphology;
        let plurals =
            ["antibody", "x-ray", "shortness of breath", "diagnosis", "hours"].map(|one| morphology.plural(one));
        assert_eq!(plurals, ["antibodies", "x-rays", "shortnesses of breath", "diagnoses", "hours"]);
        assert_eq!(morphology.singular("hours", |word| word == "hour").as_deref(), Some("hour"));
    }
}
