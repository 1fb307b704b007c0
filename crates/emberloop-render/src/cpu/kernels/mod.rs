//! The inner loops. Each works out eight source pixels at a time and hands them to a [`Blitter`].
//!
//! A pixel's value depends only on where it is, never on where its row's loop began. That is what
//! lets a partial redraw equal a full one.
//!
//! Everything that touches a vector is `#[inline(always)]`, so that it is compiled with the
//! instruction set that [`vectorized`] picks.

mod blitter;
mod discs;
mod filters;
mod gradient;
mod mixing;
mod operators;
mod parallelogram;
mod pattern;
mod pixels;
mod quads;
mod ribbon;
mod sampling;
mod sprites;
mod strips;
mod surface;

pub(super) use blitter::Destination;
pub(super) use discs::fill_discs;
pub(super) use filters::{add_glow, keep_bright, recolor, shade_behind, vignette, wave};
pub(super) use quads::fill_quads;
pub(super) use ribbon::fill_ribbon;
pub(super) use sprites::draw_sprites;
pub(super) use strips::{Shader, fill_strips};
pub(super) use surface::replace;

/// The pixels in one vector.
pub(super) const LANES: usize = 8;

/// Runs `$body` with the best instruction set at hand as `$simd`.
///
/// On x86 that is AVX2 or the baseline. The levels between and above would double the build time
/// and gain little with eight lanes.
macro_rules! vectorized {
    ($level:expr, $simd:ident => $body:expr) => {{
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        match ($level.as_avx2(), $level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body),
            (_, Some($simd)) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body),
            _ => unreachable!("Rust's x86 targets all have SSE2"),
        }
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        fearless_simd::dispatch!($level, $simd => $body);
    }};
}

pub(super) use vectorized;

/// Evaluates `$body`, a few vector operations that many kernels use, at less cost in build time.
///
/// On x86, each operation is several layers of calls. Under `#[inline(always)]` alone, the compiler
/// takes those apart again at every use. Here it does so once, and then inlines the result if that
/// is small, so keep bodies short.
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

use shared;
