// Buffers are bound whole, so that their bindings serve every pass. This says how much of them is in use.

struct Job {
  rows: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
