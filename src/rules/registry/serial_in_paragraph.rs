//! Within one paragraph, A supports B and B supports C. Annotators often dispute this against both supporting C, so in
//! doubt they attach in parallel (Pimenov's guideline 2.3). The unsafe fix does that.

use super::{Finding, OFF, Rule, Subject};
use crate::model::{Kind, Link};
use crate::rules::fix::Action;

pub const RULE: Rule = Rule {
    name: "serial-in-paragraph",
    usual: OFF,
    messages: &[[
        "{0} supports {others} only through {1}, all in one paragraph. Annotators often differ on this. Unless it clearly argues for the middle unit, attach both in parallel.",
        "{0} поддерживает {others} только через {1}, и все они в одном абзаце. Здесь разметчики часто расходятся. Если связь со средним тезисом неочевидна, присоедините оба параллельно.",
        "同じ段落内で、{0}が{1}を介して{others}を支持しています。判断が分かれやすい形です。中間のユニットの根拠だと明らかでなければ、両方を並列につないでください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let is_plain =
        |link: &Link| subject.arguments[link.argument].kind == Kind::Support && subject.within_paragraph(link);
    let mut onward = vec![None; subject.units.len()];
    subject.links().filter(is_plain).for_each(|link| onward[link.premise] = Some(link.target));
    let mut in_cycle = vec![false; subject.units.len()];
    subject.cycles().iter().flatten().for_each(|&unit| in_cycle[unit] = true);
    let finding = |link: Link| {
        let head = onward[link.target].filter(|_| !in_cycle[link.target])?;
        let edit = Action::SetConclusion.with(&subject.arguments[link.argument].id, &subject.units[head].id);
        Some(
            Finding { units: vec![link.premise, link.target, head], others: vec![head], ..Finding::on_link(link) }
                .suggesting(edit),
        )
    };
    subject.links().filter(is_plain).filter_map(finding).collect()
}
