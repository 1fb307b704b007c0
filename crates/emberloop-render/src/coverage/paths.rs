//! The exact area that a polygon covers of each pixel.
//!
//! Each edge adds to the cells that it passes how much it changes the winding from one pixel to the
//! next. A running sum along each row then gives the winding, and blocks that no edge passed repeat it.

use super::{Block, Edge, Halves, SIDE};
use crate::simd::{ROUNDER, at_least, at_most, clamped, lanes, nearest_within, vectorized};
use emberloop_canvas::{FillRule, PixelRect};
use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8};

/// The most rows that are summed at once, which keeps the cells in the processor's cache.
const MOST_ROWS: i32 = 32;

/// Its memory is all zeros between paths.
#[derive(Default)]
pub(crate) struct Rasterizer {
    /// For each row of blocks, its columns.
    cells: Vec<[f32; 8]>,
    /// For each block, whether its cells may hold anything.
    touched: Vec<bool>,
}

impl Rasterizer {
    /// Appends the blocks in `rows` of a path whose edges lie within `area`.
    pub fn cover(
        &mut self,
        level: Level,
        edges: &[Edge],
        rule: FillRule,
        area: PixelRect,
        rows: std::ops::Range<i32>,
        out: &mut Vec<Block>,
    ) {
        // An edge on the right side writes to two cells beyond it.
        let pitch = (area.width() as usize + 2).div_ceil(8);
        let blocks = pitch * (MOST_ROWS / SIDE) as usize;
        if self.touched.len() < blocks {
            self.touched.resize(blocks, false);
            self.cells.resize(8 * blocks, [0.0; 8]);
        }
        vectorized!(level, simd => {
            for top in rows.clone().step_by(MOST_ROWS as usize) {
                let height = (rows.end - top).min(MOST_ROWS);
                let size = [area.right - area.left, height];
                for edge in edges {
                    self.add_edge(simd, edge, (top - area.top) as f32, size, pitch);
                }
                for (row, y) in (top..top + height).step_by(SIDE as usize).enumerate() {
                    self.sum_row(simd, row * pitch..(row + 1) * pitch, rule, area, y, out);
                }
            }
        });
    }

    /// In a row of height h, an edge spans w from x. The area between it and a line m past x is
    /// h·m²/2w while m is within w, and grows by h for each pixel beyond. A pixel's coverage is the
    /// difference of that at its two sides, and a cell takes the difference of two pixels.
    #[inline(always)]
    fn add_edge<S: Simd>(
        &mut self,
        simd: S,
        &[from, to]: &Edge,
        origin: f32,
        [width, height]: [i32; 2],
        pitch: usize,
    ) {
        let lesser = |a: f32, b: f32| if a < b { a } else { b };
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        let (start, end, step) = (from.y - origin, to.y - origin, to - from);
        let (top, bottom) =
            (greater(lesser(start, end), 0.0), lesser(greater(start, end), height as f32));
        let is_crossing = bottom - top > 1e-6;
        if !is_crossing {
            return;
        }
        let (sign, slope) = (1f32.copysign(step.y), step.x / step.y);
        let curvature = 0.5 * step.y / greater(step.x.abs(), 1e-9);
        let row_of = |y: f32| nearest_within(y, 0, height - 1) / SIDE;
        for row in row_of(top - 0.5)..=row_of(bottom - 0.5001) {
            let y = (row * SIDE) as f32;
            let x_at = |y: f32| from.x + (y - start) * slope;
            let (enters, leaves) = (x_at(greater(y, top)), x_at(lesser(y + 8.0, bottom)));
            let [first, last] = [lesser(enters, leaves), greater(enters, leaves)].map(
                #[inline(always)]
                |x| nearest_within(x - 0.5, 0, width) as usize,
            );
            let ys = lanes(simd) + y;
            let (upper, lower) = (clamped(ys, top, bottom), clamped(ys + 1.0, top, bottom));
            let (rise, run) = ((lower - upper) * sign, (lower - upper) * slope.abs());
            let leftmost = at_most((upper - start) * slope, (lower - start) * slope);
            let mut past = (first as f32 + 1.0 - from.x) - leftmost;
            let (mut area_before, mut coverage_before) =
                (f32x8::splat(simd, 0.0), f32x8::splat(simd, 0.0));
            let (first, last) = (8 * row as usize * pitch + first, 8 * row as usize * pitch + last);
            let Some((after, cells)) = self.cells[first..last + 2].split_last_mut() else {
                continue;
            };
            for (index, cell) in (first..).zip(cells) {
                let reached = at_least(past, 0.0);
                let within = at_most(reached, run);
                let area = (reached - within).mul_add(rise, within * within * curvature);
                let coverage = area - area_before;
                (f32x8::load_array_ref(simd, cell) + (coverage - coverage_before))
                    .store_array(cell);
                (area_before, coverage_before, past) = (area, coverage, past + 1.0);
                self.touched[index / 8] = true;
            }
            (f32x8::load_array_ref(simd, after) + (rise - coverage_before)).store_array(after);
            self.touched[(last + 1) / 8] = true;
        }
    }

    #[inline(always)]
    fn sum_row<S: Simd>(
        &mut self,
        simd: S,
        blocks: std::ops::Range<usize>,
        rule: FillRule,
        area: PixelRect,
        y: i32,
        out: &mut Vec<Block>,
    ) {
        let cells = &mut self.cells.as_chunks_mut::<8>().0[blocks.clone()];
        let (touched, mut winding, mut next) =
            (&mut self.touched[blocks], f32x8::splat(simd, 0.0), 0);
        while let Some(skipped) = touched[next..].iter().position(|&is_touched| is_touched) {
            let (index, mut columns) = (next + skipped, [coverage(winding, rule); 8]);
            if skipped > 0 {
                Halves::new(&columns).push(area.left + SIDE * next as i32, y, skipped as i32, out);
            }
            for (column, cell) in columns.iter_mut().zip(&mut cells[index]) {
                winding += f32x8::simd_from(simd, std::mem::take(cell));
                *column = coverage(winding, rule);
            }
            (touched[index], next) = (false, index + 1);
            let x = area.left + SIDE * index as i32;
            if x < area.right {
                Halves::new(&columns).push(x, y, 1, out);
            }
        }
    }
}

#[inline(always)]
fn coverage<S: Simd>(winding: f32x8<S>, rule: FillRule) -> f32x8<S> {
    // Numbers this large are all even, so the sum rounds to the nearest even one.
    const EVEN: f32 = 3.0 * ROUNDER;
    let folded =
        if rule == FillRule::EvenOdd { winding - (winding + EVEN - EVEN) } else { winding };
    at_most(folded.abs(), 1.0)
}
