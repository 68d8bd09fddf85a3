//! Multi-head attention in `f32`, two queries at a time.

use super::math::{exp2, lanes, lanes_mut};
use super::simd::mul_add;
use crate::parser::backend::Batch;
use bytemuck::cast;
use wide::f32x4;

type Sixteen = [f32; 16];

/// One head of one sequence, packed so that both products read memory in order. Kept between calls for its storage.
#[derive(Default)]
pub struct Attention {
    /// For each block of 16 tokens, for each feature.
    keys: Vec<Sixteen>,
    /// For each block of 16 features, for each token.
    values: Vec<Sixteen>,
    weights: [Vec<Sixteen>; 2],
}

impl Attention {
    pub fn apply(&mut self, qkv: &[f32], batch: &Batch, out: &mut Vec<f32>) {
        let (hidden, size) = (batch.hidden, batch.hidden / batch.heads);
        out.resize(qkv.len() / 3, 0.0);
        let mut first = 0;
        for &length in batch.lengths {
            for head in (0..hidden).step_by(size) {
                let part = |token: usize, part: usize| &qkv[((first + token) * 3 + part) * hidden + head..][..size];
                self.pack(length, size, |token| (part(token, 1), part(token, 2)));
                for token in (0..length).step_by(2) {
                    // A last query without a partner is paired with itself.
                    let pair = [token, (token + 1).min(length - 1)];
                    let norms = self.weigh(pair.map(|token| part(token, 0)), length);
                    let weights = self.weights.each_ref().map(|weights| weights.as_flattened());
                    for (block, values) in self.values.chunks_exact(length).enumerate() {
                        for ((token, norm), sums) in pair.into_iter().zip(norms).zip(product(weights, values)) {
                            let sums: Sixteen = cast(sums.map(|four| four * norm));
                            out[(first + token) * hidden + head + 16 * block..][..16].copy_from_slice(&sums);
                        }
                    }
                }
            }
            first += length;
        }
    }

    fn pack<'a>(&mut self, length: usize, size: usize, key_and_value: impl Fn(usize) -> (&'a [f32], &'a [f32])) {
        // The softmax is taken in base 2, so log₂e joins the usual scale.
        let scale = std::f32::consts::LOG2_E / (size as f32).sqrt();
        self.keys.resize(length.div_ceil(16) * size, [0.0; 16]);
        self.values.resize(length * size / 16, [0.0; 16]);
        self.weights.iter_mut().for_each(|weights| weights.resize(length.div_ceil(16), [0.0; 16]));
        for token in 0..length {
            let (key, value) = key_and_value(token);
            for (packed, feature) in self.keys[token / 16 * size..].iter_mut().zip(key) {
                packed[token % 16] = feature * scale;
            }
            for (block, sixteen) in value.as_chunks().0.iter().enumerate() {
                self.values[block * length + token] = *sixteen;
            }
        }
    }

    /// Leaves each query's unnormalised softmax in `weights`, and gives the factors that normalise them.
    fn weigh(&mut self, queries: [&[f32]; 2], length: usize) -> [f32; 2] {
        for (block, keys) in self.keys.chunks_exact(queries[0].len()).enumerate() {
            for (weights, scores) in self.weights.iter_mut().zip(product(queries, keys)) {
                weights[block] = cast(scores);
            }
        }
        self.weights.each_mut().map(|weights| {
            let scores = &mut weights.as_flattened_mut()[..length.next_multiple_of(4)];
            scores[length..].fill(f32::MIN);
            let highest = f32x4::splat(lanes(scores).fold(f32x4::splat(f32::MIN), f32x4::fast_max).fast_reduce_max());
            let mut total = f32x4::ZERO;
            for four in lanes_mut(scores) {
                let weight = exp2(f32x4::from_array(*four) - highest);
                total += weight;
                *four = weight.to_array();
            }
            1.0 / total.reduce_add()
        })
    }
}

/// Two rows times a matrix that is 16 columns wide.
#[inline(always)]
fn product(rows: [&[f32]; 2], matrix: &[Sixteen]) -> [[f32x4; 4]; 2] {
    let mut sums = [[f32x4::ZERO; 4]; 2];
    for ((&upper, &lower), &columns) in rows[0].iter().zip(rows[1]).zip(matrix) {
        for (index, four) in cast::<_, [f32x4; 4]>(columns).into_iter().enumerate() {
            sums[0][index] = mul_add(f32x4::splat(upper), four, sums[0][index]);
            sums[1][index] = mul_add(f32x4::splat(lower), four, sums[1][index]);
        }
    }
    sums
}
