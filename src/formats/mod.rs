//! Reading files into the model. A format is one file and one line of the registry.

mod counting;
mod files;
mod found;
mod join;
mod json;
mod naming;
mod source;
mod xml;

pub use files::File;

use crate::model::Corpus;
use crate::text::first_few;
use crate::{Error, ErrorCode, Result};
use files::Files;
use found::Found;
use serde::Deserialize;
use source::Source;
use tsify::Tsify;

struct Format {
    name: &'static str,
    detect: fn(&Source) -> bool,
    /// Leaves a document's id, or an annotation's annotator, empty if the file does not say.
    read: fn(&Source, &mut Found) -> Result<()>,
}

mod aif;
mod arggraph;
mod argree;
mod brat;
mod plain_text;

/// A file is in the first format that claims it.
const REGISTRY: &[Format] = &[brat::FORMAT, argree::FORMAT, aif::FORMAT, arggraph::FORMAT, plain_text::FORMAT];

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "options")]
pub struct ReadOptions {
    /// Read every file in this format, instead of telling each one's from its content.
    pub format: Option<String>,
}

fn format_names() -> impl Iterator<Item = &'static str> {
    REGISTRY.iter().map(|format| format.name)
}

/// Reads files, and the files in zips, into one corpus. Names are paths: folders tell annotators apart.
pub fn read(files: Vec<File>, options: &ReadOptions) -> Result<Corpus> {
    let named = |name: &str| {
        let format = REGISTRY.iter().find(|format| format.name == name);
        format.ok_or_else(|| Error::unknown_name("format", name, format_names()))
    };
    let forced = options.format.as_deref().map(named).transpose()?;
    let files = Files::new(files)?;
    let (mut read, mut skipped) = (Vec::new(), Vec::new());
    for file in files.in_reading_order() {
        if files.is_companion(file) {
            continue;
        }
        if file.is_never_data() && files.has_data() {
            skipped.push(file.name.as_str());
            continue;
        }
        let found = read_file(file, &files, forced).map_err(|error| error.in_file(&file.name))?;
        read.push((file.name.as_str(), found));
    }
    let mut notes = found::notes(&read);
    if !skipped.is_empty() {
        notes.push(format!("Not read, as they hold no annotations: {}.", first_few(&skipped)));
    }
    notes.extend(naming::name_from_paths(&mut read));
    let mut corpus = join::join(read)?;
    corpus.notes.append(&mut notes);
    corpus.check_limits()?;
    Ok(corpus)
}

fn read_file(file: &File, files: &Files, forced: Option<&Format>) -> Result<Found> {
    let unknown = || {
        let known: Vec<&str> = format_names().collect();
        ErrorCode::UnknownFormat.because(format!("it is in none of the formats that can be read: {}", known.join(", ")))
    };
    let decoded = file.decode().map_err(|error| if file.is_binary() { unknown() } else { error })?;
    let source = Source::new(file, &decoded.text, files);
    if source.text.trim().is_empty() && !(brat::FORMAT.detect)(&source) {
        return Err(ErrorCode::EmptyInput.because("the file is empty"));
    }
    let Some(format) = forced.or_else(|| REGISTRY.iter().find(|format| (format.detect)(&source))) else {
        source.check_syntax()?;
        return Err(unknown());
    };
    let mut found = Found::default();
    (format.read)(&source, &mut found)?;
    found.documents.iter().try_for_each(|document| document.check_limits())?;
    Ok(found)
}
