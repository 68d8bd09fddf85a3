//! Two units or arguments have the same id, so a link to it could mean either.

use super::{ERROR, Finding, Rule, Subject};
use crate::model::Node;
use crate::rules::subject::repeated;

pub const RULE: Rule = Rule {
    name: "duplicate-id",
    usual: ERROR,
    messages: &[[
        "The id {a} is used more than once, so a link to it is ambiguous. Give each its own id.",
        "Идентификатор {a} встречается несколько раз, и связь с ним неоднозначна. Дайте каждому элементу свой.",
        "ID {a}が重複しているため、リンク先が定まりません。それぞれに別のIDを付けてください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    if subject.graph.has_unique_ids() {
        return Vec::new();
    }
    let units = subject.units.iter().enumerate().map(|(index, unit)| (&unit.id, (&unit.id, Node::Unit(index))));
    let arguments = subject.arguments.iter().enumerate().map(|(index, a)| (&a.id, (&a.id, Node::Argument(index))));
    let finding = |same: Vec<(&String, Node)>| {
        let [units, arguments] =
            [Node::unit, Node::argument].map(|part| same.iter().filter_map(|(_, node)| part(*node)).collect());
        Finding { units, arguments, ..Finding::default() }.saying(0, [same[0].0.clone()])
    };
    repeated(units.chain(arguments)).into_iter().map(finding).collect()
}
