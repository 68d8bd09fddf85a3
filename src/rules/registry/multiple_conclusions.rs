//! A unit is a premise for more than one conclusion, though the guideline asks for a tree.

use super::{Finding, OFF, Rule, Subject};
use crate::model::Link;
use crate::rules::subject::repeated;
use petgraph::Direction;

pub const RULE: Rule = Rule {
    name: "multiple-conclusions",
    usual: OFF,
    messages: &[[
        "{0} is a premise for several conclusions: {others}. The guideline asks for a tree. Keep its most direct link.",
        "{0} служит посылкой для нескольких заключений: {others}. Инструкция требует дерева. Оставьте самую прямую связь.",
        "{0}が複数の結論の前提になっています：{others}。ガイドラインは木構造を求めています。最も直接のリンクだけ残してください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let has_several = |link: &Link| subject.graph.neighbours(link.premise, Direction::Outgoing).nth(1).is_some();
    let groups = repeated(subject.links().filter(has_several).map(|link| (link.premise, link))).into_iter();
    let differ = |links: &Vec<Link>| {
        links.iter().any(|link| subject.conclusion(link.argument) != subject.conclusion(links[0].argument))
    };
    let finding = |links: Vec<Link>| {
        let (others, arguments) = links.iter().map(|link| (link.target, link.argument)).unzip();
        Finding { others, arguments, ..Finding::on([links[0].premise]) }
    };
    groups.filter(differ).map(finding).collect()
}
