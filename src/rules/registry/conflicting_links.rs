//! A premise both supports and attacks one conclusion. Either one link is a slip, or the unit holds two statements.

use super::{Finding, Rule, Subject, WARNING};
use crate::model::{Kind, Link};

pub const RULE: Rule = Rule {
    name: "conflicting-links",
    usual: WARNING,
    messages: &[[
        "{0} both supports and attacks {1}, which cannot both be meant. Keep one link, or split the unit.",
        "{0} одновременно поддерживает и атакует {1}, а так быть не может. Оставьте одну связь или разделите фрагмент.",
        "{0}が{1}を支持すると同時に攻撃しており、両立しません。リンクを一つにするか、ユニットを分けてください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let has = |links: &[Link], kind| links.iter().any(|link| subject.arguments[link.argument].kind == kind);
    let conflicts =
        subject.parallel_links().iter().filter(|links| has(links, Kind::Support) && has(links, Kind::Attack));
    conflicts
        .map(|links| Finding {
            arguments: links.iter().map(|link| link.argument).collect(),
            ..Finding::on_link(links[0])
        })
        .collect()
}
