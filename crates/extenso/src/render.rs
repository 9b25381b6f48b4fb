//! A note with its shorthand written out, for a person.

use std::fmt::Write;

use crate::{Flag, Mention};

/// A less certain reading, which only a lowered threshold lets through, is shown as a guess.
const SURE: f32 = 0.9;

/// How expansions are written. By default the note is kept, and added to: `SOB [shortness of breath]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Writes a long form in its short form's place. Guesses, do-not-use forms and dose units stay as they are.
    pub replace: bool,
    /// Uses lay wording where there is any.
    pub plain: bool,
}

impl Style {
    /// Appends `text` to `out`, with its `mentions` written out.
    pub fn write(self, text: &str, mentions: &[Mention<'_>], out: &mut String) {
        let mut done = 0;
        for mention in mentions.iter().filter(|mention| !mention.is(Flag::Defining)) {
            let (short, rest) = (&text[mention.span.clone()], &text[mention.span.end..]);
            let is_guess = mention.is(Flag::Guess) || mention.reading.is_some() && mention.confidence < SURE;
            // The ending of `EKG:t` and the stop of `Dr. Li` would be left on a word that they do not fit.
            let is_bound = rest.strip_prefix(':').is_some_and(|ending| ending.starts_with(char::is_lowercase))
                || rest.starts_with(". ")
                    && short.len() == 2
                    && short.starts_with(char::is_uppercase)
                    && short.ends_with(char::is_lowercase);
            let is_banned = mention.is(Flag::DoNotUse);
            let long =
                mention.reading.as_ref().map(|reading| reading.plain.filter(|_| self.plain).unwrap_or(&reading.long));
            if !is_banned && (long.is_none() || self.replace && mention.is(Flag::DoseUnit) && !is_guess) {
                continue;
            }
            out.push_str(&text[done..mention.span.start]);
            done = mention.span.end;
            match long {
                Some(long) if self.replace && !is_guess && !is_banned && !is_bound => {
                    if out.ends_with(char::is_alphanumeric) && is_spaced(long) {
                        out.push(' ');
                    }
                    replace(short, long, &text[..mention.span.start], rest, out);
                }
                _ => {
                    let warning = if is_banned { "do-not-use abbreviation" } else { "" };
                    let joint = if is_banned && long.is_some() { "; " } else { "" };
                    let _ = write!(
                        out,
                        "{short} [{}{}{joint}{warning}]",
                        long.unwrap_or(""),
                        if is_guess { "?" } else { "" }
                    );
                }
            }
            if rest.starts_with(char::is_alphanumeric) && is_spaced(rest) {
                out.push(' ');
            }
        }
        out.push_str(&text[done..]);
    }
}

/// Whether text starts in a script that puts spaces between words.
fn is_spaced(text: &str) -> bool {
    text.starts_with(|c| c < '\u{3000}')
}

/// Writes `long` for `short`, keeping the sentence's capital and its stop.
fn replace(short: &str, long: &str, before: &str, rest: &str, out: &mut String) {
    let starts_sentence = before.trim_end_matches(' ').chars().next_back().is_none_or(|last| ".!?\n".contains(last));
    let mut letters = long.chars();
    if starts_sentence
        && short.starts_with(char::is_uppercase)
        && !letters.clone().nth(1).is_some_and(char::is_uppercase)
    {
        out.extend(letters.next().into_iter().flat_map(char::to_uppercase));
    }
    out.extend(letters);
    let ends_sentence = |rest: &str| {
        rest.trim_start_matches(' ').chars().next().is_none_or(|next| next.is_uppercase() || "\r\n".contains(next))
    };
    if short.ends_with('.') && ends_sentence(rest) {
        out.push('.');
    }
}
