//! Prodigy's JSON Lines.

use super::assemble::Names;
use super::input::convert_offsets;
use super::input::json;
use super::{Counting, Found, Reader, Source};
use crate::Result;
use crate::model::{Annotation, Argument, Attributes, Id, Role, Unit, or_default};
use crate::text::Offsets;
use rustc_hash::FxHashMap;
use serde::Deserialize;

pub const READER: Reader = Reader { name: "prodigy", detect, read };

fn detect(source: &Source) -> bool {
    source.has_key(&["text"]) && source.has_key(&["_input_hash", "_view_id", "spans", "answer"])
}

#[derive(Deserialize)]
struct Task {
    text: String,
    #[serde(rename = "_input_hash")]
    hash: Option<Id>,
    #[serde(rename = "_annotator_id")]
    annotator: Option<String>,
    #[serde(rename = "_session_id")]
    session: Option<String>,
    answer: Option<String>,
    spans: Option<Vec<Span>>,
    #[serde(default, deserialize_with = "or_default")]
    relations: Vec<Relation>,
    /// The options that were chosen, in a choice task.
    #[serde(default, rename = "accept")]
    chosen: Vec<Id>,
    #[serde(default, deserialize_with = "or_default")]
    meta: Attributes,
}

#[derive(Deserialize)]
struct Span {
    start: i64,
    end: i64,
    label: Option<String>,
    text: Option<String>,
}

/// Its `head` and `child` count tokens, so only the spans are read.
#[derive(Deserialize)]
struct Relation {
    head_span: Span,
    child_span: Span,
    #[serde(default)]
    label: String,
}

/// A relation may end at a token that is no span; that becomes a unit without a label.
fn graph(spans: Vec<Span>, relations: Vec<Relation>) -> Annotation {
    let mut annotation = Annotation::default();
    let mut ids: FxHashMap<[i64; 2], String> = FxHashMap::default();
    let mut id_of = |span: Span, is_new: bool| {
        let (place, id) = ([span.start, span.end], format!("u{}", annotation.units.len() + 1));
        if is_new || !ids.contains_key(&place) {
            annotation.units.push(Unit { label: span.label, text: span.text, ..Unit::over(&id, &[place]) });
        }
        ids.entry(place).or_insert(id).clone()
    };
    spans.into_iter().for_each(|span| drop(id_of(span, true)));
    let link = |(number, link): (usize, Relation)| {
        Argument::named(
            format!("r{number}"),
            vec![id_of(link.head_span, false)],
            id_of(link.child_span, false),
            &link.label,
        )
    };
    annotation.arguments = (1..).zip(relations).map(link).collect();
    annotation
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    (found.names, found.named_after_file) = (Names::Numbered, true);
    let tasks: Vec<Task> = json::records(source.text)?;
    let ids: Vec<String> = (1..)
        .zip(&tasks)
        .map(|(number, task)| task.hash.as_ref().map_or_else(|| format!("{number}"), |id| id.0.clone()))
        .collect();
    // Whoever answers a task again replaces the earlier answer.
    let author = |task: &Task| task.annotator.clone().or(task.session.clone());
    let latest: FxHashMap<_, _> =
        tasks.iter().zip(&ids).enumerate().map(|(index, (task, id))| ((id.clone(), author(task)), index)).collect();
    for (index, (task, id)) in tasks.into_iter().zip(ids).enumerate() {
        if latest[&(id.clone(), author(&task))] != index {
            found.count("Earlier answers by the same person, left out", 1);
            continue;
        }
        found.named_after_file &= author(&task).is_none();
        let annotator = author(&task).unwrap_or_else(|| source.stem().to_owned());
        let mut work = Vec::new();
        if let Some(answer @ ("reject" | "ignore")) = task.answer.as_deref() {
            found.count(format!("Tasks answered “{answer}”, left out"), 1);
        } else if task.spans.is_none() && !task.chosen.is_empty() {
            let mut chosen: Vec<String> = task.chosen.into_iter().map(|option| option.0).collect();
            chosen.sort_unstable();
            let cells = &mut found.cells;
            let codes = [cells.item(&id), cells.annotator(&annotator), cells.named_label(&chosen.join("\n"))];
            cells.push(codes, Role::Human, None);
        } else {
            let annotation =
                work.push_mut(Annotation { annotator, ..graph(task.spans.unwrap_or_default(), task.relations) });
            convert_offsets(&mut annotation.units, &Offsets::new(&task.text), Counting::CodePoints, source, found);
        }
        found.add_described(id, task.text, task.meta, work);
    }
    Ok(())
}
