//! The same premise is linked to the same conclusion twice, in the same way.

use super::{Finding, Rule, Subject};
use crate::model::Severity;

pub const RULE: Rule = Rule { name: "duplicate-link", usual: Some(Severity::Warning), check };

fn check(subject: &Subject) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (&(premise, conclusion), arguments) in subject.parallel_links() {
        let way = |&index: &usize| {
            let argument = &subject.arguments[index];
            (argument.kind, &argument.label)
        };
        let mut arguments = arguments.clone();
        arguments.sort_by_key(way);
        for same in arguments.chunk_by(|a, b| way(a) == way(b)).filter(|same| same.len() > 1) {
            let (from, to) = (subject.quote(premise), subject.quote_node(conclusion));
            let mut arguments = same.to_vec();
            arguments.dedup();
            findings.push(Finding {
                message: format!("{from} is linked to {to} {} times. Keep one link.", same.len()),
                units: [premise].into_iter().chain(conclusion.unit()).collect(),
                arguments,
            });
        }
    }
    findings
}
