//! An annotation reduced to what the parser predicts: for each unit a label, one target and one kind.

use super::manifest::{LabelLevel, Manifest};
use crate::model::{Annotation, Document, Graph, Kind, Role, Unit};
use crate::text::{Offsets, trim};
use crate::{ErrorCode, Result};
use std::ops::Range;

/// In the essay scheme this attribute, and no link, attaches a claim to the major claim.
pub const STANCE: &str = "Stance";

pub fn stance(unit: &Unit) -> Option<Kind> {
    unit.attributes.get(STANCE)?.as_str().map(Kind::of_name)
}

pub struct StructureUnit<'a> {
    pub bytes: Range<usize>,
    pub label: &'a str,
    /// An index into the structure's units. A unit with a stance has none.
    pub target: Option<usize>,
    /// The kind of its link, or of its stance.
    pub kind: Option<Kind>,
    pub scheme: Option<&'a str>,
    /// Of its label and of its link, as the parser gives them.
    pub confidences: [Option<f64>; 2],
}

/// The units that have a place in the text, in text order.
pub struct Structure<'a> {
    pub units: Vec<StructureUnit<'a>>,
}

impl<'a> Structure<'a> {
    pub fn new(annotation: &'a Annotation, offsets: &Offsets) -> Self {
        let placed = placed_units(annotation, offsets);
        let mut positions = vec![None; annotation.units.len()];
        let mut units = Vec::new();
        for (index, bytes) in placed {
            let unit = &annotation.units[index];
            positions[index] = Some(units.len());
            units.push(StructureUnit {
                bytes,
                label: unit.label.as_deref().unwrap_or_default(),
                target: None,
                kind: stance(unit),
                scheme: None,
                confidences: [unit.confidence, None],
            });
        }
        for link in Graph::new(annotation).links() {
            if let Some(unit) = positions[link.premise].map(|at| &mut units[at]).filter(|unit| unit.kind.is_none()) {
                unit.confidences[1] = annotation.arguments[link.argument].confidence;
                unit.scheme = annotation.arguments[link.argument].scheme.as_deref();
                unit.target = positions[link.target];
                unit.kind = Some(annotation.arguments[link.argument].kind);
            }
        }
        Self { units }
    }

    /// Gives the units the model's labels: by name if it has them all, and otherwise by their place in the graph.
    pub fn relabel(&mut self, manifest: &'a Manifest) {
        let named = |level| manifest.labels.iter().find(|label| label.level == level).map(|label| label.name.as_str());
        let is_known = self.units.iter().all(|unit| manifest.label(unit.label).is_some());
        let is_root: Vec<bool> = self.units.iter().map(|unit| unit.kind.is_none()).collect();
        for (at, unit) in self.units.iter_mut().enumerate() {
            let is_head = !is_root[at] && unit.target.is_none_or(|target| is_root[target]);
            let by_place = match named(LabelLevel::Head).filter(|_| is_head) {
                None => named(if is_root[at] { LabelLevel::Main } else { LabelLevel::Premise }),
                head => head,
            };
            let by_name = manifest.label(unit.label).map(|label| manifest.labels[label].name.as_str());
            unit.label = (if is_known { by_name } else { by_place.or(by_name) }).unwrap_or(unit.label);
            // A head's link to the thesis is its stance.
            unit.target = unit.target.filter(|_| !is_head || Some(unit.label) != named(LabelLevel::Head));
        }
    }
}

/// The index and the bytes, without white space at the edges, of each unit that covers some text; in text order.
pub fn placed_units(annotation: &Annotation, offsets: &Offsets) -> Vec<(usize, Range<usize>)> {
    let mut placed: Vec<_> = (annotation.units.iter().enumerate())
        .filter_map(|(index, unit)| Some((index, trim(offsets.text(), offsets.bytes(unit.span()?)?))))
        .filter(|(_, bytes)| !bytes.is_empty())
        .collect();
    placed.sort_by_key(|(_, bytes)| (bytes.start, bytes.end));
    placed
}

pub fn text_of(document: &Document) -> Result<Offsets<'_>> {
    let missing = || ErrorCode::InvalidArgument.because(format!("document \"{}\" has no text to parse", document.id));
    document.offsets().ok_or_else(missing)
}

/// The annotation to learn from, take units from or score against: the gold one, else the consensus, else the first.
pub fn reference(document: &Document) -> Result<(Offsets<'_>, &Annotation)> {
    let by_role = |role| document.annotations.iter().find(|annotation| annotation.role == role);
    let annotation = [Role::Gold, Role::Consensus, Role::Human, Role::Model].into_iter().find_map(by_role);
    let missing = || ErrorCode::InvalidArgument.because(format!("document \"{}\" has no annotation", document.id));
    Ok((text_of(document)?, annotation.ok_or_else(missing)?))
}
