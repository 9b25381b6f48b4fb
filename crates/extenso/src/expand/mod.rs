//! Finds the shorthand in a note, and what each piece means there.

mod defined;
mod forms;
mod mention;

use std::{borrow::Cow, cell::RefCell, ops::Range, sync::Arc};

use defined::{Defined, Use};
use forms::{Ending, Forms, Found};
pub use mention::{Flag, Mention, Reading};
use notes::Case;

use crate::choose::{self, Form, Likelihoods};
use crate::glossary::folded;
use crate::words::{NoteWords, Words};
use crate::{Glossary, Language, Model, Origin, Sense};

/// Readings less likely than this are not listed as alternatives.
const LEAST_ALTERNATIVE: f32 = 0.01;
/// A longer run of capitals is a name or a heading.
const MAX_UNKNOWN_LETTERS: usize = 6;

/// What an [`Expander`] draws on. By default that is the English starter glossary and each note's own definitions.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The notes' language. A model's own takes its place.
    pub language: &'static Language,
    /// What [`crate::learn`] made.
    pub model: Option<Arc<Model>>,
    /// Where this lists a short form, its senses are the only ones.
    pub glossary: Glossary,
    /// Whether to use the built-in glossary. A model that was learned without it never does.
    pub starter: bool,
    /// Whether a note's own definitions count.
    pub definitions: bool,
    /// A less certain mention is reported without a reading.
    pub min_confidence: f32,
}

impl Default for Settings {
    fn default() -> Self {
        let (language, glossary) = (Language::english(), Glossary::default());
        Self { language, model: None, glossary, starter: true, definitions: true, min_confidence: 0.9 }
    }
}

/// Expands notes. One can be shared by any number of threads.
#[derive(Debug)]
pub struct Expander {
    settings: Settings,
    forms: Forms,
}

#[derive(Default)]
struct Scratch {
    words: NoteWords,
    choose: choose::Scratch,
    likelihoods: Likelihoods,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Expander {
    /// Indexes the glossaries.
    pub fn new(mut settings: Settings) -> Self {
        if let Some(model) = &settings.model {
            settings.language = model.language();
            settings.starter &= model.summary().starter;
        }
        let mut expander = Self { settings, forms: Forms::default() };
        let mut forms = Forms::default();
        expander.glossaries().for_each(|glossary| forms.add(glossary, expander.language()));
        expander.forms = forms;
        expander
    }

    /// The language that it reads.
    pub fn language(&self) -> &'static Language {
        self.settings.language
    }

    /// In order of precedence.
    fn glossaries(&self) -> impl Iterator<Item = &Glossary> {
        let Settings { glossary, model, starter, language, .. } = &self.settings;
        [Some(glossary), model.as_deref().map(Model::glossary), starter.then(|| language.starter())]
            .into_iter()
            .flatten()
    }

    /// The senses of a short form in the first glossary that has any.
    fn senses(&self, short: &str) -> &[Sense] {
        self.glossaries().map(|glossary| glossary.senses(short)).find(|senses| !senses.is_empty()).unwrap_or_default()
    }

    fn prepare(&self, key: &str) -> Box<Form> {
        let mut senses = self.senses(key).to_vec();
        if self.settings.starter {
            senses.iter_mut().for_each(|sense| sense.borrow_details(self.language()));
        } else {
            let hide = |sense: &mut Sense| {
                *sense = Sense { share: sense.share, ..Sense::new(&sense.short, "", Origin::Starter) }
            };
            senses.iter_mut().filter(|sense| sense.origin == Origin::Starter).for_each(hide);
        }
        let mut form = Form::new(senses, self.language());
        if let Some((classes, classifier)) = self.settings.model.as_ref().and_then(|model| model.classifiers.get(key)) {
            form.set_classifier(classes, classifier.clone());
        }
        Box::new(form)
    }

    /// The shorthand in `text`, in order and never overlapping.
    pub fn mentions<'a>(&'a self, text: &'a str) -> Vec<Mention<'a>> {
        SCRATCH.with_borrow_mut(|Scratch { words, choose, likelihoods }| {
            words.read(text, self.language());
            let defined = match self.settings.definitions {
                true => Defined::new(text, words, self.language(), |short, long| self.trusts(short, long)),
                false => Defined::default(),
            };
            let note = Note { expander: self, language: self.language(), text, words };
            let (mut mentions, mut at) = (Vec::new(), 0);
            while at < words.len() {
                let found = note.mention_at(at, &defined, choose, likelihoods);
                at = found.as_ref().map_or(at + 1, |(span, _)| span.end);
                mentions.extend(found.map(|(span, mention)| note.finish(&span, mention)));
            }
            mentions
        })
    }

    /// Letters alone can fit by chance, as in `nerve compression (NOS)`. To overrule a glossary, a definition must
    /// agree with one of its senses or be mostly initials.
    fn trusts(&self, short: &str, long: &str) -> bool {
        let senses = self.senses(short);
        let (short, long) = (folded(short), folded(long));
        let words = long.split(|c: char| !c.is_alphanumeric()).filter(|word| !self.language().is_stop_word(word));
        let (mut initials, mut letters) = (words.filter_map(|word| word.chars().next()), short.chars());
        senses.iter().all(|sense| sense.origin == Origin::Learned)
            || senses.iter().any(|sense| sense.means(&long, self.language()))
            || 2 * initials.clone().count() >= short.chars().count()
                && initials.all(|initial| letters.any(|letter| letter == initial))
    }
}

/// One note while it is expanded.
struct Note<'a, 'w> {
    expander: &'a Expander,
    language: &'static Language,
    text: &'a str,
    words: &'w NoteWords,
}

impl<'a> Note<'a, '_> {
    #[inline]
    fn mention_at(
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
            if let Some(mention) = self.listed(&found, scratch, likelihoods) {
                return Some((found.span, mention));
            }
        }
        self.is_unknown_shorthand(at).then(|| (at..at + 1, Mention::default()))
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
            Some(sense) if sense.origin == Origin::Glossary => Reading::of(sense, 1.0),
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
    fn listed(&self, found: &Found<'a>, scratch: &mut choose::Scratch, odds: &mut Likelihoods) -> Option<Mention<'a>> {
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
        let is_common = form.is_ordinary && !words.mark(span.start).is_dotted() || written.chars().nth(1).is_none();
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
        let mut readings =
            order.iter().enumerate().filter(|(rank, it)| *rank == 0 || it.1 >= LEAST_ALTERNATIVE).map(|(rank, it)| {
                self.inflected(Reading::of(&form.senses[it.2], if rank == 0 { it.0 } else { it.1 }), found)
            });
        let reading = if confidence >= self.expander.settings.min_confidence { readings.next() } else { None };
        Some(Mention { reading, confidence, alternatives: readings.collect(), ..Mention::default() })
    }

    /// Makes a reading agree with its mention.
    fn inflected(&self, mut reading: Reading<'a>, found: &Found<'_>) -> Reading<'a> {
        let morphology = &self.language.rules().morphology;
        if found.key.contains('#') {
            let mut numbers =
                self.written(&found.span).split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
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

    /// Whether a word that no glossary lists is written as only shorthand is.
    #[inline]
    fn is_unknown_shorthand(&self, at: usize) -> bool {
        let (key, mark) = (self.words.key(at), self.words.mark(at));
        if !mark.is_word() || !(2..=2 * MAX_UNKNOWN_LETTERS).contains(&key.len()) {
            return false;
        }
        let vowels = &self.language.spelling().vowels;
        let is_odd =
            || mark.is_dotted() || key.contains('/') || !key.contains(|c: char| vowels.contains(c) || c.is_numeric());
        let is_acronym =
            || matches!(mark.case(), Case::Upper | Case::Mixed) && key.chars().filter(|c| c.is_numeric()).count() <= 2;
        (is_odd() || is_acronym())
            && (2..=MAX_UNKNOWN_LETTERS).contains(&key.chars().filter(|c| c.is_alphabetic()).count())
            && (mark.is_dotted() || !self.language.is_ordinary(key) && !is_roman_numeral(key))
            && (is_odd() || mark.case() == Case::Mixed || !self.words.is_shouted(at, self.language))
    }

    fn finish(&self, span: &Range<usize>, mut mention: Mention<'a>) -> Mention<'a> {
        let (rules, key) = (self.language.rules(), if span.len() == 1 { self.words.key(span.start) } else { "" });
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

impl<'a> Reading<'a> {
    fn of(sense: &'a Sense, confidence: f32) -> Self {
        let filled = |cell: &'a str| Some(cell).filter(|cell| !cell.is_empty());
        Self {
            long: Cow::Borrowed(&sense.long),
            plain: filled(&sense.plain),
            concept: filled(&sense.concept),
            confidence,
            origin: sense.origin,
        }
    }
}

/// As in `stage IIIb`.
fn is_roman_numeral(key: &str) -> bool {
    key.trim_end_matches(['a', 'b', 'c'])
        .strip_prefix(['i', 'v', 'x'])
        .is_some_and(|rest| rest.chars().all(|c| "ivx".contains(c)))
}
