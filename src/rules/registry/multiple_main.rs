//! There is more than one main thesis. In a draft, trees that are merely not joined yet are a hint.

use super::{Finding, OFF, Rule, Subject};

pub const RULE: Rule = Rule {
    name: "multiple-main",
    usual: OFF,
    messages: &[[
        "There are several main theses: {all}. A text has one. Choose it, and link the others to it.",
        "Главных тезисов несколько: {all}. В тексте он один. Выберите его и свяжите с ним остальные.",
        "主論点が複数あります：{all}。主論点は一つです。一つを選び、ほかをそこへつないでください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    let (stranded, are_roots) = (subject.stranded(), subject.graph.labelled_main(subject.profile).is_empty());
    let theses: Vec<usize> =
        subject.main_theses().iter().copied().filter(|&unit| !(are_roots && stranded[unit])).collect();
    Vec::from_iter((theses.len() > 1).then(|| Finding::on(theses).incomplete(are_roots)))
}
