// Reductions over the threads of a workgroup that handles one row.

const THREADS = 64u;

var<workgroup> partial: array<f32, THREADS>;

// The sum of every thread's value or, with `largest`, their maximum. Every thread gets the result.
// Two rounds of eight need half the barriers of a binary tree.
fn reduce(thread: u32, value: f32, largest: bool) -> f32 {
  var result = value;
  for (var stride = 1u; stride < THREADS; stride *= 8u) {
    workgroupBarrier();
    partial[thread] = result;
    workgroupBarrier();
    let first = thread & ~(7u * stride);
    result = partial[first];
    for (var i = 1u; i < 8u; i++) {
      let other = partial[first + i * stride];
      result = select(result + other, max(result, other), largest);
    }
  }
  return result;
}
