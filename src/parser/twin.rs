//! The slow twin of the fast back ends: each kernel as its definition, in plain `f32`.

use super::backend::{Activation, Batch, NORM_EPSILON};
use super::weights::{LinearWeights, NormWeights};

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn linear(x: &[f32], weights: &LinearWeights, activation: Activation) -> Vec<f32> {
    let values: Vec<f32> = weights.values.iter().map(|&value| value.into()).collect();
    let mut out = Vec::new();
    for row in x.chunks(weights.inputs) {
        for ((column, scale), bias) in values.chunks(weights.inputs).zip(&weights.scales).zip(&weights.bias) {
            let y = dot(row, column) * scale + bias;
            let normal_share = 0.5 + 0.5 * libm::erff(y * std::f32::consts::FRAC_1_SQRT_2);
            out.push(if activation == Activation::Gelu { y * normal_share } else { y });
        }
    }
    out
}

pub fn attention(qkv: &[f32], batch: &Batch) -> Vec<f32> {
    let size = batch.hidden / batch.heads;
    let mut out = Vec::new();
    let mut first = 0;
    for &length in batch.lengths {
        for (token, head) in (0..length).flat_map(|token| (0..batch.heads).map(move |head| (token, head))) {
            let part =
                |token: usize, part: usize| &qkv[((first + token) * 3 + part) * batch.hidden + head * size..][..size];
            let scores: Vec<f32> =
                (0..length).map(|j| dot(part(token, 0), part(j, 1)) / (size as f32).sqrt()).collect();
            let highest = scores.iter().copied().fold(f32::MIN, f32::max);
            let weights: Vec<f32> = scores.iter().map(|score| (score - highest).exp()).collect();
            let total: f32 = weights.iter().sum();
            out.extend((0..size).map(|i| (0..length).map(|j| weights[j] * part(j, 2)[i]).sum::<f32>() / total));
        }
        first += length;
    }
    out
}

pub fn add_norm(x: &[f32], addend: &[f32], norm: &NormWeights) -> Vec<f32> {
    let width = norm.gain.len();
    let sums: Vec<f32> = x.iter().zip(addend).map(|(x, addend)| x + addend).collect();
    let mut out = Vec::new();
    for row in sums.chunks(width) {
        let mean = row.iter().sum::<f32>() / width as f32;
        let variance = row.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / width as f32;
        out.extend(
            (0..width).map(|i| (row[i] - mean) / (variance + NORM_EPSILON).sqrt() * norm.gain[i] + norm.bias[i]),
        );
    }
    out
}
