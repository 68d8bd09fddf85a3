//! A corpus and its documents.

use super::values::{Attributes, or_default};
use super::{Annotation, Ratings, Span};
use crate::sorting::sorted;
use crate::text::{self, Offsets};
use crate::{Result, limits};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use tsify::Tsify;

/// The version of the project's own format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub enum FormatVersion {
    #[default]
    #[serde(rename = "argree/1")]
    V1,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(expecting = "a corpus")]
pub struct Corpus {
    #[serde(default, deserialize_with = "or_default")]
    pub format: FormatVersion,
    #[serde(default, deserialize_with = "or_default")]
    pub documents: Vec<Document>,
    /// `read` gives columns; calls take rows too.
    #[serde(default, skip_serializing_if = "Ratings::is_empty")]
    #[tsify(type = "RatingColumns | Rating[]")]
    pub ratings: Ratings,
    /// What reading assumed or left out, and why.
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(expecting = "a document")]
pub struct Document {
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// Replaces the sentence splitter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub segments: Option<Vec<Span>>,
    /// Replaces the paragraph splitter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paragraphs: Option<Vec<Span>>,
    #[serde(default, deserialize_with = "or_default", skip_serializing_if = "Attributes::is_empty")]
    pub meta: Attributes,
    /// Someone with no annotation here did not do the document; one with no units found nothing.
    #[serde(default, deserialize_with = "or_default")]
    pub annotations: Vec<Annotation>,
}

impl Corpus {
    pub fn annotations(&self) -> impl Iterator<Item = &Annotation> {
        self.documents.iter().flat_map(|document| &document.annotations)
    }

    pub fn check_limits(&self) -> Result<()> {
        limits::RATINGS.check(self.ratings.len())?;
        self.documents.iter().try_for_each(Document::check_limits)
    }
}

impl Document {
    pub fn check_limits(&self) -> Result<()> {
        // A text never has more code units than bytes, so a short one needs no counting.
        let long_text = self.text.as_deref().filter(|text| text.len() > limits::TEXT_LENGTH.most);
        limits::TEXT_LENGTH
            .check(long_text.map_or(0, text::utf16_len))
            .and_then(|()| self.annotations.iter().try_for_each(|a| limits::UNITS.check(a.units.len())))
            .map_err(|error| error.code.because(format!("document \"{}\" is {}", self.id, error.cause)))
    }

    /// A copy with other annotations.
    pub fn with(&self, annotations: Vec<Annotation>) -> Self {
        let Self { id, title, language, text, segments, paragraphs, meta, .. } = self;
        let (id, title, language, text) = (id.clone(), title.clone(), language.clone(), text.clone());
        Self {
            id,
            title,
            language,
            text,
            segments: segments.clone(),
            paragraphs: paragraphs.clone(),
            meta: meta.clone(),
            annotations,
        }
    }

    /// The annotations that count in agreement.
    pub fn human_work(&self) -> impl Iterator<Item = &Annotation> {
        self.annotations.iter().filter(|annotation| annotation.role.is_human())
    }

    pub fn offsets(&self) -> Option<Offsets<'_>> {
        self.text.as_deref().map(Offsets::new)
    }

    /// The stated paragraphs, else the splitter's, as ranges of bytes in text order.
    pub fn paragraph_ranges(&self, offsets: &Offsets) -> Vec<Range<usize>> {
        stated(&self.paragraphs, offsets).unwrap_or_else(|| text::paragraphs(offsets.text()))
    }

    /// The stated segments, else the splitter's sentences, as ranges of bytes in text order.
    pub fn sentence_ranges(&self, offsets: &Offsets) -> Vec<Range<usize>> {
        stated(&self.segments, offsets).unwrap_or_else(|| {
            self.paragraph_ranges(offsets).into_iter().flat_map(|p| text::sentences(offsets.text(), p)).collect()
        })
    }
}

fn stated(spans: &Option<Vec<Span>>, offsets: &Offsets) -> Option<Vec<Range<usize>>> {
    let spans = sorted(spans.as_ref()?.iter().copied());
    Some(spans.into_iter().filter_map(|span| offsets.bytes(span)).collect())
}
