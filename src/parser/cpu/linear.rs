//! The quantised matrix product.

use super::math::{gelu, round_product};
use super::simd::{self, DEPTH, Quad, WEIGHT_OFFSET};
use crate::parser::backend::Activation;
use crate::parser::weights::LinearWeights;
use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

/// Output columns in a panel.
const WIDTH: usize = 16;
/// With 16 columns that is 8 accumulators; more would spill from x86's 16 registers.
const TILE_ROWS: usize = 2;
/// Rows that meet a panel before the next is fetched: few enough to stay in the second-level cache.
const BLOCK_ROWS: usize = 64;

/// Sixteen columns' weights, in the order in which a tile reads them.
struct Panel {
    steps: Vec<[Quad; 4]>,
    scales: [f32x4; 4],
    bias: [f32x4; 4],
}

pub struct Linear {
    inputs: usize,
    outputs: usize,
    panels: Vec<Panel>,
}

/// Activations rounded to 8 bits, kept between calls for their storage.
#[derive(Default)]
pub struct Rounded {
    cells: Vec<i32>,
    /// Each row's scale, and the start of its sums, which cancels [`WEIGHT_OFFSET`].
    rows: Vec<(f32, i32)>,
}

impl Rounded {
    fn fill(&mut self, x: &[f32], width: usize) {
        self.cells.resize(x.len() / DEPTH, 0);
        self.rows.clear();
        for (row, cells) in x.chunks_exact(width).zip(self.cells.chunks_exact_mut(width / DEPTH)) {
            let sixteens = || row.as_chunks::<16>().0.iter().map(|&sixteen| cast::<_, [f32x4; 4]>(sixteen));
            let widest = sixteens().fold(f32x4::splat(1e-20), |widest, [a, b, c, d]| {
                widest.fast_max(a.abs().fast_max(b.abs()).fast_max(c.abs().fast_max(d.abs())))
            });
            let scale = widest.fast_reduce_max() / 127.0;
            let factor = f32x4::splat(1.0 / scale);
            let mut sum = i32x4::ZERO;
            for (values, cells) in sixteens().zip(cells.as_chunks_mut().0) {
                let [a, b, c, d] = values.map(|four| round_product(four, factor));
                sum += (a + b) + (c + d);
                *cells = simd::cells([[a, b], [c, d]].map(|eight| i16x8::from_i32x8_saturate(cast(eight))));
            }
            self.rows.push((scale, sum.reduce_add().wrapping_mul(-i32::from(WEIGHT_OFFSET))));
        }
    }
}

impl Linear {
    pub fn new(weights: LinearWeights) -> Self {
        let LinearWeights { inputs, values, scales, bias } = weights;
        let padded =
            |values: &[f32]| cast(std::array::from_fn::<_, WIDTH, _>(|i| values.get(i).copied().unwrap_or(0.0)));
        let panels = (values.chunks(WIDTH * inputs).zip(scales.chunks(WIDTH)).zip(bias.chunks(WIDTH)))
            .map(|((columns, scales), bias)| {
                let mut steps = vec![[[0; 4 * DEPTH]; 4]; inputs / DEPTH];
                for (column, values) in columns.chunks_exact(inputs).enumerate() {
                    for (step, cell) in steps.iter_mut().zip(values.as_chunks::<DEPTH>().0) {
                        step.as_flattened_mut().as_chunks_mut().0[column] = cell.map(|value| value + WEIGHT_OFFSET);
                    }
                }
                Panel { steps, scales: padded(scales), bias: padded(bias) }
            })
            .collect();
        Self { inputs, outputs: bias.len(), panels }
    }

    pub fn outputs(&self) -> usize {
        self.outputs
    }

    pub fn apply(&self, x: &[f32], activation: Activation, rounded: &mut Rounded, out: &mut Vec<f32>) {
        out.resize(x.len() / self.inputs * self.outputs, 0.0);
        for (x, out) in x.chunks(BLOCK_ROWS * self.inputs).zip(out.chunks_mut(BLOCK_ROWS * self.outputs)) {
            rounded.fill(x, self.inputs);
            let rows = rounded.rows.len();
            let tiled = rows - rows % TILE_ROWS;
            for (index, panel) in self.panels.iter().enumerate() {
                let out = &mut out[index * WIDTH..];
                let width = WIDTH.min(self.outputs - index * WIDTH);
                let mut finish = |row: usize, sums: [i32x4; 4]| {
                    let values = panel.dequantise(sums, rounded.rows[row].0);
                    store(values, activation, &mut out[row * self.outputs..][..width]);
                };
                for first in (0..tiled).step_by(TILE_ROWS) {
                    (first..).zip(panel.tile::<TILE_ROWS>(rounded, first)).for_each(|(row, sums)| finish(row, sums));
                }
                (tiled..rows).for_each(|row| finish(row, panel.tile::<1>(rounded, row)[0]));
            }
        }
    }
}

impl Panel {
    /// The integer products of `ROWS` rows with the panel. Unrolling this loop by hand makes engines spill registers.
    #[inline(always)]
    fn tile<const ROWS: usize>(&self, rounded: &Rounded, first: usize) -> [[i32x4; 4]; ROWS] {
        let steps = self.steps.len();
        let rows: [_; ROWS] = std::array::from_fn(|row| &rounded.cells[(first + row) * steps..][..steps]);
        let mut sums: [_; ROWS] = std::array::from_fn(|row| [i32x4::splat(rounded.rows[first + row].1); 4]);
        for (step, quads) in self.steps.iter().enumerate() {
            let cells = rows.map(|row| i32x4::splat(row[step]));
            for (quad, weights) in quads.iter().map(simd::load).enumerate() {
                for (sums, &cell) in sums.iter_mut().zip(&cells) {
                    sums[quad] = simd::dot_add(cell, weights, sums[quad]);
                }
            }
        }
        sums
    }

    #[inline(always)]
    fn dequantise(&self, sums: [i32x4; 4], scale: f32) -> [f32x4; 4] {
        std::array::from_fn(|i| simd::mul_add(f32x4::from_i32x4(sums[i]), self.scales[i] * scale, self.bias[i]))
    }
}

#[inline(always)]
fn store(values: [f32x4; 4], activation: Activation, out: &mut [f32]) {
    let [a, b, c, d] = values;
    let values: [f32; WIDTH] =
        cast(if activation == Activation::Gelu { [gelu(a), gelu(b), gelu(c), gelu(d)] } else { values });
    match out.first_chunk_mut() {
        Some(whole) => *whole = values,
        None => out.copy_from_slice(&values[..out.len()]),
    }
}
