//! Gradients, worked out at each pixel with no table, so that a hard stop is exactly in place.
//!
//! The colour at an offset is the first stop's plus, for each ramp between two stops, that ramp's
//! change times how much of it has been passed. Channels have 7 bits after the point.

use super::pixels::{Unpacked, both_halves, high_halves, multiply, saturate, splat_weights};
use super::strips::{Mapping, Shade};
use crate::gradient::Geometry;
use emberloop_canvas::list::{GradientShape, Stop};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i16x16, u32x8};
use kurbo::Affine;
use std::f32::consts::TAU;

/// With more ramps than this, it pays to find those that a vector's offsets fall in.
const FEW_RAMPS: usize = 4;

pub(in crate::cpu) struct GradientShader {
    /// From the surface to the coordinates that `geometry` is in.
    mapping: Mapping,
    geometry: Geometry,
    /// Each stop's colour, and the ramp that leads on from it. The last ramp is flat.
    ramps: Vec<Ramp>,
    is_opaque: bool,
    alpha: f32,
}

#[derive(Clone, Copy)]
struct Ramp {
    start: f32,
    /// One over its length.
    steepness: f32,
    /// Red and blue, then green and alpha.
    color: [u32; 2],
    /// The colour at its start minus that at its end.
    fall: [u32; 2],
}

impl GradientShader {
    pub(super) fn new(
        shape: GradientShape,
        stops: &[Stop],
        from_surface: Affine,
        alpha: f32,
    ) -> Self {
        let (geometry, to_geometry) = Geometry::of(shape);
        let fixed = |stop: &Stop| stop.color.map(|channel| i16::from(channel) << 7);
        let paired = |[r, g, b, a]: [i16; 4]| [[r, b], [g, a]].map(bytemuck::cast::<[i16; 2], u32>);
        let ramps = stops.iter().zip(stops.iter().skip(1).chain(stops.last())).map(|(from, to)| {
            // A hard stop is a very short ramp that ends just past its offset.
            let steepness = 1.0 / (to.offset - from.offset).max(1e-7);
            let fall = std::array::from_fn(|channel| fixed(from)[channel] - fixed(to)[channel]);
            Ramp { start: from.offset, steepness, color: paired(fixed(from)), fall: paired(fall) }
        });
        let is_opaque = alpha == 1.0 && stops.iter().all(|stop| stop.color[3] == 255);
        Self {
            mapping: Mapping::new(to_geometry * from_surface),
            geometry,
            ramps: ramps.collect(),
            is_opaque,
            alpha,
        }
    }

    #[inline(always)]
    fn color<S: Simd>(&self, offsets: f32x8<S>) -> Unpacked<S> {
        let simd = offsets.simd;
        let (mut first, mut end) = (0, self.ramps.len() - 1);
        if end > FEW_RAMPS {
            let (lowest, highest) = (offsets.reduce_min(), offsets.reduce_max());
            first = self.ramps.partition_point(|ramp| ramp.start + 1e-6 < lowest).saturating_sub(1);
            end = first
                + self.ramps[first..end].iter().take_while(|ramp| ramp.start <= highest).count();
        }
        let mut color = splat(simd, self.ramps[first].color);
        for ramp in &self.ramps[first..end] {
            // The weights are negative since −1 has an exact one, and +1 has not.
            let passed = both_halves(
                (saturate((offsets - ramp.start) * ramp.steepness) * -32_768.0).to_int(),
            );
            let change = splat(simd, ramp.fall).scale(passed);
            color = Unpacked { rb: color.rb + change.rb, ga: color.ga + change.ga };
        }
        if !self.is_opaque {
            let alpha = high_halves(color.ga);
            let alpha = multiply(alpha + (alpha >> 8), splat_weights(simd, self.alpha));
            let opaque = (color.ga.bitcast::<u32x8<S>>() & 0xffff) | (255 << 23);
            color = Unpacked { rb: color.rb, ga: opaque.bitcast() }.scale(alpha);
        }
        Unpacked { rb: (color.rb + 64) >> 7, ga: (color.ga + 64) >> 7 }
    }
}

impl<S: Simd> Shade<S> for GradientShader {
    #[inline(always)]
    fn shade(&self, x: f32x8<S>, y: f32x8<S>) -> Unpacked<S> {
        let (u, mut painted) = (self.mapping.apply(0, x, y), None);
        let offsets = match self.geometry {
            Geometry::Linear => u,
            Geometry::Concentric { slope, at_center } => {
                let v = self.mapping.apply(1, x, y);
                (u * u + v * v).sqrt().mul_add(slope, at_center)
            }
            Geometry::Cone { distance, radius, growth } => {
                let (offsets, reached) =
                    cone(u, self.mapping.apply(1, x, y), distance, radius, growth);
                painted = Some(reached);
                offsets
            }
            Geometry::Conic => turns(u, self.mapping.apply(1, x, y)),
        };
        let color = self.color(offsets);
        match painted {
            Some(painted) => Unpacked { rb: color.rb & painted, ga: color.ga & painted },
            None => color,
        }
    }
}

#[inline(always)]
fn splat<S: Simd>(simd: S, [rb, ga]: [u32; 2]) -> Unpacked<S> {
    Unpacked { rb: u32x8::splat(simd, rb).bitcast(), ga: u32x8::splat(simd, ga).bitcast() }
}

/// The highest t whose circle passes through each point with a positive radius, and where one does.
#[inline(always)]
fn cone<S: Simd>(
    x: f32x8<S>,
    y: f32x8<S>,
    distance: f32,
    radius: f32,
    growth: f32,
) -> (f32x8<S>, i16x16<S>) {
    // (x − t·distance)² + y² = (radius + t·growth)² rearranges to a·t² − 2b·t + c = 0.
    let a = distance * distance - growth * growth;
    let (b, c) = (x.mul_add(distance, radius * growth), x * x + y * y - radius * radius);
    let (high, low) = if a.abs() < 1e-5 {
        (c / (b + b), c / (b + b))
    } else {
        let (middle, spread) = (b * (1.0 / a), (b * b - c * a).sqrt() * (1.0 / a.abs()));
        (middle + spread, middle - spread)
    };
    let offsets = high.mul_add(growth, radius).simd_ge(0.0).select(high, low);
    // Where no circle passes, the offset is a NaN and fails this comparison too.
    let reached = offsets.mul_add(growth, radius).simd_ge(-1e-6);
    (reached.select(offsets, f32x8::splat(x.simd, 0.0)), reached.to_vector().bitcast())
}

/// The direction of each point, in turns from +x toward +y.
#[inline(always)]
fn turns<S: Simd>(x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
    let (across, down) = (x.abs(), y.abs());
    let ratio = across.min(down) / across.max(down).max(1e-20);
    // The arctangent on 0..1 to within 10⁻⁵ (Abramowitz and Stegun, 4.4.47).
    let square = ratio * ratio;
    let series = square
        .mul_add(0.020_835_1, -0.085_133)
        .mul_add(square, 0.180_141)
        .mul_add(square, -0.330_299_5);
    let octant = series.mul_add(square, 0.999_866) * ratio * (1.0 / TAU);
    let quadrant = down.simd_gt(across).select(0.25 - octant, octant);
    let half = x.simd_lt(0.0).select(0.5 - quadrant, quadrant);
    y.simd_lt(0.0).select(1.0 - half, half)
}
