//! A span begins or ends inside a word or a character, or with white space.

use super::{Finding, Rule, Subject};
use crate::model::Severity;
use crate::text::{excerpt, splits_grapheme, splits_word};

pub const RULE: Rule = Rule { name: "span-boundary", usual: Some(Severity::Warning), check };

fn check(subject: &Subject) -> Vec<Finding> {
    let Some(offsets) = subject.offsets else { return Vec::new() };
    let text = offsets.text();
    subject.each_unit(|index, unit| {
        let span = subject.place(index).filter(|_| unit.quote_matches(offsets) != Some(false))?;
        let bytes = offsets.bytes(span)?;
        let (slice, found) = (&text[bytes.clone()], offsets.span(bytes.clone()));
        let spaced = [slice.starts_with(char::is_whitespace), slice.ends_with(char::is_whitespace)];
        [bytes.start, bytes.end].into_iter().enumerate().find_map(|(edge, at)| {
            let fault = if found[edge] != span[edge] || splits_grapheme(text, at) {
                "inside a character"
            } else if spaced[edge] {
                "with white space"
            } else {
                splits_word(text, at).then_some("inside a word")?
            };
            let (before, after) = (
                &text[text.floor_char_boundary(at.saturating_sub(12))..at],
                &text[at..text.ceil_char_boundary(at + 12)],
            );
            let (quote, verb, place) =
                (subject.quote(index), ["begins", "ends"][edge], excerpt(&format!("{before}|{after}")));
            Some(format!("{quote} {verb} {fault}, at {place}. That is usually a slip: move the edge."))
        })
    })
}
