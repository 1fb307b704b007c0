//! The blend modes of the Compositing and Blending specification that need straight colours.

use super::pixels::{Pixels, from_floats, to_floats};
use emberloop_canvas::Composite;
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

type Rgb<S> = [f32x8<S>; 3];

/// Stands in for a divisor of zero, where the dividend is zero too or the result is clamped.
const TINY: f32 = 1e-9;

#[inline(always)]
pub(super) fn mix<S: Simd>(
    mode: Composite,
    source: Pixels<S>,
    destination: Pixels<S>,
) -> Pixels<S> {
    let (front, back) = (to_floats(source), to_floats(destination));
    let (s, b) = (straight(front), straight(back));
    let mixed = match mode {
        Composite::Hue => with_luminosity(with_saturation(s, saturation(b)), luminosity(b)),
        Composite::Saturation => with_luminosity(with_saturation(b, saturation(s)), luminosity(b)),
        Composite::Color => with_luminosity(s, luminosity(b)),
        Composite::Luminosity => with_luminosity(b, luminosity(s)),
        _ => [channel(mode, s[0], b[0]), channel(mode, s[1], b[1]), channel(mode, s[2], b[2])],
    };
    // Each colour shows alone where the other is absent, and the mix where both are present.
    let (both, mut result) = (front[3] * back[3], front);
    for i in 0..3 {
        result[i] = front[i] * (1.0 - back[3]) + back[i] * (1.0 - front[3]) + mixed[i] * both;
    }
    result[3] = front[3] + back[3] - both;
    from_floats(result)
}

#[inline(always)]
pub(super) fn straight<S: Simd>([r, g, b, a]: [f32x8<S>; 4]) -> Rgb<S> {
    let a = a.max(TINY);
    [(r / a).min(1.0), (g / a).min(1.0), (b / a).min(1.0)]
}

#[inline(always)]
fn channel<S: Simd>(mode: Composite, s: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    match mode {
        Composite::Overlay => hard_light(b, s),
        Composite::HardLight => hard_light(s, b),
        Composite::Darken => s.min(b),
        Composite::Lighten => s.max(b),
        Composite::ColorDodge => (b / (1.0 - s).max(TINY)).min(1.0),
        Composite::ColorBurn => 1.0 - ((1.0 - b) / s.max(TINY)).min(1.0),
        Composite::SoftLight => {
            let lit = b.simd_le(0.25).select(((b * 16.0 - 12.0) * b + 4.0) * b, b.sqrt());
            b + (s * 2.0 - 1.0) * s.simd_le(0.5).select(b * (1.0 - b), lit - b)
        }
        Composite::Difference => (s - b).abs(),
        Composite::Exclusion => s + b - s * b * 2.0,
        _ => s,
    }
}

#[inline(always)]
fn hard_light<S: Simd>(s: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    s.simd_le(0.5).select(s * b * 2.0, 1.0 - (1.0 - s) * (1.0 - b) * 2.0)
}

#[inline(always)]
fn luminosity<S: Simd>([r, g, b]: Rgb<S>) -> f32x8<S> {
    r * 0.3 + g * 0.59 + b * 0.11
}

#[inline(always)]
fn range<S: Simd>([r, g, b]: Rgb<S>) -> (f32x8<S>, f32x8<S>) {
    (r.min(g).min(b), r.max(g).max(b))
}

#[inline(always)]
fn saturation<S: Simd>(color: Rgb<S>) -> f32x8<S> {
    let (low, high) = range(color);
    high - low
}

/// `(color − from) · factor + to`.
#[inline(always)]
fn stretch<S: Simd>([r, g, b]: Rgb<S>, from: f32x8<S>, factor: f32x8<S>, to: f32x8<S>) -> Rgb<S> {
    [(r - from) * factor + to, (g - from) * factor + to, (b - from) * factor + to]
}

#[inline(always)]
fn with_saturation<S: Simd>(color: Rgb<S>, wanted: f32x8<S>) -> Rgb<S> {
    let (low, high) = range(color);
    stretch(color, low, wanted / (high - low).max(TINY), f32x8::splat(low.simd, 0.0))
}

/// Moves a colour to a luminosity, and toward grey as far as it must go to stay in range.
#[inline(always)]
fn with_luminosity<S: Simd>(color: Rgb<S>, wanted: f32x8<S>) -> Rgb<S> {
    let (now, (low, high)) = (luminosity(color), range(color));
    let room = (wanted / (now - low).max(TINY)).min((1.0 - wanted) / (high - now).max(TINY));
    stretch(color, now, room.min(1.0), wanted)
}
