//! There are units, but no main thesis for them to argue about. In a draft this is a hint.

use super::{Finding, OFF, Rule, Subject};

pub const RULE: Rule = Rule {
    name: "no-main",
    usual: OFF,
    messages: &[[
        "There is no main thesis, so nothing says what the text argues for. Mark that statement, and link the others to it.",
        "Нет главного тезиса, и непонятно, что доказывает текст. Отметьте его и свяжите с ним остальные фрагменты.",
        "主論点がなく、文章が何を主張しているのか分かりません。主論点を選び、ほかのユニットをそこへつないでください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    // Where links run in a circle or break off, that is why no unit is left to be the thesis.
    let is_explained = || {
        subject.profile.labels.values().all(|label| !label.main)
            || subject.graph.main_theses(subject.profile).is_empty()
    };
    let is_missing = !subject.units.is_empty() && subject.main_theses().is_empty();
    let has_cause =
        is_missing && is_explained() && (!subject.cycles().is_empty() || subject.stranded().contains(&true));
    Vec::from_iter((is_missing && !has_cause).then(|| Finding::default().incomplete(true)))
}
