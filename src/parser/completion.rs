//! Completes a half-made annotation: what the person has decided stays, and steers the rest.

use super::beliefs::{Belief, normalise};
use super::decode::decode;
use super::manifest::Manifest;
use super::said;
use super::structure::{STANCE, stance};
use crate::model::{Annotation, Graph};
use petgraph::unionfind::UnionFind;

/// What is left of a reading that contradicts the person. It is not zero, so that contradictory work still decodes.
const OVERRULED: f64 = 1e-30;

/// `order` has the index in the annotation of each belief's unit.
pub fn complete(manifest: &Manifest, mut beliefs: Vec<Belief>, work: &Annotation, order: &[usize]) -> Annotation {
    let said = said::of(work, order, &beliefs, manifest);
    for (belief, said) in beliefs.iter_mut().zip(&said) {
        for reading in &mut belief.readings {
            let labels = said.label.is_some_and(|label| label != reading.label);
            let links = said.kind.is_some() && said.target != Some(reading.target);
            reading.probability *= OVERRULED.powi(i32::from(labels) + i32::from(links));
            reading.probability = reading.probability.max(f64::MIN_POSITIVE);
        }
        normalise(&mut belief.readings);
    }
    let (mut whole, mut parsed) = (work.clone(), work.clone());
    let links = decode(manifest, &beliefs, &mut parsed, order);
    for (&index, said) in order.iter().zip(&said) {
        let (unit, guess) = (&mut whole.units[index], &parsed.units[index]);
        if unit.label.is_none() {
            (unit.label, unit.confidence) = (guess.label.clone(), guess.confidence);
        }
        if said.kind.is_none() && stance(guess).is_some() {
            unit.attributes.insert(STANCE.into(), guess.attributes[STANCE].clone());
        }
    }
    // A unit that links to nothing heads its part of the graph, so a link from it into that part would close a cycle.
    let mut parts = UnionFind::<usize>::new(work.units.len());
    for link in Graph::new(work).links() {
        parts.union(link.premise, link.target);
    }
    let new =
        links.into_iter().filter(|(from, to, _)| said[*from].kind.is_none() && parts.union(order[*from], order[*to]));
    whole.arguments.extend(new.map(|(_, _, argument)| argument));
    whole
}
