//! Links run in a circle.

use super::{Finding, Rule, Subject};

pub const RULE: Rule = Rule { name: "cycle", usual: None, check };

fn check(subject: &Subject) -> Vec<Finding> {
    let mut cycle_of = vec![None; subject.units.len()];
    let mut findings = Vec::new();
    for (cycle, units) in subject.cycles().iter().enumerate() {
        units.iter().for_each(|&unit| cycle_of[unit] = Some(cycle));
        let message = format!(
            "The links between {} run in a circle, so each rests on itself. Delete or reverse one of them.",
            subject.quote_all(units)
        );
        findings.push(Finding::on_units(&units[..], message));
    }
    for link in subject.graph.links() {
        if let Some(cycle) = cycle_of[link.premise].filter(|&cycle| cycle_of[link.target] == Some(cycle)) {
            findings[cycle].arguments.push(link.argument);
        }
    }
    findings.iter_mut().for_each(|finding| finding.arguments.dedup());
    findings
}
