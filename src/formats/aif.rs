//! AIFdb's JSON: information nodes are units, scheme nodes are arguments, and the rest is dialogue.

use super::json::{self, Id};
use super::{Format, Found, Source};
use crate::Result;
use crate::model::{Annotation, Argument, Document, Kind, Unit, scheme_key};
use crate::text::{Finder, Offsets};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

pub const FORMAT: Format = Format { name: "aif", detect, read };

fn detect(source: &Source) -> bool {
    source.has_key("nodes") && source.has_key("edges")
}

#[derive(Deserialize)]
struct NodeSet {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    #[serde(default)]
    locutions: Vec<Value>,
}

#[derive(Deserialize)]
struct Node {
    #[serde(rename = "nodeID")]
    id: Id,
    text: Option<String>,
    #[serde(rename = "type")]
    class: String,
    scheme: Option<String>,
}

#[derive(Deserialize)]
struct Edge {
    #[serde(rename = "fromID")]
    from: Id,
    #[serde(rename = "toID")]
    to: Id,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Layer {
    Unit,
    Scheme(Kind),
    Dialogue,
}

impl Node {
    fn layer(&self) -> Layer {
        match self.class.as_str() {
            "I" => Layer::Unit,
            "RA" => Layer::Scheme(Kind::Support),
            "CA" => Layer::Scheme(Kind::Attack),
            "MA" | "PA" => Layer::Scheme(Kind::Other),
            _ => Layer::Dialogue,
        }
    }
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let mut annotation = annotation(json::parse(source.text)?);
    let text = source.companion()?.map(|companion| companion.text.into_owned()).filter(|text| !text.trim().is_empty());
    if let Some(text) = &text {
        found.count("units were not found in their text, and have no offsets", locate(&mut annotation.units, text));
    }
    found.documents.push(Document { text, annotations: vec![annotation], ..Document::default() });
    Ok(())
}

fn annotation(set: NodeSet) -> Annotation {
    let layers: FxHashMap<&Id, Layer> = set.nodes.iter().map(|node| (&node.id, node.layer())).collect();
    let mut annotation = Annotation::default();
    // The premises and the conclusions of each scheme node.
    let mut ends: FxHashMap<&Id, [Vec<String>; 2]> = FxHashMap::default();
    let (mut dialogue_nodes, mut dialogue_edges, mut bare) = (Vec::new(), Vec::new(), Vec::new());
    for Edge { from, to } in &set.edges {
        match (layers.get(from), layers.get(to)) {
            (Some(Layer::Dialogue), Some(_)) | (Some(_), Some(Layer::Dialogue)) => {
                dialogue_edges.push(json!({ "fromID": from.0, "toID": to.0 }));
            }
            (Some(Layer::Scheme(_)), _) => ends.entry(from).or_default()[1].push(to.0.clone()),
            (_, Some(Layer::Scheme(_))) => ends.entry(to).or_default()[0].push(from.0.clone()),
            // Straight from unit to unit, or with a missing end: kept for the rules to judge.
            _ => bare.push(Argument::named(format!("edge{}", bare.len() + 1), vec![from.0.clone()], &to.0, "")),
        }
    }
    for node in &set.nodes {
        match (node.layer(), ends.get(&node.id)) {
            (Layer::Unit, _) => annotation.units.push(Unit { text: node.text.clone(), ..Unit::over(&node.id.0, &[]) }),
            (Layer::Scheme(kind), Some(ends)) => annotation.arguments.extend(arguments(node, kind, ends)),
            _ => dialogue_nodes.push(json!({ "nodeID": node.id.0, "text": node.text, "type": node.class })),
        }
    }
    annotation.arguments.append(&mut bare);
    let dialogue = [("nodes", dialogue_nodes), ("edges", dialogue_edges), ("locutions", set.locutions)];
    let kept = dialogue.into_iter().filter(|(_, values)| !values.is_empty());
    annotation.dialogue = kept.map(|(name, values)| (name.to_owned(), values.into())).collect();
    annotation
}

/// One argument for each conclusion of a scheme node; if it has none, one with a loose end.
fn arguments(node: &Node, kind: Kind, [premises, conclusions]: &[Vec<String>; 2]) -> Vec<Argument> {
    let scheme = [&node.text, &node.scheme].into_iter().flatten().find(|name| scheme_key(name).is_some());
    let argument = |index: usize| Argument {
        id: if index == 0 { node.id.0.clone() } else { format!("{}.{}", node.id.0, index + 1) },
        premises: premises.clone(),
        conclusion: conclusions.get(index).cloned().unwrap_or_default(),
        kind,
        label: node.text.clone(),
        scheme: scheme.cloned(),
        ..Argument::default()
    };
    (0..conclusions.len().max(1)).map(argument).collect()
}

/// Gives units their offsets, and counts those that are not in the text. Units with the same words take successive
/// occurrences. Where the node's wording is not quite the text's, it moves to the attribute `wording`.
fn locate(units: &mut [Unit], text: &str) -> usize {
    let (finder, offsets) = (Finder::new(text), Offsets::new(text));
    let mut searched: FxHashMap<String, usize> = FxHashMap::default();
    for unit in units.iter_mut() {
        let Some(wording) = unit.text.clone() else { continue };
        let from = searched.entry(wording.clone()).or_default();
        let Some(bytes) = finder.find(&wording, *from).or_else(|| finder.find(&wording, 0)) else { continue };
        *from = bytes.end;
        unit.place(&[offsets.span(bytes.clone())]);
        if unit.quote_matches(&offsets) == Some(false) {
            unit.text = Some(text[bytes].to_owned());
            unit.attributes.insert("wording".into(), wording.into());
        }
    }
    units.iter().filter(|unit| unit.span().is_none()).count()
}
