//! The encoder on whichever back end was chosen.

use super::backend::Backend;
use super::conformance::{KernelCheck, compare_kernels};
use super::cpu::{self, Cpu};
use super::encoder::Encoder;
use super::gpu::Gpu;
use super::manifest::EncoderShape;
use super::weights::Weights;
use crate::{ErrorCode, Result};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum BackendChoice {
    /// A hardware GPU if there is one, else the CPU; never a software adapter.
    #[default]
    Auto,
    Webgpu,
    Cpu,
}

pub enum Engine {
    Cpu(Box<Encoder<Cpu>>),
    Gpu(Box<Encoder<Gpu>>),
}

/// A quick comparison of a back end's kernels with their twins.
async fn is_sound(backend: &mut impl Backend) -> Result<bool> {
    Ok(compare_kernels(backend, &[7]).await?.iter().all(|check| check.passed))
}

/// Whether this build's CPU kernels are right on this machine. Some engines run relaxed SIMD wrongly.
pub async fn cpu_is_sound() -> bool {
    is_sound(&mut Cpu::default()).await == Ok(true)
}

async fn sound_gpu(allow_software: bool) -> Result<Gpu> {
    let mut gpu = Gpu::request(allow_software).await?;
    let wrong = || ErrorCode::BackendUnavailable.because("WebGPU cannot be used: the device gives wrong results");
    is_sound(&mut gpu).await?.then_some(gpu).ok_or_else(wrong)
}

impl Engine {
    pub async fn new(choice: BackendChoice, shape: EncoderShape, weights: &Weights<'_>) -> Result<Self> {
        let gpu = match choice {
            BackendChoice::Auto => sound_gpu(false).await.ok(),
            BackendChoice::Webgpu => Some(sound_gpu(true).await?),
            BackendChoice::Cpu => None,
        };
        Ok(match gpu {
            Some(gpu) => Self::Gpu(Box::new(Encoder::new(gpu, shape, weights)?)),
            None => Self::Cpu(Box::new(Encoder::new(Cpu::default(), shape, weights)?)),
        })
    }

    /// The back end in use, and what it runs on.
    pub fn describe(&self) -> (BackendChoice, &str) {
        match self {
            Self::Cpu(_) => (BackendChoice::Cpu, cpu::NAME),
            Self::Gpu(encoder) => (BackendChoice::Webgpu, encoder.backend.name()),
        }
    }

    pub async fn encode(&mut self, sequences: &[Vec<u32>]) -> Result<Vec<f32>> {
        match self {
            Self::Cpu(encoder) => encoder.encode(sequences).await,
            Self::Gpu(encoder) => encoder.encode(sequences).await,
        }
    }

    pub async fn compare_kernels(&mut self, sizes: &[usize]) -> Result<Vec<KernelCheck>> {
        match self {
            Self::Cpu(encoder) => compare_kernels(&mut encoder.backend, sizes).await,
            Self::Gpu(encoder) => compare_kernels(&mut encoder.backend, sizes).await,
        }
    }
}
