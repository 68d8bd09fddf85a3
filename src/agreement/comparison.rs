//! Rounds and groups side by side, with their differences.

use super::catalogue::Entry;
use super::measure::{Estimate, Measures};
use super::sample::{Sample, split_part};
use super::study::Study;
use crate::arranging::Arrange;
use crate::model::Document;
use crate::text::first_few;
use crate::{ErrorCode, Result, limits};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use tsify::Tsify;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct ComparedSide {
    /// `against` or `corpus`; or the group's value.
    pub name: String,
    pub measures: Measures,
    /// Its measures less those of the first side, which has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Measures>,
}

/// A document's value of a field: in its `meta`, its language, or an attribute that all its units have alike.
fn field(document: &Document, by: &str) -> Option<String> {
    let mut attributes = document.annotations.iter().flat_map(|work| &work.units).map(|unit| unit.attributes.get(by));
    let shared = || attributes.next()?.filter(|first| attributes.all(|other| other == Some(first)));
    match document.meta.get(by).or_else(shared) {
        Some(Value::String(value)) => Some(value.clone()),
        Some(Value::Null) | None => document.language.clone().filter(|_| by == "language"),
        Some(other) => Some(other.to_string()),
    }
}

/// The groups that a field makes, in the order of their values. What is in none gets a warning.
pub fn groups<'a>(whole: &Sample<'a>, by: &str, warnings: &mut Vec<String>) -> Result<Vec<(String, Sample<'a>)>> {
    let (mut groups, mut ungrouped) = (BTreeMap::<String, Vec<&Document>>::new(), Vec::new());
    for document in whole.shared() {
        match field(document, by) {
            Some(value) => groups.entry(value).or_default().push(document),
            None => ungrouped.push(document.id.as_str()),
        }
    }
    for item in &whole.ratings.item_names {
        match split_part(item, Some(by)).0 {
            Some(value) if !groups.contains_key(value) => drop(groups.insert(value.to_owned(), Vec::new())),
            Some(_) => {}
            None => ungrouped.push(item),
        }
    }
    limits::GROUPS.check(groups.len())?;
    if groups.len() < 2 {
        let fields: BTreeSet<&str> =
            whole.documents.iter().flat_map(|own| own.meta.keys().map(String::as_str)).collect();
        let known = if fields.is_empty() {
            String::new()
        } else {
            format!("; the documents' fields are {}", Vec::from_iter(fields).join(", "))
        };
        let has = if groups.is_empty() { "nothing has a field or a column" } else { "there is only one value of" };
        return Err(ErrorCode::InvalidArgument.because(format!("there is nothing to compare: {has} \"{by}\"{known}")));
    }
    let sample =
        |(value, documents): (String, _)| (value.clone(), Sample { documents, part: Some(value), ..whole.clone() });
    let mut groups: Vec<_> = groups.into_iter().map(sample).collect();
    groups.arrange_by_key(|(value, _)| value.parse::<i64>().ok());
    ungrouped.sort_unstable();
    warnings.extend(
        (!ungrouped.is_empty()).then(|| format!("In no group, having no \"{by}\": {}.", first_few(&ungrouped))),
    );
    Ok(groups)
}

pub type Estimates = Vec<(&'static Entry, Estimate)>;

/// Every side has the same measures, and the frames of `study`.
pub fn compare(study: &Study, sides: Vec<(String, Estimates)>) -> Vec<ComparedSide> {
    let difference = |own: &Estimates| {
        let pairs = own.iter().zip(&sides[0].1);
        pairs.map(|((entry, of), (_, from))| (entry.name, study.frame(entry).difference(of, from))).collect()
    };
    let side = |(index, (name, own)): (usize, &(String, Estimates))| ComparedSide {
        name: name.clone(),
        measures: study.finish(own.clone()),
        difference: (index > 0).then(|| difference(own)),
    };
    sides.iter().enumerate().map(side).collect()
}
