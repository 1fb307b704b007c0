//! Between a script's straight colours and a renderer's premultiplied ones.

use emberloop_canvas::Pixmap;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, i32x4, u32x4};

pub(crate) const OPAQUE: u32 = 0xff00_0000;

/// Most runs of this many pixels are all opaque or all clear, and are the same in both forms.
const RUN: usize = 16;

#[inline]
pub(crate) fn is_opaque(pixels: &[u32]) -> bool {
    pixels.iter().fold(OPAQUE, |all, pixel| all & pixel) == OPAQUE
}

pub(crate) fn premultiply(straight: &[u32], out: &mut [u32]) {
    for (straight, out) in straight.chunks(16 * RUN).zip(out.chunks_mut(16 * RUN)) {
        if is_opaque(straight) {
            out.copy_from_slice(straight);
        } else {
            let pairs = straight.iter().zip(out);
            pairs.for_each(|(color, out)| *out = Pixmap::premultiply(color.to_le_bytes()));
        }
    }
}

/// Makes premultiplied pixels straight, as [`Pixmap::unpremultiply`] does.
pub(crate) fn unpremultiply(pixels: &mut [u32]) {
    let (runs, rest) = pixels.as_chunks_mut::<RUN>();
    dispatch!(Level::baseline(), simd => {
        for run in runs {
            let fours = run.as_chunks_mut::<4>().0;
            let [a, b, c, d] = [0, 1, 2, 3].map(|index| u32x4::simd_from(simd, fours[index]));
            let is_same = ((a & b & c & d) >> 24).simd_eq(255).all_true()
                || (a | b | c | d).simd_eq(0).all_true();
            if !is_same {
                for four in fours {
                    *four = straightened(u32x4::simd_from(simd, *four)).into();
                }
            }
        }
    });
    rest.iter_mut().for_each(|pixel| *pixel = u32::from_le_bytes(Pixmap::unpremultiply(*pixel)));
}

#[inline(always)]
fn straightened<S: Simd>(pixels: u32x4<S>) -> u32x4<S> {
    let alpha: i32x4<S> = (pixels >> 24).bitcast();
    // The little extra rounds a half up, and moves nothing else: the rest are 1/510 away or more.
    let scale = f32x4::splat(pixels.simd, 255.0002) / alpha.max(1).to_float::<f32x4<S>>();
    let channel = |shift: u32| {
        let value: i32x4<S> = ((pixels >> shift) & 255).bitcast();
        // Adding 2²³ leaves the nearest integer in the low bits.
        let sum = value.min(alpha).to_float::<f32x4<S>>() * scale + 8_388_608.0;
        (sum.bitcast::<u32x4<S>>() & 255) << shift
    };
    channel(0) | channel(8) | channel(16) | (pixels & OPAQUE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pixel_is_converted_as_a_pixmap_does_it() {
        let straight = Vec::from_iter((0..=255u8).flat_map(|alpha| {
            (0..=255u8).map(move |value| u32::from_le_bytes([value, !value, value / 2, alpha]))
        }));
        let mut pixels = vec![0; straight.len()];
        premultiply(&straight, &mut pixels);
        let expected = straight.iter().map(|color| Pixmap::premultiply(color.to_le_bytes()));
        assert!(expected.eq(pixels.iter().copied()));

        let expected = Vec::from_iter(pixels[3..].iter().map(|&it| Pixmap::unpremultiply(it)));
        unpremultiply(&mut pixels[3..]);
        assert!(pixels[3..].iter().map(|pixel| pixel.to_le_bytes()).eq(expected));
    }
}
