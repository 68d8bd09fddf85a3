//! Crowd work: one consensus from many answers, what is known of each worker, and task files to collect more.

mod analyses;
mod assessment;
mod documents;
mod flags;
mod graph;
mod links;
mod models;
mod pieces;
mod ratings;
mod statistics;
mod tasks;
mod validity;
mod workers;

pub use analyses::{CurvePoint, HeatMap, LengthCorrelation};
pub use flags::Flag;
pub use tasks::{Platform, Task, TaskOptions, tasks};
pub use workers::{Assignment, Proposal, Worker};

use crate::agreement::{AlignmentRule, Level, Measures, check_names};
use crate::arranging::Arrange;
use crate::model::{Corpus, ProfileChoice, RatingLabel, or_default};
use crate::rules::{self, Referee};
use crate::task::GradeOptions;
use crate::{ErrorCode, Result, limits};
use models::{Ballot, Settings};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use workers::Evidence;

/// With more, assignments are listed only if they are asked for.
const MOST_ASSIGNMENTS: usize = 100_000;
/// A part whose confidence is below this is listed for review.
const SURE: f64 = 0.7;
/// With this many votes, more of them will not settle a doubt.
const ENOUGH_VOTES: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Dawid and Skene's model, drawn toward the whole crowd's where a worker did little.
    #[default]
    Pooled,
    /// Naito, Inoue and Inui's: the label with the most votes, if it has `minVotes`.
    Vote,
    Majority,
    DawidSkene,
    Mace,
    /// For a numeric scale.
    Mean,
}

/// What is merged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Merged {
    #[default]
    Ratings,
    Sentences,
    /// Free spans, word by word.
    Spans,
    /// Aligned units, and their links.
    Graphs,
}

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, rename_all = "camelCase", expecting = "options")]
pub struct CrowdOptions {
    /// The consensus is valid under it, and its `priority` breaks ties.
    pub profile: Option<ProfileChoice>,
    /// By default `pooled`; `mean` for a numeric scale; or `vote` if there is `minVotes`.
    pub method: Option<Method>,
    /// For the vote. By default, 1 for ratings, and 3 in 10 of a document's workers.
    pub min_votes: Option<usize>,
    /// By default, what the workers did.
    pub items: Option<Merged>,
    /// Whether numeric ratings are `nominal` codes or a scale. By default, what they look like.
    pub level: Option<Level>,
    /// For graphs. By default, 0.5.
    pub alignment: Option<AlignmentRule>,
    /// Workers to merge without.
    #[serde(deserialize_with = "or_default")]
    pub exclude: Vec<String>,
    /// For test questions: the share of a span that may differ at no cost. By default, 0.2.
    pub tolerance: Option<f64>,
    /// By default, 0.7.
    pub pass_mark: Option<f64>,
    /// Of a model. By default, until it settles.
    pub iterations: Option<usize>,
    /// Whether to list them. By default, if there are at most 100,000.
    pub assignments: Option<bool>,
    /// How many documents to pick as test questions.
    pub pick: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct ItemLabel {
    /// For a sentence, its document's id and its number from 1, as in `speech/4`.
    pub item: String,
    /// `null` for an unmarked sentence, or where no label has enough votes.
    #[tsify(type = "RatingLabel | null")]
    pub label: Option<RatingLabel>,
    pub confidence: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Need {
    MoreVotes,
    Expert,
}

/// Something that the crowd has not settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Doubt {
    /// An item's id, or a document's.
    pub task: String,
    /// In a document: the start of the sentence or unit, or of a link's two ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    pub need: Need,
    pub confidence: f64,
    pub votes: usize,
    /// If it is more than a close vote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
}

fn need(confidence: f64, votes: usize) -> Option<Need> {
    (confidence < SURE - 1e-9 || votes < 2).then_some(if votes < ENOUGH_VOTES { Need::MoreVotes } else { Need::Expert })
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Crowd {
    pub method: Method,
    pub items: Merged,
    /// For ratings and for sentences.
    pub labels: Vec<ItemLabel>,
    /// Each document with one annotation, or each item with one rating, in the role `consensus`.
    pub consensus: Corpus,
    /// The least sure first.
    pub review: Vec<Doubt>,
    pub workers: Vec<Worker>,
    pub assignments: Vec<Assignment>,
    pub measures: Measures,
    /// F1 against gold for each least number of votes.
    pub curve: Vec<CurvePoint>,
    pub heat_maps: Vec<HeatMap>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length_correlation: Option<LengthCorrelation>,
    /// With `pick`: short documents that the crowd agrees on, with its consensus as gold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub questions: Option<Corpus>,
    pub warnings: Vec<String>,
}

/// What every step of one call needs.
struct Job<'a> {
    options: &'a CrowdOptions,
    gold: Option<&'a Corpus>,
    referee: Referee,
    grading: GradeOptions,
}

impl Job<'_> {
    fn method(&self) -> Option<Method> {
        self.options.method.or(self.options.min_votes.map(|_| Method::Vote))
    }

    /// Says in the result which method is used.
    fn settings(&self, ballot: &Ballot, crowd: &mut Crowd) -> Settings {
        crowd.method = self.method().unwrap_or_else(|| {
            let fits = ballot.check_size().is_ok();
            crowd.warnings.extend(
                (!fits)
                    .then(|| "There are too many labels for a model of the workers, so the majority decides.".into()),
            );
            if fits { Method::Pooled } else { Method::Majority }
        });
        let most = ballot.table.items().map(|item| item.ratings.len());
        let usual = if ballot.none.is_some() {
            flags::quantile(most.map(|size| (0.3 * size as f64).ceil()).collect(), 0.5)
        } else {
            None
        };
        Settings {
            method: crowd.method,
            min_votes: self.options.min_votes.unwrap_or(usual.unwrap_or(1.0) as usize),
            iterations: self.options.iterations,
        }
    }

    /// Each label's place in a tie: by the profile's priority, then by name.
    fn ranks(&self, names: &[String]) -> Vec<usize> {
        let profile = self.referee.profile();
        let own = |name| profile.label(name).map(|(own, _)| own);
        let priority = |name| profile.priority.iter().position(|prior| own(prior) == own(name)).unwrap_or(usize::MAX);
        let (mut order, mut ranks) = (Vec::from_iter(0..names.len()), vec![0; names.len()]);
        order.sort_by_cached_key(|&label| (priority(&names[label]), &names[label]));
        order.into_iter().enumerate().for_each(|(rank, label)| ranks[label] = rank);
        ranks
    }

    fn check_gold(&self, found: usize) -> Result<()> {
        let cause = "nothing in the gold answers is among the crowd's items or texts";
        if found == 0 { Err(ErrorCode::InvalidArgument.because(cause)) } else { Ok(()) }
    }

    fn assess<'n>(&self, evidence: &Evidence, name: impl Fn(usize) -> &'n str, crowd: &mut Crowd) {
        crowd.workers = evidence.workers();
        if self.options.assignments.unwrap_or(evidence.turns.len() <= MOST_ASSIGNMENTS) {
            crowd.assignments = evidence.assignments(&crowd.workers, name);
        }
    }
}

/// `gold` holds the right answers to test questions, besides any in the corpus that have that role.
pub fn crowd(corpus: &Corpus, gold: Option<&Corpus>, options: &CrowdOptions) -> Result<Crowd> {
    let invalid = |cause: &str| Err(ErrorCode::InvalidArgument.because(cause));
    [corpus].into_iter().chain(gold).try_for_each(Corpus::check_limits)?;
    check_names(&[corpus], options.exclude.iter())?;
    limits::RESAMPLES.check(options.iterations.unwrap_or_default())?;
    if options.min_votes.is_some() && options.method.is_some_and(|method| method != Method::Vote) {
        return invalid("a least number of votes is for the method vote");
    }
    let profile = rules::load_profile(options.profile.as_ref())?;
    let (corpus, gold) = (profile.mapped_corpus(corpus), gold.map(|gold| profile.mapped_corpus(gold)));
    let grading = GradeOptions::new(options.tolerance, options.pass_mark)?;
    let job = Job { options, gold: gold.as_deref(), referee: Referee::new(options.profile.as_ref())?, grading };

    let has_work = corpus
        .documents
        .iter()
        .any(|document| document.human_work().any(|work| !work.units.is_empty() || corpus.ratings.is_empty()));
    let on_ratings = options.items.map_or(!has_work, |items| items == Merged::Ratings);
    let mut crowd = if on_ratings { ratings::merge(&corpus, &job)? } else { documents::merge(&corpus, &job)? };
    if crowd.workers.is_empty() {
        return Err(ErrorCode::EmptyInput.because("there is no work of a human annotator to merge"));
    }
    if has_work && !corpus.ratings.is_empty() {
        let (left, other) =
            if on_ratings { ("documents", "graphs, spans or sentences") } else { ("ratings", "ratings") };
        crowd.warnings.push(format!("The {left} were left out; for them, give --items {other}."));
    }
    crowd.review.arrange_by(|a, b| a.confidence.total_cmp(&b.confidence));
    Ok(crowd)
}
