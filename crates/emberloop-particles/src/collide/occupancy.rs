//! A coarse picture of where colliders are, one bit to a cell. Most particles are in open space,
//! and this spares them the tree.

use super::segment::Segment;
use crate::simd::{Wide, Wide3, larger, smaller};
use emberloop_core::Vec2;
use fearless_simd::prelude::*;
use fearless_simd::{Simd, i32x8};

/// The cells along a side.
const SIDE: usize = u128::BITS as usize;
/// Smaller cells would only make each path cross more of them.
const SMALLEST_CELL: f32 = 6.0;
/// Moving segments are marked as far as they go in this many seconds.
const USUAL_TICK: f32 = 1.0 / 60.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Occupancy {
    rows: Vec<u128>,
    origin: Vec2,
    cells_per_pixel: Vec2,
    /// No cell from here on is filled.
    used: Vec2,
    /// Covers the skin and the rounding of coordinates.
    margin: f32,
    top_speed: f32,
}

impl Occupancy {
    pub(super) fn rebuild(&mut self, segments: &[Segment]) {
        let boxes = || {
            let swept =
                |(min, max, speed)| (min - speed * USUAL_TICK, max + speed * USUAL_TICK, speed);
            segments.iter().map(Segment::bounds).map(swept)
        };
        let join =
            |a: (Vec2, Vec2, f32), b: (Vec2, Vec2, f32)| (a.0.min(b.0), a.1.max(b.1), a.2.max(b.2));
        let (min, max, top_speed) = boxes().reduce(join).unwrap_or_default();
        let cell = ((max - min) / (SIDE - 4) as f32).max(Vec2::splat(SMALLEST_CELL));
        (self.origin, self.cells_per_pixel) = (min - cell * 1.5, cell.recip());
        self.margin = 0.1 + 4e-6 * min.abs().max(max.abs()).element_sum();
        self.top_speed = top_speed;
        self.rows.clear();
        self.rows.resize(SIDE, 0);
        let (origin, scale) = (self.origin, self.cells_per_pixel);
        let cell = |point: Vec2| ((point - origin) * scale).min(Vec2::splat((SIDE - 1) as f32));
        self.used = cell(max) + 1.0;
        for (min, max) in boxes().map(|(min, max, _)| (cell(min), cell(max))) {
            let rows = &mut self.rows[min.y as usize..=max.y as usize];
            rows.iter_mut().for_each(|row| *row |= columns(min.x as u32, max.x as u32));
        }
    }

    /// A bit for each of eight paths, each within a tick of `dt` seconds, that may touch a segment.
    #[inline(always)]
    pub fn near<S: Simd>(&self, simd: S, from: Wide3<S>, to: Wide3<S>, radius: f32, dt: f32) -> u8 {
        let reach = radius + self.margin + self.top_speed * (dt - USUAL_TICK).max(0.0);
        let (zero, last) = (Wide::splat(simd, 0.0), Wide::splat(simd, (SIDE - 1) as f32));
        let (mut lows, mut highs, mut within) = ([[0; 8]; 2], [[0; 8]; 2], u8::MAX);
        for (axis, (from, to)) in [(from.x, to.x), (from.y, to.y)].into_iter().enumerate() {
            let (origin, scale) = (self.origin[axis], self.cells_per_pixel[axis]);
            let low = (smaller(from, to) - reach - origin) * scale;
            let high = (larger(from, to) + reach - origin) * scale;
            within &= (low.simd_lt(self.used[axis]) & high.simd_ge(0.0)).to_bitmask() as u8;
            lows[axis] = larger(smaller(low, last), zero).to_int::<i32x8<S>>().to_array();
            highs[axis] = larger(smaller(high, last), zero).to_int::<i32x8<S>>().to_array();
        }
        let mut near = 0;
        while within != 0 {
            let lane = within.trailing_zeros() as usize;
            within &= within - 1;
            let rows = self.rows.get(lows[1][lane] as usize..=highs[1][lane] as usize);
            let filled = rows.unwrap_or_default().iter().fold(0, |all, row| all | row);
            near |= u8::from(filled & columns(lows[0][lane] as u32, highs[0][lane] as u32) != 0)
                << lane;
        }
        near
    }
}

/// The bits from `first` to `last`.
#[inline(always)]
fn columns(first: u32, last: u32) -> u128 {
    u128::MAX << first & u128::MAX >> (SIDE as u32 - 1 - last)
}
