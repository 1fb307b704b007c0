//! Patterns: an image that repeats along neither, one or both of its axes.

use super::pixels::{Weights, Wide, even_weights, weights};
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
        if self.repeats { u32x8::splat(position.simd, u32::MAX) } else { inside }
    }
}

impl PatternShader {
    pub(super) fn new(
        image: &Image,
        repetition: Repetition,
        from_surface: Affine,
        smooth: bool,
        alpha: f32,
    ) -> Self {
        let axis = |length: u32, only| Axis {
            length: length as f32,
            repeats: [Repetition::Repeat, only].contains(&repetition),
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
}

impl<S: Simd> Shade<S> for PatternShader {
    #[inline(always)]
    fn shade(&self, x: f32x8<S>, y: f32x8<S>) -> Wide<S> {
        let (simd, [across, down]) = (x.simd, self.axes);
        let mut sampler = Sampler::<4>::new(self.image.pixmap());
        let (u, v) = (self.mapping.apply(0, x, y), self.mapping.apply(1, x, y));
        let covered = across.covers(u) & down.covers(v);
        let color = if self.smooth {
            let (left, top) = ((u - 0.5).floor(), (v - 0.5).floor());
            let (x0, x1, rightward) =
                (across.index(left), across.index(left + 1.0), weights(u - 0.5 - left));
            let (y0, y1, downward) =
                (down.index(top), down.index(top + 1.0), weights(v - 0.5 - top));
            for (slot, (x, y)) in [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].into_iter().enumerate() {
                sampler.aim(slot, x, y);
            }
            let upper = Wide::new(sampler.nearest(simd, 0))
                .lerp(Wide::new(sampler.nearest(simd, 1)), rightward);
            let lower = Wide::new(sampler.nearest(simd, 2))
                .lerp(Wide::new(sampler.nearest(simd, 3)), rightward);
            upper.lerp(lower, downward)
        } else {
            sampler.aim(0, across.index(u.floor()), down.index(v.floor()));
            Wide::new(sampler.nearest(simd, 0))
        };
        color.scale(even_weights(simd, self.alpha) & covered.bitcast::<Weights<S>>())
    }
}
