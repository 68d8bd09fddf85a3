//! The XML of the argumentative microtexts (Peldszus and Stede 2015).
//!
//! Text segments (`edu`) ground units (`adu`) through `seg` edges, directly or by way of a `joint`. Every other edge is
//! an argument, except that `add` gives another edge one more premise.

use super::input::xml::{self, required};
use super::{Found, Reader, Source};
use crate::Result;
use crate::model::{Annotation, Argument, Span, Unit};
use crate::text::{Finder, Offsets};
use roxmltree::Node;
use rustc_hash::FxHashMap;
use std::ops::Range;

pub const READER: Reader = Reader { name: "arggraph", detect, read };

fn detect(source: &Source) -> bool {
    source.looks_like_xml() && source.text.contains("<arggraph")
}

struct Segment<'a> {
    id: &'a str,
    text: &'a str,
    /// In bytes; an implicit segment has none.
    place: Option<Range<usize>>,
}

struct Edge<'a> {
    id: &'a str,
    source: &'a str,
    target: &'a str,
    kind: &'a str,
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let tree = xml::parse(source.text)?;
    let root = tree.root_element();
    if !root.has_tag_name("arggraph") {
        return Err(xml::fault(root, "the root element is not <arggraph>"));
    }
    let named = |name: &'static str| root.children().filter(move |node| node.has_tag_name(name));
    // A translated file has each segment twice, and the translation comes second.
    let language = named("edu").next_back().and_then(|node| node.attribute("lang"));
    let (edus, originals): (Vec<_>, Vec<_>) = named("edu").partition(|node| node.attribute("lang") == language);
    found.count("Files in two languages, of which the second was read", (!originals.is_empty()).into());

    let (mut text, mut segments) = joined(&edus)?;
    if let Some(companion) = source.companion()? {
        match relocate(&mut segments, companion.text) {
            Some(()) => text = companion.text.to_owned(),
            None => found.count("Text files left out, as the XML's segments are not all in them", 1),
        }
    }
    let edge = |node| {
        let [id, source, target, kind] = ["id", "src", "trg", "type"].map(|name| required(node, name));
        Ok(Edge { id: id?, source: source?, target: target?, kind: kind? })
    };
    let edges = named("edge").map(edge).collect::<Result<Vec<_>>>()?;
    let units = units(named("adu"), &segments, &edges, &text)?;
    let annotation = Annotation { units, arguments: arguments(&edges), ..Annotation::default() };
    let meta = root.attributes().filter(|attribute| attribute.name() != "id");
    let document = found.add(Some(text), annotation);
    document.language = language.map(str::to_owned);
    document.meta = meta.map(|attribute| (attribute.name().to_owned(), attribute.value().into())).collect();
    Ok(())
}

/// The text that the explicit segments make, with a space between each two.
fn joined<'a>(edus: &[Node<'a, '_>]) -> Result<(String, Vec<Segment<'a>>)> {
    let (mut whole, mut segments) = (String::new(), Vec::new());
    for &edu in edus {
        let text = edu.text().unwrap_or_default().trim();
        let place = (edu.attribute("implicit") != Some("true")).then(|| {
            whole.push_str(if whole.is_empty() { "" } else { " " });
            whole.push_str(text);
            whole.len() - text.len()..whole.len()
        });
        segments.push(Segment { id: required(edu, "id")?, text, place });
    }
    Ok((whole, segments))
}

/// Moves the explicit segments to their places in `text`, if all of them are there in order.
fn relocate(segments: &mut [Segment], text: &str) -> Option<()> {
    let finder = Finder::new(text);
    let mut places: Vec<Range<usize>> = Vec::new();
    for segment in segments.iter().filter(|segment| segment.place.is_some()) {
        places.push(finder.find(segment.text, places.last().map_or(0, |place| place.end))?);
    }
    segments.iter_mut().filter_map(|segment| segment.place.as_mut()).zip(places).for_each(|(old, new)| *old = new);
    Some(())
}

fn units<'a>(
    adus: impl Iterator<Item = Node<'a, 'a>>,
    segments: &[Segment],
    edges: &[Edge],
    text: &str,
) -> Result<Vec<Unit>> {
    let parents: FxHashMap<&str, &str> =
        edges.iter().filter(|e| e.kind == "seg").map(|e| (e.source, e.target)).collect();
    let mut grounds: FxHashMap<&str, Vec<&Segment>> = FxHashMap::default();
    for segment in segments {
        if let Some(parent) = parents.get(segment.id) {
            grounds.entry(parents.get(parent).unwrap_or(parent)).or_default().push(segment);
        }
    }
    let offsets = Offsets::new(text);
    let unit = |adu: Node| {
        let id = required(adu, "id")?;
        let Some(segments) = grounds.get(id) else {
            return Err(xml::fault(adu, format!("no “seg” edge gives the unit {id} any text")));
        };
        let mut places: Vec<Range<usize>> = segments.iter().filter_map(|segment| segment.place.clone()).collect();
        places.dedup_by(|next, open| {
            let adjacent = text[open.end..next.start].trim().is_empty();
            open.end = if adjacent { next.end } else { open.end };
            adjacent
        });
        let pieces: Vec<Span> = places.into_iter().map(|place| offsets.span(place)).collect();
        let own_text = pieces.is_empty().then(|| segments.iter().map(|s| s.text).collect::<Vec<_>>().join(" "));
        let label = adu.attribute("type").map(str::to_owned);
        Ok(Unit { label, implicit: own_text.is_some(), text: own_text, ..Unit::over(id, &pieces) })
    };
    adus.map(unit).collect()
}

fn arguments(edges: &[Edge]) -> Vec<Argument> {
    let added: FxHashMap<&str, &str> = edges.iter().filter(|e| e.kind == "add").map(|e| (e.id, e.target)).collect();
    // An edge to an `add` edge is one to the argument that this adds to. The bound only stops a loop of them.
    let resolve = |id| std::iter::successors(Some(id), |id| added.get(id).copied()).take(64).last().unwrap_or(id);
    let argument = |edge: &Edge| Argument::named(edge.id, vec![edge.source.to_owned()], "", edge.kind);
    let mut arguments: Vec<Argument> = Vec::new();
    let mut positions: FxHashMap<&str, usize> = FxHashMap::default();
    let (additions, plain): (Vec<_>, Vec<_>) = edges.iter().filter(|e| e.kind != "seg").partition(|e| e.kind == "add");
    for edge in plain.into_iter().chain(additions) {
        let target = resolve(edge.target);
        match positions.get(target).filter(|_| edge.kind == "add") {
            Some(&position) => arguments[position].premises.push(edge.source.to_owned()),
            None => {
                positions.insert(edge.id, arguments.len());
                arguments.push(Argument { conclusion: target.to_owned(), ..argument(edge) });
            }
        }
    }
    arguments
}
