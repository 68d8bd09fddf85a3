//! An argument has a scheme that annotators often confuse with others, mostly of another functional group, because they
//! stop at the first reading that fits (Pimenov's guideline 3.2). The message names the usual confusions, then the
//! other groups.

use super::{Finding, OFF, Rule, Subject};
use crate::rules::schemes::{confusions, group_of};
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "confusable-scheme",
    usual: OFF,
    messages: &[[
        "The link from {0} has the scheme {a}, which is often confused with {b}. Check those, then the other groups: {c}.",
        "У связи от {0} схема {a}, которую часто путают с {b}. Проверьте их, затем другие группы: {c}.",
        "{0}からのリンクのスキーム{a}は、{b}と混同されがちです。それらを確かめてから、ほかのグループも検討してください：{c}。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let details = |scheme: &str| {
        let confused = confusions(scheme);
        let own = group_of(subject.profile, scheme).filter(|_| !confused.is_empty())?;
        let groups: Vec<&String> = subject.profile.schemes.keys().filter(|group| *group != own).collect();
        Some([scheme.to_owned(), subject.locale.list(&confused), subject.locale.list(&groups)].into())
    };
    let mut known = FxHashMap::default();
    subject.each_argument(&mut |_, argument| {
        let scheme = argument.scheme.as_deref()?;
        let details = known.entry(scheme).or_insert_with(|| details(scheme)).clone();
        details.is_some().then(|| Finding { details, ..Finding::default() })
    })
}
