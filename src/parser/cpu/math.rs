//! Element-wise functions on four lanes.

use bytemuck::cast;
use wide::{f32x4, i32x4};

/// Adding 1.5 · 2²³ leaves a small number, rounded to the nearest integer, in the low bits of the sum.
pub const ROUNDER: f32 = 12_582_912.0;

/// The slice as vectors; its length is a multiple of 4.
#[inline(always)]
pub fn lanes(values: &[f32]) -> impl Iterator<Item = f32x4> + '_ {
    values.as_chunks().0.iter().map(|&four| f32x4::from_array(four))
}

#[inline(always)]
pub fn lanes_mut(values: &mut [f32]) -> &mut [[f32; 4]] {
    values.as_chunks_mut().0
}

/// Never fused: only some processors fuse, and a text must parse alike on all of them.
#[inline(always)]
pub fn mul_add(a: f32x4, b: f32x4, sum: f32x4) -> f32x4 {
    a * b + sum
}

/// The nearest integer to `x * factor`, which must be within ±2²².
#[inline(always)]
pub fn round_product(x: f32x4, factor: f32x4) -> i32x4 {
    cast::<_, i32x4>(mul_add(x, factor, f32x4::splat(ROUNDER))) - i32x4::splat(ROUNDER.to_bits() as i32)
}

#[inline(always)]
fn polynomial<const N: usize>(x: f32x4, coefficients: [f32; N]) -> f32x4 {
    let mut sum = f32x4::splat(coefficients[N - 1]);
    for power in (0..N - 1).rev() {
        sum = mul_add(sum, x, f32x4::splat(coefficients[power]));
    }
    sum
}

#[inline(always)]
fn clamp(x: f32x4, bound: f32) -> f32x4 {
    x.fast_max(f32x4::splat(-bound)).fast_min(f32x4::splat(bound))
}

/// `coefficients` are those of 2ˣ between -½ and ½.
#[inline(always)]
fn power_of_two<const N: usize>(x: f32x4, coefficients: [f32; N]) -> f32x4 {
    let rounded = x + f32x4::splat(ROUNDER);
    let power = polynomial(x - (rounded - f32x4::splat(ROUNDER)), coefficients);
    cast(cast::<_, i32x4>(power) + (cast::<_, i32x4>(rounded) << 23))
}

/// 2ˣ, with a relative error under 4·10⁻⁶. `x` is kept within ±60, so that no product becomes subnormal and slow.
#[inline(always)]
fn exp2(x: f32x4) -> f32x4 {
    power_of_two(clamp(x, 60.0), [0.999_999_2, 0.693_121_9, 0.240_249_83, 0.055_917_37, 0.009_560_549])
}

/// 2ˣ to within 0.2%, for an `x` of at most 60.
#[inline(always)]
pub fn rough_exp2(x: f32x4) -> f32x4 {
    power_of_two(x.fast_max(f32x4::splat(-60.0)), [1.000_443_1, 0.703_448, 0.238_428_94])
}

#[inline(always)]
pub fn sigmoid(x: f32x4) -> f32x4 {
    f32x4::ONE / (f32x4::ONE + exp2(x * f32x4::splat(-std::f32::consts::LOG2_E)))
}

#[inline(always)]
pub fn tanh(x: f32x4) -> f32x4 {
    mul_add(sigmoid(x + x), f32x4::splat(2.0), -f32x4::ONE)
}

/// x · Φ(x), to within 10⁻⁴. Φ is an odd polynomial, fitted so that it reaches 0 and 1 where `x` is clamped.
#[inline(always)]
pub fn gelu(x: f32x4) -> f32x4 {
    const ODD: [f32; 8] = [
        0.398_465_88,
        -0.065_528_22,
        0.009_298_238,
        -9.506_597e-4,
        6.689_099e-5,
        -3.037_953e-6,
        7.941_419e-8,
        -9.017_651_5e-10,
    ];
    let near = clamp(x, 4.2);
    x * mul_add(near, polynomial(near * near, ODD), f32x4::HALF)
}
