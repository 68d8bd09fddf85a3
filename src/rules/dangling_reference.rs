//! An argument names a premise or a conclusion that does not exist, or lacks one.

use super::{Finding, Rule, Subject};
use crate::model::{Argument, Node, Severity};
use rustc_hash::FxHashSet;
use std::cell::LazyCell;

pub const RULE: Rule = Rule { name: "dangling-reference", usual: Some(Severity::Error), check };

fn check(subject: &Subject) -> Vec<Finding> {
    // In AIF one scheme node may feed another, which then needs no premise of its own.
    let fed = LazyCell::new(|| subject.arguments.iter().map(|a| a.conclusion.as_str()).collect::<FxHashSet<_>>());
    let findings = subject.arguments.iter().enumerate().filter_map(|(index, argument)| {
        let unfounded = argument.premises.is_empty() && !fed.contains(argument.id.as_str());
        let fault = if unfounded { "has no premise".into() } else { fault(subject, argument)? };
        let conclusion = subject.graph.node(&argument.conclusion).and_then(Node::unit);
        Some(Finding {
            message: format!("Argument {} {fault}. Link it to existing units, or delete it.", argument.id),
            units: subject.graph.premises(index).chain(conclusion).collect(),
            arguments: vec![index],
        })
    });
    findings.collect()
}

fn fault(subject: &Subject, argument: &Argument) -> Option<String> {
    let node = |id: &str| subject.graph.node(id);
    if let Some(id) = argument.premises.iter().chain([&argument.conclusion]).find(|id| node(id).is_none()) {
        return Some(if id.is_empty() {
            "has a loose end".into()
        } else {
            format!("refers to {id}, which does not exist")
        });
    }
    let id = argument.premises.iter().find(|id| matches!(node(id), Some(Node::Argument(_))))?;
    Some(format!("has the argument {id} as a premise, but only a unit can be one"))
}
