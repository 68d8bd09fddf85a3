//! One annotation made ready for comparison: units in a canonical order, and links as a sorted set.

use super::lexicon::{Facet, Lexicon};
use super::pairwise::overlap;
use crate::model::{Annotation, Argument, Graph, Span, Unit};
use crate::text::{Offsets, normalise, trim_to_words};
use std::cell::OnceCell;
use std::ops::Range;

pub struct SideUnit<'a> {
    pub unit: &'a Unit,
    /// Without white space or punctuation at its edges.
    pub span: Option<Span>,
    pub label: Option<u32>,
    pub wording: Option<&'a str>,
    normalised: OnceCell<String>,
    pub is_main: bool,
    pub has_premises: bool,
}

impl SideUnit<'_> {
    pub fn normalised(&self) -> &str {
        self.normalised.get_or_init(|| normalise(self.wording.unwrap_or_default()))
    }
}

/// Everything that an annotator says from one unit to another.
pub struct SideLink {
    /// The premise and the target, as indexes into the side's units.
    pub ends: (usize, usize),
    facets: [Option<u32>; 4],
    arguments: Range<usize>,
}

impl SideLink {
    pub fn get(&self, facet: Facet) -> Option<u32> {
        self.facets[facet as usize]
    }
}

pub struct Side<'a> {
    pub annotation: &'a Annotation,
    /// In text order, then by label, so that nothing depends on the order of the input.
    pub units: Vec<SideUnit<'a>>,
    /// By premise, then target.
    pub links: Vec<SideLink>,
    /// Where each unit's links start, and where the last one's end.
    starts: Vec<usize>,
    arguments: Vec<&'a Argument>,
}

/// A span that is all punctuation, or that leaves the text, stays as it is.
fn trimmed(span: Span, offsets: Option<&Offsets>) -> Span {
    let trim = |offsets: &Offsets| {
        let words = trim_to_words(offsets.text(), offsets.bytes(span)?);
        (!words.is_empty()).then(|| offsets.span(words))
    };
    offsets.and_then(trim).unwrap_or(span)
}

impl<'a> Side<'a> {
    /// Stands for the label of a unit that has none.
    pub const UNLABELLED: u32 = u32::MAX;

    pub fn new(annotation: &'a Annotation, offsets: Option<&Offsets<'a>>, lexicon: &mut Lexicon<'a>) -> Self {
        let graph = Graph::new(annotation);
        let mut order: Vec<usize> = (0..annotation.units.len()).collect();
        order.sort_unstable_by_key(|&unit| (graph.text_order(unit), unit));
        let mut rank = vec![0; order.len()];
        order.iter().enumerate().for_each(|(position, &unit)| rank[unit] = position);

        let side_unit = |&index: &usize| {
            let unit = &annotation.units[index];
            SideUnit {
                unit,
                span: unit.span().map(|span| trimmed(span, offsets)),
                label: unit.label.as_deref().and_then(|label| lexicon.label(label)),
                wording: unit.wording(offsets),
                normalised: OnceCell::new(),
                is_main: false,
                has_premises: false,
            }
        };
        let mut units: Vec<SideUnit> = order.iter().map(side_unit).collect();
        graph.main_theses(lexicon.profile).into_iter().for_each(|unit| units[rank[unit]].is_main = true);

        let mut drawn: Vec<_> = graph
            .links()
            .map(|link| ((rank[link.premise], rank[link.target]), &annotation.arguments[link.argument]))
            .collect();
        drawn.sort_unstable_by_key(|&(ends, argument)| (ends, &argument.id));
        let arguments: Vec<&Argument> = drawn.iter().map(|&(_, argument)| argument).collect();
        let (mut links, mut starts, mut end) = (Vec::with_capacity(drawn.len()), vec![0; units.len() + 1], 0);
        for parallel in drawn.chunk_by(|a, b| a.0 == b.0) {
            let (ends @ (premise, target), own) = (parallel[0].0, end..end + parallel.len());
            end = own.end;
            starts[premise + 1] += 1;
            units[target].has_premises |= premise != target;
            links.push(SideLink { ends, facets: lexicon.facets(&arguments[own.clone()]), arguments: own });
        }
        (1..starts.len()).for_each(|unit| starts[unit] += starts[unit - 1]);
        Self { annotation, units, links, starts, arguments }
    }

    pub fn annotator(&self) -> &'a str {
        &self.annotation.annotator
    }

    /// Each sentence or word with the label of each unit that covers more than half of it; sorted, without repeats.
    pub fn covered(&self, pieces: &[Span]) -> Vec<(u32, u32)> {
        let mut covered = Vec::with_capacity(self.units.len());
        for (unit, [start, end]) in self.units.iter().filter_map(|unit| Some((unit, unit.unit.span()?))) {
            let first = pieces.partition_point(|piece| piece[1] <= start);
            for (&piece, index) in pieces[first..].iter().zip(first as u32..).take_while(|(piece, _)| piece[0] < end) {
                if 2 * unit.unit.pieces().map(|own| overlap(own, piece)).sum::<i64>() > piece[1] - piece[0] {
                    covered.push((index, unit.label.unwrap_or(Self::UNLABELLED)));
                }
            }
        }
        covered.sort_unstable();
        covered.dedup();
        covered
    }

    /// One label for each piece: the first that covers it, `unlabelled` for a unit without one, or else `none`.
    pub fn labels_of(&self, pieces: &[Span], [unlabelled, none]: [u32; 2]) -> Vec<u32> {
        let mut labels = vec![none; pieces.len()];
        for (piece, label) in self.covered(pieces).into_iter().rev() {
            labels[piece as usize] = if label == Self::UNLABELLED { unlabelled } else { label };
        }
        labels
    }

    /// The indexes of a premise's links.
    pub fn links_from(&self, premise: usize) -> Range<usize> {
        self.starts[premise]..self.starts[premise + 1]
    }

    pub fn targets(&self, premise: usize) -> impl Iterator<Item = usize> + '_ {
        self.links[self.links_from(premise)].iter().map(|link| link.ends.1)
    }

    /// The index of a link.
    pub fn link(&self, ends: (usize, usize)) -> Option<usize> {
        let own = self.links_from(ends.0);
        self.links[own.clone()].binary_search_by_key(&ends, |link| link.ends).ok().map(|at| own.start + at)
    }

    /// The arguments that give a link, by id.
    pub fn arguments(&self, link: usize) -> &[&'a Argument] {
        &self.arguments[self.links[link].arguments.clone()]
    }
}
