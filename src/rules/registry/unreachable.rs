//! No path of links leads from a unit to the main thesis, so it plays no part in the argument. A loose branch is one
//! finding, with its head first. In a draft this is a hint.

use super::{Finding, OFF, Rule, Subject};
use crate::model::Node;
use petgraph::Direction;

pub const RULE: Rule = Rule {
    name: "unreachable",
    usual: OFF,
    messages: &[
        [
            "{0} does not lead to the main thesis, so it plays no part in the argument. Link it to what it argues about, or delete it.",
            "{0} не ведёт к главному тезису и не участвует в аргументации. Свяжите его с тем, что он обосновывает, или удалите.",
            "{0}は主論点につながっておらず、論証に加わっていません。関係するユニットにつなぐか、削除してください。",
        ],
        [
            "{0} does not lead to the main thesis, so neither it nor the units under it play a part in the argument. Link it to what it argues about.",
            "{0} не ведёт к главному тезису, поэтому ни он, ни его посылки не участвуют в аргументации. Свяжите его с тем, что он обосновывает.",
            "{0}は主論点につながっておらず、その下のユニットも論証に加わっていません。関係するユニットにつないでください。",
        ],
    ],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    if subject.main_theses().is_empty() {
        return Vec::new();
    }
    let mut seen = vec![false; subject.units.len()];
    // The units not yet seen that lead to one of `heads`, after those heads.
    let mut below = |heads: &[usize]| {
        let mut is_new = |unit: &usize| !std::mem::replace(&mut seen[*unit], true);
        let mut units: Vec<usize> = heads.iter().copied().filter(&mut is_new).collect();
        let mut next = 0;
        while let Some(&unit) = units.get(next) {
            units.extend(subject.graph.neighbours(unit, Direction::Incoming).filter(&mut is_new));
            next += 1;
        }
        units
    };
    // A broken link and a repeated id have findings of their own, and so has a circle, which has no head.
    let stranded = subject.stranded();
    let is_shadowed = |unit: usize| {
        !subject.graph.has_unique_ids() && subject.graph.node(&subject.units[unit].id) != Some(Node::Unit(unit))
    };
    let all = || 0..subject.units.len();
    below(subject.main_theses());
    below(&Vec::from_iter(all().filter(|&unit| stranded[unit] || subject.stance(unit).is_some() || is_shadowed(unit))));
    let branches = all().filter(|&unit| !subject.has(unit, Direction::Outgoing)).map(|head| below(&[head]));
    let finding =
        |units: Vec<usize>| Finding { message: usize::from(units.len() > 1), ..Finding::on(units).incomplete(true) };
    branches.filter(|units| !units.is_empty()).map(finding).collect()
}
