//! What is known of each worker, and what to do with each of their assignments.

use super::assessment::{Assessment, Standing};
use super::flags::{self, Flag, quantile};
use crate::agreement::measure::{Mean, share};
use crate::agreement::{Measure, variant_name};
use crate::task::GradeOptions;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Proposal {
    Accept,
    /// A person should look. Nothing is ever proposed for rejection.
    Review,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Worker {
    pub annotator: String,
    /// Documents or items.
    pub tasks: usize,
    /// Agreement with the others' weighted vote, beyond chance. For a numeric scale, the correlation with their mean.
    pub competence: Measure,
    /// The share of the others' answers that equal theirs.
    pub agreement: Measure,
    /// The mean score on test questions.
    pub gold: Measure,
    /// The median time on a task.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    pub flags: Vec<Flag>,
    /// With the flag `copied`: who has the same answers. Which of them copied cannot be told.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub twins: Vec<String>,
    pub proposal: Proposal,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Assignment {
    pub annotator: String,
    /// A document's id, or an item's.
    pub task: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// If the task is a test question.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    pub proposal: Proposal,
    /// Why it should be reviewed.
    pub reasons: Vec<String>,
}

/// One worker's go at one task.
#[derive(Clone, Copy)]
pub struct Turn {
    pub worker: u32,
    pub task: u32,
    /// NaN where there is none.
    pub seconds: f32,
    pub score: f64,
}

pub struct Evidence<'a> {
    pub people: &'a [&'a str],
    /// By task.
    pub turns: Vec<Turn>,
    /// The first gives competence and agreement; any may raise a flag.
    pub assessments: &'a [Assessment<'a>],
    /// In place of the first assessment's.
    pub standings: Option<Vec<Option<Standing>>>,
    pub grading: GradeOptions,
}

fn stated(number: impl Into<f64>) -> Option<f64> {
    Some(number.into()).filter(|number| *number >= 0.0)
}

impl Turn {
    /// As it was written, without the digits that single precision adds.
    fn seconds(&self) -> Option<f64> {
        stated(self.seconds).map(|seconds| (100.0 * seconds).round() / 100.0)
    }
}

impl Evidence<'_> {
    /// Each turn's time as a share of the median on its task, where three or more were timed.
    fn paces(&self) -> impl Iterator<Item = Option<f64>> + '_ {
        self.turns.chunk_by(|a, b| a.task == b.task).flat_map(|turns| {
            let times: Vec<f64> = turns.iter().filter_map(Turn::seconds).collect();
            let median = (times.len() > 2).then(|| quantile(times, 0.5)).flatten().filter(|&median| median > 0.0);
            turns.iter().map(move |turn| Some(turn.seconds()? / median?))
        })
    }

    /// Each worker's flags, but for haste, and the pairs of copies.
    fn flags(&self, first: &[Option<Standing>]) -> (Vec<Vec<Flag>>, Vec<[usize; 2]>) {
        let (mut flags, mut twins) = (vec![Vec::new(); self.people.len()], Vec::new());
        for (index, assessment) in self.assessments.iter().enumerate() {
            let own: Vec<_> = (0..flags.len())
                .map(|worker| if index == 0 { first[worker] } else { assessment.standing(worker) })
                .collect();
            flags::random(&own).for_each(|worker| flags[worker].push(Flag::Random));
            flags::constant(assessment).into_iter().for_each(|worker| flags[worker].push(Flag::Constant));
            twins.extend(flags::copied(assessment, |worker| flags[worker].contains(&Flag::Constant)));
        }
        twins.sort_unstable();
        twins.dedup();
        twins.iter().flatten().for_each(|&worker| flags[worker].push(Flag::Copied));
        // A constant answer says all that a random one would.
        flags
            .iter_mut()
            .filter(|own| own.contains(&Flag::Constant))
            .for_each(|own| own.retain(|&flag| flag != Flag::Random));
        (flags, twins)
    }

    pub fn workers(&self) -> Vec<Worker> {
        let (count, main) = (self.people.len(), &self.assessments[0]);
        let standings =
            self.standings.clone().unwrap_or_else(|| (0..count).map(|worker| main.standing(worker)).collect());
        let ((flags, twins), agreement) = (self.flags(&standings), main.raw_agreement());
        let (mut tasks, mut gold, mut times) =
            (vec![0; count], vec![Mean::default(); count], vec![[Vec::new(), Vec::new()]; count]);
        for (turn, pace) in self.turns.iter().zip(self.paces()) {
            let worker = turn.worker as usize;
            tasks[worker] += 1;
            stated(turn.score).into_iter().for_each(|score| gold[worker].add(Some(score)));
            times[worker][0].extend(turn.seconds());
            times[worker][1].extend(pace);
        }
        let worker = |(at, (mut flags, [seconds, paces])): (usize, (Vec<Flag>, [Vec<f64>; 2]))| {
            flags.extend(flags::too_fast(&paces).then_some(Flag::TooFast));
            flags.sort_unstable();
            flags.dedup();
            let (standing, [equal, pairs]) = (standings[at], agreement[at]);
            let why_undefined =
                if pairs == 0 { "no one else did their tasks" } else { "their tasks give too little variety to tell" };
            let competence =
                Measure::of(standing.map(|own| own.value), main.records[at].trials as usize, why_undefined);
            let gold = gold[at].finish("they did no test question");
            let has_failed = gold.value.is_some_and(|score| !self.grading.passes(score));
            let twin =
                |pair: &[usize; 2]| Some(self.people[pair[1 - pair.iter().position(|&own| own == at)?]].to_owned());
            Worker {
                annotator: self.people[at].to_owned(),
                tasks: tasks[at],
                competence: Measure { interval: standing.map(|own| own.interval), ..competence },
                agreement: Measure::of(share(equal, pairs), pairs, "no one else did their tasks"),
                gold,
                seconds: quantile(seconds, 0.5),
                twins: if flags.contains(&Flag::Copied) { twins.iter().filter_map(twin).collect() } else { Vec::new() },
                proposal: if has_failed || !flags.is_empty() { Proposal::Review } else { Proposal::Accept },
                flags,
            }
        };
        flags.into_iter().zip(times).enumerate().map(worker).collect()
    }

    pub fn assignments<'n>(&self, workers: &[Worker], name: impl Fn(usize) -> &'n str) -> Vec<Assignment> {
        let assignment = |(turn, pace): (&Turn, Option<f64>)| {
            let worker = &workers[turn.worker as usize];
            let is_hasty = pace.is_some_and(|pace| pace < flags::HASTE) && !worker.flags.contains(&Flag::TooFast);
            let has_failed = worker.gold.value.is_some_and(|score| !self.grading.passes(score));
            let flags =
                worker.flags.iter().copied().chain(is_hasty.then_some(Flag::TooFast)).map(|flag| variant_name(&flag));
            let reasons: Vec<String> = flags.chain(has_failed.then_some("failed-gold")).map(str::to_owned).collect();
            Assignment {
                annotator: worker.annotator.clone(),
                task: name(turn.task as usize).to_owned(),
                seconds: turn.seconds(),
                score: stated(turn.score),
                proposal: if reasons.is_empty() { Proposal::Accept } else { Proposal::Review },
                reasons,
            }
        };
        self.turns.iter().zip(self.paces()).map(assignment).collect()
    }
}
