//! Gradients, worked out at each pixel with no table, so that a hard stop is exactly in place.
//!
//! The colour at an offset is the first stop's plus, for each ramp between two stops, that ramp's
//! change times how much of it has been passed. Channels have 7 bits after the point.

use super::HAS_FAST_PATHS;
use super::blocks::Mapping;
use super::pixels::{FULL, Pixels, Unpacked, both_halves, coverage_weights, high_halves, multiply};
use crate::coverage::Rows;
use crate::gradient::Geometry;
use crate::simd::{ROUNDER, at_least, at_most, centers, clamped};
use emberloop_canvas::list::{GradientShape, Stop};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i16x16, u32x8};
use kurbo::Affine;
use std::f32::consts::TAU;

/// With more ramps than this, it pays to find those that a block's offsets fall in.
const FEW_RAMPS: usize = 2;
/// With at most so many levels to a pixel, blending between rows is off by under half a level.
const GENTLE: f32 = 2.0;

pub(in crate::cpu) struct GradientShader<'a> {
    /// From the surface to the coordinates that `geometry` is in.
    mapping: Mapping,
    geometry: Geometry,
    /// Each stop's colour, and the ramp that leads on from it. The last ramp is flat.
    ramps: &'a [Ramp],
    /// What takes an alpha to a share of 256.
    alpha: i16,
    /// The same factor as a weight.
    fine_alpha: i16,
    /// The most that the offset changes within a block of its middle, if the colours change slowly.
    gentle_reach: Option<f32>,
}

#[derive(Clone, Copy)]
pub(in crate::cpu) struct Ramp {
    start: f32,
    /// The weight for each unit past its start. It is negative since −1 has an exact one, and +1 not.
    steepness: f32,
    /// Red and blue, then green and alpha.
    color: [u32; 2],
    /// The colour at its start minus that at its end.
    fall: [u32; 2],
}

impl Ramp {
    #[inline(always)]
    fn add_to<S: Simd>(&self, color: Unpacked<S>, offsets: f32x8<S>) -> Unpacked<S> {
        let passed = clamped((offsets - self.start) * self.steepness, -32_768.0, 0.0);
        let (passed, fall) =
            (both_halves((passed + 1.5 * ROUNDER).bitcast()), splat(offsets.simd, self.fall));
        Unpacked {
            rb: color.rb + multiply(fall.rb, passed),
            ga: color.ga + multiply(fall.ga, passed),
        }
    }
}

impl<'a> GradientShader<'a> {
    pub(super) fn new(
        shape: GradientShape,
        stops: &[Stop],
        from_surface: Affine,
        alpha: f32,
        ramps: &'a mut Vec<Ramp>,
    ) -> Self {
        let (geometry, to_geometry) = Geometry::of(shape);
        let fixed = |stop: &Stop| stop.color.map(|channel| i16::from(channel) << 7);
        let paired = |[r, g, b, a]: [i16; 4]| [[r, b], [g, a]].map(bytemuck::cast::<[i16; 2], u32>);
        ramps.clear();
        ramps.extend(stops.iter().enumerate().map(|(index, from)| {
            let to = stops.get(index + 1).unwrap_or(from);
            // A hard stop is a very short ramp that ends just past its offset.
            let steepness = -32_768.0 / (to.offset - from.offset).max(1e-7);
            let fall = std::array::from_fn(|channel| fixed(from)[channel] - fixed(to)[channel]);
            Ramp { start: from.offset, steepness, color: paired(fixed(from)), fall: paired(fall) }
        }));
        let to_geometry = to_geometry * from_surface;
        let [a, b, c, d, ..] = to_geometry.as_coeffs().map(|value| value.abs() as f32);
        let per_pixel = match geometry {
            Geometry::Linear => a + c,
            Geometry::Concentric { .. } => (a + c).max(b + d) * 1.415,
            _ => f32::INFINITY,
        };
        let is_gentle = HAS_FAST_PATHS
            && stops.windows(2).all(|pair| {
                let change =
                    pair[0].color.iter().zip(pair[1].color).map(|(a, b)| a.abs_diff(b)).max();
                let steepest = GENTLE * (pair[1].offset - pair[0].offset);
                f32::from(change.unwrap_or(0)) * per_pixel <= steepest
            });
        let (mapping, gentle_reach) =
            (Mapping::new(to_geometry), is_gentle.then_some(3.5 * per_pixel));
        Self {
            mapping,
            geometry,
            ramps,
            alpha: (alpha * 257.0 + 0.5) as i16,
            fine_alpha: (alpha * FULL) as i16,
            gentle_reach,
        }
    }

    /// The ramp that all of `count` blocks side by side are in, if each one's colours go almost evenly
    /// from its top to its bottom.
    #[inline(always)]
    fn even_ramp(&self, x: i32, y: i32, count: usize) -> Option<&Ramp> {
        let (own, half) = (self.gentle_reach?, 4.0 * count as f32);
        let reach = own * (half - 0.5) * (1.0 / 3.5);
        let (u, v) = self.mapping.point(x as f32 + half, y as f32 + 4.0);
        let offset = match self.geometry {
            Geometry::Concentric { slope, at_center } => {
                // Circles bend too much near their centre.
                let distance = (u * u + v * v).sqrt();
                (distance > 11.0 * own + reach).then_some(distance * slope + at_center)?
            }
            _ => u,
        };
        let passed = |offset: f32| self.ramps.partition_point(|ramp| ramp.start <= offset);
        let count = passed(offset - reach);
        let is_within = self.ramps.get(count).is_none_or(|next| next.start > offset + reach);
        is_within.then(|| &self.ramps[count.saturating_sub(1)])
    }

    /// Shades a run of wholly covered blocks at once if it can, and gives how many of them are worth
    /// drawing: none where the gradient has faded to nothing.
    #[inline(never)]
    pub(super) fn shade_run<S: Simd>(
        &self,
        simd: S,
        x: i32,
        y: i32,
        blocks: &mut [[Pixels<S>; 8]],
    ) -> Option<usize> {
        let ramp = self.even_ramp(x, y, blocks.len())?;
        if (ramp.color[1] | ramp.fall[1]) >> 16 == 0 {
            return Some(0);
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let (mut xs, ys) = (centers(simd, x), f32x8::splat(simd, y as f32 + 0.5));
                for colors in &mut *blocks {
                    let places = [self.mapping.apply(0, xs, ys), self.mapping.apply(1, xs, ys)];
                    self.shade_evenly(ramp, places, colors);
                    xs += 8.0;
                }
            },
        );
        Some(blocks.len())
    }

    /// Works out only the first and the last row of a block, and blends the others from those.
    #[inline(always)]
    fn shade_evenly<S: Simd>(
        &self,
        ramp: &Ramp,
        [u, v]: [f32x8<S>; 2],
        colors: &mut [Pixels<S>; 8],
    ) {
        let (simd, (u_step, v_step)) = (u.simd, self.mapping.per_row());
        let top = self.fixed_row(ramp, u, v);
        let bottom = self.fixed_row(ramp, u + 7.0 * u_step, v + 7.0 * v_step);
        let seventh = i16x16::splat(simd, 4681);
        let steps = [multiply(bottom.rb - top.rb, seventh), multiply(bottom.ga - top.ga, seventh)];
        // With a half added, dropping the bits after the point rounds.
        let (mut rb, mut ga) = (top.rb + 64, top.ga + 64);
        for out in colors {
            *out = ((rb >> 7) | ((ga + ga) & -256)).bitcast();
            (rb, ga) = (rb + steps[0], ga + steps[1]);
        }
    }

    /// Premultiplied colours within one ramp, which keep their bits after the point.
    #[inline(always)]
    fn fixed_row<S: Simd>(&self, ramp: &Ramp, u: f32x8<S>, v: f32x8<S>) -> Unpacked<S> {
        let offsets = match self.geometry {
            Geometry::Concentric { slope, at_center } => {
                u.mul_add(u, v * v).sqrt().mul_add(slope, at_center)
            }
            _ => u,
        };
        let color = ramp.add_to(splat(u.simd, ramp.color), offsets);
        let alpha = multiply(high_halves(color.ga), i16x16::splat(u.simd, self.fine_alpha));
        // 255 with seven bits after the point is 1/256 short of a full weight.
        let share = alpha + (alpha >> 8);
        let opaque: i16x16<S> = u32x8::splat(u.simd, 255 << 23).bitcast();
        Unpacked { rb: multiply(color.rb, share), ga: multiply(color.ga.max(opaque), share) }
    }

    #[inline(always)]
    pub(super) fn shade<S: Simd>(
        &self,
        simd: S,
        x: i32,
        y: i32,
        coverage: &Rows,
        height: usize,
        colors: &mut [Pixels<S>; 8],
    ) {
        // Each loop is short, so that the processor overlaps its turns.
        let (xs, ys) = (centers(simd, x), f32x8::splat(simd, y as f32 + 0.5));
        let (mut u, mut v) = (self.mapping.apply(0, xs, ys), self.mapping.apply(1, xs, ys));
        if HAS_FAST_PATHS
            && coverage.iter().fold(u64::MAX, |all, row| all & row) == u64::MAX
            && let Some(ramp) = self.even_ramp(x, y, 1)
        {
            return self.shade_evenly(ramp, [u, v], colors);
        }
        let (u_step, v_step) = self.mapping.per_row();
        let (mut offsets, mut coverage) = ([xs; 8], *coverage);
        match self.geometry {
            Geometry::Linear => offsets.iter_mut().for_each(
                #[inline(always)]
                |offset| (*offset, u) = (u, u + u_step),
            ),
            Geometry::Concentric { slope, at_center } => {
                for offset in &mut offsets {
                    *offset = u.mul_add(u, v * v).sqrt().mul_add(slope, at_center);
                    (u, v) = (u + u_step, v + v_step);
                }
            }
            Geometry::Cone { distance, radius, growth } => {
                for (offset, row) in offsets.iter_mut().zip(&mut coverage).take(height) {
                    let (found, reached) = cone(u, v, distance, radius, growth);
                    if reached != 0xff {
                        *row &= u64::from_le_bytes(std::array::from_fn(|lane| {
                            (reached >> lane & 1) * 255
                        }));
                    }
                    (*offset, u, v) = (found, u + u_step, v + v_step);
                }
            }
            Geometry::Conic => {
                for offset in offsets.iter_mut().take(height) {
                    (*offset, u, v) = (turns(u, v), u + u_step, v + v_step);
                }
            }
        }
        let (first, others) = self.ramps_for(&offsets[..height.clamp(1, 8)]);
        let (alpha, base) = (i16x16::splat(simd, self.alpha), splat(simd, first.color));
        if others.is_empty() {
            for ((out, &offsets), &row) in
                colors.iter_mut().zip(&offsets).zip(&coverage).take(height)
            {
                *out = premultiplied(first.add_to(base, offsets), row, alpha);
            }
            return;
        }
        let mut straight = [base; 8];
        for (color, &offsets) in straight.iter_mut().zip(&offsets) {
            *color = first.add_to(*color, offsets);
        }
        for ramp in others {
            for (color, &offsets) in straight.iter_mut().zip(&offsets).take(height) {
                *color = ramp.add_to(*color, offsets);
            }
        }
        for ((out, &color), &row) in colors.iter_mut().zip(&straight).zip(&coverage).take(height) {
            *out = premultiplied(color, row, alpha);
        }
    }

    /// The first of the ramps that any of the offsets fall in, and the others.
    #[inline(always)]
    fn ramps_for<S: Simd>(&self, offsets: &[f32x8<S>]) -> (Ramp, &[Ramp]) {
        let (mut first, mut end) = (0, self.ramps.len() - 1);
        if end > FEW_RAMPS {
            let (mut lowest, mut highest) = (offsets[0], offsets[0]);
            for &offsets in &offsets[1..] {
                (lowest, highest) = (at_most(lowest, offsets), at_least(highest, offsets));
            }
            let (lowest, highest) = (lowest.reduce_min(), highest.reduce_max());
            first = self.ramps.partition_point(|ramp| ramp.start + 1e-6 < lowest).saturating_sub(1);
            end = first
                + self.ramps[first..end].iter().take_while(|ramp| ramp.start <= highest).count();
        }
        (self.ramps[first], self.ramps.get(first + 1..end).unwrap_or_default())
    }
}

/// A row of colours times its coverage, and what takes an alpha to a share of 256.
#[inline(always)]
fn premultiplied<S: Simd>(color: Unpacked<S>, coverage: u64, alpha: i16x16<S>) -> Pixels<S> {
    let opaque: i16x16<S> = u32x8::splat(alpha.simd, 255 << 23).bitcast();
    // One product both premultiplies a channel and drops the bits after its point.
    let weight = multiply(coverage_weights(alpha.simd, coverage), alpha);
    let share = multiply(high_halves(color.ga), weight);
    Unpacked { rb: multiply(color.rb, share), ga: multiply(color.ga.max(opaque), share) }.pack()
}

#[inline(always)]
fn splat<S: Simd>(simd: S, [rb, ga]: [u32; 2]) -> Unpacked<S> {
    Unpacked { rb: u32x8::splat(simd, rb).bitcast(), ga: u32x8::splat(simd, ga).bitcast() }
}

/// The highest t whose circle passes through each point with a positive radius, and a bit for each
/// point that one does.
#[inline(always)]
fn cone<S: Simd>(
    x: f32x8<S>,
    y: f32x8<S>,
    distance: f32,
    radius: f32,
    growth: f32,
) -> (f32x8<S>, u8) {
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
    (reached.select(offsets, f32x8::splat(x.simd, 0.0)), reached.to_bitmask() as u8)
}

/// The direction of each point, in turns from +x toward +y.
#[inline(always)]
fn turns<S: Simd>(x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
    let (across, down) = (x.abs(), y.abs());
    let ratio = at_most(across, down) / at_least(at_least(across, down), 1e-20);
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
