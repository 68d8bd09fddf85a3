//! An annotation as a directed graph of links between units.

use super::{Annotation, Profile};
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

/// What an id names, as an index into the annotation's units or arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Node {
    Unit(usize),
    Argument(usize),
}

impl Node {
    pub fn unit(self) -> Option<usize> {
        if let Self::Unit(index) = self { Some(index) } else { None }
    }

    pub fn argument(self) -> Option<usize> {
        if let Self::Argument(index) = self { Some(index) } else { None }
    }
}

/// One premise's link to the unit that it argues about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub premise: usize,
    pub target: usize,
    pub argument: usize,
}

/// An argument gives one link from each premise to its conclusion. An undercut links to the first premise, in text
/// order, of the argument that it attacks. References that lead nowhere give no link.
pub struct Graph<'a> {
    pub annotation: &'a Annotation,
    ids: FxHashMap<&'a str, Node>,
    /// What each argument's conclusion names.
    conclusions: Vec<Option<Node>>,
    /// Node `i` is unit `i`; an edge holds its argument's index.
    digraph: DiGraph<(), usize>,
}

impl<'a> Graph<'a> {
    pub fn new(annotation: &'a Annotation) -> Self {
        let Annotation { units, arguments, .. } = annotation;
        let mut ids = FxHashMap::with_capacity_and_hasher(units.len() + arguments.len(), Default::default());
        let mut digraph = DiGraph::with_capacity(units.len(), arguments.len());
        for (index, unit) in units.iter().enumerate() {
            ids.entry(unit.id.as_str()).or_insert(Node::Unit(index));
            digraph.add_node(());
        }
        for (index, argument) in arguments.iter().enumerate() {
            ids.entry(argument.id.as_str()).or_insert(Node::Argument(index));
        }
        let mut graph = Self { annotation, ids, conclusions: Vec::new(), digraph: DiGraph::default() };
        graph.conclusions = arguments.iter().map(|argument| graph.node(&argument.conclusion)).collect();
        let mut first_premises = FxHashMap::default();
        for index in 0..arguments.len() {
            let target = match graph.conclusion(index) {
                Some(Node::Unit(unit)) => Some(unit),
                Some(Node::Argument(attacked)) => *first_premises
                    .entry(attacked)
                    .or_insert_with(|| graph.premises(attacked).min_by_key(|&unit| graph.text_order(unit))),
                None => None,
            };
            for (premise, target) in graph.premises(index).filter_map(|premise| Some((premise, target?))) {
                digraph.add_edge(NodeIndex::new(premise), NodeIndex::new(target), index);
            }
        }
        graph.digraph = digraph;
        graph
    }

    /// What an id names. If it is repeated, the first unit or else the first argument that has it.
    pub fn node(&self, id: &str) -> Option<Node> {
        self.ids.get(id).copied()
    }

    pub fn conclusion(&self, argument: usize) -> Option<Node> {
        self.conclusions[argument]
    }

    /// The premises of an argument that are units.
    pub fn premises(&self, argument: usize) -> impl Iterator<Item = usize> + '_ {
        self.annotation.arguments[argument].premises.iter().filter_map(|id| self.node(id)?.unit())
    }

    /// A key that sorts units by place, then label, whatever their order in the input. Those without offsets come last.
    pub fn text_order(&self, unit: usize) -> impl Ord + use<'a> {
        let unit = &self.annotation.units[unit];
        let placeless = unit.text.as_deref().filter(|_| unit.span().is_none());
        (unit.span().unwrap_or([i64::MAX; 2]), placeless, unit.label.as_deref(), &unit.fragments, unit.id.as_str())
    }

    pub fn digraph(&self) -> &DiGraph<(), usize> {
        &self.digraph
    }

    pub fn links(&self) -> impl Iterator<Item = Link> + '_ {
        self.digraph.edge_references().map(|edge| Link {
            premise: edge.source().index(),
            target: edge.target().index(),
            argument: *edge.weight(),
        })
    }

    /// The links from other units to `target`.
    pub fn links_to(&self, target: usize) -> impl Iterator<Item = Link> + '_ {
        let edges = self.digraph.edges_directed(NodeIndex::new(target), Direction::Incoming);
        edges
            .map(move |edge| Link { premise: edge.source().index(), target, argument: *edge.weight() })
            .filter(|link| link.premise != link.target)
    }

    /// Whether every premise of every argument gives a link.
    pub fn links_every_premise(&self) -> bool {
        let premises = self.annotation.arguments.iter().map(|argument| argument.premises.len().max(1));
        premises.sum::<usize>() == self.digraph.edge_count()
    }

    pub fn has_unique_ids(&self) -> bool {
        self.ids.len() == self.annotation.units.len() + self.annotation.arguments.len()
    }

    /// How many arguments give no link at all.
    pub fn loose_arguments(&self) -> usize {
        let mut linking: Vec<usize> = self.links().map(|link| link.argument).collect();
        linking.dedup();
        self.annotation.arguments.len() - linking.len()
    }

    /// The other units that link to `unit` (`Incoming`), or that it links to (`Outgoing`).
    pub fn neighbours(&self, unit: usize, direction: Direction) -> impl Iterator<Item = usize> + '_ {
        let neighbours = self.digraph.neighbors_directed(NodeIndex::new(unit), direction);
        neighbours.map(NodeIndex::index).filter(move |&other| other != unit)
    }

    /// The units with the profile's main label.
    pub fn labelled_main(&self, profile: &Profile) -> Vec<usize> {
        let (units, mut known) = (&self.annotation.units, FxHashMap::default());
        let mut is_main = |label: &'a str| *known.entry(label).or_insert_with(|| profile.is_main(label));
        (0..units.len()).filter(|&unit| units[unit].label.as_deref().is_some_and(&mut is_main)).collect()
    }

    /// The units with the profile's main label or, if there are none, the roots that have premises.
    pub fn main_theses(&self, profile: &Profile) -> Vec<usize> {
        let (units, labelled) = (&self.annotation.units, self.labelled_main(profile));
        if !labelled.is_empty() {
            return labelled;
        }
        let has = |unit, direction| self.neighbours(unit, direction).next().is_some();
        (0..units.len()).filter(|&unit| has(unit, Direction::Incoming) && !has(unit, Direction::Outgoing)).collect()
    }
}
