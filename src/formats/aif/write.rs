//! Writes a node set for each annotation, in a folder for each annotator.

use super::markup::mark;
use crate::Result;
use crate::formats::Writer;
use crate::formats::output::{Feature, Output};
use crate::model::{Annotation, Corpus, Kind};
use crate::text::Offsets;
use serde_json::{Value, json};

const LOSES: &[Feature] = &[
    Feature::RATINGS,
    Feature::DESCRIPTIONS,
    Feature::SEGMENTS,
    Feature::ROLES,
    Feature::SECONDS,
    Feature::ACCEPTED,
    Feature::LABELS,
    Feature::FRAGMENTS,
    Feature::IMPLICIT,
    Feature::UNIT_ATTRIBUTES,
    Feature::ARGUMENT_ATTRIBUTES,
    Feature::CONFIDENCES,
    Feature::OFFSETS,
];

pub const WRITER: Writer = Writer { name: "aif", loses: LOSES, write: |corpus, out| write(corpus, out, false) };
/// Its markup keeps the offsets.
pub const XAIF_WRITER: Writer =
    Writer { name: "xaif", loses: LOSES.split_at(LOSES.len() - 1).0, write: |corpus, out| write(corpus, out, true) };

fn write(corpus: &Corpus, out: &mut Output, extended: bool) -> Result<()> {
    for document in &corpus.documents {
        let offsets = document.offsets();
        out.count("Documents without an annotation, left out", document.annotations.is_empty().into());
        for annotation in &document.annotations {
            let path = out.path(document, Some(annotation));
            let mut file = node_set(annotation, offsets.as_ref(), out);
            if extended {
                let (text, unmarked) =
                    offsets.as_ref().map(|offsets| mark(offsets, &annotation.units)).unwrap_or_default();
                out.count("Overlapping units whose offsets are left out, to be found again from their words", unmarked);
                let editor = layout(&file, &annotation.annotator);
                ["schemefulfillments", "descriptorfulfillments"].into_iter().for_each(|key| file[key] = json!([]));
                file = json!({ "AIF": file, "text": text, "dialog": !annotation.dialogue.is_empty(), "OVA": editor });
            } else if let Some(text) = &document.text {
                out.add(format!("{path}.txt"), text.as_str())?;
            }
            out.add_json(path + ".json", &file)?;
        }
    }
    Ok(())
}

fn node_set(annotation: &Annotation, offsets: Option<&Offsets>, out: &mut Output) -> Value {
    let dialogue = |part: &str| annotation.dialogue.get(part).and_then(Value::as_array).cloned().unwrap_or_default();
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    for unit in &annotation.units {
        let wording = unit.attributes.get("wording").and_then(Value::as_str).or_else(|| unit.wording(offsets));
        nodes.push(json!({ "nodeID": unit.id, "text": wording.unwrap_or_default(), "type": "I" }));
    }
    for argument in &annotation.arguments {
        let (class, unnamed) = match argument.kind {
            Kind::Support => ("RA", "Default Inference"),
            Kind::Attack => ("CA", "Default Conflict"),
            Kind::Other => ("MA", "Default Rephrase"),
        };
        // A node's text is read as its scheme, so a mere label cannot stand there.
        let text = argument.scheme.as_deref().unwrap_or(unnamed);
        out.count(
            "Arguments whose label is left out",
            argument.label.as_deref().is_some_and(|label| label != text && label != class).into(),
        );
        nodes.push(json!({ "nodeID": argument.id, "text": text, "type": class }));
        let ends = argument
            .premises
            .iter()
            .map(|premise| (premise, &argument.id))
            .chain([(&argument.id, &argument.conclusion)]);
        edges.extend(ends.filter(|(_, to)| !to.is_empty()).map(|(from, to)| json!({ "fromID": from, "toID": to })));
    }
    nodes.extend(dialogue("nodes"));
    edges.extend(dialogue("edges"));
    for (number, edge) in (1..).zip(edges.iter_mut().filter_map(Value::as_object_mut)) {
        edge.insert("edgeID".into(), format!("{number}").into());
    }
    json!({ "nodes": nodes, "edges": edges, "locutions": dialogue("locutions"), "participants": dialogue("participants") })
}

/// OVA draws only what has a place, so each type of node gets a column.
fn layout(set: &Value, annotator: &str) -> Value {
    let all = |part: &str| set[part].as_array().into_iter().flatten();
    let mut rows = [0; 3];
    let place = |node: &Value| {
        let column = match node["type"].as_str() {
            Some("I") => 0,
            Some("RA" | "CA" | "MA") => 1,
            _ => 2,
        };
        rows[column] += 1;
        json!({ "nodeID": node["nodeID"], "visible": true, "x": 200 + 350 * column, "y": 120 * rows[column], "timestamp": "" })
    };
    let nodes: Vec<Value> = all("nodes").map(place).collect();
    let edges: Vec<Value> =
        all("edges").map(|e| json!({ "fromID": e["fromID"], "toID": e["toID"], "visible": true })).collect();
    json!({ "firstname": annotator, "surname": "", "url": "", "nodes": nodes, "edges": edges })
}
