//! An argument names a premise or a conclusion that does not exist, or lacks one. This is usually left over from
//! deleting a unit. The unsafe fix deletes the argument.

use super::{ERROR, Finding, Rule, Subject};
use crate::model::Node;
use crate::rules::fix::Action;
use rustc_hash::FxHashSet;
use std::cell::LazyCell;

pub const RULE: Rule = Rule {
    name: "dangling-reference",
    usual: ERROR,
    messages: &[
        [
            "The link at {0} refers to {a}, which does not exist, so it argues nothing. Link it to an existing unit, or delete it.",
            "Связь у {0} ссылается на несуществующий элемент {a} и ничего не обосновывает. Направьте её на существующий фрагмент или удалите.",
            "{0}のリンクは存在しない{a}を指しており、論証になっていません。既存のユニットにつなぐか、削除してください。",
        ],
        [
            "The link at {0} has a loose end, so it argues nothing. Give it a premise and a conclusion, or delete it.",
            "У связи при {0} нет одного из концов, и она ничего не обосновывает. Укажите посылку и заключение или удалите её.",
            "{0}のリンクは片方の端がなく、論証になっていません。前提と結論を指定するか、削除してください。",
        ],
        [
            "The link at {0} has another link, {a}, as its premise, but only a unit can be one. Choose a unit, or delete it.",
            "Посылкой связи у {0} служит другая связь, {a}, а должен быть фрагмент. Выберите фрагмент или удалите связь.",
            "{0}のリンクの前提が別のリンク{a}になっていますが、前提になれるのはユニットだけです。ユニットを選ぶか、削除してください。",
        ],
    ],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    if subject.graph.links_every_premise() {
        return Vec::new();
    }
    // In AIF one scheme node may feed another, which then needs no premise of its own.
    let fed = LazyCell::new(|| subject.arguments.iter().map(|a| a.conclusion.as_str()).collect::<FxHashSet<_>>());
    subject.each_argument(&mut |_, argument| {
        let node = |id: &str| subject.graph.node(id);
        let (message, id) = match argument.premises.iter().chain([&argument.conclusion]).find(|id| node(id).is_none()) {
            Some(id) => (usize::from(id.is_empty()), id),
            None if argument.premises.is_empty() && !fed.contains(argument.id.as_str()) => (1, &argument.id),
            None => (2, argument.premises.iter().find(|id| matches!(node(id), Some(Node::Argument(_))))?),
        };
        Some(Finding::default().saying(message, [id.clone()]).suggesting(Action::RemoveArgument.on(&argument.id)))
    })
}
