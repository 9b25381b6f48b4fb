//! Which language some text is in.

use notes::Kind;

use super::Language;
use crate::Error;

/// More text than this decides nothing more.
const SAMPLE_BYTES: usize = 8000;
/// With this many bytes, letter statistics can be trusted.
const LONG_BYTES: usize = 400;
/// A language must know this many times as many of the words as the next, and this share of a longer text's.
const LEAD: f32 = 1.15;
const LEAST_SHARE: f32 = 0.3;
const FEW_WORDS: usize = 8;

/// A word as it is written, and its key.
type Word<'a> = (&'a str, String);

impl Language {
    /// The language of some notes, judged from a sample that is spread over them.
    ///
    /// Letter statistics decide for long text, and for a line such as `pt c/o SOB` the words that each language knows.
    /// Text with no word of any language, which none would expand, is taken as English.
    pub fn detect(texts: &[impl AsRef<str>]) -> Result<&'static Self, Error> {
        let texts: Vec<&str> = texts.iter().map(AsRef::as_ref).filter(|text| !text.is_empty()).collect();
        let picked = crate::words::spaced(&texts, 40);
        let each = SAMPLE_BYTES / picked.len().max(1);
        let sample = picked.map(|text| &text[..text.floor_char_boundary(each)]).collect::<Vec<_>>().join("\n");

        let tokens: Vec<_> = notes::Tokenizer::default().tokens(&sample).collect();
        let glyphs = tokens.iter().filter(|token| token.kind == Kind::Glyph).count();
        let word = |token: &notes::Token| (&sample[token.span()], crate::key_of(&sample[token.span()]));
        let keys: Vec<Word<'_>> =
            tokens.iter().filter(|token| token.is_word()).map(word).filter(|word| word.1.len() > 1).collect();
        let (unspaced, spaced): (Vec<_>, Vec<_>) =
            Self::all().iter().partition(|language| language.library_name == whatlang::Lang::Jpn);
        // Kanji alone may be a name or Chinese, so without hiragana they must be most of the text.
        if glyphs > if sample.contains(|c| ('ぁ'..='ゖ').contains(&c)) { keys.len() / 4 } else { keys.len() } {
            return Ok(unspaced[0]);
        }
        let named = Some(&sample).filter(|_| keys.len() >= FEW_WORDS).and_then(|sample| whatlang::detect(sample));
        let by_name = named
            .as_ref()
            .and_then(|info| spaced.iter().copied().find(|language| language.library_name == info.lang()));
        match by_name {
            Some(language) if sample.len() >= LONG_BYTES && named.as_ref().is_some_and(whatlang::Info::is_reliable) => {
                Ok(language)
            }
            _ => by_coverage(&keys, &spaced, named.is_some() && by_name.is_none()),
        }
    }

    /// Whether a note's first words are plainly those of another language, whose shorthand means other things.
    pub(crate) fn is_foreign<'a>(&self, keys: impl Iterator<Item = &'a str> + Clone) -> bool {
        let keys = keys.filter(|key| key.len() > 1 && key.starts_with(char::is_alphabetic)).take(3 * FEW_WORDS);
        let own = keys.clone().filter(|key| self.words().contains(key)).count();
        let others = || Self::all().iter().filter(|other| *other != self && other.library_name != whatlang::Lang::Jpn);
        self.library_name != whatlang::Lang::Jpn
            && 2 * own + 3 <= keys.clone().count()
            && others().any(|other| keys.clone().filter(|key| other.lists(key)).count() >= 2 * own + 3)
    }

    /// Whether a word is listed, without building the table that many look-ups would be worth.
    fn lists(&self, key: &str) -> bool {
        let mut lines = self.words_file.as_bytes();
        while !lines.is_empty() {
            let start = lines[..lines.len() / 2].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
            let line = lines[start..].split(|&byte| byte == b'\n').next().unwrap_or_default();
            lines = match line.cmp(key.as_bytes()) {
                std::cmp::Ordering::Equal => return true,
                std::cmp::Ordering::Less => lines.get(start + line.len() + 1..).unwrap_or_default(),
                std::cmp::Ordering::Greater => &lines[..start],
            };
        }
        false
    }
}

/// `seems_foreign` is the library's word that the text is in none of the languages, which shorthand can also cause.
fn by_coverage(
    words: &[Word<'_>],
    languages: &[&'static Language],
    seems_foreign: bool,
) -> Result<&'static Language, Error> {
    let ranked = |knows: &dyn Fn(&'static Language, &Word<'_>) -> f32| {
        let known =
            |&language: &&'static Language| (words.iter().map(|word| knows(language, word)).sum::<f32>(), language);
        let mut ranked: Vec<_> = languages.iter().map(known).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        (ranked[0].0, ranked[1].0, ranked[0].1)
    };
    let least = words.len() as f32 * if seems_foreign { 2.0 * LEAST_SHARE } else { LEAST_SHARE };
    // Plain words often settle it, and then no starter need be read.
    let (best, next, language) = ranked(&|language, (_, key)| language.lists(key).into());
    if best >= 2.0 * next + 2.0 && best >= least {
        return Ok(language);
    }
    // Shorthand counts for more where it is written as the language writes it.
    let (best, next, language) = ranked(&|language, (written, key)| match language.starter().senses(key) {
        _ if language.is_ordinary(key) => 1.0,
        [] => 0.0,
        senses if senses.iter().any(|sense| sense.short.replace('.', "") == written.replace('.', "")) => 1.0,
        _ => 0.6,
    });
    let has_shorthand =
        || languages.iter().any(|language| words.iter().any(|word| !language.starter().senses(&word.1).is_empty()));
    match best > LEAD * next && (words.len() < FEW_WORDS || best >= least) {
        true => Ok(language),
        false if words.len() < FEW_WORDS && !has_shorthand() => Ok(Language::english()),
        false => Err(Error::UnclearLanguage),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(text: &str) -> Option<&'static str> {
        Language::detect(&[text]).ok().map(Language::code)
    }

    #[test]
    fn a_line_of_shorthand_is_enough() {
        let lines =
            ["pt c/o SOB", "Pat inkom m bröstsmärta, EKG ua", "Ból ok. 3 dni, RR 120/80", "胸部CT施行", "", "QZX 12"];
        assert_eq!(lines.map(detect), ["en", "sv", "pl", "ja", "en", "en"].map(Some));
        assert_eq!(["pat ua", "Pt 田中 c/o CP"].map(detect), ["sv", "en"].map(Some));
    }

    #[test]
    fn shared_shorthand_and_other_languages_are_unclear() {
        assert_eq!(detect("EKG, CRP"), None);
        let german =
            "Der Patient klagt seit drei Tagen über starke Schmerzen in der Brust und wurde deshalb aufgenommen. ";
        assert_eq!([detect(german), detect(&german.repeat(8))], [None, None]);
    }

    #[test]
    fn every_listed_word_is_found_by_bisection() {
        for language in Language::all() {
            assert!(
                language.words_file.lines().all(|word| language.lists(word)) && !language.lists("qzx"),
                "{language:?}"
            );
        }
    }
}
