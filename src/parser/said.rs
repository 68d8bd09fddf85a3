//! What a person's annotation says of each unit, in the network's terms.

use super::beliefs::Belief;
use super::manifest::{LabelLevel, Manifest, Shape};
use super::structure::stance;
use crate::model::{Annotation, Argument, Graph, Kind, Unit};

pub struct Said<'a> {
    /// Nothing if the model has no such label.
    pub label: Option<usize>,
    /// Itself, if it links to nothing, or if its link to the thesis is one that the decoder adds; nothing, if it links to
    /// a unit without a belief.
    pub target: Option<usize>,
    pub argument: Option<&'a Argument>,
    /// Of its link, or of its stance.
    pub kind: Option<Kind>,
    pub has_premises: bool,
}

/// `order` has the index in the annotation of each belief's unit.
pub fn of<'a>(work: &'a Annotation, order: &[usize], beliefs: &[Belief], manifest: &Manifest) -> Vec<Said<'a>> {
    let label = |unit: &Unit| manifest.label(unit.label.as_deref()?);
    let level = |unit: usize| label(&work.units[unit]).map(|label| manifest.labels[label].level);
    let mut places = vec![None; work.units.len()];
    order.iter().enumerate().for_each(|(at, &unit)| places[unit] = Some(at));
    let bare = |(at, unit): (usize, &Unit)| Said {
        label: label(unit),
        target: Some(at),
        argument: None,
        kind: stance(unit),
        has_premises: false,
    };
    let mut said: Vec<Said> = order.iter().map(|&unit| &work.units[unit]).enumerate().map(bare).collect();
    for link in Graph::new(work).links() {
        let Some(at) = places[link.premise].filter(|&at| said[at].argument.is_none()) else { continue };
        said[at].argument = Some(&work.arguments[link.argument]);
        said[at].kind = Some(work.arguments[link.argument].kind);
        let (is_premise, target) = (level(link.premise) == Some(LabelLevel::Premise), places[link.target]);
        let joins_paragraphs = match manifest.shape {
            Shape::Essay => !is_premise && level(link.target) == Some(LabelLevel::Main),
            _ => target.is_some_and(|target| beliefs[at].relation(target).is_none()),
        };
        if !joins_paragraphs {
            said[at].target = target;
            target.into_iter().for_each(|target| said[target].has_premises |= is_premise);
        }
    }
    said
}
