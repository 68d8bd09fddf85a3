//! Label Studio's JSON export: tasks, each with its data and its annotations.

mod results;
mod write;

pub use write::{PREDICTIONS_WRITER, WRITER};

use super::assemble::Names;
use super::input::json;
use super::{Found, Reader, Source};
use crate::model::{Annotation, Attributes, Id, or_default};
use crate::{ErrorCode, Result};
use results::Part;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use std::collections::BTreeMap;

pub const READER: Reader = Reader { name: "label-studio", detect, read };

fn detect(source: &Source) -> bool {
    (source.has_key(&["data"]) && source.has_key(&["annotations", "completions", "predictions"])) || is_reduced(source)
}

/// JSON-MIN or CSV. An unopened task has no annotator, so the first record alone may not show it.
fn is_reduced(source: &Source) -> bool {
    let marks = ["annotation_id", "lead_time"];
    let is_json = || {
        source.has_key(&["id"])
            && !source.has_key(&["data"])
            && marks.iter().all(|key| source.text.contains(&format!("\"{key}\":")))
    };
    let is_table =
        || source.table().is_some_and(|table| marks.iter().all(|name| table.header.iter().any(|known| known == name)));
    is_json() || (source.options.columns.is_none() && is_table())
}

#[derive(Deserialize)]
struct Task {
    id: Option<Id>,
    data: Attributes,
    #[serde(default, alias = "completions", deserialize_with = "or_default")]
    annotations: Vec<Work>,
    #[serde(default, deserialize_with = "or_default")]
    drafts: Vec<IgnoredAny>,
    #[serde(default, deserialize_with = "or_default")]
    predictions: Vec<IgnoredAny>,
    #[serde(default)]
    meta: Value,
}

#[derive(Deserialize)]
struct Work {
    /// A number, an e-mail address, or an object with both.
    #[serde(default)]
    completed_by: Value,
    #[serde(default, deserialize_with = "or_default")]
    result: Vec<Part>,
    #[serde(default)]
    was_cancelled: bool,
    #[serde(default)]
    skipped: bool,
    lead_time: Option<f64>,
    updated_at: Option<String>,
}

fn name(value: &Value) -> Option<String> {
    match value {
        Value::Object(user) => user.get("id").or(user.get("email")).and_then(name),
        _ => Id::deserialize(value).ok().map(|id| id.0),
    }
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    if is_reduced(source) {
        let cause = "this is Label Studio's JSON-MIN or CSV export, which drops all relations and skips; export the project as “JSON” instead";
        return Err(ErrorCode::UnknownFormat.because(cause));
    }
    found.names = Names::Numbered;
    for (number, mut task) in (1..).zip(json::records::<Task>(source.text)?) {
        found.count("Drafts, left out", task.drafts.len());
        found.count("Predictions, left out", task.predictions.len());
        let mut latest: BTreeMap<String, Work> = BTreeMap::new();
        for (index, work) in task.annotations.into_iter().enumerate() {
            if work.was_cancelled || work.skipped {
                found.count("Skipped tasks, left out", 1);
                continue;
            }
            let annotator =
                name(&work.completed_by).or_else(|| name(&task.meta[write::ANNOTATORS][index])).unwrap_or_default();
            let rival = latest.get(&annotator);
            found.count("Earlier annotations of a task by the same person, left out", rival.is_some().into());
            if rival.is_none_or(|rival| rival.updated_at <= work.updated_at) {
                latest.insert(annotator, work);
            }
        }
        let own_id = task.data.remove(write::DOCUMENT_ID).as_ref().and_then(name);
        let id = own_id.or(task.id.map(|id| id.0)).unwrap_or_else(|| format!("{number}"));
        let parts: Vec<&Part> = latest.values().flat_map(|work| &work.result).collect();
        let has_choices = parts.iter().any(|part| part.is_choice());
        let has_spans = parts.iter().any(|part| part.is_span());
        let Some(Value::String(text)) = results::text_key(&task.data, &parts).and_then(|key| task.data.remove(&key))
        else {
            return Err(ErrorCode::MalformedFile.because(format!("task {id} has no text in its data")));
        };
        let mut annotations = Vec::new();
        for (annotator, work) in latest {
            let bare = Annotation { annotator, seconds: work.lead_time, ..Annotation::default() };
            let annotation = results::read(work.result, bare, &id, &text, source, found);
            // In a task that only asks for a choice, having no spans is not finding nothing.
            annotations.extend((has_spans || !has_choices).then_some(annotation));
        }
        found.add_described(id, text, task.data, annotations);
    }
    Ok(())
}
