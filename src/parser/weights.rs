//! Typed, shape-checked access to a safetensors file. docs/parser.md describes the layout.

use crate::{Error, ErrorCode, Result};
use safetensors::{Dtype, SafeTensors};

/// Matrices use 7 of their 8 bits, so that relaxed SIMD's dot product is exact on every engine.
pub const LARGEST_WEIGHT: i8 = 63;

/// `y = x · (scales * values)ᵀ + bias`, with one row of `values` for each output.
pub struct LinearWeights<'a> {
    /// A multiple of 16.
    pub inputs: usize,
    pub values: &'a [i8],
    pub scales: Vec<f32>,
    pub bias: Vec<f32>,
}

#[derive(Clone)]
pub struct NormWeights {
    pub gain: Vec<f32>,
    pub bias: Vec<f32>,
}

/// An embedding table with a scale for each row.
pub struct Table {
    width: usize,
    /// A byte for each entry. Or, in half as many, the first half of a row in the low four bits and the second in the
    /// high, each plus 8.
    values: Vec<u8>,
    scales: Vec<f32>,
}

impl Table {
    pub fn len(&self) -> usize {
        self.scales.len()
    }

    /// Adds a row to `sum`. An index past the end takes the last row.
    pub fn add(&self, index: usize, sum: &mut [f32]) {
        let index = index.min(self.len() - 1);
        let scale = self.scales[index];
        let bytes = self.values.len() / self.len();
        let row = &self.values[index * bytes..][..bytes];
        let add = |sum: &mut [f32], entry: fn(u8) -> i8| {
            sum.iter_mut().zip(row).for_each(|(sum, &byte)| *sum += scale * f32::from(entry(byte)));
        };
        if bytes == self.width {
            add(sum, u8::cast_signed);
        } else {
            add(sum, |byte| (byte & 15).cast_signed() - 8);
            add(&mut sum[bytes..], |byte| (byte >> 4).cast_signed() - 8);
        }
    }
}

pub struct Weights<'a>(SafeTensors<'a>);

fn invalid(name: &str, fault: &str) -> Error {
    ErrorCode::InvalidModel.because(format!("the tensor {name} {fault}"))
}

impl<'a> Weights<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        let unreadable = |error| ErrorCode::InvalidModel.because(format!("not a safetensors file: {error}"));
        SafeTensors::deserialize(bytes).map(Self).map_err(unreadable)
    }

    /// The length of a tensor's first axis.
    pub fn rows(&self, name: &str) -> Result<usize> {
        let tensor = self.0.tensor(name).ok();
        tensor
            .and_then(|t| t.shape().first().copied())
            .filter(|&rows| rows > 0)
            .ok_or_else(|| invalid(name, "is missing"))
    }

    fn bytes(&self, name: &str, dtype: Dtype, shape: &[usize]) -> Result<&'a [u8]> {
        let tensor = self.0.tensor(name).map_err(|_| invalid(name, "is missing"))?;
        if (tensor.dtype(), tensor.shape()) != (dtype, shape) {
            return Err(invalid(name, &format!("is {} {:?}, not {dtype} {shape:?}", tensor.dtype(), tensor.shape())));
        }
        Ok(tensor.data())
    }

    pub fn text(&self, name: &str) -> Result<&'a str> {
        str::from_utf8(self.bytes(name, Dtype::U8, &[self.rows(name)?])?).map_err(|_| invalid(name, "is not UTF-8"))
    }

    pub fn floats(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>> {
        let (floats, _) = self.bytes(name, Dtype::F32, shape)?.as_chunks();
        let floats: Vec<f32> = floats.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        if floats.iter().all(|value| value.is_finite()) { Ok(floats) } else { Err(invalid(name, "is not finite")) }
    }

    pub fn linear(&self, name: &str, inputs: usize, outputs: usize) -> Result<LinearWeights<'a>> {
        let values: &[i8] =
            bytemuck::cast_slice(self.bytes(&format!("{name}.weight"), Dtype::I8, &[outputs, inputs])?);
        let part = |part| self.floats(&format!("{name}.{part}"), &[outputs]);
        let largest = values.iter().fold(0, |largest, value| value.unsigned_abs().max(largest));
        if !inputs.is_multiple_of(16) || largest > LARGEST_WEIGHT.unsigned_abs() {
            return Err(invalid(name, "needs values within ±63, and a multiple of 16 inputs"));
        }
        Ok(LinearWeights { inputs, values, scales: part("scale")?, bias: part("bias")? })
    }

    pub fn table(&self, name: &str, width: usize) -> Result<Table> {
        let weight = format!("{name}.weight");
        let rows = self.rows(&weight)?;
        let is_halved = self.0.tensor(&weight).is_ok_and(|tensor| tensor.dtype() == Dtype::U8);
        let (dtype, bytes) = if is_halved { (Dtype::U8, width / 2) } else { (Dtype::I8, width) };
        let values = self.bytes(&weight, dtype, &[rows, bytes])?.to_vec();
        Ok(Table { width, values, scales: self.floats(&format!("{name}.scale"), &[rows])? })
    }

    pub fn norm(&self, name: &str, width: usize) -> Result<NormWeights> {
        let part = |part| self.floats(&format!("{name}.{part}"), &[width]);
        Ok(NormWeights { gain: part("weight")?, bias: part("bias")? })
    }
}
