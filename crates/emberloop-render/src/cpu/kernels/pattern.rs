//! Patterns: an image that repeats along neither, one or both of its axes.

use super::pixels::{Unpacked, splat_weights, weights};
use super::sampling::Sampler;
use super::strips::{Mapping, Shade};
use emberloop_canvas::{Image, Repetition};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};
use kurbo::Affine;

pub(in crate::cpu) struct PatternShader {
    image: Image,
    /// From the surface to the image.
    mapping: Mapping,
    axes: [Axis; 2],
    smooth: bool,
    alpha: f32,
}

#[derive(Clone, Copy)]
struct Axis {
    length: f32,
    repeats: bool,
    /// Whether the image is clear beyond its ends.
    ends: bool,
}

impl Axis {
    /// The index of the pixel at each whole `position`.
    #[inline(always)]
    fn index<S: Simd>(self, position: f32x8<S>) -> i32x8<S> {
        let tiles = ((position + 0.5) * (1.0 / self.length)).floor();
        let within = if self.repeats { position - tiles * self.length } else { position };
        within.max(0.0).min(self.length - 1.0).to_int()
    }

    /// All bits set where the image is at each `position`.
    #[inline(always)]
    fn covers<S: Simd>(self, position: f32x8<S>) -> u32x8<S> {
        let inside = (position.simd_ge(0.0) & position.simd_lt(self.length)).to_vector().bitcast();
        if self.ends { inside } else { u32x8::splat(position.simd, u32::MAX) }
    }
}

impl PatternShader {
    pub(super) fn new(
        image: &Image,
        repetition: Option<Repetition>,
        from_surface: Affine,
        smooth: bool,
        alpha: f32,
    ) -> Self {
        let axis = |length: u32, only| {
            let repeats = repetition.is_some_and(|how| how == Repetition::Repeat || how == only);
            Axis { length: length as f32, repeats, ends: repetition.is_some() && !repeats }
        };
        let axes =
            [axis(image.width(), Repetition::RepeatX), axis(image.height(), Repetition::RepeatY)];
        let [a, b, c, d, e, f] = from_surface.as_coeffs();
        // Whole tiles are taken off the offset, so that one that has scrolled far stays exact.
        let near = |offset: f64, axis: Axis| {
            if axis.repeats { offset % f64::from(axis.length) } else { offset }
        };
        let is_on_grid = [a, b, c, d, e.fract(), f.fract()] == [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];
        let mapping = Mapping::new(Affine::new([a, b, c, d, near(e, axes[0]), near(f, axes[1])]));
        Self { image: image.clone(), mapping, axes, smooth: smooth && !is_on_grid, alpha }
    }

    /// The pixel of the tiling at each whole (x, y).
    #[inline(always)]
    fn texel<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> Unpacked<S> {
        let (mut sampler, [across, down]) = (Sampler::<1>::new(self.image.pixmap()), self.axes);
        sampler.point_at(0, across.index(x), down.index(y));
        Unpacked::new(sampler.nearest(x.simd, 0) & across.covers(x) & down.covers(y))
    }
}

impl<S: Simd> Shade<S> for PatternShader {
    #[inline(always)]
    fn shade(&self, x: f32x8<S>, y: f32x8<S>) -> Unpacked<S> {
        let (u, v) = (self.mapping.apply(0, x, y), self.mapping.apply(1, x, y));
        let color = if self.smooth {
            let (left, top) = ((u - 0.5).floor(), (v - 0.5).floor());
            let (rightward, downward) = (weights(u - 0.5 - left), weights(v - 0.5 - top));
            let upper = self.texel(left, top).lerp(self.texel(left + 1.0, top), rightward);
            let lower =
                self.texel(left, top + 1.0).lerp(self.texel(left + 1.0, top + 1.0), rightward);
            upper.lerp(lower, downward)
        } else {
            self.texel(u.floor(), v.floor())
        };
        color.scale(splat_weights(x.simd, self.alpha))
    }
}
