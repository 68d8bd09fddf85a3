// x = LayerNorm(x + addend), and its rounding for the linear layer that follows. One workgroup for each row.

override EPSILON: f32;

@group(0) @binding(4) var<storage, read> addend: array<vec4f>;
// The gain, then the bias.
@group(0) @binding(5) var<storage, read> norm: array<vec4f>;

@compute @workgroup_size(THREADS)
fn add_norm(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let row = group.x * WIDTH;
  var sum = 0.0;
  for (var i = thread; i < WIDTH; i += THREADS) {
    x[row + i] += addend[row + i];
    sum += dot(x[row + i], vec4f(1.0));
  }
  let mean = reduce(thread, sum, false) / f32(4u * WIDTH);
  var squares = 0.0;
  for (var i = thread; i < WIDTH; i += THREADS) {
    let centred = x[row + i] - mean;
    squares += dot(centred, centred);
  }
  let factor = inverseSqrt(reduce(thread, squares, false) / f32(4u * WIDTH) + EPSILON);
  for (var i = thread; i < WIDTH; i += THREADS) {
    x[row + i] = (x[row + i] - mean) * factor * norm[i] + norm[WIDTH + i];
  }
  round_row(group.x, thread);
}
