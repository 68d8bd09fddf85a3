//! CSL-JSON, as Zotero and Crossref give it.

use super::Found;
use crate::input::json;
use crate::review::bibliography;
use crate::review::paper::{Name, Paper, Reference, stated, year_in};
use crate::{ErrorCode, Result};
use serde_json::Value;

/// Crossref wraps titles in lists, and puts tags in them.
fn text(value: &Value) -> Option<String> {
    match value {
        Value::Array(values) => text(values.first()?),
        Value::Number(number) => Some(number.to_string()),
        _ => stated(&pattern!(r"</?(?:jats:[^<>]*|i|b|sub|sup|p|span[^<>]*)>").replace_all(value.as_str()?, "")),
    }
}

fn name(author: &Value) -> Option<Name> {
    let Some(family) = text(&author["family"]) else {
        return text(&author["literal"])
            .map(|family| Name { family, given: String::new() })
            .or_else(|| bibliography::name(author.as_str()?));
    };
    let family =
        text(&author["non-dropping-particle"]).map_or(family.clone(), |particle| format!("{particle} {family}"));
    Some(Name { family, given: text(&author["given"]).unwrap_or_default() })
}

fn paper(item: &Value, number: usize) -> Result<Paper> {
    let field = |names: &[&str]| names.iter().find_map(|name| text(&item[name]));
    let issued = &item["issued"];
    let about = Reference {
        title: field(&["title"]),
        authors: item["author"].as_array().into_iter().flatten().filter_map(name).collect(),
        year: [&issued["date-parts"], &issued["raw"], &issued["literal"], issued, &item["year"]]
            .into_iter()
            .find_map(|own| year_in(&text(own)?)),
        venue: field(&["container-title", "event-title", "publisher"]),
        doi: field(&["DOI"]),
        ..Reference::default()
    };
    let id = field(&["id", "citation-key", "DOI"]);
    if id.is_none() && about.title.is_none() {
        return Err(ErrorCode::MalformedFile.because(format!("item {number} has neither an id nor a title")));
    }
    let cited_by = field(&["is-referenced-by-count", "citation-count"]).and_then(|own| own.parse().ok());
    let mut paper = Paper { id: id.unwrap_or_else(|| format!("item-{number}")), about, cited_by, ..Paper::default() };
    paper.add_abstract(&field(&["abstract"]).unwrap_or_default());
    Ok(paper)
}

pub fn read(text: &str) -> Result<Found> {
    let (records, mut found) = (json::records::<Value>(text)?, Found { is_collection: true, ..Found::default() });
    let items = records.iter().flat_map(|own| own["items"].as_array().map_or(std::slice::from_ref(own), Vec::as_slice));
    for (item, number) in items.zip(1..) {
        paper(item, number).map_or_else(|error| found.broken.push(error), |paper| found.papers.push(paper));
    }
    Ok(found)
}
