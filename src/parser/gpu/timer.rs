//! Times a compute pass with the device's own clock.

use wgpu::BufferUsages;

/// A pass's two timestamps.
pub const BYTES: u64 = 2 * wgpu::QUERY_SIZE as u64;

pub struct Timer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    nanoseconds_per_tick: f64,
}

impl Timer {
    /// Nothing if the device has no timestamps.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Option<Self> {
        let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
        device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: BYTES,
                usage,
                mapped_at_creation: false,
            }),
            nanoseconds_per_tick: queue.get_timestamp_period().into(),
        })
    }

    pub fn writes(&self) -> wgpu::ComputePassTimestampWrites<'_> {
        wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        }
    }

    /// Copies the timestamps to the start of a buffer.
    pub fn copy(&self, commands: &mut wgpu::CommandEncoder, to: &wgpu::Buffer) {
        commands.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
        commands.copy_buffer_to_buffer(&self.resolved, 0, to, 0, BYTES);
    }

    pub fn milliseconds(&self, timestamps: &[u8]) -> f64 {
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(timestamps);
        end.saturating_sub(start) as f64 * self.nanoseconds_per_tick / 1e6
    }
}
