//! INCEpTION's and WebAnno's project export: `annotation/DOCUMENT/USER.*` and `curation/DOCUMENT/CURATION_USER.*`.

use super::input::{json, split_extension};
use super::{Found, Reader, Source};
use crate::model::{Annotation, Document, Role};
use crate::{ErrorCode, Result};
use serde::Deserialize;

pub const READER: Reader =
    Reader { name: "inception", detect: |source| source.has_key(&["source_documents", "annotation_documents"]), read };

#[derive(Deserialize)]
struct Project {
    #[serde(default)]
    annotation_documents: Vec<State>,
}

#[derive(Deserialize)]
struct State {
    name: String,
    user: String,
    state: String,
}

/// The document and the user of a path within a project. A user's files may have come in a zip of their own.
fn place(path: &str) -> Option<(&str, &str)> {
    let parts: Vec<&str> = path.split('/').collect();
    let at = parts.iter().rposition(|part| ["annotation", "curation"].contains(part))?;
    match parts[at + 1..] {
        [document, file] => Some((document, split_extension(file).0)),
        [document, user, _] => Some((document, user)),
        _ => None,
    }
    // A document keeps the name of its source file, which tells this layout from a folder for each annotator.
    .filter(|(document, _)| document.contains('.'))
}

/// Reads the project's own file, and keeps everything but finished work from being read.
fn read(source: &Source, found: &mut Found) -> Result<()> {
    let project: Project = json::parse(source.text)?;
    let states: rustc_hash::FxHashMap<_, _> =
        project.annotation_documents.iter().map(|s| ((s.name.as_str(), s.user.as_str()), s.state.as_str())).collect();
    let (mut exported, mut serialised) = (false, false);
    for other in source.beside("").filter(|other| other.name != source.name) {
        let path = &other.name[source.folder().len()..];
        serialised |= path.starts_with("annotation_ser/");
        if path.starts_with("annotation/") || path.starts_with("curation/") {
            exported = true;
            let state = place(path).and_then(|place| states.get(&place)).filter(|state| **state != "FINISHED");
            let Some(state) = state else { continue };
            found.count(format!("Annotations in the state {state}, left out as only finished ones count"), 1);
        }
        // Only the sources' text is of use, so whether the rest can be decoded does not matter.
        let text = other.take().ok().filter(|_| other.extension() == "txt").map(|other| other.text.to_owned());
        if let Some((name, text)) = path.strip_prefix("source/").zip(text) {
            found.documents.push(Document {
                id: split_extension(name).0.to_owned(),
                text: Some(text),
                ..Document::default()
            });
        }
    }
    if serialised && !exported {
        let cause = "this project holds its annotations only in Java's own form; export it again with WebAnno TSV 3 or UIMA CAS XMI as the secondary format";
        return Err(ErrorCode::UnknownFormat.because(cause));
    }
    Ok(())
}

/// Adds one user's annotation, named and given its role by its path.
pub fn add(text: String, mut annotation: Annotation, source: &Source, found: &mut Found) {
    let place = place(source.name);
    let user = place.map_or(source.stem(), |(_, user)| user);
    if user == "INITIAL_CAS" {
        return found.count("INITIAL_CAS files, left out as they are nobody's work", 1);
    }
    if ["CURATION_USER", "curator"].contains(&user) {
        annotation.role = Role::Consensus;
    }
    if place.is_some() {
        user.clone_into(&mut annotation.annotator);
        found.named_after_file = true;
    }
    found.add(Some(text), annotation).id = place.map_or("", |(document, _)| split_extension(document).0).to_owned();
}
