//! The argument parser: text → passages of tokens → network → a tree.

mod backend;
mod beliefs;
mod boundaries;
mod conformance;
mod cpu;
mod decode;
mod encoder;
mod engine;
mod examples;
mod gpu;
mod heads;
mod lstm;
mod manifest;
mod network;
mod opinion;
mod passages;
mod scores;
mod scripts;
mod structure;
mod suggestions;
mod tokens;
mod twin;
mod weights;
mod windows;

pub use conformance::KernelCheck;
pub use engine::{BackendChoice, cpu_is_sound};
pub use examples::{Example, ExampleUnit, examples};
pub use heads::UnitLogits;
pub use manifest::{EncoderShape, LabelLevel, Manifest, ModelFormat, ModelLabel, WeightsFile};
pub use network::ParagraphLogits;
pub use opinion::{Opinion, OpinionOptions};
pub use scores::ParserScores;
pub use suggestions::Suggestions;
pub use tokens::Tokenizer;

use crate::Result;
use crate::model::{Annotation, Corpus, Document, Role, Unit};
use beliefs::Belief;
use network::Network;
use passages::Passages;
use structure::{Structure, placed_units, reference, text_of};
use weights::Weights;

pub struct Parser {
    manifest: Manifest,
    tokenizer: Tokenizer,
    network: Network,
}

/// The network's output for a document, and the units that it is about.
struct Analysis {
    paragraphs: Vec<ParagraphLogits>,
    units: Vec<Unit>,
    /// The index in `units` of each unit that has logits, in text order.
    order: Vec<usize>,
}

impl Parser {
    /// Loads the weights that a manifest describes, after checking their size and checksum.
    pub async fn load(manifest: Manifest, weights: &[u8], backend: BackendChoice) -> Result<Self> {
        manifest.weights.verify(weights)?;
        let weights = Weights::new(weights)?;
        let tokenizer = Tokenizer::new(weights.text("vocabulary")?)?;
        let network = Network::new(&manifest, &weights, &tokenizer, backend).await?;
        Ok(Self { manifest, tokenizer, network })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    /// The back end in use, and what it runs on.
    pub fn backend(&self) -> (BackendChoice, &str) {
        self.network.engine.describe()
    }

    /// Parses a document's text. With `given_units`, the units are those of its reference annotation (the gold one,
    /// else the consensus, else the first), and only their labels and links are predicted.
    pub async fn parse(&mut self, document: &Document, given_units: bool) -> Result<Annotation> {
        scripts::check(&self.manifest, document)?;
        let Analysis { paragraphs, mut units, order } = self.analyse(document, given_units).await?;
        let arguments = decode::decode(&self.manifest.labels, &self.beliefs(&paragraphs), &mut units, &order);
        Ok(Annotation {
            annotator: self.manifest.name.clone(),
            role: Role::Model,
            units,
            arguments,
            ..Default::default()
        })
    }

    /// For each unit of the reference annotation: its labels, targets and kinds, the likeliest first.
    pub async fn suggest(&mut self, document: &Document) -> Result<Vec<Suggestions>> {
        scripts::check(&self.manifest, document)?;
        let Analysis { paragraphs, units, order } = self.analyse(document, true).await?;
        Ok(suggestions::rank(
            &self.manifest.labels,
            &self.beliefs(&paragraphs),
            &Vec::from_iter(order.iter().map(|&at| &units[at])),
        ))
    }

    /// What is probably wrong in each of a document's human annotations, the likeliest first.
    pub async fn second_opinion(&mut self, document: &Document, options: &OpinionOptions) -> Result<Vec<Opinion>> {
        let mut opinions = Vec::new();
        if document.human_work().next().is_none() {
            return Ok(opinions);
        }
        let parsed = self.parse(document, false).await?;
        for work in document.human_work() {
            let Analysis { paragraphs, order, .. } = self.analyse_given(document, work).await?;
            let case = opinion::Case {
                document,
                work,
                order: &order,
                beliefs: &self.beliefs(&paragraphs),
                labels: &self.manifest.labels,
            };
            opinions.extend(case.opinions(&parsed, options)?);
        }
        Ok(opinions)
    }

    fn beliefs(&self, paragraphs: &[ParagraphLogits]) -> Vec<Belief> {
        beliefs::of(paragraphs, &self.manifest)
    }

    /// The network's output before decoding, for each paragraph but the title.
    pub async fn logits(&mut self, document: &Document, given_units: bool) -> Result<Vec<ParagraphLogits>> {
        Ok(self.analyse(document, given_units).await?.paragraphs)
    }

    /// The encoder alone: a vector for each token of the sequences, end to end.
    pub async fn encode(&mut self, sequences: &[Vec<u32>]) -> Result<Vec<f32>> {
        self.network.engine.encode(sequences).await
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
            let [gold, given, raw] = [gold, &given, &raw].map(|annotation| Structure::new(annotation, &offsets));
            tally.add(&document.paragraph_ranges(&offsets), &gold, &given, &raw);
        }
        Ok(tally.scores())
    }

    async fn analyse(&mut self, document: &Document, given_units: bool) -> Result<Analysis> {
        document.check_limits()?;
        if given_units {
            self.analyse_given(document, reference(document)?.1).await
        } else {
            self.analyse_raw(document).await
        }
    }

    async fn analyse_raw(&mut self, document: &Document) -> Result<Analysis> {
        let offsets = text_of(document)?;
        let text = Passages::new(document, &offsets, &[], &self.tokenizer)?;
        let paragraphs = self.network.run(&text, None).await?;
        let mut units = Vec::new();
        for (passage, paragraph) in text.passages.iter().zip(&paragraphs) {
            for span in &paragraph.spans {
                let bytes = passage.tokens.words[span.start].bytes.start..passage.tokens.words[span.end - 1].bytes.end;
                let unit = Unit::over(format!("u{}", units.len() + 1), &[offsets.span(bytes.clone())]);
                units.push(Unit { text: Some(offsets.text()[bytes].to_owned()), ..unit });
            }
        }
        Ok(Analysis { paragraphs, order: (0..units.len()).collect(), units })
    }

    /// A given unit that covers no word of the text is kept, with no label and no link.
    async fn analyse_given(&mut self, document: &Document, annotation: &Annotation) -> Result<Analysis> {
        let offsets = text_of(document)?;
        let (indexes, ranges): (Vec<_>, Vec<_>) = placed_units(annotation, &offsets).into_iter().unzip();
        let text = Passages::new(document, &offsets, &ranges, &self.tokenizer)?;
        let (members, spans): (Vec<_>, Vec<_>) = text.locate(&ranges).into_iter().unzip();
        let bare = |unit: &Unit| Unit { label: None, attributes: Default::default(), confidence: None, ..unit.clone() };
        Ok(Analysis {
            paragraphs: self.network.run(&text, Some(spans)).await?,
            units: annotation.units.iter().map(bare).collect(),
            order: members.into_iter().flatten().map(|member| indexes[member]).collect(),
        })
    }
}
