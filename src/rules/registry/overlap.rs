//! Two units share text, so the same words would count as two statements.

use super::{Finding, OFF, Rule, Subject};
use crate::sorting::sorted;

pub const RULE: Rule = Rule {
    name: "overlap",
    usual: OFF,
    messages: &[[
        "{0} overlaps {1}, so the same words count twice. Move an edge, or delete one of them.",
        "{0} пересекается с {1}, и одни и те же слова учитываются дважды. Сдвиньте границу или удалите один из фрагментов.",
        "{0}と{1}が重なり、同じ語句が二重に数えられます。端を動かすか、どちらかを削除してください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let placed = (0..subject.units.len()).filter(|&unit| subject.place(unit).is_some());
    let pieces = sorted(placed.flat_map(|unit| subject.units[unit].pieces().map(move |piece| (piece, unit))));
    // Each piece is compared with the earlier one that reaches furthest.
    let (mut findings, mut reach) = (Vec::<Finding>::new(), (0, 0));
    for ([start, end], unit) in pieces {
        if start < reach.0 && unit != reach.1 && findings.last().is_none_or(|last| last.units != [reach.1, unit]) {
            findings.push(Finding::on([reach.1, unit]));
        }
        reach = reach.max((end, unit));
    }
    findings
}
