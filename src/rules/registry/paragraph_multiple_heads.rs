//! Several units of one paragraph link out of it, or are the main thesis, and to nothing in it. A paragraph usually has
//! one head, which its other units argue for (Pimenov's guidelines 2.1 and 2.2).

use super::{Finding, OFF, Rule, Subject};
use crate::rules::subject::repeated;
use petgraph::Direction;

pub const RULE: Rule = Rule {
    name: "paragraph-multiple-heads",
    usual: OFF,
    messages: &[[
        "This paragraph has several heads: {all}. A paragraph usually makes one point. Choose its head, and link the others to that.",
        "В абзаце несколько вершин: {all}. Абзац обычно выражает одну мысль. Выберите его главный тезис и свяжите с ним остальные.",
        "この段落には中心が複数あります：{all}。段落は通常一つの論点を述べます。中心を一つ選び、ほかをそこへつないでください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    // Neither a loose unit nor one that interrupts its paragraph is a head: they have findings of their own.
    let mut is_head: Vec<bool> = (0..subject.units.len()).map(|unit| subject.has(unit, Direction::Outgoing)).collect();
    subject.main_theses().iter().for_each(|&unit| is_head[unit] = true);
    subject.links().filter(|link| subject.within_paragraph(link)).for_each(|link| is_head[link.premise] = false);
    let heads = |is_head: &[bool]| {
        repeated(
            (0..is_head.len()).filter(|&unit| is_head[unit]).filter_map(|unit| Some((subject.paragraph(unit)?, unit))),
        )
    };
    if !heads(&is_head).is_empty() {
        (super::paragraph_interrupted::RULE.check)(subject)
            .iter()
            .for_each(|finding| is_head[finding.units[0]] = false);
    }
    heads(&is_head).into_iter().map(Finding::on).collect()
}
