//! Turns a display list into pixels.
//!
//! Internal to Emberloop: games use [`OffscreenCanvas`] through the `emberloop` crate.

mod coverage;
mod cpu;
mod damage;
#[cfg(feature = "gpu")]
pub mod gpu;
mod gradient;
mod layer_cache;
mod mipmap;
mod offscreen;
mod placement;
mod simd;

pub use cpu::CpuRenderer;
pub use offscreen::OffscreenCanvas;
