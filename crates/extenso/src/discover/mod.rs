//! Finds a corpus's shorthand and its long forms, from nothing but the corpus.
//!
//! Three small linear models do it. The first says from a word's spelling and habits whether it looks like shorthand,
//! which also keeps shorthand out of long forms. `levnorm`'s ranker orders the phrases that it could stand for. The
//! third says, of each of the best few, whether it really is a sense: the best of a bad lot is not.

mod fit;
mod index;
mod ranking;
mod shorthand;
mod vocabulary;
mod weights;

use corpus::Corpus;
pub use fit::{Fitted, Pair, fit};
use foldhash::HashMap;
pub(crate) use index::Index;
use levnorm::{EditWeights, Ranker};
use logit::{Weights, sigmoid};
pub(crate) use ranking::Depth;
use ranking::{Candidates, Family};
use rayon::prelude::*;
use shorthand::{Describer, is_suspect};
use vocabulary::Habits;
pub(crate) use weights::FittedOn;

use crate::Language;
use crate::glossary::folded;

/// How many candidates are pooled into families, and how many families of a word may be its senses.
const RANKED: usize = 16;
const MAX_SENSES: usize = 3;
/// A family keeps this many of its forms, if they have this share of the probability of its first.
const MAX_FORMS: usize = 3;
const LEAST_FORM: f32 = 0.1;
/// A sense this likely is written out inside other long forms.
const SURE: f32 = 0.8;

/// A word that may be shorthand.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub id: u32,
    /// As it is usually written.
    pub short: String,
    /// The probability that it is shorthand, before any long form is considered.
    pub shorthand: f32,
    pub guesses: Vec<Guess>,
}

/// One possible sense of a word.
#[derive(Clone, Debug)]
pub(crate) struct Guess {
    /// That it is a sense.
    pub probability: f32,
    /// Its inflections, with their shares of it.
    pub forms: Vec<(String, f32)>,
    /// Other spellings of those.
    pub variants: Vec<String>,
}

/// The corpus as the three models see it.
struct Survey<'a> {
    corpus: &'a Corpus,
    language: &'a Language,
    habits: Vec<Habits>,
    /// Each short word's log-odds of being shorthand, ordinary words too.
    shorthand: Vec<f32>,
    index: Index,
}

/// Indexes the corpus, and examines each word that may be shorthand.
pub(crate) fn discover(corpus: &Corpus, language: &Language, min_notes: u32) -> (Index, Vec<Finding>) {
    let habits = vocabulary::habits(corpus, language);
    let weights = language.rules().discovery_weights;
    let survey = Survey::new(corpus, language, habits, &weights.shorthand(), EditWeights::default(), min_notes);
    let (ranker, judge) = (weights.ranker(), weights.sense());
    let mut misspellings = vec![Vec::new(); corpus.id_count()];
    for id in corpus.word_ids() {
        if let Some(right) = survey.habits[id as usize].misspells {
            misspellings[right as usize].push(corpus.word(id));
        }
    }
    let suspects: Vec<u32> =
        corpus.word_ids().filter(|&id| is_suspect(corpus.word(id), &survey.habits[id as usize])).collect();
    let mut findings: Vec<_> = suspects
        .into_par_iter()
        .with_max_len(8)
        .filter_map(|id| survey.examine(id, &ranker, &judge, &misspellings))
        .collect();
    write_out_nested(&mut findings, corpus);
    (survey.index, findings)
}

impl<'a> Survey<'a> {
    fn new(
        corpus: &'a Corpus,
        language: &'a Language,
        habits: Vec<Habits>,
        looks: &Weights,
        edits: EditWeights,
        min_notes: u32,
    ) -> Self {
        let describer = Describer::new(corpus, language);
        let log_odds = |(id, habits): (usize, &Habits)| {
            describer.features(id as u32, habits).map_or(f32::MIN, |row| looks.score(row))
        };
        let shorthand: Vec<f32> = habits.par_iter().enumerate().map(log_odds).collect();
        let suspicion =
            |id: usize| if is_suspect(corpus.word(id as u32), &habits[id]) { sigmoid(shorthand[id]) } else { 0.0 };
        let suspicions: Vec<f32> = (0..habits.len()).map(suspicion).collect();
        let index = Index::build(corpus, language, &habits, &suspicions, edits, min_notes);
        Self { corpus, language, habits, shorthand, index }
    }

    /// A word's candidates, and its best families.
    fn best(&self, id: u32, ranker: &Ranker) -> Option<(Candidates, Vec<Family>)> {
        let candidates = self.index.candidates(self.corpus.word(id), Depth::Quick, self.language)?;
        let mut families = candidates.families(ranker, &self.index, self.language, RANKED);
        families.truncate(MAX_SENSES);
        Some((candidates, families))
    }

    fn examine(&self, id: u32, ranker: &Ranker, judge: &Weights, misspellings: &[Vec<&str>]) -> Option<Finding> {
        let (candidates, families) = self.best(id, ranker)?;
        let guess = |family: &Family| {
            let kept =
                family.members.iter().take(MAX_FORMS).filter(|member| member.1 >= LEAST_FORM * family.members[0].1);
            // A form that is only the start of another may be a clipping itself, as `inject` is of `injection`.
            let text = |member: &(usize, f32)| self.index.phrases.text(candidates.phrases[member.0]);
            let clips = |short: &str, long: &str| {
                long.len() > short.len() + 1 && long.starts_with(short) && !self.inflects(long, short)
            };
            let kept = kept.clone().filter(|member| !kept.clone().any(|other| clips(text(member), text(other))));
            let total: f32 = kept.clone().map(|member| member.1).sum();
            let spelled = |&(at, probability): &(usize, f32)| {
                (self.index.lexicon.phrase(candidates.phrases[at]).to_owned(), probability / total)
            };
            let first = self.corpus.id(self.index.phrases.text(candidates.phrases[family.members[0].0]));
            Guess {
                probability: sigmoid(judge.score(self.sense_features(id, &candidates, family))),
                forms: kept.map(spelled).collect(),
                variants: first
                    .into_iter()
                    .flat_map(|id| &misspellings[id as usize])
                    .map(|&word| word.to_owned())
                    .collect(),
            }
        };
        let short = self.index.lexicon.phrase(self.index.phrases.find(self.corpus.word(id))?).to_owned();
        Some(Finding {
            id,
            short,
            shorthand: sigmoid(self.shorthand[id as usize]),
            guesses: families.iter().map(guess).collect(),
        })
    }

    /// What says whether a family is a sense of a word.
    fn sense_features(&self, id: u32, candidates: &Candidates, family: &Family) -> Vec<(&'static str, f32)> {
        let (long, short) = (&candidates.evidence[family.members[0].0], &candidates.short);
        let (alignment, habits) = (long.alignment.unwrap_or_default(), &self.habits[id as usize]);
        let shorthand = self.shorthand[id as usize].clamp(-8.0, 8.0);
        let probability = family.probability.clamp(1e-4, 0.995);
        let frequency = (candidates.frequency as f32).ln() / 5.0;
        let is_word = long.words == 1;
        vec![
            ("bias", 1.0),
            ("shorthand", sigmoid(shorthand)),
            ("shorthand, log-odds", shorthand.min(0.0)),
            ("probability", probability),
            ("probability, log-odds", (probability / (1.0 - probability)).ln()),
            ("score", family.score / 5.0),
            ("alignment", alignment.log_probability / 5.0),
            ("left context", long.cosines[0].sqrt()),
            ("right context", long.cosines[1].sqrt()),
            ("wider context", long.cosines[2].sqrt()),
            ("frequency", frequency),
            ("long form's frequency", (long.frequency as f32).ln() / 5.0),
            ("one letter", f32::from(short.letters == 1 && !short.has_slash)),
            ("two letters", f32::from(short.letters == 2)),
            ("letters", short.letters as f32 / 5.0),
            ("phrase", f32::from(!is_word)),
            ("phrase for capitals", f32::from(!is_word) * short.capitals),
            ("titled", habits.titled),
            ("telegraphic", habits.telegraphic),
            ("prefix", f32::from(is_word && alignment.scattered == 0)),
            ("saves one letter", f32::from(long.letters == short.letters + 1)),
            ("saves two letters", f32::from(long.letters == short.letters + 2)),
            (
                "inflects it",
                f32::from(
                    is_word
                        && self.inflects(
                            self.index.phrases.text(candidates.phrases[family.members[0].0]),
                            self.corpus.word(id),
                        ),
                ),
            ),
            ("holds shorthand", long.shorthand),
        ]
    }

    /// `arms` is no long form of `arm`.
    fn inflects(&self, long: &str, short: &str) -> bool {
        self.language.rules().morphology.any_base(long, |base| base == short)
    }
}

/// Writes out the shorthand that long forms hold themselves: `hep B core` for `HBc`.
fn write_out_nested(findings: &mut [Finding], corpus: &Corpus) {
    let sure = |finding: &Finding| {
        let guess = finding.guesses.first().filter(|guess| guess.probability >= SURE)?;
        Some((corpus.word(finding.id), guess.forms[0].0.clone()))
    };
    let meanings: HashMap<&str, String> = findings.iter().filter_map(sure).collect();
    for (long, _) in findings.iter_mut().flat_map(|finding| &mut finding.guesses).flat_map(|guess| &mut guess.forms) {
        *long = long
            .split(' ')
            .map(|word| meanings.get(&*folded(word)).map_or(word, String::as_str))
            .collect::<Vec<_>>()
            .join(" ");
    }
}

/// The long forms that `short` may stand for, best first, with their probabilities.
///
/// A family's first form carries the probability of them all. Its other forms follow on their own, but for a plural.
pub(crate) fn suggest<'a>(index: &'a Index, language: &Language, key: &str, count: usize) -> Vec<(&'a str, f32)> {
    let Some(candidates) = index.candidates(key, Depth::Thorough, language) else { return Vec::new() };
    ranked(&candidates, index, language, &language.rules().discovery_weights.ranker(), count)
}

fn ranked<'a>(
    candidates: &Candidates,
    index: &'a Index,
    language: &Language,
    ranker: &Ranker,
    count: usize,
) -> Vec<(&'a str, f32)> {
    let mut listed = Vec::new();
    for family in candidates.families(ranker, index, language, count.saturating_add(40)) {
        let mut seen: Vec<String> = Vec::new();
        for &(at, probability) in &family.members {
            let plural = language.rules().morphology.plural(index.phrases.text(candidates.phrases[at]));
            if !seen.contains(&plural) {
                listed.push((
                    index.lexicon.phrase(candidates.phrases[at]),
                    if seen.is_empty() { family.probability } else { probability },
                ));
                seen.push(plural);
            }
        }
    }
    listed.sort_by(|a, b| b.1.total_cmp(&a.1));
    listed.truncate(count);
    listed
}
