//! Rewrites treebank prose as notes would have it: in capitals, as headings, and as bare phrases.

use super::casing::capitalise;
use crate::{Feature, Pos, Sentence, Word};

/// Another sentence to learn from, for some values of `index`.
pub(super) fn variant(sentence: &Sentence, index: usize) -> Option<Sentence> {
    match index % 12 {
        0 => Some(respelled(sentence.words(), |_, form, out| out.push_str(&form.to_uppercase()))),
        1 => Some(respelled(sentence.words(), |_, form, out| match form.chars().nth(3) {
            Some(_) => capitalise(form, out),
            None => out.push_str(form),
        })),
        2..=5 => Some(respelled(noun_phrase(sentence)?.into_iter(), |place, form, out| match (place, index % 2) {
            (0, 0) => capitalise(form, out),
            _ => out.push_str(form),
        })),
        _ => None,
    }
}

fn respelled<'a>(words: impl Iterator<Item = Word<'a>>, respell: impl Fn(usize, &str, &mut String)) -> Sentence {
    let (mut sentence, mut form) = (Sentence::new(), String::new());
    for (place, word) in words.enumerate() {
        form.clear();
        respell(place, word.form, &mut form);
        sentence.push(Word { form: &form, ..word });
    }
    sentence
}

/// The first run of nouns and adjectives that could stand alone, as an item of a list does.
fn noun_phrase(sentence: &Sentence) -> Option<Vec<Word<'_>>> {
    let nominative = Feature::Case.bit("Nom")?;
    let words: Vec<_> = sentence.words().collect();
    let is_inside = |word: &Word<'_>| matches!(word.tag.pos(), Pos::Noun | Pos::Adj);
    let run = words.split(|word| !is_inside(word)).find(|run| {
        run.iter().any(|word| word.tag.pos() == Pos::Noun)
            && run[0].tag.get(Feature::Case).is_none_or(|case| case.bits == nominative)
    });
    run.map(<[_]>::to_vec)
}
