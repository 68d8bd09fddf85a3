//! The Argument Interchange Format, in three dialects: AIFdb's node sets, OVA2, and OVA3's xAIF.

mod graph;
mod markup;
mod write;

pub use write::{WRITER, XAIF_WRITER};

use super::input::{json, locate, place_with_wording};
use super::{Found, Reader, Source};
use crate::Result;
use crate::model::Id;
use crate::text::{Offsets, trim};
use graph::{Edge, Node, NodeSet};
use markup::Marked;
use serde::Deserialize;
use serde_json::Value;

pub const READER: Reader = Reader {
    name: "aif",
    detect: has_graph,
    read: |source, found| add(json::parse(source.text)?, None, "", source, found),
};
pub const OVA2_READER: Reader =
    Reader { name: "ova2", detect: |source| has_graph(source) && source.has_key(&["analysis"]), read: read_ova2 };
pub const XAIF_READER: Reader =
    Reader { name: "xaif", detect: |source| source.has_key(&["AIF", "aif"]), read: read_xaif };

fn has_graph(source: &Source) -> bool {
    source.has_key(&["nodes"]) && source.has_key(&["edges"])
}

#[derive(Deserialize)]
struct Xaif {
    #[serde(rename = "AIF", alias = "aif")]
    set: NodeSet,
    /// A string, or an object with one under `txt`.
    #[serde(default)]
    text: Value,
    #[serde(default, rename = "OVA")]
    editor: Value,
}

fn read_xaif(source: &Source, found: &mut Found) -> Result<()> {
    let Xaif { set, text, editor } = json::parse(source.text)?;
    let name = ["firstname", "surname"].map(|part| editor[part].as_str().unwrap_or_default()).join(" ");
    let annotator = if name == "Anon User" { "" } else { name.trim() };
    add(set, text.as_str().or(text["txt"].as_str()), annotator, source, found)
}

#[derive(Deserialize)]
struct Ova2 {
    nodes: Vec<Node>,
    edges: Vec<Ova2Edge>,
    #[serde(default)]
    participants: Vec<Value>,
    analysis: Value,
}

/// It holds copies of its two nodes.
#[derive(Deserialize)]
struct Ova2Edge {
    from: Ova2End,
    to: Ova2End,
}

#[derive(Deserialize)]
struct Ova2End {
    id: Id,
}

fn read_ova2(source: &Source, found: &mut Found) -> Result<()> {
    let Ova2 { nodes, edges, participants, analysis } = json::parse(source.text)?;
    let edges = edges.into_iter().map(|edge| Edge { from: edge.from.id, to: edge.to.id }).collect();
    let annotator = analysis["annotatorName"].as_str().unwrap_or_default().trim();
    add(
        NodeSet { nodes, edges, locutions: Vec::new(), participants },
        analysis["txt"].as_str(),
        annotator,
        source,
        found,
    )
}

/// The text is in the file's own `markup`, else in the `.txt` file beside it, if anywhere.
fn add(set: NodeSet, markup: Option<&str>, annotator: &str, source: &Source, found: &mut Found) -> Result<()> {
    let marked = markup.map(Marked::new).filter(|marked| !marked.text.trim().is_empty());
    let Marked { mut text, spans } = marked.unwrap_or_default();
    let anchors = if spans.is_empty() { Default::default() } else { set.anchors() };
    let mut annotation = graph::annotation(set);
    annotator.clone_into(&mut annotation.annotator);
    if text.is_empty() {
        text = source.companion()?.map_or("", |companion| companion.text).to_owned();
    }
    let text = Some(text).filter(|text| !text.trim().is_empty());
    if let Some(offsets) = text.as_deref().map(Offsets::new) {
        for unit in &mut annotation.units {
            let span = spans.get(&unit.id).or_else(|| spans.get(anchors.get(&unit.id)?));
            let bytes = span.map(|span| trim(offsets.text(), span.clone()));
            bytes
                .filter(|bytes| !bytes.is_empty())
                .into_iter()
                .for_each(|bytes| place_with_wording(unit, bytes, &offsets));
        }
        locate(&mut annotation.units, &offsets, found);
    }
    found.add(text, annotation);
    Ok(())
}
