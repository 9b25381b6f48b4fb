//! Reading text that is already tagged.

use std::io::BufReader;

use morph::{Conllu, ParseError, Sentence, Sprakbanken};

/// `§` marks a document's start, and `~` a missing space.
fn shown(sentences: impl Iterator<Item = Result<Sentence, ParseError>>) -> Vec<String> {
    let show = |sentence: Sentence| {
        let words = sentence
            .words()
            .map(|w| format!("{}/{}/{}{}", w.form, w.lemma, w.tag, if w.space_after { ' ' } else { '~' }));
        format!("{}{}", if sentence.starts_document { "§" } else { "" }, words.collect::<String>().trim_end())
    };
    sentences.map(|sentence| sentence.map_or_else(|error| error.to_string(), show)).collect()
}

fn xml(text: &str) -> Vec<String> {
    shown(Sprakbanken::new(BufReader::with_capacity(3, text.as_bytes())))
}

#[test]
fn conllu_has_ranges_empty_nodes_and_documents() {
    let text = "\u{feff}# text\r\n1-2 can't _ _ _ _ _ _ _ SpaceAfter=No\r\n1 ca can AUX _ VerbForm=Fin _ _ _ _\n\
                2 n't not PART _ _ _ _ _ _\n2.1 go go VERB _ _ _ _ _ _\n3 . . PUNCT _ _ _ _ _ _\n\n\n\
                1 Ok _ _ _ _ _ _ _ _\n\n# newdoc id = b\n1 No no INTJ _ _ _ _ _ SpaceAfter=No\n\n1 cut\n\n1 more";
    assert_eq!(
        shown(Conllu::new(text.replace(' ', "\t").as_bytes())),
        [
            "§ca/can/AUX|VerbForm=Fin~n't/not/PART~././PUNCT",
            "Ok/Ok/X",
            "§No/no/INTJ~",
            "line 14: expected the ten columns of CoNLL-U, split by tabs; mend or remove the line",
        ]
    );
}

#[test]
fn word_elements_are_read() {
    let text = r#"<?xml version="1.0"?><corpus><!-- it's > --><text title="a > b"><sentence>
        <w pos="JJ" msd="JJ.POS.UTR+NEU.PLU.IND+DEF.NOM" lemma="|öm|ömma|">&#214;mma</w>
        <ne><w pos="NN" lemma="|">B&amp;T</w></ne></sentence><sentence><w pos="MAD">.</w></sentence></text>
        <text><sentence><token pos='PC' baseform="|läka ut|läkt|" _tail="\s">läkta</token><token pos="NN">sår</token>
        </sentence></text></corpus>"#;
    assert_eq!(
        xml(text),
        ["§Ömma/öm/ADJ|Case=Nom|Number=Plur B&T/B&T/NOUN", "././PUNCT", "§läkta/läkt/ADJ|VerbForm=Part sår/sår/NOUN~"]
    );
}

#[test]
fn vertical_files_are_read() {
    let plain = "<text>\n<sentence>\nsåret\tNN\tNN.NEU.SIN.DEF.NOM\t|sår|\t1\n<\tMID\tMID\t|\n</sentence>\n</text>\n";
    assert_eq!(xml(plain), ["§såret/sår/NOUN|Case=Nom|Definite=Def|Gender=Neut|Number=Sing </</PUNCT"]);
    let declared =
        "<!-- #vrt positional-attributes: word ref lemma/ msd -->\n<s>\nblöder\t1\t|blöda|\tVB.PRS.AKT\n</s>";
    assert_eq!(xml(declared), ["§blöder/blöda/VERB|VerbForm=Fin"]);
    assert_eq!(shown(Sprakbanken::new(&b"ben\tben\tNN"[..]).columns("word lemma pos")), ["§ben/ben/NOUN"]);
}

#[test]
fn broken_markup_is_reported_by_line() {
    for rest in ["<w>ben</w>", "<w pos=\"NN\">ben", "<w pos=\"NN>ben</w>", "ben NN\n</s>"] {
        let found = xml(&format!("<s>\n{rest}"));
        assert!(found.len() == 1 && found[0].starts_with("line 2: ") && !found[0].contains("ben"), "{found:?}");
    }
}
