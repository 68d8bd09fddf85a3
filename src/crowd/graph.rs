//! Consensus on a graph: keep the units that the crowd marks, weigh each link, and decode the best forest that the
//! profile allows.

use super::documents::Batch;
use super::links::Weights;
use super::models::{Settings, Verdict};
use super::{Doubt, Method, Need, need};
use crate::agreement::labels::Table;
use crate::agreement::panel::Panel;
use crate::alignment::{Lexicon, Member, overlap};
use crate::arborescence::{Choice, best_parents};
use crate::arranging::Arrange;
use crate::model::{Annotation, Argument, Kind, Profile, Span, Unit};
use crate::rules::Referee;
use crate::text::{opening, trim};
use std::collections::{BTreeMap, BTreeSet};

/// A unit that must have a conclusion, but was given none that is allowed, may take one of this many on either side.
const NEAREST: usize = 8;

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

/// The value with the most weight, and of those the least.
fn heaviest<T: Ord>(votes: impl Iterator<Item = (T, f64)>) -> Option<T> {
    let mut totals = BTreeMap::<T, f64>::new();
    votes.for_each(|(value, weight)| *totals.entry(value).or_default() += weight);
    totals.into_iter().reduce(|best, next| if next.1 > best.1 + 1e-9 { next } else { best }).map(|(value, _)| value)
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

/// One worker's link.
#[derive(Clone, Copy)]
struct Vote<'a> {
    side: usize,
    weight: f64,
    argument: &'a Argument,
    is_undercut: bool,
}

struct Merger<'m, 's, 'a> {
    batch: &'m Batch<'s, 'a>,
    panel: &'m Panel<'s, 'a>,
    weights: &'m Weights,
    /// The kept units in text order, and the group that each came from.
    units: Vec<Unit>,
    groups: Vec<usize>,
    /// By premise and target.
    votes: BTreeMap<[usize; 2], Vec<Vote<'a>>>,
    /// For each unit, the weight of the workers who gave it no conclusion, and of all who marked it.
    voters: Vec<[f64; 2]>,
}

impl<'a> Merger<'_, '_, 'a> {
    fn profile(&self) -> &Profile {
        self.batch.job.referee.profile()
    }

    fn forbids(&self, rule: &str) -> bool {
        self.batch.job.referee.forbids(rule)
    }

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
    fn unit(&self, group: usize, verdict: Verdict) -> Unit {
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
    fn part_overlaps(&mut self) {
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

    fn count_votes(&mut self) {
        let (groups, places): (_, BTreeMap<usize, usize>) =
            (self.panel.groups(), self.groups.iter().copied().zip(0..).collect());
        for (premise, &group) in self.groups.iter().enumerate() {
            let mut voters = [0.0; 2];
            for &(index, unit) in groups.members(group) {
                let (side, weight) =
                    (self.panel.side(index), self.weights.links[self.panel.sheet.annotators[index] as usize]);
                voters = [voters[0] + if side.links_from(unit).is_empty() { weight } else { 0.0 }, voters[1] + weight];
                for link in side.links_from(unit) {
                    let (target, argument) = (side.links[link].ends.1, side.arguments(link)[0]);
                    let vote = Vote {
                        side: index,
                        weight,
                        argument,
                        is_undercut: argument.conclusion != side.units[target].unit.id,
                    };
                    if let Some(&target) = places.get(&groups.of((index, target))).filter(|&&target| target != premise)
                    {
                        self.votes.entry([premise, target]).or_default().push(vote);
                    }
                }
            }
            self.voters.push(voters);
        }
    }

    fn votes(&self, ends: [usize; 2]) -> &[Vote<'a>] {
        self.votes.get(&ends).map_or(&[], Vec::as_slice)
    }

    fn weight(&self, ends: [usize; 2]) -> f64 {
        self.votes(ends).iter().map(|vote| vote.weight).sum()
    }

    fn is_main(&self, unit: usize) -> bool {
        self.units[unit].label.as_deref().is_some_and(|label| self.profile().is_main(label))
    }

    /// Leaves as many units with the main label as the profile wants.
    fn settle_main(&mut self) {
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

    /// A link with its voters' commonest kind, then label and scheme. Its confidence is its share of the premise's votes.
    fn argument(&self, ends @ [premise, target]: [usize; 2]) -> Argument {
        let votes = self.votes(ends).iter();
        let kind = heaviest(votes.clone().map(|vote| (vote.argument.kind, vote.weight))).unwrap_or(Kind::Support);
        let alike = votes.filter(|vote| vote.argument.kind == kind);
        let name = |of: fn(&Argument) -> &Option<String>| {
            heaviest(alike.clone().filter_map(|vote| Some((of(vote.argument).as_ref()?, vote.weight)))).cloned()
        };
        Argument {
            premises: vec![self.units[premise].id.clone()],
            conclusion: self.units[target].id.clone(),
            kind,
            label: name(|own| &own.label),
            scheme: name(|own| &own.scheme),
            confidence: Some((self.weight(ends) / self.voters[premise][1]).min(1.0)),
            ..Argument::default()
        }
    }

    /// The links that someone drew and, if every unit must lead to the main thesis, others to fall back on; less those
    /// that the profile does not allow.
    fn candidates(&self, must_reach: bool) -> Vec<[usize; 2]> {
        let (count, mut all) = (self.units.len(), self.votes.keys().copied().collect::<BTreeSet<_>>());
        let mains: Vec<usize> = (0..count).filter(|&unit| self.is_main(unit)).take(NEAREST).collect();
        for unit in (0..count).filter(|_| must_reach) {
            let near = (unit.saturating_sub(NEAREST)..count.min(unit + NEAREST + 1)).chain(mains.iter().copied());
            all.extend(near.filter(|&other| other != unit).map(|other| [unit, other]));
        }
        let all = Vec::from_iter(all);
        if !self.forbids("illegal-link") {
            return all;
        }
        let arguments = all
            .iter()
            .enumerate()
            .map(|(at, &ends)| Argument { id: format!("r{at}"), ..self.argument(ends) })
            .collect();
        let faults = self.batch.job.referee.faults(
            self.panel.text().document,
            [&Annotation { units: self.units.clone(), arguments, ..Annotation::default() }],
        );
        let illegal: BTreeSet<usize> =
            faults.into_iter().filter(|fault| fault.rule == "illegal-link").flat_map(|fault| fault.arguments).collect();
        all.into_iter().enumerate().filter(|(at, _)| !illegal.contains(at)).map(|(_, ends)| ends).collect()
    }

    /// The heaviest forest; then, where a unit may have several conclusions, any other link that most of its voters drew.
    fn decode(&self, least_votes: usize) -> BTreeSet<[usize; 2]> {
        /// More than any total of weights, so that there are as few stray roots as there can be.
        const STRAY: i64 = 1 << 40;
        let (count, must_reach) = (self.units.len(), self.forbids("unreachable") || self.forbids("multiple-main"));
        let candidates: Vec<_> = self
            .candidates(must_reach)
            .into_iter()
            .filter(|&ends| must_reach || self.votes(ends).len() >= least_votes)
            .collect();
        let has_stance = |unit: &Unit| {
            let stance = unit.label.as_deref().and_then(|label| self.profile().label(label)?.1.stance.as_ref());
            stance.is_some_and(|stance| unit.attributes.keys().any(|name| crate::text::same_name(name, stance)))
        };
        // Among equals, a link beats none, and a near one a far one.
        let score = |weight: f64, distance: usize| (1e6 * weight) as i64 - distance.min(999) as i64;
        let root = |node: usize| {
            let is_stray = must_reach && !self.is_main(node) && !has_stance(&self.units[node]);
            Choice {
                node,
                parent: node,
                score: score(self.voters[node][0], if must_reach && !is_stray { 0 } else { 999 })
                    - STRAY * i64::from(is_stray),
            }
        };
        let link = |&ends @ [node, parent]: &[usize; 2]| Choice {
            node,
            parent,
            score: score(self.weight(ends), node.abs_diff(parent)),
        };
        let links = candidates.iter().filter(|ends| !(must_reach && self.is_main(ends[0]))).map(link);
        let parents = best_parents(count, &Vec::from_iter((0..count).map(root).chain(links)));
        let mut chosen: BTreeSet<[usize; 2]> =
            parents.into_iter().enumerate().map(<[usize; 2]>::from).filter(|ends| ends[0] != ends[1]).collect();
        if !self.forbids("multiple-conclusions") {
            chosen.extend(
                candidates.into_iter().filter(|&ends| 2.0 * self.weight(ends) > self.voters[ends[0]][1] + 1e-9),
            );
        }
        chosen
    }

    /// Whether most of those who drew both links made them one argument.
    fn are_linked(&self, a: [usize; 2], b: [usize; 2]) -> bool {
        let both = self.votes(a).iter().filter_map(|x| Some((x, self.votes(b).iter().find(|y| y.side == x.side)?)));
        heaviest(both.map(|(x, y)| (std::ptr::eq(x.argument, y.argument), x.weight))) == Some(true)
    }

    fn arguments(&self, chosen: &BTreeSet<[usize; 2]>) -> Vec<Argument> {
        let (mut arguments, mut firsts) = (Vec::<Argument>::new(), Vec::<[usize; 2]>::new());
        // By a link's target, the arguments for it that some worker gave several premises; by a unit, its first argument.
        let (mut joinable, mut first_of) = (BTreeMap::<usize, Vec<usize>>::new(), BTreeMap::new());
        for &ends @ [premise, target] in chosen {
            let (own, joinable) = (self.argument(ends), joinable.entry(target).or_default());
            if let Some(&at) =
                joinable.iter().find(|&&at| arguments[at].kind == own.kind && self.are_linked(firsts[at], ends))
            {
                arguments[at].premises.extend(own.premises);
                arguments[at].confidence = arguments[at].confidence.zip(own.confidence).map(|(a, b)| a.min(b));
                continue;
            }
            joinable.extend(
                self.votes(ends).iter().any(|vote| vote.argument.premises.len() > 1).then_some(arguments.len()),
            );
            first_of.entry(premise).or_insert(arguments.len());
            arguments.push(Argument { id: format!("r{}", arguments.len() + 1), ..own });
            firsts.push(ends);
        }
        for (argument, &ends) in arguments.iter_mut().zip(&firsts) {
            let is_undercut =
                heaviest(self.votes(ends).iter().map(|vote| (vote.is_undercut, vote.weight))) == Some(true);
            first_of
                .get(&ends[1])
                .filter(|_| is_undercut)
                .into_iter()
                .for_each(|at| argument.conclusion = format!("r{}", at + 1));
        }
        arguments
    }

    fn quote(&self, unit: &Unit) -> String {
        opening(unit.wording(self.panel.text().offsets.as_ref()).unwrap_or(&unit.id))
    }

    fn doubt(&self, part: String, confidence: f64) -> Option<Doubt> {
        let (task, votes) = (self.panel.text().document.id.clone(), self.panel.sides.len());
        Some(Doubt { task, part: Some(part), need: need(confidence, votes)?, confidence, votes, why: None })
    }
}

pub fn consensus<'s, 'a>(
    batch: &Batch<'s, 'a>,
    panel: &Panel<'s, 'a>,
    verdicts: &[Verdict],
    settings: Settings,
    weights: &Weights,
    review: &mut Vec<Doubt>,
) -> Annotation {
    let mut merger = Merger {
        batch,
        panel,
        weights,
        units: Vec::new(),
        groups: Vec::new(),
        votes: BTreeMap::new(),
        voters: Vec::new(),
    };
    let mut kept = Vec::new();
    for (group, &verdict) in verdicts.iter().enumerate() {
        let is_kept = verdict.label != Some(batch.special()[1]);
        if is_kept || verdict.confidence < super::SURE {
            let unit = merger.unit(group, verdict);
            let doubt = merger.doubt(merger.quote(&unit), verdict.confidence);
            review.extend(doubt.map(|doubt| Doubt { why: (!is_kept).then(|| "It was left out.".into()), ..doubt }));
            kept.extend(is_kept.then_some((unit, group)));
        }
    }
    kept.arrange_by_key(|(unit, _)| unit.span().unwrap_or([i64::MAX; 2]));
    (merger.units, merger.groups) = kept.into_iter().unzip();
    merger.units.iter_mut().zip(1..).for_each(|(unit, number)| unit.id = format!("u{number}"));
    merger.part_overlaps();
    merger.count_votes();
    merger.settle_main();
    let chosen = merger.decode(if settings.method == Method::Vote { settings.min_votes } else { 1 });
    for &ends in &chosen {
        let part = ends.map(|unit| merger.quote(&merger.units[unit])).join(" → ");
        let doubt = merger.doubt(part, merger.weight(ends) / merger.voters[ends[0]][1]);
        let unvoted = |doubt| Doubt {
            need: Need::Expert,
            why: Some("No worker drew it; the profile needs a link here.".into()),
            ..doubt
        };
        review.extend(if merger.votes(ends).is_empty() { doubt.map(unvoted) } else { doubt });
    }
    Annotation { arguments: merger.arguments(&chosen), units: merger.units, ..Annotation::default() }
}
