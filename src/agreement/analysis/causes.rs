//! The cause of each disagreement between two annotators, after Pimenov (2023).
//!
//! A disputed link has both ends matched and belongs to one annotator only. A disputed unit or link takes the first
//! cause that fits, and whatever one pattern explains is one disagreement.

use crate::alignment::Facet;
use crate::alignment::Overlap;
use crate::alignment::Pair;
use crate::arranging::Arrange;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Reversed,
    IntermediateUnit,
    SerialVsParallel,
    OtherTarget,
    LinkMissing,
    SplitUnit,
    BoundaryDiffers,
    MissedLeaf,
    MissedInner,
    LabelDiffers,
    LinkedVsConvergent,
    KindDiffers,
    SchemeSameGroup,
    SchemeOtherGroup,
    MainDiffers,
}

/// A side, and one of its units or links.
pub type Part = (usize, usize);

/// A chain of more unmatched units than this is not searched as a detour.
const LONGEST_DETOUR: usize = 32;

struct Search<'t, 'a, F> {
    pair: Pair<'t, 'a>,
    /// For each side's links and units, whether they are disputed and not yet explained.
    open_links: [Vec<bool>; 2],
    open_units: [Vec<bool>; 2],
    report: F,
}

/// For each side's links, whether they are disputed.
pub fn disputed_links(pair: Pair) -> [Vec<bool>; 2] {
    [0, 1].map(|side| {
        let is_disputed =
            |ends| pair.alignment.ends(side, ends).is_some_and(|ends| pair.sides[1 - side].link(ends).is_none());
        pair.sides[side].links.iter().map(|link| is_disputed(link.ends)).collect()
    })
}

/// Reports each disagreement as its cause, its units and its links.
pub fn explain(pair: Pair, open_links: [Vec<bool>; 2], report: impl FnMut(Cause, &[Part], &[Part])) {
    let open_units = pair.alignment.matches.each_ref().map(|matches| matches.iter().map(Option::is_none).collect());
    let mut search = Search { pair, open_links, open_units, report };
    search.each_open_link(Search::reversed);
    search.intermediate_units();
    search.each_open_link(Search::serial_or_parallel);
    search.each_open_link(Search::target);
    search.segmentation();
    search.missed_units();
    search.labels();
    search.shared_links();
    search.main_theses();
}

impl<F: FnMut(Cause, &[Part], &[Part])> Search<'_, '_, F> {
    fn found(&mut self, cause: Cause, units: &[Part], links: &[Part]) {
        units.iter().for_each(|&(side, unit)| self.open_units[side][unit] = false);
        links.iter().for_each(|&(side, link)| self.open_links[side][link] = false);
        (self.report)(cause, units, links);
    }

    /// Visits each link that is still open, with its ends on the other side.
    fn each_open_link(&mut self, mut visit: impl FnMut(&mut Self, Part, (usize, usize))) {
        for side in 0..2 {
            for (index, link) in self.pair.sides[side].links.iter().enumerate() {
                if let Some(ends) =
                    self.open_links[side][index].then(|| self.pair.alignment.ends(side, link.ends)).flatten()
                {
                    visit(self, (side, index), ends);
                }
            }
        }
    }

    fn reversed(&mut self, own @ (side, _): Part, (premise, target): (usize, usize)) {
        let back = self.pair.sides[1 - side].link((target, premise));
        if let Some(back) = back.filter(|&back| self.open_links[1 - side][back]) {
            self.found(Cause::Reversed, &[], &[own, (1 - side, back)]);
        }
    }

    /// The links of the shortest path between two units that passes only units which the other side lacks.
    fn detour(&self, side: usize, (from, to): (usize, usize)) -> Option<Vec<usize>> {
        let (own, mut steps) = (self.pair.sides[side], Vec::<(usize, Option<usize>)>::new());
        let mut last: Option<usize> = None;
        loop {
            let unit = last.map_or(from, |step| own.links[steps[step].0].ends.1);
            if let Some(link) = own.link((unit, to)) {
                let before = std::iter::successors(last, |&step| steps[step].1).map(|step| steps[step].0);
                return Some([link].into_iter().chain(before).collect());
            }
            let onward = own
                .links_from(unit)
                .take(LONGEST_DETOUR)
                .filter(|&link| self.pair.alignment.matches[side][own.links[link].ends.1].is_none());
            steps.extend(onward.map(|link| (link, last)));
            last = Some(last.map_or(0, |step| step + 1)).filter(|&step| step < steps.len().min(LONGEST_DETOUR));
            last?;
        }
    }

    /// All the links that go round by one unit are one disagreement.
    fn intermediate_units(&mut self) {
        let mut patterns = BTreeMap::<Part, (Vec<Part>, Vec<Part>)>::new();
        self.each_open_link(|search, own @ (side, _), ends| {
            let Some(path) = search.detour(1 - side, ends) else { return };
            let premise = |&link: &usize| (1 - side, search.pair.sides[1 - side].links[link].ends.0);
            let (units, links) = patterns.entry(premise(&path[0])).or_default();
            units.extend(path[..path.len() - 1].iter().map(premise));
            links.extend(path.iter().map(|&link| (1 - side, link)).chain([own]));
        });
        patterns.values().for_each(|(units, links)| self.found(Cause::IntermediateUnit, units, links));
    }

    /// This side has A → B and the other A → C, while both have B → C.
    fn serial_or_parallel(&mut self, own @ (side, index): Part, (a, b): (usize, usize)) {
        let (mine, other) = (self.pair.sides[side], self.pair.sides[1 - side]);
        let pattern = mine.links_from(mine.links[index].ends.1).find_map(|onward| {
            let c = self.pair.alignment.matches[side][mine.links[onward].ends.1]?;
            let direct = other.link((a, c)).filter(|&direct| self.open_links[1 - side][direct])?;
            Some([own, (side, onward), (1 - side, direct), (1 - side, other.link((b, c))?)])
        });
        pattern.into_iter().for_each(|links| self.found(Cause::SerialVsParallel, &[], &links));
    }

    fn target(&mut self, own @ (side, index): Part, (premise, _): (usize, usize)) {
        let (mine, other) = (self.pair.sides[side], self.pair.sides[1 - side]);
        let is_shared = |link: usize| {
            self.pair.alignment.ends(1 - side, other.links[link].ends).is_some_and(|ends| mine.link(ends).is_some())
        };
        let mut links: Vec<Part> =
            other.links_from(premise).filter(|&link| !is_shared(link)).map(|link| (1 - side, link)).collect();
        if links.is_empty() {
            return self.found(Cause::LinkMissing, &[(1 - side, premise)], &[own]);
        }
        links.extend(
            mine.links_from(mine.links[index].ends.0)
                .filter(|&link| self.open_links[side][link])
                .map(|link| (side, link)),
        );
        self.found(Cause::OtherTarget, &[], &links);
    }

    fn is_open(&self, &(side, unit): &Part) -> bool {
        self.open_units[side][unit]
    }

    fn segmentation(&mut self) {
        let overlaps = &self.pair.alignment.overlaps;
        let parts = |found: &Overlap| [0, 1].map(|side| (side, found.units[side]));
        let mut doubtful: Vec<&Overlap> =
            overlaps.iter().filter(|found| parts(found).iter().any(|unit| self.is_open(unit))).collect();
        if doubtful.is_empty() {
            return;
        }
        // One against several: two units or more lie mostly within one, and are closer to no other.
        for side in 0..2 {
            let mut closest = vec![0.0; self.open_units[1 - side].len()];
            overlaps
                .iter()
                .for_each(|found| closest[found.units[1 - side]] = found.ratio().max(closest[found.units[1 - side]]));
            let is_piece = |found: &&Overlap| {
                2 * found.shared > found.lengths[1 - side] && found.ratio() == closest[found.units[1 - side]]
            };
            let mut within: Vec<&Overlap> = overlaps.iter().filter(is_piece).collect();
            within.arrange_by_key(|found| found.units[side]);
            for pieces in within.chunk_by(|a, b| a.units[side] == b.units[side]).filter(|pieces| pieces.len() > 1) {
                let units: Vec<Part> =
                    pieces.iter().map(|found| parts(found)[1 - side]).chain([parts(pieces[0])[side]]).collect();
                if units.iter().any(|unit| self.is_open(unit)) {
                    self.found(Cause::SplitUnit, &units, &[]);
                }
            }
        }
        doubtful.arrange_by(|a, b| b.ratio().total_cmp(&a.ratio()));
        for units in doubtful.into_iter().map(parts) {
            if units.iter().any(|unit| self.is_open(unit)) {
                self.found(Cause::BoundaryDiffers, &units, &[]);
            }
        }
    }

    fn missed_units(&mut self) {
        for side in 0..2 {
            for (index, unit) in self.pair.sides[side].units.iter().enumerate() {
                if self.open_units[side][index] {
                    self.found(
                        if unit.has_premises { Cause::MissedInner } else { Cause::MissedLeaf },
                        &[(side, index)],
                        &[],
                    );
                }
            }
        }
    }

    fn labels(&mut self) {
        let pair = self.pair;
        for &Overlap { units: [a, b], .. } in pair.alignment.matched() {
            if pair.sides[0].units[a].label.zip(pair.sides[1].units[b].label).is_some_and(|(a, b)| a != b) {
                self.found(Cause::LabelDiffers, &[(0, a), (1, b)], &[]);
            }
        }
    }

    /// For each shared link: the first of the shared links in its argument, and their number.
    fn company(&self, side: usize, shared: &[[usize; 2]]) -> Vec<(usize, usize)> {
        let argument = |links: &[usize; 2]| {
            let largest = self.pair.sides[side].arguments(links[side]).iter().max_by_key(|own| own.premises.len());
            largest.filter(|own| own.premises.len() > 1).map(|&own| std::ptr::from_ref(own))
        };
        let mut companies = FxHashMap::default();
        for (index, links) in shared.iter().enumerate() {
            argument(links).into_iter().for_each(|own| companies.entry(own).or_insert((index, 0)).1 += 1);
        }
        shared
            .iter()
            .enumerate()
            .map(|(index, links)| argument(links).map_or((index, 1), |own| companies[&own]))
            .collect()
    }

    fn shared_links(&mut self) {
        let pair = self.pair;
        let shared: Vec<[usize; 2]> = pair.shared_links().collect();
        let companies = [0, 1].map(|side| self.company(side, &shared));
        let mut regrouped = BTreeMap::<usize, Vec<Part>>::new();
        for (index, &[a, b]) in shared.iter().enumerate() {
            let (links, both) = ([&pair.sides[0].links[a], &pair.sides[1].links[b]], [(0, a), (1, b)]);
            let differs = |facet| links[0].get(facet).zip(links[1].get(facet)).is_some_and(|(a, b)| a != b);
            if companies[0][index] != companies[1][index] {
                regrouped.entry(links[0].ends.1).or_default().extend(both);
            } else if differs(Facet::Kind) {
                self.found(Cause::KindDiffers, &[], &both);
            } else if differs(Facet::Scheme) {
                self.found(
                    if differs(Facet::Group) { Cause::SchemeOtherGroup } else { Cause::SchemeSameGroup },
                    &[],
                    &both,
                );
            }
        }
        regrouped.values().for_each(|links| self.found(Cause::LinkedVsConvergent, &[], links));
    }

    fn main_theses(&mut self) {
        let Pair { sides, alignment, .. } = self.pair;
        let mains = |side: usize| {
            (0..sides[side].units.len())
                .filter(move |&unit| sides[side].units[unit].is_main)
                .map(move |unit| (side, unit))
        };
        let is_agreed = |&(side, unit): &Part| {
            alignment.matches[side][unit].is_some_and(|other| sides[1 - side].units[other].is_main)
        };
        let disputed: Vec<Part> = (0..2).flat_map(mains).filter(|main| !is_agreed(main)).collect();
        if !disputed.is_empty() {
            self.found(Cause::MainDiffers, &disputed, &[]);
        }
    }
}
