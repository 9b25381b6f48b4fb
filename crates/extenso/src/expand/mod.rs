//! Finds the shorthand in a note, and what each piece means there.

mod defined;
mod forms;
mod mention;
mod note;
mod unknown;

use std::{cell::RefCell, sync::Arc};

use defined::Defined;
use forms::Forms;
pub use mention::{Flag, Mention, Reading};
use note::Note;

use crate::choose::{self, Form, Likelihoods};
use crate::glossary::folded;
use crate::words::{NoteWords, Words};
use crate::{Glossary, Language, Model, Origin, Sense};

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
            let note = Note {
                expander: self,
                language: self.language(),
                text,
                words,
                is_foreign: self.language().is_foreign(words.keys()),
            };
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
