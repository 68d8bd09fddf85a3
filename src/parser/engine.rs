//! The encoder on the CPU, on a GPU, or on whichever is faster for a job.

use super::backend::Backend;
use super::conformance::{KernelCheck, compare_kernels};
use super::cpu::{self, Cpu};
use super::encoder::Encoder;
use super::gpu::{Gpu, PassReport};
use super::manifest::EncoderShape;
use super::pacer::Pacer;
use super::weights::Weights;
use crate::{ErrorCode, Result};
use serde::{Deserialize, Serialize};
use tsify::Tsify;
use web_time::Instant;

/// `auto` times each back end on one and on eight sequences of this length.
const TRIAL_TOKENS: usize = 32;
const TRIAL_SEQUENCES: [usize; 2] = [1, 8];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum BackendChoice {
    /// The faster for each job, of a hardware GPU and the CPU; never a software adapter.
    #[default]
    Auto,
    Webgpu,
    Cpu,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct BackendInUse {
    /// For large jobs.
    #[tsify(type = "'cpu' | 'webgpu'")]
    pub backend: BackendChoice,
    /// What it runs on, such as “relaxed SIMD”.
    pub device: String,
    pub reason: String,
}

/// The CPU's encoder is always loaded, so that it can take over from a device that is lost.
pub struct Engine {
    cpu: Encoder<Cpu>,
    gpu: Option<Encoder<Gpu>>,
    /// A job of fewer tokens runs on the CPU.
    least_for_gpu: usize,
    reason: String,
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

/// The seconds that the smaller and the larger trial take, after a first run has compiled what they need.
async fn trials(encoder: &mut Encoder<impl Backend>, pacer: &Pacer) -> Result<[f64; 2]> {
    let mut seconds = [0.0; 2];
    for trial in [0, 1, 0] {
        let started = Instant::now();
        encoder.encode(&vec![vec![0; TRIAL_TOKENS]; TRIAL_SEQUENCES[trial]], pacer).await?;
        seconds[trial] = started.elapsed().as_secs_f64();
    }
    Ok(seconds)
}

/// The size of job from which the GPU is faster, if it is in the larger trial. Times are taken to be linear in tokens.
fn crossing(cpu: [f64; 2], gpu: [f64; 2]) -> Option<usize> {
    let [small, large] = TRIAL_SEQUENCES.map(|count| (count * TRIAL_TOKENS) as f64);
    let (behind, ahead) = (gpu[0] - cpu[0], cpu[1] - gpu[1]);
    (ahead > 0.0).then(|| if behind > 0.0 { (small + (large - small) * behind / (behind + ahead)) as usize } else { 0 })
}

impl Engine {
    pub async fn new(choice: BackendChoice, shape: EncoderShape, weights: &Weights<'_>, pacer: &Pacer) -> Result<Self> {
        let cpu = Encoder::new(Cpu::default(), shape, weights, pacer).await?;
        let mut engine = Self { cpu, gpu: None, least_for_gpu: 0, reason: "it was asked for".into() };
        if choice != BackendChoice::Cpu {
            match sound_gpu(choice == BackendChoice::Webgpu).await {
                Ok(gpu) => engine.gpu = Some(engine.cpu.beside(gpu, weights, pacer).await?),
                Err(error) if choice == BackendChoice::Auto => engine.reason = error.cause,
                Err(error) => return Err(error),
            }
        }
        if let Some(mut gpu) = engine.gpu.take_if(|_| choice == BackendChoice::Auto) {
            let on_cpu = trials(&mut engine.cpu, pacer).await?;
            match trials(&mut gpu, pacer).await.map(|on_gpu| crossing(on_cpu, on_gpu)) {
                Ok(Some(tokens)) => {
                    engine.reason = format!("in a trial here, the GPU was the faster from {} tokens", tokens.max(1));
                    (engine.gpu, engine.least_for_gpu) = (Some(gpu), tokens);
                }
                Ok(None) => engine.reason = "in a trial here, the GPU was the slower".into(),
                Err(error) => engine.reason = error.cause,
            }
        }
        Ok(engine)
    }

    pub fn describe(&self) -> BackendInUse {
        let (backend, device) = match &self.gpu {
            Some(encoder) => (BackendChoice::Webgpu, encoder.backend.name()),
            None => (BackendChoice::Cpu, cpu::NAME),
        };
        BackendInUse { backend, device: device.to_owned(), reason: self.reason.clone() }
    }

    pub fn last_gpu_pass(&self) -> Option<PassReport> {
        self.gpu.as_ref().map(|encoder| encoder.backend.last_pass())
    }

    pub async fn encode(&mut self, sequences: &[Vec<u32>], pacer: &Pacer) -> Result<Vec<f32>> {
        let tokens: usize = sequences.iter().map(Vec::len).sum();
        if let Some(gpu) = self.gpu.as_mut().filter(|_| tokens >= self.least_for_gpu) {
            match gpu.encode(sequences, pacer).await {
                Err(error) if error.code == ErrorCode::BackendUnavailable => {
                    (self.gpu, self.reason) = (None, error.cause)
                }
                result => return result,
            }
        }
        self.cpu.encode(sequences, pacer).await
    }

    pub async fn compare_kernels(&mut self, sizes: &[usize]) -> Result<Vec<KernelCheck>> {
        match &mut self.gpu {
            Some(encoder) => compare_kernels(&mut encoder.backend, sizes).await,
            None => compare_kernels(&mut self.cpu.backend, sizes).await,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::crossing;

    #[test]
    fn the_gpu_takes_the_jobs_past_where_the_lines_cross() {
        // The CPU takes 1 a token; the GPU 72, and a quarter a token.
        assert_eq!(crossing([32.0, 256.0], [80.0, 136.0]), Some(96));
        assert_eq!(crossing([32.0, 256.0], [20.0, 30.0]), Some(0));
        assert_eq!(crossing([32.0, 256.0], [80.0, 300.0]), None);
    }
}
