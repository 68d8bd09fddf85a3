//! A wgpu device that queues dispatches, and runs them in one submission when a result is read.

use crate::{Error, ErrorCode, Result};
use std::num::NonZeroU64;
use std::sync::{Arc, OnceLock};
use wgpu::BufferUsages;

/// A reusable buffer, and how many 32-bit words of it are in use. Shaders take their sizes from `arrayLength`.
#[derive(Default)]
pub struct Array {
    buffer: Option<wgpu::Buffer>,
    pub words: usize,
}

impl Array {
    fn buffer(&self) -> &wgpu::Buffer {
        self.buffer.as_ref().expect("an array is sized before it is used")
    }

    fn bytes(&self) -> u64 {
        4 * self.words as u64
    }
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
    readback: Array,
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
        let (device, queue) = adapter.request_device(&Default::default()).await.map_err(unavailable)?;
        let failure = Arc::new(OnceLock::new());
        let first_error = Arc::clone(&failure);
        device.on_uncaptured_error(Arc::new(move |error| drop(first_error.set(error.to_string()))));
        let packed_dot = wgpu::WgslLanguageFeatures::Packed4x8IntegerDotProduct;
        Ok(Self {
            device,
            queue,
            queued: Vec::new(),
            readback: Array::default(),
            failure,
            name: format!("{} {}", if software { "software adapter" } else { "GPU" }, info.name).trim_end().to_owned(),
            has_packed_dot: instance.wgsl_language_features().contains(packed_dot),
        })
    }

    /// Compiles WGSL files, joined in order, with values for their `override` constants.
    pub fn pipeline(&self, sources: &[&str], constants: &[(&str, f64)]) -> wgpu::ComputePipeline {
        let source = wgpu::ShaderSource::Wgsl(sources.concat().into());
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: Some("main"),
            compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
            cache: None,
        })
    }

    pub fn resize(&self, array: &mut Array, words: usize) {
        resize(&self.device, array, words, BufferUsages::STORAGE | BufferUsages::COPY_SRC | BufferUsages::COPY_DST);
    }

    /// A write takes effect before every queued dispatch, so an array must hold one upload for a whole submission.
    pub fn write<T: bytemuck::Pod>(&self, array: &mut Array, values: &[T]) {
        self.resize(array, size_of_val(values) / 4);
        self.queue.write_buffer(array.buffer(), 0, bytemuck::cast_slice(values));
    }

    pub fn constant<T: bytemuck::Pod>(&self, values: &[T]) -> Array {
        let mut array = Array::default();
        self.write(&mut array, values);
        array
    }

    pub fn dispatch(&mut self, pipeline: &wgpu::ComputePipeline, arrays: &[&Array], groups: [usize; 2]) {
        let entries: Vec<_> = (0..)
            .zip(arrays)
            .map(|(binding, array)| {
                let used =
                    wgpu::BufferBinding { buffer: array.buffer(), offset: 0, size: NonZeroU64::new(array.bytes()) };
                wgpu::BindGroupEntry { binding, resource: wgpu::BindingResource::Buffer(used) }
            })
            .collect();
        let layout = pipeline.get_bind_group_layout(0);
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });
        self.queued.push(Dispatch { pipeline: pipeline.clone(), bindings, groups: groups.map(|count| count as u32) });
    }

    pub async fn read(&mut self, array: &Array) -> Result<Vec<f32>> {
        // An invalid submission does nothing and the read still succeeds, so its error has to be asked for.
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        resize(&self.device, &mut self.readback, array.words, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let readback = self.readback.buffer();
        let mut commands = self.device.create_command_encoder(&Default::default());
        let mut pass = commands.begin_compute_pass(&Default::default());
        for Dispatch { pipeline, bindings, groups: [x, y] } in self.queued.drain(..) {
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.dispatch_workgroups(x, y, 1);
        }
        drop(pass);
        commands.copy_buffer_to_buffer(array.buffer(), 0, readback, 0, array.bytes());
        self.queue.submit([commands.finish()]);
        if let Some(error) = scope.pop().await {
            return Err(unavailable(self.failure.get_or_init(|| error.to_string())));
        }

        let (sender, mapped) = futures_channel::oneshot::channel();
        readback.map_async(wgpu::MapMode::Read, ..array.bytes(), |result| drop(sender.send(result)));
        // A browser drives the device itself.
        if cfg!(not(target_arch = "wasm32")) {
            self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(unavailable)?;
        }
        mapped.await.map_err(unavailable)?.map_err(unavailable)?;
        let values = bytemuck::pod_collect_to_vec(&readback.get_mapped_range(..array.bytes()).map_err(unavailable)?);
        readback.unmap();
        self.failure.get().map_or(Ok(values), |failure| Err(unavailable(failure)))
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        self.device.destroy();
    }
}

fn resize(device: &wgpu::Device, array: &mut Array, words: usize, usage: BufferUsages) {
    array.words = words;
    if array.buffer.as_ref().is_none_or(|buffer| buffer.size() < array.bytes()) {
        let descriptor = wgpu::BufferDescriptor { label: None, size: array.bytes(), usage, mapped_at_creation: false };
        array.buffer = Some(device.create_buffer(&descriptor));
    }
}
