//! The consensus links: votes, the best forest, and which premises are linked.

use super::{Merger, Vote, heaviest};
use crate::arborescence::{Choice, best_parents};
use crate::model::{Annotation, Argument, Kind, Unit};
use std::collections::{BTreeMap, BTreeSet};

/// A unit that must have a conclusion, but was given none that is allowed, may take one of this many on either side.
const NEAREST: usize = 8;

impl Merger<'_, '_, '_> {
    pub fn count_votes(&mut self) {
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
    pub fn decode(&self, least_votes: usize) -> BTreeSet<[usize; 2]> {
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

    pub fn arguments(&self, chosen: &BTreeSet<[usize; 2]>) -> Vec<Argument> {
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
}
