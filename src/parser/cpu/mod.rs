//! The CPU back end: one thread of 128-bit SIMD.

mod attention;
mod linear;
pub mod math;
mod simd;
mod tile;

pub use linear::Linear;
pub use simd::NAME;

use super::backend::{Activation, Backend, Batch, NORM_EPSILON};
use super::weights::{LinearWeights, NormWeights};
use crate::Result;
use math::{lanes, lanes_mut};
use wide::f32x4;

#[derive(Default)]
pub struct Cpu {
    rounded: tile::Rounded,
    attention: attention::Attention,
}

impl Cpu {
    /// A linear layer with no activation.
    pub fn apply(&mut self, x: &[f32], linear: &Linear, out: &mut Vec<f32>) {
        linear.apply(x, Activation::Identity, &mut self.rounded, out);
    }

    /// The same, into a new matrix.
    pub fn project(&mut self, x: &[f32], linear: &Linear) -> Vec<f32> {
        let mut out = Vec::new();
        self.apply(x, linear, &mut out);
        out
    }
}

impl Backend for Cpu {
    type Linear = Linear;
    type Norm = NormWeights;
    type Rows = Vec<f32>;

    const BATCH_TOKENS: usize = 512;
    const BLOCKS: bool = true;
    const ROUNDS_ATTENTION: bool = true;

    fn load_linear(&mut self, weights: LinearWeights) -> Linear {
        Linear::new(weights)
    }

    fn load_norm(&mut self, weights: NormWeights) -> NormWeights {
        weights
    }

    fn upload(&mut self, values: &[f32], out: &mut Vec<f32>) {
        values.clone_into(out);
    }

    async fn download(&mut self, rows: &Vec<f32>) -> Result<Vec<f32>> {
        Ok(rows.clone())
    }

    fn linear(&mut self, x: &Vec<f32>, linear: &Linear, activation: Activation, out: &mut Vec<f32>) {
        linear.apply(x, activation, &mut self.rounded, out);
    }

    fn attention(&mut self, qkv: &Vec<f32>, batch: &Batch, out: &mut Vec<f32>) {
        self.attention.apply(qkv, batch, out);
    }

    #[inline(never)]
    fn add_norm(&mut self, x: &mut Vec<f32>, addend: &Vec<f32>, norm: &NormWeights) {
        let width = norm.gain.len();
        for (row, addend) in x.chunks_exact_mut(width).zip(addend.chunks_exact(width)) {
            let mut sum = f32x4::ZERO;
            for (four, addend) in lanes_mut(row).iter_mut().zip(lanes(addend)) {
                *four = (f32x4::from_array(*four) + addend).to_array();
                sum += f32x4::from_array(*four);
            }
            let mean = f32x4::splat(sum.reduce_add() / width as f32);
            let squares = lanes(row).fold(f32x4::ZERO, |sum, four| sum + (four - mean) * (four - mean));
            let factor = 1.0 / (squares.reduce_add() / width as f32 + NORM_EPSILON).sqrt();
            for ((four, gain), bias) in lanes_mut(row).iter_mut().zip(lanes(&norm.gain)).zip(lanes(&norm.bias)) {
                *four = math::mul_add((f32x4::from_array(*four) - mean) * factor, gain, bias).to_array();
            }
        }
    }
}
