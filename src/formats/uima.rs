//! A UIMA CAS, as XMI or as JSON. Offsets count UTF-16 code units.

use super::input::{json, xml};
use super::layers::{self, Entry, Layers, Shape};
use super::{Found, Reader, Source};
use crate::arranging::Arrange;
use crate::model::Attributes;
use crate::{ErrorCode, Result};
use serde::Deserialize;
use serde_json::Value;

pub const XMI_READER: Reader = Reader { name: "uima-xmi", detect, read: read_xmi };
pub const JSON_READER: Reader = Reader {
    name: "uima-json",
    detect: |source| source.has_key(&["%FEATURE_STRUCTURES", "_referenced_fss"]),
    read: read_json,
};

const XMI: &str = "http://www.omg.org/XMI";

fn detect(source: &Source) -> bool {
    source.looks_like_xml() && source.text.contains(XMI)
}

/// A feature structure: its type's full name, its id and its features.
struct Structure {
    class: String,
    id: String,
    features: Vec<(String, String)>,
}

impl Structure {
    fn take(&mut self, feature: &str) -> Option<String> {
        self.features.iter().position(|(name, _)| name == feature).map(|index| self.features.remove(index).1)
    }
}

fn read_xmi(source: &Source, found: &mut Found) -> Result<()> {
    let tree = xml::parse(source.text)?;
    let structures = tree.root_element().children().filter(roxmltree::Node::is_element).map(|node| {
        // The namespace `http:///webanno/custom.ecore` is the package `webanno.custom`.
        let package =
            node.tag_name().namespace().unwrap_or_default().trim_start_matches("http:///").trim_end_matches(".ecore");
        let own = node
            .attributes()
            .filter(|attribute| attribute.namespace().is_none())
            .map(|a| (a.name().to_owned(), a.value().to_owned()));
        let listed = node.children().filter_map(|child| {
            Some((child.tag_name().name().to_owned(), child.is_element().then(|| child.text())??.to_owned()))
        });
        Structure {
            class: format!("{}.{}", package.replace('/', "."), node.tag_name().name()),
            id: node.attribute((XMI, "id")).unwrap_or_default().to_owned(),
            features: own.chain(listed).collect(),
        }
    });
    add(structures.collect(), source, found)
}

#[derive(Deserialize)]
struct Cas {
    #[serde(rename = "%FEATURE_STRUCTURES")]
    structures: Vec<Attributes>,
}

fn read_json(source: &Source, found: &mut Found) -> Result<()> {
    if source.has_key(&["_referenced_fss"]) {
        return Err(
            ErrorCode::UnknownFormat.because("this is UIMA's legacy JSON; export “UIMA CAS JSON 0.4.0” or XMI instead")
        );
    }
    let text = |value: Value| if let Value::String(text) = value { text } else { value.to_string() };
    let structures = json::parse::<Cas>(source.text)?.structures.into_iter().map(|mut fields| {
        let [class, id] = ["%TYPE", "%ID"].map(|name| fields.remove(name).map(text).unwrap_or_default());
        // A reference's name starts with `@`.
        let features = fields
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(name, value)| (name.trim_start_matches('@').to_owned(), text(value)));
        Structure { class, id, features: features.collect() }
    });
    add(structures.collect(), source, found)
}

fn add(structures: Vec<Structure>, source: &Source, found: &mut Found) -> Result<()> {
    let (mut views, structures): (Vec<_>, Vec<_>) =
        structures.into_iter().partition(|structure| structure.class == "uima.cas.Sofa");
    views.arrange_by_key(|view| !view.features.iter().any(|(_, value)| value == "_InitialView"));
    let Some((view, text)) = views.into_iter().find_map(|mut view| Some((view.id.clone(), view.take("sofaString")?)))
    else {
        return Err(ErrorCode::MalformedFile.because("the CAS has no text (sofaString)"));
    };
    let mut layers = Layers::new();
    for mut structure in structures {
        if structure.take("sofa").is_none_or(|sofa| sofa != view) {
            continue;
        }
        // UIMA may leave out an offset of 0.
        let [begin, end] = ["begin", "end"].map(|edge| structure.take(edge));
        let offset = |edge: &Option<String>| {
            let cause = || format!("the offsets of {} {} are not numbers", structure.class, structure.id);
            edge.as_deref().unwrap_or("0").parse().map_err(|_| ErrorCode::MalformedFile.because(cause()))
        };
        let span = [offset(&begin)?, offset(&end)?];
        let shape = match (structure.take("Governor"), structure.take("Dependent")) {
            (None, None) if end.is_none() => continue,
            (None, None) => Shape::Span(span),
            (from, to) => Shape::Relation(from.unwrap_or_default(), to.unwrap_or_default()),
        };
        layers.entry(structure.class).or_default().push(Entry {
            id: structure.id,
            features: structure.features,
            shape,
        });
    }
    layers::add(&layers, text, source, found)
}
