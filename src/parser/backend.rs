//! What the encoder asks of a back end: somewhere to keep things, and three kernels.

use super::weights::{LinearWeights, NormWeights};
use crate::Result;

pub const NORM_EPSILON: f32 = 1e-12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    Identity,
    Gelu,
}

/// The rows of a batch are its sequences end to end, without padding.
pub struct Batch<'a> {
    pub lengths: &'a [usize],
    pub heads: usize,
    pub hidden: usize,
}

pub trait Backend {
    type Linear;
    type Norm;
    /// A row-major matrix of `f32`. A kernel that writes one sizes it, and its storage is reused.
    type Rows: Default;

    /// How many tokens make a good batch.
    const BATCH_TOKENS: usize;
    /// Whether a kernel runs when it is called, and so holds up the thread.
    const BLOCKS: bool;
    /// Whether attention rounds what it multiplies, as the linear layers do.
    const ROUNDS_ATTENTION: bool;

    fn load_linear(&mut self, weights: LinearWeights) -> Self::Linear;
    fn load_norm(&mut self, weights: NormWeights) -> Self::Norm;
    fn upload(&mut self, values: &[f32], out: &mut Self::Rows);
    /// Runs whatever is still queued.
    async fn download(&mut self, rows: &Self::Rows) -> Result<Vec<f32>>;

    /// `out = activation(x · weightsᵀ + bias)`. Each row of `x` is rounded to 8 bits with its own scale.
    fn linear(&mut self, x: &Self::Rows, linear: &Self::Linear, activation: Activation, out: &mut Self::Rows);
    /// Multi-head attention within each sequence. A row of `qkv` is a query, a key and a value.
    fn attention(&mut self, qkv: &Self::Rows, batch: &Batch, out: &mut Self::Rows);
    /// `x = LayerNorm(x + addend)`.
    fn add_norm(&mut self, x: &mut Self::Rows, addend: &Self::Rows, norm: &Self::Norm);
}
