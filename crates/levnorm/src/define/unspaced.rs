//! Definitions in Japanese, such as `持続的気道陽圧法〈CPAP〉`, where the two forms share no letters.
//!
//! With nothing to align, the evidence is the shape of both: an acronym alone in a bracket, straight after a run of
//! the scripts that terms are written in. Hiragana, which writes particles and endings, ends the run.

use std::ops::Range;

use super::Definition;

const SHORT_CHARS: std::ops::RangeInclusive<usize> = 2..=10;
const LONG_CHARS: std::ops::RangeInclusive<usize> = 3..=30;
/// Room for a lead-in or an English long form before the short one.
const MAX_CONTENTS: usize = 160;

fn is_term_script(c: char) -> bool {
    matches!(c, '\u{3400}'..='\u{9fff}' | '々' | '\u{30a1}'..='\u{30fa}' | 'ー' | '\u{ff66}'..='\u{ff9f}')
}

fn is_cased(c: char) -> bool {
    c.is_uppercase() || c.is_lowercase()
}

/// The definition that a bracket makes, if it is of this kind. `opening` is where the bracket's first character is.
pub(super) fn read(text: &str, opening: usize, contents: Range<usize>, lead_ins: &[String]) -> Option<Definition> {
    let before = text[..opening].trim_end_matches([' ', '\u{3000}']);
    if !before.ends_with(is_term_script) || contents.len() > MAX_CONTENTS {
        return None;
    }
    let inside = text[contents.clone()].trim_end();
    let is_sign = |c: char| is_cased(c) || c.is_numeric() || "-－".contains(c);
    let (head, short) = inside.split_at(inside.trim_end_matches(is_sign).len());
    let capitals = short.chars().filter(|c| c.is_uppercase()).count();
    let is_acronym = capitals >= 2 && 2 * capitals >= short.chars().count() && short.starts_with(is_cased);
    // As in `(以下、CPAP)` and `(continuous positive airway pressure: CPAP)`.
    let lead = head.trim_matches(|c: char| c.is_whitespace() || "、,，:：;；".contains(c));
    let is_english =
        lead.contains(' ') && lead.chars().all(|c| c.is_lowercase() || " -".contains(c) || lead.starts_with(c));
    if !is_acronym
        || !SHORT_CHARS.contains(&short.chars().count())
        || !(lead.is_empty() || is_english || lead_ins.iter().any(|own| own == lead))
    {
        return None;
    }
    let run = before
        .char_indices()
        .rev()
        .take(*LONG_CHARS.end() + 1)
        .take_while(|&(_, c)| is_term_script(c) || is_cased(c) || "-－".contains(c));
    let (count, (start, _)) = (1..).zip(run).last()?;
    // The `型` of `2型糖尿病` needs its number.
    let start = before[..start].char_indices().next_back().filter(|it| it.1.is_numeric()).map_or(start, |it| it.0);
    let short = contents.start + head.len()..contents.start + inside.len();
    LONG_CHARS.contains(&count).then_some(Definition { short, long: start..before.len() })
}

#[cfg(test)]
mod tests {
    use crate::{Definer, DefinerWords};

    fn pairs(text: &str) -> Vec<String> {
        let definer = Definer::new(DefinerWords { lead_ins: vec!["以下".into()], ..DefinerWords::default() });
        definer.find(text).into_iter().map(|it| format!("{}={}", &text[it.short], &text[it.long])).collect()
    }

    #[test]
    fn an_acronym_defines_the_run_before_it() {
        assert_eq!(pairs("夜間は持続的気道陽圧法〈CPAP〉を使う"), ["CPAP=持続的気道陽圧法"]);
        assert_eq!(pairs("既往に2型糖尿病（以下、ＤＭ）がある"), ["ＤＭ=2型糖尿病"]);
        assert_eq!(pairs("の心房細動(atrial fibrillation: AF)で"), ["AF=心房細動"]);
    }

    #[test]
    fn remarks_and_lists_define_nothing() {
        for text in ["直腸癌(Ra)の", "画像検査(CT、MRI)で", "体重減少(5 kg)", "癌(CEA)", "上昇した(CRP)"]
        {
            assert_eq!(pairs(text), [""; 0], "{text}");
        }
    }
}
