//! How well the way that a mention is written, its capitals and its full stops, fits each sense.

use std::ops::Range;

use notes::Case;

use super::{Form, Likelihoods};
use crate::words::Words;
use crate::{Language, Origin, Sense};

/// Among capitals, how much likelier an ordinary word is than the acronym that it spells, and a stop word.
const WORD_ODDS: f32 = 20.0;
const STOP_WORD_ODDS: f32 = 2000.0;

/// Where a form has full stops.
#[derive(Clone, Copy, PartialEq)]
enum Stops {
    None,
    /// `ok.`
    Final,
    /// `m.in.`, `b.i.d.`
    Inner,
}

impl Stops {
    fn of(sense: &Sense) -> Self {
        match sense.short.split_once('.') {
            None => Self::None,
            Some((_, "")) => Self::Final,
            Some(_) => Self::Inner,
        }
    }
}

impl Form {
    /// Starts the likelihoods of a mention, and says whether any sense can be written that way.
    pub(super) fn weigh_writing(
        &self,
        words: &impl Words,
        span: &Range<usize>,
        written: Option<&str>,
        language: &Language,
        out: &mut Likelihoods,
    ) -> bool {
        let (case, is_split) = (words.case_of(span), span.clone().any(|at| words.key(at) == "."));
        let stops = match () {
            () if is_split || words.mark(span.start).is_dotted() => Stops::Inner,
            () if words.has_stop(span) => Stops::Final,
            () => Stops::None,
        };
        let has_only_capitals =
            case == Case::Upper || case == Case::Title && words.key(span.start).chars().nth(1).is_none();
        let is_word = self.is_ordinary && stops != Stops::Inner;
        let case_matters = is_word
            || self.senses.iter().zip(&self.cases).any(|(sense, &own)| sense.exact_case || own != self.cases[0]);
        let is_shouted = case_matters && has_only_capitals && words.is_shouted(span.start, language);
        let has_own_sense =
            self.senses.iter().any(|sense| (Stops::of(sense) == Stops::Inner) == (stops == Stops::Inner));

        out.each.clear();
        out.word = 0.0;
        for ((sense, &own), share) in self.senses.iter().zip(&self.cases).zip(&self.shares) {
            let own_stops = Stops::of(sense);
            // An acronym that spells a word needs its capitals, and so does a user's sense of a stop word.
            let needs_capitals = is_word
                && (own != Case::Lower || self.is_stop_word && sense.origin != Origin::Starter)
                && own_stops == Stops::None;
            let by_case = match (own, case) {
                _ if is_shouted => 1.0,
                (Case::Lower, _) if needs_capitals => f32::from(case == Case::Upper),
                (Case::Mixed, _) if sense.exact_case => {
                    f32::from(written.map_or(own == case, |written| same_letters(written, &sense.short)))
                }
                _ if needs_capitals || sense.exact_case => f32::from(own == case),
                _ if own == case => 1.0,
                (Case::Lower, Case::Title) => 0.7,
                (Case::Mixed, _) | (_, Case::Mixed) => 0.3,
                _ => 0.1,
            };
            let by_stops = match (own_stops, stops) {
                (Stops::Inner, Stops::Inner) => 1.0,
                // Words that merely have a stop between them, and a word without the stops that would make it shorthand.
                _ if is_split => 0.0,
                (Stops::Inner, _) | (Stops::Final, Stops::None) if is_word => 0.0,
                (Stops::Inner, _) | (_, Stops::Inner) if has_own_sense => 0.02,
                (Stops::Final, Stops::None) => 0.3,
                (Stops::None, Stops::Final) if !words.ends_sentence(span.end) => 0.3,
                _ => 1.0,
            };
            out.each.push(by_case * by_stops);
            if is_shouted && needs_capitals {
                out.word += share * if self.is_stop_word { STOP_WORD_ODDS } else { WORD_ODDS };
            } else if is_word && own_stops == Stops::Final && stops == Stops::Final && words.ends_sentence(span.end) {
                out.word += share;
            }
        }
        // The unlisted sense is written as the listed ones are, so that the writing alone makes nothing sure.
        let mean = out.each.iter().zip(&self.shares).map(|(fit, share)| fit * share).sum::<f32>()
            / (1.0 - self.unlisted()).max(1e-6);
        let best = out.each.iter().copied().fold(0.0, f32::max);
        out.each.push(mean.max(best / 2.0));
        best > 0.0
    }
}

/// Whether two spellings of one key have their capitals in the same places, at any width.
fn same_letters(a: &str, b: &str) -> bool {
    let capitals = |form| str::chars(form).filter(|c| c.is_alphabetic()).map(char::is_uppercase);
    capitals(a).eq(capitals(b))
}
