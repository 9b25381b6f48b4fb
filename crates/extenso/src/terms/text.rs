//! Tagged text, as one array of ids.

use corpus::{Builder, Corpus, Document};
use foldhash::HashMap;
use mecab::Class;
use morph::{Pos, Sentence, Tag};
use rayon::prelude::*;

use super::sentences::HYPHENS;
use crate::glossary::folded;
use crate::{Error, Language};

/// Marks a token that no space follows.
const GLUED: u8 = 1;
/// Marks a token that would have a capital whatever it is.
const OPENING: u8 = 2;
/// A class and a tag are packed as this many ASCII characters, before the form.
const TAG_LENGTH: usize = 5;
/// The classes of morpheme that a grammar can ask about.
const CLASSES: [Option<Class>; 5] =
    [None, Some(Class::AdjectivalNoun), Some(Class::Prefix), Some(Class::NounSuffix), Some(Class::VerbalNoun)];
/// Stands between the packed form and lemma.
const SEPARATOR: char = '\u{1f}';

/// A form with one of its readings.
#[derive(Debug)]
pub(super) struct Word {
    pub form: Box<str>,
    /// The form as a look-up key.
    pub key: Box<str>,
    /// As a look-up key.
    pub lemma: Box<str>,
    pub tag: Tag,
    pub class: Option<Class>,
}

impl Word {
    fn unpack(packed: &str) -> Self {
        let Some((tag, rest)) = packed.split_at_checked(TAG_LENGTH) else {
            return Self { form: "".into(), key: "".into(), lemma: "".into(), tag: Pos::Punct.into(), class: None };
        };
        let class = CLASSES[usize::from(tag.as_bytes()[0])];
        let tag = Tag::from_bits(tag.bytes().skip(1).rfold(0, |bits, byte| bits << 7 | u32::from(byte)));
        let (form, lemma) = rest.split_once(SEPARATOR).unwrap_or((rest, rest));
        Self { form: form.into(), key: folded(form).into(), lemma: folded(lemma).into(), tag, class }
    }

    /// Whether it stands for the end of a sentence or a note.
    pub(super) fn is_end(&self) -> bool {
        self.form.is_empty()
    }

    /// Whether it is written as the start of a sentence would make it: `Pleural` and `Non-ST`, but not `IgA` or `T-cell`.
    pub(super) fn is_capitalised(&self) -> bool {
        let mut letters = self.form.split(HYPHENS).next().unwrap_or_default().chars();
        letters.next().is_some_and(char::is_uppercase)
            && !letters.as_str().is_empty()
            && letters.all(|c| c.is_lowercase() || matches!(c, '\'' | '’'))
    }

    pub(super) fn is_possessive(&self) -> bool {
        self.key.ends_with("'s")
    }

    /// Whether it is a word, and neither a number, a sign nor a stop word.
    pub(super) fn is_content(&self, language: &Language) -> bool {
        // The `A` of `vitamin A` is no article.
        let is_name = matches!(self.tag.pos(), Pos::Noun | Pos::Propn) && self.key.len() == 1 && self.form != self.key;
        let is_stop_word = language.is_stop_word(&self.key) && !is_name;
        self.form.contains(char::is_alphabetic) && !is_stop_word && !matches!(self.tag.pos(), Pos::Punct | Pos::Sym)
    }
}

/// Appends words to a document.
pub(super) struct Writer<'a> {
    document: &'a mut Document,
    packed: String,
    opening: bool,
}

impl<'a> Writer<'a> {
    pub(super) fn new(document: &'a mut Document) -> Self {
        Self { document, packed: String::new(), opening: true }
    }

    pub(super) fn word(&mut self, word: morph::Word<'_>, class: Option<Class>) {
        let Self { document, packed, opening } = self;
        let class = CLASSES.iter().position(|&own| own == class).unwrap_or(0) as u32;
        let bits = word.tag.to_bits();
        packed.clear();
        packed.extend([class, bits, bits >> 7, bits >> 14, bits >> 21].map(|bits| char::from(bits as u8 & 0x7f)));
        packed.push_str(word.form);
        if word.lemma != word.form {
            packed.push(SEPARATOR);
            packed.push_str(word.lemma);
        }
        document.push(packed, (GLUED * u8::from(!word.space_after)) | (OPENING * u8::from(*opening)));
        *opening =
            matches!(word.form, "." | ":" | "|" | "[" | "•") || *opening && !word.form.contains(char::is_alphabetic);
    }

    pub(super) fn end_sentence(&mut self) {
        self.document.push("", 0);
        self.opening = true;
    }

    pub(super) fn sentence(&mut self, sentence: &Sentence) {
        sentence.words().for_each(|word| self.word(word, None));
        self.end_sentence();
    }
}

/// A noun that is once read as the genitive after another is read so wherever it follows that one.
///
/// Many genitives look like plurals, so a tagger takes the `serca` of `objawy niewydolności serca są` for the subject.
fn spread_genitives(tokens: &mut [u32], words: &[Word]) {
    let genitive = "Case=Gen".parse().expect("tags have this value");
    let pair = |ids: [u32; 2]| {
        let [first, second] = ids.map(|id| &words[id as usize]);
        (first.tag.pos() == Pos::Noun && second.tag.pos() == Pos::Noun).then_some((&first.lemma, &second.form))
    };
    let is_genitive = |id: u32| words[id as usize].tag.has(genitive);
    let seen = tokens.array_windows().filter(|[_, second]| is_genitive(*second));
    let readings: HashMap<_, u32> = seen.filter_map(|&ids| Some((pair(ids)?, ids[1]))).collect();
    for at in 1..tokens.len() {
        let reading = pair([tokens[at - 1], tokens[at]]).and_then(|pair| readings.get(&pair));
        if let Some(&reading) = reading.filter(|_| !is_genitive(tokens[at])) {
            tokens[at] = reading;
        }
    }
}

/// All the input. Positions count its tokens, and an end stands on both sides of each sentence.
#[derive(Debug)]
pub(super) struct Text {
    pub corpus: Corpus,
    /// The ids of `corpus`, with some readings mended.
    tokens: Vec<u32>,
    /// By their ids in `corpus`.
    pub words: Vec<Word>,
    pub language: &'static Language,
    /// If not, a stop word is [`Pos::Adp`] and any other a noun.
    pub is_tagged: bool,
}

impl Text {
    pub(super) fn new(builder: Builder, language: &'static Language, is_tagged: bool) -> Result<Self, Error> {
        let corpus = builder.finish(1);
        if corpus.documents() == 0 {
            return Err(Error::NoText);
        }
        let words: Vec<_> =
            (0..corpus.id_count() as u32).into_par_iter().map(|id| Word::unpack(corpus.word(id))).collect();
        let mut tokens = corpus.tokens().to_vec();
        if language.code() == "pl" {
            spread_genitives(&mut tokens, &words);
        }
        Ok(Self { corpus, tokens, words, language, is_tagged })
    }

    pub(super) fn id(&self, position: u32) -> usize {
        self.tokens[position as usize] as usize
    }

    pub(super) fn word(&self, position: u32) -> &Word {
        &self.words[self.id(position)]
    }

    pub(super) fn has_space_after(&self, position: u32) -> bool {
        self.corpus.marks()[position as usize] & GLUED == 0
    }

    /// Whether a capital here would say nothing about the word.
    pub(super) fn is_opening(&self, position: u32) -> bool {
        self.corpus.marks()[position as usize] & OPENING != 0
    }
}
