//! A support names no scheme, so it cannot count in agreement on schemes. In a draft this is a hint.

use super::{Finding, OFF, Rule, Subject};
use crate::model::{Kind, scheme_key};
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "missing-scheme",
    usual: OFF,
    messages: &[[
        "The link from {0} has no scheme, so it does not say how it argues. Choose a functional group, then a scheme in it.",
        "У связи от {0} не указана схема, и неясно, как построен довод. Выберите функциональную группу, затем схему в ней.",
        "{0}からのリンクにスキームがなく、どう論じているのか分かりません。機能グループを選び、その中からスキームを選んでください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let mut names_one = FxHashMap::default();
    subject.each_argument(&mut |_, argument| {
        let is_named = argument
            .scheme
            .as_deref()
            .is_some_and(|name| *names_one.entry(name).or_insert_with(|| scheme_key(name).is_some()));
        (argument.kind == Kind::Support && !is_named).then(|| Finding::default().incomplete(true))
    })
}
