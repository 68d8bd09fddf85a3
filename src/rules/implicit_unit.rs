//! A unit is marked as implicit, or its text is not in the document's.

use super::{Finding, Rule, Subject};
use crate::text::Finder;
use std::cell::LazyCell;

pub const RULE: Rule = Rule { name: "implicit-unit", usual: None, check };

fn check(subject: &Subject) -> Vec<Finding> {
    let finder = LazyCell::new(|| subject.offsets.map(|offsets| Finder::new(offsets.text())));
    subject.each_unit(|index, unit| {
        let own_text = unit.text.as_deref().filter(|_| unit.span().is_none());
        let absent = own_text.is_some_and(|text| finder.as_ref().is_some_and(|finder| finder.find(text, 0).is_none()));
        (unit.implicit || absent).then(|| {
            format!(
                "{} is not in the text. Annotate only what the author says: select the passage, or delete the unit.",
                subject.quote(index)
            )
        })
    })
}
