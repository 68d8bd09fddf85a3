//! A span is empty, inverted, incomplete or not within the text, so it marks nothing. The unsafe fix deletes the unit.

use super::{ERROR, Finding, Rule, Subject};
use crate::rules::fix::Action;

pub const RULE: Rule = Rule {
    name: "span-out-of-range",
    usual: ERROR,
    messages: &[
        [
            "{0} is empty or ends before it starts, so it marks no text. Select it again.",
            "Фрагмент {0} пуст или кончается раньше, чем начинается, и ничего не выделяет. Выделите его заново.",
            "{0}は範囲が空か前後が逆で、本文を指していません。選択し直してください。",
        ],
        [
            "{0} reaches outside the text. The text may have changed. Select it again.",
            "Фрагмент {0} выходит за пределы текста. Возможно, текст изменился. Выделите его заново.",
            "{0}は本文の外にはみ出しています。本文が変わった可能性があります。選択し直してください。",
        ],
        [
            "{0} lacks a start or an end, or has a part outside them, so its place is unclear. Select it again.",
            "У фрагмента {0} нет начала или конца либо часть лежит вне их, и его место неясно. Выделите его заново.",
            "{0}は始点か終点がないか、一部がその外にあり、位置が定まりません。選択し直してください。",
        ],
    ],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let length = subject.offsets.map_or(i64::MAX, |offsets| offsets.utf16_len() as i64);
    let fault = |[start, end]: [i64; 2]| if start >= end { Some(0) } else { (start < 0 || end > length).then_some(1) };
    subject.each_unit(&|_, unit| {
        let message = match unit.span() {
            Some(hull) if unit.pieces().any(|[start, end]| start < hull[0] || end > hull[1]) => 2,
            Some(hull) => fault(hull).or_else(|| unit.pieces().find_map(fault))?,
            None => (unit.start.or(unit.end).is_some() || !unit.fragments.is_empty()).then_some(2)?,
        };
        Some(Finding::default().saying(message, []).suggesting(Action::RemoveUnit.on(&unit.id)))
    })
}
