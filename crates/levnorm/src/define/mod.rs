//! Finds the abbreviations that a text defines for itself: `long form (LF)` and `LF (long form)`.
//!
//! As in Schwartz and Hearst (2003), brackets propose the candidates. Each reading of a bracket is then scored in one
//! currency: the shape of the short form gives the prior, and the best alignment of its letters to the words gives
//! the evidence. The best reading is a definition if it reaches a threshold, so `(PAD)` needs less support than
//! `(mild)`.
//!
//! One pass finds the brackets, and the work for each is bounded, so time is linear in the text. Nothing here knows
//! a language: that comes in through [`DefinerWords`].

mod align;
mod brackets;
mod chars;
mod extent;
mod lists;
mod phrase;
mod short_form;
#[cfg(test)]
mod tests;
mod unspaced;
mod words;

use std::ops::Range;

use align::{Aligner, Anchor};
use brackets::{Bracket, Brackets};
use extent::Fields;
use lists::Lists;
use phrase::Phrase;
use short_form::ShortForm;
pub use words::DefinerWords;
use words::Lexicon;

/// Evidence that a reading is a definition, on a scale where a letter that starts a word is worth 30.
type Score = i32;

/// The least score of a definition.
const THRESHOLD: Score = 15;
/// `LF (long form)`: most brackets that follow a short form hold a remark on it.
const SHORT_FIRST: Score = -15;
/// `long form (n = 12; LF)`.
const SECOND_FIELD: Score = -25;
/// `(long form, LF)` and `(LF: long form)`: most such brackets hold a list.
const BOTH_INSIDE: Score = -30;
/// `long form(LF)`: a bracket that touches a word is often a subscript or an ending.
const ATTACHED: Score = -15;

/// A short form and the long form that the text gives for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Definition {
    /// Where the short form is, in bytes.
    pub short: Range<usize>,
    /// Where the long form is, in bytes. It may hold a line break.
    pub long: Range<usize>,
}

/// Finds definitions such as `peripheral artery disease (PAD)`. One can be shared by any number of threads.
///
/// ```
/// use levnorm::{Definer, DefinerWords};
///
/// let definer = Definer::new(DefinerWords { function_words: vec!["of".into()], ..DefinerWords::default() });
/// let text = "Reduced range of motion (ROM) in one knee (left).";
/// let pairs: Vec<_> = definer.find(text).into_iter().map(|found| (&text[found.short], &text[found.long])).collect();
/// assert_eq!(pairs, [("ROM", "range of motion")]);
/// ```
#[derive(Clone, Debug)]
pub struct Definer {
    lexicon: Lexicon,
    lead_ins: Vec<String>,
}

impl Definer {
    /// Makes a finder for the language that `words` describes.
    pub fn new(words: DefinerWords) -> Self {
        Self { lead_ins: words.lead_ins.clone(), lexicon: Lexicon::new(words) }
    }

    /// Returns the definitions in `text`, in the order in which they start. A bracket gives at most one.
    pub fn find(&self, text: &str) -> Vec<Definition> {
        let mut search = Search::new(text, &self.lexicon);
        let read = |bracket: Bracket| {
            unspaced::read(text, bracket.outer.start, bracket.inner.clone(), &self.lead_ins)
                .or_else(|| search.read(&bracket))
        };
        let mut found: Vec<_> = Brackets::new(text).filter_map(read).collect();
        // Brackets arrive as they close, so an inner one comes before the one around it.
        found.sort_by_key(|definition| definition.short.start.min(definition.long.start));
        found
    }
}

/// One text's search, with the buffers that its brackets share.
struct Search<'a> {
    text: &'a str,
    lexicon: &'a Lexicon,
    lists: Lists,
    phrase: Phrase,
    aligner: Aligner,
    /// The best reading of the current bracket.
    best: Option<Definition>,
    /// What the next reading must score to replace it.
    needed: Score,
}

impl<'a> Search<'a> {
    fn new(text: &'a str, lexicon: &'a Lexicon) -> Self {
        Self {
            text,
            lexicon,
            lists: Lists::default(),
            phrase: Phrase::default(),
            aligner: Aligner::default(),
            best: None,
            needed: THRESHOLD,
        }
    }

    /// Tries each place where the two forms may stand, and keeps the best reading.
    fn read(&mut self, bracket: &Bracket) -> Option<Definition> {
        let text = self.text;
        if self.lists.continues(&text[bracket.inner.clone()], bracket.outer.end) || bracket.is_inside_word(text) {
            return None;
        }
        let Fields { first, second, clause } = self.fields(bracket)?;
        let before = extent::end_of_words(text, bracket.outer.start);
        let layout = if bracket.touches_word(text) { ATTACHED } else { 0 };
        self.needed = THRESHOLD;

        for (field, other, place) in [(&first, &second, 0), (&second, &first, SECOND_FIELD)] {
            if let Some(short) = self.short_form(field.clone()) {
                self.try_long_before(&short, before, layout + place);
                self.try_long_inside(&short, other.clone(), BOTH_INSIDE);
            }
        }
        // If the word before the bracket ends a long form, it is no short form.
        if self.best.is_some() {
            return self.best.take();
        }
        for token in extent::last_tokens(text, before) {
            if short_form::may_spell_out(&text[clause.clone()], &text[token.clone()])
                && let Some(short) = self.short_form(token)
            {
                self.try_long_inside(&short, first.clone(), SHORT_FIRST);
                if clause != first {
                    self.try_long_inside(&short, clause.clone(), SHORT_FIRST);
                }
            }
        }
        self.best.take()
    }

    /// The fields of `bracket` without the words that only introduce them, or `None` if they can hold no form.
    fn fields(&self, bracket: &Bracket) -> Option<Fields> {
        let text = self.text;
        let mut fields = extent::fields(text, bracket.inner.clone());
        if !text[fields.first.start..fields.first.end.max(fields.second.end)].contains(char::is_alphabetic) {
            return None; // a citation or a figure, as most brackets are
        }
        if !fields.second.is_empty() {
            let roles = self.lexicon.roles_of(&text[fields.first.clone()]);
            if roles.label {
                return None; // (e.g., LF)
            } else if roles.lead_in {
                fields = extent::fields(text, fields.second.start..bracket.inner.end); // (i.e., LF)
            }
        }
        let (first, second) = (self.without_lead_in(fields.first), self.without_lead_in(fields.second));
        Some(Fields { clause: first.start..fields.clause.end.max(first.end), first, second })
    }

    fn short_form(&self, span: Range<usize>) -> Option<ShortForm> {
        ShortForm::parse(self.text, span, self.lexicon)
    }

    /// Drops `also called` from `also called LF`.
    fn without_lead_in(&self, mut field: Range<usize>) -> Range<usize> {
        while let Some(space) = field.clone().find(|&at| self.text.as_bytes()[at] == b' ')
            && self.lexicon.roles_of(&self.text[field.start..space]).lead_in
        {
            field = extent::trim(self.text, space..field.end);
        }
        field
    }

    /// Whether `short` in this layout could beat the best reading so far, given a perfect long form.
    fn has_chance(&self, short: &ShortForm, layout: Score) -> bool {
        short.prior + layout + align::ceiling(short.signs()) >= self.needed
    }

    /// Tries the words that lead up to byte `end`.
    fn try_long_before(&mut self, short: &ShortForm, end: usize, layout: Score) {
        if self.has_chance(short, layout) {
            let start = extent::reach_back(self.text, end, short.most_words());
            self.try_long(short, start..end, Anchor::End, layout);
        }
    }

    /// Tries the whole of `field`.
    fn try_long_inside(&mut self, short: &ShortForm, field: Range<usize>, layout: Score) {
        if self.has_chance(short, layout)
            && short_form::may_spell_out(&self.text[field.clone()], &self.text[short.span.clone()])
            && extent::reach_back(self.text, field.end, short.most_words()) <= field.start
        {
            self.try_long(short, field, Anchor::Both, layout);
        }
    }

    fn try_long(&mut self, short: &ShortForm, span: Range<usize>, anchor: Anchor, layout: Score) {
        let text = self.text;
        let prior = short.prior + layout;
        self.phrase.read(text, span.clone(), self.lexicon);
        let Some(alignment) = self.aligner.align(short.signs(), &self.phrase, anchor, self.needed - prior) else {
            return;
        };
        let long = if anchor == Anchor::Both { span } else { alignment.start..span.end };
        if short.abbreviates(text, long.clone()) {
            self.needed = prior + alignment.score + 1;
            self.best = Some(Definition { short: short.span.clone(), long });
        }
    }
}
