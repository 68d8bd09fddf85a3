//! Training examples. The trainer gets tokens, markers and targets from here, so it sees just what inference sees.

use super::passages::Passages;
use super::structure::{Structure, reference};
use super::tokens::Tokenizer;
use crate::Result;
use crate::model::{Corpus, Kind};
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
    /// The title, then each word with a space before it if it has one: for a teacher that has another vocabulary.
    pub texts: Vec<String>,
}

/// The unit is words `start..end`. `marker..proposition` are its marker, and `proposition..end` its proposition.
#[derive(Debug, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct ExampleUnit {
    pub marker: usize,
    pub start: usize,
    pub proposition: usize,
    pub end: usize,
    pub label: String,
    /// The unit of this paragraph that it links to; any other unit names itself.
    pub target: usize,
    /// Of its link, wherever that leads, or of its stance.
    pub kind: Option<Kind>,
    pub scheme: Option<String>,
}

pub fn examples(corpus: &Corpus, tokenizer: &Tokenizer) -> Result<Vec<Example>> {
    let mut examples = Vec::new();
    for document in &corpus.documents {
        let (offsets, annotation) = reference(document)?;
        let gold = Structure::new(annotation, &offsets);
        let ranges: Vec<_> = gold.units.iter().map(|unit| unit.bytes.clone()).collect();
        let passages = Passages::new(document, &offsets, &ranges, tokenizer, true)?;
        for (passage, (indexes, spans)) in passages.passages.iter().zip(passages.locate(&ranges)) {
            let units = passage.markers(&spans).into_iter().enumerate().map(|(position, marker)| {
                let unit = &gold.units[indexes[position]];
                ExampleUnit {
                    marker: marker.start,
                    start: spans[position].start,
                    proposition: marker.end,
                    end: spans[position].end,
                    label: unit.label.to_owned(),
                    target: unit.target.and_then(|target| indexes.binary_search(&target).ok()).unwrap_or(position),
                    kind: unit.kind,
                    scheme: unit.scheme.map(str::to_owned),
                }
            });
            let words = &passage.tokens.words;
            let spaced = |at: usize| {
                let space = if at == 0 || words[at - 1].bytes.end < words[at].bytes.start { " " } else { "" };
                [space, &offsets.text()[words[at].bytes.clone()]].concat()
            };
            examples.push(Example {
                document: document.id.clone(),
                place: passage.place as u8,
                title: passages.title.clone(),
                tokens: passage.tokens.ids.clone(),
                words: words.iter().map(|word| word.tokens.start).collect(),
                edges: passage.edges.clone(),
                units: units.collect(),
                texts: std::iter::once(passages.title_text.clone()).chain((0..words.len()).map(spaced)).collect(),
            });
        }
    }
    Ok(examples)
}
