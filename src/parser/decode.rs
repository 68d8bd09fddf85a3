//! From beliefs to an annotation: a tree in each paragraph, joined under the main thesis.

use super::beliefs::{Belief, Reading, likeliest, rounded, total};
use super::boundaries::highest;
use super::manifest::{LabelLevel, ModelLabel};
use super::structure::STANCE;
use crate::arborescence::{Choice, best_parents};
use crate::model::{Argument, Kind, Unit};
use rustc_hash::FxHashSet;

/// Decides labels and links together. A unit that is a target is no main thesis, so `thesis`, if given, is no target.
fn decide(labels: &[ModelLabel], beliefs: &[Belief], thesis: Option<usize>) -> Vec<Reading> {
    let mut choices = Vec::new();
    for (node, belief) in beliefs.iter().enumerate() {
        let allowed = belief
            .readings
            .iter()
            .filter(|reading| reading.target == node || ![node, reading.target].map(Some).contains(&thesis));
        // Integers keep the search exact; a millionth of a nat is far below the network's own noise.
        choices.extend(allowed.map(|reading| Choice {
            node,
            parent: reading.target,
            score: (reading.probability.ln() * 1e6) as i64,
        }));
    }
    let parents = best_parents(beliefs.len(), &choices);
    let targets: FxHashSet<usize> =
        (0..parents.len()).filter(|&unit| parents[unit] != unit).map(|unit| parents[unit]).collect();
    let reading = |(unit, belief): (usize, &Belief)| {
        let fits = |reading: &Reading| {
            let is_main = labels[reading.label].level == LabelLevel::Main;
            reading.target == parents[unit]
                && if thesis == Some(unit) { is_main } else { !(is_main && targets.contains(&unit)) }
        };
        likeliest(&belief.readings, fits).expect("a manifest has a label of each level")
    };
    beliefs.iter().enumerate().map(reading).collect()
}

/// Labels `units[order[i]]` by the `i`th belief, and gives the arguments. If no unit is read as a main thesis, the one
/// that is likeliest to be one becomes it.
pub fn decode(labels: &[ModelLabel], beliefs: &[Belief], units: &mut [Unit], order: &[usize]) -> Vec<Argument> {
    let is_main = |reading: &Reading| labels[reading.label].level == LabelLevel::Main;
    let mut readings = decide(labels, beliefs, None);
    if !readings.iter().any(is_main) {
        let (thesis, _) = highest(beliefs.iter().map(|belief| total(&belief.readings, is_main)).enumerate());
        readings = decide(labels, beliefs, Some(thesis));
    }
    let thesis = readings.iter().position(is_main);
    let taken: FxHashSet<String> = units.iter().map(|unit| unit.id.clone()).collect();
    let mut ids = (1..).map(|number| format!("r{number}")).filter(|id| !taken.contains(id));
    let mut arguments = Vec::new();
    for ((reading, belief), &index) in readings.iter().zip(beliefs).zip(order) {
        let (ModelLabel { name, level }, attacks) = (&labels[reading.label], belief.attacks > 0.5);
        units[index].label = Some(name.clone());
        units[index].confidence = Some(rounded(total(&belief.readings, |other| other.label == reading.label)));
        let target = match level {
            LabelLevel::Main => None,
            LabelLevel::Head => {
                units[index].attributes.insert(STANCE.into(), if attacks { "Against" } else { "For" }.into());
                thesis
            }
            LabelLevel::Premise => Some(reading.target),
        };
        let is_same_link = |other: &Reading| other.target == reading.target && labels[other.label].level == *level;
        arguments.extend(target.map(|target| Argument {
            id: ids.next().expect("there is no last number"),
            premises: vec![units[index].id.clone()],
            conclusion: units[order[target]].id.clone(),
            kind: if attacks { Kind::Attack } else { Kind::Support },
            confidence: Some(rounded(total(&belief.readings, is_same_link))),
            ..Argument::default()
        }));
    }
    arguments
}
