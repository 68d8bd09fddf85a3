//! An annotation that has units has fewer or more with a label than the profile's `units` allow. In a draft, too few is
//! a hint.

use super::{Finding, Rule, Subject, WITH_LABELS};

pub const RULE: Rule = Rule {
    name: "unit-count",
    usual: WITH_LABELS,
    messages: &[
        [
            "The guideline asks for at least {b} with the label {a}, but there are {c}. Mark what is missing.",
            "По инструкции фрагментов с меткой {a} должно быть не меньше {b}, а их {c}. Отметьте недостающие.",
            "ガイドラインではラベル{a}が{b}個以上必要ですが、{c}個です。足りない分を付けてください。",
        ],
        [
            "The guideline allows at most {b} with the label {a}, but there are {c}: {all}. Relabel or delete some.",
            "По инструкции фрагментов с меткой {a} должно быть не больше {b}, а их {c}: {all}. Измените метку или удалите лишние.",
            "ガイドラインではラベル{a}は{b}個までですが、{c}個あります：{all}。ラベルを変えるか削除してください。",
        ],
    ],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let counted =
        subject.profile.labels.iter().filter(|(_, label)| label.units.is_stated() && !subject.units.is_empty());
    let findings = counted.filter_map(|(name, label)| {
        let units: Vec<usize> =
            (0..subject.units.len()).filter(|&unit| subject.label(unit).is_some_and(|(own, _)| own == name)).collect();
        let (too_few, bound) = label.units.broken_by(units.len())?;
        let details = [name.clone(), bound.to_string(), units.len().to_string()];
        Some(Finding::on(units).saying(usize::from(!too_few), details).incomplete(too_few))
    });
    findings.collect()
}
