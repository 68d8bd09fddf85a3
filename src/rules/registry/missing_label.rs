//! A unit has no label. It is on wherever a profile has labels. In a draft this is a hint.

use super::{Finding, Rule, Subject, WITH_LABELS};

pub const RULE: Rule = Rule {
    name: "missing-label",
    usual: WITH_LABELS,
    messages: &[[
        "{0} has no label, so its part in the argument is unknown. Give it one.",
        "У {0} нет метки, и его роль в аргументации неизвестна. Поставьте метку.",
        "{0}にラベルがなく、論証での役割が分かりません。ラベルを付けてください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    subject.each_unit(&|_, unit| {
        unit.label.as_deref().is_none_or(str::is_empty).then(|| Finding::default().incomplete(true))
    })
}
