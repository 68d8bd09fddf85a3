//! Links run in a circle, so each unit in it rests on itself. What hangs from the circle is not reported again. The
//! unsafe fix deletes the latest of its links.

use super::{Finding, OFF, Rule, Subject};
use crate::rules::fix::Action;

pub const RULE: Rule = Rule {
    name: "cycle",
    usual: OFF,
    messages: &[[
        "The links between {all} run in a circle, so each rests on itself. Delete or reverse one of them.",
        "Связи между {all} образуют круг, и каждый тезис опирается на себя. Удалите или разверните одну из них.",
        "{all}の間でリンクが循環し、それぞれが自分自身を根拠にしています。どれか一つを削除するか逆向きにしてください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let mut cycle_of = vec![None; subject.units.len()];
    let mut findings = Vec::new();
    for (cycle, units) in subject.cycles().iter().enumerate() {
        units.iter().for_each(|&unit| cycle_of[unit] = Some(cycle));
        findings.push(Finding::on(&units[..]));
    }
    for link in subject.links() {
        if let Some(cycle) = cycle_of[link.premise].filter(|&cycle| cycle_of[link.target] == Some(cycle)) {
            findings[cycle].arguments.push(link.argument);
        }
    }
    let finish = |mut finding: Finding| {
        finding.arguments.dedup();
        let latest = finding.arguments.last().map(|&index| Action::RemoveArgument.on(&subject.arguments[index].id));
        finding.suggesting(latest)
    };
    findings.into_iter().map(finish).collect()
}
