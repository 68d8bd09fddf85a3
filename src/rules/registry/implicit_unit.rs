//! A unit is marked as implicit, or its text is not in the document's. Annotators rarely agree on what an author left
//! unsaid. The unsafe fix deletes the unit.

use super::{Finding, OFF, Rule, Subject};
use crate::rules::fix::Action;
use crate::text::Finder;
use std::cell::LazyCell;

pub const RULE: Rule = Rule {
    name: "implicit-unit",
    usual: OFF,
    messages: &[[
        "{0} is not in the text, and others would word it differently. Select what the author says, or delete the unit.",
        "{0} нет в тексте, и другие сформулировали бы это иначе. Выделите слова автора или удалите фрагмент.",
        "{0}は本文になく、人によって表現が変わります。著者の言葉を選択するか、ユニットを削除してください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let finder = LazyCell::new(|| subject.offsets.map(|offsets| Finder::new(offsets.text())));
    subject.each_unit(&|_, unit| {
        let own_text = unit.text.as_deref().filter(|_| unit.span().is_none());
        let absent = own_text.is_some_and(|text| finder.as_ref().is_some_and(|finder| finder.find(text, 0).is_none()));
        (unit.implicit || absent).then(|| Finding::default().suggesting(Action::RemoveUnit.on(&unit.id)))
    })
}
