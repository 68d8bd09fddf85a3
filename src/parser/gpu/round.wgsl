// Rounds a row to 8 bits with its own scale. One workgroup for each row.

// A row's length, in vectors of four.
override WIDTH: u32;

@group(0) @binding(1) var<storage, read_write> x: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> cells: array<u32>;
@group(0) @binding(3) var<storage, read_write> scales: array<f32>;

// Each thread reads only what it may itself have written.
fn round_row(row: u32, thread: u32) {
  var widest = vec4f(1e-20);
  for (var i = thread; i < WIDTH; i += THREADS) {
    widest = max(widest, abs(x[row * WIDTH + i]));
  }
  let bound = reduce(thread, max(max(widest.x, widest.y), max(widest.z, widest.w)), true);
  for (var i = thread; i < WIDTH; i += THREADS) {
    cells[row * WIDTH + i] = pack4x8snorm(x[row * WIDTH + i] / bound);
  }
  if thread == 0u && row < job.rows {
    scales[row] = bound / 127.0;
  }
}

@compute @workgroup_size(THREADS)
fn round_rows(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  round_row(group.x, thread);
}
