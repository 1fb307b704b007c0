//! Kernels that sweep a whole area: unbounded operators, shadows' colour and colour filters.

use super::brush::{Destination, vectors};
use super::mixing::straight;
use super::pixels::{
    Weights, Wide, alpha, even_weights, from_floats, left_of, over, saturate, scale, to_floats,
};
use super::{LANES, operators, vectorized};
use emberloop_canvas::{PixelRect, Pixmap};
use fearless_simd::prelude::*;
use fearless_simd::{Level, u32x8};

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
                let after = operators::composite(composite, scale(source, even_weights(simd, opacity)), before);
                let mut allowed = left_of(simd, x, area.right);
                if let Some(mask) = mask {
                    allowed &= u32x8::from_slice(simd, &mask[index..index + LANES]);
                }
                let allowed: Weights<_> = alpha(allowed);
                Wide::new(before).lerp(Wide::new(after), allowed).pack().store_slice(target);
            }
        }
    });
}

/// Puts `color` behind each pixel, as strongly as its entry in `alphas` says.
pub(in crate::cpu) fn shade_behind(level: Level, padded: &mut [u32], alphas: &[u8], color: u32) {
    vectorized!(level, simd => {
        let (whole, rest) = alphas.as_chunks::<LANES>();
        let last = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0));
        for (pixels, alphas) in padded.as_chunks_mut().0.iter_mut().zip(whole.iter().chain([&last])) {
            let strength = alpha(u32x8::simd_from(simd, alphas.map(u32::from)) << 24);
            let shadow = Wide::splat(simd, color).scale(strength).pack();
            over(u32x8::load_array_ref(simd, pixels), shadow).store_array(pixels);
        }
    });
}

/// Puts each pixel's straight colour through a matrix, and scales its alpha.
pub(in crate::cpu) fn recolor(level: Level, padded: &mut [u32], rows: [[f32; 4]; 3], opacity: f32) {
    vectorized!(level, simd => {
        for pixels in padded.as_chunks_mut().0 {
            let mut channels = to_floats(u32x8::load_array_ref(simd, pixels));
            let ([r, g, b], alpha) = (straight(channels), channels[3] * opacity);
            for (channel, [per_r, per_g, per_b, constant]) in channels.iter_mut().zip(rows) {
                *channel = saturate(r * per_r + g * per_g + b * per_b + constant) * alpha;
            }
            channels[3] = alpha;
            from_floats(channels).store_array(pixels);
        }
    });
}
