//! The exact area that a polygon covers of each pixel.
//!
//! Each edge adds to the cells that it passes how much it changes the winding from one pixel to the
//! next. A running sum along each row then gives the winding, and blocks that no edge passed repeat it.

use super::{Block, Edge, Halves, SIDE};
use crate::simd::{ROUNDER, at_least, at_most, clamped, lanes, left_of, vectorized};
use emberloop_canvas::{FillRule, PixelRect};
use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x4, f32x8, i32x8, u32x8};

#[derive(Default)]
pub(crate) struct Rasterizer {
    slopes: Vec<Slopes>,
    /// The columns of one row of blocks, which are all zeros between rows.
    cells: Vec<Column>,
    /// A bit for each block whose cells may hold anything.
    touched: Vec<u64>,
}

/// A cell for each row of a block.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Column([f32; 8]);

/// Eight edges, each from its top down. Setting up one at a time would take longer than drawing it.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Slopes {
    top: [f32; 8],
    height: [f32; 8],
    /// Where its top is, and how far right it goes in a row.
    x: [f32; 8],
    slope: [f32; 8],
    /// 1 if it leads down, or −1.
    sign: [f32; 8],
    /// The sign over twice the slope's size.
    curvature: [f32; 8],
    /// The first and the last column that it passes in the current row of blocks.
    first: [i32; 8],
    last: [i32; 8],
}

impl Slopes {
    /// The part from `top` to `bottom` of the first eight edges, of which there is at least one.
    #[inline(always)]
    fn new<S: Simd>(simd: S, edges: &[Edge], top: f32, bottom: f32) -> Self {
        #[inline(always)]
        fn pair<S: Simd>(simd: S, edges: &[[f32; 4]], first: usize) -> f32x8<S> {
            let [a, b] = [first.min(edges.len() - 1), (first + 1).min(edges.len() - 1)];
            f32x4::load_array_ref(simd, &edges[a]).combine(f32x4::load_array_ref(simd, &edges[b]))
        }
        let numbers = bytemuck::cast_slice(edges);
        let (low_xs, low_ys) = pair(simd, numbers, 0).deinterleave(pair(simd, numbers, 2));
        let (high_xs, high_ys) = pair(simd, numbers, 4).deinterleave(pair(simd, numbers, 6));
        let ((from_x, to_x), (from_y, to_y)) =
            (low_xs.deinterleave(high_xs), low_ys.deinterleave(high_ys));
        let top = at_least(at_most(from_y, to_y), top);
        let height = at_most(at_least(from_y, to_y), bottom) - top;
        let (run, rise) = (to_x - from_x, to_y - from_y);
        let slope = run / rise;
        let is_real = left_of(simd, 0, edges.len().min(8) as i32);
        Self {
            top: top.to_array(),
            height: (is_real & height.bitcast::<u32x8<S>>()).bitcast::<f32x8<S>>().to_array(),
            x: (top - from_y).mul_add(slope, from_x).to_array(),
            slope: slope.to_array(),
            sign: f32x8::splat(simd, 1.0).copysign(rise).to_array(),
            curvature: (rise * 0.5 / at_least(run.abs(), 1e-9)).to_array(),
            first: [0; 8],
            last: [0; 8],
        }
    }

    /// Finds the columns for the row of blocks at `y`, and gives a bit for each edge that enters it.
    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, y: f32, width: f32) -> u64 {
        #[inline(always)]
        fn column<S: Simd>(x: f32x8<S>, width: f32) -> [i32; 8] {
            ((clamped(x - 0.5, 0.0, width) + ROUNDER).bitcast::<i32x8<S>>() & 0x7f_ffff).to_array()
        }
        let [top, height, x, slope] = [self.top, self.height, self.x, self.slope];
        let (down, slope) = (y - f32x8::simd_from(simd, top), f32x8::simd_from(simd, slope));
        let (upper, lower) = (at_least(down, 0.0), at_most(down + SIDE as f32, height));
        let (enters, leaves) = (upper.mul_add(slope, x), lower.mul_add(slope, x));
        self.first = column(at_most(enters, leaves), width);
        self.last = column(at_least(enters, leaves), width);
        (lower - upper).simd_gt(1e-6).to_bitmask()
    }

    /// In a row of height h, an edge spans w from x. The area between it and a line m past x is
    /// h·m²/2w while m is within w, and grows by h for each pixel beyond. A pixel's coverage is the
    /// difference of that at its two sides, and a cell takes the difference of two pixels.
    #[inline(always)]
    fn add<S: Simd>(&self, lane: usize, ys: f32x8<S>, cells: &mut [Column], touched: &mut [u64]) {
        let (simd, first, last) = (ys.simd, self.first[lane] as usize, self.last[lane] as usize);
        let Some((Column(after), cells)) =
            cells.get_mut(first..last + 2).and_then(<[_]>::split_last_mut)
        else {
            return;
        };
        let (down, height, slope) = (ys - self.top[lane], self.height[lane], self.slope[lane]);
        let (upper, lower) = (clamped(down, 0.0, height), clamped(down + 1.0, 0.0, height));
        let (rise, run) = ((lower - upper) * self.sign[lane], ((lower - upper) * slope).abs());
        let mut past =
            ((self.first[lane] + 1) as f32 - self.x[lane]) - at_most(upper * slope, lower * slope);
        let (curvature, zero) = (self.curvature[lane], f32x8::splat(simd, 0.0));
        let (mut area_before, mut coverage_before) = (zero, zero);
        for Column(cell) in cells {
            let reached = at_least(past, 0.0);
            let within = at_most(reached, run);
            let area = within.mul_add(within.mul_sub(curvature, rise), reached * rise);
            let coverage = area - area_before;
            (f32x8::load_array_ref(simd, cell) + (coverage - coverage_before)).store_array(cell);
            (area_before, coverage_before, past) = (area, coverage, past + 1.0);
        }
        (f32x8::load_array_ref(simd, after) + (rise - coverage_before)).store_array(after);
        let (low, high) = (first / 8, (last + 1) / 8);
        let (from_low, to_high) = (u64::MAX << (low % 64), u64::MAX >> (63 - high % 64));
        if low / 64 == high / 64 {
            touched[low / 64] |= from_low & to_high;
        } else {
            touched[low / 64] |= from_low;
            touched[low / 64 + 1..high / 64].fill(u64::MAX);
            touched[high / 64] |= to_high;
        }
    }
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
        let words = (area.width() as usize + 2).div_ceil(8 * 64);
        if self.touched.len() < words {
            self.touched.resize(words, 0);
            self.cells.resize(8 * 64 * words, Column::default());
        }
        let (slopes, cells, touched) =
            (&mut self.slopes, &mut self.cells[..], &mut self.touched[..words]);
        let [top, bottom, width] =
            [rows.start - area.top, rows.end - area.top, area.right - area.left].map(|v| v as f32);
        vectorized!(level, simd => {
            slopes.clear();
            for eight in edges.chunks(8) {
                slopes.push(Slopes::new(simd, eight, top, bottom));
            }
            for y in rows.clone().step_by(SIDE as usize) {
                let down = (y - area.top) as f32;
                for group in slopes.chunks_mut(8) {
                    let mut entering = 0;
                    for (index, eight) in group.iter_mut().enumerate() {
                        entering |= eight.enter(simd, down, width) << (8 * index);
                    }
                    for edge in bits(entering) {
                        group[edge / 8].add(edge % 8, lanes(simd) + down, cells, touched);
                    }
                }
                sum_row(simd, cells.as_chunks_mut().0, touched, rule, area, y, out);
            }
        });
    }
}

/// The indices of those that are set.
#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(index)
    })
}

#[inline(always)]
fn sum_row<S: Simd>(
    simd: S,
    blocks: &mut [[Column; 8]],
    touched: &mut [u64],
    rule: FillRule,
    area: PixelRect,
    y: i32,
    out: &mut Vec<Block>,
) {
    let (mut winding, mut next) = (f32x8::splat(simd, 0.0), 0);
    for (word, touched) in touched.iter_mut().enumerate() {
        for index in bits(std::mem::take(touched)).map(|bit| 64 * word + bit) {
            let mut columns = [coverage(winding, rule); 8];
            if index > next {
                Halves::new(&columns).push(
                    area.left + SIDE * next as i32,
                    y,
                    (index - next) as i32,
                    out,
                );
            }
            for (column, cell) in columns.iter_mut().zip(&mut blocks[index]) {
                winding += f32x8::simd_from(simd, std::mem::take(cell).0);
                *column = coverage(winding, rule);
            }
            let x = area.left + SIDE * index as i32;
            if x < area.right {
                Halves::new(&columns).push(x, y, 1, out);
            }
            next = index + 1;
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
