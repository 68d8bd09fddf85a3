//! The whole network: from a document's passages to each one's units and logits.

use super::boundaries::best_units;
use super::cpu::Cpu;
use super::encoder::fitting;
use super::engine::{BackendChoice, Engine};
use super::heads::{Heads, UnitLogits};
use super::manifest::{EncoderShape, Manifest};
use super::passages::{PLACE_TOKENS, Passage, Passages};
use super::tokens::Tokenizer;
use super::weights::Weights;
use super::windows::windows;
use crate::Result;
use serde::Serialize;
use std::ops::Range;
use tsify::Tsify;

/// Passages are encoded in groups of about this many tokens, and only one group's vectors are held at a time.
const GROUP_TOKENS: usize = 3072;

/// What the network says about one paragraph.
#[derive(Debug, Serialize, Tsify)]
pub struct ParagraphLogits {
    /// For each word: outside a unit, beginning one, continuing one.
    pub tags: Vec<[f32; 3]>,
    /// The words of each unit, found or given.
    #[serde(skip)]
    pub spans: Vec<Range<usize>>,
    pub units: Vec<UnitLogits>,
}

pub struct Network {
    pub engine: Engine,
    shape: EncoderShape,
    heads: Heads,
    cpu: Cpu,
    opening: u32,
    separator: u32,
    places: Vec<u32>,
}

impl Network {
    pub async fn new(
        manifest: &Manifest,
        weights: &Weights<'_>,
        tokenizer: &Tokenizer,
        backend: BackendChoice,
    ) -> Result<Self> {
        Ok(Self {
            shape: manifest.encoder,
            heads: Heads::new(weights, manifest.encoder.hidden, manifest.labels.len())?,
            cpu: Cpu::default(),
            opening: tokenizer.special("[CLS]")?,
            separator: tokenizer.special("[SEP]")?,
            places: PLACE_TOKENS.iter().map(|name| tokenizer.special(name)).collect::<Result<_>>()?,
            engine: Engine::new(backend, manifest.encoder, weights).await?,
        })
    }

    /// `given` holds each passage's units; without it, they are found.
    pub async fn run(
        &mut self,
        text: &Passages,
        given: Option<Vec<Vec<Range<usize>>>>,
    ) -> Result<Vec<ParagraphLogits>> {
        let mut given = given.map(Vec::into_iter);
        let mut paragraphs = Vec::new();
        let mut rest = &text.passages[..];
        while !rest.is_empty() {
            let group;
            (group, rest) =
                rest.split_at(fitting(rest.iter().map(|p| p.tokens.ids.len() + text.title.len() + 4), GROUP_TOKENS));
            for (passage, tokens) in group.iter().zip(self.token_vectors(&text.title, group).await?) {
                let words = self.heads.words(&mut self.cpu, passage, tokens);
                let tags = self.heads.tags(&mut self.cpu, &words);
                let spans = given
                    .as_mut()
                    .and_then(Iterator::next)
                    .unwrap_or_else(|| best_units(&tags, &self.heads.transitions));
                let units = self.heads.units(&mut self.cpu, passage, &words, &spans);
                paragraphs.push(ParagraphLogits { tags, spans, units });
            }
        }
        Ok(paragraphs)
    }

    /// Each passage's token vectors. A window is encoded as `[CLS] place title [SEP] tokens [SEP]`.
    async fn token_vectors(&mut self, title: &[u32], passages: &[Passage]) -> Result<Vec<Vec<f32>>> {
        let EncoderShape { hidden, window, .. } = self.shape;
        let context = title.len() + 3;
        let (mut sequences, mut uses) = (Vec::new(), Vec::new());
        for (index, passage) in passages.iter().enumerate() {
            let (opening, separator) = ([self.opening, self.places[passage.place as usize]], [self.separator]);
            for window in windows(passage.tokens.ids.len(), window - context - 1) {
                uses.push((index, context + window.kept.start - window.read.start, window.kept.len()));
                sequences.push([&opening, title, &separator, &passage.tokens.ids[window.read], &separator].concat());
            }
        }
        let mut vectors: Vec<Vec<f32>> =
            passages.iter().map(|p| Vec::with_capacity(p.tokens.ids.len() * hidden)).collect();
        let mut done = 0;
        while done < sequences.len() {
            let batch = &sequences[done..][..fitting(sequences[done..].iter().map(Vec::len), GROUP_TOKENS)];
            let encoded = self.engine.encode(batch).await?;
            let mut first = 0;
            for (sequence, &(passage, skipped, kept)) in batch.iter().zip(&uses[done..]) {
                vectors[passage].extend_from_slice(&encoded[(first + skipped) * hidden..][..kept * hidden]);
                first += sequence.len();
            }
            done += batch.len();
        }
        Ok(vectors)
    }
}
