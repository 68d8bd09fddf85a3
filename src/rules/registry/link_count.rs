//! A unit has fewer or more links from it or to it than its label's `conclusions` and `premises` allow. In a draft, too
//! few is a hint.

use super::{Finding, Rule, Subject, WITH_LABELS};

pub const RULE: Rule = Rule {
    name: "link-count",
    usual: WITH_LABELS,
    messages: &[
        [
            "{0} has too few links from it: the guideline asks for {a}. Link it to what it argues about.",
            "От {0} идёт слишком мало связей: по инструкции нужно {a}. Свяжите его с тем, что он обосновывает.",
            "{0}から出るリンクが足りません。ガイドラインでは{a}本必要です。関係するユニットにつないでください。",
        ],
        [
            "{0} has too many links from it: the guideline allows {a}. Delete the least direct.",
            "От {0} идёт слишком много связей: инструкция допускает {a}. Удалите наименее прямые.",
            "{0}から出るリンクが多すぎます。ガイドラインでは{a}本までです。間接的なものを削除してください。",
        ],
        [
            "{0} has too few premises: the guideline asks for {a}. Link its reasons to it, or change its label.",
            "У {0} слишком мало посылок: по инструкции нужно {a}. Присоедините доводы или измените метку.",
            "{0}の前提が足りません。ガイドラインでは{a}個必要です。根拠をつなぐか、ラベルを変えてください。",
        ],
        [
            "{0} has too many premises: the guideline allows {a}. Move or delete some of their links.",
            "У {0} слишком много посылок: инструкция допускает {a}. Перенесите или удалите часть связей.",
            "{0}の前提が多すぎます。ガイドラインでは{a}個までです。一部のリンクを付け替えるか削除してください。",
        ],
    ],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    if !subject.profile.labels.values().any(|label| label.conclusions.is_stated() || label.premises.is_stated()) {
        return Vec::new();
    }
    let mut links = vec![[Vec::new(), Vec::new()]; subject.units.len()];
    for link in subject.links() {
        links[link.premise][0].push(link.argument);
        links[link.target][1].push(link.argument);
    }
    let ends = links
        .into_iter()
        .enumerate()
        .flat_map(|(unit, ends)| ends.into_iter().enumerate().map(move |(end, arguments)| (unit, end, arguments)));
    let findings = ends.filter_map(|(unit, end, arguments)| {
        let (_, label) = subject.label(unit)?;
        let stance = usize::from(end == 0 && arguments.is_empty() && subject.stance(unit).is_some());
        let (too_few, bound) = [label.conclusions, label.premises][end].broken_by(arguments.len() + stance)?;
        Some(
            Finding { arguments, ..Finding::on([unit]) }
                .saying(2 * end + usize::from(!too_few), [bound.to_string()])
                .incomplete(too_few),
        )
    });
    findings.collect()
}
