//! Choosing a scheme in two steps, group first (Pimenov 2023, guidelines 3.1 and 3.2).

use super::language::{Locale, Translations};
use crate::model::{Profile, scheme_key};
use crate::text::same_name;
use serde::Serialize;
use tsify::Tsify;

/// For the built-in groups and schemes.
const QUESTIONS: &[(&str, Translations)] = &[
    (
        "Practical",
        [
            "Is it about what to do, and what that achieves?",
            "Речь о том, что делать и к чему это приведёт?",
            "何をすべきか、それで何が得られるかの話ですか？",
        ],
    ),
    (
        "Authority",
        [
            "Does it rest on who says so?",
            "Довод опирается на то, кто так считает?",
            "誰がそう言っているかが根拠ですか？",
        ],
    ),
    (
        "Causal",
        [
            "Does it say that one thing brings about another?",
            "Утверждается, что одно вызывает другое?",
            "あることが別のことを引き起こすという話ですか？",
        ],
    ),
    (
        "Elaboration",
        [
            "Does it spell out, compare or illustrate?",
            "Довод уточняет, сравнивает или иллюстрирует?",
            "詳しく述べたり、比べたり、例を示したりしていますか？",
        ],
    ),
    (
        "Practical Reasoning",
        [
            "Is the action a way to reach a stated goal?",
            "Действие служит названной цели?",
            "その行為は、示された目的を達する手段ですか？",
        ],
    ),
    (
        "Positive Consequences",
        [
            "Is it recommended because good would come of it?",
            "Его советуют из-за хороших последствий?",
            "良い結果になるから勧めていますか？",
        ],
    ),
    (
        "Negative Consequences",
        [
            "Is it rejected because harm would come of it?",
            "Его отвергают из-за плохих последствий?",
            "悪い結果になるから退けていますか？",
        ],
    ),
    (
        "Applied Method",
        [
            "Is the result trusted for the method that gave it?",
            "Результату верят благодаря применённому методу?",
            "用いた方法を理由に結果を信頼していますか？",
        ],
    ),
    (
        "Expert Opinion",
        [
            "Does a specialist in the field say so?",
            "Так считает специалист в этой области?",
            "その分野の専門家がそう言っていますか？",
        ],
    ),
    ("Popular Opinion", ["Do most people accept it?", "Так считает большинство?", "多くの人がそう認めていますか？"]),
    (
        "Position to Know",
        [
            "Was the source placed to know it at first hand?",
            "Источник мог знать это из первых рук?",
            "情報源は直接知りうる立場にありましたか？",
        ],
    ),
    (
        "Cause to Effect",
        [
            "Is an effect expected because its cause is there?",
            "Следствие ожидают, потому что есть причина?",
            "原因があるから結果を予想していますか？",
        ],
    ),
    (
        "Correlation to Cause",
        [
            "Is a cause inferred from two things occurring together?",
            "Причину выводят из совместного появления двух явлений?",
            "二つが共に起こることから因果を推論していますか？",
        ],
    ),
    (
        "Verbal Classification",
        [
            "Does it follow from what class or term the thing falls under?",
            "Вывод следует из отнесения к классу или термину?",
            "どの分類や用語に当てはまるかから導いていますか？",
        ],
    ),
    (
        "Part to Whole",
        [
            "Is what holds for a part claimed for the whole?",
            "Свойство части переносят на целое?",
            "部分に言えることを全体について主張していますか？",
        ],
    ),
    (
        "Example",
        [
            "Is the premise one case of the general claim?",
            "Посылка — частный случай общего утверждения?",
            "前提は一般的な主張の一事例ですか？",
        ],
    ),
    (
        "Analogy",
        [
            "Is it carried over from a similar case?",
            "Вывод перенесён со сходного случая?",
            "似た事例から類推していますか？",
        ],
    ),
    (
        "Sign",
        [
            "Is an observation taken as a symptom of the claim?",
            "Наблюдение служит признаком утверждаемого?",
            "観察されたことを主張のしるしとみなしていますか？",
        ],
    ),
];

/// The pairs that the paper's annotators confused most, most often first.
const CONFUSED: &[[&str; 2]] = &[
    ["Part to Whole", "Verbal Classification"],
    ["Part to Whole", "Practical Reasoning"],
    ["Part to Whole", "Cause to Effect"],
    ["Verbal Classification", "Example"],
    ["Verbal Classification", "Practical Reasoning"],
    ["Cause to Effect", "Practical Reasoning"],
    ["Correlation to Cause", "Sign"],
];

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct SchemeQuestion {
    pub name: String,
    /// Absent for a profile's own scheme.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<&'static str>,
    pub confused_with: Vec<&'static str>,
}

#[derive(Debug, Serialize, Tsify)]
pub struct SchemeGroup {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<&'static str>,
    pub schemes: Vec<SchemeQuestion>,
}

pub fn confusions(scheme: &str) -> Vec<&'static str> {
    let key = scheme_key(scheme).unwrap_or_default();
    let other = |&[a, b]: &[&'static str; 2]| [(a, b), (b, a)].into_iter().find(|(one, _)| same_name(one, &key));
    CONFUSED.iter().filter_map(other).map(|(_, other)| other).collect()
}

/// The name of the profile's group that has a scheme.
pub fn group_of<'a>(profile: &'a Profile, scheme: &str) -> Option<&'a str> {
    let key = scheme_key(scheme)?;
    let is_it = |known: &String| {
        same_name(known, &key) || (known.starts_with("Argument") && scheme_key(known).as_ref() == Some(&key))
    };
    profile.schemes.iter().find(|(_, schemes)| schemes.iter().any(is_it)).map(|(group, _)| &**group)
}

pub fn groups(profile: &Profile, locale: Locale) -> Vec<SchemeGroup> {
    let question =
        |name: &str| QUESTIONS.iter().find(|(known, _)| same_name(known, name)).map(|(_, text)| locale.pick(text));
    let scheme = |name: &String| SchemeQuestion {
        name: name.clone(),
        question: question(name),
        confused_with: confusions(name),
    };
    let group = |(name, schemes): (&String, &Vec<String>)| SchemeGroup {
        name: name.clone(),
        question: question(name),
        schemes: schemes.iter().map(scheme).collect(),
    };
    profile.schemes.iter().map(group).collect()
}
