//! A link joins labels that the profile's `links` do not allow, or by a relation that they do not allow. It is on
//! wherever a profile has `links`. If the other direction is allowed, the unsafe fix reverses the link; else it deletes
//! it.

use super::{Finding, Rule, Subject};
use crate::model::{Kind, Link, Node, Severity};
use crate::rules::fix::Action;
use crate::text::same_name;
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "illegal-link",
    usual: |profile| (!profile.links.is_empty()).then_some(Severity::Error),
    messages: &[
        [
            "{0} ({a}) is linked to {1} ({b}), but the guideline has no such link. Change a label, or the link's direction or target.",
            "{0} ({a}) связано с {1} ({b}), но инструкция не допускает такой связи. Измените метку, направление или цель связи.",
            "{0}（{a}）から{1}（{b}）へのリンクはガイドラインにありません。ラベルか、リンクの向きか、リンク先を変えてください。",
        ],
        [
            "{0} is linked to {1} by a relation that the guideline does not have there. Choose one of: {a}.",
            "{0} связано с {1} отношением, которого инструкция здесь не допускает. Выберите одно из: {a}.",
            "{0}から{1}への関係は、ガイドラインではここに使えません。次から選んでください：{a}。",
        ],
    ],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let rules = &subject.profile.links;
    // A missing or unknown label has a finding of its own, so it fits anywhere.
    let fits = |names: &[String], unit: usize| {
        let is_own =
            |name: &String, own: &str| name == own || subject.profile.label(name).is_some_and(|(name, _)| name == own);
        names.is_empty() || subject.label(unit).is_none_or(|(own, _)| names.iter().any(|name| is_own(name, own)))
    };
    let between = |from, to| rules.iter().filter(move |rule| fits(&rule.from, from) && fits(&rule.to, to));
    let mut verdicts = FxHashMap::default();
    let finding = |link: Link| {
        let argument = &subject.arguments[link.argument];
        let is_named = |name: &String| {
            [Some(argument.kind.name()), argument.label.as_deref()]
                .into_iter()
                .flatten()
                .any(|own| own == ANY || same_name(own, name))
        };
        let allows =
            |from, to| between(from, to).any(|rule| rule.relations.is_empty() || rule.relations.iter().any(is_named));
        let labels = [link.premise, link.target].map(|unit| subject.label(unit).map_or("?", |(name, _)| name));
        if rules.is_empty()
            || *verdicts
                .entry((labels, argument.kind, &argument.label))
                .or_insert_with(|| allows(link.premise, link.target))
        {
            return None;
        }
        let relations: Vec<&String> = between(link.premise, link.target).flat_map(|rule| &rule.relations).collect();
        if !relations.is_empty() {
            // A host draws a link first, and names it afterwards.
            let is_unnamed = argument.kind == Kind::Other && argument.label.is_none();
            return Some(Finding::on_link(link).saying(1, [subject.locale.list(&relations)]).incomplete(is_unnamed));
        }
        let is_simple =
            argument.premises.len() == 1 && subject.conclusion(link.argument).and_then(Node::unit).is_some();
        let action = if is_simple && allows(link.target, link.premise) {
            Action::ReverseArgument
        } else {
            Action::RemoveArgument
        };
        Some(Finding::on_link(link).saying(0, labels.map(str::to_owned)).suggesting(action.on(&argument.id)))
    };
    subject.links().filter_map(finding).collect()
}

/// The label of a link that is only being asked about, and stands for any relation.
pub const ANY: &str = "\0";
