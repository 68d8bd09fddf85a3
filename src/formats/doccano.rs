//! doccano's JSON Lines: a file for each member, which lists every document.

use super::assemble::Names;
use super::input::{convert_offsets, json};
use super::{Counting, Found, Reader, Source};
use crate::Result;
use crate::model::{Annotation, Argument, Attributes, Id, Role, Unit};
use crate::text::Offsets;
use serde::Deserialize;

pub const READER: Reader = Reader { name: "doccano", detect, read };

fn detect(source: &Source) -> bool {
    source.has_key(&["text", "data"]) && source.has_key(&["entities", "label", "labels"])
}

#[derive(Deserialize)]
struct Example {
    id: Option<Id>,
    #[serde(alias = "data")]
    text: String,
    #[serde(default)]
    entities: Vec<Entity>,
    #[serde(default)]
    relations: Vec<Relation>,
    #[serde(default, alias = "labels")]
    label: Vec<Label>,
    #[serde(default, rename = "Comments")]
    comments: Vec<serde::de::IgnoredAny>,
    #[serde(flatten)]
    fields: Attributes,
}

#[derive(Deserialize)]
struct Entity {
    id: Option<Id>,
    label: String,
    start_offset: i64,
    end_offset: i64,
}

#[derive(Deserialize)]
struct Relation {
    from_id: Id,
    to_id: Id,
    #[serde(rename = "type")]
    name: String,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a label must be [start, end, name], or a name")]
enum Label {
    Span(i64, i64, String),
    /// Of the whole text, in a classification project.
    Category(String),
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let annotator = source.stem();
    (found.names, found.named_after_file) = (Names::Numbered, true);
    found.count(
        "Collaborative doccano exports, which merge everyone's work under the name “all”",
        (annotator == "all").into(),
    );
    for (number, example) in (1..).zip(json::records::<Example>(source.text)?) {
        let id = example.id.map_or_else(|| format!("{number}"), |id| id.0);
        let (mut units, mut categories) = (Vec::new(), Vec::new());
        let mut add = |id: Option<Id>, span, label| {
            let id = id.map_or_else(|| format!("u{}", units.len() + 1), |id| id.0);
            units.push(Unit { label: Some(label), ..Unit::over(id, &[span]) });
        };
        example
            .entities
            .into_iter()
            .for_each(|entity| add(entity.id, [entity.start_offset, entity.end_offset], entity.label));
        for label in example.label {
            match label {
                Label::Span(start, end, label) => add(None, [start, end], label),
                Label::Category(name) => categories.push(name),
            }
        }
        convert_offsets(&mut units, &Offsets::new(&example.text), Counting::Utf16, source, found);
        let link = |(number, link): (usize, Relation)| {
            Argument::named(format!("r{number}"), vec![link.from_id.0], link.to_id.0, &link.name)
        };
        let arguments = (1..).zip(example.relations).map(link).collect();
        if !categories.is_empty() {
            categories.sort_unstable();
            let cells = &mut found.cells;
            let codes = [cells.item(&id), cells.annotator(annotator), cells.named_label(&categories.join("\n"))];
            cells.push(codes, Role::Human, None);
        }
        let is_blank = units.is_empty() && categories.is_empty();
        found.count(
            "Documents left out for a doccano member, who may have found nothing in them or never opened them",
            is_blank.into(),
        );
        found.count("Comments, left out", example.comments.len());
        let work = (!units.is_empty()).then(|| Annotation {
            annotator: annotator.to_owned(),
            units,
            arguments,
            ..Annotation::default()
        });
        found.add_described(id, example.text, example.fields, Vec::from_iter(work));
    }
    Ok(())
}
