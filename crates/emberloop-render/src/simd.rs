//! What all vector code shares.
//!
//! Everything that touches a vector is `#[inline(always)]`, so that it is compiled with the
//! instruction set that [`vectorized`] picks.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, i32x8, u32x8};
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use std::arch::wasm32::v128;
#[cfg(all(
    target_arch = "wasm32",
    target_feature = "simd128",
    not(target_feature = "relaxed-simd")
))]
use std::arch::wasm32::{f32x4_pmax as wasm_max, f32x4_pmin as wasm_min};
#[cfg(all(target_arch = "wasm32", target_feature = "relaxed-simd"))]
use std::arch::wasm32::{f32x4_relaxed_max as wasm_max, f32x4_relaxed_min as wasm_min};

/// Adding 2²³ leaves the nearest integer in a float's low bits. A cast is slower, above all in wasm.
pub(crate) const ROUNDER: f32 = 8_388_608.0;

/// Runs `$body` with the best instruction set at hand as `$simd`.
///
/// On x86 that is AVX2, SSE4.2, which can do what NEON and wasm can, or the baseline. The levels above
/// would gain little with eight lanes. `$on_baseline` is false for code that the baseline never runs.
macro_rules! vectorized {
    ($level:expr, $simd:ident => $body:expr) => {
        vectorized!($level, true, $simd => $body)
    };
    ($level:expr, $on_baseline:expr, $simd:ident => $body:expr) => {{
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some($simd) = $level.as_avx2() {
            fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body);
        } else if let Some($simd) = $level.as_sse4_2() {
            fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body);
        } else if $on_baseline {
            let $simd = $level.as_sse2().expect("Rust's x86 targets all have SSE2");
            fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body);
        }
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        fearless_simd::dispatch!($level, $simd => $body);
    }};
}

pub(crate) use vectorized;

/// Evaluates `$body`, a few vector operations that many kernels use, at less cost in build time.
///
/// On x86, each operation is several layers of calls. Under `#[inline(always)]` alone, the compiler
/// takes those apart again at every use. Here it does so once, and then inlines the result if that
/// is small, so keep bodies short. One that takes vectors must take nothing else: the compiler would
/// pack the rest into a vector, and unpack it in every turn of a loop.
macro_rules! shared {
    ($simd:expr, $body:expr) => {{
        let _simd = $simd;
        #[cfg(target_arch = "x86_64")]
        let result = _simd.vectorize(
            #[inline(always)]
            move || $body,
        );
        #[cfg(not(target_arch = "x86_64"))]
        let result = $body;
        result
    }};
}

pub(crate) use shared;

/// Whether one instruction can pick any bytes of a vector. Only SSE2 cannot.
#[inline(always)]
pub(crate) fn has_shuffles<S: Simd>(simd: S) -> bool {
    !is_sse2(simd.level())
}

#[inline(always)]
pub(crate) fn is_sse2(_level: Level) -> bool {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    return _level.as_sse4_2().is_none();
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    false
}

/// The lower of each pair. What a NaN becomes depends on the processor.
#[inline(always)]
pub(crate) fn at_most<S: Simd>(values: f32x8<S>, most: impl SimdInto<f32x8<S>, S>) -> f32x8<S> {
    let most = most.simd_into(values.simd);
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return by_halves(values, most, wasm_min);
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    shared!(most.simd, values.min(most))
}

/// The higher of each pair, likewise.
#[inline(always)]
pub(crate) fn at_least<S: Simd>(values: f32x8<S>, least: impl SimdInto<f32x8<S>, S>) -> f32x8<S> {
    let least = least.simd_into(values.simd);
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    return by_halves(values, least, wasm_max);
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    shared!(least.simd, values.max(least))
}

/// Wasm's usual minimum and maximum take many instructions on x86, and its others take one.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
fn by_halves<S: Simd>(a: f32x8<S>, b: f32x8<S>, native: fn(v128, v128) -> v128) -> f32x8<S> {
    let ((a_low, a_high), (b_low, b_high)) = (a.split(), b.split());
    let low: fearless_simd::f32x4<S> = native(a_low.into(), b_low.into()).simd_into(a.simd);
    low.combine(native(a_high.into(), b_high.into()))
}

#[inline(always)]
pub(crate) fn clamped<S: Simd>(values: f32x8<S>, least: f32, most: f32) -> f32x8<S> {
    at_most(at_least(values, least), most)
}

#[inline(always)]
pub(crate) fn saturate<S: Simd>(values: f32x8<S>) -> f32x8<S> {
    shared!(values.simd, clamped(values, 0.0, 1.0))
}

/// The numbers from 0 to 7.
#[inline(always)]
pub(crate) fn lanes<S: Simd>(simd: S) -> f32x8<S> {
    f32x8::simd_from(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
}

/// The centres of the eight pixels from column `x`.
#[inline(always)]
pub(crate) fn centers<S: Simd>(simd: S, x: i32) -> f32x8<S> {
    shared!(simd, f32x8::simd_from(simd, [0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]) + x as f32)
}

/// All bits set for those of the eight pixels from column `x` that are left of `right`.
#[inline(always)]
pub(crate) fn left_of<S: Simd>(simd: S, x: i32, right: i32) -> u32x8<S> {
    shared!(
        simd,
        i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt(right - x).to_vector().bitcast()
    )
}

/// `f32::min` in one instruction: it gives `b` if either is a NaN.
#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// `f32::max`, likewise.
#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The nearest whole number from `low` to `high`, which are not negative. A NaN gives `low`.
#[inline(always)]
pub(crate) fn nearest_within(value: f32, low: i32, high: i32) -> i32 {
    // Comparisons of floats may become branches, which would often be mispredicted. The bits of those
    // from zero up are in the order of their values, and the others' are negative.
    let bits = (greater(value, 0.0) + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits());
    (bits as i32).max(low).min(high)
}
