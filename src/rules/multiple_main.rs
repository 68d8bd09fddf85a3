//! There is more than one main thesis.

use super::{Finding, Rule, Subject};

pub const RULE: Rule = Rule { name: "multiple-main", usual: None, check };

fn check(subject: &Subject) -> Vec<Finding> {
    let stranded = subject.stranded();
    let mut theses = subject.main_theses().to_vec();
    theses.retain(|unit| stranded.binary_search(unit).is_err());
    if theses.len() < 2 {
        return Vec::new();
    }
    let message = format!(
        "There are {} main theses: {}. A text has one. Choose it, and link the others to it.",
        theses.len(),
        subject.quote_all(&theses)
    );
    vec![Finding::on_units(theses, message)]
}
