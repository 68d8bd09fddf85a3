//! A unit's label is not among the profile's, nor an alias of one. It is on wherever a profile has labels. The unsafe
//! fix takes the nearest label.

use super::{Finding, Rule, Subject, WITH_LABELS};
use crate::rules::fix::Action;
use crate::text::nearest;

pub const RULE: Rule = Rule {
    name: "unknown-label",
    usual: WITH_LABELS,
    messages: &[[
        "{0} has the label {a}, which the guideline does not have. Choose one of: {b}.",
        "У {0} метка {a}, которой нет в инструкции. Выберите одну из: {b}.",
        "{0}のラベル{a}はガイドラインにありません。次から選んでください：{b}。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let known: Vec<&str> = subject.profile.labels.keys().map(String::as_str).collect();
    subject.each_unit(&|index, unit| {
        let label = unit
            .label
            .as_deref()
            .filter(|label| !label.is_empty() && !known.is_empty() && subject.label(index).is_none())?;
        let finding = Finding::default().saying(0, [subject.locale.quoted(label), subject.locale.list(&known)]);
        Some(finding.suggesting(nearest(label, &known).map(|near| Action::SetLabel.with(&unit.id, near))))
    })
}
