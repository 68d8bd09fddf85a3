//! What one file held, and the notes that reading it gave rise to.

use crate::model::{Annotation, Attributes, Document, Ratings};
use crate::text::first_few;
use serde_json::Value;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// How far a file's document ids and annotators' names can be trusted.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Names {
    /// People chose them, so they mean the same in every file.
    #[default]
    Chosen,
    /// A tool numbered them, so another installation may use the same ones.
    Numbered,
    /// They are in the project's own format, and are kept exactly.
    Own,
}

#[derive(Default)]
pub struct Found {
    pub documents: Vec<Document>,
    pub ratings: Ratings,
    /// Ratings whose labels are still as they were typed. Whether they are numbers is decided over all files.
    pub cells: Ratings,
    /// Notes that the file itself carries.
    pub notes: Vec<String>,
    pub names: Names,
    /// The annotator's name is the file's own.
    pub named_after_file: bool,
    /// The text was pieced together from tokens or sentences, so its white space is a guess.
    pub text_is_rebuilt: bool,
    counts: BTreeMap<Cow<'static, str>, usize>,
}

impl Found {
    /// Counts things that were assumed or left out. `what` is a plural noun phrase.
    pub fn count(&mut self, what: impl Into<Cow<'static, str>>, count: usize) {
        if count > 0 {
            *self.counts.entry(what.into()).or_default() += count;
        }
    }

    /// Adds a document that is named after the file.
    pub fn add(&mut self, text: Option<String>, annotation: Annotation) -> &mut Document {
        self.documents.push_mut(Document { text, annotations: vec![annotation], ..Document::default() })
    }

    /// Adds a document from a tool that keeps its title and language among its other `fields`.
    pub fn add_described(&mut self, id: String, text: String, mut fields: Attributes, annotations: Vec<Annotation>) {
        let mut named = |name: &str| {
            fields.get(name).is_some_and(Value::is_string).then(|| fields.remove(name)?.as_str().map(str::to_owned))?
        };
        let (title, language) = (named("title"), named("language"));
        fields.retain(|_, value| !value.is_null() && value.as_array().is_none_or(|values| !values.is_empty()));
        self.documents.push(Document {
            id,
            title,
            language,
            text: Some(text),
            meta: fields,
            annotations,
            ..Document::default()
        });
    }

    pub fn annotations(&self) -> impl Iterator<Item = &Annotation> {
        self.documents.iter().flat_map(|document| &document.annotations)
    }

    pub fn annotations_mut(&mut self) -> impl Iterator<Item = &mut Annotation> {
        self.documents.iter_mut().flat_map(|document| &mut document.annotations)
    }

    /// Whether some of the work here has no annotator yet.
    pub fn needs_annotator(&self) -> bool {
        self.annotations().any(|annotation| annotation.annotator.is_empty()) || self.cells.annotator_names.contains("")
    }
}

/// One note for each thing counted, over all files.
pub fn notes(read: &[(&str, Found)]) -> Vec<String> {
    let mut totals: BTreeMap<&str, (usize, Vec<&str>)> = BTreeMap::new();
    for (name, found) in read {
        for (what, count) in &found.counts {
            let (total, names) = totals.entry(what).or_default();
            *total += count;
            names.push(name.rsplit('/').next().unwrap_or(name));
        }
    }
    totals.into_iter().map(|(what, (total, names))| format!("{what}: {total}, in {}.", first_few(&names))).collect()
}
