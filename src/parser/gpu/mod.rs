//! The WebGPU back end. Weights stay on the device, quantised, and a pass is one submission and one read-back.

mod device;
mod timer;

pub use device::PassReport;

use super::backend::{Activation, Backend, Batch, NORM_EPSILON};
use super::weights::{LinearWeights, NormWeights};
use crate::Result;
use device::{Array, Device, Kernel};

/// The side of an output tile in `linear.wgsl`, and the queries in a workgroup of `attention.wgsl`.
const TILE: usize = 64;
const QUERIES: usize = 16;

const JOB: &str = include_str!("job.wgsl");
const LINEAR: &str = include_str!("linear.wgsl");
const PACKED_LINEAR: &[&str] = &[include_str!("dot_packed.wgsl"), JOB, LINEAR];
const UNPACKED_LINEAR: &[&str] = &[include_str!("dot_unpacked.wgsl"), JOB, LINEAR];
const ROWS: &[&str] = &[JOB, include_str!("reduce.wgsl"), include_str!("round.wgsl"), include_str!("add_norm.wgsl")];
const ATTENTION: &[&str] = &[JOB, include_str!("attention.wgsl")];

pub struct Linear {
    inputs: usize,
    values: Array,
    columns: Array,
}

pub struct Gpu {
    device: Device,
    cells: Array,
    row_scales: Array,
    /// Whether the last kernel was a normalisation, and so left this buffer's rounding in `cells`.
    rounded: Option<wgpu::Buffer>,
    /// The lengths that `sequences` was made from.
    lengths: Vec<usize>,
    sequences: Array,
}

impl Gpu {
    pub async fn request(allow_software: bool) -> Result<Self> {
        Ok(Self::new(Device::request(allow_software).await?))
    }

    fn new(device: Device) -> Self {
        let [cells, row_scales, sequences] = Default::default();
        Self { device, cells, row_scales, rounded: None, lengths: Vec::new(), sequences }
    }

    pub fn name(&self) -> &str {
        &self.device.name
    }

    pub fn last_pass(&self) -> PassReport {
        self.device.last_pass
    }

    /// Makes room for the rounding of `x`, and gives its number of rows.
    fn prepare_rounding(&mut self, x: &Array, width: usize) -> usize {
        self.device.resize(&mut self.cells, x.words / 4);
        self.device.resize(&mut self.row_scales, x.words / width);
        self.row_scales.words
    }
}

impl Backend for Gpu {
    type Linear = Linear;
    type Norm = Array;
    type Rows = Array;

    /// Rows of the greatest width that a manifest allows then fill WebGPU's default 128 MiB binding.
    const BATCH_TOKENS: usize = 4096;
    const BLOCKS: bool = false;
    const ROUNDS_ATTENTION: bool = false;

    fn load_linear(&mut self, weights: LinearWeights) -> Linear {
        let columns: Vec<[f32; 2]> = weights.scales.iter().zip(&weights.bias).map(|(&s, &b)| [s, b]).collect();
        let (values, columns) = (self.device.constant(weights.values), self.device.constant(&columns));
        Linear { inputs: weights.inputs, values, columns }
    }

    fn load_norm(&mut self, weights: NormWeights) -> Array {
        self.device.constant(&[weights.gain, weights.bias].concat())
    }

    fn upload(&mut self, values: &[f32], out: &mut Array) {
        self.rounded = None;
        self.device.write(out, values);
    }

    async fn download(&mut self, rows: &Array) -> Result<Vec<f32>> {
        self.device.read(rows).await
    }

    fn linear(&mut self, x: &Array, linear: &Linear, activation: Activation, out: &mut Array) {
        let (rows, outputs) = (self.prepare_rounding(x, linear.inputs), linear.columns.words / 2);
        self.device.resize(out, rows * outputs);
        if self.rounded.take().as_ref() != Some(x.buffer()) {
            let kernel =
                Kernel { sources: ROWS, entry: "round_rows", constants: &[("WIDTH", (linear.inputs / 4) as f64)] };
            self.device.dispatch(kernel, rows, &[x, &self.cells, &self.row_scales], [rows, 1]);
        }
        let sources = if self.device.has_packed_dot { PACKED_LINEAR } else { UNPACKED_LINEAR };
        let kernel =
            Kernel { sources, entry: "linear", constants: &[("GELU", f64::from(activation == Activation::Gelu))] };
        let arrays = [&self.cells, &self.row_scales, &linear.values, &linear.columns, out];
        self.device.dispatch(kernel, rows, &arrays, [outputs.div_ceil(TILE), rows.div_ceil(TILE)]);
    }

    fn attention(&mut self, qkv: &Array, batch: &Batch, out: &mut Array) {
        if self.lengths != batch.lengths {
            let mut sequences = Vec::new();
            for &length in batch.lengths {
                let (start, end) = (sequences.len(), sequences.len() + length);
                sequences.resize(end, [start as u32, end as u32]);
            }
            self.device.write(&mut self.sequences, &sequences);
            batch.lengths.clone_into(&mut self.lengths);
        }
        self.rounded = None;
        self.device.resize(out, qkv.words / 3);
        let (rows, hidden) = (out.words / batch.hidden, (batch.hidden / 4) as f64);
        let constants = &[("SIZE", hidden / batch.heads as f64), ("HIDDEN", hidden)];
        let kernel = Kernel { sources: ATTENTION, entry: "attention", constants };
        self.device.dispatch(kernel, rows, &[qkv, &self.sequences, out], [rows.div_ceil(QUERIES), batch.heads]);
    }

    fn add_norm(&mut self, x: &mut Array, addend: &Array, norm: &Array) {
        let rows = self.prepare_rounding(x, norm.words / 2);
        let constants = &[("WIDTH", (norm.words / 8) as f64), ("EPSILON", NORM_EPSILON.into())];
        let kernel = Kernel { sources: ROWS, entry: "add_norm", constants };
        self.device.dispatch(kernel, rows, &[x, &self.cells, &self.row_scales, addend, norm], [rows, 1]);
        self.rounded = Some(x.buffer().clone());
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
