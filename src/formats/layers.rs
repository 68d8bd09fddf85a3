//! UIMA's layers of spans and relations, as WebAnno and INCEpTION use them. One span layer holds the units.

use super::{Found, Source, inception};
use crate::arranging::Arrange;
use crate::model::{Annotation, Argument, Attributes, Span, Unit};
use crate::{Error, ErrorCode, Result};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Entry {
    pub id: String,
    pub features: Vec<(String, String)>,
    pub shape: Shape,
}

pub enum Shape {
    Span(Span),
    /// From the governor to the dependent.
    Relation(String, String),
}

/// Entries by the full name of their layer.
pub type Layers = IndexMap<String, Vec<Entry>>;

/// What every document has, and nobody annotated.
const STRUCTURE: &[&str] =
    &["Token", "Sentence", "Paragraph", "DocumentMetaData", "DocumentAnnotation", "TagsetDescription"];

fn short(layer: &str) -> &str {
    layer.rsplit('.').next().unwrap_or(layer)
}

/// The layer that the user names; else the only one that relations join; else the only one; else the project's own.
fn choose<'a>(layers: &'a Layers, wanted: Option<&str>) -> Result<Option<&'a str>> {
    let is_span = |entry: &Entry| matches!(entry.shape, Shape::Span(_));
    let spans = layers.iter().filter(|(_, entries)| entries.iter().all(is_span)).map(|(name, _)| name.as_str());
    if let Some(wanted) = wanted {
        return Ok({ spans }.find(|name| name.eq_ignore_ascii_case(wanted) || short(name).eq_ignore_ascii_case(wanted)));
    }
    let governors: FxHashSet<&String> = (layers.values().flatten())
        .filter_map(|entry| if let Shape::Relation(from, _) = &entry.shape { Some(from) } else { None })
        .collect();
    let all: Vec<&str> = spans.filter(|name| name.contains("custom") || !STRUCTURE.contains(&short(name))).collect();
    let only = |test: &dyn Fn(&str) -> bool| {
        let passing: Vec<&str> = all.iter().copied().filter(|name| test(name)).collect();
        (passing.len() == 1).then(|| passing[0])
    };
    let is_joined = |name: &str| layers[name].iter().any(|entry| governors.contains(&entry.id));
    let is_custom = |name: &str| name.contains("custom");
    match only(&|name| is_custom(name) && is_joined(name))
        .or_else(|| only(&is_custom))
        .or_else(|| only(&is_joined))
        .or_else(|| only(&|_| true))
    {
        None if all.len() > 1 => {
            let names: Vec<&str> = all.into_iter().map(short).collect();
            Err(ErrorCode::InvalidArgument
                .because(format!("it has several layers; choose one with --layer: {}", names.join(", "))))
        }
        chosen => Ok(chosen),
    }
}

/// The feature that is most likely a layer's label, by its name.
fn label_feature(entries: &[Entry]) -> Option<&str> {
    let features = entries
        .iter()
        .flat_map(|entry| &entry.features)
        .filter(|(_, value)| !["true", "false"].contains(&value.as_str()));
    let names: IndexSet<&str> = features.map(|(name, _)| name.as_str()).collect();
    let rank = |name: &&str| {
        let name = name.to_lowercase();
        let hints = || ["label", "value", "type"].into_iter();
        (!hints().any(|hint| name == hint), !hints().any(|hint| name.contains(hint)), name)
    };
    names.into_iter().min_by_key(rank)
}

/// An entry's label, and its other features.
fn describe(entry: &Entry, label: Option<&str>) -> (Option<String>, Attributes) {
    let (labels, others): (Vec<_>, Vec<_>) =
        entry.features.iter().cloned().partition(|(name, _)| Some(name.as_str()) == label);
    (
        labels.into_iter().next().map(|(_, value)| value),
        others.into_iter().map(|(name, value)| (name, value.into())).collect(),
    )
}

/// Adds the document. Units are numbered in text order, as UIMA's own ids change with every export.
pub fn add(layers: &Layers, text: String, source: &Source, found: &mut Found) -> Result<()> {
    let option = source.options.layer.as_deref();
    let (wanted, feature) = option
        .and_then(|option| option.split_once(':'))
        .map_or((option, None), |(layer, feature)| (Some(layer), Some(feature)));
    let chosen = choose(layers, wanted)?;
    let entries = chosen.map_or(&[][..], |name| &layers[name]);
    let others =
        || layers.iter().filter(|(name, _)| Some(name.as_str()) != chosen && !STRUCTURE.contains(&short(name)));
    // A file has no trace of a layer that was not used in it, so an unknown name is only refused if it has other work.
    if let Some(wanted) = wanted.filter(|_| chosen.is_none() && others().any(|(_, entries)| !entries.is_empty())) {
        return Err(Error::unknown_name("layer", wanted, others().map(|(name, _)| short(name))));
    }

    let label = feature.or_else(|| label_feature(entries));
    let mut spans: Vec<_> = entries
        .iter()
        .filter_map(|entry| if let Shape::Span(span) = entry.shape { Some((span, entry)) } else { None })
        .collect();
    spans.arrange_by_key(|(span, _)| *span);
    let mut annotation = Annotation::default();
    let mut ids = FxHashMap::default();
    for (number, (span, entry)) in (1..).zip(spans) {
        let (label, attributes) = describe(entry, label);
        ids.insert(&entry.id, format!("u{number}"));
        annotation.units.push(Unit { label, attributes, ..Unit::over(format!("u{number}"), &[span]) });
    }
    for (name, entries) in others() {
        let (label, before) = (label_feature(entries), annotation.arguments.len());
        for entry in entries {
            let Shape::Relation(from, to) = &entry.shape else { continue };
            if ids.contains_key(from) || ids.contains_key(to) {
                let [from, to] = [from, to].map(|end| ids.get(end).unwrap_or(end).clone());
                let (label, attributes) = describe(entry, label);
                let id = format!("r{}", annotation.arguments.len() + 1);
                annotation
                    .arguments
                    .push(Argument { attributes, ..Argument::named(id, vec![from], to, &label.unwrap_or_default()) });
            }
        }
        let unread = entries.len() - (annotation.arguments.len() - before);
        found.count(format!("Entries of the layer {}, left out (see --layer)", short(name)), unread);
    }
    inception::add(text, annotation, source, found);
    Ok(())
}
