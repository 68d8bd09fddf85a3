//! Alpha for links. An item is a group of aligned units, and an annotator's value is the set of signed distances, in
//! groups, to the unit's aligned conclusions.
//!
//! Chance is what the other documents have at the same position. Annotators who merely share a habit, such as linking
//! to the previous unit, then score 0.

use crate::agreement::measure::{Estimate, Measure, Scope, Terms};
use crate::agreement::panel::Panel;
use rustc_hash::FxHashMap;

const NO_ITEMS: &str = "no unit is aligned together with a conclusion, or as a root";
const NO_VARIETY: &str = "every document has the same links, so chance would give them too";

/// The values of one item.
struct Item {
    panel: usize,
    position: usize,
    values: std::ops::Range<usize>,
}

/// How often each value occurs at each position.
#[derive(Default)]
struct Census {
    at: FxHashMap<(usize, u32), f64>,
    sizes: Vec<f64>,
    anywhere: Vec<f64>,
}

fn items(panels: &[Panel]) -> (Vec<Item>, Vec<u32>) {
    let (mut items, mut values) = (Vec::new(), Vec::new());
    // A set is coded one distance at a time, as a pair of the set so far and the next distance; the empty set is 0.
    let (mut sets, mut set) = (FxHashMap::<(u32, i32), u32>::default(), Vec::new());
    for (index, panel) in panels.iter().enumerate() {
        let groups = panel.groups();
        for (position, members) in groups.aligned().enumerate() {
            let start = values.len();
            for &(side, unit) in members {
                let targets = panel.side(side).targets(unit).map(|target| groups.of((side, target)));
                set.clear();
                set.extend(
                    targets
                        .filter(|&group| groups.members(group).len() > 1)
                        .map(|group| group as i32 - position as i32),
                );
                set.sort_unstable();
                if !set.is_empty() || panel.side(side).links_from(unit).is_empty() {
                    values.push(set.iter().fold(0, |code, &distance| {
                        let new = sets.len() as u32 + 1;
                        *sets.entry((code, distance)).or_insert(new)
                    }));
                }
            }
            values[start..].sort_unstable();
            if values.len() - start > 1 {
                items.push(Item { panel: index, position, values: start..values.len() });
            } else {
                values.truncate(start);
            }
        }
    }
    (items, values)
}

fn runs(values: &[u32]) -> impl Iterator<Item = (u32, f64)> + '_ {
    values.chunk_by(u32::eq).map(|run| (run[0], run.len() as f64))
}

/// The overall estimate, and each panel's measure against the chance of all the panels.
pub fn links_alpha(panels: &[Panel], scope: Scope) -> (Estimate, Vec<Measure>) {
    let (items, values) = items(panels);
    let mut census = Census::default();
    census.sizes.resize(items.iter().map(|item| item.position + 1).max().unwrap_or(0), 0.0);
    census.anywhere.resize(values.iter().max().map_or(0, |&last| last as usize + 1), 0.0);
    for item in &items {
        for (value, count) in runs(&values[item.values.clone()]) {
            *census.at.entry((item.position, value)).or_default() += count;
            census.sizes[item.position] += count;
            census.anywhere[value as usize] += count;
        }
    }

    // Each item's observed and expected disagreement, times its number of values.
    let disagreements = |item: &Item| {
        let (own, size) = (&values[item.values.clone()], item.values.len() as f64);
        let has_peers = census.sizes[item.position] > size;
        let others = if has_peers { census.sizes[item.position] } else { values.len() as f64 } - size;
        runs(own).fold([0.0; 2], |[observed, expected], (value, count)| {
            let alike =
                if has_peers { census.at[&(item.position, value)] } else { census.anywhere[value as usize] } - count;
            [observed + count * (size - count) / (size - 1.0), expected + count * (others - alike) / others.max(1.0)]
        })
    };
    let disagreements: Vec<[f64; 2]> = items.iter().map(disagreements).collect();
    let mut by_position = vec![0.0; census.sizes.len()];
    items.iter().zip(&disagreements).for_each(|(item, [_, expected])| by_position[item.position] += expected);

    let (mut ledger, mut totals) = (scope.ledger(), vec![(Terms::default(), 0); panels.len() + 1]);
    for (item, &[observed, expected]) in items.iter().zip(&disagreements) {
        let size = item.values.len() as f64;
        let usual = by_position[item.position] * size / census.sizes[item.position];
        ledger.add(panels[item.panel].sheet.block, Terms::new(observed, 2.0 * expected - usual, size));
        for total in [item.panel, panels.len()] {
            totals[total].0.add(Terms::new(observed, expected, size));
            totals[total].1 += 1;
        }
    }
    let measure = |(Terms { observed: [observed, size], expected }, n): (Terms, usize)| {
        Measure::corrected(observed / size, expected[0] / size, n, if n == 0 { NO_ITEMS } else { NO_VARIETY })
    };
    let mut measures: Vec<Measure> = totals.into_iter().map(measure).collect();
    (Estimate::new(measures.pop().unwrap_or_default(), ledger), measures)
}
