//! Graphviz's DOT, for drawing: a file for each annotation. It cannot be read back.

use super::Writer;
use super::output::{Feature, Output};
use crate::Result;
use crate::model::{Annotation, Corpus, Graph, Kind, Node};
use crate::text::Offsets;

pub const WRITER: Writer = Writer {
    name: "dot",
    loses: &[
        Feature::RATINGS,
        Feature::ACCEPTED,
        Feature::DIALOGUE,
        Feature::UNIT_ATTRIBUTES,
        Feature::ARGUMENT_ATTRIBUTES,
        Feature::CONFIDENCES,
    ],
    write,
};

/// Characters in a line of a node.
const WIDTH: usize = 40;

/// A quoted string that Graphviz shows as it is, wrapped at spaces.
fn quoted(lines: &[&str]) -> String {
    let mut wrapped: Vec<String> = Vec::new();
    for line in lines.iter().filter(|line| !line.trim().is_empty()) {
        wrapped.push(String::new());
        for word in line.split_whitespace() {
            match wrapped
                .last_mut()
                .filter(|open| open.is_empty() || open.chars().count() + word.chars().count() < WIDTH)
            {
                Some(open) => open.extend([if open.is_empty() { "" } else { " " }, word]),
                None => wrapped.push(word.to_owned()),
            }
        }
    }
    let escaped: Vec<String> =
        wrapped.iter().map(|line| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")).collect();
    format!("\"{}\"", escaped.join("\\n"))
}

fn drawing(title: &str, annotation: &Annotation, offsets: Option<&Offsets>) -> String {
    let mut lines = vec![
        format!("label={}", quoted(&[title, &annotation.annotator])),
        "rankdir=BT".into(),
        "node [shape=box]".into(),
    ];
    for (index, unit) in annotation.units.iter().enumerate() {
        let heading = format!("{} {}", unit.id, unit.label.as_deref().unwrap_or_default());
        lines.push(format!("u{index} [label={}]", quoted(&[&heading, unit.wording(offsets).unwrap_or_default()])));
    }
    let graph = Graph::new(annotation);
    for (index, argument) in annotation.arguments.iter().enumerate() {
        let style = match argument.kind {
            Kind::Support => "color=darkgreen",
            Kind::Attack => "color=firebrick, style=dashed",
            Kind::Other => "color=gray40, style=dotted",
        };
        let name = argument.scheme.as_deref().or(argument.label.as_deref()).unwrap_or(argument.kind.name());
        lines.push(format!("a{index} [shape=ellipse, label={}, {style}]", quoted(&[name])));
        lines.extend(graph.premises(index).map(|premise| format!("u{premise} -> a{index} [arrowhead=none, {style}]")));
        lines.extend(graph.node(&argument.conclusion).map(|conclusion| match conclusion {
            Node::Unit(unit) => format!("a{index} -> u{unit} [{style}]"),
            Node::Argument(attacked) => format!("a{index} -> a{attacked} [{style}]"),
        }));
    }
    format!("digraph {{\n  {};\n}}\n", lines.join(";\n  "))
}

fn write(corpus: &Corpus, out: &mut Output) -> Result<()> {
    out.count("Documents whose offsets, and whose text outside the units, are left out", corpus.documents.len());
    for document in &corpus.documents {
        let offsets = document.offsets();
        for annotation in &document.annotations {
            let path = out.path(document, Some(annotation));
            out.add(path + ".dot", drawing(&document.id, annotation, offsets.as_ref()))?;
        }
    }
    Ok(())
}
