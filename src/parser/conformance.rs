//! Runs a back end's kernels beside their twins. It ships, because engines and GPUs differ in ways that no test here
//! can see.

use super::backend::{Activation, Backend, Batch};
use super::twin;
use super::weights::{LARGEST_WEIGHT, LinearWeights, NormWeights};
use crate::Result;
use fastrand::Rng;
use serde::Serialize;
use tsify::Tsify;

/// Numbers of tokens that fill no tile evenly.
pub const SIZES: [usize; 4] = [1, 7, 129, 511];

const TOLERANCE: f32 = 1e-3;
const ROUNDED_ATTENTION_TOLERANCE: f32 = 0.05;
// Widths that leave a partial tile, panel and step in every kernel.
const INPUTS: usize = 272;
const OUTPUTS: usize = 83;
const HEADS: usize = 3;
const HIDDEN: usize = 96;

#[derive(Debug, Serialize, Tsify)]
pub struct KernelCheck {
    pub kernel: &'static str,
    pub tokens: usize,
    /// The largest difference from the twin, on outputs of about unit size.
    pub error: f32,
    pub passed: bool,
}

fn uniform(rng: &mut Rng, count: usize, bound: f32) -> Vec<f32> {
    (0..count).map(|_| (2.0 * rng.f32() - 1.0) * bound).collect()
}

/// Rows that 8 bits hold exactly, and the same rows with noise that rounding must remove.
fn roundable_rows(rng: &mut Rng, tokens: usize) -> (Vec<f32>, Vec<f32>) {
    let mut rows = (Vec::new(), Vec::new());
    for _ in 0..tokens {
        let (scale, widest) = (0.004 + 0.01 * rng.f32(), rng.usize(..INPUTS));
        for index in 0..INPUTS {
            let (step, noise) = if index == widest { (-127, 0.0) } else { (rng.i8(-126..=126), 0.8 * rng.f32() - 0.4) };
            rows.0.push(scale * f32::from(step));
            rows.1.push(scale * (f32::from(step) + noise));
        }
    }
    rows
}

pub async fn compare_kernels<B: Backend>(backend: &mut B, sizes: &[usize]) -> Result<Vec<KernelCheck>> {
    let rng = &mut Rng::with_seed(1);
    let values: Vec<i8> = (0..INPUTS * OUTPUTS).map(|_| rng.i8(-LARGEST_WEIGHT..=LARGEST_WEIGHT)).collect();
    let (scales, bias) = (uniform(rng, OUTPUTS, 0.006), uniform(rng, OUTPUTS, 1.0));
    let weights = || LinearWeights { inputs: INPUTS, values: &values, scales: scales.clone(), bias: bias.clone() };
    let norm = NormWeights { gain: uniform(rng, INPUTS, 2.0), bias: uniform(rng, INPUTS, 1.0) };
    let (loaded_linear, loaded_norm) = (backend.load_linear(weights()), backend.load_norm(norm.clone()));
    let [input, out] = &mut <[B::Rows; 2]>::default();
    let mut checks = Vec::new();
    for &tokens in sizes {
        let mut record = |kernel, actual: Vec<f32>, expected: Vec<f32>| {
            let errors = actual.iter().zip(&expected).map(|(a, b)| (a - b).abs());
            let error = errors.max_by(f32::total_cmp).unwrap_or(f32::NAN);
            let is_rounded = kernel == "attention" && B::ROUNDS_ATTENTION;
            let tolerance = if is_rounded { ROUNDED_ATTENTION_TOLERANCE } else { TOLERANCE };
            let passed = actual.len() == expected.len() && error < tolerance;
            checks.push(KernelCheck { kernel, tokens, error, passed });
        };
        let (exact, noisy) = roundable_rows(rng, tokens);
        backend.upload(&noisy, input);
        for (kernel, activation) in [("linear", Activation::Identity), ("linear with GELU", Activation::Gelu)] {
            backend.linear(input, &loaded_linear, activation, out);
            record(kernel, backend.download(out).await?, twin::linear(&exact, &weights(), activation));
        }

        let addend = uniform(rng, noisy.len(), 3.0);
        backend.upload(&addend, out);
        backend.add_norm(input, out, &loaded_norm);
        record("add and normalise", backend.download(input).await?, twin::add_norm(&noisy, &addend, &norm));

        // A second sequence shows whether attention stays within each.
        let batch = Batch { lengths: &[tokens, 3], heads: HEADS, hidden: HIDDEN };
        let qkv = uniform(rng, (tokens + 3) * 3 * HIDDEN, 2.0);
        backend.upload(&qkv, input);
        backend.attention(input, &batch, out);
        record("attention", backend.download(out).await?, twin::attention(&qkv, &batch));
    }
    Ok(checks)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parser::cpu::Cpu;

    #[test]
    fn cpu_kernels_match_their_twins() {
        let report = pollster::block_on(compare_kernels(&mut Cpu::default(), &SIZES)).unwrap();
        assert_eq!(report.len(), 4 * SIZES.len());
        assert!(report.iter().all(|check| check.passed), "{report:#?}");
    }
}
