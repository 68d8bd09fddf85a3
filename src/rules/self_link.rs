//! A unit is a premise for itself, or an argument is its own conclusion.

use super::{Finding, Rule, Subject};
use crate::model::Severity;

pub const RULE: Rule = Rule { name: "self-link", usual: Some(Severity::Error), check };

fn check(subject: &Subject) -> Vec<Finding> {
    let findings = subject.arguments.iter().enumerate().filter_map(|(index, argument)| {
        let conclusion = subject.graph.node(&argument.conclusion)?;
        let loops = conclusion.argument() == Some(index) || argument.premises.contains(&argument.conclusion);
        loops.then(|| Finding {
            message: format!(
                "The link from {} leads back to itself, which argues nothing. Choose another target, or delete it.",
                subject.quote_node(conclusion)
            ),
            units: conclusion.unit().into_iter().collect(),
            arguments: vec![index],
        })
    });
    findings.collect()
}
