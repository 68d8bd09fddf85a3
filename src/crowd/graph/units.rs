//! The consensus units: their edges, labels and attributes.

use super::{Merger, heaviest};
use crate::agreement::labels::Table;
use crate::agreement::panel::Panel;
use crate::alignment::{Lexicon, Member, overlap};
use crate::arranging::Arrange;
use crate::crowd::models::Verdict;
use crate::model::{Span, Unit};
use crate::rules::Referee;
use crate::text::trim;
use std::collections::BTreeSet;

/// Adds each group of aligned units as an item, which a worker labels or leaves unmarked. A label that the profile does
/// not know counts as none given.
pub fn rate_units(
    panel: &Panel,
    [unlabelled, none]: [u32; 2],
    referee: &Referee,
    lexicon: &Lexicon,
    table: &mut Table,
) {
    let is_strict = referee.forbids("unknown-label");
    let is_allowed =
        |label: &u32| !is_strict || referee.profile().labels.contains_key(&lexicon.labels.shown[*label as usize]);
    for members in panel.groups().all() {
        let mut members = members.iter().peekable();
        let mut label = |side: usize| {
            let own = members.next_if(|member| member.0 == side).map(|&(_, unit)| panel.side(side).units[unit].label);
            own.map_or(none, |label| label.filter(is_allowed).unwrap_or(unlabelled))
        };
        table.push(0, panel.sides.iter().map(|&side| [panel.sheet.annotators[side], label(side)]));
    }
}

fn weighted_median(mut votes: Vec<(i64, f64)>) -> Option<i64> {
    votes.arrange_by_key(|vote| vote.0);
    let mut rest = votes.iter().map(|vote| vote.1).sum::<f64>() / 2.0;
    let is_past_half = |vote: &(i64, f64)| {
        rest -= vote.1;
        rest <= 1e-9
    };
    votes.into_iter().find(is_past_half).map(|vote| vote.0)
}

impl<'a> Merger<'_, '_, 'a> {
    /// A group's members, with what each worker's word on a unit counts for.
    fn members(&self, group: usize) -> impl Iterator<Item = (&'a Unit, f64)> + Clone + '_ {
        let member = |&(side, unit): &Member| {
            (self.panel.side(side).units[unit].unit, self.weights.units[self.panel.sheet.annotators[side] as usize])
        };
        self.panel.groups().members(group).iter().map(member)
    }

    /// The commonest label of a group that fits.
    fn label(&self, group: usize, fits: impl Fn(&str) -> bool) -> Option<String> {
        let labels = self
            .members(group)
            .filter_map(|(unit, weight)| Some((self.profile().label(unit.label.as_deref()?)?.0, weight)));
        heaviest(labels.filter(|(label, _)| fits(label))).map(str::to_owned)
    }

    /// Each edge is the workers' median, and each attribute their commonest.
    pub fn unit(&self, group: usize, verdict: Verdict) -> Unit {
        let members = self.members(group);
        let usual = heaviest(
            members.clone().map(|(unit, weight)| ((unit.span(), &unit.fragments, unit.implicit, &unit.text), weight)),
        );
        let (span, fragments, implicit, text) = usual.expect("a group has a member");
        let mut unit = Unit {
            implicit,
            text: text.clone().filter(|_| span.is_none() || self.panel.text().offsets.is_none()),
            ..Unit::default()
        };
        let edge = |at: usize| {
            weighted_median(members.clone().filter_map(|(unit, weight)| Some((unit.span()?[at], weight))).collect())
        };
        let median = span.and(edge(0).zip(edge(1))).map(Span::from).filter(|own| own[0] < own[1]).or(span);
        unit.place(if fragments.is_empty() { median.as_slice() } else { fragments });
        unit.label = verdict.label.and_then(|label| self.batch.label(label)).cloned();
        unit.label =
            unit.label.or_else(|| self.forbids("missing-label").then(|| self.label(group, |_| true)).flatten());
        unit.confidence = Some(verdict.confidence);

        let label = |unit: &'_ Unit| {
            unit.label.as_deref().map(|name| self.profile().label(name).map_or(name, |own| own.0).to_owned())
        };
        let alike = members.filter(|(member, _)| label(member) == unit.label);
        for name in alike.clone().flat_map(|(member, _)| member.attributes.keys()).collect::<BTreeSet<_>>() {
            let value = heaviest(
                alike.clone().map(|(member, weight)| (member.attributes.get(name).map(ToString::to_string), weight)),
            )
            .flatten();
            unit.attributes.extend(value.and_then(|json| Some((name.clone(), serde_json::from_str(&json).ok()?))));
        }
        unit
    }

    /// Where overlaps are errors, the less sure of two units gives way, if most of it is left.
    pub fn part_overlaps(&mut self) {
        let Some(offsets) = self.panel.text().offsets.as_ref().filter(|_| self.forbids("overlap")) else { return };
        for at in 1..self.units.len() {
            let [first, second] = [at - 1, at]
                .map(|own| Some(&self.units[own]).filter(|unit| unit.fragments.is_empty()).and_then(Unit::span));
            let Some((first, second)) = first.zip(second).filter(|&(first, second)| overlap(first, second) > 0) else {
                continue;
            };
            let is_first_weaker = self.units[at - 1].confidence < self.units[at].confidence;
            let (loser, whole, rest) = if is_first_weaker {
                (at - 1, first, [first[0], second[0]])
            } else {
                (at, second, [first[1], second[1]])
            };
            let rest = offsets.bytes(rest).map(|bytes| offsets.span(trim(offsets.text(), bytes)));
            rest.filter(|&rest| 2 * overlap(rest, rest) > overlap(whole, whole))
                .into_iter()
                .for_each(|rest| self.units[loser].place(&[rest]));
        }
    }

    /// Leaves as many units with the main label as the profile wants.
    pub fn settle_main(&mut self) {
        let Some(main) = self.profile().labels.iter().find(|(_, label)| label.main).map(|(name, _)| name.clone())
        else {
            return;
        };
        let claim = |unit: usize| {
            let called = self
                .members(self.groups[unit])
                .filter(|(own, _)| own.label.as_deref().is_some_and(|own| self.profile().is_main(own)));
            (self.is_main(unit), called.map(|(_, weight)| weight).sum::<f64>(), self.voters[unit][0])
        };
        let Some(best) =
            (0..self.units.len()).map(|unit| (claim(unit), unit)).reduce(|a, b| if b.0 > a.0 { b } else { a })
        else {
            return;
        };
        // Where labels are optional, a root is a main thesis too.
        if self.forbids("no-main") && (best.0.1 > 0.0 || self.forbids("missing-label")) {
            self.units[best.1].label = Some(main);
        }
        for unit in (0..self.units.len()).filter(|&unit| unit != best.1) {
            if self.is_main(unit) && self.forbids("multiple-main") {
                self.units[unit].label = self.label(self.groups[unit], |label| !self.profile().is_main(label));
            }
        }
    }
}
