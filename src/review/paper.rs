//! A paper, as far as it is known: a record of a collection has no more than its abstract.

use crate::model::Span;
use crate::text::{Offsets, sentences};
use crate::{Result, limits};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use tsify::Tsify;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Name {
    pub family: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub given: String,
}

/// What identifies a work. Whatever is not known is absent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Reference {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub authors: Vec<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub year: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub venue: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doi: Option<String>,
    /// In a bibliography: its number or key, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// In a bibliography: the entry as it is printed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub printed: Option<String>,
}

/// A paragraph.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Passage {
    pub text: String,
    /// The heading above it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub section: String,
    /// The heading of the section that its own is a part of.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub within: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// Replaces the sentence splitter.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sentences: Vec<Span>,
}

/// A mark in the text, and the entry of the bibliography that it names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Citation {
    pub passage: usize,
    pub span: Span,
    pub reference: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", expecting = "a paper")]
pub struct Paper {
    pub id: String,
    #[serde(flatten)]
    pub about: Reference,
    /// How often it has been cited, if its record says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cited_by: Option<u32>,
    /// Its entry, if it came from BibTeX.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bibtex: Option<String>,
    /// The abstract comes first, in the section `Abstract`.
    #[serde(default)]
    pub passages: Vec<Passage>,
    #[serde(default)]
    pub references: Vec<Reference>,
    #[serde(default)]
    pub citations: Vec<Citation>,
}

pub const ABSTRACT: &str = "Abstract";

/// A text on one line, with single spaces.
pub fn tidy(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

pub fn stated(text: &str) -> Option<String> {
    Some(tidy(text)).filter(|text| !text.is_empty())
}

/// The first year in a date, however it is written.
pub fn year_in(date: &str) -> Option<i32> {
    pattern!(r"(?:^|[^0-9])((?:1[5-9]|20)[0-9]{2})(?:[^0-9]|$)").captures(date)?[1].parse().ok()
}

impl Passage {
    pub fn new(section: &str, text: &str) -> Self {
        Self { text: text.to_owned(), section: section.to_owned(), ..Self::default() }
    }

    pub fn sentence_ranges(&self) -> Vec<Range<usize>> {
        if self.sentences.is_empty() {
            return sentences(&self.text, 0..self.text.len());
        }
        let offsets = Offsets::new(&self.text);
        self.sentences.iter().filter_map(|&span| offsets.bytes(span)).collect()
    }
}

impl Paper {
    pub fn add_abstract(&mut self, text: &str) {
        self.passages.extend(stated(text).map(|text| Passage::new(ABSTRACT, &text)));
    }

    pub fn abstract_text(&self) -> impl Iterator<Item = &str> {
        self.passages.iter().filter(|own| own.section == ABSTRACT).map(|own| own.text.as_str())
    }

    pub fn has_body(&self) -> bool {
        self.passages.iter().any(|own| own.section != ABSTRACT)
    }

    /// The id as a key that Markdown, LaTeX and BibTeX all take.
    pub fn key(&self) -> String {
        let plain = |c: char| if c.is_alphanumeric() || "-_:.".contains(c) { c } else { '-' };
        let key = String::from_iter(self.id.chars().map(plain));
        stated(key.trim_matches(|c: char| !c.is_alphanumeric())).unwrap_or_else(|| "paper".into())
    }

    /// For each passage, its citations as ranges of bytes. Those that lead nowhere are left out.
    pub fn marks(&self) -> Vec<Vec<(Range<usize>, usize)>> {
        let offsets = Vec::from_iter(self.passages.iter().map(|own| Offsets::new(&own.text)));
        let mut marks = vec![Vec::new(); offsets.len()];
        for citation in self.citations.iter().filter(|own| own.reference < self.references.len()) {
            if let Some(bytes) = offsets.get(citation.passage).and_then(|text| text.bytes(citation.span)) {
                marks[citation.passage].push((bytes, citation.reference));
            }
        }
        marks
    }

    pub fn check_limits(&self) -> Result<()> {
        limits::PAPER_LENGTH.check(self.passages.iter().map(|own| own.text.len()).sum())
    }
}
