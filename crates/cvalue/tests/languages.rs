//! The built-in grammars, on sentences tagged for the purpose.

use cvalue::Grammar;

/// Words are `form/tag` or `form/lemma/tag`. In the result `@` marks the head, and brackets a nested phrase.
fn phrases(name: &str, sentence: &str) -> Vec<String> {
    let grammar = Grammar::builtin(name).unwrap();
    let tagged: Vec<Vec<&str>> = sentence.split_whitespace().map(|word| word.split('/').collect()).collect();
    let word = |parts: &Vec<&str>| grammar.word(parts[0], parts[parts.len() - 2], grammar.tag(parts[parts.len() - 1]));
    let words: Vec<_> = tagged.iter().map(word).collect();
    let show = |found: &cvalue::Match| {
        let form = |at: u32| format!("{}{}", if at == found.head { "@" } else { "" }, tagged[at as usize][0]);
        let text = (found.start..found.end).map(form).collect::<Vec<_>>().join(" ");
        if found.maximal { text } else { format!("[{text}]") }
    };
    grammar.matcher().find(&words).iter().map(show).collect()
}

fn maximal(name: &str, sentence: &str) -> Vec<String> {
    phrases(name, sentence).into_iter().filter(|phrase| !phrase.starts_with('[')).collect()
}

#[test]
fn every_builtin_parses() {
    for name in Grammar::NAMES {
        assert_eq!(Grammar::parse(Grammar::builtin_text(name).unwrap()).err(), None, "{name}");
    }
    assert!(Grammar::builtin("fi").is_none());
}

#[test]
fn polish_subphrases_are_the_grammatical_ones() {
    for name in ["pl", "pl-paper"] {
        let found = phrases(name, "USG/X jamy/NOUN|Case=Gen|Gender=Fem brzusznej/ADJ|Case=Gen|Gender=Fem");
        assert_eq!(found, ["@USG jamy brzusznej", "[@USG jamy]", "[@USG]", "[@jamy brzusznej]", "[@jamy]"]);
    }
}

#[test]
fn polish_adjectives_agree_on_either_side() {
    let noun = "krwinki/NOUN|Case=Nom|Gender=Fem|Number=Plur";
    for name in ["pl", "pl-paper"] {
        for (features, agrees) in [
            ("Case=Nom|Gender=Fem|Number=Plur", true),
            ("Case=Gen|Gender=Fem|Number=Plur", false),
            ("Case=Nom|Gender=Neut|Number=Plur", false),
            ("Case=Nom|Gender=Fem|Number=Sing", false),
        ] {
            let found = maximal(name, &format!("liczne/ADJ|{features} {noun} białe/ADJ|{features}"));
            assert_eq!(found, [if agrees { "liczne @krwinki białe" } else { "@krwinki" }]);
        }
    }
}

#[test]
fn polish_chains_are_genitive_and_skip_ignored_words() {
    let sentence = "W/ADP trakcie/trakt/NOUN|Case=Loc biopsji/NOUN|Case=Gen płata/NOUN|Case=Gen tarczycy/NOUN|Case=Gen
        pacjent/NOUN|Case=Nom Maja/Maj/NOUN|Case=Gen";
    assert_eq!(maximal("pl-paper", sentence), ["@biopsji płata tarczycy", "@pacjent"]);
    assert_eq!(maximal("pl", "czas/NOUN|Case=Nom protrombinowy/ADJ|Case=Nom"), ["@czas protrombinowy"]);
}

#[test]
fn the_paper_has_no_coordination_or_prepositions() {
    let nouns = "zapalenie/NOUN|Case=Nom mózgu/NOUN|Case=Gen i/CCONJ rdzenia/NOUN|Case=Gen";
    assert_eq!(maximal("pl", nouns), ["@zapalenie mózgu i rdzenia"]);
    assert_eq!(maximal("pl-paper", nouns), ["@zapalenie mózgu", "@rdzenia"]);
    let adjectives = "USG/X naczyń/NOUN|Case=Gen szyjnych/ADJ|Case=Gen i/CCONJ kręgowych/ADJ|Case=Gen";
    assert_eq!(maximal("pl", adjectives), ["@USG naczyń szyjnych i kręgowych"]);
    assert_eq!(maximal("pl-paper", adjectives), ["@USG naczyń szyjnych"]);
    let preposition = "witaminy/NOUN|Case=Nom z/ADP grupy/NOUN|Case=Gen B/X";
    assert_eq!(maximal("pl", preposition), ["@witaminy z grupy B"]);
    assert_eq!(maximal("pl-paper", preposition), ["@witaminy", "@grupy B"]);
}

#[test]
fn english() {
    let found = phrases("en", "reduced/VERB|VerbForm=Part renal/ADJ flow/NOUN rose/VERB|VerbForm=Fin today/NOUN");
    assert_eq!(found, ["reduced renal @flow", "[@reduced]", "[renal @flow]", "[@renal]", "[@flow]", "@rose"]);
    let sentence = "other/ADJ type/NOUN 2/NUM diabetes/NOUN ,/PUNCT shortness/NOUN of/ADP breath/NOUN ,/PUNCT
        acute/ADJ and/CCONJ chronic/ADJ pain/NOUN ,/PUNCT prothrombin/NOUN time/NOUN %/NOUN CI/PROPN";
    let expected = ["type 2 @diabetes", "@shortness of breath", "acute and chronic @pain", "prothrombin @time", "@CI"];
    assert_eq!(maximal("en", sentence), expected);
}

#[test]
fn swedish() {
    let sentence =
        "Parkinsons/PROPN|Case=Gen sjukdom/NOUN|Case=Nom ,/PUNCT akut/ADJ|Number=Sing smärta/NOUN|Number=Sing
        i/ADP bröstet/NOUN ,/PUNCT svullna/ADJ|Number=Plur fot/NOUN|Number=Sing ,/PUNCT diabetes/NOUN typ/NOUN 2/NUM";
    assert_eq!(maximal("sv", sentence), ["Parkinsons @sjukdom", "akut @smärta i bröstet", "@fot", "@diabetes typ 2"]);
}

#[test]
fn japanese_affixes_never_stand_alone() {
    let found =
        phrases("ja", "非/NOUN|Class=Prefix 感染/NOUN|Class=VerbalNoun 性/NOUN|Class=NounSuffix 発熱/NOUN なし/NOUN");
    let expected = ["非 感染 性 @発熱", "[非 @感染]", "[感染 性 @発熱]", "[@感染]", "[@発熱]"];
    assert_eq!(found, expected);
    let sentence =
        "2/NUM 型/NOUN|Class=Counter 糖尿/NOUN 病/NOUN|Class=NounSuffix あり/NOUN 意識/NOUN の/ADP 消失/NOUN";
    assert_eq!(maximal("ja", sentence), ["2 型 糖尿 @病", "意識 の @消失"]);
}

#[test]
fn untagged_phrases_neither_start_nor_end_with_a_stop_word() {
    let found = phrases("untagged", "the/STOP shortness/WORD of/STOP breath/WORD ,/ mild/WORD");
    assert_eq!(found, ["@shortness of breath", "[@shortness]", "[@breath]", "@mild"]);
}
