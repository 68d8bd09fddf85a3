//! There are units, but no main thesis.

use super::{Finding, Rule, Subject};

pub const RULE: Rule = Rule { name: "no-main", usual: None, check };

fn check(subject: &Subject) -> Vec<Finding> {
    // Where links run in a circle, that is why no unit is left to be the thesis.
    if subject.units.is_empty() || !subject.main_theses().is_empty() || !subject.cycles().is_empty() {
        return Vec::new();
    }
    let message = "There is no main thesis. Find the statement that the text argues for, and link the others to it.";
    vec![Finding::on_units([], message.into())]
}
