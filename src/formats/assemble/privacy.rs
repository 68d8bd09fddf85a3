//! Keeps the e-mail and IP addresses in an export's metadata out of everything that is shown or written.

use super::{Found, Names};
use crate::Error;
use serde_json::Value;
use std::borrow::Cow;
use std::net::{IpAddr, SocketAddr};

fn is_address(word: &str) -> bool {
    let is_mail = word
        .split_once('@')
        .is_some_and(|(user, host)| !user.is_empty() && host.starts_with(char::is_alphanumeric) && host.contains('.'));
    is_mail || (word.len() > 6 && (word.parse::<IpAddr>().is_ok() || word.parse::<SocketAddr>().is_ok()))
}

/// The same name for an address in every file and run (32 bits of FNV-1a), so that its owner's work still joins.
fn pseudonym(address: &str) -> String {
    let hash = address
        .to_lowercase()
        .bytes()
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("person-{hash:08x}")
}

/// The text with a pseudonym for each address.
pub fn redact(text: &str) -> Cow<'_, str> {
    if !text.contains(['@', '.', ':']) {
        return text.into();
    }
    let is_gap = |c: char| !c.is_alphanumeric() && !"@.:_+-%".contains(c);
    let pieces = text.split_inclusive(is_gap).map(|piece| {
        let word = piece.trim_end_matches(is_gap).trim_end_matches(['.', ':']);
        if is_address(word) {
            pseudonym(word.trim_start_matches("mailto:")) + &piece[word.len()..]
        } else {
            piece.to_owned()
        }
    });
    pieces.collect::<String>().into()
}

pub fn redact_error(error: Error) -> Error {
    let (cause, file) =
        (redact(&error.cause).into_owned(), error.file.as_deref().map(|file| redact(file).into_owned()));
    Error { cause, file, others: error.others.into_iter().map(redact_error).collect(), ..error }
}

fn redact_value(value: &mut Value) {
    match value {
        Value::String(text) => *text = redact(text).into_owned(),
        Value::Array(values) => values.iter_mut().for_each(redact_value),
        Value::Object(values) => values.values_mut().for_each(redact_value),
        _ => {}
    }
}

/// Redacts annotators' names and documents' metadata. The texts, and what annotators wrote about them, stay as they are.
pub fn redact_found(found: &mut Found, notes: &mut Vec<String>) {
    if found.names == Names::Own {
        return;
    }
    let raters = found.cells.annotator_names.iter().chain(&found.ratings.annotator_names);
    if found.annotations().map(|work| &work.annotator).chain(raters).any(|name| redact(name) != *name) {
        notes.push("Annotators who go by an e-mail or IP address were given a pseudonym.".into());
        found.annotations_mut().for_each(|work| work.annotator = redact(&work.annotator).into_owned());
        [&mut found.cells, &mut found.ratings]
            .into_iter()
            .for_each(|ratings| ratings.rename_annotators(|name| redact(name).into_owned()));
    }
    found.documents.iter_mut().flat_map(|document| document.meta.values_mut()).for_each(redact_value);
}
