//! AIF's nodes and edges: information nodes are units, scheme nodes are arguments, and the rest is dialogue.

use crate::model::{Annotation, Argument, Id, Kind, Unit, or_default, scheme_key};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct NodeSet {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    #[serde(default, deserialize_with = "or_default")]
    pub locutions: Vec<Value>,
    #[serde(default, deserialize_with = "or_default")]
    pub participants: Vec<Value>,
}

#[derive(Deserialize)]
pub struct Node {
    #[serde(rename = "nodeID", alias = "id")]
    pub id: Id,
    text: Option<String>,
    #[serde(rename = "type")]
    class: String,
    scheme: Option<Id>,
    #[serde(default, rename = "majorClaim")]
    is_major: bool,
}

#[derive(Deserialize)]
pub struct Edge {
    #[serde(rename = "fromID")]
    pub from: Id,
    #[serde(rename = "toID")]
    pub to: Id,
}

impl NodeSet {
    /// For each unit that is anchored in dialogue, the locution that asserts it: L → YA → I.
    pub fn anchors(&self) -> FxHashMap<String, String> {
        let classes: FxHashMap<&Id, &str> = self.nodes.iter().map(|node| (&node.id, node.class.as_str())).collect();
        let is =
            |edge: &Edge, ends: [&str; 2]| [&edge.from, &edge.to].map(|id| classes.get(id).copied()) == ends.map(Some);
        let speakers: FxHashMap<&Id, &Id> =
            self.edges.iter().filter(|edge| is(edge, ["L", "YA"])).map(|edge| (&edge.to, &edge.from)).collect();
        self.edges
            .iter()
            .filter(|edge| is(edge, ["YA", "I"]))
            .filter_map(|edge| Some((edge.to.0.clone(), speakers.get(&edge.from)?.0.clone())))
            .collect()
    }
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

pub fn annotation(set: NodeSet) -> Annotation {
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
            (Layer::Unit, _) => {
                let label = node.is_major.then(|| "MajorClaim".to_owned());
                annotation.units.push(Unit { text: node.text.clone(), label, ..Unit::over(&node.id.0, &[]) });
            }
            (Layer::Scheme(kind), Some(ends)) => annotation.arguments.extend(arguments(node, kind, ends)),
            _ => dialogue_nodes.push(json!({ "nodeID": node.id.0, "text": node.text, "type": node.class })),
        }
    }
    annotation.arguments.append(&mut bare);
    let dialogue = [
        ("nodes", dialogue_nodes),
        ("edges", dialogue_edges),
        ("locutions", set.locutions),
        ("participants", set.participants),
    ];
    let kept = dialogue.into_iter().filter(|(_, values)| !values.is_empty());
    annotation.dialogue = kept.map(|(name, values)| (name.to_owned(), values.into())).collect();
    annotation
}

/// One argument for each conclusion of a scheme node; if it has none, one with a loose end.
fn arguments(node: &Node, kind: Kind, [premises, conclusions]: &[Vec<String>; 2]) -> Vec<Argument> {
    // OVA's `scheme` is a number from its own database.
    let named = node.scheme.as_ref().map(|scheme| &scheme.0).filter(|scheme| scheme.parse::<u32>().is_err());
    let scheme = [node.text.as_ref(), named].into_iter().flatten().find(|name| scheme_key(name).is_some());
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
