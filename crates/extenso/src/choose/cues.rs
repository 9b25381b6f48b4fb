//! The cue words of a form's senses.

use std::ops::Range;

use crate::glossary::folded;
use crate::words::{NUMBER, NoteWords, Words};
use crate::{Language, Sense};

/// How many tokens a side a cue word counts within, and a sense's own long form.
const REACH: usize = 12;
const LONG_FORM_REACH: usize = 60;
/// What a sense's odds are multiplied by for its strongest cue. Each further cue counts for less.
const NEIGHBOUR_ODDS: f32 = 40.0;
const NEARBY_ODDS: f32 = 10.0;
const FURTHER: f32 = 0.6;
/// A long form shorter than this is in most notes anyway: `after`, `left`.
const TELLING_LETTERS: usize = 8;

#[derive(Clone, Debug)]
struct Cue {
    sense: usize,
    word: String,
    is_prefix: bool,
}

impl Cue {
    #[inline]
    fn fits(&self, key: &str) -> bool {
        key.as_bytes().first() == self.word.as_bytes().first()
            && if self.is_prefix { key.starts_with(&self.word) } else { key == self.word }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cues {
    before: Vec<Cue>,
    after: Vec<Cue>,
    nearby: Vec<Cue>,
    long_forms: Vec<(usize, Vec<String>)>,
}

impl Cues {
    pub(super) fn new(senses: &[Sense], language: &Language) -> Self {
        let mut cues = Self::default();
        for (sense, row) in senses.iter().enumerate() {
            for cue in row.cues.split(['|', ',', ';']).map(str::trim) {
                let (list, cue) = match (cue.strip_prefix('<'), cue.strip_prefix('>')) {
                    (Some(cue), _) => (&mut cues.before, cue),
                    (_, Some(cue)) => (&mut cues.after, cue),
                    _ => (&mut cues.nearby, cue),
                };
                let word = if cue == "#" { NUMBER.to_owned() } else { phrase_key(cue.trim_end_matches('*'), language) };
                if !word.is_empty() {
                    list.push(Cue { sense, word, is_prefix: cue.ends_with('*') });
                }
            }
            for long in row.wordings().filter(|long| long.len() >= TELLING_LETTERS) {
                cues.long_forms.push((sense, NoteWords::of(long, language).keys().map(String::from).collect()));
            }
        }
        // A cue of several words is looked for as a long form is.
        for cue in cues.nearby.extract_if(.., |cue| cue.word.contains(' ')) {
            cues.long_forms.push((cue.sense, cue.word.split(' ').map(String::from).collect()));
        }
        cues
    }

    /// Sets each sense's log-odds from the cues around a mention.
    pub(super) fn weigh(&self, words: &impl Words, span: &Range<usize>, log_odds: &mut [f32]) {
        log_odds.fill(0.0);
        let mut add =
            |sense: usize, odds: f32| log_odds[sense] += odds.ln() * if log_odds[sense] > 0.0 { FURTHER } else { 1.0 };
        // The stop of `Lt. arm` is not its neighbour.
        let has_stop = words.key(span.end) == "."
            && words.mark(span.end).is_glued()
            && words.mark(span.end + 1).case() == notes::Case::Lower;
        let neighbours = [(&self.before, span.start.wrapping_sub(1)), (&self.after, span.end + usize::from(has_stop))];
        for (cues, at) in neighbours {
            let mut last = None;
            for cue in cues.iter().filter(|cue| cue.fits(words.key(at))) {
                if last.replace(cue.sense) != Some(cue.sense) {
                    add(cue.sense, NEIGHBOUR_ODDS);
                }
            }
        }
        let mut keys = [""; 2 * REACH];
        keys.iter_mut().zip(words.around(span, REACH).into_iter().flatten()).for_each(|(key, at)| *key = words.key(at));
        self.nearby
            .iter()
            .filter(|cue| keys.iter().any(|key| cue.fits(key)))
            .for_each(|cue| add(cue.sense, NEARBY_ODDS));
        for (sense, long) in &self.long_forms {
            if words.around(span, LONG_FORM_REACH).into_iter().flatten().any(|at| words.has_at(at, long)) {
                add(*sense, NEARBY_ODDS);
            }
        }
    }
}

fn phrase_key(cue: &str, language: &Language) -> String {
    if cue.bytes().all(|byte| byte.is_ascii_alphabetic()) {
        folded(cue)
    } else {
        NoteWords::of(cue, language).keys().collect::<Vec<_>>().join(" ")
    }
}
