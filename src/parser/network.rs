//! The whole network: from a document's passages to each one's units and logits.

use super::boundaries::best_units;
use super::breaks::best_breaks;
use super::cache::{Cache, Key};
use super::cpu::Cpu;
use super::encoder::fitting;
use super::engine::{BackendChoice, Engine};
use super::heads::{Heads, UnitLogits};
use super::manifest::{EncoderShape, Manifest};
use super::pacer::Pacer;
use super::passages::{PLACE_TOKENS, Passage, Passages, Place};
use super::tokens::Tokenizer;
use super::weights::Weights;
use super::windows::windows;
use crate::Result;
use serde::Serialize;
use std::ops::Range;
use tsify::Tsify;

/// Passages are encoded in groups of about this many tokens, and only one group's vectors are held at a time.
const GROUP_TOKENS: usize = 3072;
/// A paragraph may be several that were run together if it has more words than this: when it is the only one, and else.
const LONGEST_PARAGRAPH: [usize; 2] = [180, 320];

/// What the network says about one paragraph.
#[derive(Clone, Debug, Serialize, Tsify)]
pub struct ParagraphLogits {
    /// For each word: outside a unit, beginning one, continuing one.
    pub tags: Vec<[f32; 3]>,
    /// The words of each unit, found or given.
    #[serde(skip)]
    pub spans: Vec<Range<usize>>,
    pub units: Vec<UnitLogits>,
    /// Words that might begin a paragraph, with their logits.
    #[serde(skip)]
    breaks: Vec<(usize, f32)>,
}

pub struct Network {
    pub engine: Engine,
    shape: EncoderShape,
    heads: Heads,
    cpu: Cpu,
    pub cache: Cache,
    pub pacer: Pacer,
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
        pacer: Pacer,
    ) -> Result<Self> {
        Ok(Self {
            shape: manifest.encoder,
            heads: Heads::new(weights, manifest)?,
            cache: Cache::default(),
            cpu: Cpu::default(),
            opening: tokenizer.special("[CLS]")?,
            separator: tokenizer.special("[SEP]")?,
            places: PLACE_TOKENS.iter().map(|name| tokenizer.special(name)).collect::<Result<_>>()?,
            engine: Engine::new(backend, manifest.encoder, weights, &pacer).await?,
            pacer,
        })
    }

    /// Splits paragraphs that were run together, but never inside one of the `given` units, which are bytes in text order.
    pub async fn find_paragraphs(&mut self, text: &mut Passages, given: &[Range<usize>]) -> Result<()> {
        let longest = LONGEST_PARAGRAPH[usize::from(text.passages.len() > 1)];
        let is_long = |passage: &Passage| passage.edges.len() > longest;
        if !self.heads.finds_paragraphs() || !text.passages.iter().any(is_long) {
            return Ok(());
        }
        let alone = |passage: &Passage| Passage { place: Place::Only, ..passage.clone() };
        let long: Vec<Passage> = text.passages.iter().filter(|passage| is_long(passage)).map(alone).collect();
        let mut found = self.run(&text.title, &long, Some(vec![Vec::new(); long.len()])).await?.into_iter();
        let reach = Vec::from_iter(given.iter().scan(0, |end, unit| {
            *end = unit.end.max(*end);
            Some(*end)
        }));
        let breaks = text.passages.iter().map(|passage| {
            let mut breaks = is_long(passage).then(|| found.next()).flatten().map_or(Vec::new(), |own| own.breaks);
            breaks.retain(|&(word, _)| {
                let at = passage.tokens.words[word].bytes.start;
                reach[..given.partition_point(|unit| unit.start < at)].last().is_none_or(|&end| end <= at)
            });
            best_breaks(&breaks, passage.edges.len())
        });
        text.split(breaks.collect());
        Ok(())
    }

    /// `given` holds each passage's units; without it, they are found.
    pub async fn run(
        &mut self,
        title: &[u32],
        passages: &[Passage],
        given: Option<Vec<Vec<Range<usize>>>>,
    ) -> Result<Vec<ParagraphLogits>> {
        let mut paragraphs = Vec::new();
        while paragraphs.len() < passages.len() {
            let (done, rest) = (paragraphs.len(), &passages[paragraphs.len()..]);
            let group = &rest[..fitting(rest.iter().map(|p| p.tokens.ids.len() + title.len() + 4), GROUP_TOKENS)];
            let spans = |index: usize| given.as_ref().map(|given| &given[done + index]);
            let keys: Vec<Key> = group.iter().map(|passage| Key::new(title, passage)).collect();
            let is_new = |index: &usize| {
                let known = self.cache.get(&keys[*index]);
                known.is_none_or(|entry| entry.words.is_none() && entry.answer(spans(*index)).is_none())
            };
            let new: Vec<usize> = (0..group.len()).filter(is_new).collect();
            let encoded = self.token_vectors(title, &Vec::from_iter(new.iter().map(|&index| &group[index]))).await?;
            let mut encoded = new.into_iter().zip(encoded).peekable();
            for (index, (passage, key)) in group.iter().zip(&keys).enumerate() {
                let entry = self.cache.entry(key, passage.edges.len());
                if let Some((_, tokens)) = encoded.next_if(|(own, _)| *own == index) {
                    entry.words = Some(self.heads.words(&mut self.cpu, passage, tokens));
                }
                if let (None, Some(words)) = (entry.answer(spans(index)), &entry.words) {
                    let (tags, breaks) = self.heads.tags(&mut self.cpu, passage, words);
                    let own = spans(index).cloned().unwrap_or_else(|| best_units(&tags, &self.heads.transitions));
                    let units = self.heads.units(&mut self.cpu, passage, words, &own);
                    entry.logits[usize::from(given.is_some())] =
                        Some(ParagraphLogits { tags, spans: own, units, breaks });
                }
                paragraphs.push(entry.answer(spans(index)).expect("it was known, or has just been worked out").clone());
                self.pacer.pause().await?;
            }
            keys.iter().for_each(|key| self.cache.trim(key));
        }
        Ok(paragraphs)
    }

    /// Each passage's token vectors. A window is encoded as `[CLS] place title [SEP] tokens [SEP]`.
    async fn token_vectors(&mut self, title: &[u32], passages: &[&Passage]) -> Result<Vec<Vec<f32>>> {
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
            let encoded = self.engine.encode(batch, &self.pacer).await?;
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
