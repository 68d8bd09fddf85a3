//! One annotation made ready for comparison: units in a canonical order, and links as a sorted set.

use crate::model::{Annotation, Graph, Kind, Profile, Span, Unit, scheme_key};
use crate::text::{Offsets, fold_name, normalise, trim_to_words};
use std::cell::OnceCell;

pub struct SideUnit<'a> {
    pub unit: &'a Unit,
    /// Without white space or punctuation at its edges.
    pub span: Option<Span>,
    wording: Option<&'a str>,
    normalised: OnceCell<String>,
    pub is_main: bool,
}

impl SideUnit<'_> {
    pub fn normalised(&self) -> &str {
        self.normalised.get_or_init(|| normalise(self.wording.unwrap_or_default()))
    }
}

/// Everything that an annotator says from one unit to another. Each list is a sorted set.
pub struct SideLink {
    /// The premise and the target, as indexes into the side's units.
    pub ends: (usize, usize),
    pub kinds: Vec<Kind>,
    /// A relation without a label goes by its kind.
    pub relations: Vec<String>,
    pub schemes: Vec<String>,
}

pub struct Side<'a> {
    pub annotator: &'a str,
    /// In text order, then by label, so that nothing depends on the order of the input.
    pub units: Vec<SideUnit<'a>>,
    pub links: Vec<SideLink>,
}

fn set<T: Ord>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.dedup();
    values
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
    pub fn new(annotation: &'a Annotation, offsets: Option<&Offsets<'a>>, profile: &Profile) -> Self {
        let graph = Graph::new(annotation);
        let spans: Vec<_> =
            annotation.units.iter().map(|unit| unit.span().map(|span| trimmed(span, offsets))).collect();
        let mut order: Vec<usize> = (0..spans.len()).collect();
        order.sort_by_key(|&unit| graph.text_order(unit));
        let mut rank = vec![0; order.len()];
        order.iter().enumerate().for_each(|(position, &unit)| rank[unit] = position);

        let side_unit = |&index: &usize| {
            let unit = &annotation.units[index];
            SideUnit {
                unit,
                span: spans[index],
                wording: unit.wording(offsets),
                normalised: OnceCell::new(),
                is_main: false,
            }
        };
        let mut units: Vec<SideUnit> = order.iter().map(side_unit).collect();
        graph.main_theses(profile).into_iter().for_each(|unit| units[rank[unit]].is_main = true);

        let links = set(graph.links().map(|link| ((rank[link.premise], rank[link.target]), link.argument)));
        let links = links.chunk_by(|a, b| a.0 == b.0).map(|parallel| {
            let arguments = || parallel.iter().map(|&(_, argument)| &annotation.arguments[argument]);
            SideLink {
                ends: parallel[0].0,
                kinds: set(arguments().map(|argument| argument.kind)),
                relations: set(arguments().map(|a| fold_name(a.label.as_deref().unwrap_or(a.kind.name())))),
                schemes: set(arguments().filter_map(|argument| scheme_key(argument.scheme.as_deref()?))),
            }
        });
        Self { annotator: &annotation.annotator, units, links: links.collect() }
    }

    pub fn link(&self, ends: (usize, usize)) -> Option<&SideLink> {
        self.links.binary_search_by_key(&ends, |link| link.ends).ok().map(|index| &self.links[index])
    }
}
