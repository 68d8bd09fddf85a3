//! The few operations in which the relaxed and the plain SIMD build differ.
//!
//! A *cell* is 32 bits that hold `DEPTH` consecutive activations. A *quad* is the weights that meet one cell in four
//! output columns, column by column.

pub use flavour::*;

pub type Quad = [i8; 4 * DEPTH];

#[cfg(target_feature = "relaxed-simd")]
mod flavour {
    use bytemuck::cast;
    use std::arch::wasm32::{f32x4_relaxed_madd, i32x4_relaxed_dot_i8x16_i7x16_add};
    use wide::{f32x4, i8x16, i16x8, i32x4};

    pub const NAME: &str = "relaxed SIMD";
    pub const DEPTH: usize = 4;
    /// Engines agree on the relaxed dot product only while its second operand is within 0..=127, so weights are stored
    /// plus this, and each row's sum times this is taken back.
    pub const WEIGHT_OFFSET: i8 = 64;

    #[inline(always)]
    pub fn load(quad: &super::Quad) -> i8x16 {
        cast(*quad)
    }

    #[inline(always)]
    pub fn dot_add(cell: i32x4, weights: i8x16, sums: i32x4) -> i32x4 {
        cast(i32x4_relaxed_dot_i8x16_i7x16_add(cast(cell), cast(weights), cast(sums)))
    }

    #[inline(always)]
    pub fn cells(values: [i16x8; 2]) -> [i32; 16 / DEPTH] {
        cast(i8x16::from_i16x16_saturate(cast(values)))
    }

    #[inline(always)]
    pub fn mul_add(a: f32x4, b: f32x4, sum: f32x4) -> f32x4 {
        cast(f32x4_relaxed_madd(cast(a), cast(b), cast(sum)))
    }
}

#[cfg(not(target_feature = "relaxed-simd"))]
mod flavour {
    use bytemuck::cast;
    use wide::{f32x4, i16x8, i32x4};

    pub const NAME: &str = "SIMD";
    pub const DEPTH: usize = 2;
    pub const WEIGHT_OFFSET: i8 = 0;

    #[inline(always)]
    pub fn load(quad: &super::Quad) -> i16x8 {
        // Left to itself, the compiler widens the bytes one by one on wasm.
        #[cfg(target_arch = "wasm32")]
        return cast(std::arch::wasm32::i16x8_extend_low_i8x16(std::arch::wasm32::i64x2(cast(*quad), 0)));
        #[cfg(not(target_arch = "wasm32"))]
        return i16x8::from_array(quad.map(i16::from));
    }

    #[inline(always)]
    pub fn dot_add(cell: i32x4, weights: i16x8, sums: i32x4) -> i32x4 {
        sums + weights.dot(cast(cell))
    }

    #[inline(always)]
    pub fn cells(values: [i16x8; 2]) -> [i32; 16 / DEPTH] {
        cast(values)
    }

    #[inline(always)]
    pub fn mul_add(a: f32x4, b: f32x4, sum: f32x4) -> f32x4 {
        a.mul_add(b, sum)
    }
}
