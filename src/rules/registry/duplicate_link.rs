//! One premise is linked to one conclusion twice by the same relation, which overstates its weight. The safe fix
//! deletes copies that differ only in their id, and that nothing undercuts.

use super::{Finding, Rule, Subject, WARNING};
use crate::model::{Argument, Link};
use crate::rules::fix::{Action, Safety};
use crate::rules::subject::repeated;
use rustc_hash::FxHashSet;
use std::cell::LazyCell;

pub const RULE: Rule = Rule {
    name: "duplicate-link",
    usual: WARNING,
    messages: &[[
        "{0} is linked to {1} more than once in the same way, which counts it twice. Keep one link.",
        "{0} связано с {1} одинаково несколько раз и учитывается дважды. Оставьте одну связь.",
        "{0}から{1}へ同じリンクが複数あり、二重に数えられます。一つだけ残してください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let undercut = LazyCell::new(|| subject.arguments.iter().map(|a| a.conclusion.as_str()).collect::<FxHashSet<_>>());
    let way = |link: &Link| ((subject.arguments[link.argument].kind, &subject.arguments[link.argument].label), *link);
    let finding = |same: Vec<Link>| {
        let mut arguments: Vec<usize> = same.iter().map(|link| link.argument).collect();
        arguments.dedup();
        let first = &subject.arguments[arguments[0]];
        let is_copy = |other: &&Argument| {
            Argument { id: first.id.clone(), ..(*other).clone() } == *first && !undercut.contains(&*other.id)
        };
        let copies = arguments[1..].iter().map(|&index| &subject.arguments[index]).filter(is_copy);
        let fix = Some((Safety::Safe, copies.map(|copy| Action::RemoveArgument.on(&copy.id)).collect()));
        Finding { arguments, fix, ..Finding::on_link(same[0]) }
    };
    subject.parallel_links().iter().flat_map(|links| repeated(links.iter().map(way))).map(finding).collect()
}
