//! Validation. A rule is one file and one line of the registry.

mod subject;

use crate::Result;
use crate::model::{Corpus, Document, Graph, Profile, Severity, Span};
use serde::{Deserialize, Serialize};
use subject::{Finding, Subject};
use tsify::Tsify;

struct Rule {
    name: &'static str,
    /// Its severity in a profile that does not mention it; none, if it is off there.
    usual: Option<Severity>,
    check: fn(&Subject) -> Vec<Finding>,
}

mod conflicting_links;
mod cycle;
mod dangling_reference;
mod duplicate_id;
mod duplicate_link;
mod implicit_unit;
mod multiple_main;
mod no_main;
mod self_link;
mod span_boundary;
mod span_out_of_range;
mod span_text_mismatch;
mod unreachable;

const REGISTRY: &[Rule] = &[
    duplicate_id::RULE,
    dangling_reference::RULE,
    span_out_of_range::RULE,
    span_text_mismatch::RULE,
    self_link::RULE,
    duplicate_link::RULE,
    conflicting_links::RULE,
    span_boundary::RULE,
    no_main::RULE,
    multiple_main::RULE,
    cycle::RULE,
    unreachable::RULE,
    implicit_unit::RULE,
];

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(default, expecting = "options")]
pub struct CheckOptions {
    /// `basic` (the default) or `scientific`.
    pub profile: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Tsify)]
pub struct Diagnostic {
    pub document: String,
    pub annotator: String,
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    /// Ids.
    pub units: Vec<String>,
    /// Ids.
    pub arguments: Vec<String>,
    /// Where the first of the units is, if it is in the text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Tsify)]
pub struct CheckReport {
    pub diagnostics: Vec<Diagnostic>,
}

/// Runs the profile's rules on every annotation.
pub fn check(corpus: &Corpus, options: &CheckOptions) -> Result<CheckReport> {
    corpus.check_limits()?;
    let profile = &Profile::named(options.profile.as_deref())?;
    let active: Vec<_> = REGISTRY
        .iter()
        .filter_map(|rule| Some((rule, profile.rules.get(rule.name).copied().or(rule.usual)?)))
        .collect();
    let mut diagnostics = Vec::new();
    for document in &corpus.documents {
        let offsets = document.offsets();
        for annotation in &document.annotations {
            let subject = Subject::new(Graph::new(annotation), offsets.as_ref(), profile);
            for &(rule, severity) in &active {
                diagnostics.extend((rule.check)(&subject).into_iter().map(|finding| Diagnostic {
                    document: document.id.clone(),
                    annotator: annotation.annotator.clone(),
                    rule: rule.name,
                    severity,
                    message: finding.message,
                    span: finding.units.first().and_then(|&unit| subject.place(unit)),
                    units: finding.units.iter().map(|&unit| annotation.units[unit].id.clone()).collect(),
                    arguments: finding.arguments.iter().map(|&index| annotation.arguments[index].id.clone()).collect(),
                }));
            }
        }
    }
    Ok(CheckReport { diagnostics })
}

/// Whether a document's human annotations pass the rules that are errors under every guideline.
pub fn is_intact(document: &Document) -> bool {
    let (offsets, profile) = (document.offsets(), Profile::default());
    document.human_work().all(|annotation| {
        let subject = Subject::new(Graph::new(annotation), offsets.as_ref(), &profile);
        REGISTRY.iter().filter(|rule| rule.usual == Some(Severity::Error)).all(|rule| (rule.check)(&subject).is_empty())
    })
}
