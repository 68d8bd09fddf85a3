//! The BERT encoder, described once for every back end.

use super::backend::{Activation, Backend, Batch};
use super::manifest::EncoderShape;
use super::weights::{Table, Weights};
use crate::{ErrorCode, Result};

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
    tokens: Table,
    positions: Table,
    norm: B::Norm,
    layers: Vec<Layer<B>>,
    buffers: [B::Rows; 4],
}

impl<B: Backend> Encoder<B> {
    pub fn new(mut backend: B, shape: EncoderShape, weights: &Weights) -> Result<Self> {
        let EncoderShape { hidden, intermediate, .. } = shape;
        let mut layers = Vec::new();
        for layer in 0..shape.layers {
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
        let positions = weights.table("encoder.positions", hidden)?;
        if positions.len() < shape.window {
            return Err(ErrorCode::InvalidModel.because("there are fewer positions than the manifest's window"));
        }
        let tokens = weights.table("encoder.tokens", hidden)?;
        let norm = backend.load_norm(weights.norm("encoder.norm", hidden)?);
        Ok(Self { backend, shape, tokens, positions, norm, layers, buffers: Default::default() })
    }

    /// A vector for each token of the sequences, end to end.
    pub async fn encode(&mut self, mut sequences: &[Vec<u32>]) -> Result<Vec<f32>> {
        let (window, vocabulary) = (self.shape.window, self.tokens.len());
        if !sequences.iter().all(|s| (1..=window).contains(&s.len()) && s.iter().all(|&id| (id as usize) < vocabulary))
        {
            return Err(ErrorCode::InvalidArgument
                .because(format!("a sequence must have 1 to {window} tokens, each below {vocabulary}")));
        }
        let mut vectors = Vec::new();
        while !sequences.is_empty() {
            let batch;
            (batch, sequences) = sequences.split_at(fitting(sequences.iter().map(Vec::len), B::BATCH_TOKENS));
            vectors.append(&mut self.pass(batch).await?);
        }
        Ok(vectors)
    }

    async fn pass(&mut self, sequences: &[Vec<u32>]) -> Result<Vec<f32>> {
        let Self { backend, shape, buffers: [x, wide, context, addend], .. } = self;
        let lengths: Vec<usize> = sequences.iter().map(Vec::len).collect();
        let batch = Batch { lengths: &lengths, heads: shape.heads, hidden: shape.hidden };
        let ids = sequences.iter().flatten().map(|&id| id as usize);
        backend.upload(&gather(&self.tokens, ids, &batch), x);
        backend.upload(&gather(&self.positions, lengths.iter().flat_map(|&length| 0..length), &batch), addend);
        backend.add_norm(x, addend, &self.norm);
        for layer in &self.layers {
            backend.linear(x, &layer.qkv, Activation::Identity, wide);
            backend.attention(wide, &batch, context);
            backend.linear(context, &layer.mix, Activation::Identity, addend);
            backend.add_norm(x, addend, &layer.mix_norm);
            backend.linear(x, &layer.up, Activation::Gelu, wide);
            backend.linear(wide, &layer.down, Activation::Identity, addend);
            backend.add_norm(x, addend, &layer.down_norm);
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
