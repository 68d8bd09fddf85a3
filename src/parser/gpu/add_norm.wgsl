// x = LayerNorm(x + addend). One workgroup for each row.

override EPSILON: f32;

@group(0) @binding(0) var<storage, read_write> x: array<vec4f>;
@group(0) @binding(1) var<storage, read> addend: array<vec4f>;
@group(0) @binding(2) var<storage, read> gain: array<vec4f>;
@group(0) @binding(3) var<storage, read> bias: array<vec4f>;

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let width = arrayLength(&gain);
  let row = group.x * width;
  var sum = 0.0;
  for (var i = thread; i < width; i += THREADS) {
    x[row + i] += addend[row + i];
    sum += dot(x[row + i], vec4f(1.0));
  }
  let mean = reduce(thread, sum, false) / f32(4u * width);
  var squares = 0.0;
  for (var i = thread; i < width; i += THREADS) {
    let centred = x[row + i] - mean;
    squares += dot(centred, centred);
  }
  let factor = inverseSqrt(reduce(thread, squares, false) / f32(4u * width) + EPSILON);
  for (var i = thread; i < width; i += THREADS) {
    x[row + i] = (x[row + i] - mean) * factor * gain[i] + bias[i];
  }
}
