//! One annotator's units as stretches of the text.

use crate::alignment::Side;
use crate::alignment::Text;
use crate::model::Span;
use std::cell::OnceCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub label: u32,
    pub span: Span,
}

impl Mark {
    pub const UNLABELLED: u32 = Side::UNLABELLED;

    pub fn length(self) -> i64 {
        self.span[1] - self.span[0]
    }
}

#[derive(Default)]
pub struct SideMarks {
    merged: OnceCell<Vec<Mark>>,
    partition: OnceCell<Vec<Mark>>,
    sentences: OnceCell<Vec<(u32, u32)>>,
}

pub struct Marks<'s, 'a> {
    known: &'s SideMarks,
    text: &'s Text<'a>,
    side: &'s Side<'a>,
}

impl SideMarks {
    pub fn of<'s, 'a>(&'s self, text: &'s Text<'a>, side: &'s Side<'a>) -> Marks<'s, 'a> {
        Marks { known: self, text, side }
    }
}

impl<'s> Marks<'s, '_> {
    /// Each piece of each unit, as far as it is in the text.
    fn pieces(&self) -> impl Iterator<Item = Mark> + '_ {
        let length = self.text.length().unwrap_or(0);
        let marks = self.side.units.iter().flat_map(move |unit| {
            let label = unit.label.unwrap_or(Mark::UNLABELLED);
            unit.unit.pieces().map(move |span| Mark { label, span: span.map(|edge| edge.clamp(0, length)) })
        });
        marks.filter(|mark| mark.length() > 0)
    }

    /// By label, then in text order. Spans of one label that overlap are one; those that only touch are not.
    pub fn merged(&self) -> &'s [Mark] {
        self.known.merged.get_or_init(|| {
            let mut marks: Vec<Mark> = self.pieces().collect();
            marks.sort_unstable();
            marks.dedup_by(|next, kept| {
                let overlaps = next.label == kept.label && next.span[0] < kept.span[1];
                kept.span[1] = if overlaps { kept.span[1].max(next.span[1]) } else { kept.span[1] };
                overlaps
            });
            marks
        })
    }

    /// In text order, with no overlap at all: where labels overlap, the text goes to the shortest span.
    pub fn partition(&self) -> &'s [Mark] {
        self.known.partition.get_or_init(|| {
            let mut marks = self.merged().to_vec();
            marks.sort_unstable_by_key(|mark| mark.span);
            if marks.array_windows().all(|[a, b]| a.span[1] <= b.span[0]) {
                return marks;
            }
            let mut edges: Vec<i64> = marks.iter().flat_map(|mark| mark.span).collect();
            edges.sort_unstable();
            edges.dedup();
            let (mut waiting, mut open, mut parts) =
                (marks.into_iter().peekable(), BinaryHeap::new(), Vec::<(Mark, Span)>::new());
            for &[start, end] in edges.array_windows() {
                open.extend(
                    std::iter::from_fn(|| waiting.next_if(|mark| mark.span[0] <= start))
                        .map(|mark| Reverse((mark.length(), mark))),
                );
                while open.peek().is_some_and(|Reverse((_, mark))| mark.span[1] <= start) {
                    open.pop();
                }
                match (open.peek(), parts.last_mut()) {
                    (Some(Reverse((_, shortest))), Some((mark, part))) if mark == shortest => part[1] = end,
                    (shortest, _) => parts.extend(shortest.map(|&Reverse((_, mark))| (mark, [start, end]))),
                }
            }
            parts.into_iter().map(|(mark, span)| Mark { span, ..mark }).collect()
        })
    }

    pub fn has_overlaps(&self) -> bool {
        self.pieces().map(Mark::length).sum::<i64>() > self.partition().iter().map(|mark| mark.length()).sum()
    }

    pub fn sentences(&self) -> &'s [(u32, u32)] {
        self.known.sentences.get_or_init(|| self.side.covered(self.text.sentences()))
    }
}
