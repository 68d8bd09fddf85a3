//! A span is empty, inverted, incomplete or not within the text.

use super::{Finding, Rule, Subject};
use crate::model::Severity;

pub const RULE: Rule = Rule { name: "span-out-of-range", usual: Some(Severity::Error), check };

fn check(subject: &Subject) -> Vec<Finding> {
    let length = subject.offsets.map(|offsets| offsets.utf16_len() as i64);
    let fault = |[start, end]: [i64; 2]| {
        let fault = match length {
            _ if start == end => "is empty".into(),
            _ if start > end => "ends before it starts".into(),
            _ if start < 0 => "starts before the text".into(),
            Some(length) if end > length => format!("runs past the end of the text, at {length}"),
            _ => return None,
        };
        Some(format!("The span {start}–{end} {fault}"))
    };
    subject.each_unit(|_, unit| {
        let fault = match unit.span() {
            Some(hull) if unit.pieces().any(|[start, end]| start < hull[0] || end > hull[1]) => {
                "A fragment lies outside the span".into()
            }
            Some(hull) => fault(hull).or_else(|| unit.pieces().find_map(fault))?,
            None if unit.start.or(unit.end).is_some() || !unit.fragments.is_empty() => {
                "A start or an end is missing".into()
            }
            None => return None,
        };
        Some(format!("{fault}, so unit {} marks no proper piece of the text. Select it again.", unit.id))
    })
}
