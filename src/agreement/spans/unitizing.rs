//! Krippendorff's (2004) alpha for unitizing. Each label is taken on its own, over all documents as one continuum that
//! no span or gap crosses a document's end in.

use super::{Mark, NO_SPANS, NO_TEXT, continua, slot, slot_name};
use crate::agreement::measure::{Estimate, Measure, Scope, Terms};
use crate::agreement::panel::Panel;
use crate::alignment::pairs_of;

/// Every label costs a pass over all documents.
const MOST_LABELS: usize = 1000;

fn square(x: i64) -> f64 {
    (x as f64).powi(2)
}

/// The squared differences of the edges of spans that overlap, and the squared lengths of those that overlap nothing.
fn difference(a: &[Mark], b: &[Mark]) -> f64 {
    let (mut at, mut met, mut total) = ([0, 0], [false; 2], 0.0);
    loop {
        let current = [a.get(at[0]), b.get(at[1])];
        let passed = match current {
            [Some(Mark { span: x, .. }), Some(Mark { span: y, .. })] => {
                if x[0] < y[1] && y[0] < x[1] {
                    total += square(x[0] - y[0]) + square(x[1] - y[1]);
                    met = [true; 2];
                }
                usize::from(y[1] < x[1])
            }
            [None, None] => return total,
            [first, _] => usize::from(first.is_none()),
        };
        if !std::mem::take(&mut met[passed]) {
            total += current[passed].map_or(0.0, |mark| square(mark.length()));
        }
        at[passed] += 1;
    }
}

/// Lengths with their documents, shortest first.
fn sorted(mut lengths: Vec<u64>) -> Vec<(f64, usize)> {
    lengths.sort_by_key(|both| both >> 32);
    lengths.into_iter().map(|both| (f64::from((both >> 32) as u32), both as u32 as usize)).collect()
}

/// Each document's terms for one label. They add up to the label's disagreements times the annotated length times the
/// length of the text.
fn terms(continua: &[(&Panel, i64)], label: u32) -> Vec<Terms> {
    let (mut spans, mut gaps, mut terms) =
        (Vec::with_capacity(128), Vec::with_capacity(128), Vec::with_capacity(continua.len()));
    for (document, &(panel, length)) in continua.iter().enumerate() {
        let marks = |side: usize| {
            let all = panel.marks(side).merged();
            &all[all.partition_point(|mark| mark.label < label)..all.partition_point(|mark| mark.label <= label)]
        };
        let packed = |length: i64| (length > 0).then_some((length as u64) << 32 | document as u64);
        for &side in &panel.sides {
            let mut at = 0;
            for mark in marks(side) {
                spans.extend(packed(mark.length()));
                gaps.extend(packed(mark.span[0] - std::mem::replace(&mut at, mark.span[1])));
            }
            gaps.extend(packed(length - at));
        }
        let (total, annotators) = (
            pairs_of(&panel.sides).map(|[a, b]| difference(marks(a), marks(b))).sum::<f64>(),
            panel.sides.len() as f64,
        );
        terms.push(Terms::new(2.0 * total / (annotators - 1.0), 0.0, annotators * length as f64));
    }
    let (spans, gaps) = (sorted(spans), sorted(gaps));
    let (count, whole) = (spans.len() as f64, terms.iter().map(|terms| terms.observed[1]).sum::<f64>());

    // Chance pairs each span with the other spans and with the gaps that it fits in. Both partners get the credit.
    let with_spans = |l: f64| (2.0 * l.powi(3) - 3.0 * l * l + l) / 3.0;
    let (all_spans, mut total) = (spans.iter().map(|&(l, _)| with_spans(l)).sum::<f64>(), 0.0);
    let (mut rest, mut room, mut fitting) = (gaps.iter().rev().peekable(), 0.0, 0.0);
    for &(l, document) in spans.iter().rev() {
        while let Some((gap, _)) = rest.next_if(|(gap, _)| *gap >= l) {
            (room, fitting) = (room + gap + 1.0, fitting + 1.0);
        }
        let own = (count - 1.0) * with_spans(l) + l * l * (room - fitting * l);
        total += own;
        terms[document].expected[0] += own + all_spans - with_spans(l);
    }
    let (mut rest, mut squares, mut cubes) = (spans.iter().peekable(), 0.0, 0.0);
    for &(gap, document) in &gaps {
        while let Some((l, _)) = rest.next_if(|(l, _)| *l <= gap) {
            (squares, cubes) = (squares + l * l, cubes + l.powi(3));
        }
        terms[document].expected[0] += (gap + 1.0) * squares - cubes;
    }
    let factor = 2.0 * whole / (whole * (whole - 1.0) - spans.iter().map(|(l, _)| l * (l - 1.0)).sum::<f64>());
    for Terms { expected: [expected, size], .. } in &mut terms {
        *expected = factor * (*expected - total * *size / whole);
    }
    terms
}

pub fn alpha(panels: &[Panel], names: &[String], scope: Scope) -> Estimate {
    let continua: Vec<_> = continua(panels).collect();
    let marks = continua.iter().flat_map(|(panel, _)| panel.sides.iter().map(|&side| panel.marks(side).merged()));
    let mut labels: Vec<u32> =
        marks.flat_map(|marks| marks.chunk_by(|a, b| a.label == b.label)).map(|run| run[0].label).collect();
    labels.sort_unstable();
    labels.dedup();
    if labels.is_empty() {
        return Estimate::undefined(if continua.is_empty() { NO_TEXT } else { NO_SPANS });
    }
    if labels.len() > MOST_LABELS {
        return Estimate::undefined("there are more than 1,000 labels");
    }
    let length: f64 = continua.iter().map(|&(_, length)| length as f64).sum();
    let estimate = |terms: &[Terms]| {
        let (mut ledger, mut total) = (scope.ledger(), Terms::default());
        for (&terms, (panel, _)) in terms.iter().zip(&continua) {
            ledger.add(panel.sheet.block, terms);
            total.add(terms);
        }
        let [observed, expected] = [total.observed, total.expected].map(|[sum, weight]| sum / (weight * length));
        Estimate::new(Measure::corrected(observed, expected, continua.len(), "the spans leave chance no room"), ledger)
    };
    let (mut all, mut by_label) = (vec![Terms::default(); continua.len()], Vec::new());
    for &label in &labels {
        let own = terms(&continua, label);
        all.iter_mut().zip(&own).for_each(|(all, &own)| all.add(own));
        by_label.extend(scope.splits(labels.len()).then(|| (slot_name(slot(label, names), names), estimate(&own))));
    }
    Estimate { by_label, ..estimate(&all) }
}
