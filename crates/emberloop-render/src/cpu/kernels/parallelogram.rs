//! The geometry that turned quads and sprites share.

use super::blitter::{span, vectors};
use crate::cpu::pass::BAND_HEIGHT;
use crate::simd::{ROUNDER, at_least, at_most, centers, clamped, lesser};
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::QuadInstance;
use emberloop_core::Vec2;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

/// A quad as the overlap of two slabs, each the space between a pair of its sides.
pub(super) struct Parallelogram {
    pub center: Vec2,
    pub slabs: [Slab; 2],
    /// The pixels within the area being drawn that it may touch.
    pub bounds: PixelRect,
}

#[derive(Clone, Copy)]
pub(super) struct Slab {
    /// The unit vector across it.
    pub normal: Vec2,
    /// Half its thickness in pixels.
    pub half: f32,
    /// How far its middle moves right from one row to the next.
    lean: f32,
    /// Half its width along a row, with the half pixel that antialiasing adds.
    half_row: f32,
}

impl Slab {
    #[inline(always)]
    fn new(side: Vec2, to_side: Vec2) -> Self {
        // `Vec2::length` is assembly in the older encoding, which stalls among AVX instructions.
        let across = side.perp() / side.length_squared().sqrt();
        let normal = across * 1f32.copysign(across.dot(to_side));
        let half = normal.dot(to_side);
        let per_x = 1.0 / normal.x.abs().max(1e-9).copysign(normal.x);
        Self { normal, half, lean: -normal.y * per_x, half_row: (half + 0.5) * per_x.abs() }
    }

    /// The signed distance from its middle of the points at (dx, dy) from the quad's centre.
    #[inline(always)]
    pub fn distance<S: Simd>(&self, dx: f32x8<S>, dy: f32x8<S>) -> f32x8<S> {
        dx.mul_add(self.normal.x, dy * self.normal.y)
    }

    /// How much of a pixel at `distance` lies in the slab.
    #[inline(always)]
    pub fn coverage<S: Simd>(&self, distance: f32x8<S>) -> f32x8<S> {
        clamped(self.half + 0.5 - distance.abs(), 0.0, (2.0 * self.half).min(1.0))
    }
}

impl Parallelogram {
    /// `None` if the quad has no area.
    #[inline(always)]
    pub fn new(quad: &QuadInstance, area: PixelRect) -> Option<Self> {
        let slabs = [Slab::new(quad.down, quad.across), Slab::new(quad.across, quad.down)];
        let bounds = pixels_within(quad.center, quad.half_size() + 0.5, area);
        (slabs[0].half > 1e-6 && slabs[1].half > 1e-6).then_some(Self {
            center: quad.center,
            slabs,
            bounds,
        })
    }

    /// The most pixels that a row of it spans, with its antialiasing.
    #[inline(always)]
    pub fn widest_row(&self) -> f32 {
        2.0 * lesser(self.slabs[0].half_row, self.slabs[1].half_row)
    }

    /// The pixels of each row of its bounds that it may touch.
    #[inline(always)]
    pub fn rows<S: Simd>(&self, simd: S) -> Rows {
        let (mut rows, [a, b]) = (Rows::of_box(self.bounds), &self.slabs);
        let (first, end) = (self.bounds.left as f32, self.bounds.right as f32);
        let ends = rows.lefts.as_chunks_mut().0.iter_mut().zip(rows.rights.as_chunks_mut().0);
        for (y, (lefts, rights)) in vectors(self.bounds.top, self.bounds.bottom).zip(ends) {
            let dy = centers(simd, y) - self.center.y;
            let min = at_least(dy * a.lean - a.half_row, dy * b.lean - b.half_row);
            let max = at_most(dy * a.lean + a.half_row, dy * b.lean + b.half_row);
            // The second clamp is for a NaN, which processors treat in different ways.
            for (edge, out) in [(min, lefts), (max, rights)] {
                let whole = (clamped(edge + self.center.x, first, end) + ROUNDER)
                    .bitcast::<i32x8<S>>()
                    & 0x7f_ffff;
                whole.max(self.bounds.left).min(self.bounds.right).store_array(out);
            }
        }
        rows
    }
}

/// The first and one past the last pixel of each row of a shape, from its top within the band.
pub(super) struct Rows {
    pub lefts: [i32; BAND_HEIGHT as usize],
    pub rights: [i32; BAND_HEIGHT as usize],
}

impl Rows {
    #[inline(always)]
    pub fn of_box(bounds: PixelRect) -> Self {
        Self { lefts: [bounds.left; _], rights: [bounds.right; _] }
    }
}

/// The pixels of `area` whose centres are within `reach` of `center`.
#[inline(always)]
pub(in crate::cpu) fn pixels_within(center: Vec2, reach: Vec2, area: PixelRect) -> PixelRect {
    let (left, right) = span(center.x - reach.x, center.x + reach.x, area.left, area.right);
    let (top, bottom) = span(center.y - reach.y, center.y + reach.y, area.top, area.bottom);
    PixelRect::new(left, top, right, bottom)
}
