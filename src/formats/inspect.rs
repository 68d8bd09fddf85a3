//! What was understood of some files.

use super::read::read_with_formats;
use super::{File, ReadOptions};
use crate::Result;
use crate::model::Role;
use serde::Serialize;
use std::collections::BTreeMap;
use tsify::Tsify;

#[derive(Debug, Serialize, Tsify)]
pub struct FileSummary {
    pub name: String,
    pub format: &'static str,
}

#[derive(Debug, Default, Serialize, Tsify)]
pub struct AnnotatorSummary {
    pub name: String,
    pub role: Role,
    pub documents: usize,
    pub units: usize,
    pub arguments: usize,
    pub ratings: usize,
}

#[derive(Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Inspection {
    /// Without those that belong to another, such as brat's texts.
    pub files: Vec<FileSummary>,
    pub documents: usize,
    /// The documents with two or more human annotators.
    pub shared_documents: usize,
    /// The things that have ratings.
    pub items: usize,
    pub annotators: Vec<AnnotatorSummary>,
    /// How often each label of a unit or a rating occurs.
    #[tsify(type = "Record<string, number>")]
    pub labels: BTreeMap<String, usize>,
    /// How often each relation occurs, by its name and kind.
    #[tsify(type = "Record<string, number>")]
    pub relations: BTreeMap<String, usize>,
    /// What reading assumed or left out.
    pub notes: Vec<String>,
}

pub fn inspect(files: Vec<File>, options: &ReadOptions) -> Result<Inspection> {
    let (corpus, formats) = read_with_formats(files, options)?;
    let mut found = Inspection {
        files: formats.into_iter().map(|(name, format)| FileSummary { name, format }).collect(),
        documents: corpus.documents.len(),
        shared_documents: corpus.documents.iter().filter(|document| document.human_work().count() > 1).count(),
        items: corpus.ratings.item_names.len(),
        ..Inspection::default()
    };
    let mut people: BTreeMap<(&str, Role), AnnotatorSummary> = BTreeMap::new();
    for annotation in corpus.annotations() {
        let person = people.entry((&annotation.annotator, annotation.role)).or_default();
        person.documents += 1;
        person.units += annotation.units.len();
        person.arguments += annotation.arguments.len();
        for label in annotation.units.iter().filter_map(|unit| unit.label.clone()) {
            *found.labels.entry(label).or_default() += 1;
        }
        for argument in &annotation.arguments {
            let kind = argument.kind.name();
            let name = argument.label.as_ref().map_or_else(|| kind.to_owned(), |label| format!("{label} ({kind})"));
            *found.relations.entry(name).or_default() += 1;
        }
    }
    let mut uses = vec![0; corpus.ratings.labels.len()];
    for (row, &value) in corpus.ratings.rows().zip(&corpus.ratings.values) {
        people.entry((row.annotator, row.role)).or_default().ratings += 1;
        uses[value as usize] += 1;
    }
    for (label, uses) in corpus.ratings.labels.iter().zip(uses) {
        *found.labels.entry(label.to_string()).or_default() += uses;
    }
    let named =
        people.into_iter().map(|((name, role), counts)| AnnotatorSummary { name: name.to_owned(), role, ..counts });
    Ok(Inspection { annotators: named.collect(), notes: corpus.notes, ..found })
}
