//! Finds what opaque sprites hide of the ones before them, so that it need not be drawn.

use super::blitter::{Destination, vectors};
use super::parallelogram::pixels_within;
use super::sprites::is_level;
use super::{HAS_FAST_PATHS, LANES};
use crate::mipmap::NUDGE;
use crate::simd::{left_of, vectorized};
use emberloop_canvas::list::{SpriteInstance, is_opaque};
use emberloop_canvas::{Composite, Image, PixelRect};
use fearless_simd::prelude::*;
use fearless_simd::u32x8;

/// Fewer sprites in a band seldom hide enough to pay for looking.
const FEWEST: usize = 16;

/// One thread's memory for it.
#[derive(Default)]
pub(in crate::cpu) struct Occlusion {
    /// For each column, a bit for each row that later sprites cover.
    covered: Vec<u32>,
    areas: Vec<PixelRect>,
}

impl Occlusion {
    /// For each sprite, an area outside which it is hidden. It is an empty list if none can be.
    pub fn visible_areas(
        &mut self,
        to: &Destination,
        sprites: &[SpriteInstance],
        image: &Image,
    ) -> &[PixelRect] {
        let (Self { covered, areas }, area) = (self, to.area);
        let is_plain = to.composite == Composite::SourceOver && to.mask.is_none();
        let may_pay = HAS_FAST_PATHS && sprites.len() >= FEWEST;
        if !may_pay || !is_plain || area.height() > u32::BITS || !is_opaque(image) {
            return &[];
        }
        covered.clear();
        covered.resize(area.right as usize + LANES, 0);
        areas.clear();
        areas.resize(sprites.len(), area);
        vectorized!(to.level, simd => {
            for (SpriteInstance { quad, .. }, visible) in sprites.iter().zip(&mut *areas).rev() {
                if is_level(quad) {
                    let bounds = pixels_within(quad.center + NUDGE, quad.half_size(), area);
                    *visible = cover(simd, covered, bounds, area.top, quad.color >> 24 == 0xff);
                }
            }
        });
        areas
    }
}

/// Gives the box around what is not yet covered of `bounds`, and then covers it if `hides`.
#[inline(always)]
fn cover<S: Simd>(
    simd: S,
    covered: &mut [u32],
    bounds: PixelRect,
    top: i32,
    hides: bool,
) -> PixelRect {
    if bounds.is_empty() {
        return bounds;
    }
    let rows = u32x8::splat(simd, u32::MAX >> (32 - bounds.height()) << (bounds.top - top));
    let (mut seen, mut left, mut right) = (u32x8::splat(simd, 0), bounds.right, bounds.left);
    for x in vectors(bounds.left, bounds.right) {
        let columns = &mut covered[x as usize..][..LANES];
        let before = u32x8::from_slice(simd, columns);
        let new = rows & left_of(simd, x, bounds.right) & !before;
        if !new.simd_eq(0).all_true() {
            (seen, left, right) = (seen | new, left.min(x), x + LANES as i32);
            if hides {
                (before | new).store_slice(columns);
            }
        }
    }
    let seen = seen.to_array().iter().fold(0, |all, rows| all | rows);
    let (first, end) = (seen.trailing_zeros() as i32, 32 - seen.leading_zeros() as i32);
    PixelRect::new(left, top + first, right.min(bounds.right), top + end)
}
