//! A unit is a premise for itself, or an argument is its own conclusion. The unsafe fix deletes the argument.

use super::{ERROR, Finding, Rule, Subject};
use crate::rules::fix::Action;

pub const RULE: Rule = Rule {
    name: "self-link",
    usual: ERROR,
    messages: &[[
        "The link from {0} leads back to itself, which argues nothing. Choose another target, or delete it.",
        "Связь от {0} замыкается на себя и ничего не обосновывает. Выберите другую цель или удалите её.",
        "{0}からのリンクが自分自身に戻っており、論証になっていません。別のリンク先を選ぶか、削除してください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    subject.each_argument(&mut |index, argument| {
        let loops = argument.conclusion == argument.id || argument.premises.contains(&argument.conclusion);
        (loops && subject.conclusion(index).is_some())
            .then(|| Finding::default().suggesting(Action::RemoveArgument.on(&argument.id)))
    })
}
