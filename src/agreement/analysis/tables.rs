//! The tables of Pimenov's (2023) analysis.

use crate::agreement::measure::{Mean, share};
use crate::agreement::panel::Panel;
use crate::alignment::Facet;
use crate::alignment::Pair;
use crate::arranging::Arrange;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct UnmatchedUnits {
    /// How many of a unit's premises and conclusions are unmatched too: `0`, `1`, `2` or `3+`.
    pub neighbours: String,
    /// Units without premises.
    pub leaves: usize,
    pub inner: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct LinkDistance {
    /// Between the link's ends: `0`, `1`, `2`, `3`, `4-5` or `6+`.
    pub paragraphs: String,
    pub disputed: usize,
    /// The links that either annotator of a pair drew.
    pub links: usize,
    pub share_of_disputed: f64,
    pub share_of_links: f64,
    /// Disputed over links.
    pub rate: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ConfusedSchemes {
    pub schemes: [String; 2],
    pub count: usize,
    pub share_of_documents: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SchemeUse {
    pub scheme: String,
    /// Arguments that have it.
    pub uses: usize,
    pub share_of_arguments: f64,
    /// Shared links on which one annotator has it and the other another.
    pub disagreements: usize,
    /// `schemes.match` without the links on which either has it.
    #[tsify(type = "number | null")]
    pub match_without: Option<f64>,
}

/// The upper ends of the bins of distance.
const DISTANCES: [(usize, &str); 6] = [(0, "0"), (1, "1"), (2, "2"), (3, "3"), (5, "4-5"), (usize::MAX, "6+")];

fn bin_of(distance: usize) -> usize {
    DISTANCES.partition_point(|&(most, _)| most < distance)
}

pub fn distance_bin(distance: usize) -> &'static str {
    DISTANCES[bin_of(distance)].1
}

#[derive(Default)]
pub struct UnitsAndLinks {
    unmatched: [[usize; 2]; 4],
    /// Disputed links, and all.
    distances: [[usize; 2]; 6],
}

impl UnitsAndLinks {
    /// `distance` gives a side's link's length in paragraphs.
    pub fn add(&mut self, pair: Pair, disputed: &[Vec<bool>; 2], distance: impl Fn(usize, usize) -> Option<usize>) {
        for (side, own) in pair.sides.into_iter().enumerate() {
            let is_unmatched = |unit: usize| pair.alignment.matches[side][unit].is_none();
            let mut neighbours = vec![0; own.units.len()];
            for (index, link) in own.links.iter().enumerate() {
                let (premise, target) = link.ends;
                let is_counted = || premise == target || (target < premise && own.link((target, premise)).is_some());
                if is_unmatched(premise) && is_unmatched(target) && !is_counted() {
                    neighbours[premise] += 1;
                    neighbours[target] += 1;
                }
                let is_shared = !disputed[side][index] && !is_unmatched(premise) && !is_unmatched(target);
                if let Some(distance) = distance(side, index).filter(|_| side == 0 || !is_shared) {
                    let bin = &mut self.distances[bin_of(distance)];
                    *bin = [bin[0] + usize::from(disputed[side][index]), bin[1] + 1];
                }
            }
            for unit in (0..own.units.len()).filter(|&unit| is_unmatched(unit)) {
                self.unmatched[usize::min(neighbours[unit], 3)][usize::from(own.units[unit].has_premises)] += 1;
            }
        }
    }

    pub fn unmatched(&self) -> Vec<UnmatchedUnits> {
        let row =
            |(name, [leaves, inner]): (&str, [usize; 2])| UnmatchedUnits { neighbours: name.into(), leaves, inner };
        let rows = ["0", "1", "2", "3+"].into_iter().zip(self.unmatched).map(row);
        rows.filter(|_| self.unmatched != [[0; 2]; 4]).collect()
    }

    pub fn distances(&self) -> Vec<LinkDistance> {
        let [all_disputed, all] = [0, 1].map(|part| self.distances.iter().map(|bin| bin[part]).sum());
        let row = |((_, name), [disputed, links]): ((usize, &str), [usize; 2])| LinkDistance {
            paragraphs: name.into(),
            disputed,
            links,
            share_of_disputed: share(disputed, all_disputed).unwrap_or_default(),
            share_of_links: share(links, all).unwrap_or_default(),
            rate: share(disputed, links).unwrap_or_default(),
        };
        DISTANCES.into_iter().zip(self.distances).map(row).filter(|_| all > 0).collect()
    }
}

/// Shared links on which both name a scheme: those with the same one, and all.
type Matches = [usize; 2];

/// The confused pairs and each scheme's row, the most frequent first.
pub fn schemes(panels: &[Panel], names: &[String]) -> (Vec<ConfusedSchemes>, Vec<SchemeUse>) {
    let (mut uses, mut disagreements, mut arguments) = (vec![0; names.len()], vec![0; names.len()], 0);
    // For each pair of schemes: its count, its documents and the last of them.
    let mut confused = BTreeMap::<[usize; 2], (usize, usize, Option<usize>)>::new();
    // The sum and the number of the documents' values: as they are, and how leaving each scheme out changes them.
    let (mut total, mut changes) = ([0.0; 2], vec![[0.0; 2]; names.len()]);
    for (document, panel) in panels.iter().enumerate().filter(|_| !names.is_empty()) {
        for side in &panel.text().sides {
            let named = (0..side.links.len()).filter_map(|link| Some((link, side.links[link].get(Facet::Scheme)?)));
            let mut own: Vec<_> = named.map(|(link, scheme)| (scheme, &side.arguments(link)[0].id)).collect();
            own.sort_unstable();
            own.dedup();
            own.into_iter().for_each(|(scheme, _)| uses[scheme as usize] += 1);
            arguments += side.annotation.arguments.len();
        }
        let (mut all, mut with) = (Vec::<Matches>::new(), BTreeMap::<usize, BTreeMap<usize, Matches>>::new());
        for (index, (pair, _)) in panel.pairs().enumerate() {
            all.push([0; 2]);
            for links in pair.shared_links() {
                let [Some(a), Some(b)] = [0, 1].map(|side| pair.sides[side].links[links[side]].get(Facet::Scheme))
                else {
                    continue;
                };
                let both = [a.min(b) as usize, a.max(b) as usize];
                let count = |matches: &mut Matches| *matches = [matches[0] + usize::from(a == b), matches[1] + 1];
                count(&mut all[index]);
                both[usize::from(a == b)..]
                    .iter()
                    .for_each(|&scheme| count(with.entry(scheme).or_default().entry(index).or_default()));
                if a != b {
                    both.into_iter().for_each(|scheme| disagreements[scheme] += 1);
                    let (count, documents, last) = confused.entry(both).or_default();
                    *count += 1;
                    *documents += usize::from(last.replace(document) != Some(document));
                }
            }
        }
        let value = |gone: &BTreeMap<usize, Matches>| {
            let rest = all
                .iter()
                .enumerate()
                .map(|(index, own)| [0, 1].map(|part| own[part] - gone.get(&index).map_or(0, |gone| gone[part])));
            rest.map(|[same, all]| share(same, all)).collect::<Mean>().value().map_or([0.0; 2], |value| [value, 1.0])
        };
        let whole = value(&BTreeMap::new());
        total = [total[0] + whole[0], total[1] + whole[1]];
        for (&scheme, gone) in &with {
            changes[scheme]
                .iter_mut()
                .zip(value(gone))
                .zip(whole)
                .for_each(|((change, new), old)| *change += new - old);
        }
    }

    let pair = |(schemes, (count, documents, _)): ([usize; 2], (usize, usize, _))| {
        let mut schemes = schemes.map(|scheme| names[scheme].clone());
        schemes.sort_unstable();
        ConfusedSchemes { schemes, count, share_of_documents: documents as f64 / panels.len() as f64 }
    };
    let mut pairs: Vec<_> = confused.into_iter().map(pair).collect();
    pairs.arrange_by_key(|pair| Reverse(pair.count));
    let row = |scheme: usize| SchemeUse {
        scheme: names[scheme].clone(),
        uses: uses[scheme],
        share_of_arguments: uses[scheme] as f64 / arguments as f64,
        disagreements: disagreements[scheme],
        match_without: Some(total[1] + changes[scheme][1])
            .filter(|&n| n > 0.0)
            .map(|n| ((total[0] + changes[scheme][0]) / n).clamp(0.0, 1.0)),
    };
    let mut rows: Vec<_> = (0..names.len()).filter(|&scheme| uses[scheme] > 0).map(row).collect();
    rows.arrange_by_key(|row| Reverse(row.uses));
    (pairs, rows)
}
