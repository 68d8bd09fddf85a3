//! A link spans four or more paragraphs (the option `paragraphs`). Annotators agree least on such links, which often
//! skip a step (Pimenov's guideline 2.4). The message names units in between that could be that step, those that
//! already lead to the target first.

use super::{Finding, OFF, Rule, Subject};
use crate::model::Link;
use crate::sorting::sorted;
use petgraph::Direction;
use std::cell::LazyCell;

pub const RULE: Rule = Rule {
    name: "long-link",
    usual: OFF,
    messages: &[
        [
            "The link from {0} to {1} spans {a} paragraphs, and such links often skip a step. Check whether it goes through {others}; if not, accept it.",
            "Связь от {0} к {1} пересекает много абзацев ({a}), а такие связи часто пропускают шаг. Проверьте, не идёт ли она через {others}; если нет, оставьте её.",
            "{0}から{1}へのリンクは{a}段落離れており、途中の段階を飛ばしがちです。{others}を経由しないか確かめ、しなければそのまま認めてください。",
        ],
        [
            "The link from {0} to {1} spans {a} paragraphs, and such links often skip a step. Look for a statement in between; if there is none, accept it.",
            "Связь от {0} к {1} пересекает много абзацев ({a}), а такие связи часто пропускают шаг. Поищите промежуточный тезис; если его нет, оставьте её.",
            "{0}から{1}へのリンクは{a}段落離れており、途中の段階を飛ばしがちです。間に入る文を探し、なければそのまま認めてください。",
        ],
    ],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    /// How many units in between are looked at for each link.
    const LOOKED_AT: usize = 24;
    let least = subject.profile.rules.get(RULE.name).and_then(|options| options.paragraphs).unwrap_or(4).max(1);
    let by_paragraph =
        LazyCell::new(|| sorted((0..subject.units.len()).filter_map(|unit| Some((subject.paragraph(unit)?, unit)))));
    let finding = |link: Link| {
        let (from, to) = (subject.paragraph(link.premise)?, subject.paragraph(link.target)?);
        let distance = Some(from.abs_diff(to)).filter(|&distance| distance >= least)?;
        let [first, end] = [from.min(to) + 1, from.max(to)]
            .map(|bound| by_paragraph.partition_point(|&(paragraph, _)| paragraph < bound));
        let between = by_paragraph[first..end].iter().take(LOOKED_AT).map(|&(_, unit)| unit);
        let leads_to =
            |unit: usize, target: usize| subject.graph.neighbours(unit, Direction::Outgoing).next() == Some(target);
        let likely = between.clone().filter(|&unit| leads_to(unit, link.target));
        let rest = between.filter(|&unit| !leads_to(unit, link.target) && !leads_to(unit, link.premise));
        let others: Vec<usize> = likely.chain(rest).take(3).collect();
        let message = usize::from(others.is_empty());
        Some(Finding { others, ..Finding::on_link(link) }.saying(message, [distance.to_string()]))
    };
    subject.links().filter_map(finding).collect()
}
