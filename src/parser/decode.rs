//! From beliefs to an annotation: a tree in each paragraph, joined under the main thesis.

use super::beliefs::{Belief, Reading, likeliest, rounded, total};
use super::boundaries::highest;
use super::manifest::{LabelLevel, Manifest, Shape};
use super::structure::STANCE;
use crate::arborescence::{Choice, best_parents};
use crate::model::{Annotation, Argument, Kind};
use rustc_hash::FxHashSet;

/// Integers keep the search exact; a millionth of a nat is far below the network's own noise.
const PER_NAT: f64 = 1e6;
/// More than any reading can lose, so that a paragraph which may have one root has no more.
const ROOT_COST: f64 = 1e4;

/// Decides labels and links together. In an essay a unit that is a target is no main thesis, so `thesis`, if given, is no
/// target.
fn decide(manifest: &Manifest, beliefs: &[Belief], thesis: Option<usize>) -> Vec<Reading> {
    let mut choices = Vec::new();
    for (node, belief) in beliefs.iter().enumerate() {
        for &Reading { target, probability, .. } in &belief.readings {
            if target == node || ![node, target].map(Some).contains(&thesis) {
                let cost = if target == node && manifest.shape == Shape::Tree { ROOT_COST } else { 0.0 };
                choices.push(Choice { node, parent: target, score: ((probability.ln() - cost) * PER_NAT) as i64 });
            }
        }
    }
    let parents = best_parents(beliefs.len(), &choices);
    let targets: FxHashSet<usize> =
        (0..parents.len()).filter(|&unit| parents[unit] != unit).map(|unit| parents[unit]).collect();
    let reading = |(unit, belief): (usize, &Belief)| {
        let may_be_main = manifest.shape != Shape::Essay || !targets.contains(&unit);
        let fits = |reading: &Reading| {
            let is_main = manifest.labels[reading.label].level == LabelLevel::Main;
            reading.target == parents[unit] && if thesis == Some(unit) { is_main } else { !is_main || may_be_main }
        };
        likeliest(&belief.readings, fits).expect("a manifest has a label for each place in its shape")
    };
    beliefs.iter().enumerate().map(reading).collect()
}

/// Each unit's reading, and the main thesis that the paragraphs are joined under.
fn read(manifest: &Manifest, beliefs: &[Belief]) -> (Vec<Reading>, Option<usize>) {
    let is_main = |reading: &Reading| manifest.labels[reading.label].level == LabelLevel::Main;
    let mut readings = decide(manifest, beliefs, None);
    match manifest.shape {
        Shape::Forest => (readings, None),
        Shape::Essay => {
            if !readings.iter().any(is_main) {
                let (thesis, _) = highest(beliefs.iter().map(|belief| total(&belief.readings, is_main)).enumerate());
                readings = decide(manifest, beliefs, Some(thesis));
            }
            let thesis = readings.iter().position(is_main);
            (readings, thesis)
        }
        Shape::Tree => {
            let roots: Vec<usize> = (0..readings.len()).filter(|&unit| readings[unit].target == unit).collect();
            // A unit that is alone in its paragraph is a root for certain, which says nothing of the text.
            let merit = |unit: usize| readings[unit].probability * (1.0 - 1.0 / beliefs[unit].relations.len() as f64);
            let (thesis, _) = highest(roots.iter().rev().map(|&unit| (unit, merit(unit))));
            let premise = manifest.labels.iter().position(|label| label.level.may_link());
            for unit in roots.into_iter().filter(|&unit| unit != thesis) {
                let label = likeliest(&beliefs[unit].readings, |reading| !is_main(reading)).map(|own| own.label);
                readings[unit].label = label.or(premise).expect("a manifest has a label that may link");
            }
            (readings, Some(thesis))
        }
    }
}

/// Labels `work.units[order[i]]` by the `i`th belief. Gives each link's two beliefs, and an argument with an unused id.
pub fn decode(
    manifest: &Manifest,
    beliefs: &[Belief],
    work: &mut Annotation,
    order: &[usize],
) -> Vec<(usize, usize, Argument)> {
    let (readings, thesis) = read(manifest, beliefs);
    let Annotation { units, arguments, .. } = work;
    let taken: FxHashSet<String> =
        units.iter().map(|unit| &unit.id).chain(arguments.iter().map(|argument| &argument.id)).cloned().collect();
    let mut ids = (1..).map(|number| format!("r{number}")).filter(|id| !taken.contains(id));
    let mut links = Vec::new();
    for (at, (reading, belief)) in readings.iter().zip(beliefs).enumerate() {
        let (label, unit) = (&manifest.labels[reading.label], &mut units[order[at]]);
        let relation = belief.relation(reading.target).expect("a reading's target is among the nearest");
        let (kind, stance) = if relation.attacks > 0.5 { (Kind::Attack, "Against") } else { (Kind::Support, "For") };
        let is_joined =
            reading.target == at && thesis.is_some_and(|thesis| thesis != at) && label.level != LabelLevel::Main;
        let is_same_place = |other: &Reading| {
            other.target == reading.target
                && (manifest.shape != Shape::Essay || manifest.labels[other.label].level == label.level)
        };
        let is_relabelled = is_joined && label.level == LabelLevel::Premise;
        let is_same_label = |other: &Reading| other.label == reading.label || (is_relabelled && other.target == at);
        unit.label = Some(label.name.clone());
        unit.confidence = Some(rounded(total(&belief.readings, is_same_label)));
        if label.level == LabelLevel::Head {
            unit.attributes.insert(STANCE.into(), stance.into());
        }
        let Some(target) = (if is_joined { thesis } else { Some(reading.target).filter(|&to| to != at) }) else {
            continue;
        };
        let argument = Argument {
            id: ids.next().expect("there is no last number"),
            premises: vec![unit.id.clone()],
            conclusion: units[order[target]].id.clone(),
            kind,
            confidence: Some(rounded(total(&belief.readings, is_same_place))),
            ..Argument::default()
        };
        links.push((at, target, argument));
    }
    links
}
