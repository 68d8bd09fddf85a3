//! A span begins or ends inside a word or a character, or with white space.

use super::{Finding, Rule, Subject};
use crate::model::Severity;
use crate::text::{splits_grapheme, splits_word};

pub const RULE: Rule = Rule { name: "span-boundary", usual: Some(Severity::Warning), check };

fn check(subject: &Subject) -> Vec<Finding> {
    let Some(offsets) = subject.offsets else { return Vec::new() };
    let text = offsets.text();
    subject.each_unit(|index, unit| {
        let span = subject.place(index).filter(|_| unit.quote_matches(offsets) != Some(false))?;
        let bytes = offsets.bytes(span)?;
        let edges = [bytes.start, bytes.end];
        let fault = if offsets.span(bytes.clone()) != span || edges.iter().any(|&at| splits_grapheme(text, at)) {
            "inside a character"
        } else if text[bytes.clone()].trim().len() < bytes.len() {
            "with white space"
        } else if edges.iter().any(|&at| splits_word(text, at)) {
            "inside a word"
        } else {
            return None;
        };
        Some(format!("{} begins or ends {fault}, which is usually a slip. Move that edge.", subject.quote(index)))
    })
}
