//! The u-alpha family (Krippendorff, Mathet, Bouvry and Widlöcher 2016): alpha over the length of text that annotators
//! give the same label. Documents are pooled.

use super::{Mark, NO_SPANS, NO_TEXT, continua, slot, slot_name};
use crate::agreement::measure::{Estimate, Measure, Scope, Terms};
use crate::agreement::panel::Panel;
use rustc_hash::FxHashMap;

/// The value of unmarked text.
const GAP: u32 = Mark::UNLABELLED - 1;

/// One value's row of the matrix of coincidences.
#[derive(Clone, Copy, Default)]
struct Row {
    sum: f64,
    /// The part that other annotators gave another value.
    disputed: f64,
    /// The squared lengths of its spans: text that chance cannot pair with itself.
    own: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Lengths {
    value: u32,
    anywhere: Row,
    /// Only where another annotator marked something.
    shared: Row,
}

/// A sweep over the stretches in which no annotator's value changes.
fn lengths(panel: &Panel, length: i64) -> Vec<Lengths> {
    let mut rest: Vec<&[Mark]> = panel.sides.iter().map(|&side| panel.marks(side).partition()).collect();
    let (annotators, others) = (rest.len() as f64, (rest.len() - 1) as f64);
    let (mut rows, mut gap) = (Vec::<Lengths>::new(), Row::default());
    let (mut shared_lengths, mut marked, mut at) = (vec![0.0; rest.len()], Vec::new(), 0);
    while at < length {
        let edge = |mark: &Mark| mark.span[usize::from(mark.span[0] <= at)];
        let end = rest.iter().filter_map(|marks| marks.first().map(edge)).fold(length, i64::min);
        marked.clear();
        for (side, marks) in rest.iter().enumerate() {
            marked.extend(marks.first().filter(|mark| mark.span[0] <= at).map(|mark| (mark, side)));
        }
        marked.sort_unstable_by_key(|(mark, _)| mark.label);
        let (stretch, marking) = ((end - at) as f64, marked.len() as f64);
        gap.sum += stretch * (annotators - marking);
        gap.disputed += stretch * (annotators - marking) * marking / others;
        for same in marked.chunk_by(|a, b| a.0.label == b.0.label) {
            let value = same[0].0.label;
            let row = rows.partition_point(|row| row.value < value);
            if rows.get(row).is_none_or(|row| row.value != value) {
                rows.insert(row, Lengths { value, ..Lengths::default() });
            }
            let (Lengths { anywhere, shared, .. }, votes) = (&mut rows[row], same.len() as f64);
            anywhere.sum += stretch * votes;
            anywhere.disputed += stretch * votes * (annotators - votes) / others;
            shared.sum += stretch * votes * (marking - 1.0) / others;
            shared.disputed += stretch * votes * (marking - votes) / others;
            for &(mark, side) in same {
                shared_lengths[side] += if marking > 1.0 { stretch } else { 0.0 };
                if mark.span[1] == end {
                    anywhere.own += (mark.length() as f64).powi(2);
                    shared.own += std::mem::take(&mut shared_lengths[side]).powi(2);
                    rest[side] = &rest[side][1..];
                }
            }
        }
        at = end;
    }
    rows.push(Lengths { value: GAP, anywhere: Row { own: gap.sum, ..gap }, shared: Row::default() });
    rows
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    /// Labels and gaps.
    Full,
    /// Marked or not.
    Binary,
    /// Labels, where two annotators marked something.
    Shared,
}

struct Pool<'p> {
    documents: Vec<(u32, &'p [Lengths])>,
    scope: Scope,
}

impl Pool<'_> {
    fn sum(&self, of: impl Fn(&Lengths) -> f64) -> f64 {
        self.documents.iter().flat_map(|(_, rows)| *rows).map(of).sum()
    }

    /// Alpha for one value against the rest, or else for all values. `own` is the mean length that chance leaves out.
    fn alpha(&self, row: fn(&Lengths) -> Row, only: Option<u32>, own: f64, why_undefined: &'static str) -> Estimate {
        let class = |lengths: &Lengths| only.map_or(lengths.value, |only| u32::from(lengths.value == only));
        let disputed =
            |lengths: &Lengths| row(lengths).disputed * only.map_or(1.0, |_| 2.0 * f64::from(class(lengths)));
        let mut sums = FxHashMap::<u32, f64>::default();
        self.documents
            .iter()
            .flat_map(|(_, rows)| *rows)
            .for_each(|own| *sums.entry(class(own)).or_default() += row(own).sum);
        let total = self.sum(|lengths| row(lengths).sum);
        let pull = |lengths: &Lengths| row(lengths).sum * (total - sums[&class(lengths)]);
        let is_varied = sums.values().filter(|&&sum| sum > 0.0).count() > 1;
        let (chance, mut ledger) = (if is_varied { self.sum(pull) } else { 0.0 }, self.scope.ledger());
        for &(block, rows) in &self.documents {
            for lengths in rows {
                let size = row(lengths).sum;
                ledger.add(block, Terms::new(disputed(lengths), 2.0 * pull(lengths) - size * chance / total, size));
            }
        }
        let expected = if total > own { chance / (total * (total - own)) } else { 0.0 };
        Estimate::new(
            Measure::corrected(self.sum(disputed) / total, expected, self.documents.len(), why_undefined),
            ledger,
        )
    }

    fn by_label(&self, names: &[String]) -> Vec<(String, Estimate)> {
        let mut labels: Vec<u32> = self.documents.iter().flat_map(|(_, rows)| *rows).map(|row| row.value).collect();
        labels.sort_unstable();
        labels.dedup();
        labels.retain(|&label| label != GAP);
        let estimate = |&label: &u32| {
            let sum = |of: fn(&Lengths) -> f64| self.sum(|row| if row.value == label { of(row) } else { 0.0 });
            let shared = sum(|row| row.shared.sum);
            let reason = "it, or every other label, is never where another annotator marked something";
            let mut estimate = self.alpha(|row| row.shared, Some(label), sum(|row| row.shared.own) / shared, reason);
            estimate.measure.coverage = Some(shared / sum(|row| row.anywhere.sum));
            (slot_name(slot(label, names), names), estimate)
        };
        if self.scope.splits(labels.len()) { labels.iter().map(estimate).collect() } else { Vec::new() }
    }
}

pub fn alpha(panels: &[Panel], variant: Variant, names: &[String], scope: Scope) -> Estimate {
    let documents = continua(panels)
        .map(|(panel, length)| (panel.sheet.block, &**panel.lengths.get_or_init(|| lengths(panel, length))));
    let pool = Pool { documents: documents.collect(), scope };
    if pool.documents.iter().all(|(_, rows)| rows.len() == 1) {
        return Estimate::undefined(if pool.documents.is_empty() { NO_TEXT } else { NO_SPANS });
    }
    let (row, only, why_undefined): (fn(&Lengths) -> Row, _, _) = match variant {
        Variant::Full => (|row| row.anywhere, None, "one label covers all the text"),
        Variant::Binary => (|row| row.anywhere, Some(GAP), "every annotator marked all the text"),
        Variant::Shared => (|row| row.shared, None, "the text that two annotators marked has fewer than two labels"),
    };
    let total = pool.sum(|lengths| row(lengths).sum);
    let mut estimate = pool.alpha(row, only, pool.sum(|lengths| row(lengths).own) / total, why_undefined);
    estimate.measure.coverage = (variant == Variant::Shared).then(|| total / pool.sum(|row| row.anywhere.sum));
    if scope.by_label && variant != Variant::Binary {
        estimate.by_label = pool.by_label(names);
    }
    estimate
}
