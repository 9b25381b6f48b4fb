//! Gives the words of raw text their tags and lemmas, with whatever the language's pack has.

use mecab::{Class, Dictionary};
use morph::{Corrections, Pos, Sentence, Tag, Tagger, Word};
use notes::Kind;

use super::Settings;
use super::sentences::{HYPHENS, Piece, Splitter};
use super::text::Writer;
use crate::glossary::folded;
use crate::{Language, Pack};

/// A shorter last part does not say what a hyphenated word is: `IL-6`, `follow-up`.
const LEAST_HEAD: usize = 3;

#[derive(Debug)]
pub(super) struct Analyser<'a> {
    language: &'static Language,
    splitter: Splitter,
    tagger: Option<&'a Tagger>,
    dictionary: Option<&'a Dictionary>,
    corrections: Option<&'a Corrections>,
}

/// One thread's buffers, and the words that its tagger remembers.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    tagger: morph::Scratch,
    dictionary: mecab::Scratch,
    tagged: Sentence,
    lemma: String,
}

impl<'a> Analyser<'a> {
    pub(super) fn new(&Settings { language, pack, corrections, .. }: &Settings<'a>) -> Self {
        let corrections = corrections.or(pack.map(Pack::corrections));
        let (tagger, dictionary) = (pack.and_then(Pack::tagger), pack.and_then(Pack::dictionary));
        Self { language, splitter: Splitter::new(language), tagger, dictionary, corrections }
    }

    pub(super) fn gives_tags(&self) -> bool {
        self.tagger.is_some() || self.dictionary.is_some()
    }

    pub(super) fn analyse(&self, text: &str, scratch: &mut Scratch, writer: &mut Writer<'_>) {
        // Text from PDF files has Kangxi radicals for the kanji that look the same.
        let is_radical = |c| ('\u{2f00}'..='\u{2fd5}').contains(&c);
        let mend = |c: char| if is_radical(c) { folded(&c.to_string()).chars().next().unwrap_or(c) } else { c };
        let mended: Option<String> =
            (!text.is_ascii() && text.contains(is_radical)).then(|| text.chars().map(mend).collect());
        let text = mended.as_deref().unwrap_or(text);
        let mut cores = Vec::new();
        self.splitter.split(text, |pieces| {
            match (self.tagger, self.dictionary) {
                (Some(tagger), _) => self.by_tagger(tagger, text, pieces, &mut cores, scratch, writer),
                (_, Some(dictionary)) => by_dictionary(dictionary, text, pieces, scratch, writer),
                _ => self.by_shape(text, pieces, &mut scratch.lemma, writer),
            }
            writer.end_sentence();
        });
    }

    /// The part of a word that decides its tag, as the bytes before it and itself: the `blockers` of `beta-blockers`.
    fn core<'t>(&self, form: &'t str, kind: Kind) -> (usize, &'t str) {
        if kind != Kind::Word {
            return (0, form);
        }
        let form = form.split(':').next().unwrap_or(form);
        let last = form.rsplit(HYPHENS).next().unwrap_or(form);
        let is_head = last.len() < form.len()
            && last.len() >= LEAST_HEAD
            && last.chars().all(char::is_lowercase)
            && !self.language.is_stop_word(last);
        let start = if is_head { form.len() - last.len() } else { 0 };
        (start, ["'s", "’s"].iter().find_map(|ending| form[start..].strip_suffix(ending)).unwrap_or(&form[start..]))
    }

    fn by_tagger<'t>(
        &self,
        tagger: &Tagger,
        text: &'t str,
        pieces: &[Piece],
        cores: &mut Vec<&'t str>,
        Scratch { tagger: memory, tagged, lemma, .. }: &mut Scratch,
        writer: &mut Writer<'_>,
    ) {
        cores.clear();
        cores.extend(pieces.iter().map(|piece| self.core(&text[piece.span.clone()], piece.kind).1));
        tagger.tag(cores, memory, tagged);
        self.corrections.inspect(|corrections| corrections.apply(tagged));
        for (piece, core) in pieces.iter().zip(tagged.words()) {
            let form = &text[piece.span.clone()];
            let mut word = Word { form, space_after: has_space_after(text, piece.span.end), ..core };
            match piece.kind {
                Kind::Word if form.ends_with('.') => (word.lemma, word.tag) = (form, Pos::Propn.into()),
                Kind::Word if core.form.len() < form.len() || form.contains(HYPHENS) => {
                    let start = self.core(form, piece.kind).0;
                    lemma.clear();
                    lemma.push_str(&form[..start]);
                    lemma.push_str(if start == 0 { core.form } else { core.lemma });
                    let is_possessive = form[start + core.form.len()..].starts_with(['\'', '’']);
                    (word.lemma, word.tag) = match core.tag.pos() {
                        Pos::Noun | Pos::Propn | Pos::Adj if is_possessive => (form, Pos::Adj.into()),
                        _ if is_possessive => (form, core.tag),
                        pos if pos.is_nominal() => (lemma.as_str(), core.tag),
                        Pos::Verb | Pos::Adv if start > 0 => (form, Pos::Adj.into()),
                        _ => (lemma.as_str(), Pos::Noun.into()),
                    };
                }
                Kind::Word if core.tag.pos() == Pos::Punct => word.tag = Pos::X.into(),
                Kind::Word => {}
                kind => (word.lemma, word.tag) = (form, tag_of(kind)),
            }
            writer.word(word, None);
        }
    }

    /// Without a tagger. In Japanese, a run of kanji is a word, and hiragana stands between terms.
    fn by_shape(&self, text: &str, pieces: &[Piece], key: &mut String, writer: &mut Writer<'_>) {
        let is_hiragana = |piece: &Piece| text[piece.span.clone()].starts_with(|c| ('ぁ'..='ゖ').contains(&c));
        let is_kanji = |piece: &Piece| {
            text[piece.span.clone()].starts_with(|c| c == '々' || ('\u{3400}'..='\u{9fff}').contains(&c))
        };
        for run in pieces.chunk_by(|a, b| a.span.end == b.span.start && is_kanji(a) && is_kanji(b)) {
            let (piece, end) = (&run[0], run[run.len() - 1].span.end);
            let form = &text[piece.span.start..end];
            key.clear();
            notes::fold(form, key);
            let tag = match piece.kind {
                Kind::Glyph if is_hiragana(piece) => Pos::Part.into(),
                Kind::Word if self.language.is_stop_word(key) => Pos::Adp.into(),
                kind => tag_of(kind),
            };
            let lemma = form.split(':').next().filter(|stem| !stem.is_empty()).unwrap_or(form);
            writer.word(Word { form, lemma, tag, space_after: has_space_after(text, end) }, None);
        }
    }
}

fn by_dictionary(
    dictionary: &Dictionary,
    text: &str,
    pieces: &[Piece],
    scratch: &mut Scratch,
    writer: &mut Writer<'_>,
) {
    let offset = pieces[0].span.start;
    let sentence = &text[offset..pieces[pieces.len() - 1].span.end];
    let (mut rest, mut unfinished, mut previous) = (pieces, None, Pos::Punct);
    for morpheme in dictionary.analyse(sentence, &mut scratch.dictionary) {
        let (own_start, end) = (offset + morpheme.span.start, offset + morpheme.span.end);
        let start = unfinished.take().unwrap_or(own_start);
        rest = &rest[rest.iter().take_while(|piece| piece.span.end < end).count()..];
        // What is not in Japanese script keeps the tokeniser's bounds: a dictionary would cut `ＨｂＡ１ｃ` in five.
        let Some(piece) = rest.first().filter(|piece| piece.span.start < end) else { continue };
        let is_foreign = piece.kind != Kind::Glyph;
        if is_foreign && end < piece.span.end {
            unfinished = Some(start);
            continue;
        }
        let form = &text[start..end];
        let follows_number = text[..start].ends_with(|c: char| c.is_numeric()) && previous == Pos::Num;
        let pos = match morpheme.class {
            // A counter, whatever the dictionary says: the 錠 of １錠内服.
            _ if follows_number && !is_foreign && form.chars().nth(1).is_none() => Pos::Part,
            _ if is_foreign => tag_of(piece.kind).pos(),
            // These make an adverb of a noun: 入院中, 投与後.
            Class::NounSuffix if matches!(form, "中" | "後" | "前") => Pos::Adp,
            Class::Noun | Class::VerbalNoun | Class::Prefix | Class::NounSuffix => Pos::Noun,
            Class::ProperNoun => Pos::Propn,
            Class::AdjectivalNoun | Class::Adjective => Pos::Adj,
            Class::AdverbialNoun | Class::Adverb => Pos::Adv,
            Class::DependentNoun => Pos::Pron,
            Class::Numeral => Pos::Num,
            Class::Verb => Pos::Verb,
            Class::Particle => Pos::Adp,
            Class::Auxiliary => Pos::Aux,
            Class::Symbol => Pos::Punct,
            Class::Counter | Class::Other => Pos::Part,
        };
        previous = pos;
        let word = Word { form, lemma: form, tag: pos.into(), space_after: has_space_after(text, end) };
        writer.word(word, (!is_foreign).then_some(morpheme.class));
    }
}

/// What a piece's shape alone says.
fn tag_of(kind: Kind) -> Tag {
    Tag::new(match kind {
        Kind::Word | Kind::Glyph => Pos::Noun,
        Kind::Number => Pos::Num,
        Kind::Dotted => Pos::Sym,
        Kind::Symbol | Kind::Break => Pos::Punct,
    })
}

fn has_space_after(text: &str, end: usize) -> bool {
    text[end..].chars().next().is_none_or(char::is_whitespace)
}
