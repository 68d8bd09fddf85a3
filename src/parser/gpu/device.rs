//! A wgpu device that queues dispatches, and runs them in one submission when a result is read.

use super::timer::{self, Timer};
use crate::{Error, ErrorCode, Result};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::sync::{Arc, OnceLock};
use tsify::Tsify;
use wgpu::BufferUsages;

/// A reusable buffer, and how many 32-bit words of it are in use.
#[derive(Default)]
pub struct Array {
    buffer: Option<wgpu::Buffer>,
    pub words: usize,
}

impl Array {
    pub fn buffer(&self) -> &wgpu::Buffer {
        self.buffer.as_ref().expect("an array is sized before it is used")
    }

    fn bytes(&self) -> u64 {
        4 * self.words as u64
    }
}

/// WGSL files that are joined in order, an entry point, and values for their `override` constants.
pub struct Kernel<'a> {
    pub sources: &'static [&'static str],
    pub entry: &'static str,
    pub constants: &'a [(&'a str, f64)],
}

/// What one submission did.
#[derive(Clone, Copy, Debug, Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct PassReport {
    pub dispatches: usize,
    pub bytes_sent: u64,
    pub bytes_read: u64,
    /// By the device's clock, if it has one.
    pub milliseconds: Option<f64>,
}

struct Dispatch {
    pipeline: wgpu::ComputePipeline,
    bindings: wgpu::BindGroup,
    groups: [u32; 2],
}

pub struct Device {
    device: wgpu::Device,
    queue: wgpu::Queue,
    queued: Vec<Dispatch>,
    pipelines: FxHashMap<(&'static str, Vec<u64>), wgpu::ComputePipeline>,
    /// Emptied whenever a buffer is replaced.
    bindings: FxHashMap<(wgpu::ComputePipeline, Vec<wgpu::Buffer>), wgpu::BindGroup>,
    /// The number of rows, which all of a submission's dispatches share.
    job: Array,
    rows: u32,
    readback: Array,
    timer: Option<Timer>,
    bytes_sent: u64,
    pub last_pass: PassReport,
    /// The first error that the device reported.
    failure: Arc<OnceLock<String>>,
    pub name: String,
    pub has_packed_dot: bool,
}

fn unavailable(cause: impl std::fmt::Display) -> Error {
    ErrorCode::BackendUnavailable.because(format!("WebGPU cannot be used: {cause}"))
}

/// Not every browser marks its software adapter as a fallback, so the usual ones are also known by name.
fn is_software(info: &wgpu::AdapterInfo) -> bool {
    let name = info.name.to_lowercase();
    info.device_type == wgpu::DeviceType::Cpu
        || ["swiftshader", "llvmpipe", "lavapipe", "basic render"].iter().any(|software| name.contains(software))
}

impl Device {
    pub async fn request(allow_software: bool) -> Result<Self> {
        if cfg!(target_arch = "wasm32") && !wgpu::util::is_browser_webgpu_supported().await {
            return Err(unavailable("there is no adapter here"));
        }
        let instance = wgpu::Instance::default();
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(unavailable)?;
        let info = adapter.get_info();
        let software = is_software(&info);
        if software && !allow_software {
            return Err(unavailable("the only adapter is a software one"));
        }
        let required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor { required_features, ..Default::default() })
            .await
            .map_err(unavailable)?;
        let failure = Arc::new(OnceLock::new());
        let first_error = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error| drop(first_error.set(error.to_string()))));
        let packed_dot = wgpu::WgslLanguageFeatures::Packed4x8IntegerDotProduct;
        let mut job = Array::default();
        resize(&device, &mut job, 4, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        Ok(Self {
            timer: Timer::new(&device, &queue),
            pipelines: FxHashMap::default(),
            bindings: FxHashMap::default(),
            job,
            rows: 0,
            bytes_sent: 0,
            last_pass: PassReport::default(),
            device,
            queue,
            queued: Vec::new(),
            readback: Array::default(),
            failure,
            name: format!("{} {}", if software { "software adapter" } else { "GPU" }, info.name).trim_end().to_owned(),
            has_packed_dot: instance.wgsl_language_features().contains(packed_dot),
        })
    }

    fn pipeline(&mut self, Kernel { sources, entry, constants }: Kernel) -> wgpu::ComputePipeline {
        let compile = || {
            let source = wgpu::ShaderSource::Wgsl(sources.concat().into());
            self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: None,
                layout: None,
                module: &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
                entry_point: Some(entry),
                compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
                cache: None,
            })
        };
        let values = constants.iter().map(|(_, value)| value.to_bits()).collect();
        self.pipelines.entry((entry, values)).or_insert_with(compile).clone()
    }

    pub fn resize(&mut self, array: &mut Array, words: usize) {
        if resize(&self.device, array, words, BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST) {
            self.bindings.clear();
        }
    }

    /// A write takes effect before every queued dispatch, so an array must hold one upload for a whole submission.
    pub fn write<T: bytemuck::Pod>(&mut self, array: &mut Array, values: &[T]) {
        self.resize(array, size_of_val(values) / 4);
        self.bytes_sent += array.bytes();
        self.queue.write_buffer(array.buffer(), 0, bytemuck::cast_slice(values));
    }

    /// Its buffer fits exactly, so a shader can take its size from `arrayLength`.
    pub fn constant<T: bytemuck::Pod>(&mut self, values: &[T]) -> Array {
        let mut array = Array::default();
        self.write(&mut array, values);
        array
    }

    /// The arrays are bound from 1 on.
    pub fn dispatch(&mut self, kernel: Kernel, rows: usize, arrays: &[&Array], groups: [usize; 2]) {
        self.rows = rows as u32;
        let pipeline = self.pipeline(kernel);
        let buffers = std::iter::once(&self.job).chain(arrays.iter().copied()).map(|array| array.buffer().clone());
        let bind = |(pipeline, buffers): &(wgpu::ComputePipeline, Vec<wgpu::Buffer>)| {
            let entry =
                |(binding, buffer)| wgpu::BindGroupEntry { binding, resource: wgpu::Buffer::as_entire_binding(buffer) };
            let (layout, entries) =
                (&pipeline.get_bind_group_layout(0), &Vec::from_iter((0..).zip(buffers).map(entry)));
            self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
        };
        let bindings = self.bindings.entry((pipeline.clone(), buffers.collect())).or_insert_with_key(bind).clone();
        self.queued.push(Dispatch { pipeline, bindings, groups: groups.map(|count| count as u32) });
    }

    pub async fn read(&mut self, array: &Array) -> Result<Vec<f32>> {
        // An invalid submission does nothing and the read still succeeds, so its error has to be asked for.
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let words = timer::BYTES as usize / 4 + array.words;
        resize(&self.device, &mut self.readback, words, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let (readback, bytes_read) = (self.readback.buffer(), self.readback.bytes());
        self.queue.write_buffer(self.job.buffer(), 0, &self.rows.to_le_bytes());
        let (dispatches, bytes_sent) = (self.queued.len(), std::mem::take(&mut self.bytes_sent));
        let mut commands = self.device.create_command_encoder(&Default::default());
        let timestamp_writes = self.timer.as_ref().map(Timer::writes);
        let mut pass = commands.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
        for Dispatch { pipeline, bindings, groups: [x, y] } in self.queued.drain(..) {
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.dispatch_workgroups(x, y, 1);
        }
        drop(pass);
        self.timer.iter().for_each(|timer| timer.copy(&mut commands, readback));
        commands.copy_buffer_to_buffer(array.buffer(), 0, readback, timer::BYTES, array.bytes());
        self.queue.submit([commands.finish()]);
        let (sender, mapped) = futures_channel::oneshot::channel();
        readback.map_async(wgpu::MapMode::Read, ..bytes_read, |result| drop(sender.send(result)));
        if let Some(error) = scope.pop().await {
            return Err(unavailable(self.failure.get_or_init(|| error.to_string())));
        }
        // A browser drives the device itself.
        if cfg!(not(target_arch = "wasm32")) {
            self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(unavailable)?;
        }
        mapped.await.map_err(unavailable)?.map_err(|_| unavailable("the device was lost"))?;
        let bytes = readback.get_mapped_range(..bytes_read).map_err(unavailable)?;
        let (timestamps, values) = bytes.split_at(timer::BYTES as usize);
        let milliseconds = self.timer.as_ref().map(|timer| timer.milliseconds(timestamps));
        self.last_pass = PassReport { dispatches, bytes_sent, bytes_read, milliseconds };
        let values = bytemuck::pod_collect_to_vec(values);
        drop(bytes);
        readback.unmap();
        self.failure.get().map_or(Ok(values), |failure| Err(unavailable(failure)))
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.device.destroy();
    }
}

/// Whether the array needed a new buffer.
fn resize(device: &wgpu::Device, array: &mut Array, words: usize, usage: BufferUsages) -> bool {
    array.words = words;
    let is_short = array.buffer.as_ref().is_none_or(|buffer| buffer.size() < array.bytes());
    if is_short {
        let descriptor = wgpu::BufferDescriptor { label: None, size: array.bytes(), usage, mapped_at_creation: false };
        array.buffer = Some(device.create_buffer(&descriptor));
    }
    is_short
}
