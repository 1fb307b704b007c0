//! Eight particles at a time.
//!
//! Only operations that IEEE 754 defines exactly are used, never an estimate or a fused
//! multiply-add, so every instruction set gives the same bits.

use crate::pose::Pose;
use crate::trig::SINE_SERIES;
use emberloop_core::Vec3;
use emberloop_core::math::TAU;
use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x8, i32x8};
use std::ops::{Add, Mul, Sub};

/// The vector instructions to simulate with.
#[inline]
pub(crate) fn level() -> fearless_simd::Level {
    #[cfg(feature = "scalar")]
    return fearless_simd::Level::fallback();
    #[cfg(not(feature = "scalar"))]
    fearless_simd::Level::new()
}

/// Runs `$body` with the instruction set of `$level` as `$simd`.
///
/// On x86 that is AVX2 or the baseline. The levels between and above would double the build time
/// and gain little with eight lanes.
macro_rules! vectorized {
    ($level:expr, $simd:ident => $body:expr) => {{
        #[cfg(all(target_arch = "x86_64", not(feature = "scalar")))]
        match ($level.as_avx2(), $level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body),
            (_, Some($simd)) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body),
            _ => unreachable!("every x86-64 processor has SSE2"),
        }
        #[cfg(not(all(target_arch = "x86_64", not(feature = "scalar"))))]
        fearless_simd::dispatch!($level, $simd => $body)
    }};
}

pub(crate) use vectorized;

/// One number for each of eight particles.
pub(crate) type Wide<S> = f32x8<S>;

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
    pub fn transformed(self, pose: &Pose) -> Self {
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
