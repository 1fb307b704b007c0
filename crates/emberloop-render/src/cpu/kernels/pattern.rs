//! Patterns: an image that repeats along neither, one or both of its axes.

use super::blocks::Mapping;
use super::pixels::{Pixels, Unpacked, coverage_weights, splat_weights, weights};
use super::sampling::Sampler;
use crate::simd::{centers, clamped};
use emberloop_canvas::{Image, Repetition};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};
use kurbo::Affine;

pub(in crate::cpu) struct PatternShader<'a> {
    image: &'a Image,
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
    /// The pixel at each whole `position`.
    #[inline(always)]
    fn at<S: Simd>(self, position: f32x8<S>) -> Texels<S> {
        let tiles = ((position + 0.5) * (1.0 / self.length)).floor();
        let within = if self.repeats { position - tiles * self.length } else { position };
        let inside = (position.simd_ge(0.0) & position.simd_lt(self.length)).to_vector().bitcast();
        Texels {
            index: clamped(within, 0.0, self.length - 1.0).to_int(),
            covered: if self.ends { inside } else { u32x8::splat(position.simd, u32::MAX) },
        }
    }
}

/// Eight columns or rows of the image.
#[derive(Clone, Copy)]
struct Texels<S: Simd> {
    index: i32x8<S>,
    /// All bits set where the image is.
    covered: u32x8<S>,
}

impl<'a> PatternShader<'a> {
    pub(super) fn new(
        image: &'a Image,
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
        Self { image, mapping, axes, smooth: smooth && !is_on_grid, alpha }
    }

    #[inline(always)]
    fn texel<S: Simd>(&self, x: Texels<S>, y: Texels<S>) -> Unpacked<S> {
        let mut sampler = Sampler::<1>::new(self.image.pixmap());
        sampler.point_at(0, x.index, y.index);
        Unpacked::new(sampler.nearest(x.index.simd, 0) & x.covered & y.covered)
    }

    #[inline(always)]
    pub(super) fn shade<S: Simd>(
        &self,
        simd: S,
        x: i32,
        y: i32,
        coverage: &[u64],
        colors: &mut [Pixels<S>; 8],
    ) {
        for ((y, out), &row) in (y..).zip(colors).zip(coverage) {
            let color = self.color(centers(simd, x), f32x8::splat(simd, y as f32 + 0.5));
            *out = color.scale(coverage_weights(simd, row)).pack();
        }
    }

    #[inline(always)]
    fn color<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> Unpacked<S> {
        // Bilinear sampling counts from pixel centres.
        let ([across, down], shift) = (self.axes, if self.smooth { 0.5 } else { 0.0 });
        let (u, v) = (self.mapping.apply(0, x, y) - shift, self.mapping.apply(1, x, y) - shift);
        let (column, row) = (u.floor(), v.floor());
        let (left, top) = (across.at(column), down.at(row));
        let mut color = self.texel(left, top);
        if self.smooth {
            let (right, bottom) = (across.at(column + 1.0), down.at(row + 1.0));
            let rightward = weights(u - column);
            let lower = self.texel(left, bottom).lerp(self.texel(right, bottom), rightward);
            color = color.lerp(self.texel(right, top), rightward).lerp(lower, weights(v - row));
        }
        color.scale(splat_weights(x.simd, self.alpha))
    }
}
