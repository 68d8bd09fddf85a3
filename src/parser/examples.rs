//! Training examples. The trainer gets tokens, markers and targets from here, so it sees just what inference sees.

use super::passages::Passages;
use super::structure::{Structure, reference};
use super::tokens::Tokenizer;
use crate::model::{Corpus, Kind};
use crate::{Error, Result};
use serde::Serialize;
use tsify::Tsify;

/// One paragraph.
#[derive(Debug, Serialize, Tsify)]
pub struct Example {
    pub document: String,
    /// 0 first, 1 middle, 2 last, 3 the only paragraph.
    pub place: u8,
    pub title: Vec<u32>,
    pub tokens: Vec<u32>,
    /// The first token of each word.
    pub words: Vec<usize>,
    /// For each word: 1 if it begins a sentence, plus 2 if it ends one.
    pub edges: Vec<u8>,
    pub units: Vec<ExampleUnit>,
}

/// Words `marker..start` are the unit's marker, and `start..end` its proposition.
#[derive(Debug, Serialize, Tsify)]
pub struct ExampleUnit {
    pub marker: usize,
    pub start: usize,
    pub end: usize,
    /// An index into the labels.
    pub label: usize,
    /// The unit of this paragraph that it links to; a root names itself.
    pub target: usize,
    /// Absent if the unit neither supports nor attacks anything.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attacks: Option<bool>,
}

pub fn examples(corpus: &Corpus, tokenizer: &Tokenizer, labels: &[String]) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for document in &corpus.documents {
        let (offsets, annotation) = reference(document)?;
        let gold = Structure::new(annotation, &offsets);
        let ranges: Vec<_> = gold.units.iter().map(|unit| unit.bytes.clone()).collect();
        let passages = Passages::new(document, &offsets, &ranges, tokenizer)?;
        for (passage, (indexes, spans)) in passages.passages.iter().zip(passages.locate(&ranges)) {
            let mut units = Vec::new();
            for (position, marker) in passage.markers(&spans).into_iter().enumerate() {
                let unit = &gold.units[indexes[position]];
                let unknown = || Error::unknown_name("label", unit.label, labels.iter().map(String::as_str));
                units.push(ExampleUnit {
                    marker,
                    start: spans[position].start,
                    end: spans[position].end,
                    label: labels.iter().position(|label| label == unit.label).ok_or_else(unknown)?,
                    target: unit.target.and_then(|target| indexes.binary_search(&target).ok()).unwrap_or(position),
                    attacks: unit.kind.map(|kind| kind == Kind::Attack),
                });
            }
            examples.push(Example {
                document: document.id.clone(),
                place: passage.place as u8,
                title: passages.title.clone(),
                tokens: passage.tokens.ids.clone(),
                words: passage.tokens.words.iter().map(|word| word.tokens.start).collect(),
                edges: passage.edges.clone(),
                units,
            });
        }
    }
    Ok(examples)
}
