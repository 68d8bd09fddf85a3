//! There is more than one main thesis.

use super::{Finding, Rule, Subject};


pub const RULE: Rule = Rule { name: "multiple-main", usual: None, check };

fn check(subject: &Subject) -> Vec<Finding> {
    let theses @ [_, _, ..] = subject.main_theses() else { return Vec::new() };
    let message = format!(
        "There are {} main theses: {}. A text has one. Choose it, and link the others to it.",
        theses.len(),
        subject.quote_all(theses)
    );
    vec![Finding::on_units(theses, message)]
}
