//! Tags, lexicons and corrections.

use morph::{Corrections, Feature, Lexicon, Pos, Sentence, Tag, TagError, Word};

fn tag(text: &str) -> Tag {
    text.parse().unwrap()
}

#[test]
fn tags_keep_the_features_of_noun_phrases() {
    let parsed = Tag::parse("NOUN", "Aspect=Imp|Case=Nom,Acc|Gender=Neut|Number=Ptan|VerbForm=Vnoun").unwrap();
    assert_eq!(parsed.feats().to_string(), "Case=Acc,Nom|Gender=Neut|Number=Plur|VerbForm=Vnoun");
    assert_eq!(tag(&parsed.to_string()), parsed);
    assert!(parsed.has("Case=Nom".parse().unwrap()) && !parsed.has("Case=Gen,Loc".parse().unwrap()));
    assert_eq!(Tag::new(Pos::X).feats().to_string(), "_");
    assert_eq!("NOUN|Case=Genitive".parse::<Tag>(), Err(TagError::Value { feature: Feature::Case }));
}

#[test]
fn every_value_has_a_bit_of_its_own() {
    for (pos, feature) in Pos::ALL.into_iter().flat_map(|pos| Feature::ALL.map(|feature| (pos, feature))) {
        for text in feature.values().iter().map(|value| format!("{pos}|{feature}={value}")) {
            assert_eq!(tag(&text).to_string(), text);
        }
    }
}

#[test]
fn a_missing_feature_agrees_with_any() {
    let noun = tag("NOUN|Case=Gen|Gender=Fem");
    assert!(noun.agrees(tag("ADJ|Case=Gen,Loc|Number=Plur"), &Feature::ALL));
    assert!(!noun.agrees(tag("ADJ|Case=Gen|Gender=Masc"), &Feature::ALL));
    assert!(noun.agrees(tag("ADJ|Case=Gen|Gender=Masc"), &[Feature::Case]));
}

#[test]
fn nkjp_tags_are_spread_out() {
    let text = "# note\nguzy\tguz:Sm3\tsubst:pl:nom.acc:m3\tcommon\nCrohna\tCrohn\tsubst:sg:gen:m1\n\
                cięte\tciąć\tppas:sg:nom:n1.n2:imperf:aff+ppas:pl:nom:f\nbez\tbez\tprep:gen\n";
    let lexicon = Lexicon::read(text.as_bytes()).unwrap();
    assert_eq!(
        lexicon.entries().map(|word| format!("{} {}", word.lemma, word.tag)).collect::<Vec<_>>(),
        [
            "guz NOUN|Case=Acc|Gender=Masc|Number=Plur",
            "guz NOUN|Case=Nom|Gender=Masc|Number=Plur",
            "Crohn PROPN|Case=Gen|Gender=Masc|Number=Sing",
            "ciąć ADJ|Case=Nom|Gender=Neut|Number=Sing|VerbForm=Part",
            "ciąć ADJ|Case=Nom|Gender=Fem|Number=Plur|VerbForm=Part",
            "bez ADP",
        ]
    );
    assert!(Lexicon::read(&b"a\ta\tconj\nb\tb\tnoun"[..]).unwrap_err().to_string().starts_with("line 2: unknown tag"));
}

#[test]
fn the_most_specific_correction_applies() {
    let mut corrections =
        Corrections::parse("*y -> *\n*ozy ADJ -> *oza NOUN|Gender=Fem\npozy -> poza # whole").unwrap();
    corrections.extend("pozy -> _ VERB").unwrap();
    let correct = |form, wrong| {
        let mut sentence = Sentence::from_iter([Word { form, lemma: "?", tag: tag(wrong), space_after: true }]);
        corrections.apply(&mut sentence);
        sentence.words().map(|word| format!("{} {}", word.lemma, word.tag)).collect::<String>()
    };
    assert_eq!(correct("ŻÓŁTOZY", "ADJ|Case=Gen|Gender=Masc|VerbForm=Part"), "żółtoza NOUN|Case=Gen|Gender=Fem");
    assert_eq!(correct("Wozy", "PROPN"), "Woz PROPN");
    assert_eq!(correct("pozy", "ADJ|Case=Gen"), "? VERB");
    assert_eq!(correct("my", "PRON"), "? PRON");
}

#[test]
fn a_wrong_correction_is_reported_by_line() {
    for rule in ["a b", "a -> *b", "* -> b", "a* -> b", "a NN -> b", "a -> b NOUN|Case", "a -> b NOUN|Mood=Ind"] {
        assert!(Corrections::parse(&format!("# rules\n\n{rule}")).unwrap_err().to_string().starts_with("line 3: "));
    }
}
