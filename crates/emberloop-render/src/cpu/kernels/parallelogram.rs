//! The geometry that turned quads and sprites share.

use super::brush::span;
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::QuadInstance;
use emberloop_core::Vec2;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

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
        let across = side.perp() / side.length();
        let normal = across * 1f32.copysign(across.dot(to_side));
        let half = normal.dot(to_side);
        let per_x = 1.0 / normal.x.abs().max(1e-9).copysign(normal.x);
        Self { normal, half, lean: -normal.y * per_x, half_row: (half + 0.5) * per_x.abs() }
    }

    /// The signed distance from its middle of the points at (dx, dy) from the quad's centre.
    #[inline(always)]
    pub fn distance<S: Simd>(&self, dx: f32x8<S>, dy: f32) -> f32x8<S> {
        dx.mul_add(self.normal.x, dy * self.normal.y)
    }

    /// How much of a pixel at `distance` lies in the slab.
    #[inline(always)]
    pub fn coverage<S: Simd>(&self, distance: f32x8<S>) -> f32x8<S> {
        (self.half + 0.5 - distance.abs()).max(0.0).min((2.0 * self.half).min(1.0))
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

    /// Row `y`'s distance below the centre, and its first and one past its last pixel.
    #[inline(always)]
    pub fn row(&self, y: i32) -> (f32, i32, i32) {
        let (dy, [a, b]) = (y as f32 + 0.5 - self.center.y, &self.slabs);
        let (left_a, left_b) = (a.lean * dy - a.half_row, b.lean * dy - b.half_row);
        let (right_a, right_b) = (a.lean * dy + a.half_row, b.lean * dy + b.half_row);
        let min = self.center.x + if left_a > left_b { left_a } else { left_b };
        let max = self.center.x + if right_a < right_b { right_a } else { right_b };
        let (left, right) = span(min, max, self.bounds.left, self.bounds.right);
        (dy, left, right)
    }
}

/// The pixels of `area` whose centres are within `reach` of `center`.
#[inline(always)]
pub(super) fn pixels_within(center: Vec2, reach: Vec2, area: PixelRect) -> PixelRect {
    let (left, right) = span(center.x - reach.x, center.x + reach.x, area.left, area.right);
    let (top, bottom) = span(center.y - reach.y, center.y + reach.y, area.top, area.bottom);
    PixelRect::new(left, top, right, bottom)
}
