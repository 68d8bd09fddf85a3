// Multi-head attention with a running softmax, so that no matrix of scores is stored.
// One thread for each query and head; neighbours read the same keys and values.

// A head's size, in vectors of four.
override SIZE: u32;

const LARGEST_SIZE = 16u;

@group(0) @binding(0) var<storage, read> qkv: array<vec4f>;
// For each token, the first token of its sequence and the one past its last.
@group(0) @binding(1) var<storage, read> sequences: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> out: array<vec4f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let token = id.x;
  if token >= arrayLength(&sequences) {
    return;
  }
  let hidden = arrayLength(&out) / arrayLength(&sequences);
  let head = id.y * SIZE;
  var query: array<vec4f, LARGEST_SIZE>;
  for (var i = 0u; i < SIZE; i++) {
    query[i] = qkv[3u * token * hidden + head + i] * inverseSqrt(f32(4u * SIZE));
  }
  var sums: array<vec4f, LARGEST_SIZE>;
  var highest = -1e30;
  var total = 0.0;
  for (var other = sequences[token].x; other < sequences[token].y; other++) {
    let key = (3u * other + 1u) * hidden + head;
    var score = 0.0;
    for (var i = 0u; i < SIZE; i++) {
      score += dot(query[i], qkv[key + i]);
    }
    let new_highest = max(highest, score);
    let kept = exp(max(highest - new_highest, -80.0));
    let weight = exp(max(score - new_highest, -80.0));
    highest = new_highest;
    total = total * kept + weight;
    for (var i = 0u; i < SIZE; i++) {
      sums[i] = sums[i] * kept + weight * qkv[key + hidden + i];
    }
  }
  for (var i = 0u; i < SIZE; i++) {
    out[token * hidden + head + i] = sums[i] / total;
  }
}
