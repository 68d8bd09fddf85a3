// The dot product of four signed bytes, where WGSL lacks `packed_4x8_integer_dot_product`.

fn signed_bytes(cell: u32) -> vec4i {
  return (vec4i(bitcast<i32>(cell)) << vec4u(24u, 16u, 8u, 0u)) >> vec4u(24u);
}

fn dot_bytes(a: u32, b: u32) -> i32 {
  return dot(signed_bytes(a), signed_bytes(b));
}
