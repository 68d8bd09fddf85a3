//! The argument parser: text → passages of tokens → network → a tree.

mod backend;
mod beliefs;
mod boundaries;
mod breaks;
mod cache;
mod completion;
mod conformance;
mod cpu;
mod decode;
mod download;
mod encoder;
mod engine;
mod examples;
mod gpu;
mod heads;
mod lstm;
mod manifest;
mod network;
mod opinion;
mod pacer;
mod passages;
mod said;
mod scores;
mod scripts;
mod structure;
mod suggestions;
mod tokens;
mod twin;
mod weights;
mod windows;

pub use conformance::KernelCheck;
pub use download::Download;
pub use engine::{BackendChoice, BackendInUse, cpu_is_sound};
pub use examples::{Example, ExampleUnit, examples};
pub use gpu::PassReport;
pub use heads::UnitLogits;
pub use manifest::{EncoderShape, LabelLevel, Manifest, ModelFormat, ModelLabel, Shape, WeightsFile};
pub use network::ParagraphLogits;
pub use opinion::{Opinion, OpinionOptions};
pub use pacer::{Pacer, Pause};
pub use scores::ParserScores;
pub use suggestions::Suggestions;
pub use tokens::Tokenizer;

use crate::Result;
use crate::model::{Annotation, Corpus, Document, Role, Unit};
use crate::text::Offsets;
use beliefs::Belief;
use network::Network;
use passages::Passages;
use rustc_hash::FxHashMap;
use std::ops::Range;
use structure::{Structure, placed_units, reference, text_of};
use weights::Weights;

pub struct Parser {
    manifest: Manifest,
    tokenizer: Tokenizer,
    network: Network,
}

/// The network's output for a document.
struct Analysis {
    paragraphs: Vec<ParagraphLogits>,
    beliefs: Vec<Belief>,
    /// For each belief, its unit's index in the annotation.
    order: Vec<usize>,
}

impl Parser {
    /// Loads the weights that a manifest describes, after checking their size and checksum.
    pub async fn load(manifest: Manifest, download: Download, backend: BackendChoice, pacer: Pacer) -> Result<Self> {
        let bytes = download.finish()?;
        let weights = Weights::new(&bytes)?;
        let tokenizer = Tokenizer::new(weights.text("vocabulary")?, &manifest.connectives.join("\n"))?;
        pacer.pause().await?;
        let network = Network::new(&manifest, &weights, &tokenizer, backend, pacer).await?;
        Ok(Self { manifest, tokenizer, network })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    pub fn backend(&self) -> BackendInUse {
        self.network.engine.describe()
    }

    /// What the encoder's last pass on the GPU did, if a GPU is in use.
    pub fn last_gpu_pass(&self) -> Option<PassReport> {
        self.network.engine.last_gpu_pass()
    }

    /// Drops what is remembered of earlier texts, so that the next call works everything out again.
    pub fn forget(&mut self) {
        self.network.cache = Default::default();
    }

    /// Parses a document's text. With `given_units`, the units are those of its reference annotation (the gold one,
    /// else the consensus, else the first), and only their labels and links are predicted.
    pub async fn parse(&mut self, document: &Document, given_units: bool) -> Result<Annotation> {
        let (Analysis { beliefs, order, .. }, units) = self.analyse(document, given_units).await?;
        let mut parsed =
            Annotation { annotator: self.manifest.name.clone(), role: Role::Model, units, ..Default::default() };
        let links = decode::decode(&self.manifest, &beliefs, &mut parsed, &order);
        Ok(Annotation { arguments: links.into_iter().map(|(_, _, argument)| argument).collect(), ..parsed })
    }

    /// The reference annotation with a label for each unit that has none, and a link from each that needs one.
    pub async fn complete(&mut self, document: &Document) -> Result<Annotation> {
        let work = reference(document)?.1;
        let Analysis { beliefs, order, .. } = self.analyse_given(document, work).await?;
        let whole = completion::complete(&self.manifest, beliefs, work, &order);
        Ok(Annotation { annotator: self.manifest.name.clone(), role: Role::Model, ..whole })
    }

    /// For each unit of the reference annotation: its labels, targets, kinds and schemes, the likeliest first.
    pub async fn suggest(&mut self, document: &Document) -> Result<Vec<Suggestions>> {
        let work = reference(document)?.1;
        let Analysis { beliefs, order, .. } = self.analyse_given(document, work).await?;
        let units = Vec::from_iter(order.iter().map(|&at| &work.units[at]));
        Ok(suggestions::rank(&self.manifest, &beliefs, &units, &said::of(work, &order, &beliefs, &self.manifest)))
    }

    /// What is probably wrong in each of a document's human annotations, the likeliest first.
    pub async fn second_opinion(&mut self, document: &Document, options: &OpinionOptions) -> Result<Vec<Opinion>> {
        let mut opinions = Vec::new();
        if document.human_work().next().is_none() {
            return Ok(opinions);
        }
        let parsed = self.parse(document, false).await?;
        for work in document.human_work() {
            let Analysis { beliefs, order, .. } = self.analyse_given(document, work).await?;
            let case = opinion::Case { document, work, order: &order, beliefs: &beliefs, manifest: &self.manifest };
            opinions.extend(case.opinions(&parsed, options)?);
        }
        Ok(opinions)
    }

    /// The network's output before decoding, for each paragraph but the title.
    pub async fn logits(&mut self, document: &Document, given_units: bool) -> Result<Vec<ParagraphLogits>> {
        Ok(self.analyse(document, given_units).await?.0.paragraphs)
    }

    /// The encoder alone: a vector for each token of the sequences, end to end.
    pub async fn encode(&mut self, sequences: &[Vec<u32>]) -> Result<Vec<f32>> {
        self.network.engine.encode(sequences, &self.network.pacer).await
    }

    /// Runs each kernel of the back end in use beside its plain twin, at awkward sizes.
    pub async fn check_kernels(&mut self) -> Result<Vec<KernelCheck>> {
        self.network.engine.compare_kernels(&conformance::SIZES).await
    }

    /// Parses each document with and without its reference units, and scores both against the reference.
    pub async fn evaluate(&mut self, corpus: &Corpus) -> Result<ParserScores> {
        let mut tally = scores::Tally::default();
        for document in &corpus.documents {
            let (offsets, gold) = reference(document)?;
            let (given, raw) = (self.parse(document, true).await?, self.parse(document, false).await?);
            let group = |own: Suggestions| Some((own.unit, own.groups.into_iter().next()?.value?));
            let groups: FxHashMap<String, String> =
                self.suggest(document).await?.into_iter().filter_map(group).collect();
            let [mut structure, given, raw] = [gold, &given, &raw].map(|own| Structure::new(own, &offsets));
            structure.relabel(&self.manifest);
            tally.add(&document.paragraph_ranges(&offsets), &structure, &given, &raw);
            let group = |(index, _): (usize, _)| groups.get(&gold.units[index].id).cloned();
            tally.add_schemes(&structure, placed_units(gold, &offsets).into_iter().map(group));
        }
        Ok(tally.scores())
    }

    /// With the units, bare of labels, that the analysis is about. A given unit that covers no word has no belief.
    async fn analyse(&mut self, document: &Document, given_units: bool) -> Result<(Analysis, Vec<Unit>)> {
        if !given_units {
            return self.analyse_raw(document).await;
        }
        let work = reference(document)?.1;
        let bare = |unit: &Unit| Unit { label: None, attributes: Default::default(), confidence: None, ..unit.clone() };
        Ok((self.analyse_given(document, work).await?, work.units.iter().map(bare).collect()))
    }

    async fn passages(
        &mut self,
        document: &Document,
        offsets: &Offsets<'_>,
        given: &[Range<usize>],
    ) -> Result<Passages> {
        document.check_limits()?;
        scripts::check(&self.manifest, document)?;
        let mut text = Passages::new(document, offsets, given, &self.tokenizer, self.manifest.layout)?;
        self.network.cache.age();
        self.network.find_paragraphs(&mut text, given).await?;
        Ok(text)
    }

    async fn analyse_raw(&mut self, document: &Document) -> Result<(Analysis, Vec<Unit>)> {
        let offsets = text_of(document)?;
        let text = self.passages(document, &offsets, &[]).await?;
        let paragraphs = self.network.run(&text.title, &text.passages, None).await?;
        let mut units = Vec::new();
        for (passage, paragraph) in text.passages.iter().zip(&paragraphs) {
            for span in &paragraph.spans {
                let bytes = passage.tokens.words[span.start].bytes.start..passage.tokens.words[span.end - 1].bytes.end;
                let unit = Unit::over(format!("u{}", units.len() + 1), &[offsets.span(bytes.clone())]);
                units.push(Unit { text: Some(offsets.text()[bytes].to_owned()), ..unit });
            }
        }
        let beliefs = beliefs::of(&paragraphs, &self.manifest);
        Ok((Analysis { paragraphs, beliefs, order: (0..units.len()).collect() }, units))
    }

    async fn analyse_given(&mut self, document: &Document, annotation: &Annotation) -> Result<Analysis> {
        let offsets = text_of(document)?;
        let (indexes, ranges): (Vec<_>, Vec<_>) = placed_units(annotation, &offsets).into_iter().unzip();
        let text = self.passages(document, &offsets, &ranges).await?;
        let (members, spans): (Vec<_>, Vec<_>) = text.locate(&ranges).into_iter().unzip();
        let paragraphs = self.network.run(&text.title, &text.passages, Some(spans)).await?;
        let order = members.into_iter().flatten().map(|member| indexes[member]).collect();
        Ok(Analysis { beliefs: beliefs::of(&paragraphs, &self.manifest), paragraphs, order })
    }
}
