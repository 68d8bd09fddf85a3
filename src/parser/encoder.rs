//! The BERT encoder, described once for every back end.

use super::backend::{Activation, Backend, Batch};
use super::manifest::EncoderShape;
use super::pacer::Pacer;
use super::weights::{Table, Weights};
use crate::{ErrorCode, Result};
use std::rc::Rc;

struct Layer<B: Backend> {
    qkv: B::Linear,
    mix: B::Linear,
    mix_norm: B::Norm,
    up: B::Linear,
    down: B::Linear,
    down_norm: B::Norm,
}

pub struct Encoder<B: Backend> {
    pub backend: B,
    shape: EncoderShape,
    /// Of tokens and of positions.
    tables: Rc<[Table; 2]>,
    norm: B::Norm,
    layers: Vec<Layer<B>>,
    buffers: [B::Rows; 5],
}

impl<B: Backend> Encoder<B> {
    pub async fn new(backend: B, shape: EncoderShape, weights: &Weights<'_>, pacer: &Pacer) -> Result<Self> {
        let positions = weights.table("encoder.positions", shape.hidden)?;
        if positions.len() < shape.window {
            return Err(ErrorCode::InvalidModel.because("there are fewer positions than the manifest's window"));
        }
        if weights.rows(&format!("encoder.layers.{}.qkv.bias", shape.layers)).is_ok() {
            return Err(ErrorCode::InvalidModel.because("the weights have more layers than the manifest says"));
        }
        let tables = Rc::new([weights.table("encoder.tokens", shape.hidden)?, positions]);
        Self::load(backend, shape, tables, weights, pacer).await
    }

    /// The same encoder on another back end.
    pub async fn beside<C: Backend>(&self, backend: C, weights: &Weights<'_>, pacer: &Pacer) -> Result<Encoder<C>> {
        Encoder::load(backend, self.shape, Rc::clone(&self.tables), weights, pacer).await
    }

    async fn load(
        mut backend: B,
        shape: EncoderShape,
        tables: Rc<[Table; 2]>,
        weights: &Weights<'_>,
        pacer: &Pacer,
    ) -> Result<Self> {
        let EncoderShape { hidden, intermediate, .. } = shape;
        let mut layers = Vec::new();
        for layer in 0..shape.layers {
            pacer.pause().await?;
            let name = |part| format!("encoder.layers.{layer}.{part}");
            layers.push(Layer {
                qkv: backend.load_linear(weights.linear(&name("qkv"), hidden, 3 * hidden)?),
                mix: backend.load_linear(weights.linear(&name("mix"), hidden, hidden)?),
                mix_norm: backend.load_norm(weights.norm(&name("mix_norm"), hidden)?),
                up: backend.load_linear(weights.linear(&name("up"), hidden, intermediate)?),
                down: backend.load_linear(weights.linear(&name("down"), intermediate, hidden)?),
                down_norm: backend.load_norm(weights.norm(&name("down_norm"), hidden)?),
            });
        }
        let norm = backend.load_norm(weights.norm("encoder.norm", hidden)?);
        Ok(Self { backend, shape, tables, norm, layers, buffers: Default::default() })
    }

    /// A vector for each token of the sequences, end to end.
    pub async fn encode(&mut self, mut sequences: &[Vec<u32>], pacer: &Pacer) -> Result<Vec<f32>> {
        let (window, vocabulary) = (self.shape.window, self.tables[0].len());
        if !sequences.iter().all(|s| (1..=window).contains(&s.len()) && s.iter().all(|&id| (id as usize) < vocabulary))
        {
            return Err(ErrorCode::InvalidArgument
                .because(format!("a sequence must have 1 to {window} tokens, each below {vocabulary}")));
        }
        let mut vectors = Vec::new();
        while !sequences.is_empty() {
            let batch;
            (batch, sequences) = sequences.split_at(fitting(sequences.iter().map(Vec::len), B::BATCH_TOKENS));
            let mut encoded = self.pass(batch, pacer).await?;
            if vectors.is_empty() { vectors = encoded } else { vectors.append(&mut encoded) }
        }
        Ok(vectors)
    }

    async fn pass(&mut self, sequences: &[Vec<u32>], pacer: &Pacer) -> Result<Vec<f32>> {
        let Self { backend, shape, buffers: [x, qkv, wide, context, addend], .. } = self;
        let lengths: Vec<usize> = sequences.iter().map(Vec::len).collect();
        let batch = Batch { lengths: &lengths, heads: shape.heads, hidden: shape.hidden };
        let ids = sequences.iter().flatten().map(|&id| id as usize);
        backend.upload(&gather(&self.tables[0], ids, &batch), x);
        backend.upload(&gather(&self.tables[1], lengths.iter().flat_map(|&length| 0..length), &batch), addend);
        backend.add_norm(x, addend, &self.norm);
        let pause = async || if B::BLOCKS { pacer.pause().await } else { Ok(()) };
        for layer in &self.layers {
            backend.linear(x, &layer.qkv, Activation::Identity, qkv);
            pause().await?;
            backend.attention(qkv, &batch, context);
            pause().await?;
            backend.linear(context, &layer.mix, Activation::Identity, addend);
            backend.add_norm(x, addend, &layer.mix_norm);
            pause().await?;
            backend.linear(x, &layer.up, Activation::Gelu, wide);
            pause().await?;
            backend.linear(wide, &layer.down, Activation::Identity, addend);
            backend.add_norm(x, addend, &layer.down_norm);
            pause().await?;
        }
        backend.download(x).await
    }
}

fn gather(table: &Table, indexes: impl Iterator<Item = usize>, batch: &Batch) -> Vec<f32> {
    let mut rows = vec![0.0; batch.lengths.iter().sum::<usize>() * batch.hidden];
    rows.chunks_exact_mut(batch.hidden).zip(indexes).for_each(|(row, index)| table.add(index, row));
    rows
}

/// How many of the first `sizes` fit in `budget` together; at least one.
pub fn fitting(sizes: impl Iterator<Item = usize>, budget: usize) -> usize {
    let mut total = 0;
    let fit = sizes.take_while(|size| {
        total += size;
        total <= budget
    });
    fit.count().max(1)
}
