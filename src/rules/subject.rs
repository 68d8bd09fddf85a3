//! What a rule looks at, and what it gives back.

use crate::model::{Argument, Graph, Node, Profile, Span, Unit};
use crate::text::{Offsets, excerpt, first_few};
use std::cell::OnceCell;
use std::collections::BTreeMap;

/// A message with the indexes of the units and arguments that it is about.
pub struct Finding {
    pub message: String,
    pub units: Vec<usize>,
    pub arguments: Vec<usize>,
}

impl Finding {
    pub fn on_units(units: impl Into<Vec<usize>>, message: String) -> Self {
        Self { message, units: units.into(), arguments: Vec::new() }
    }
}

/// One annotation with its text and profile. What several rules need is worked out once.
pub struct Subject<'a> {
    pub units: &'a [Unit],
    pub arguments: &'a [Argument],
    pub graph: Graph<'a>,
    pub offsets: Option<&'a Offsets<'a>>,
    profile: &'a Profile,
    main_theses: OnceCell<Vec<usize>>,
    cycles: OnceCell<Vec<Vec<usize>>>,
    parallel_links: OnceCell<BTreeMap<(usize, Node), Vec<usize>>>,
}

impl<'a> Subject<'a> {
    pub fn new(graph: Graph<'a>, offsets: Option<&'a Offsets<'a>>, profile: &'a Profile) -> Self {
        Self {
            units: &graph.annotation.units,
            arguments: &graph.annotation.arguments,
            graph,
            offsets,
            profile,
            main_theses: OnceCell::new(),
            cycles: OnceCell::new(),
            parallel_links: OnceCell::new(),
        }
    }

    /// The findings of a check that looks at one unit at a time.
    pub fn each_unit(&self, fault: impl Fn(usize, &Unit) -> Option<String>) -> Vec<Finding> {
        let units = self.units.iter().enumerate();
        units.filter_map(|(index, unit)| Some(Finding::on_units([index], fault(index, unit)?))).collect()
    }

    pub fn main_theses(&self) -> &[usize] {
        self.main_theses.get_or_init(|| self.graph.main_theses(self.profile))
    }

    /// The premises of arguments whose conclusion does not exist. They look like roots, but only by that fault.
    pub fn stranded(&self) -> Vec<usize> {
        let broken =
            (0..self.arguments.len()).filter(|&index| self.graph.node(&self.arguments[index].conclusion).is_none());
        let mut units: Vec<usize> = broken.flat_map(|index| self.graph.premises(index)).collect();
        units.sort_unstable();
        units
    }

    /// Each set of two or more units that all lead to one another.
    pub fn cycles(&self) -> &[Vec<usize>] {
        self.cycles.get_or_init(|| {
            // Kosaraju's search, unlike Tarjan's in petgraph, does not recurse along a chain.
            let components = petgraph::algo::kosaraju_scc(self.graph.digraph()).into_iter();
            let mut cycles: Vec<Vec<usize>> = components
                .filter(|units| units.len() > 1)
                .map(|units| units.into_iter().map(|unit| unit.index()).collect())
                .collect();
            cycles.iter_mut().for_each(|units| units.sort_unstable());
            cycles.sort_unstable();
            cycles
        })
    }

    /// For each premise and conclusion that are joined more than once, the arguments that join them.
    pub fn parallel_links(&self) -> &BTreeMap<(usize, Node), Vec<usize>> {
        self.parallel_links.get_or_init(|| {
            let conclusion = |argument: usize| self.graph.node(&self.arguments[argument].conclusion);
            let mut links: Vec<_> = (self.graph.links())
                .filter_map(|link| Some(((link.premise, conclusion(link.argument)?), link.argument)))
                .collect();
            links.sort_unstable();
            let groups = links.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1);
            groups.map(|group| (group[0].0, group.iter().map(|link| link.1).collect())).collect()
        })
    }

    /// A unit's span, if it lies in the text.
    pub fn place(&self, unit: usize) -> Option<Span> {
        let length = self.offsets.map_or(i64::MAX, |offsets| offsets.utf16_len() as i64);
        self.units[unit].span().filter(|&[start, end]| 0 <= start && start < end && end <= length)
    }

    /// A unit as a message names it: by its opening words, else by its id.
    pub fn quote(&self, unit: usize) -> String {
        let unit = &self.units[unit];
        let wording = unit.wording(self.offsets).map(str::trim).filter(|wording| !wording.is_empty());
        wording.map_or_else(|| format!("unit {}", unit.id), excerpt)
    }

    pub fn quote_node(&self, node: Node) -> String {
        match node {
            Node::Unit(unit) => self.quote(unit),
            Node::Argument(argument) => format!("argument {}", self.arguments[argument].id),
        }
    }

    /// The first few of some units.
    pub fn quote_all(&self, units: &[usize]) -> String {
        first_few(&units.iter().map(|&unit| self.quote(unit)).collect::<Vec<_>>())
    }
}
