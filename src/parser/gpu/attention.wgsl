// Multi-head attention with a running softmax, so that no matrix of scores is stored.
// A workgroup has 16 queries of one head. Four threads share each query's keys, so that a short text still fills a
// device, and neighbouring threads read the same key.

// A head's size and a row's, in vectors of four.
override SIZE: u32;
override HIDDEN: u32;

const LARGEST_SIZE = 16u;
const QUERIES = 16u;
const SHARES = 4u;

@group(0) @binding(1) var<storage, read> qkv: array<vec4f>;
// For each token, the first token of its sequence and the one past its last.
@group(0) @binding(2) var<storage, read> sequences: array<vec2u>;
@group(0) @binding(3) var<storage, read_write> out: array<vec4f>;

var<workgroup> softmaxes: array<array<vec2f, QUERIES>, SHARES>;
// The first share's sums stay in its registers.
var<workgroup> shared_sums: array<array<array<vec4f, QUERIES>, LARGEST_SIZE>, SHARES - 1u>;

fn decay(difference: f32) -> f32 {
  return exp(max(difference, -80.0));
}

@compute @workgroup_size(QUERIES, SHARES)
fn attention(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let token = min(group.x * QUERIES + local.x, job.rows - 1u);
  let head = group.y * SIZE;
  var query: array<vec4f, LARGEST_SIZE>;
  for (var i = 0u; i < SIZE; i++) {
    query[i] = qkv[3u * token * HIDDEN + head + i] * inverseSqrt(f32(4u * SIZE));
  }
  var sums: array<vec4f, LARGEST_SIZE>;
  var highest = -1e30;
  var total = 0.0;
  let sequence = sequences[token];
  for (var other = sequence.x + local.y; other < sequence.y; other += SHARES) {
    let key = (3u * other + 1u) * HIDDEN + head;
    var score = 0.0;
    for (var i = 0u; i < SIZE; i++) {
      score += dot(query[i], qkv[key + i]);
    }
    let kept = decay(min(highest - score, 0.0));
    highest = max(highest, score);
    let weight = decay(score - highest);
    total = total * kept + weight;
    for (var i = 0u; i < SIZE; i++) {
      sums[i] = sums[i] * kept + weight * qkv[key + HIDDEN + i];
    }
  }
  softmaxes[local.y][local.x] = vec2f(highest, total);
  for (var i = 0u; i < SIZE && local.y > 0u; i++) {
    shared_sums[local.y - 1u][i][local.x] = sums[i];
  }
  workgroupBarrier();
  if local.y > 0u || token != group.x * QUERIES + local.x {
    return;
  }
  for (var share = 1u; share < SHARES; share++) {
    let softmax = softmaxes[share][local.x];
    let kept = decay(min(highest - softmax.x, 0.0));
    highest = max(highest, softmax.x);
    let weight = decay(softmax.x - highest);
    total = total * kept + weight * softmax.y;
    for (var i = 0u; i < SIZE; i++) {
      sums[i] = sums[i] * kept + weight * shared_sums[share - 1u][i][local.x];
    }
  }
  for (var i = 0u; i < SIZE; i++) {
    out[token * HIDDEN + head + i] = sums[i] / total;
  }
}
