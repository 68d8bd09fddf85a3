//! Where each worker links each unit to, as answers to judge them by and as weighted votes.

use super::Method;
use super::assessment::Assessment;
use super::documents::Batch;
use super::models::Verdict;
use crate::Result;
use crate::agreement::labels::Table;
use crate::agreement::panel::Panel;
use crate::alignment::{Alignment, AlignmentRule, Member, Side};
use crate::model::Dictionary;

/// What each worker's word on a unit, and on a link, counts for.
pub struct Weights {
    pub units: Vec<f64>,
    pub links: Vec<f64>,
}

impl Weights {
    pub fn new(method: Method, units: &Assessment, links: Option<&Assessment>) -> Self {
        let weights = |own: &Assessment| match method {
            Method::Vote | Method::Majority => vec![1.0; own.weights.len()],
            _ => own.weights.clone(),
        };
        Self { units: weights(units), links: weights(links.unwrap_or(units)) }
    }
}

/// A unit's targets, in terms that mean the same for any unit, so that a habit shows as one answer.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Answer {
    Unmarked,
    First,
    /// Distances in kept units; none for a root. A target that was not kept is infinitely far.
    Targets(Vec<i64>),
}

/// For each of a panel's groups that the crowd keeps, its place among those.
fn places(batch: &Batch, verdicts: &[Verdict]) -> Vec<Option<usize>> {
    let (none, mut kept) = (batch.special()[1], 0..);
    verdicts.iter().map(|own| own.label.filter(|&label| label != none).and_then(|_| kept.next())).collect()
}

/// The right answer's unit for each group: the match of any member.
fn right_units(panel: &Panel, gold: &Side, groups: usize) -> Result<Vec<Option<usize>>> {
    let mut right = vec![None; groups];
    for (index, side) in panel.text().sides.iter().enumerate() {
        for found in Alignment::new([gold, side], AlignmentRule::Ratio(0.5))?.matched() {
            right[panel.groups().of((index, found.units[1]))].get_or_insert(found.units[0]);
        }
    }
    Ok(right)
}

/// An item for each unit that the crowd keeps, with each worker's targets for it; and the right ones, where known.
pub fn targets(batch: &Batch, verdicts: &[Verdict]) -> Result<(Table, Vec<Option<u32>>)> {
    let (mut table, mut known, mut answers) =
        (Table::default(), Vec::new(), Dictionary::from_iter([Answer::Unmarked, Answer::Targets(Vec::new())]));
    let documents =
        batch.panels.iter().zip(&batch.ranges).zip(batch.gold).filter(|_| batch.items == super::Merged::Graphs);
    for ((panel, range), gold) in documents {
        let (groups, places) = (panel.groups(), places(batch, &verdicts[range.clone()]));
        let right = gold.as_ref().map(|gold| right_units(panel, gold, places.len())).transpose()?.unwrap_or_default();
        let mut right_places = vec![None; gold.as_ref().map_or(0, |gold| gold.units.len())];
        right
            .iter()
            .zip(&places)
            .filter_map(|(unit, place)| unit.zip(*place))
            .for_each(|(unit, place)| right_places[unit] = Some(place));
        for (group, place) in places.iter().enumerate().filter_map(|(group, place)| Some((group, (*place)? as i64))) {
            let mut code = |targets: Option<Vec<Option<usize>>>| {
                let distance = |target: &Option<usize>| target.map_or(i64::MAX, |target| target as i64 - place);
                let answer = targets.map_or(Answer::Unmarked, |targets| {
                    let mut distances: Vec<i64> = targets.iter().map(distance).collect();
                    distances.sort_unstable();
                    if targets == [Some(0)] && place > 1 { Answer::First } else { Answer::Targets(distances) }
                });
                answers.insert_full(answer).0 as u32
            };
            let right = gold.as_ref().zip(right.get(group).copied().flatten());
            known.push(
                right.map(|(gold, unit)| code(Some(gold.targets(unit).map(|target| right_places[target]).collect()))),
            );
            let own = |&(side, unit): &Member| {
                panel.side(side).targets(unit).map(|target| places[groups.of((side, target))]).collect()
            };
            let mut members = groups.members(group).iter().peekable();
            let rating = |&side: &usize| {
                [panel.sheet.annotators[side], code(members.next_if(|member| member.0 == side).map(own))]
            };
            table.push(0, panel.sides.iter().map(rating));
        }
    }
    Ok((table, known))
}

/// Only the units that the crowd links. Where most units are roots, agreement on those would hide careless targets.
pub fn of_premises(all: &Assessment) -> Table {
    let mut table = Table::default();
    // The first two answers are “unmarked” and “a root”.
    all.table.items().filter(|item| all.best[item.index] > 1).for_each(|item| table.push(0, all.table.ratings(&item)));
    table
}
