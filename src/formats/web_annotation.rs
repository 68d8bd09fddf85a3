//! W3C Web Annotation, as Recogito writes it. The text is not in the file, but may be in a `.txt` file beside it.

use super::assemble::Names;
use super::input::{convert_offsets, json, locate};
use super::{Counting, Found, Reader, Source};
use crate::Result;
use crate::model::{Annotation, Argument, Document, Unit};
use crate::text::Offsets;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde_json::Value;

pub const READER: Reader = Reader { name: "web-annotation", detect, read };

fn detect(source: &Source) -> bool {
    (source.has_key(&["target"]) && source.has_key(&["body", "@context"]))
        || (source.has_key(&["@context"]) && source.has_key(&["items", "first"]))
}

/// The model allows one value wherever it allows a list.
fn each(value: &Value) -> &[Value] {
    match value {
        Value::Array(values) => values,
        Value::Null => &[],
        value => std::slice::from_ref(value),
    }
}

/// A resource is given by its id, or as an object that has one.
fn id_of(value: &Value) -> Option<&str> {
    value.as_str().or(value["id"].as_str())
}

fn creator(entry: &Value) -> &str {
    let creators = [entry]
        .into_iter()
        .chain(each(&entry["body"]))
        .chain(each(&entry["target"]))
        .flat_map(|part| each(&part["creator"]));
    { creators }.find_map(|creator| creator["name"].as_str().or(id_of(creator))).unwrap_or_default()
}

/// The values of the bodies that are tags, and of the others.
fn bodies(entry: &Value) -> [Vec<&str>; 2] {
    [true, false].map(|tags| {
        let is_tag = |body: &Value| {
            each(&body["purpose"]).iter().any(|purpose| matches!(purpose.as_str(), Some("tagging" | "classifying")))
        };
        each(&entry["body"])
            .iter()
            .filter(|body| is_tag(body) == tags)
            .filter_map(|body| body["value"].as_str())
            .collect()
    })
}

fn unit(entry: &Value, id: String) -> Option<Unit> {
    let selectors = || each(&entry["target"]).iter().flat_map(|target| each(&target["selector"]));
    let pieces: Vec<_> =
        selectors().filter_map(|selector| Some([selector["start"].as_i64()?, selector["end"].as_i64()?])).collect();
    let quotes: Vec<&str> = selectors().filter_map(|selector| selector["exact"].as_str()).collect();
    let [tags, comments] = bodies(entry);
    let mut unit = Unit {
        label: tags.first().map(|&tag| tag.to_owned()),
        text: (!quotes.is_empty()).then(|| quotes.join(" ")),
        ..Unit::over(id, &pieces)
    };
    let extras = [("otherLabels", tags.get(1..).unwrap_or_default()), ("comments", &comments)];
    unit.attributes = extras
        .into_iter()
        .filter(|(_, values)| !values.is_empty())
        .map(|(name, values)| (name.to_owned(), values.into()))
        .collect();
    (unit.span().is_some() || unit.text.is_some()).then_some(unit)
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let records: Vec<Value> = json::records(source.text)?;
    let entries = records.iter().flat_map(|record| {
        let page = [&record["items"], &record["first"]["items"]].into_iter().find(|items| items.is_array());
        each(page.unwrap_or(record))
    });
    let (links, marks): (Vec<_>, Vec<_>) =
        entries.partition(|entry| each(&entry["motivation"]).iter().any(|why| why == "linking"));

    // By the document's address and the annotator.
    let mut works: IndexMap<(&str, &str), Annotation> = IndexMap::new();
    let mut homes: FxHashMap<&str, (&str, &str)> = FxHashMap::default();
    for (number, entry) in (1..).zip(marks) {
        let Some(unit) = unit(entry, id_of(entry).map_or_else(|| format!("u{number}"), str::to_owned)) else {
            found.count("Web annotations that select no text, left out", 1);
            continue;
        };
        let home = (
            each(&entry["target"]).iter().find_map(|target| id_of(&target["source"])).unwrap_or_default(),
            creator(entry),
        );
        homes.extend(id_of(entry).map(|id| (id, home)));
        works.entry(home).or_default().units.push(unit);
    }
    for (number, entry) in (1..).zip(links) {
        let ends: Vec<&str> = each(&entry["target"]).iter().filter_map(id_of).collect();
        let [from, to] = [0, 1].map(|end| ends.get(end).copied().unwrap_or_default());
        let (address, owner) = homes.get(from).or(homes.get(to)).copied().unwrap_or_default();
        let id = id_of(entry).map_or_else(|| format!("r{number}"), str::to_owned);
        let [tags, others] = bodies(entry);
        let argument = Argument::named(id, vec![from.to_owned()], to, tags.first().or(others.first()).unwrap_or(&""));
        let annotator = Some(creator(entry)).filter(|name| !name.is_empty()).unwrap_or(owner);
        works.entry((address, annotator)).or_default().arguments.push(argument);
    }

    let has_one_document = works.keys().all(|home| Some(home.0) == works.keys().next().map(|first| first.0));
    let companion = if has_one_document { source.companion()? } else { None };
    found.count(
        "Web annotation files without a text beside them, whose offsets cannot be checked",
        companion.is_none().into(),
    );
    found.names = Names::Numbered;
    for ((address, annotator), mut annotation) in works {
        annotator.clone_into(&mut annotation.annotator);
        if let Some(companion) = &companion {
            let offsets = Offsets::new(companion.text);
            convert_offsets(&mut annotation.units, &offsets, Counting::Utf16, companion, found);
            locate(&mut annotation.units, &offsets, found);
        }
        let id = if address.is_empty() { source.stem() } else { address }.to_owned();
        let text = companion.map(|companion| companion.text.to_owned());
        found.documents.push(Document { id, text, annotations: vec![annotation], ..Document::default() });
    }
    Ok(())
}
