//! Kernels for the effects that change every pixel of a picture.

use super::LANES;
use super::mixing::straight;
use super::pixels::{Unpacked, add, alpha, both_halves, from_floats, scale, to_floats, weights};
use super::sampling::Sampler;
use crate::simd::{centers, saturate, vectorized};
use emberloop_canvas::Pixmap;
use emberloop_canvas::list::{Vignette, Wave};
use emberloop_core::{Vec2, math};
use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, i32x8, u32x8};

/// Puts each pixel's straight colour through a matrix.
pub(in crate::cpu) fn recolor(level: Level, padded: &mut [u32], rows: [[f32; 5]; 4]) {
    vectorized!(level, simd => {
        for pixels in padded.as_chunks_mut().0 {
            let mut channels = to_floats(u32x8::load_array_ref(simd, pixels));
            let ([r, g, b], a) = (straight(channels), channels[3]);
            for (channel, [per_r, per_g, per_b, per_a, constant]) in channels.iter_mut().zip(rows) {
                *channel = saturate(r * per_r + g * per_g + b * per_b + a * per_a + constant);
            }
            let alpha = a.simd_gt(0.0).select(channels[3], a);
            let [r, g, b, _] = channels;
            from_floats([r * alpha, g * alpha, b * alpha, alpha]).store_array(pixels);
        }
    });
}

/// Leaves of each pixel only its share in a bloom.
pub(in crate::cpu) fn keep_bright(level: Level, padded: &mut [u32], threshold: f32) {
    let steepness = 1.0 / (1.0 - threshold);
    vectorized!(level, simd => {
        for pixels in padded.as_chunks_mut().0 {
            let before = u32x8::load_array_ref(simd, pixels);
            let [r, g, b, _] = to_floats(before);
            let share = saturate((r.max(g).max(b) - threshold) * steepness);
            scale(before, weights(share)).store_array(pixels);
        }
    });
}

/// Adds `strength` times `glow`.
pub(in crate::cpu) fn add_glow(level: Level, padded: &mut [u32], glow: &[u32], strength: f32) {
    vectorized!(level, simd => {
        for (pixels, glow) in padded.as_chunks_mut().0.iter_mut().zip(glow.as_chunks().0) {
            let mut channels = to_floats(u32x8::load_array_ref(simd, glow));
            for channel in &mut channels {
                *channel = (*channel * strength).min(1.0);
            }
            add(from_floats(channels), u32x8::load_array_ref(simd, pixels)).store_array(pixels);
        }
    });
}

/// `offset` leads from the effect's device pixels to the pixmap's.
pub(in crate::cpu) fn vignette(level: Level, pixmap: &mut Pixmap, effect: Vignette, offset: Vec2) {
    let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
    let (center, steepness) = (effect.center + offset, 1.0 / (1.0 - effect.start));
    let padded = pixmap.padded_mut();
    vectorized!(level, simd => {
        let color = Unpacked::splat(simd, effect.color);
        for y in 0..height {
            let dy = (y as f32 + 0.5 - center.y) * effect.scale.y;
            for x in (0..width).step_by(LANES) {
                let xs = centers(simd, x as i32);
                let dx = (xs - center.x) * effect.scale.x;
                let t = saturate(((dx * dx + dy * dy).sqrt() - effect.start) * steepness);
                let t = xs.simd_lt(width as f32).select(t, f32x8::splat(simd, 0.0));
                let tint = color.scale(weights(t * t * (3.0 - t * 2.0))).pack();
                let pixels = &mut padded[y * width + x..][..LANES];
                let before = u32x8::from_slice(simd, pixels);
                let kept = scale(before, super::pixels::complement(alpha(tint)));
                add(scale(tint, alpha(before)), kept).store_slice(pixels);
            }
        }
    });
}

/// A copy of `source` that is shifted along waves. `offset` is as for [`vignette`].
pub(in crate::cpu) fn wave(level: Level, source: &Pixmap, effect: Wave, offset: Vec2) -> Pixmap {
    /// Positions have 15 bits after the point, which makes their fraction a weight.
    const TEXEL: f32 = 32_768.0;
    let (width, height) = (source.width() as usize, source.height() as usize);
    let shift = |index: usize, along: usize, axis: usize| {
        let angle = (index as f32 + 0.5 - offset[along]) * effect.frequency + effect.phase[axis];
        effect.amplitude[axis] * math::sin(angle)
    };
    let lifts = Vec::from_iter((0..width.next_multiple_of(LANES)).map(|x| shift(x, 0, 1)));
    let last = Vec2::new(width as f32, height as f32) - 1.0;
    let mut result = Pixmap::new(source.width(), source.height());
    let (padded, mut sampler) = (result.padded_mut(), Sampler::<1>::new(source));
    vectorized!(level, simd => {
        for y in 0..height {
            let sideways = shift(y, 1, 0) - 0.5;
            // A row's last vector spills into the next row, which is then written over.
            for (x, lifts) in (0..).step_by(LANES).zip(lifts.as_chunks().0) {
                let u = (centers(simd, x as i32) + sideways).max(0.0).min(last.x);
                let v = (f32x8::load_array_ref(simd, lifts) + y as f32).max(0.0).min(last.y);
                let (u, v): (i32x8<_>, i32x8<_>) = ((u * TEXEL).to_int(), (v * TEXEL).to_int());
                sampler.point_at(0, u >> 15, v >> 15);
                let color = sampler.bilinear(0, both_halves(u) & i16::MAX, both_halves(v) & i16::MAX);
                color.pack().store_slice(&mut padded[y * width + x..][..LANES]);
            }
        }
    });
    result
}
