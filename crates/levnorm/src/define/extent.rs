//! Decides from punctuation alone how far each form may extend. Every scan here has a fixed limit.

use std::ops::Range;

use super::brackets::nesting;
use super::chars::{is_hyphen, is_quote, is_spaced_script, is_unspaced_script, narrow};

/// The most bytes in a long form.
pub(super) const MAX_LONG: usize = 200;
/// The most bytes in a short form, and in the gap before a bracket.
pub(super) const MAX_SHORT: usize = 32;

/// The start of a bracket's contents: `first, second, more; more`. A field that is absent is empty.
pub(super) struct Fields {
    pub first: Range<usize>,
    pub second: Range<usize>,
    /// From the start to the first separator that is not a comma.
    pub clause: Range<usize>,
}

/// Splits off the fields that may hold a form.
pub(super) fn fields(text: &str, inner: Range<usize>) -> Fields {
    let limit = text.floor_char_boundary(inner.end.min(inner.start + MAX_LONG));
    let (mut first, mut second, mut clause) = (None, None, None);
    let mut close_field = |field| {
        let slot = if first.is_none() { &mut first } else { &mut second };
        slot.get_or_insert(field);
    };
    let (mut start, mut depth) = (inner.start, 0);
    for (offset, c) in text[inner.start..limit].char_indices() {
        if c.is_ascii_alphanumeric() {
            continue;
        }
        let (at, next) = (inner.start + offset, inner.start + offset + c.len_utf8());
        depth += nesting(c);
        // The commas of 1,25-D and the colon of C18:2 are part of the name.
        let separates = match narrow(c) {
            ';' | '、' => true,
            ',' | ':' => !text[next..].starts_with(|c: char| c.is_ascii_digit()),
            _ => false,
        };
        if separates && depth == 0 {
            close_field(start..at);
            if c != ',' {
                clause.get_or_insert(inner.start..at);
            }
            start = next;
        }
    }
    // A field that the limit cuts short is too long to be a form.
    if limit == inner.end {
        close_field(start..limit);
        clause.get_or_insert(inner.clone());
    }
    let tidy = |field: Option<Range<usize>>| field.map_or(inner.start..inner.start, |field| trim(text, field));
    Fields { first: tidy(first), second: tidy(second), clause: tidy(clause) }
}

/// Removes the spaces and quotes around `span`.
pub(super) fn trim(text: &str, span: Range<usize>) -> Range<usize> {
    let is_padding = |c: char| c.is_whitespace() || is_quote(c);
    let rest = text[span.clone()].trim_start_matches(is_padding);
    let start = span.end - rest.len();
    start..start + rest.trim_end_matches(is_padding).len()
}

/// Steps back from a bracket to the end of the words that it follows. Stays put at the start of a paragraph.
pub(super) fn end_of_words(text: &str, bracket: usize) -> usize {
    let floor = text.ceil_char_boundary(bracket.saturating_sub(MAX_SHORT));
    let is_gap = |c: char| c.is_whitespace() || is_quote(c) || matches!(c, ',' | '®' | '™');
    let end = floor + text[floor..bracket].trim_end_matches(is_gap).len();
    if text[end..bracket].chars().map(line_breaks).sum::<u32>() < 2 { end } else { bracket }
}

/// Two of these with only spaces between end a paragraph.
fn line_breaks(c: char) -> u32 {
    match c {
        '\n' | '\u{85}' | '\u{2028}' => 1,
        '\u{C}' | '\u{2029}' => 2,
        _ => 0,
    }
}

/// The last token before `end`, then the last two: where the short form of `LF (long form)` may be.
pub(super) fn last_tokens(text: &str, end: usize) -> impl Iterator<Item = Range<usize>> {
    let floor = text.ceil_char_boundary(end.saturating_sub(MAX_SHORT + 1));
    let token_start = move |end: usize| {
        let (mut start, mut depth) = (end, 0);
        for c in text[floor..end].chars().rev() {
            if !c.is_ascii_alphanumeric() {
                depth += nesting(c);
                let divides = c.is_whitespace() || is_quote(c) || matches!(narrow(c), ';' | ':' | '、' | '。');
                if depth > 0 || divides || is_unspaced_script(c) {
                    break;
                }
            }
            start -= c.len_utf8();
        }
        (start < end).then_some(start)
    };
    let further = move |start: usize| token_start(floor + text[floor..start].strip_suffix(' ')?.len());
    let last = token_start(end);
    last.into_iter().chain(last.and_then(further)).map(move |start| start..end)
}

/// Finds the earliest start of a long form that ends at `end`: at most `words` words back, inside the same clause,
/// paragraph and bracket.
pub(super) fn reach_back(text: &str, end: usize, mut words: usize) -> usize {
    let floor = text.ceil_char_boundary(end.saturating_sub(MAX_LONG));
    let ends_unspaced = text[..end].ends_with(is_unspaced_script);
    // `start` is the last start of a word seen; `reached` is how far the scan has come.
    let (mut start, mut reached) = (end, end);
    let (mut depth, mut breaks) = (0, 0);
    for (offset, c) in text[floor..end].char_indices().rev() {
        let at = floor + offset;
        if c.is_ascii_alphanumeric() && !ends_unspaced {
            breaks = 0;
        } else if c.is_whitespace() {
            breaks += line_breaks(c);
            if reached == at + c.len_utf8() {
                start = reached;
                words -= 1;
            }
            if words == 0 || breaks > 1 || reached == end || (breaks == 1 && starts_list_item(&text[start..end])) {
                return start;
            }
            continue;
        } else {
            breaks = 0;
            depth += nesting(c);
            let changes_script = c.is_alphabetic() && is_unspaced_script(c) != ends_unspaced;
            if depth > 0 || changes_script || (depth == 0 && ends_clause(&text[..at], c, &text[at + c.len_utf8()..])) {
                return reached;
            }
        }
        reached = at;
    }
    if floor == 0 { reached } else { start }
}

fn starts_list_item(line: &str) -> bool {
    line.starts_with(|c| is_hyphen(c) || matches!(c, '*' | '•'))
}

/// Whether the mark `c` ends a sentence or a clause.
fn ends_clause(before: &str, c: char, after: &str) -> bool {
    match narrow(c) {
        ';' | '!' | '?' | '=' | '<' | '>' | '|' | '。' | '、' | '…' => true,
        ':' => !after.starts_with(is_spaced_script) || after.starts_with(char::is_uppercase),
        '.' => {
            let mut word = before.chars().rev().take_while(|c| c.is_alphanumeric());
            let is_spaced = !after.starts_with(is_spaced_script);
            match (word.next(), word.next(), word.next()) {
                // An initial, as in "E. coli" and "U.S.", unless a new sentence follows: "vitamin D. The".
                (Some(initial), None, _) if initial.is_alphabetic() => {
                    is_spaced && (initial.is_lowercase() || after.chars().nth(1).is_none_or(|c| !c.is_lowercase()))
                }
                // A title, as in "St. Louis".
                (Some(last), Some(first), None) if first.is_uppercase() && last.is_lowercase() => false,
                _ => !after.starts_with(|c: char| c.is_ascii_digit()),
            }
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reach(text: &str) -> &str {
        &text[reach_back(text, text.len(), 4)..]
    }

    #[test]
    fn reach_ends_at_a_clause_a_paragraph_or_a_bracket() {
        assert_eq!(reach("one two three four five"), "two three four five");
        assert_eq!(reach("It ended. New start"), "New start");
        assert_eq!(reach("it ended.new start"), "new start");
        assert_eq!(reach("title\r\n \r\nnew\r\nstart"), "new\r\nstart");
        assert_eq!(reach("one\n- new start"), "- new start");
        assert_eq!(reach("out (in (deep) in"), "in (deep) in");
        assert_eq!(reach("患者はheart failure"), "heart failure");
    }

    #[test]
    fn initials_and_decimals_do_not_end_a_sentence() {
        assert_eq!(reach("toxic E. coli 2.5"), "toxic E. coli 2.5");
        assert_eq!(reach("low vitamin D. Rash"), "Rash");
    }

    #[test]
    fn fields_are_split_outside_numbers_and_inner_brackets() {
        let text = "“1,25-D”, a (b; c), d; e";
        let Fields { first, second, clause } = fields(text, 0..text.len());
        assert_eq!([&text[first], &text[second], &text[clause]], ["1,25-D", "a (b; c)", "1,25-D”, a (b; c), d"]);
    }
}
