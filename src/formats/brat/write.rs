//! Writes a folder for each annotator.

use super::standoff::is_numbered_id;
use crate::Result;
use crate::formats::Writer;
use crate::formats::output::{Feature, Output, relation_name};
use crate::model::{Annotation, Attributes, Corpus, Graph, Span};
use crate::text::{Offsets, lines};
use serde_json::Value;

pub const WRITER: Writer = Writer {
    name: "brat",
    loses: &[
        Feature::RATINGS,
        Feature::DESCRIPTIONS,
        Feature::SEGMENTS,
        Feature::ROLES,
        Feature::SECONDS,
        Feature::ACCEPTED,
        Feature::DIALOGUE,
        Feature::PLACELESS,
        Feature::IMPLICIT,
        Feature::CONFIDENCES,
        Feature::LINKED,
        Feature::UNDERCUTS,
        Feature::RELATION_DETAILS,
    ],
    write,
};

const NOTES: &str = "AnnotatorNotes";

fn write(corpus: &Corpus, out: &mut Output) -> Result<()> {
    for document in &corpus.documents {
        let Some(offsets) = document.offsets() else {
            out.count("Documents without a text, left out", 1);
            continue;
        };
        if document.annotations.is_empty() {
            let path = out.path(document, None);
            out.add(path + ".txt", offsets.text())?;
        }
        for annotation in &document.annotations {
            let (path, lines) = (out.path(document, Some(annotation)), standoff(annotation, &offsets, out));
            out.add(format!("{path}.txt"), offsets.text())?;
            out.add(format!("{path}.ann"), lines.iter().flat_map(|line| [line, "\n"]).collect::<String>())?;
        }
    }
    Ok(())
}

/// brat's names hold no white space.
fn word(name: &str, out: &mut Output) -> String {
    let word = name.trim().replace(|c: char| c.is_whitespace() || matches!(c, ';' | ':'), "_");
    out.count("Names and values in which a space, “;” or “:” became “_”", (word != name).into());
    if word.is_empty() { "_".into() } else { word }
}

/// An entry is one line, so a span is cut into fragments at its line breaks, as brat itself does.
fn fragments(span: Span, offsets: &Offsets) -> Vec<Span> {
    let Some(bytes) = offsets.bytes(span) else { return vec![span] };
    let pieces = lines(&offsets.text()[bytes.clone()]).filter(|line| !line.is_empty());
    let pieces: Vec<Span> = pieces.map(|line| offsets.span(bytes.start + line.start..bytes.start + line.end)).collect();
    if pieces.is_empty() { vec![span] } else { pieces }
}

fn standoff(annotation: &Annotation, offsets: &Offsets, out: &mut Output) -> Vec<String> {
    let Annotation { units, arguments, .. } = annotation;
    // Ids are kept only if all of them are brat's, so that no new one can clash.
    let is_own =
        |id: &str, letter| id.starts_with(letter) && is_numbered_id(id) && id.chars().all(char::is_alphanumeric);
    let keeps_ids = units.iter().all(|u| is_own(&u.id, 'T'))
        && arguments.iter().all(|a| is_own(&a.id, 'R') && a.premises.len() == 1);
    let unit_id = |index: usize| if keeps_ids { units[index].id.clone() } else { format!("T{}", index + 1) };
    let mut lines = Vec::new();
    let mut owners: Vec<(String, &Attributes)> = Vec::new();
    for (index, unit) in units.iter().enumerate().filter(|(_, unit)| unit.span().is_some()) {
        let pieces: Vec<Span> = unit.pieces().flat_map(|piece| fragments(piece, offsets)).collect();
        let places: Vec<String> =
            pieces.iter().map(|&piece| offsets.points(piece)).map(|[start, end]| format!("{start} {end}")).collect();
        let slices: Vec<&str> = pieces.iter().filter_map(|&piece| offsets.slice(piece)).collect();
        // A wrong quote is kept, for the rules to find again.
        let quote =
            unit.text.clone().filter(|_| unit.quote_matches(offsets) != Some(true)).unwrap_or_else(|| slices.join(" "));
        out.count("Units without a label, written as “Unit”", unit.label.is_none().into());
        let label = word(unit.label.as_deref().unwrap_or("Unit"), out);
        lines.push(format!("{}\t{label} {}\t{}", unit_id(index), places.join(";"), quote.replace(['\r', '\n'], " ")));
        owners.push((unit_id(index), &unit.attributes));
    }
    let graph = Graph::new(annotation);
    let links = graph.links().filter(|link| units[link.premise].span().and(units[link.target].span()).is_some());
    for (number, link) in (1..).zip(links) {
        let argument = &arguments[link.argument];
        let id = if keeps_ids { argument.id.clone() } else { format!("R{number}") };
        // A scheme's name is known again whatever its spacing.
        let name = relation_name(argument);
        let name = if argument.scheme.as_deref() == Some(name) { name.replace(' ', "_") } else { word(name, out) };
        lines.push(format!("{id}\t{name} Arg1:{} Arg2:{}", unit_id(link.premise), unit_id(link.target)));
        owners.push((id, &argument.attributes));
    }
    out.count("Arguments with a missing end, left out", graph.loose_arguments());
    let attributes = owners.iter().flat_map(|(owner, attributes)| attributes.iter().map(move |entry| (owner, entry)));
    let values = attributes.flat_map(|(owner, (name, value))| {
        value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice)
            .iter()
            .map(move |value| (owner, name, value))
    });
    for (number, (owner, name, value)) in (1..).zip(values) {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        // Only a note can hold free text.
        lines.push(match value {
            Value::Bool(true) => format!("A{number}\t{} {owner}", word(name, out)),
            _ if name != NOTES && !text.is_empty() && !text.contains(char::is_whitespace) => {
                format!("A{number}\t{} {owner} {text}", word(name, out))
            }
            _ => format!("#{number}\t{} {owner}\t{}", word(name, out), text.replace(['\r', '\n'], " ")),
        });
    }
    lines
}
