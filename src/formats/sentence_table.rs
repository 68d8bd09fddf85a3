//! A table with a sentence in each row and a column for its parent's position, as in SciARG (Accuosto et al. 2021).

use super::graph_tables::{ANNOTATOR, DOCUMENT};
use super::{Found, Reader, Source};
use crate::arranging::Arrange;
use crate::model::{Annotation, Argument, Document, Span, Unit};
use crate::text::utf16_len;
use crate::{ErrorCode, Result};
use indexmap::IndexMap;

pub const READER: Reader = Reader { name: "sentence-table", detect, read };

const TEXT: &[&str] = &["text", "sentence"];
const PARENT: &[&str] = &["parentpos", "parent", "parentid", "head"];
const POSITION: &[&str] = &["adupos", "position", "pos", "sentenceid", "id", "index"];
const LABEL: &[&str] = &["aty", "label", "type"];
const RELATION: &[&str] = &["afu", "relation", "function"];
/// Columns that only repeat what others say.
const DERIVED: &[&str] = &["parentposrel", "textparent"];

fn detect(source: &Source) -> bool {
    source.options.columns.is_none()
        && source.table().is_some_and(|table| table.column(TEXT).and(table.column(PARENT)).is_some())
}

struct Sentence {
    position: i64,
    text: String,
    unit: Unit,
    link: Option<(i64, String)>,
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let table = source.required_table()?;
    let known = [DOCUMENT, ANNOTATOR, POSITION, TEXT, PARENT, LABEL, RELATION].map(|names| table.column(names));
    let [document, annotator, position, text, parent, label, relation] = known;
    let others: Vec<usize> = table
        .columns(|key| !DERIVED.contains(&key))
        .into_iter()
        .filter(|&column| !known.contains(&Some(column)))
        .collect();
    let mut works: IndexMap<[String; 2], Vec<Sentence>> = IndexMap::new();
    table.each_row(source.text, |row| {
        if row.get(text).is_empty() {
            return Err(ErrorCode::MalformedFile.because("this row has no sentence"));
        }
        let sentences = works.entry([document, annotator].map(|column| row.get(column).to_owned())).or_default();
        let attributes =
            others.iter().filter_map(|&column| Some((table.header[column].clone(), row.optional(column)?.into())));
        sentences.push(Sentence {
            position: row.integer(position)?.unwrap_or(sentences.len() as i64 + 1),
            text: row.get(text).to_owned(),
            unit: Unit { label: row.optional(label), attributes: attributes.collect(), ..Unit::default() },
            link: row.integer(parent)?.map(|parent| (parent, row.get(relation).to_owned())),
        });
        Ok(())
    })?;

    if works.is_empty() {
        return Err(ErrorCode::EmptyInput.because("the table has no rows below its header"));
    }
    found.text_is_rebuilt = true;
    for ([id, annotator], mut sentences) in works {
        sentences.arrange_by_key(|sentence| sentence.position);
        // A root's parent is the position before the first: 0, or −1 where sentences count from 0.
        let first = sentences[0].position.min(1);
        let text = sentences.iter().map(|sentence| sentence.text.as_str()).collect::<Vec<_>>().join(" ");
        let (mut annotation, mut segments) = (Annotation { annotator, ..Annotation::default() }, Vec::<Span>::new());
        for Sentence { position, text, mut unit, link } in sentences {
            let start = segments.last().map_or(0, |[_, end]| end + 1);
            unit.id = format!("u{position}");
            unit.place(&[*segments.push_mut([start, start + utf16_len(&text) as i64])]);
            if let Some((parent, name)) = link.filter(|(parent, _)| *parent >= first) {
                annotation.arguments.push(Argument::named(
                    format!("r{position}"),
                    vec![unit.id.clone()],
                    format!("u{parent}"),
                    &name,
                ));
            }
            annotation.units.push(unit);
        }
        found.documents.push(Document {
            id,
            text: Some(text),
            segments: Some(segments),
            annotations: vec![annotation],
            ..Document::default()
        });
    }
    Ok(())
}
