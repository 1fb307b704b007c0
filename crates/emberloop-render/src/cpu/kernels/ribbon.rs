//! Ribbons. The long sides are antialiased; the cuts are not, so neighbours meet with no seam.

use super::blitter::{Blend, Blitter, Destination, Kernel, span, vectors};
use super::parallelogram::pixels_within;
use super::pixels::{Unpacked, weights};
use crate::simd::{centers, left_of, saturate};
use emberloop_canvas::list::{Instance, RibbonSegment};
use emberloop_core::Vec2;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

pub(in crate::cpu) fn fill_ribbon(to: Destination, segments: &[RibbonSegment]) {
    to.run(Ribbon(segments));
}

struct Ribbon<'a>(&'a [RibbonSegment]);

impl Kernel for Ribbon<'_> {
    const HAS_ADD: bool = super::HAS_FAST_PATHS;

    #[inline(always)]
    fn run<S: Simd, B: Blend>(self, mut blitter: Blitter<S, B>) {
        let simd = blitter.simd;
        for segment in self.0 {
            let RibbonSegment {
                ends: [start, end],
                cuts,
                half_widths: [start_half, end_half],
                colors,
            } = *segment;
            let (center, reach) = segment.extent();
            let bounds = pixels_within(center, reach, blitter.area);
            let (start_color, end_color) =
                (Unpacked::splat(simd, colors[0]), Unpacked::splat(simd, colors[1]));
            let side = (end - start).perp() / (end - start).length_squared().sqrt();
            let per_x = 1.0 / side.x.abs().max(1e-9).copysign(side.x);
            let half_row = (start_half.max(end_half) + 0.5) * per_x.abs();
            for y in bounds.top..bounds.bottom {
                let row = y as f32 + 0.5;
                let middle = -side.y * (row - start.y) * per_x;
                let (left, right) = span(
                    start.x + (middle - half_row),
                    start.x + (middle + half_row),
                    bounds.left,
                    bounds.right,
                );
                for x in vectors(left, right) {
                    let xs = centers(simd, x);
                    let (past_start, past_end) =
                        (beyond(xs, row, start, cuts[0]), beyond(xs, row, end, cuts[1]));
                    let between: u32x8<S> =
                        (past_start.simd_ge(0.0) & past_end.simd_lt(0.0)).to_vector().bitcast();
                    let along = saturate(past_start / (past_start - past_end));
                    let half = along * (end_half - start_half) + start_half;
                    let coverage =
                        saturate((half + 0.5 - beyond(xs, row, start, side).abs()).min(half * 2.0));
                    let source =
                        start_color.lerp(end_color, weights(along)).scale(weights(coverage)).pack();
                    blitter.put(blitter.index(x, y), source & between & left_of(simd, x, right));
                }
            }
        }
    }
}

/// How far points are past the line through `origin` with this normal.
#[inline(always)]
fn beyond<S: Simd>(xs: f32x8<S>, y: f32, origin: Vec2, normal: Vec2) -> f32x8<S> {
    (xs - origin.x) * normal.x + (y - origin.y) * normal.y
}
