//! Writes tasks to import, for a configuration with `<Labels name="label" toName="text">` and `<Text name="text">`.

use crate::Result;
use crate::formats::Writer;
use crate::formats::output::{Feature, Output, relation_name};
use crate::model::{Annotation, Corpus, Graph, Kind};
use crate::text::Offsets;
use serde_json::{Value, json};

/// The field of a task's data that holds the document's id.
pub const DOCUMENT_ID: &str = "document_id";
/// The field of a task's `meta` that names its annotators in order. Label Studio itself knows only its own users.
pub const ANNOTATORS: &str = "annotators";

const LOSES: &[Feature] = &[
    Feature::RATINGS,
    Feature::SEGMENTS,
    Feature::ACCEPTED,
    Feature::DIALOGUE,
    Feature::FRAGMENTS,
    Feature::PLACELESS,
    Feature::IMPLICIT,
    Feature::UNIT_ATTRIBUTES,
    Feature::ARGUMENT_ATTRIBUTES,
    Feature::LINKED,
    Feature::UNDERCUTS,
    Feature::RELATION_DETAILS,
    Feature::ROLES,
];

pub const WRITER: Writer =
    Writer { name: "label-studio", loses: LOSES, write: |corpus, out| write(corpus, out, "annotations") };
/// A prediction is never taken for a person's work, so roles do not matter.
pub const PREDICTIONS_WRITER: Writer = Writer {
    name: "label-studio-predictions",
    loses: LOSES.split_at(LOSES.len() - 1).0,
    write: |corpus, out| write(corpus, out, "predictions"),
};

fn write(corpus: &Corpus, out: &mut Output, key: &str) -> Result<()> {
    let mut tasks = Vec::new();
    for document in &corpus.documents {
        let Some(offsets) = document.offsets() else {
            out.count("Documents without a text, left out", 1);
            continue;
        };
        let mut data = document.meta.clone();
        let own = [
            ("title", document.title.as_ref()),
            ("language", document.language.as_ref()),
            ("text", document.text.as_ref()),
            (DOCUMENT_ID, Some(&document.id)),
        ];
        data.extend(own.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?.as_str().into()))));
        let work = |annotation: &Annotation| match (key, result(annotation, &offsets, out)) {
            ("predictions", result) => json!({ "result": result, "model_version": annotation.annotator }),
            (_, result) => json!({ "result": result, "lead_time": annotation.seconds }),
        };
        let works: Vec<Value> = document.annotations.iter().map(work).collect();
        let names: Vec<&String> = document.annotations.iter().map(|annotation| &annotation.annotator).collect();
        tasks.push(json!({ "data": data, "meta": { ANNOTATORS: names }, key: works }));
    }
    out.add_json("tasks.json", &tasks)
}

fn result(annotation: &Annotation, offsets: &Offsets, out: &mut Output) -> Vec<Value> {
    let Annotation { units, arguments, .. } = annotation;
    let mut parts = Vec::new();
    for (unit, span) in units.iter().filter_map(|unit| Some((unit, unit.span()?))) {
        let [start, end] = offsets.points(span);
        let quote = unit.wording(Some(offsets)).unwrap_or_default().replace(['\r', '\n'], "\\n");
        let value = json!({ "start": start, "end": end, "text": quote, "labels": Vec::from_iter(&unit.label) });
        let region = parts.push_mut(
            json!({ "id": unit.id, "type": "labels", "from_name": "label", "to_name": "text", "value": value }),
        );
        unit.confidence.into_iter().for_each(|score| region["score"] = score.into());
    }
    let graph = Graph::new(annotation);
    out.count("Arguments with a missing end, left out", graph.loose_arguments());
    out.count(
        "Arguments whose confidence is left out",
        arguments.iter().filter(|argument| argument.confidence.is_some()).count(),
    );
    // Label Studio holds one relation for each ordered pair, with any number of labels.
    let mut relations: indexmap::IndexMap<_, Vec<&str>> = indexmap::IndexMap::new();
    for link in graph.links().filter(|link| units[link.premise].span().and(units[link.target].span()).is_some()) {
        let argument = &arguments[link.argument];
        let is_unnamed = argument.kind == Kind::Other && argument.label.is_none();
        relations
            .entry((link.premise, link.target))
            .or_default()
            .extend((!is_unnamed).then(|| relation_name(argument)));
    }
    parts.extend(relations.into_iter().map(|((from, to), labels)| {
        json!({ "type": "relation", "from_id": units[from].id, "to_id": units[to].id, "direction": "right", "labels": labels })
    }));
    parts
}
