//! Multi-head attention in integers.
//!
//! Keys and values are centred and rounded to 7 bits, with a scale for each feature; queries and the softmax are rounded
//! to 8. Centring the keys does not change the softmax. Centring the values gives their mean to the weights that round to
//! nothing.

use super::math::{ROUNDER, mul_add, rough_exp2, round_product};
use super::simd::{self, DEPTH, WEIGHT_OFFSET};
use super::tile::{self, Rounded, Step, WIDTH};
use crate::parser::backend::Batch;
use crate::parser::weights::LARGEST_WEIGHT;
use bytemuck::{cast, cast_slice, cast_slice_mut};
use wide::{f32x4, i32x4};

/// The most features in a head.
const LARGEST: usize = 64;
/// Queries that go through each stage together. Their scores stay in the first-level cache.
const QUERIES: usize = 16;
/// The softmax's largest weight is rounded to about this, and stored less 128.
const TOP_WEIGHT: f32 = 254.0;

/// Sixteen features of one sequence's keys or values.
#[derive(Clone, Copy, Default)]
struct Spread {
    means: [f32x4; 4],
    scales: [f32x4; 4],
}

impl Spread {
    #[inline(always)]
    fn of(length: usize, token: impl Fn(usize) -> [f32x4; 4]) -> Self {
        let (mut sums, mut lowest, mut highest) = (token(0), token(0), token(0));
        for values in (1..length).map(token) {
            for four in 0..4 {
                sums[four] += values[four];
                lowest[four] = lowest[four].fast_min(values[four]);
                highest[four] = highest[four].fast_max(values[four]);
            }
        }
        let means = sums.map(|sum| sum / length as f32);
        let reach = |four: usize| (highest[four] - means[four]).fast_max(means[four] - lowest[four]);
        Self { means, scales: std::array::from_fn(|four| (reach(four) + 1e-12) / f32::from(LARGEST_WEIGHT)) }
    }

    /// Rounds a token's features to weights, with their offset.
    #[inline(always)]
    fn rounder(&self) -> impl Fn([f32x4; 4]) -> [i32x4; 4] {
        let (means, factors) = (self.means, self.scales.map(|scale| f32x4::ONE / scale));
        let offset = i32x4::splat(WEIGHT_OFFSET.into());
        move |values| std::array::from_fn(|four| round_product(values[four] - means[four], factors[four]) + offset)
    }
}

/// One head of one sequence. Kept between calls for its storage.
#[derive(Default)]
pub struct Attention {
    /// For each block of 16 tokens, the steps through the features.
    keys: Vec<Step>,
    /// For each block of 16 features, the steps through the tokens.
    values: Vec<Step>,
    key_spreads: [Spread; LARGEST / WIDTH],
    value_spreads: [Spread; LARGEST / WIDTH],
    /// For each block of features, the product of the 128 that the weights are stored without.
    value_sums: [[i32x4; 4]; LARGEST / WIDTH],
    queries: Rounded,
    /// For each query, for each block of tokens.
    scores: Vec<[i32x4; 4]>,
    /// The softmax; a row's scale normalises it.
    weights: Rounded,
}

impl Attention {
    pub fn apply(&mut self, qkv: &[f32], batch: &Batch, out: &mut Vec<f32>) {
        let (hidden, size) = (batch.hidden, batch.hidden / batch.heads);
        out.resize(qkv.len() / 3, 0.0);
        let mut first = 0;
        for &length in batch.lengths {
            for head in (0..hidden).step_by(size) {
                let (qkv, out) = (&qkv[3 * first * hidden + head..], &mut out[first * hidden + head..]);
                self.pack(&qkv[hidden..], length, size, hidden);
                for token in (0..length).step_by(QUERIES) {
                    let count = QUERIES.min(length - token);
                    self.round_queries(&qkv[3 * token * hidden..], count, size, hidden);
                    self.score(size / DEPTH);
                    self.weigh(length);
                    self.mix(length, &mut out[token * hidden..], hidden);
                }
            }
            first += length;
        }
    }

    /// `keys` begins with the first token's key, and each value is `hidden` further on.
    #[inline(never)]
    fn pack(&mut self, keys: &[f32], length: usize, size: usize, hidden: usize) {
        let (blocks, steps) = (length.div_ceil(WIDTH), length.div_ceil(DEPTH));
        self.keys.resize(blocks * size / DEPTH, Step::default());
        self.values.resize(steps * size / WIDTH, Step::default());
        let read = |token: usize, at: usize| -> [f32x4; 4] {
            cast::<[f32; WIDTH], _>(*keys[3 * token * hidden + at..].first_chunk().expect("a head is within its row"))
        };
        for block in 0..size / WIDTH {
            let (key, value) = (|token| read(token, WIDTH * block), |token| read(token, hidden + WIDTH * block));
            self.key_spreads[block] = Spread::of(length, key);
            let round = self.key_spreads[block].rounder();
            for token in 0..length {
                let steps = &mut self.keys[(token / WIDTH * size + block * WIDTH) / DEPTH..][..WIDTH / DEPTH];
                for (step, cell) in steps.iter_mut().zip(tile::cells(round(key(token)))) {
                    cast_slice_mut(step)[token % WIDTH] = cell;
                }
            }
            self.value_spreads[block] = Spread::of(length, value);
            let (round, offset) = (self.value_spreads[block].rounder(), i32x4::splat(WEIGHT_OFFSET.into()));
            let mut sums = [i32x4::ZERO; 4];
            for (first, step) in (0..).step_by(DEPTH).zip(&mut self.values[block * steps..][..steps]) {
                let rounded = |token: usize| if token < length { round(value(token)) } else { [offset; 4] };
                let tokens: [_; DEPTH] = std::array::from_fn(|index| rounded(first + index));
                for four in 0..4 {
                    step[four] = simd::interleave(tokens.map(|token| token[four]));
                    tokens.iter().for_each(|token| sums[four] += token[four] - offset);
                }
            }
            self.value_sums[block] = sums.map(|sum| sum << 7);
        }
    }

    /// A query takes on the keys' scales. Its own then turns its products into logits in base 2.
    #[inline(never)]
    fn round_queries(&mut self, queries: &[f32], count: usize, size: usize, hidden: usize) {
        let (mut scaled, factor) =
            ([[f32x4::ZERO; 4]; LARGEST / WIDTH], std::f32::consts::LOG2_E / (size as f32).sqrt());
        self.queries.fill(count, size / DEPTH, |query, cells| {
            let features = tile::sixteens(&queries[3 * query * hidden..][..size]);
            for ((out, [a, b, c, d]), Spread { scales, .. }) in scaled.iter_mut().zip(features).zip(&self.key_spreads) {
                *out = [a * scales[0], b * scales[1], c * scales[2], d * scales[3]];
            }
            // The keys' offset adds the same to all of a query's scores, which the softmax ignores.
            (tile::round(&cast_slice(&scaled)[..size], cells).0 * factor, 0)
        });
    }

    #[inline(never)]
    fn score(&mut self, steps: usize) {
        let blocks = self.keys.len() / steps;
        self.scores.resize(QUERIES * blocks, Default::default());
        for ((rows, starts), scores) in self.queries.pairs().zip(self.scores.chunks_exact_mut(2 * blocks)) {
            let (upper, lower) = scores.split_at_mut(blocks);
            for ((keys, upper), lower) in self.keys.chunks_exact(steps).zip(upper).zip(lower) {
                [*upper, *lower] = tile::product(rows, starts, keys);
            }
        }
    }

    #[inline(never)]
    fn weigh(&mut self, length: usize) {
        let blocks = length.div_ceil(WIDTH);
        self.weights.fill(self.queries.rows.len(), blocks * WIDTH / DEPTH, |query, cells| {
            softmax(&mut self.scores[query * blocks..][..blocks], length, self.queries.rows[query].0, cells)
        });
    }

    #[inline(never)]
    fn mix(&mut self, length: usize, out: &mut [f32], hidden: usize) {
        for (block, values) in self.values.chunks_exact(length.div_ceil(DEPTH)).enumerate() {
            let (Spread { means, scales }, rest) = (&self.value_spreads[block], &self.value_sums[block]);
            for (query, (sums, norm)) in self.weights.multiply(values).enumerate() {
                let four = |at: usize| mul_add(f32x4::from_i32x4(sums[at] + rest[at]) * norm, scales[at], means[at]);
                let mixed: [f32; WIDTH] = cast([four(0), four(1), four(2), four(3)]);
                out[query * hidden + WIDTH * block..][..WIDTH].copy_from_slice(&mixed);
            }
        }
    }
}

/// Rounds a query's softmax into `weights`. Gives the factor that normalises it, and the start of its sums.
#[inline(always)]
fn softmax(scores: &mut [[i32x4; 4]], length: usize, scale: f32, weights: &mut [i32]) -> (f32, i32) {
    cast_slice_mut(scores)[length..].fill(i32::MIN / 2);
    let highest = scores.iter().fold(i32x4::splat(i32::MIN), |top, &[a, b, c, d]| top.max(a.max(b).max(c.max(d))));
    let (highest, scale) = (i32x4::splat(highest.reduce_max()), f32x4::splat(scale));
    let (top, bias) = (f32x4::splat(TOP_WEIGHT.log2()), i32x4::splat(ROUNDER.to_bits() as i32 + 128));
    let (mut total, mut sum) = (f32x4::ZERO, i32x4::ZERO);
    for (scores, out) in scores.iter().zip(weights.as_chunks_mut().0) {
        let mut weight = |four: usize| {
            let weight = rough_exp2(mul_add(f32x4::from_i32x4(scores[four] - highest), scale, top));
            let rounded = cast::<_, i32x4>(weight + ROUNDER) - bias;
            (total, sum) = (total + weight, sum + rounded);
            rounded
        };
        *out = tile::cells([weight(0), weight(1), weight(2), weight(3)]);
    }
    // The product stops at the last step that has a token, and the weights past that are nothing less 128.
    let unread = (scores.len() * WIDTH - length.next_multiple_of(DEPTH)) as i32;
    (1.0 / total.reduce_add(), tile::start_for(sum + i32x4::splat(32 * unread)))
}
