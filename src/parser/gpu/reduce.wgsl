// Reductions over the threads of a workgroup that handles one row.

const THREADS = 64u;

var<workgroup> partial: array<f32, THREADS>;

// The sum of every thread's value or, with `largest`, their maximum. Every thread gets the result.
fn reduce(thread: u32, value: f32, largest: bool) -> f32 {
  workgroupBarrier();
  partial[thread] = value;
  for (var stride = THREADS / 2u; stride > 0u; stride /= 2u) {
    workgroupBarrier();
    if thread < stride {
      let other = partial[thread + stride];
      partial[thread] = select(partial[thread] + other, max(partial[thread], other), largest);
    }
  }
  workgroupBarrier();
  return partial[0];
}
