//! Turns a display list into pixels.
//!
//! Internal to Emberloop: games use [`OffscreenCanvas`] through the `emberloop` crate.

mod coverage;
mod cpu;
mod damage;
#[cfg(feature = "gpu-renderer")]
#[cfg_attr(not(feature = "gpu"), expect(dead_code, reason = "some of it is only for wgpu"))]
pub mod gpu;
mod gradient;
mod layer_cache;
mod mipmap;
mod offscreen;
mod placement;
mod simd;

pub use cpu::CpuRenderer;
pub use offscreen::OffscreenCanvas;

/// Whether a sprite in a batch may hold a flash.
const HAS_FLASH: bool = cfg!(feature = "flash");
