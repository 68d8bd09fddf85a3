//! An argument's scheme is in none of the profile's groups. The unsafe fix takes the nearest scheme.

use super::{Finding, OFF, Rule, Subject};
use crate::model::scheme_key;
use crate::rules::fix::Action;
use crate::rules::schemes::group_of;
use crate::text::nearest;
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "unknown-scheme",
    usual: OFF,
    messages: &[[
        "The link from {0} has the scheme {a}, which the guideline does not list, so others will not choose it. Choose a listed one.",
        "У связи от {0} схема {a}, которой нет в инструкции, и другие её не выберут. Выберите схему из списка.",
        "{0}からのリンクのスキーム{a}はガイドラインになく、ほかの人は選びません。一覧から選んでください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let known: Vec<&str> = subject.profile.schemes.values().flatten().map(String::as_str).collect();
    let mut guesses = FxHashMap::default();
    subject.each_argument(&mut |_, argument| {
        let scheme = argument.scheme.as_deref()?;
        let guess = || {
            scheme_key(scheme).filter(|_| group_of(subject.profile, scheme).is_none()).map(|key| nearest(&key, &known))
        };
        let edit =
            (*guesses.entry(scheme).or_insert_with(guess))?.map(|near| Action::SetScheme.with(&argument.id, near));
        Some(Finding::default().saying(0, [subject.locale.quoted(scheme)]).suggesting(edit))
    })
}
