//! Consensus on sentences, and on free spans word by word.

use super::documents::Batch;
use super::models::Verdict;
use super::{Doubt, ItemLabel, Merged, need};
use crate::agreement::panel::Panel;
use crate::agreement::spans::UNLABELLED;
use crate::alignment::Side;
use crate::model::{Annotation, RatingLabel, Span, Unit};
use crate::text::opening;
use rustc_hash::FxHashMap;

/// Nothing for graphs.
pub fn of<'s>(panel: &Panel<'s, '_>, items: Merged) -> Option<&'s [Span]> {
    match items {
        Merged::Sentences => Some(panel.text().sentences()),
        Merged::Spans => Some(panel.text().words()),
        Merged::Graphs | Merged::Ratings => None,
    }
}

/// The right label of each piece. If the workers gave no labels, it is only whether it is marked.
pub fn known(
    gold: &Side,
    pieces: &[Span],
    special @ [unlabelled, none]: [u32; 2],
    with_labels: bool,
) -> impl Iterator<Item = Option<u32>> {
    gold.labels_of(pieces, special)
        .into_iter()
        .map(move |label| Some(if with_labels || label == none { label } else { unlabelled }))
}

/// A word is as much of an independent answer as one over the length of a run of equal labels.
pub fn worth(batch: &Batch) -> f64 {
    let units: usize =
        batch.panels.iter().flat_map(|panel| &panel.text().sides).map(|side| 2 * side.units.len() + 1).sum();
    (units as f64 / batch.table.values.len().max(1) as f64).min(1.0)
}

pub fn labels(batch: &Batch, verdicts: &[Verdict]) -> Vec<ItemLabel> {
    let name = |code: u32| {
        (code != batch.special()[1]).then(|| batch.label(code).map_or(UNLABELLED, String::as_str).to_owned())
    };
    let own = |(panel, range): (&Panel, &std::ops::Range<usize>)| {
        let label = |(verdict, number): (&Verdict, usize)| ItemLabel {
            item: format!("{}/{number}", panel.text().document.id),
            label: verdict.label.and_then(name).map(RatingLabel::Name),
            confidence: verdict.confidence,
        };
        verdicts[range.clone()].iter().zip(1..).map(label).collect::<Vec<_>>()
    };
    batch.panels.iter().zip(&batch.ranges).flat_map(own).collect()
}

/// For each word, how many workers have a unit that starts there.
fn starts(panel: &Panel, words: &[Span]) -> Vec<usize> {
    let mut starts = vec![0; words.len() + 1];
    for side in &panel.text().sides {
        let mut own: Vec<usize> = side
            .units
            .iter()
            .filter_map(|unit| unit.span)
            .map(|span| words.partition_point(|word| word[1] <= span[0]))
            .collect();
        own.dedup();
        own.into_iter().for_each(|word| starts[word] += 1);
    }
    starts
}

/// For a run of words, the span that most workers drew over just those, with any punctuation that they took along.
fn as_drawn(panel: &Panel) -> FxHashMap<Span, Span> {
    let units = panel.text().sides.iter().flat_map(|side| &side.units);
    let mut drawn: Vec<(Span, Span)> = units.filter_map(|unit| unit.span.zip(unit.unit.span())).collect();
    drawn.sort_unstable();
    let commonest =
        |run: &[(Span, Span)]| run.chunk_by(PartialEq::eq).max_by_key(|same| same.len()).map(|same| same[0]);
    drawn.chunk_by(|a, b| a.0 == b.0).filter_map(commonest).collect()
}

/// A unit for each marked sentence; or for each run of words with one label, cut where most who marked it start a unit.
/// `first` is the number of the document's first item.
pub fn consensus(
    batch: &Batch,
    panel: &Panel,
    first: usize,
    verdicts: &[Verdict],
    review: &mut Vec<Doubt>,
) -> Annotation {
    let (text, none, by_word) = (panel.text(), batch.special()[1], batch.items == Merged::Spans);
    let pieces = of(panel, batch.items).unwrap_or_default();
    let (starts, drawn) = if by_word { (starts(panel, pieces), as_drawn(panel)) } else { Default::default() };
    let marking =
        |at: usize| batch.table.values(&batch.table.item(first + at)).iter().filter(|&&label| label != none).count();
    // Workers may start a unit a word early or late, so a cut is where the starts around it peak.
    let is_cut = |at: usize| {
        let near = [starts[at - 1], starts[at], starts[at + 1]];
        near[1] > near[0] && near[1] >= near[2] && 2 * near.iter().sum::<usize>() > marking(at)
    };
    let (mut units, mut start) = (Vec::new(), 0);
    for end in 1..=pieces.len() {
        let goes_on = |at: usize| {
            verdicts[at].label == verdicts[start].label
                && (verdicts[at].label == Some(none) || at < start + 2 || !is_cut(at))
        };
        if by_word && end < pieces.len() && goes_on(end) {
            continue;
        }
        let run = std::mem::replace(&mut start, end)..end;
        let span = [pieces[run.start][0], pieces[end - 1][1]];
        let label = verdicts[run.start].label.filter(|&label| label != none);
        let confidence = verdicts[run.clone()].iter().map(|own| own.confidence).sum::<f64>() / run.len() as f64;
        if let Some(need) = need(confidence, panel.sides.len()).filter(|_| label.is_some() || confidence < super::SURE)
        {
            let part = text.offsets.as_ref().and_then(|offsets| offsets.slice(span)).map(opening);
            review.push(Doubt {
                task: text.document.id.clone(),
                part,
                need,
                confidence,
                votes: panel.sides.len(),
                why: None,
            });
        }
        if let Some(label) = label {
            let unit = Unit::over(format!("u{}", units.len() + 1), &[*drawn.get(&span).unwrap_or(&span)]);
            units.push(Unit { label: batch.label(label).cloned(), confidence: Some(confidence), ..unit });
        }
    }
    Annotation { units, ..Annotation::default() }
}
