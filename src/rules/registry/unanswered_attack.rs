//! An objection to the author's side is neither rebutted nor undercut. Authors who raise an objection usually answer it
//! (Freeman's counter-rebuttal), so a link may be missing. An answer itself needs none.

use super::{Finding, OFF, Rule, Subject};
use crate::model::{Kind, Link};
use rustc_hash::FxHashSet;

pub const RULE: Rule = Rule {
    name: "unanswered-attack",
    usual: OFF,
    messages: &[[
        "{0} objects to the author's side, and nothing answers it. Authors usually answer an objection that they raise. Look for the reply, and link it as an attack.",
        "{0} возражает позиции автора, но ответа на это нет. Обычно автор отвечает на приведённое возражение. Найдите ответ и свяжите его как атаку.",
        "{0}は著者側への反論ですが、それへの応答がありません。著者は挙げた反論に普通は答えます。応答を探し、攻撃としてつないでください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let attacks = |link: &Link| subject.arguments[link.argument].kind == Kind::Attack;
    // From the thesis down, each attack changes sides. `true` is the author's.
    let mut side = vec![None; subject.units.len()];
    let stances = (0..side.len()).filter_map(|unit| Some((unit, subject.stance(unit)? != Kind::Attack, None)));
    let mut open: Vec<(usize, bool, Option<Link>)> =
        subject.main_theses().iter().map(|&unit| (unit, true, None)).chain(stances).collect();
    let (mut objections, mut next) = (Vec::new(), 0);
    while let Some(&(unit, is_own, by)) = open.get(next) {
        next += 1;
        if side[unit].is_none() {
            side[unit] = Some(is_own);
            objections.extend((!is_own && by.is_none_or(|link| attacks(&link))).then_some((unit, by)));
            open.extend(subject.graph.links_to(unit).map(|link| (link.premise, is_own != attacks(&link), Some(link))));
        }
    }
    let is_attacked = |unit: usize| subject.graph.links_to(unit).any(|link| attacks(&link));
    let mut judged = FxHashSet::default();
    let finding = |(unit, by): (usize, Option<Link>)| match by {
        // Linked premises fall together.
        Some(link) => (judged.insert(link.argument) && !subject.graph.premises(link.argument).any(is_attacked))
            .then(|| Finding::on_link(link)),
        None => (!is_attacked(unit)).then(|| Finding::on([unit])),
    };
    objections.into_iter().filter_map(finding).collect()
}
