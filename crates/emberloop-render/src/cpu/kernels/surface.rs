//! The kernel for unbounded operators, which sweep a whole area.

use super::blitter::{Destination, vectors};
use super::pixels::{Unpacked, Weights, alpha, left_of, scale, splat_weights};
use super::{LANES, operators, vectorized};
use emberloop_canvas::{PixelRect, Pixmap};
use fearless_simd::prelude::*;
use fearless_simd::u32x8;

/// Composites `image`, which lies at `region` and covers the area, by an unbounded operator.
///
/// A transparent source changes the destination too, so the clip blends the result instead.
pub(in crate::cpu) fn replace(to: Destination, image: &Pixmap, region: PixelRect, opacity: f32) {
    let Destination { level, pixels, mask, stride, top, area, composite } = to;
    vectorized!(level, simd => {
        for y in area.top..area.bottom {
            let row = &image.padded()[(y - region.top) as usize * image.width() as usize..];
            for x in vectors(area.left, area.right) {
                let index = (y - top) as usize * stride + x as usize;
                let source = u32x8::from_slice(simd, &row[(x - region.left) as usize..][..LANES]);
                let target = &mut pixels[index..index + LANES];
                let before = u32x8::from_slice(simd, target);
                let after = operators::composite(composite, scale(source, splat_weights(simd, opacity)), before);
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
