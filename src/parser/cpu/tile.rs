//! The integer product that the linear layers and attention are both made of, and the rounding that feeds it.

use super::math::round_product;
use super::simd::{self, DEPTH, WEIGHT_OFFSET};
use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

/// Columns in a tile.
pub const WIDTH: usize = 16;

/// One cell of weights for each column.
pub type Step = [i32x4; 4];

/// Two rows of cells times 16 columns, added to each row's `starts`. That is 8 accumulators, which keep two multipliers
/// busy; engines spill registers if there are many more, or if the loop is unrolled.
#[inline(always)]
pub fn product([upper, lower]: [&[i32]; 2], starts: [i32; 2], steps: &[Step]) -> [[i32x4; 4]; 2] {
    let mut sums = starts.map(|start| [i32x4::splat(start); 4]);
    for ((&upper, &lower), columns) in upper.iter().zip(lower).zip(steps) {
        for (four, &weights) in columns.iter().enumerate() {
            sums[0][four] = simd::dot_add(i32x4::splat(upper), weights, sums[0][four]);
            sums[1][four] = simd::dot_add(i32x4::splat(lower), weights, sums[1][four]);
        }
    }
    sums
}

#[inline(always)]
pub fn sixteens(values: &[f32]) -> impl Iterator<Item = [f32x4; 4]> + '_ {
    values.as_chunks::<16>().0.iter().map(|&sixteen| cast(sixteen))
}

#[inline(always)]
pub fn cells([a, b, c, d]: [i32x4; 4]) -> [i32; 16 / DEPTH] {
    simd::narrow([[a, b], [c, d]].map(|eight| i16x8::from_i32x8_saturate(cast(eight))))
}

/// The start of a row's sums that cancels [`WEIGHT_OFFSET`].
#[inline(always)]
pub fn start_for(sum: i32x4) -> i32 {
    if WEIGHT_OFFSET == 0 { 0 } else { sum.reduce_add().wrapping_mul(-i32::from(WEIGHT_OFFSET)) }
}

/// Rounds a row to 8 bits. Gives its scale, and the start of its sums.
#[inline(always)]
pub fn round(row: &[f32], out: &mut [i32]) -> (f32, i32) {
    let widest = sixteens(row).fold(f32x4::splat(1e-20), |widest, [a, b, c, d]| {
        widest.fast_max(a.abs().fast_max(b.abs()).fast_max(c.abs().fast_max(d.abs())))
    });
    let scale = widest.fast_reduce_max() / 127.0;
    let factor = f32x4::splat(1.0 / scale);
    let mut sum = i32x4::ZERO;
    for (values, out) in sixteens(row).zip(out.as_chunks_mut().0) {
        let [a, b, c, d] = values.map(|four| round_product(four, factor));
        sum += (a + b) + (c + d);
        *out = cells([a, b, c, d]);
    }
    (scale, start_for(sum))
}

/// Rows that were rounded to 8 bits. Kept between calls for its storage.
#[derive(Default)]
pub struct Rounded {
    cells: Vec<i32>,
    /// Cells in a row.
    width: usize,
    /// Each row's scale, and the start of its sums.
    pub rows: Vec<(f32, i32)>,
    sums: Vec<[[i32x4; 4]; 2]>,
}

impl Rounded {
    /// `round` writes the cells of the row with some index.
    #[inline(always)]
    pub fn fill(&mut self, rows: usize, width: usize, mut round: impl FnMut(usize, &mut [i32]) -> (f32, i32)) {
        self.width = width;
        self.cells.resize(self.cells.len().max(rows * width), 0);
        self.rows.resize(rows, (0.0, 0));
        for (index, (row, cells)) in self.rows.iter_mut().zip(self.cells.chunks_exact_mut(width)).enumerate() {
            *row = round(index, cells);
        }
    }

    /// The cells and the starts of each two rows. A last row without a partner is paired with itself.
    #[inline(always)]
    pub fn pairs(&self) -> impl Iterator<Item = ([&[i32]; 2], [i32; 2])> {
        self.cells.chunks(2 * self.width).zip(self.rows.chunks(2)).map(|(cells, rows)| {
            let last = rows.len() - 1;
            ([cells, &cells[last * self.width..]], [rows[0].1, rows[last].1])
        })
    }

    /// Each row's products with 16 columns, and its scale. It is a function of its own, so that nothing else competes for
    /// the registers.
    #[inline(never)]
    pub fn multiply(&mut self, steps: &[Step]) -> impl Iterator<Item = (&[i32x4; 4], f32)> {
        let mut all = std::mem::take(&mut self.sums);
        all.resize(self.rows.len().div_ceil(2), Default::default());
        for ((rows, starts), sums) in self.pairs().zip(&mut all) {
            *sums = product(rows, starts, steps);
        }
        self.sums = all;
        self.sums.as_flattened().iter().zip(self.rows.iter().map(|row| row.0))
    }
}
