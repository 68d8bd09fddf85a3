//! What was understood of some files.

use super::input::{Source, Sources, unpack};
use super::read::read_with_formats;
use super::{File, ReadOptions};
use crate::Result;
use crate::model::{Corpus, Role};
use indexmap::IndexSet;
use serde::Serialize;
use sha2::{Digest, Sha256};
use std::collections::{BTreeMap, BTreeSet};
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
    Ok(read_inspected(files, options)?.1)
}

/// The headers of the files that look like tables, for choosing columns.
pub fn table_columns(files: Vec<File>, options: &ReadOptions) -> Result<Vec<String>> {
    let (files, _) = unpack(files)?;
    let sources = Sources::new(&files, options)?;
    let tables = sources.iter().filter(Source::is_named_as_table).filter_map(|source| source.table());
    Ok(IndexSet::<_>::from_iter(tables.flat_map(|table| &table.header)).into_iter().cloned().collect())
}

/// A SHA-256 of the files' contents, whatever their names and order.
pub fn checksum(files: &[File]) -> String {
    let digests = BTreeSet::from_iter(files.iter().map(|file| Sha256::digest(&file.bytes)));
    let whole = digests.iter().fold(Sha256::new(), Digest::chain_update).finalize();
    whole.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub fn read_inspected(files: Vec<File>, options: &ReadOptions) -> Result<(Corpus, Inspection)> {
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
    let found = Inspection { annotators: named.collect(), notes: corpus.notes.clone(), ..found };
    Ok((corpus, found))
}
