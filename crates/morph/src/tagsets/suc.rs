//! The tags of the Stockholm-Umeå Corpus, such as `NN.UTR.SIN.DEF.NOM`.

use crate::{Feature, Pos, Tag, TagError};

/// SUC does not tell auxiliaries from other verbs, so all are `VERB`.
pub(crate) fn parse(msd: &str) -> Result<Tag, TagError> {
    let mut parts = msd.split(['.', '|', ' ']);
    let class = parts.next().unwrap_or_default();
    let bare = Tag::new(match class {
        "NN" => Pos::Noun,
        "PM" => Pos::Propn,
        "JJ" | "RO" | "PC" => Pos::Adj,
        "VB" => Pos::Verb,
        "AB" | "HA" => Pos::Adv,
        "DT" | "HD" => Pos::Det,
        "PN" | "HP" | "PS" | "HS" => Pos::Pron,
        "PP" | "PL" => Pos::Adp,
        "KN" => Pos::Cconj,
        "SN" => Pos::Sconj,
        "IE" => Pos::Part,
        "IN" => Pos::Intj,
        "RG" => Pos::Num,
        "MAD" | "MID" | "PAD" | "DL" => Pos::Punct,
        "UO" => Pos::X,
        _ => return Err(TagError::Tagset { tagset: "SUC", example: "NN.UTR.SIN.IND.NOM" }),
    });
    let tag = if class == "PC" { bare.adding(Feature::VerbForm, "Part") } else { bare };
    // `UTR+NEU` and the like allow every value, which UD shows by leaving the feature out.
    Ok(parts.fold(tag, |tag, part| match part {
        "UTR" | "MAS" => tag.adding(Feature::Gender, "Com"),
        "NEU" => tag.adding(Feature::Gender, "Neut"),
        "SIN" => tag.adding(Feature::Number, "Sing"),
        "PLU" => tag.adding(Feature::Number, "Plur"),
        "DEF" => tag.adding(Feature::Definite, "Def"),
        "IND" => tag.adding(Feature::Definite, "Ind"),
        "NOM" | "SUB" => tag.adding(Feature::Case, "Nom"),
        "GEN" => tag.adding(Feature::Case, "Gen"),
        "OBJ" => tag.adding(Feature::Case, "Acc"),
        "PRS" | "PRT" | "IMP" if class == "VB" => tag.adding(Feature::VerbForm, "Fin"),
        "INF" => tag.adding(Feature::VerbForm, "Inf"),
        "SUP" => tag.adding(Feature::VerbForm, "Sup"),
        _ => tag,
    }))
}
