//! One set of word classes for both families of dictionaries.

use serde::{Deserialize, Serialize};

/// Whose parts of speech and word boundaries a dictionary has. UniDic cuts compounds shorter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Family {
    /// UniDic 2 or later.
    UniDic,
    /// IPADIC, or a dictionary that extends it.
    Ipadic,
}

/// A coarse part of speech.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Class {
    /// A common noun, or letters used as one: 肺, the Ｂ of Ｂ型.
    Noun,
    /// A noun that takes する (サ変): 投与.
    VerbalNoun,
    /// 形状詞 or 形容動詞語幹: 著明.
    AdjectivalNoun,
    /// A noun that can stand as an adverb (副詞可能): 今回.
    AdverbialNoun,
    /// A name that the dictionary knows: 東京.
    ProperNoun,
    /// A pronoun, or a noun with only a grammatical meaning: これ, こと.
    DependentNoun,
    /// ３, 十.
    Numeral,
    /// 助数詞, straight after a numeral: the 回 of ３回.
    Counter,
    /// The 非 of 非小細胞.
    Prefix,
    /// 性, 的.
    NounSuffix,
    /// 認める.
    Verb,
    /// 高い.
    Adjective,
    /// やや.
    Adverb,
    /// を.
    Particle,
    /// た.
    Auxiliary,
    /// Punctuation, signs and the full-width space.
    Symbol,
    /// Conjunctions, adnominals and interjections.
    Other,
}

use Class::*;

/// Files hold places in this list, so it may only grow at its end.
const STORED: [Class; 17] = [
    Noun,
    VerbalNoun,
    AdjectivalNoun,
    AdverbialNoun,
    ProperNoun,
    DependentNoun,
    Numeral,
    Counter,
    Prefix,
    NounSuffix,
    Verb,
    Adjective,
    Adverb,
    Particle,
    Auxiliary,
    Symbol,
    Other,
];

/// IPADIC marks these as dependent, but UniDic does not.
const FORMAL_NOUNS: [&str; 10] = ["こと", "もの", "ため", "ところ", "とき", "はず", "わけ", "うち", "ほう", "まま"];

impl Family {
    /// The family that has this part of speech, if it is a telling one.
    pub(crate) fn recognise(features: &str) -> Option<Self> {
        [("名詞,普通名詞,一般,", Self::UniDic), ("名詞,一般,", Self::Ipadic)]
            .into_iter()
            .find_map(|(start, family)| features.starts_with(start).then_some(family))
    }

    /// An entry's class and lemma. The lemma is empty if the entry has none.
    pub(crate) fn interpret(self, features: &str) -> (Class, &str) {
        let mut fields = fields(features);
        let tags = std::array::from_fn(|_| fields.next().unwrap_or_default());
        // UniDic's 語彙素 respells words (する as 為る), so its 書字形基本形 is what matches IPADIC's 原形.
        let lemma_field = if self == Self::UniDic { 10 } else { 6 };
        let lemma = fields.nth(lemma_field - tags.len()).filter(|&lemma| lemma != "*").unwrap_or_default();
        (classify(tags, lemma), lemma)
    }
}

/// Splits at commas outside quotes. A field with a quote of its own comes out empty.
fn fields(features: &str) -> impl Iterator<Item = &str> {
    let mut quoted = false;
    let is_separator = move |character| {
        quoted ^= character == '"';
        character == ',' && !quoted
    };
    features.split(is_separator).map(|field| {
        let field = field.strip_prefix('"').and_then(|field| field.strip_suffix('"')).unwrap_or(field);
        if field.contains('"') { "" } else { field }
    })
}

/// The families' tags never clash, so one table serves both. Where a row has two patterns, UniDic's comes first.
fn classify(tags: [&str; 3], lemma: &str) -> Class {
    match tags {
        ["名詞", "普通名詞", _] if FORMAL_NOUNS.contains(&lemma) => DependentNoun,
        ["名詞", "普通名詞", "サ変可能" | "サ変形状詞可能"] | ["名詞", "サ変接続", _] => {
            VerbalNoun
        }
        ["名詞", "普通名詞", "副詞可能"] | ["名詞", "副詞可能", _] => AdverbialNoun,
        ["名詞", "普通名詞", "助数詞可能"] | ["接尾辞" | "名詞", _, "助数詞"] => Counter,
        ["形状詞" | "名詞", "助動詞語幹", _] | ["名詞", _, "助動詞語幹"] => DependentNoun,
        ["代名詞", ..] | ["名詞", "代名詞" | "非自立" | "動詞非自立的", _] => DependentNoun,
        ["形状詞", ..] | ["名詞", "普通名詞", "形状詞可能"] => AdjectivalNoun,
        ["名詞", "形容動詞語幹", _] => AdjectivalNoun,
        ["名詞", "固有名詞", _] => ProperNoun,
        ["名詞", "数詞" | "数", _] => Numeral,
        ["接尾辞", "名詞的" | "形状詞的", _] | ["名詞", "接尾", _] => NounSuffix,
        ["名詞", ..] => Noun,
        ["接頭辞" | "接頭詞", ..] => Prefix,
        ["助動詞", ..] | ["動詞", "接尾", _] => Auxiliary,
        ["動詞", ..] | ["接尾辞", "動詞的", _] => Verb,
        ["形容詞", ..] | ["接尾辞", "形容詞的", _] => Adjective,
        ["副詞", ..] => Adverb,
        ["助詞", ..] => Particle,
        ["補助記号" | "空白" | "記号", ..] => Symbol,
        _ => Other,
    }
}

impl Class {
    pub(crate) fn code(self) -> u16 {
        STORED.iter().take_while(|&&class| class != self).count() as u16
    }

    pub(crate) fn from_code(code: u16) -> Self {
        STORED.get(usize::from(code)).copied().unwrap_or(Other)
    }

    /// Evens out the habits of the two families that only the text can settle.
    pub(crate) fn in_context(self, surface: &str, unknown: bool, previous: Self) -> Self {
        let is_letter = |character: char| character.is_uppercase() || character.is_lowercase();
        match self {
            Counter if previous == Numeral => Counter,
            // IPADIC takes unknown signs for verbal nouns, and UniDic reads some signs as words.
            _ if !surface.chars().any(char::is_alphanumeric) => Symbol,
            // UniDic has one entry for both uses of words such as 度 and 部.
            Counter => Noun,
            Symbol if surface.chars().all(char::is_numeric) => Numeral,
            Symbol if surface.chars().all(is_letter) => Noun,
            // Guesses at names and interjections are mostly drugs and abbreviations.
            ProperNoun if unknown => Noun,
            Other if unknown && surface.chars().all(is_letter) => Noun,
            _ => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_families_give_the_same_classes() {
        for (unidic, ipadic, class) in [
            ("名詞,普通名詞,一般", "名詞,一般,*", Noun),
            ("名詞,普通名詞,サ変可能", "名詞,サ変接続,*", VerbalNoun),
            ("形状詞,一般,*", "名詞,形容動詞語幹,*", AdjectivalNoun),
            ("名詞,普通名詞,副詞可能", "名詞,副詞可能,*", AdverbialNoun),
            ("名詞,固有名詞,地名", "名詞,固有名詞,地域", ProperNoun),
            ("形状詞,助動詞語幹,*", "名詞,非自立,助動詞語幹", DependentNoun),
            ("名詞,普通名詞,一般,*,*,*,コト,事,こと,コト,こと", "名詞,非自立,一般", DependentNoun),
            ("名詞,数詞,*", "名詞,数,*", Numeral),
            ("接尾辞,名詞的,助数詞", "名詞,接尾,助数詞", Counter),
            ("接頭辞,*,*", "接頭詞,名詞接続,*", Prefix),
            ("接尾辞,形状詞的,*", "名詞,接尾,形容動詞語幹", NounSuffix),
            ("動詞,一般,*", "動詞,自立,*", Verb),
            ("助動詞,*,*", "動詞,接尾,*", Auxiliary),
            ("補助記号,句点,*", "記号,句点,*", Symbol),
            ("連体詞,*,*", "連体詞,*,*", Other),
        ] {
            assert_eq!((Family::UniDic.interpret(unidic).0, Family::Ipadic.interpret(ipadic).0), (class, class));
            assert_eq!(Class::from_code(class.code()), class);
        }
    }

    #[test]
    fn the_lemma_keeps_the_words_spelling() {
        assert_eq!(Family::UniDic.interpret("動詞,非自立可能,*,*,サ行変格,連用形,スル,為る,し,シ,する,スル").1, "する");
        assert_eq!(Family::Ipadic.interpret("名詞,一般,*,*,\"a,b\",*,\"1,3-ジオール\",*").1, "1,3-ジオール");
        assert_eq!(Family::Ipadic.interpret("名詞,一般,*,*,*,*,*").1, "");
    }

    #[test]
    fn the_text_settles_counters_letters_and_signs() {
        assert_eq!(Counter.in_context("度", false, Numeral), Counter);
        assert_eq!(Counter.in_context("度", false, Particle), Noun);
        assert_eq!(Symbol.in_context("Ｂ", false, Other), Noun);
        assert_eq!(VerbalNoun.in_context("(", true, Other), Symbol);
        assert_eq!(VerbalNoun.in_context("－", false, Noun), Symbol);
        assert_eq!(ProperNoun.in_context("ＬＶＦＸ", true, Other), Noun);
    }
}
