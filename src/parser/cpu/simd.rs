//! The few operations in which the relaxed and the plain SIMD build differ. All are exact, so both give the same bits.
//!
//! A *cell* is 32 bits that hold `DEPTH` consecutive numbers: activations of 8 bits, or weights of 7.

pub use flavour::*;

#[cfg(target_feature = "relaxed-simd")]
mod flavour {
    use bytemuck::cast;
    use std::arch::wasm32::i32x4_relaxed_dot_i8x16_i7x16_add;
    use wide::{i8x16, i16x8, i32x4};

    pub const NAME: &str = "relaxed SIMD";
    pub const DEPTH: usize = 4;
    /// Engines agree on the relaxed dot product only while its second operand is within 0..=127, so weights are stored
    /// plus this, and each row's sum times this is taken back.
    pub const WEIGHT_OFFSET: i8 = 64;

    pub fn weight_cell(weights: [i8; DEPTH]) -> i32 {
        cast::<_, i32>(weights.map(|weight| weight + WEIGHT_OFFSET))
    }

    #[inline(always)]
    pub fn dot_add(activations: i32x4, weights: i32x4, sums: i32x4) -> i32x4 {
        cast(i32x4_relaxed_dot_i8x16_i7x16_add(cast(activations), cast(weights), cast(sums)))
    }

    #[inline(always)]
    pub fn narrow(values: [i16x8; 2]) -> [i32; 16 / DEPTH] {
        cast(i8x16::from_i16x16_saturate(cast(values)))
    }

    /// Four cells, each of one lane of the weights, which have their offset.
    #[inline(always)]
    pub fn interleave([a, b, c, d]: [i32x4; DEPTH]) -> i32x4 {
        a | b << 8 | c << 16 | d << 24
    }
}

#[cfg(not(target_feature = "relaxed-simd"))]
mod flavour {
    use bytemuck::cast;
    use wide::{i16x8, i32x4};

    pub const NAME: &str = "SIMD";
    pub const DEPTH: usize = 2;
    pub const WEIGHT_OFFSET: i8 = 0;

    pub fn weight_cell(weights: [i8; DEPTH]) -> i32 {
        cast(weights.map(i16::from))
    }

    #[inline(always)]
    pub fn dot_add(activations: i32x4, weights: i32x4, sums: i32x4) -> i32x4 {
        sums + cast::<_, i16x8>(weights).dot(cast(activations))
    }

    #[inline(always)]
    pub fn narrow(values: [i16x8; 2]) -> [i32; 16 / DEPTH] {
        cast(values)
    }

    #[inline(always)]
    pub fn interleave([a, b]: [i32x4; DEPTH]) -> i32x4 {
        a & i32x4::splat(0xFFFF) | b << 16
    }
}
