//! Eight particles at a time.
//!
//! Only operations that IEEE 754 defines exactly are used, never an estimate or a fused
//! multiply-add, so every instruction set gives the same bits.

use crate::effect::{Between, KeyValue, TABLE_STEPS, Track};
use crate::random::{GOLDEN_32, MIX};
use crate::sim::{Block, LANES, Lanes, column};
use crate::trig::SINE_SERIES;
use emberloop_core::Vec3;
use emberloop_core::math::TAU;
use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x8, i32x8, u32x8};
use std::ops::{Add, Deref, Mul, Sub};

/// The vector instructions to simulate with.
#[inline]
pub(crate) fn level() -> fearless_simd::Level {
    #[cfg(feature = "scalar")]
    return fearless_simd::Level::fallback();
    #[cfg(not(feature = "scalar"))]
    fearless_simd::Level::new()
}

pub(crate) type Wide<S> = f32x8<S>;

/// A block's columns, read in groups of [`LANES`]. The last group's spare lanes hold leftovers,
/// which are computed along with the rest and never looked at.
pub(crate) struct Columns<S, D> {
    pub simd: S,
    data: D,
    stride: usize,
    pub groups: usize,
    deep: bool,
}

pub(crate) type ColumnsMut<'a, S> = Columns<S, &'a mut [Lanes]>;

impl<'a, S: Simd> ColumnsMut<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, block: &'a mut Block, deep: bool) -> Self {
        let groups = block.len.div_ceil(LANES);
        Self { simd, data: &mut block.data, stride: block.stride, groups, deep }
    }

    #[inline(always)]
    pub fn set(&mut self, column: usize, group: usize, value: Wide<S>) {
        value.store_array(&mut self.data[column * self.stride + group].0);
    }

    #[inline(always)]
    pub fn set_vector(&mut self, first: usize, group: usize, value: Wide3<S>) {
        self.set(first, group, value.x);
        self.set(first + 1, group, value.y);
        if self.deep {
            self.set(first + 2, group, value.z);
        }
    }
}

impl<'a, S: Simd> Columns<S, &'a [Lanes]> {
    #[inline(always)]
    pub fn reading(simd: S, block: &'a Block, deep: bool) -> Self {
        let groups = block.len.div_ceil(LANES);
        Self { simd, data: &block.data, stride: block.stride, groups, deep }
    }
}

impl<S: Simd, D: Deref<Target = [Lanes]>> Columns<S, D> {
    #[inline(always)]
    pub fn splat(&self, value: f32) -> Wide<S> {
        Wide::splat(self.simd, value)
    }

    #[inline(always)]
    pub fn get(&self, column: usize, group: usize) -> Wide<S> {
        Wide::load_array_ref(self.simd, &self.data[column * self.stride + group].0)
    }

    #[inline(always)]
    pub fn vector(&self, first: usize, group: usize) -> Wide3<S> {
        let z = if self.deep { self.get(first + 2, group) } else { self.splat(0.0) };
        Wide3 { x: self.get(first, group), y: self.get(first + 1, group), z }
    }

    /// The seconds of the coming tick that each particle will be alive for.
    #[inline(always)]
    pub fn seconds(&self, group: usize, dt: f32) -> Wide<S> {
        let (age, lifetime) = (self.get(column::AGE, group), self.get(column::LIFETIME, group));
        let zero = self.splat(0.0);
        larger(smaller(lifetime - age, self.splat(dt)) + smaller(age, zero), zero)
    }

    /// Each particle's own value from `range`: the same as [`crate::random::salted`] gives.
    #[inline(always)]
    pub fn draw(&self, group: usize, range: Between, salt: u32) -> Wide<S> {
        let seeds: u32x8<S> = self.get(column::SEED, group).bitcast();
        let bits = seeds + salt.wrapping_mul(GOLDEN_32);
        let bits = (bits ^ (bits >> 16)) * MIX[0];
        let bits = (bits ^ (bits >> 15)) * MIX[1];
        let whole: i32x8<S> = ((bits ^ (bits >> 15)) >> 8).bitcast();
        let unit = whole.to_float::<Wide<S>>() * (1.0 / (1 << 24) as f32);
        unit * (range.max - range.min) + range.min
    }

    /// Each particle's value of a curve, channel by channel: the same as [`Track::at`] gives.
    #[inline(always)]
    pub fn curve<T: KeyValue, const N: usize>(
        &self,
        group: usize,
        track: &Track<T>,
        progress: Wide<S>,
    ) -> [Wide<S>; N] {
        let progress = larger(smaller(progress, self.splat(1.0)), self.splat(0.0));
        let mut result = [progress; N];
        let Some(table) = track.table() else {
            let (seeds, mut values) = (self.get(column::SEED, group), [[0.0; LANES]; N]);
            for lane in 0..LANES {
                let value = track.at(progress[lane], seeds[lane].to_bits());
                for (channel, values) in values.iter_mut().enumerate() {
                    values[lane] = value.channel(channel);
                }
            }
            for (result, values) in result.iter_mut().zip(values) {
                *result = Wide::load_array(self.simd, values);
            }
            return result;
        };
        if track.is_straight() {
            for (channel, result) in result.iter_mut().enumerate() {
                let (from, to) = (table[0].channel(channel), table[TABLE_STEPS].channel(channel));
                *result = progress * (to - from) + from;
            }
            return result;
        }
        let place = progress * TABLE_STEPS as f32;
        let step = smaller(place.floor(), self.splat((TABLE_STEPS - 1) as f32));
        let steps = step.to_int::<i32x8<S>>().to_array();
        for (channel, result) in result.iter_mut().enumerate() {
            let (mut from, mut to) = ([0.0; LANES], [0.0; LANES]);
            for lane in 0..LANES {
                let step = steps[lane] as usize % TABLE_STEPS;
                (from[lane], to[lane]) =
                    (table[step].channel(channel), table[step + 1].channel(channel));
            }
            let (from, to) = (Wide::load_array(self.simd, from), Wide::load_array(self.simd, to));
            *result = from + (to - from) * (place - step);
        }
        result
    }
}

// Processors' own `min` and `max` disagree about NaN and the sign of zero.
#[inline(always)]
pub(crate) fn smaller<S: Simd>(a: Wide<S>, b: Wide<S>) -> Wide<S> {
    a.simd_lt(b).select(a, b)
}

#[inline(always)]
pub(crate) fn larger<S: Simd>(a: Wide<S>, b: Wide<S>) -> Wide<S> {
    a.simd_gt(b).select(a, b)
}

/// Held to the range from 0 to 1. That is done to the bits, which have the same order there, since
/// wasm's own `min` and `max` take eight instructions each on x86. Only for drawing: a NaN gives
/// either end, by its sign.
#[inline(always)]
pub(crate) fn saturate<S: Simd>(value: Wide<S>) -> Wide<S> {
    value.bitcast::<i32x8<S>>().max(0).min(1f32.to_bits() as i32).bitcast()
}

/// The sine of a number of whole turns.
#[inline(always)]
pub(crate) fn sine<S: Simd>(turns: Wide<S>) -> Wide<S> {
    let near = turns - (turns + 0.5).floor();
    let x = smaller(near.abs(), 0.5 - near.abs()).copysign(near) * TAU;
    let [a, b, c, d, e, f] = SINE_SERIES;
    let square = x * x;
    x * (((((square * a + b) * square + c) * square + d) * square + e) * square + f)
}

/// Eight vectors.
#[derive(Clone, Copy)]
pub(crate) struct Wide3<S: Simd> {
    pub x: Wide<S>,
    pub y: Wide<S>,
    pub z: Wide<S>,
}

impl<S: Simd> Wide3<S> {
    #[inline(always)]
    pub fn splat(simd: S, Vec3 { x, y, z }: Vec3) -> Self {
        Self { x: Wide::splat(simd, x), y: Wide::splat(simd, y), z: Wide::splat(simd, z) }
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Wide<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// Scaled and turned as `pose` is.
    #[inline(always)]
    pub fn turned(self, pose: &crate::sim::Pose) -> Self {
        let [across, down] = pose.axes;
        let (x, y) = (self.x * across.x + self.y * down.x, self.x * across.y + self.y * down.y);
        Self { x, y, z: self.z * pose.zoom }
    }

    #[inline(always)]
    pub fn length(self) -> Wide<S> {
        self.dot(self).sqrt()
    }

    /// Scaled to `length`. A vector with no direction stays zero.
    #[inline(always)]
    pub fn with_length(self, length: Wide<S>) -> Self {
        self * (length / (self.length() + 1e-12))
    }
}

impl<S: Simd> Add for Wide3<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<S: Simd> Sub for Wide3<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<S: Simd> Mul<Wide<S>> for Wide3<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: Wide<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}
