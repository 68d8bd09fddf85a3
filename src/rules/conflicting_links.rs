//! A premise both supports and attacks one conclusion.

use super::{Finding, Rule, Subject};
use crate::model::{Kind, Severity};

pub const RULE: Rule = Rule { name: "conflicting-links", usual: Some(Severity::Warning), check };

fn check(subject: &Subject) -> Vec<Finding> {
    let has = |arguments: &[usize], kind| arguments.iter().any(|&index| subject.arguments[index].kind == kind);
    let conflicts =
        subject.parallel_links().iter().filter(|(_, found)| has(found, Kind::Support) && has(found, Kind::Attack));
    let findings = conflicts.map(|(&(premise, conclusion), arguments)| Finding {
        message: format!(
            "{} both supports and attacks {}. Keep one link, or split the unit if its parts pull different ways.",
            subject.quote(premise),
            subject.quote_node(conclusion)
        ),
        units: [premise].into_iter().chain(conclusion.unit()).collect(),
        arguments: arguments.clone(),
    });
    findings.collect()
}
