//! From files to a corpus: unpack, tell each format, read, then name and join across files.

use super::assemble::{Found, assemble, redact, redact_error};
use super::input::{File, Source, Sources, unpack};
use super::{READERS, ReadOptions, Reader};
use crate::arranging::Arrange;
use crate::model::Corpus;
use crate::text::first_few;
use crate::{Error, ErrorCode, Result};

/// Reads files, and the files in zips, into one corpus. Names are paths: folders tell annotators apart.
pub fn read(files: Vec<File>, options: &ReadOptions) -> Result<Corpus> {
    Ok(read_with_formats(files, options)?.0)
}

/// The corpus, and the name and format of each file that it was read from.
pub fn read_with_formats(files: Vec<File>, options: &ReadOptions) -> Result<(Corpus, Vec<(String, &'static str)>)> {
    read_all(files, options).map_err(redact_error)
}

fn reader_names() -> impl Iterator<Item = &'static str> {
    READERS.iter().map(|reader| reader.name)
}

fn read_all(files: Vec<File>, options: &ReadOptions) -> Result<(Corpus, Vec<(String, &'static str)>)> {
    let named = |name: &str| {
        let position = READERS.iter().position(|reader| reader.name == name);
        position.ok_or_else(|| Error::unknown_name("format", name, reader_names()))
    };
    let forced = options.format.as_deref().map(named).transpose()?;
    let (files, mut broken) = unpack(files)?;
    let sources = Sources::new(&files, options)?;
    let (mut wanted, unwanted): (Vec<Source>, Vec<_>) = sources.iter().partition(|source| !source.is_never_data());
    let skipped: Vec<&str> = unwanted.iter().map(|source| source.name).collect();
    if wanted.is_empty() {
        wanted = unwanted.clone();
    }

    // A text file may belong to another, so it is not even looked at until all the others have been read.
    let (texts, others): (Vec<_>, Vec<_>) = wanted.into_iter().partition(|source| source.extension() == "txt");
    let (mut read, mut formats) = (Vec::new(), Vec::new());
    for group in [others, texts] {
        let detect = |source: &Source| forced.or_else(|| READERS.iter().position(|reader| (reader.detect)(source)));
        let mut group: Vec<_> =
            group.into_iter().filter(|s| !s.is_taken()).map(|source| (detect(&source), source)).collect();
        group.arrange_by_key(|(position, _)| position.unwrap_or(READERS.len()));
        for (position, source) in group.iter().filter(|(_, source)| !source.is_taken()) {
            let reader = position.map(|position| &READERS[position]);
            match read_file(source, reader) {
                Ok(found) => {
                    read.push((source.name, found));
                    formats.extend(reader.map(|reader| (redact(source.name).into_owned(), reader.name)));
                }
                Err(error) => broken.push(error.in_file(source.name)),
            }
        }
    }

    broken.arrange_by(|a, b| a.file.cmp(&b.file));
    broken.dedup();
    if !broken.is_empty() && (!options.skip_broken || read.is_empty()) {
        let first = broken.remove(0);
        return Err(Error { others: broken, ..first });
    }
    if read.is_empty() {
        return Err(ErrorCode::EmptyInput.because("there are no files to read"));
    }
    let mut notes: Vec<String> = broken.iter().map(|error| format!("Skipped as broken: {error}")).collect();
    if !skipped.is_empty() && skipped.len() < files.len() {
        notes.push(format!("Not read, as they hold no annotations: {}.", first_few(&skipped)));
    }
    formats.sort();
    Ok((assemble(read, notes, options)?, formats))
}

fn read_file(source: &Source, reader: Option<&Reader>) -> Result<Found> {
    let unknown = || {
        let known: Vec<&str> = reader_names().collect();
        ErrorCode::UnknownFormat.because(format!("it is in none of the formats that can be read: {}", known.join(", ")))
    };
    source.check_encoding().map_err(|error| if source.is_binary() { unknown() } else { error })?;
    // An empty `.ann` file is how brat says that nothing was found.
    if source.text.trim().is_empty() && source.extension() != "ann" {
        return Err(ErrorCode::EmptyInput.because("the file is empty"));
    }
    let Some(reader) = reader else {
        source.check_syntax()?;
        return Err(unknown());
    };
    let mut found = Found::default();
    (reader.read)(source, &mut found)?;
    found.documents.iter().try_for_each(|document| document.check_limits())?;
    Ok(found)
}
