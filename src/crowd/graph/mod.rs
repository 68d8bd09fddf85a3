//! Consensus on a graph: keep the units that the crowd marks, weigh each link, and decode the best forest that the
//! profile allows.

mod arguments;
mod units;

pub use units::rate_units;

use super::documents::Batch;
use super::links::Weights;
use super::models::{Settings, Verdict};
use super::{Doubt, Method, Need, need};
use crate::agreement::panel::Panel;
use crate::arranging::Arrange;
use crate::model::{Annotation, Argument, Profile, Unit};
use crate::text::opening;
use std::collections::BTreeMap;

/// The value with the most weight, and of those the least.
fn heaviest<T: Ord>(votes: impl Iterator<Item = (T, f64)>) -> Option<T> {
    let mut totals = BTreeMap::<T, f64>::new();
    votes.for_each(|(value, weight)| *totals.entry(value).or_default() += weight);
    totals.into_iter().reduce(|best, next| if next.1 > best.1 + 1e-9 { next } else { best }).map(|(value, _)| value)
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

    fn votes(&self, ends: [usize; 2]) -> &[Vote<'a>] {
        self.votes.get(&ends).map_or(&[], Vec::as_slice)
    }

    fn weight(&self, ends: [usize; 2]) -> f64 {
        self.votes(ends).iter().map(|vote| vote.weight).sum()
    }

    fn is_main(&self, unit: usize) -> bool {
        self.units[unit].label.as_deref().is_some_and(|label| self.profile().is_main(label))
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
