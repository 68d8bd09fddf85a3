//! Two units or arguments have the same id.

use super::{Finding, Rule, Subject};
use crate::model::{Node, Severity};
use std::collections::BTreeMap;

pub const RULE: Rule = Rule { name: "duplicate-id", usual: Some(Severity::Error), check };

fn check(subject: &Subject) -> Vec<Finding> {
    let units = subject.units.iter().enumerate().map(|(index, unit)| (&unit.id, Node::Unit(index)));
    let arguments = subject.arguments.iter().enumerate().map(|(index, argument)| (&argument.id, Node::Argument(index)));
    let mut repeated: BTreeMap<&str, Vec<Node>> = BTreeMap::new();
    for (id, node) in units.chain(arguments) {
        if let Some(first) = subject.graph.node(id).filter(|&first| first != node) {
            repeated.entry(id).or_insert_with(|| vec![first]).push(node);
        }
    }
    let finding = |(id, nodes): (&str, Vec<Node>)| Finding {
        message: format!(
            "The id {id} is used {} times, so a link to it is ambiguous. Give each its own id.",
            nodes.len()
        ),
        units: nodes.iter().filter_map(|node| node.unit()).collect(),
        arguments: nodes.iter().filter_map(|node| node.argument()).collect(),
    };
    repeated.into_iter().map(finding).collect()
}
