//! The endings of Polish adjectives, for putting a phrase in a form in which it was never seen.

use morph::{Feature, Tag};

/// Polish endings that no adjective has in the nominative, longest first, and then those that it can have.
const OBLIQUE: [&str; 10] = ["ymi", "imi", "ego", "emu", "ych", "ich", "ym", "im", "ej", "ą"];
const DIRECT: [&str; 4] = ["a", "e", "y", "i"];

/// Whether a Polish adjective is in another case than the nominative, whatever its tag says.
pub(super) fn is_oblique(adjective: &str) -> bool {
    OBLIQUE.iter().any(|ending| adjective.ends_with(ending))
}

/// A Polish adjective in the nominative singular, as it goes with the lemma `noun`.
///
/// The gender comes from the two words' endings where they show it, since the tagger guesses it for rare words.
pub(super) fn nominative_singular(adjective: &str, noun: &str, noun_tag: Tag) -> Option<String> {
    let ending = OBLIQUE.iter().chain(&DIRECT).find(|ending| adjective.ends_with(**ending))?;
    let stem = &adjective[..adjective.len() - ending.len()];
    let is_soft = ending.starts_with('i') || stem.ends_with(['i', 'k', 'g']);
    let stem = stem.trim_end_matches('i');
    let is_tagged_feminine = noun_tag.get(Feature::Gender) == "Gender=Fem".parse().ok();
    let looks_feminine = noun.ends_with('a') || noun.ends_with("ść");
    let is_feminine = match *ending {
        "ej" | "ą" | "a" => true,
        "ego" | "emu" | "y" | "i" => false,
        _ => looks_feminine || is_tagged_feminine && noun.ends_with(['ć', 'ń', 'ż', 'ź', 'z', 'l', 'w']),
    };
    let is_neuter = noun.ends_with(['o', 'e', 'ę']) || noun.ends_with("um");
    let ending = match (is_feminine, is_neuter, is_soft) {
        (true, true, _) => return None,
        (true, _, true) if !stem.ends_with(['k', 'g']) => "ia",
        (true, ..) => "a",
        (_, true, true) => "ie",
        (_, true, false) => "e",
        (.., true) => "i",
        (.., false) => "y",
    };
    Some(format!("{stem}{ending}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adjectives_take_their_nouns_gender() {
        let pairs = [
            ("pokarmowego", "przewód", "pokarmowy"),
            ("cienkiego", "jelito", "cienkie"),
            ("ustnej", "jama", "ustna"),
            ("przedniej", "ściana", "przednia"),
            ("miękkich", "tkanka", "miękka"),
            ("krótkim", "oddech", "krótki"),
        ];
        for (adjective, noun, expected) in pairs {
            assert_eq!(nominative_singular(adjective, noun, morph::Pos::Noun.into()).unwrap(), expected);
        }
    }
}
