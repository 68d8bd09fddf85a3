//! Gamma's best alignment: the cheapest way to put every span in one tuple, with at most one span of each annotator.
//!
//! A span alone costs 1. A tuple costs 1, plus (dissimilarity − 1) / (pairs of annotators) for each pair of its spans.

use crate::arranging::Arrange;
use crate::{ErrorCode, Result, limits};
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use rustc_hash::FxHashMap;

/// With more sets of spans to keep track of, the integer program is faster than the sweep.
const MOST_SETS: usize = 2000;

#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub start: f64,
    pub end: f64,
    pub label: u32,
}

#[derive(Clone, Copy)]
pub struct Costs {
    pub position: f64,
    pub label: f64,
}

impl Costs {
    fn dissimilarity(self, a: &Piece, b: &Piece) -> f64 {
        let moved = ((a.start - b.start).abs() + (a.end - b.end).abs()) / (a.end - a.start + b.end - b.start);
        self.position * moved * moved + if a.label == b.label { 0.0 } else { self.label }
    }
}

/// Tuples of two spans or more, and what each saves against leaving its spans alone.
struct Candidates {
    /// In text order, each with its annotator.
    spans: Vec<(Piece, usize)>,
    costs: Costs,
    annotators: usize,
    members: Vec<usize>,
    /// Where each tuple's members end, and its saving. Tuples are in the order of their first spans.
    tuples: Vec<(usize, f64)>,
    tried: usize,
}

impl Candidates {
    fn pairs(&self) -> f64 {
        (self.annotators * (self.annotators - 1) / 2) as f64
    }

    fn excess(&self, a: usize, b: usize) -> f64 {
        (self.costs.dissimilarity(&self.spans[a].0, &self.spans[b].0) - 1.0) / self.pairs()
    }

    /// Tries each way to add later spans to a tuple. `loads` is the excess of each member's pairs; a tuple with a load
    /// of 1 or more is no better than with that member alone.
    fn grow(&mut self, tuple: &mut Vec<usize>, loads: &[f64], near: &[usize]) -> Result<()> {
        for (at, &next) in near.iter().enumerate() {
            if tuple.iter().any(|&member| self.spans[member].1 == self.spans[next].1) {
                continue;
            }
            let mut grown: Vec<f64> = tuple.iter().map(|&member| self.excess(member, next)).collect();
            grown.push(grown.iter().sum());
            grown.iter_mut().zip(loads).for_each(|(grown, load)| *grown += load);
            let (heaviest, room) = (grown.iter().copied().fold(f64::MIN, f64::max), self.annotators - grown.len());
            if heaviest - room as f64 / self.pairs() < 1.0 {
                self.tried += 1;
                limits::GAMMA_TUPLES.check(self.tried)?;
                tuple.push(next);
                if heaviest < 1.0 {
                    self.members.extend(&*tuple);
                    self.tuples.push((self.members.len(), loads.len() as f64 - grown.iter().sum::<f64>() / 2.0));
                }
                if room > 0 {
                    self.grow(tuple, &grown, &near[at + 1..])?;
                }
                tuple.pop();
            }
        }
        Ok(())
    }

    fn new(annotators: Vec<Vec<Piece>>, costs: Costs) -> Result<Self> {
        let mut spans: Vec<_> =
            annotators.iter().enumerate().flat_map(|(who, own)| own.iter().map(move |&piece| (piece, who))).collect();
        spans.arrange_by(|a, b| a.0.start.total_cmp(&b.0.start));
        let mut found =
            Self { spans, costs, annotators: annotators.len(), members: Vec::new(), tuples: Vec::new(), tried: 0 };
        let most = 1.0 + (found.annotators - 2) as f64 / found.pairs();
        let longest = found.spans.iter().map(|(piece, _)| piece.end - piece.start).fold(0.0, f64::max);
        let reach = ((most * found.pairs() + 1.0) / costs.position).sqrt();
        for first in 0..found.spans.len() {
            let (Piece { start, end, .. }, _) = found.spans[first];
            let later = (first + 1..found.spans.len())
                .take_while(|&next| found.spans[next].0.start - start <= reach * (end - start + longest));
            let near: Vec<usize> = later.filter(|&next| found.excess(first, next) < most).collect();
            found.grow(&mut vec![first], &[0.0], &near)?;
        }
        Ok(found)
    }

    fn each(&self) -> impl Iterator<Item = (&[usize], f64)> {
        let mut start = 0;
        self.tuples.iter().map(move |&(end, saving)| (&self.members[std::mem::replace(&mut start, end)..end], saving))
    }

    /// The best saving, by a sweep that keeps the best way to reach each set of later spans already taken. It is fast
    /// while those sets are few, as they are for two or three annotators, and gives up otherwise.
    fn sweep(&self) -> Option<f64> {
        let (mut best, mut next) = (FxHashMap::from_iter([(0u64, 0.0)]), FxHashMap::<u64, f64>::default());
        let (mut tuples, mut choices) = (self.each().peekable(), Vec::new());
        for first in 0..self.spans.len() {
            choices.clear();
            while let Some((members, saving)) = tuples.next_if(|(members, _)| members[0] == first) {
                let bits =
                    members.iter().try_fold(0, |bits, &span| Some(bits | 1u64.checked_shl((span - first) as u32)?))?;
                choices.push((bits, saving));
            }
            choices.push((0, 0.0));
            for (taken, so_far) in best.drain() {
                let open = if taken & 1 == 0 { &choices[..] } else { &choices[choices.len() - 1..] };
                for (bits, saving) in open.iter().filter(|(bits, _)| bits & taken == 0) {
                    let known = next.entry((taken | bits) >> 1).or_default();
                    *known = known.max(so_far + saving);
                }
            }
            std::mem::swap(&mut best, &mut next);
            (best.len() <= MOST_SETS).then_some(())?;
        }
        best.get(&0).copied()
    }

    /// The same, as an integer program.
    fn program(&self) -> Option<f64> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let mut uses = vec![Vec::new(); self.spans.len()];
        for (members, saving) in self.each() {
            let chosen = problem.add_binary_var(saving);
            members.iter().for_each(|&span| uses[span].push((chosen, 1.0)));
        }
        for uses in uses.into_iter().filter(|uses| uses.len() > 1) {
            problem.add_constraint(uses, ComparisonOp::Le, 1.0);
        }
        Some(problem.solve().ok()?.into_solution().ok()?.objective())
    }
}

/// The cost of the best alignment, over the mean number of spans of an annotator.
pub fn least_disorder(annotators: Vec<Vec<Piece>>, costs: Costs) -> Result<f64> {
    let candidates = Candidates::new(annotators, costs)?;
    let spans = candidates.spans.len() as f64;
    let failed =
        || ErrorCode::LimitExceeded.because("too hard for gamma: the solver could not prove an alignment best");
    let cost = spans - candidates.sweep().or_else(|| candidates.program()).ok_or_else(failed)?;
    // Rounding must not leave copies a little disorder.
    Ok(if cost < 1e-9 { 0.0 } else { cost * candidates.annotators as f64 / spans })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The least cost by the paper's definition: the first annotator with a span left leads a tuple in every way.
    fn brute_force(rest: &mut [Vec<Piece>], tuple: &mut Vec<Option<Piece>>, costs: Costs) -> f64 {
        let Some(own) = rest.get(tuple.len()).map(Vec::len) else {
            let pairs = tuple.iter().enumerate().flat_map(|(at, a)| tuple[..at].iter().map(move |b| a.zip(*b)));
            let pairs: Vec<f64> = pairs.map(|pair| pair.map_or(1.0, |(a, b)| costs.dissimilarity(&a, &b))).collect();
            let is_empty = tuple.iter().all(Option::is_none);
            return if is_empty {
                0.0
            } else {
                pairs.iter().sum::<f64>() / pairs.len() as f64 + brute_force(rest, &mut Vec::new(), costs)
            };
        };
        let (who, leads) = (tuple.len(), own > 0 && tuple.iter().all(Option::is_none));
        let choices = (0..own).map(Some).chain([None]).take(if leads { 1 } else { usize::MAX });
        let cost = |choice: Option<usize>| {
            tuple.push(choice.map(|at| rest[who].remove(at)));
            let cost = brute_force(rest, tuple, costs);
            tuple.pop().flatten().zip(choice).into_iter().for_each(|(piece, at)| rest[who].insert(at, piece));
            cost
        };
        choices.map(cost).fold(f64::MAX, f64::min)
    }

    #[test]
    fn both_searches_equal_brute_force() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..300 {
            let (count, costs) = (rng.usize(2..5), Costs { position: f64::from(rng.u8(1..4)), label: 1.0 });
            let mut annotators = vec![Vec::new(); count];
            for _ in 0..rng.usize(1..9) {
                let start = f64::from(rng.u8(..40));
                annotators[rng.usize(..count)].push(Piece {
                    start,
                    end: start + f64::from(rng.u8(1..15)),
                    label: rng.u32(..2),
                });
            }
            let candidates = Candidates::new(annotators.clone(), costs).unwrap();
            let saving = candidates.spans.len() as f64 - brute_force(&mut annotators, &mut Vec::new(), costs);
            for found in [candidates.sweep(), candidates.program()] {
                assert!((found.unwrap() - saving).abs() < 1e-6, "{annotators:?}");
            }
        }
    }
}
