//! The kernel for unbounded operators, which sweep a whole area.

use super::blitter::{Destination, vectors};
use super::pixels::{Unpacked, Weights, alpha, scale};
use super::{LANES, operators};
use crate::simd::{left_of, vectorized};
use emberloop_canvas::Pixmap;
use emberloop_canvas::list::SpriteInstance;
use fearless_simd::prelude::*;
use fearless_simd::u32x8;

/// Composites a whole image by an unbounded operator. Its sprite is on whole pixels, and covers the area.
///
/// A transparent source changes the destination too, so the clip blends the result instead.
pub(in crate::cpu) fn replace(to: Destination, image: &Pixmap, sprite: &SpriteInstance) {
    let corner = sprite.quad.center - sprite.quad.half_size();
    let (left, first_row) = (corner.x as i32, corner.y as i32);
    let Destination { level, pixels, mask, stride, top, area, composite } = to;
    vectorized!(level, simd => {
        for y in area.top..area.bottom {
            let row = &image.padded()[(y - first_row) as usize * image.width() as usize..];
            for x in vectors(area.left, area.right) {
                let index = (y - top) as usize * stride + x as usize;
                let source = u32x8::from_slice(simd, &row[(x - left) as usize..][..LANES]);
                let target = &mut pixels[index..index + LANES];
                let before = u32x8::from_slice(simd, target);
                let after = operators::composite(composite, scale(source, alpha(u32x8::splat(simd, sprite.quad.color))), before);
                let mut allowed = left_of(simd, x, area.right);
                if let Some(mask) = mask {
                    allowed &= u32x8::from_slice(simd, &mask[index..index + LANES]);
                }
                let allowed: Weights<_> = alpha(allowed);
                Unpacked::new(before).lerp(Unpacked::new(after), allowed).pack().store_slice(target);
            }
        }
    });
}
