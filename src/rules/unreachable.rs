//! No path of links leads from a unit to the main thesis.

use super::{Finding, Rule, Subject};
use petgraph::Direction;

pub const RULE: Rule = Rule { name: "unreachable", usual: None, check };

fn check(subject: &Subject) -> Vec<Finding> {
    if subject.main_theses().is_empty() {
        return Vec::new();
    }
    let graph = &subject.graph;
    let mut seen = vec![false; subject.units.len()];
    // The units not yet seen that lead to one of `heads`, after those heads.
    let mut below = |heads: &[usize]| {
        let mut is_new = |unit: &usize| !std::mem::replace(&mut seen[*unit], true);
        let mut units: Vec<usize> = heads.iter().copied().filter(&mut is_new).collect();
        let mut next = 0;
        while let Some(&unit) = units.get(next) {
            units.extend(graph.neighbours(unit, Direction::Incoming).filter(&mut is_new));
            next += 1;
        }
        units
    };
    below(subject.main_theses());
    // A link that leads nowhere has a finding of its own, and so has a circle, which has no head.
    below(&subject.stranded());
    let heads = (0..subject.units.len()).filter(|&unit| graph.neighbours(unit, Direction::Outgoing).next().is_none());
    let named = heads.filter(|&unit| graph.node(&subject.units[unit].id).and_then(|node| node.unit()) == Some(unit));
    let findings = named.map(|head| below(&[head])).filter(|units| !units.is_empty()).map(|units| {
        let followers = match units.len() - 1 {
            0 => String::new(),
            1 => ", nor does the unit under it".into(),
            count => format!(", nor do the {count} units under it"),
        };
        let head = subject.quote(units[0]);
        let advice = "Link it to what it argues about, or delete it.";
        Finding::on_units(units, format!("{head} does not lead to the main thesis{followers}. {advice}"))
    });
    findings.collect()
}
