//! JSON with errors that name the line and the field.

use crate::{Error, ErrorCode, Result};
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::error::Category;

fn located(error: &serde_json::Error, path: Option<&serde_path_to_error::Path>) -> Error {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message);
    let cause = match (error.classify(), path) {
        (Category::Eof, _) => "the JSON is cut off".to_owned(),
        (Category::Data, Some(path)) if path.iter().len() > 0 => format!("in {path}: {message}"),
        (Category::Data, _) => format!("at column {}: {message}", error.column()),
        _ => format!("the JSON is broken at column {}: {message}", error.column()),
    };
    ErrorCode::MalformedFile.because_of_serde(cause).at_line(error.line().max(1))
}

pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| located(&error, None))
}

/// As [`parse`], but slower, and an error names the field. Each use adds much to the binary.
pub fn parse_naming_fields<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    let mut json = serde_json::Deserializer::from_str(text);
    let value =
        serde_path_to_error::deserialize(&mut json).map_err(|error| located(error.inner(), Some(error.path())))?;
    json.end().map(|()| value).map_err(|error| located(&error, None))
}

/// The elements of a list, or else one value after another, as in JSON Lines.
pub fn records<'a, T: Deserialize<'a>>(text: &'a str) -> Result<Vec<T>> {
    if text.trim_start().starts_with('[') {
        return parse(text);
    }
    serde_json::Deserializer::from_str(text)
        .into_iter()
        .collect::<Result<_, _>>()
        .map_err(|error| located(&error, None))
}

/// The keys of the first value if that is an object, or of its first element if it is a list.
pub fn outer_keys(text: &str) -> Result<Vec<String>> {
    let keys = OuterKeys::deserialize(&mut serde_json::Deserializer::from_str(text));
    keys.map(|keys| keys.0).map_err(|error| located(&error, None))
}

struct OuterKeys(Vec<String>);

impl<'de> Deserialize<'de> for OuterKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(OuterKeys(Vec::new()))
    }
}

impl<'de> Visitor<'de> for OuterKeys {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object, or a list of objects")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, IgnoredAny)) = map.next_entry()? {
            self.0.push(key);
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self, A::Error> {
        let first = list.next_element()?.unwrap_or(self);
        while let Some(IgnoredAny) = list.next_element()? {}
        Ok(first)
    }
}
