//! The rules. Each is one file, whose opening comment is its entry in docs/rules.md, and one line here.

use super::language::Translations;
use super::subject::{Finding, Subject};
use crate::model::{Profile, RuleSetting, Severity};

pub struct Rule {
    pub name: &'static str,
    /// Its severity where a profile does not give one; none, if it is off there.
    usual: fn(&Profile) -> Option<Severity>,
    /// [`Finding`] lists their placeholders.
    pub messages: &'static [Translations],
    pub check: fn(&Subject) -> Vec<Finding>,
}

const ERROR: fn(&Profile) -> Option<Severity> = |_| Some(Severity::Error);
const WARNING: fn(&Profile) -> Option<Severity> = |_| Some(Severity::Warning);
const OFF: fn(&Profile) -> Option<Severity> = |_| None;
const WITH_LABELS: fn(&Profile) -> Option<Severity> = |profile| (!profile.labels.is_empty()).then_some(Severity::Error);

impl Rule {
    pub fn severity(&self, profile: &Profile) -> Option<Severity> {
        match profile.rules.get(self.name).and_then(|options| options.severity) {
            Some(RuleSetting::Error) => Some(Severity::Error),
            Some(RuleSetting::Warning) => Some(Severity::Warning),
            Some(RuleSetting::Hint) => Some(Severity::Hint),
            Some(RuleSetting::Off) => None,
            None => (self.usual)(profile),
        }
    }
}

macro_rules! registry {
    ($($rule:ident,)*) => {
        $(pub mod $rule;)*
        pub const REGISTRY: &[Rule] = &[$($rule::RULE),*];
    };
}

registry! {
    duplicate_id,
    dangling_reference,
    span_out_of_range,
    span_text_mismatch,
    self_link,
    duplicate_link,
    conflicting_links,
    span_boundary,
    no_main,
    multiple_main,
    cycle,
    unreachable,
    implicit_unit,
    unknown_label,
    missing_label,
    illegal_link,
    overlap,
    multiple_conclusions,
    missing_scheme,
    unknown_scheme,
    unit_count,
    link_count,
    paragraph_interrupted,
    paragraph_multiple_heads,
    serial_in_paragraph,
    long_link,
    confusable_scheme,
    unanswered_attack,
}
