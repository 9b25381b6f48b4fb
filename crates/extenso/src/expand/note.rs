//! Reads the mention at one place of a note, by the first source that knows it.

use std::{borrow::Cow, ops::Range};

use notes::Case;

use super::defined::{Defined, Use};
use super::forms::{Ending, Found};
use super::unknown::is_unknown_shorthand;
use super::{Expander, Flag, Mention, Reading};
use crate::choose::{self, Form, Likelihoods};
use crate::glossary::folded;
use crate::words::{NoteWords, Words, is_unspaced};
use crate::{Language, Origin};

/// Readings less likely than this are not listed as alternatives.
const LEAST_ALTERNATIVE: f32 = 0.01;

/// One note while it is expanded.
pub(super) struct Note<'a, 'w> {
    pub expander: &'a Expander,
    pub language: &'static Language,
    pub text: &'a str,
    pub words: &'w NoteWords,
    /// Whether it is plainly in another language, so that only its own definitions hold.
    pub is_foreign: bool,
}

impl<'a> Note<'a, '_> {
    #[inline]
    pub(super) fn mention_at(
        &self,
        at: usize,
        defined: &Defined<'_>,
        scratch: &mut choose::Scratch,
        likelihoods: &mut Likelihoods,
    ) -> Option<(Range<usize>, Mention<'a>)> {
        if let Some(used) =
            defined.at(self.text, self.words, at, self.language).filter(|used| !self.is_shouted_word(&used.span))
        {
            return Some((used.span.clone(), self.defined(&used)));
        }
        for found in self.expander.forms.at(self.text, self.words, at, self.language).into_iter().flatten() {
            if let Some((span, mention)) = self.listed(&found, scratch, likelihoods) {
                return Some((span, if self.is_foreign { Mention::default() } else { mention }));
            }
        }
        is_unknown_shorthand(self.words, at, self.language).then(|| (at..at + 1, Mention::default()))
    }

    fn written(&self, span: &Range<usize>) -> &'a str {
        &self.text[self.words.bytes(span)]
    }

    fn is_shouted_word(&self, span: &Range<usize>) -> bool {
        span.len() == 1
            && self.language.is_stop_word(self.words.key(span.start))
            && self.words.is_shouted(span.start, self.language)
    }

    fn defined(&self, used: &Use<'_>) -> Mention<'a> {
        let (short, long) = (&self.text[used.definition.short.clone()], &self.text[used.definition.long.clone()]);
        let long: Cow<'a, str> = match long.contains(|c: char| c.is_whitespace() && c != ' ') {
            true => long.split_whitespace().collect::<Vec<_>>().join(" ").into(),
            false => long.into(),
        };
        let listed = self.expander.senses(short).iter().find(|sense| sense.means(&long, self.language));
        let mut reading = match listed {
            // Unspaced text does not show where a long form starts, but the glossary does.
            Some(sense) if sense.origin == Origin::Glossary || is_unspaced(&long) => Reading::of(sense, 1.0),
            Some(sense) => Reading { long, ..Reading::of(sense, 1.0) },
            None => Reading { long, plain: None, concept: None, confidence: 1.0, origin: Origin::Definition },
        };
        reading.origin = Origin::Definition;
        match used.plural {
            (true, false) => reading.long = self.language.rules().morphology.plural(&reading.long).into(),
            (false, true) => self.make_singular(&mut reading),
            _ => {}
        }
        let flags =
            if self.words.bytes(&used.span) == used.definition.short { vec![Flag::Defining] } else { Vec::new() };
        Mention { reading: Some(reading), confidence: 1.0, flags, ..Mention::default() }
    }

    /// `None` if the words are not that form after all.
    fn listed(
        &self,
        found: &Found<'a>,
        scratch: &mut choose::Scratch,
        odds: &mut Likelihoods,
    ) -> Option<(Range<usize>, Mention<'a>)> {
        let (span, words) = (&found.span, self.words);
        let form: &'a Form = found.form.get_or_init(|| self.expander.prepare(found.key));
        let is_lower = matches!(words.mark(span.start).case(), Case::Lower | Case::Title);
        if is_lower
            && span.len() == 1
            && words.mark(span.end).is_hyphened()
            && self.language.rules().prefixes.has(found.key)
        {
            return None;
        }
        // `Dr. Li` is not lithium.
        let title = span.start.wrapping_sub(1 + usize::from(words.key(span.start.wrapping_sub(1)) == "."));
        if words.mark(span.start).case() == Case::Title && self.language.rules().titles.has(words.key(title)) {
            return None;
        }
        let written = self.written(span);
        if found.ending == Ending::Plural && written.ends_with(char::is_uppercase) {
            // `ADS` is not the plural of `AD`, but `PTS` is that of `pt`.
            form.senses.iter().find(|sense| !sense.short.contains(char::is_uppercase) && !form.is_ordinary)?;
        }
        let topics = self.expander.settings.model.as_ref().map(|model| &model.topics);
        let exact = (found.ending == Ending::None).then_some(written);
        form.weigh((words, span, exact), self.language, topics, scratch, odds).then_some(())?;
        Form::posterior(&form.shares, odds);

        // A word or a lone letter that is probably not shorthand is not worth reporting.
        let is_common = form.is_ordinary && span.len() == 1 && !words.mark(span.start).is_dotted()
            || words.mark(span.start).is_glyph()
            || written.chars().nth(1).is_none();
        let (unlisted, probabilities) = odds.each.split_last()?;
        if is_common && odds.word + unlisted > 0.5 {
            return None;
        }
        let pooled = |nth: usize| {
            (0..probabilities.len())
                .filter(|&other| form.families[other] == form.families[nth])
                .map(|other| probabilities[other])
                .sum::<f32>()
        };
        let known =
            (0..probabilities.len()).filter(|&nth| !form.senses[nth].long.is_empty() && probabilities[nth] > 0.0);
        let mut order: Vec<_> = known.map(|nth| (pooled(nth).min(1.0), probabilities[nth], nth)).collect();
        order.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));

        let confidence = order.first().map_or(0.0, |best| best.0);
        if is_common && is_lower && form.is_ordinary && confidence < self.expander.settings.min_confidence {
            return None;
        }
        let mut readings =
            order.iter().enumerate().filter(|(rank, it)| *rank == 0 || it.1 >= LEAST_ALTERNATIVE).map(|(rank, it)| {
                self.inflected(Reading::of(&form.senses[it.2], if rank == 0 { it.0 } else { it.1 }), found)
            });
        let reading = if confidence >= self.expander.settings.min_confidence { readings.next() } else { None };
        let owns_stop =
            words.has_stop(span) && order.first().is_some_and(|best| form.senses[best.2].short.ends_with('.'));
        let mention = Mention { reading, confidence, alternatives: readings.collect(), ..Mention::default() };
        Some((span.start..span.end + usize::from(owns_stop), mention))
    }

    /// Makes a reading agree with its mention.
    fn inflected(&self, mut reading: Reading<'a>, found: &Found<'_>) -> Reading<'a> {
        let morphology = &self.language.rules().morphology;
        if found.key.contains('#') {
            let written = folded(self.written(&found.span));
            let mut numbers = written.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
            let fill = |piece: &'_ str| {
                piece
                    .strip_suffix('#')
                    .map_or(piece.to_owned(), |piece| format!("{piece}{}", numbers.next().unwrap_or("#")))
            };
            reading.long = reading.long.split_inclusive('#').map(fill).collect::<String>().into();
            reading.plain = reading.plain.filter(|plain| !plain.contains('#'));
        }
        match (found.ending, &morphology.possessive_ending) {
            (Ending::Plural, _) => reading.long = morphology.plural(&reading.long).into(),
            (Ending::Possessive, Some(ending)) => reading.long.to_mut().push_str(ending),
            _ if found.span.start > 0 && self.written(&(found.span.start - 1..found.span.start)) == "1" => {
                self.make_singular(&mut reading)
            }
            _ => {}
        }
        reading
    }

    fn make_singular(&self, reading: &mut Reading<'_>) {
        let (start, last) = reading.long.split_at(reading.long.rfind(' ').map_or(0, |space| space + 1));
        let words = self.language.words();
        if let Some(singular) = self.language.rules().morphology.singular(last, |word| words.contains(word)) {
            reading.long = format!("{start}{singular}").into();
        }
    }

    pub(super) fn finish(&self, span: &Range<usize>, mut mention: Mention<'a>) -> Mention<'a> {
        let (rules, key) = (
            self.language.rules(),
            if span.len() == 1 || self.words.key(span.end - 1) == "." && span.len() == 2 {
                self.words.key(span.start)
            } else {
                ""
            },
        );
        mention.span = self.words.bytes(span);
        let flags = [
            (Flag::Guess, mention.reading.as_ref().is_some_and(|reading| reading.origin == Origin::Learned)),
            (Flag::DoNotUse, rules.do_not_use.has(key) || rules.do_not_use.has(self.written(span))),
            (Flag::DoseUnit, rules.dose_units.has(key)),
        ];
        mention.flags.extend(flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0));
        mention
    }
}
