//! The WebGPU back end. Weights stay on the device, quantised, and a pass is one submission and one read-back.

mod device;

use super::backend::{Activation, Backend, Batch, NORM_EPSILON};
use super::weights::{LinearWeights, NormWeights};
use crate::Result;
use device::{Array, Device};
use rustc_hash::FxHashMap;
use wgpu::ComputePipeline;

/// The side of an output tile in `linear.wgsl`, and the queries in a workgroup of `attention.wgsl`.
const TILE: usize = 64;

pub struct Linear {
    inputs: usize,
    values: Array,
    columns: Array,
}

pub struct Gpu {
    device: Device,
    round: ComputePipeline,
    /// By activation.
    linear: [ComputePipeline; 2],
    add_norm: ComputePipeline,
    /// By the size of a head.
    attention: FxHashMap<usize, ComputePipeline>,
    cells: Array,
    row_scales: Array,
    /// The lengths that `sequences` was made from.
    lengths: Vec<usize>,
    sequences: Array,
}

impl Gpu {
    pub async fn request(allow_software: bool) -> Result<Self> {
        Ok(Self::new(Device::request(allow_software).await?))
    }

    fn new(device: Device) -> Self {
        let reduce = include_str!("reduce.wgsl");
        let dot =
            if device.has_packed_dot { include_str!("dot_packed.wgsl") } else { include_str!("dot_unpacked.wgsl") };
        Self {
            round: device.pipeline(&[reduce, include_str!("round.wgsl")], &[]),
            linear: [0.0, 1.0].map(|gelu| device.pipeline(&[dot, include_str!("linear.wgsl")], &[("GELU", gelu)])),
            add_norm: device.pipeline(&[reduce, include_str!("add_norm.wgsl")], &[("EPSILON", NORM_EPSILON.into())]),
            attention: FxHashMap::default(),
            cells: Array::default(),
            row_scales: Array::default(),
            lengths: Vec::new(),
            sequences: Array::default(),
            device,
        }
    }

    pub fn name(&self) -> &str {
        &self.device.name
    }
}

impl Backend for Gpu {
    type Linear = Linear;
    type Norm = [Array; 2];
    type Rows = Array;

    /// Rows of the greatest width that a manifest allows then fill WebGPU's default 128 MiB binding.
    const BATCH_TOKENS: usize = 4096;

    fn load_linear(&mut self, weights: LinearWeights) -> Linear {
        let columns: Vec<[f32; 2]> = weights.scales.iter().zip(&weights.bias).map(|(&s, &b)| [s, b]).collect();
        let (values, columns) = (self.device.constant(weights.values), self.device.constant(&columns));
        Linear { inputs: weights.inputs, values, columns }
    }

    fn load_norm(&mut self, weights: NormWeights) -> [Array; 2] {
        [weights.gain, weights.bias].map(|values| self.device.constant(&values))
    }

    fn upload(&mut self, values: &[f32], out: &mut Array) {
        self.device.write(out, values);
    }

    async fn download(&mut self, rows: &Array) -> Result<Vec<f32>> {
        self.device.read(rows).await
    }

    fn linear(&mut self, x: &Array, linear: &Linear, activation: Activation, out: &mut Array) {
        let (rows, outputs) = (x.words / linear.inputs, linear.columns.words / 2);
        self.device.resize(&mut self.cells, x.words / 4);
        self.device.resize(&mut self.row_scales, rows);
        self.device.resize(out, rows * outputs);
        self.device.dispatch(&self.round, &[x, &self.cells, &self.row_scales], [rows, 1]);
        let arrays = [&self.cells, &self.row_scales, &linear.values, &linear.columns, out];
        self.device.dispatch(&self.linear[activation as usize], &arrays, [outputs.div_ceil(TILE), rows.div_ceil(TILE)]);
    }

    fn attention(&mut self, qkv: &Array, batch: &Batch, out: &mut Array) {
        if self.lengths != batch.lengths {
            let mut sequences = Vec::new();
            for &length in batch.lengths {
                let (start, end) = (sequences.len(), sequences.len() + length);
                sequences.resize(end, [start as u32, end as u32]);
            }
            self.sequences = self.device.constant(&sequences);
            batch.lengths.clone_into(&mut self.lengths);
        }
        let size = batch.hidden / batch.heads / 4;
        let compile = || self.device.pipeline(&[include_str!("attention.wgsl")], &[("SIZE", size as f64)]);
        let pipeline = self.attention.entry(size).or_insert_with(compile);
        self.device.resize(out, qkv.words / 3);
        let groups = [(out.words / batch.hidden).div_ceil(TILE), batch.heads];
        self.device.dispatch(pipeline, &[qkv, &self.sequences, out], groups);
    }

    fn add_norm(&mut self, x: &mut Array, addend: &Array, [gain, bias]: &[Array; 2]) {
        self.device.dispatch(&self.add_norm, &[x, addend, gain, bias], [x.words / gain.words, 1]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parser::conformance::{SIZES, compare_kernels};

    #[test]
    fn kernels_match_their_twins_with_either_dot_product() {
        for packed in [true, false] {
            let mut device = pollster::block_on(Device::request(true)).unwrap();
            device.has_packed_dot &= packed;
            let report = pollster::block_on(compare_kernels(&mut Gpu::new(device), &SIZES)).unwrap();
            assert_eq!(report.len(), 4 * SIZES.len());
            assert!(report.iter().all(|check| check.passed), "{report:#?}");
        }
    }
}
