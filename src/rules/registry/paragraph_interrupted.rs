//! A chain of links leaves a paragraph and comes back to it. A paragraph usually makes one point, so its units are
//! linked among themselves first (Pimenov's guideline 2.1). The units are the one that leaves, its target, and the one
//! that the chain returns to.

use super::{Finding, OFF, Rule, Subject};
use petgraph::Direction;
use rustc_hash::FxHashMap;

pub const RULE: Rule = Rule {
    name: "paragraph-interrupted",
    usual: OFF,
    messages: &[[
        "The chain from {0} leaves its paragraph through {1} and returns to {others}. A paragraph usually makes one point. Link its units to each other first.",
        "Цепочка от {0} выходит из абзаца через {1} и возвращается к {others}. Абзац обычно выражает одну мысль. Сначала свяжите его тезисы между собой.",
        "{0}からの連鎖が{1}を経て段落の外に出て、{others}に戻っています。段落は通常一つの論点を述べます。まず段落内でつないでください。",
    ]],
    check,
};

fn check(subject: &Subject) -> Vec<Finding> {
    enum Step {
        Enter(usize),
        /// Puts back the unit that stood for a paragraph before.
        Leave(usize, Option<usize>),
    }
    // A walk down from each root knows, for each paragraph, its latest unit on the way there.
    let mut on_path: FxHashMap<usize, Option<usize>> = FxHashMap::default();
    let (mut seen, mut findings) = (vec![false; subject.units.len()], Vec::new());
    let mut steps: Vec<Step> =
        (0..seen.len()).filter(|&unit| !subject.has(unit, Direction::Outgoing)).map(Step::Enter).collect();
    while let Some(step) = steps.pop() {
        match step {
            Step::Leave(paragraph, earlier) => _ = on_path.insert(paragraph, earlier),
            Step::Enter(unit) if std::mem::replace(&mut seen[unit], true) => {}
            Step::Enter(unit) => {
                let here = subject.paragraph(unit);
                steps.extend(here.map(|here| Step::Leave(here, on_path.insert(here, Some(unit)).flatten())));
                for link in subject.graph.links_to(unit) {
                    let left = subject.paragraph(link.premise).filter(|&left| here.is_some_and(|here| here != left));
                    if let Some(back) = left.and_then(|left| *on_path.get(&left)?).filter(|&back| back != link.premise)
                    {
                        findings.push(Finding {
                            units: vec![link.premise, unit, back],
                            others: vec![back],
                            ..Finding::on_link(link)
                        });
                    }
                    steps.push(Step::Enter(link.premise));
                }
            }
        }
    }
    findings
}
