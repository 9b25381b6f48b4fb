//! Training, using and storing a tagger.

use modelfile::Reader;
use morph::{FitError, Lexicon, Params, Scratch, Sentence, Stored, Tagger, Word};

fn sentence(words: &[(&str, &str, &str)]) -> Sentence {
    words.iter().map(|&(form, lemma, tag)| Word { form, lemma, tag: tag.parse().unwrap(), space_after: true }).collect()
}

fn treebank() -> Vec<Sentence> {
    let nouns = ["artery", "biopsy", "injury", "allergy", "cavity", "ovary", "surgery", "therapy"];
    let verbs = ["heal", "scan", "treat", "check", "test", "drain", "clean", "cough"];
    let mut sentences = Vec::new();
    for (noun, verb) in nouns.into_iter().flat_map(|noun| verbs.map(|verb| (noun, verb))) {
        let (plural, the) = (format!("{}ies", &noun[..noun.len() - 1]), ("the", "the", "DET"));
        sentences.push(sentence(&[
            ("we", "we", "PRON"),
            (verb, verb, "VERB"),
            the,
            (&plural, noun, "NOUN|Number=Plur"),
        ]));
        sentences.push(sentence(&[the, (verb, verb, "NOUN|Number=Sing"), ("ended", "end", "VERB")]));
    }
    sentences
}

fn tagged(tagger: &Tagger, text: &str, scratch: &mut Scratch) -> String {
    let mut out = Sentence::new();
    tagger.tag(&text.split(' ').collect::<Vec<_>>(), scratch, &mut out);
    out.words().map(|word| format!("{}/{}", word.lemma, word.tag.pos())).collect::<Vec<_>>().join(" ")
}

fn bytes(tagger: &Tagger) -> Vec<u8> {
    let mut bytes = Vec::new();
    tagger.to_writer().write(&mut bytes).unwrap();
    bytes
}

#[test]
fn context_decides_and_unknown_words_are_guessed_in_any_case() {
    let (tagger, scratch) = (Params::new().fit(&treebank()).unwrap(), &mut Scratch::new());
    assert_eq!(tagged(&tagger, "the scan ended", scratch), "the/DET scan/NOUN end/VERB");
    for text in ["we scan the myopathies", "WE SCAN THE MYOPATHIES", "We Scan the Myopathies"] {
        assert_eq!(tagged(&tagger, text, scratch), "we/PRON scan/VERB the/DET myopathy/NOUN");
    }
    let accuracy = tagger.evaluate(&[sentence(&[("the", "the", "DET"), ("ovaries", "egg", "NOUN")])]);
    assert_eq!((accuracy.words, accuracy.upos, accuracy.tag, accuracy.lemma), (2, 1.0, 0.5, 0.5));
}

#[test]
fn a_lexicon_adds_words_and_a_scratch_serves_any_tagger() {
    let lexicon = Lexicon::read(&b"caries\tcaries\tNOUN\tNumber=Plur\nfeet\tfoot\tNOUN|Number=Plur"[..]).unwrap();
    let scratch = &mut Scratch::new();
    assert_eq!(tagged(&Params::new().fit(&treebank()).unwrap(), "the caries", scratch), "the/DET cary/NOUN");
    let tagger = Params::new().lexicon(&lexicon).fit(&treebank()).unwrap();
    assert_eq!(tagged(&tagger, "the caries", scratch), "the/DET caries/NOUN");
    assert_eq!(tagged(&tagger, "we check the feet", scratch), "we/PRON check/VERB the/DET foot/NOUN");
}

#[test]
fn odd_input_is_harmless() {
    assert_eq!(Params::new().fit(&[Sentence::new()]).unwrap_err(), FitError::Empty);
    let odd = [Sentence::new(), sentence(&[("", "", "X"), ("İẞ", "ß", "NOUN")])];
    let tagger = Params::new().words([("", 1.0), ("a", f64::NAN)]).fit(&odd).unwrap();
    for tokens in [&[][..], &["", "İSTANBUL’ẞ", "ǅ", "\0", &"ż".repeat(10_000)]] {
        let mut out = Sentence::new();
        tagger.tag(tokens, &mut Scratch::new(), &mut out);
        assert!(out.words().map(|word| word.form).eq(tokens.iter().copied()));
    }
}

#[test]
fn files_are_repeatable_and_damage_never_panics() {
    let fit =
        || Params::new().words([("ovary", 9.0), ("ovaries", 3.0)]).lemmas([("ovary", 1.0)]).fit(&treebank()).unwrap();
    let file = bytes(&fit());
    assert!(file == bytes(&fit()));
    let open = |file: &[u8]| Tagger::from_reader(&Reader::from_bytes(file)?);
    let text = "we scan the myopathies Ovaries";
    let scratch = &mut Scratch::new();
    assert_eq!(tagged(&open(&file).unwrap(), text, scratch), tagged(&fit(), text, scratch));
    for start in (0..file.len()).step_by(52).filter(|&start| file[start] != 0) {
        let mut damaged = file.clone();
        damaged[start..].iter_mut().take(4).for_each(|byte| *byte = !*byte);
        if let Ok(tagger) = open(&damaged) {
            tagged(&tagger, text, scratch);
        }
    }
}

const _: fn(&Tagger) -> &(dyn Send + Sync) = |tagger| tagger;
