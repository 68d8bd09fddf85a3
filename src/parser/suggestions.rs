//! Ranked choices for each unit, for a tool to offer.

use super::beliefs::{Belief, Reading, rounded, total};
use super::manifest::ModelLabel;
use crate::model::{Kind, Unit};
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Serialize, Tsify)]
pub struct Suggestion {
    /// A label, a kind or a unit's id. A target of `null` is none in the paragraph.
    #[tsify(type = "string | null")]
    pub value: Option<String>,
    pub probability: f64,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Suggestions {
    pub unit: String,
    pub labels: Vec<Suggestion>,
    pub targets: Vec<Suggestion>,
    pub kinds: Vec<Suggestion>,
}

fn ranked<'a>(choices: impl Iterator<Item = (Option<&'a str>, f64)>) -> Vec<Suggestion> {
    let mut choices: Vec<_> = choices.collect();
    choices.sort_by(|a, b| b.1.total_cmp(&a.1));
    choices
        .into_iter()
        .map(|(value, probability)| Suggestion { value: value.map(str::to_owned), probability: rounded(probability) })
        .collect()
}

/// `units` are those of the beliefs.
pub fn rank(labels: &[ModelLabel], beliefs: &[Belief], units: &[&Unit]) -> Vec<Suggestions> {
    let suggestions = |(own, Belief { readings, attacks, .. }): (usize, &Belief)| {
        let label =
            |(at, label): (usize, _)| (Some(String::as_str(label)), total(readings, |reading| reading.label == at));
        let target = |same: &[Reading]| {
            (Some(same[0].target).filter(|&at| at != own).map(|at| units[at].id.as_str()), total(same, |_| true))
        };
        let kinds = [(Kind::Support, 1.0 - attacks), (Kind::Attack, *attacks)];
        Suggestions {
            unit: units[own].id.clone(),
            labels: ranked(labels.iter().map(|label| &label.name).enumerate().map(label)),
            targets: ranked(readings.chunk_by(|a, b| a.target == b.target).map(target)),
            kinds: ranked(kinds.into_iter().map(|(kind, probability)| (Some(kind.name()), probability))),
        }
    };
    beliefs.iter().enumerate().map(suggestions).collect()
}
