//! Imports a tiny dictionary, and analyses text with it.

mod compile;

use std::{fs, sync::LazyLock};

use mecab::{Class::*, Dictionary, Family, ImportError, Scratch};
use modelfile::{Reader, Stored};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

static TINY: LazyLock<Dictionary> = LazyLock::new(|| Dictionary::import(compile::folder("UTF-8")).unwrap());

fn split<'a>(dictionary: &Dictionary, text: &'a str) -> Vec<&'a str> {
    dictionary.analyse(text, &mut Scratch::new()).map(|morpheme| &text[morpheme.span]).collect()
}

fn bytes(dictionary: &Dictionary) -> Vec<u8> {
    let mut bytes = Vec::new();
    dictionary.to_writer().write(&mut bytes).unwrap();
    bytes
}

#[test]
fn finds_spans_lemmas_and_classes_in_both_encodings() {
    for charset in ["utf8", "EUC-JP"] {
        let folder = compile::folder(charset);
        let file = folder.path().join("saved");
        Dictionary::import(&folder).unwrap().save(&file).unwrap();
        let dictionary = Dictionary::open(&file).unwrap();
        assert_eq!(dictionary.family(), Family::Ipadic);
        let mut scratch = Scratch::new();
        let morphemes = dictionary.analyse(" 肺炎が3回\r\n痛みます🙂 ", &mut scratch);
        assert_eq!(
            morphemes.map(|m| (m.span, m.lemma, m.class, m.unknown)).collect::<Vec<_>>(),
            [
                (1..7, "肺炎", Noun, false),
                (7..10, "が", Particle, false),
                (10..11, "3", Numeral, false),
                (11..14, "回", Counter, false),
                (16..22, "痛む", Verb, false),
                (22..28, "ます", Auxiliary, false),
                (28..32, "🙂", Symbol, true),
            ]
        );
    }
}

#[test]
fn the_next_word_tells_a_noun_from_a_verb() {
    let mut scratch = Scratch::new();
    let classes = ["痛みが", "痛みます"].map(|text| TINY.analyse(text, &mut scratch).next().unwrap().class);
    assert_eq!(classes, [Noun, Verb]);
}

#[test]
fn guesses_unknown_words_from_their_script() {
    assert_eq!(split(&TINY, "アスピリンが喀痰膿瘍"), ["アスピリン", "が", "喀痰", "膿瘍"]);
    assert_eq!(split(&TINY, &"ン".repeat(25)).len(), 1);
    assert_eq!(split(&TINY, &"ン".repeat(27)), ["ン".repeat(2), "ン".repeat(25)]);
}

#[test]
fn loses_nothing_of_a_long_line() {
    assert_eq!(split(&TINY, &"肺炎が痛みます。".repeat(10_000)), ["肺炎", "が", "痛み", "ます", "。"].repeat(10_000));
    let never_settles = "ア".repeat(200_000);
    assert_eq!(split(&TINY, &never_settles).concat(), never_settles);
}

#[test]
fn imports_to_the_same_bytes_each_time() {
    assert!(bytes(&TINY) == bytes(&Dictionary::import(compile::folder("UTF-8")).unwrap()));
}

#[test]
fn says_what_is_wrong_with_a_folder() {
    for name in ["sys.dic", "unk.dic", "matrix.bin", "char.bin"] {
        let folder = compile::folder("UTF-8");
        let file = folder.path().join(name);
        let whole = fs::read(&file).unwrap();
        for len in [0, 3, whole.len() - 1] {
            fs::write(&file, &whole[..len]).unwrap();
            assert!(matches!(Dictionary::import(&folder), Err(ImportError::Damaged { path }) if path == file));
        }
        fs::remove_file(&file).unwrap();
        let message = Dictionary::import(&folder).unwrap_err().to_string();
        assert!(message.contains(&format!("it has no {name}; run `pip install unidic-lite`")), "{message}");
    }
    assert!(matches!(Dictionary::import(compile::folder("SHIFT-JIS")), Err(ImportError::Charset { .. })));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn morphemes_cover_all_but_white_space(text in "([肺炎痛みますがアン3回。 \n\0]|\\PC){0,40}") {
        prop_assert_eq!(split(&TINY, &text).concat(), text.replace([' ', '\n'], ""));
    }

    #[test]
    fn a_damaged_file_is_refused_or_loses_no_text(at: Index, len in 1..50_000usize, fill: u8) {
        let mut bytes = bytes(&TINY);
        let at = at.index(bytes.len());
        bytes[at..].iter_mut().take(len).for_each(|byte| *byte = fill);
        if let Ok(dictionary) = Reader::from_bytes(&bytes).and_then(|reader| Dictionary::from_reader(&reader)) {
            let text = "肺炎が3回痛みます。アスピリン喀痰";
            prop_assert_eq!(split(&dictionary, text).concat(), text);
        }
    }
}
