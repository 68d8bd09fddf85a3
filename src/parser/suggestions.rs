//! Ranked choices for each unit, for a tool to offer.

use super::beliefs::{Belief, Reading, likeliest, rounded, total};
use super::manifest::Manifest;
use super::said::Said;
use crate::model::{Kind, Unit, scheme_group};
use indexmap::IndexMap;
use serde::Serialize;
use tsify::Tsify;

#[derive(Debug, Serialize, Tsify)]
pub struct Suggestion {
    /// A label, a kind, a scheme, a group or a unit's id. A target of `null` is none in the paragraph.
    #[tsify(type = "string | null")]
    pub value: Option<String>,
    pub probability: f64,
}

#[derive(Debug, Serialize, Tsify)]
pub struct Suggestions {
    pub unit: String,
    pub labels: Vec<Suggestion>,
    pub targets: Vec<Suggestion>,
    /// This and the next two are of the unit's link, or of its likeliest if it has none.
    pub kinds: Vec<Suggestion>,
    /// Empty if the model knows no schemes.
    pub schemes: Vec<Suggestion>,
    /// The schemes' functional groups.
    pub groups: Vec<Suggestion>,
}

fn ranked<'a>(choices: impl Iterator<Item = (Option<&'a str>, f64)>) -> Vec<Suggestion> {
    let mut choices: Vec<_> = choices.collect();
    choices.sort_by(|a, b| b.1.total_cmp(&a.1));
    choices
        .into_iter()
        .map(|(value, probability)| Suggestion { value: value.map(str::to_owned), probability: rounded(probability) })
        .collect()
}

/// A scheme that is in no group is a group of its own.
pub fn group_of(scheme: &str) -> &str {
    scheme_group(scheme).unwrap_or(scheme)
}

/// `units` and `said` are those of the beliefs.
pub fn rank(manifest: &Manifest, beliefs: &[Belief], units: &[&Unit], said: &[Said]) -> Vec<Suggestions> {
    let suggestions = |(own, belief): (usize, &Belief)| {
        let readings = &belief.readings;
        let chosen = said[own].target.filter(|_| said[own].kind.is_some()).and_then(|target| belief.relation(target));
        let relation = chosen.or_else(|| belief.relation(likeliest(readings, |_| true)?.target));
        let relation = relation.expect("a unit may always be a root");
        let schemes = || manifest.schemes.iter().map(String::as_str).zip(relation.schemes.iter().copied());
        let mut groups: IndexMap<&str, f64> = IndexMap::new();
        schemes().for_each(|(scheme, probability)| *groups.entry(group_of(scheme)).or_default() += probability);
        let label =
            |(at, label): (usize, _)| (Some(String::as_str(label)), total(readings, |reading| reading.label == at));
        let target = |same: &[Reading]| {
            (Some(same[0].target).filter(|&at| at != own).map(|at| units[at].id.as_str()), total(same, |_| true))
        };
        let kinds = [(Kind::Support, 1.0 - relation.attacks), (Kind::Attack, relation.attacks)];
        Suggestions {
            unit: units[own].id.clone(),
            labels: ranked(manifest.labels.iter().map(|label| &label.name).enumerate().map(label)),
            targets: ranked(readings.chunk_by(|a, b| a.target == b.target).map(target)),
            kinds: ranked(kinds.into_iter().map(|(kind, probability)| (Some(kind.name()), probability))),
            schemes: ranked(schemes().map(|(scheme, probability)| (Some(scheme), probability))),
            groups: ranked(groups.into_iter().map(|(group, probability)| (Some(group), probability))),
        }
    };
    beliefs.iter().enumerate().map(suggestions).collect()
}
