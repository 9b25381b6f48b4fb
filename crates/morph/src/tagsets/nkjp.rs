//! The tags of the National Corpus of Polish, PoliMorf and SGJP, such as `subst:sg:gen:f`.

use crate::{Feature, Pos, Tag, TagError};

/// Adds every tag that `text` stands for: `subst:sg:nom.acc:m3` is two. A noun is proper if `capitalised`.
pub(crate) fn parse(text: &str, capitalised: bool, tags: &mut Vec<Tag>) -> Result<(), TagError> {
    let (class, rest) = text.split_once(':').unwrap_or((text, ""));
    let (pos, verb_form) = match class {
        // Morfologik puts `verb:` before the class.
        "verb" if !rest.starts_with("verb") => return parse(rest, capitalised, tags),
        "subst" | "depr" if capitalised => (Pos::Propn, ""),
        "subst" | "depr" => (Pos::Noun, ""),
        "ger" => (Pos::Noun, "Vnoun"),
        "adj" | "adja" | "adjc" | "adjp" => (Pos::Adj, ""),
        "pact" | "pacta" | "ppas" => (Pos::Adj, "Part"),
        "fin" | "praet" | "impt" | "imps" | "winien" | "pred" | "cond" | "pot" => (Pos::Verb, "Fin"),
        "inf" => (Pos::Verb, "Inf"),
        "pcon" | "pant" => (Pos::Verb, "Conv"),
        "bedzie" | "aglt" => (Pos::Aux, "Fin"),
        "adv" => (Pos::Adv, ""),
        "num" | "numcol" | "numcomp" | "dig" | "romandig" => (Pos::Num, ""),
        "ppron12" | "ppron3" | "siebie" => (Pos::Pron, ""),
        "prep" => (Pos::Adp, ""),
        "conj" => (Pos::Cconj, ""),
        "comp" => (Pos::Sconj, ""),
        "qub" | "part" => (Pos::Part, ""),
        "interj" => (Pos::Intj, ""),
        "interp" => (Pos::Punct, ""),
        "sym" | "emo" => (Pos::Sym, ""),
        "brev" | "burk" | "frag" | "ign" | "xxs" | "xxx" | "refl" => (Pos::X, ""),
        _ => return Err(TagError::Tagset { tagset: "NKJP", example: "subst:sg:gen:f" }),
    };
    let first = tags.len();
    let bare = Tag::new(pos).adding(Feature::VerbForm, verb_form);
    tags.push(bare);
    // The case of a preposition is the one that it governs, which UD leaves out.
    for field in rest.split(':').filter(|_| pos != Pos::Adp) {
        let values = field.split('.').filter_map(value);
        let choices = values.fold(bare.without(Feature::VerbForm), |all, (feature, name)| all.adding(feature, name));
        let Some(choice) = choices.values().next() else { continue };
        if tags[first].get(choice.feature).is_some() {
            continue;
        }
        let end = tags.len();
        for name in choice.feature.values() {
            if choice.feature.bit(name).is_some_and(|bit| bit & choice.bits != 0) {
                (first..end).for_each(|index| tags.push(tags[index].adding(choice.feature, name)));
            }
        }
        tags.drain(first..end);
    }
    Ok(())
}

fn value(name: &str) -> Option<(Feature, &'static str)> {
    Some(match name {
        "sg" => (Feature::Number, "Sing"),
        "pl" => (Feature::Number, "Plur"),
        "nom" => (Feature::Case, "Nom"),
        "gen" => (Feature::Case, "Gen"),
        "dat" => (Feature::Case, "Dat"),
        "acc" => (Feature::Case, "Acc"),
        "inst" => (Feature::Case, "Ins"),
        "loc" => (Feature::Case, "Loc"),
        "voc" => (Feature::Case, "Voc"),
        "m1" | "m2" | "m3" | "p1" => (Feature::Gender, "Masc"),
        "f" => (Feature::Gender, "Fem"),
        "n" | "n1" | "n2" | "p2" | "p3" => (Feature::Gender, "Neut"),
        _ => return None,
    })
}
