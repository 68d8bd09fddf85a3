//! The quantised matrix product.

use super::math::{gelu, mul_add};
use super::simd::{self, DEPTH};
use super::tile::{self, Rounded, Step, WIDTH};
use crate::parser::backend::Activation;
use crate::parser::weights::LinearWeights;
use bytemuck::{cast, cast_slice_mut};
use wide::f32x4;

/// Rows that meet a panel before the next is fetched: few enough to stay in the second-level cache.
const BLOCK_ROWS: usize = 64;

/// Sixteen columns' weights, in the order in which a tile reads them.
struct Panel {
    steps: Vec<Step>,
    scales: [f32x4; 4],
    bias: [f32x4; 4],
}

pub struct Linear {
    inputs: usize,
    outputs: usize,
    panels: Vec<Panel>,
}

impl Linear {
    pub fn new(weights: LinearWeights) -> Self {
        let LinearWeights { inputs, values, scales, bias } = weights;
        let padded =
            |values: &[f32]| cast(std::array::from_fn::<_, WIDTH, _>(|i| values.get(i).copied().unwrap_or(0.0)));
        let panels = (values.chunks(WIDTH * inputs).zip(scales.chunks(WIDTH)).zip(bias.chunks(WIDTH)))
            .map(|((columns, scales), bias)| {
                let mut steps = vec![Step::default(); inputs / DEPTH];
                for (column, values) in columns.chunks_exact(inputs).enumerate() {
                    for (step, cell) in steps.iter_mut().zip(values.as_chunks::<DEPTH>().0) {
                        cast_slice_mut(step)[column] = simd::weight_cell(*cell);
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
        // A last panel may be too wide. It is written first, so that what spills into the next row is overwritten.
        let length = x.len() / self.inputs * self.outputs;
        out.resize(length + WIDTH, 0.0);
        for (block, x) in x.chunks(BLOCK_ROWS * self.inputs).enumerate() {
            round(x, self.inputs, rounded);
            let last = self.panels.len() - 1;
            for index in std::iter::once(last).chain(0..last) {
                let (panel, out) = (&self.panels[index], &mut out[block * BLOCK_ROWS * self.outputs + index * WIDTH..]);
                match activation {
                    Activation::Identity => panel.apply(rounded, |four| four, out, self.outputs),
                    Activation::Gelu => panel.apply(rounded, gelu, out, self.outputs),
                }
            }
        }
        out.truncate(length);
    }
}

#[inline(never)]
fn round(x: &[f32], width: usize, rounded: &mut Rounded) {
    rounded.fill(x.len() / width, width / DEPTH, |row, cells| tile::round(&x[row * width..][..width], cells));
}

impl Panel {
    /// Writes the rows of the product `stride` apart.
    #[inline(never)]
    fn apply(&self, x: &mut Rounded, activation: impl Fn(f32x4) -> f32x4, out: &mut [f32], stride: usize) {
        for (row, (sums, scale)) in x.multiply(&self.steps).enumerate() {
            let four =
                |at: usize| activation(mul_add(f32x4::from_i32x4(sums[at]) * scale, self.scales[at], self.bias[at]));
            let values: [f32; WIDTH] = cast([four(0), four(1), four(2), four(3)]);
            out[row * stride..][..WIDTH].copy_from_slice(&values);
        }
    }
}
