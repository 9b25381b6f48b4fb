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
        let key = |token: &notes::Token| crate::key_of(&sample[token.span()]);
        let keys: Vec<String> =
            tokens.iter().filter(|token| token.is_word()).map(key).filter(|key| key.len() > 1).collect();
        let (unspaced, spaced): (Vec<_>, Vec<_>) =
            Self::all().iter().partition(|language| language.library_name == whatlang::Lang::Jpn);
        if 4 * glyphs > keys.len() {
            return Ok(unspaced[0]);
        }
        let statistical =
            Some(&sample).filter(|sample| sample.len() >= LONG_BYTES).and_then(|sample| whatlang::detect(sample));
        let named = statistical.filter(whatlang::Info::is_reliable).map(|info| info.lang());
        let by_name = spaced.iter().copied().find(|language| Some(language.library_name) == named);
        by_name.map_or_else(|| by_coverage(&keys, &spaced, named.is_some()), Ok)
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
    keys: &[String],
    languages: &[&'static Language],
    seems_foreign: bool,
) -> Result<&'static Language, Error> {
    let ranked = |knows: &dyn Fn(&'static Language, &str) -> bool| {
        let known =
            |&language: &&'static Language| (keys.iter().filter(|key| knows(language, key)).count() as f32, language);
        let mut ranked: Vec<_> = languages.iter().map(known).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        (ranked[0].0, ranked[1].0, ranked[0].1)
    };
    let least = keys.len() as f32 * if seems_foreign { 2.0 * LEAST_SHARE } else { LEAST_SHARE };
    // Plain words often settle it, and then no starter need be read.
    let (best, next, language) = ranked(&|language, key| language.lists(key));
    if best >= 2.0 * next + 2.0 && best >= least {
        return Ok(language);
    }
    let (best, next, language) =
        ranked(&|language, key| language.is_ordinary(key) || !language.starter().senses(key).is_empty());
    let has_shorthand =
        || languages.iter().any(|language| keys.iter().any(|key| !language.starter().senses(key).is_empty()));
    match best > LEAD * next && (keys.len() < FEW_WORDS || best >= least) {
        true => Ok(language),
        false if keys.len() < FEW_WORDS && !has_shorthand() => Ok(Language::english()),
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
