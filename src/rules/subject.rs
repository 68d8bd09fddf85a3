//! What a rule looks at, and what it gives back.

use super::checker::Page;
use super::fix::{Edit, Safety};
use super::language::Locale;
use crate::model::{Argument, Graph, Kind, Label, Link, Node, Profile, Span, Unit};
use crate::sorting::sorted;
use crate::text::Offsets;
use petgraph::Direction;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::rc::Rc;

/// A fault, by indexes. Its message is only written if it is shown.
#[derive(Default)]
pub struct Finding {
    /// Which of the rule's messages it has.
    pub message: usize,
    /// In a message: `{0}`, `{1}` and `{all}`.
    pub units: Vec<usize>,
    pub arguments: Vec<usize>,
    /// Other units that the message names as `{others}`.
    pub others: Vec<usize>,
    /// In a message: `{a}`, `{b}` and `{c}`.
    pub details: Option<Rc<[String]>>,
    /// Something is not there yet, which is no fault in a draft.
    pub incomplete: bool,
    pub fix: Option<(Safety, Vec<Edit>)>,
}

impl Finding {
    pub fn on(units: impl Into<Vec<usize>>) -> Self {
        Self { units: units.into(), ..Self::default() }
    }

    pub fn on_link(link: Link) -> Self {
        Self { arguments: vec![link.argument], ..Self::on([link.premise, link.target]) }
    }

    pub fn saying<const N: usize>(self, message: usize, details: [String; N]) -> Self {
        Self { message, details: Some(details.into()), ..self }
    }

    pub fn incomplete(self, incomplete: bool) -> Self {
        Self { incomplete, ..self }
    }

    /// With an unsafe fix.
    pub fn suggesting(self, edit: impl Into<Option<Edit>>) -> Self {
        Self { fix: edit.into().map(|edit| (Safety::Unsafe, vec![edit])), ..self }
    }
}

/// One annotation with its text and profile. What several rules need is worked out once.
pub struct Subject<'a> {
    pub units: &'a [Unit],
    pub arguments: &'a [Argument],
    pub graph: Graph<'a>,
    pub offsets: Option<&'a Offsets<'a>>,
    pub profile: &'a Profile,
    pub locale: Locale,
    page: &'a Page<'a>,
    labels: OnceCell<Vec<Option<(&'a str, &'a Label)>>>,
    paragraphs: OnceCell<Vec<Option<usize>>>,
    main_theses: OnceCell<Vec<usize>>,
    cycles: OnceCell<Vec<Vec<usize>>>,
    parallel_links: OnceCell<Vec<Vec<Link>>>,
}

impl<'a> Subject<'a> {
    pub fn new(graph: Graph<'a>, page: &'a Page<'a>, profile: &'a Profile, locale: Locale) -> Self {
        Self {
            units: &graph.annotation.units,
            arguments: &graph.annotation.arguments,
            graph,
            offsets: page.offsets.as_ref(),
            profile,
            locale,
            page,
            labels: OnceCell::new(),
            paragraphs: OnceCell::new(),
            main_theses: OnceCell::new(),
            cycles: OnceCell::new(),
            parallel_links: OnceCell::new(),
        }
    }

    /// The findings of a check that looks at one unit at a time. It need not say which.
    pub fn each_unit(&self, fault: &dyn Fn(usize, &Unit) -> Option<Finding>) -> Vec<Finding> {
        let units = self.units.iter().enumerate();
        units.filter_map(|(index, unit)| Some(Finding { units: vec![index], ..fault(index, unit)? })).collect()
    }

    /// The same for arguments. A finding's units are the argument's premises, then its conclusion.
    pub fn each_argument(&self, fault: &mut dyn FnMut(usize, &'a Argument) -> Option<Finding>) -> Vec<Finding> {
        let finding = |(index, argument): (usize, &'a Argument)| {
            let finding = fault(index, argument)?;
            let mut units: Vec<usize> =
                self.graph.premises(index).chain(self.conclusion(index).and_then(Node::unit)).collect();
            units.dedup();
            Some(Finding { units, arguments: vec![index], ..finding })
        };
        self.arguments.iter().enumerate().filter_map(finding).collect()
    }

    pub fn conclusion(&self, argument: usize) -> Option<Node> {
        self.graph.conclusion(argument)
    }

    /// The links between two different units; the others have a finding of their own.
    pub fn links(&self) -> impl Iterator<Item = Link> + '_ {
        self.graph.links().filter(|link| link.premise != link.target)
    }

    pub fn has(&self, unit: usize, direction: Direction) -> bool {
        self.graph.neighbours(unit, direction).next().is_some()
    }

    /// The profile's label that a unit has, by its own name.
    pub fn label(&self, unit: usize) -> Option<(&'a str, &'a Label)> {
        self.labels.get_or_init(|| {
            let mut known = FxHashMap::default();
            let names = self.units.iter().map(|unit| unit.label.as_deref());
            names.map(|name| *known.entry(name?).or_insert_with_key(|name| self.profile.label(name))).collect()
        })[unit]
    }

    /// The kind of stance that attaches a unit to the main thesis without a link.
    pub fn stance(&self, unit: usize) -> Option<Kind> {
        let attribute = self.label(unit)?.1.stance.as_ref()?;
        self.units[unit].attributes.get(attribute)?.as_str().map(Kind::of_name)
    }

    /// The number of the paragraph in which a unit starts.
    pub fn paragraph(&self, unit: usize) -> Option<usize> {
        self.paragraphs.get_or_init(|| {
            let ends = self.page.paragraph_ends();
            let paragraph = |[start, _]: Span| (!ends.is_empty()).then(|| ends.partition_point(|&end| end <= start));
            (0..self.units.len()).map(|unit| paragraph(self.place(unit)?)).collect()
        })[unit]
    }

    pub fn within_paragraph(&self, link: &Link) -> bool {
        self.paragraph(link.premise).is_some() && self.paragraph(link.premise) == self.paragraph(link.target)
    }

    /// Where every unit must have a label and one of those marks the thesis, no root can stand in for it.
    pub fn main_theses(&self) -> &[usize] {
        self.main_theses.get_or_init(|| {
            let is_strict = self.profile.labels.values().any(|label| label.main)
                && super::registry::missing_label::RULE.severity(self.profile).is_some();
            if is_strict { self.graph.labelled_main(self.profile) } else { self.graph.main_theses(self.profile) }
        })
    }

    /// For each unit, whether it is the premise of an argument whose conclusion does not exist, or is the unit itself.
    /// Such a unit looks like a root, but only by that fault.
    pub fn stranded(&self) -> Vec<bool> {
        let mut stranded = vec![false; self.units.len()];
        let broken = (0..self.arguments.len()).filter(|&index| self.conclusion(index).is_none());
        let looping = self.graph.links().filter(|link| link.premise == link.target).map(|link| link.premise);
        broken.flat_map(|index| self.graph.premises(index)).chain(looping).for_each(|unit| stranded[unit] = true);
        stranded
    }

    /// Each set of two or more units that all lead to one another.
    pub fn cycles(&self) -> &[Vec<usize>] {
        self.cycles.get_or_init(|| {
            // Kosaraju's search, unlike Tarjan's in petgraph, does not recurse along a chain.
            let components = petgraph::algo::kosaraju_scc(self.graph.digraph());
            let cycles = components.into_iter().filter(|units| units.len() > 1);
            cycles.map(|units| sorted(units.into_iter().map(|unit| unit.index()))).collect()
        })
    }

    /// Each set of two or more links from one premise to one conclusion.
    pub fn parallel_links(&self) -> &[Vec<Link>] {
        self.parallel_links.get_or_init(|| {
            let has_several = |link: &Link| self.graph.neighbours(link.premise, Direction::Outgoing).nth(1).is_some();
            let keyed =
                self.links().filter(has_several).map(|link| ((link.premise, self.conclusion(link.argument)), link));
            repeated(keyed)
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
        self.locale.quoted(wording.unwrap_or(&unit.id))
    }
}

/// The groups of two or more values with one key, in the order in which they first occur.
pub fn repeated<K: std::hash::Hash + Eq, T>(keyed: impl Iterator<Item = (K, T)>) -> Vec<Vec<T>> {
    let (mut positions, mut groups) = (FxHashMap::default(), Vec::new());
    for (key, value) in keyed {
        let position = *positions.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(value);
    }
    groups.retain(|group| group.len() > 1);
    groups
}
