// Rounds each row to 8 bits with its own scale. One workgroup for each row.

@group(0) @binding(0) var<storage, read> x: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> cells: array<u32>;
@group(0) @binding(2) var<storage, read_write> scales: array<f32>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let width = arrayLength(&x) / arrayLength(&scales);
  let row = group.x * width;
  var widest = vec4f(1e-20);
  for (var i = thread; i < width; i += THREADS) {
    widest = max(widest, abs(x[row + i]));
  }
  let bound = reduce(thread, max(max(widest.x, widest.y), max(widest.z, widest.w)), true);
  for (var i = thread; i < width; i += THREADS) {
    cells[row + i] = pack4x8snorm(x[row + i] / bound);
  }
  if thread == 0u {
    scales[group.x] = bound / 127.0;
  }
}
