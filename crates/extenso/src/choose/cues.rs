//! The cue words of a form's senses.

use std::ops::Range;

use crate::words::{NUMBER, NoteWords, Words};
use crate::{Language, Sense};

/// How many words a side a cue counts within, and a sense's own long form.
const REACH: usize = 12;
const LONG_FORM_REACH: usize = 50;
const CLOSE: usize = 4;
/// What a cue multiplies its sense's odds by, from nearest to furthest.
const NEIGHBOUR_ODDS: f32 = 40.0;
const CLOSE_ODDS: f32 = 25.0;
const NEARBY_ODDS: f32 = 10.0;
const OTHER_SENTENCE_ODDS: f32 = 4.0;
/// Cues are not independent, so after a sense's first each counts for this much.
const FURTHER: f32 = 0.6;
/// A long form of fewer bytes is in most notes anyway: `after`, `left`.
const TELLING_BYTES: usize = 8;

#[derive(Clone, Debug)]
struct Cue {
    sense: usize,
    keys: Vec<String>,
    /// Whether the last key may go on.
    is_prefix: bool,
    first_byte: u8,
}

impl Cue {
    fn new(sense: usize, text: &str, language: &Language) -> Option<Self> {
        let keys: Vec<String> = match text {
            "#" => vec![NUMBER.into()],
            _ => NoteWords::of(text.trim_end_matches('*'), language).keys().map(String::from).collect(),
        };
        Some(Self { sense, is_prefix: text.ends_with('*'), first_byte: *keys.first()?.as_bytes().first()?, keys })
    }

    fn fits(&self, words: &impl Words, at: usize) -> bool {
        let Some((last, rest)) = self.keys.split_last() else { return false };
        let key = words.key(at.saturating_add(rest.len()));
        (if self.is_prefix { key.starts_with(last.as_str()) } else { key == last }) && words.has_at(at, rest)
    }
}

/// Cues by their first byte, so that most words are passed over at one glance.
#[derive(Clone, Debug, Default)]
struct Sorted(Vec<Cue>, [u64; 4]);

impl Sorted {
    fn new(mut cues: Vec<Cue>) -> Self {
        cues.sort_by_key(|cue| cue.first_byte);
        let mut first_bytes = [0; 4];
        cues.iter().for_each(|cue| first_bytes[usize::from(cue.first_byte / 64)] |= 1 << (cue.first_byte % 64));
        Self(cues, first_bytes)
    }

    /// The numbers of the cues that start at `at`.
    #[inline]
    fn at<'a>(&'a self, words: &'a impl Words, at: usize) -> impl Iterator<Item = usize> + 'a {
        let first = words.key(at).as_bytes().first().copied().unwrap_or(0);
        let is_held = self.1[usize::from(first / 64)] >> (first % 64) & 1 == 1;
        let start = if is_held { self.0.partition_point(|cue| cue.first_byte < first) } else { self.0.len() };
        (start..self.0.len())
            .take_while(move |&nth| self.0[nth].first_byte == first)
            .filter(move |&nth| self.0[nth].fits(words, at))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cues {
    before: Vec<Cue>,
    after: Sorted,
    nearby: Sorted,
    long_forms: Sorted,
    tokens_per_word: usize,
}

/// A cue that was found: its sense, its odds, and what tells it from the sense's other cues.
pub(super) type Hit = (usize, f32, usize);

impl Cues {
    pub(super) fn new(senses: &[Sense], language: &Language) -> Self {
        let (mut before, mut after, mut nearby, mut long_forms) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (sense, row) in senses.iter().enumerate() {
            for cue in row.cues.split(['|', ',', ';']).map(str::trim) {
                let (list, text) = match (cue.strip_prefix('<'), cue.strip_prefix('>')) {
                    (Some(text), _) => (&mut before, text),
                    (_, Some(text)) => (&mut after, text),
                    _ => (&mut nearby, cue),
                };
                list.extend(Cue::new(sense, text, language));
            }
            long_forms.extend(
                row.wordings()
                    .filter(|long| long.len() >= TELLING_BYTES)
                    .filter_map(|long| Cue::new(sense, long, language)),
            );
        }
        let [after, nearby, long_forms] = [after, nearby, long_forms].map(Sorted::new);
        Self { before, after, nearby, long_forms, tokens_per_word: language.rules().tokens_per_word }
    }

    /// Multiplies each sense's likelihood by the odds of its cues around a mention, raised to `trust`.
    pub(super) fn weigh(
        &self,
        words: &impl Words,
        span: &Range<usize>,
        trust: f32,
        hits: &mut Vec<Hit>,
        likelihoods: &mut [f32],
    ) {
        hits.clear();
        self.find(words, span, hits);
        hits.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        for own in hits.chunk_by(|a, b| a.0 == b.0) {
            let firsts = own.iter().enumerate().filter(|&(nth, hit)| own[..nth].iter().all(|other| other.2 != hit.2));
            let log_odds: f32 = firsts.map(|(nth, hit)| hit.1.ln() * if nth == 0 { 1.0 } else { FURTHER }).sum();
            likelihoods[own[0].0] *= (trust * log_odds.min(20.0)).exp();
        }
    }

    fn find(&self, words: &impl Words, span: &Range<usize>, hits: &mut Vec<Hit>) {
        let [left, right, long_form] = [0, 1, 2].map(|nth| self.nearby.0.len() + nth);
        let fits_before = |cue: &&Cue| span.start.checked_sub(cue.keys.len()).is_some_and(|at| cue.fits(words, at));
        hits.extend(self.before.iter().filter(fits_before).map(|cue| (cue.sense, NEIGHBOUR_ODDS, left)));
        // The stop of `Lt. arm` is not its neighbour.
        let next = span.end + usize::from(words.has_stop(span) && !words.ends_sentence(span.end));
        hits.extend(self.after.at(words, next).map(|nth| (self.after.0[nth].sense, NEIGHBOUR_ODDS, right)));

        let [before, after] =
            words.around(span, if self.nearby.0.is_empty() { 0 } else { REACH * self.tokens_per_word });
        for side in [&mut before.rev() as &mut dyn Iterator<Item = usize>, &mut after.into_iter()] {
            let mut has_crossed = false;
            for (distance, at) in side.enumerate() {
                has_crossed |= words.ends_sentence(at);
                // What lies beyond another mention of the form speaks of that one.
                if words.key(at) == words.key(span.start) {
                    break;
                }
                let odds = match distance < CLOSE * self.tokens_per_word {
                    _ if has_crossed => OTHER_SENTENCE_ODDS,
                    true => CLOSE_ODDS,
                    false => NEARBY_ODDS,
                };
                hits.extend(self.nearby.at(words, at).map(|nth| (self.nearby.0[nth].sense, odds, nth)));
            }
        }
        for at in words.around(span, LONG_FORM_REACH * self.tokens_per_word).into_iter().flatten() {
            hits.extend(
                self.long_forms.at(words, at).map(|nth| (self.long_forms.0[nth].sense, NEARBY_ODDS, long_form)),
            );
        }
    }
}
