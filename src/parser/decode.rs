//! From logits to an annotation: a tree in each paragraph, joined under the main thesis.

use super::boundaries::highest;
use super::heads::UnitLogits;
use super::manifest::{LabelLevel, ModelLabel};
use super::structure::STANCE;
use crate::arborescence::{Choice, best_parents};
use crate::model::{Argument, Kind, Unit};
use rustc_hash::FxHashSet;

/// What was decided for one unit. Probabilities are logarithms.
pub struct Decision {
    labels: Vec<f64>,
    level: LabelLevel,
    /// An index into the document's decisions; a root names itself.
    target: usize,
    link: f64,
    attacks: bool,
}

fn log_softmax(logits: &[f32]) -> Vec<f64> {
    let top = f64::from(logits.iter().copied().fold(f32::MIN, f32::max));
    let total = logits.iter().map(|&logit| (f64::from(logit) - top).exp()).sum::<f64>().ln() + top;
    logits.iter().map(|&logit| f64::from(logit) - total).collect()
}

pub struct Decoder<'a> {
    labels: &'a [ModelLabel],
    decisions: Vec<Decision>,
}

impl<'a> Decoder<'a> {
    pub fn new(labels: &'a [ModelLabel]) -> Self {
        Self { labels, decisions: Vec::new() }
    }

    /// The likeliest label of a level, and its log-probability.
    fn best(&self, scores: &[f64], level: LabelLevel) -> (usize, f64) {
        highest(scores.iter().copied().enumerate().filter(|&(label, _)| self.labels[label].level == level))
    }

    /// Decides a paragraph's labels and links together: just the premises have a target in the paragraph, and a unit
    /// that is a target is no main thesis.
    pub fn add_paragraph(&mut self, units: &[UnitLogits]) {
        let labels: Vec<_> = units.iter().map(|unit| log_softmax(&unit.labels)).collect();
        let links: Vec<_> = units.iter().map(|unit| log_softmax(&unit.targets)).collect();
        let score = |unit: usize, level| self.best(&labels[unit], level).1;
        let as_root = |unit| score(unit, LabelLevel::Main).max(score(unit, LabelLevel::Head));
        let mut choices = Vec::new();
        for (node, unit) in units.iter().enumerate() {
            for (parent, link) in (unit.first..).zip(&links[node]) {
                let label = if parent == node { as_root(node) } else { score(node, LabelLevel::Premise) };
                // Integers keep the search exact; a millionth of a nat is far below the network's own noise.
                choices.push(Choice { node, parent, score: ((link + label).max(-1e6) * 1e6) as i64 });
            }
        }
        let parents = best_parents(units.len(), &choices);
        let targets: FxHashSet<usize> = (0..units.len()).filter(|&u| parents[u] != u).map(|u| parents[u]).collect();
        let levels: Vec<LabelLevel> = (0..units.len())
            .map(|unit| match parents[unit] == unit {
                false => LabelLevel::Premise,
                true if targets.contains(&unit) || as_root(unit) > score(unit, LabelLevel::Main) => LabelLevel::Head,
                true => LabelLevel::Main,
            })
            .collect();
        let first = self.decisions.len();
        for (unit, labels) in labels.into_iter().enumerate() {
            self.decisions.push(Decision {
                labels,
                level: levels[unit],
                target: first + parents[unit],
                link: links[unit][parents[unit] - units[unit].first],
                attacks: units[unit].kinds[1] > units[unit].kinds[0],
            });
        }
    }

    /// The first main thesis. Several heads with none make the likeliest of them the thesis, so that there is one tree.
    fn thesis(&mut self) -> Option<usize> {
        let decisions = &self.decisions;
        let at_level = |level| (0..decisions.len()).filter(move |&unit| decisions[unit].level == level);
        if at_level(LabelLevel::Main).next().is_some() || at_level(LabelLevel::Head).count() < 2 {
            return at_level(LabelLevel::Main).next();
        }
        let as_main = |unit: usize| (unit, self.best(&self.decisions[unit].labels, LabelLevel::Main).1);
        let (thesis, _) = highest(at_level(LabelLevel::Head).map(as_main));
        self.decisions[thesis].level = LabelLevel::Main;
        Some(thesis)
    }

    /// Labels `units[order[i]]` by the `i`th decision, and gives the arguments.
    pub fn finish(mut self, units: &mut [Unit], order: &[usize]) -> Vec<Argument> {
        let thesis = self.thesis();
        let taken: FxHashSet<String> = units.iter().map(|unit| unit.id.clone()).collect();
        let mut ids = (1..).map(|number| format!("r{number}")).filter(|id| !taken.contains(id));
        let probability = |log: f64| Some((log.exp() * 1e4).round() / 1e4);
        let mut arguments = Vec::new();
        for (decision, &index) in self.decisions.iter().zip(order) {
            let (label, score) = self.best(&decision.labels, decision.level);
            units[index].label = Some(self.labels[label].name.clone());
            units[index].confidence = probability(score);
            let target = match decision.level {
                LabelLevel::Main => None,
                LabelLevel::Head => {
                    units[index]
                        .attributes
                        .insert(STANCE.into(), if decision.attacks { "Against" } else { "For" }.into());
                    thesis
                }
                LabelLevel::Premise => Some(decision.target),
            };
            arguments.extend(target.map(|target| Argument {
                id: ids.next().expect("there is no last number"),
                premises: vec![units[index].id.clone()],
                conclusion: units[order[target]].id.clone(),
                kind: if decision.attacks { Kind::Attack } else { Kind::Support },
                confidence: probability(decision.link),
                ..Argument::default()
            }));
        }
        arguments
    }
}
