// The quantised matrix product. A workgroup computes a 64 x 64 tile of the output, and a thread 4 x 4 of that.
// A cell is four 8-bit values; rows of both matrices are read four cells at a time.

override GELU: bool;

const TILE = 64u;
// Reads of each row in one step. A step is 256 reads of either matrix, one for each thread.
const STEP = 4u;

@group(0) @binding(1) var<storage, read> x: array<vec4u>;
@group(0) @binding(2) var<storage, read> row_scales: array<f32>;
@group(0) @binding(3) var<storage, read> weights: array<vec4u>;
// Each column's scale and bias.
@group(0) @binding(4) var<storage, read> columns: array<vec2f>;
@group(0) @binding(5) var<storage, read_write> out: array<f32>;

// The spare entries put a row's reads in different memory banks.
var<workgroup> tiles: array<array<array<vec4u, TILE + 2u>, STEP>, 2>;

fn dot_cells(a: vec4u, b: vec4u) -> i32 {
  return dot_bytes(a.x, b.x) + dot_bytes(a.y, b.y) + dot_bytes(a.z, b.z) + dot_bytes(a.w, b.w);
}

// x · Φ(x), with erf by Abramowitz and Stegun's formula 7.1.26.
fn gelu(value: f32) -> f32 {
  let z = abs(value) * inverseSqrt(2.0);
  let t = 1.0 / (1.0 + 0.3275911 * z);
  let series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
  return 0.5 * (value + abs(value) * (1.0 - series * exp(-z * z)));
}

@compute @workgroup_size(16, 16)
fn linear(
  @builtin(workgroup_id) group: vec3u,
  @builtin(local_invocation_id) local: vec3u,
  @builtin(local_invocation_index) thread: u32,
) {
  let rows = job.rows;
  let outputs = arrayLength(&columns);
  let depth = arrayLength(&weights) / outputs;
  let first = group.xy * TILE;
  let line = thread / STEP;
  let read = thread % STEP;
  // Lines past the edge repeat the last one, and are never written.
  let own = vec2u(min(first.y + line, rows - 1u), min(first.x + line, outputs - 1u)) * depth;
  var next_x = x[own.x + min(read, depth - 1u)];
  var next_weights = weights[own.y + min(read, depth - 1u)];
  var sums: array<vec4i, 4>;
  for (var start = 0u; start < depth; start += STEP) {
    tiles[0][read][line] = select(vec4u(), next_x, start + read < depth);
    tiles[1][read][line] = next_weights;
    workgroupBarrier();
    // The next step's reads travel while this one is multiplied.
    let ahead = min(start + STEP + read, depth - 1u);
    next_x = x[own.x + ahead];
    next_weights = weights[own.y + ahead];
    for (var k = 0u; k < STEP; k++) {
      let w0 = tiles[1][k][local.x];
      let w1 = tiles[1][k][local.x + 16u];
      let w2 = tiles[1][k][local.x + 32u];
      let w3 = tiles[1][k][local.x + 48u];
      for (var i = 0u; i < 4u; i++) {
        let a = tiles[0][k][local.y + 16u * i];
        sums[i] += vec4i(dot_cells(a, w0), dot_cells(a, w1), dot_cells(a, w2), dot_cells(a, w3));
      }
    }
    workgroupBarrier();
  }
  for (var i = 0u; i < 4u; i++) {
    for (var j = 0u; j < 4u; j++) {
      let row = first.y + local.y + 16u * i;
      let column = first.x + local.x + 16u * j;
      if row < rows && column < outputs {
        var value = f32(sums[i][j]) * row_scales[row] * columns[column].x + columns[column].y;
        if GELU {
          value = gelu(value);
        }
        out[row * outputs + column] = value;
      }
    }
  }
}
