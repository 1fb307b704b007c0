//! Turns a display list into pixels.
//!
//! Internal to Emberloop: games use [`OffscreenCanvas`] through the `emberloop` crate.

mod coverage;
mod cpu;
mod damage;
#[cfg(feature = "gpu")]
pub mod gpu;
mod gradient;
mod guard_band;
mod layer_cache;
mod offscreen;
mod placement;
mod small_curves;

pub use cpu::CpuRenderer;
pub use offscreen::OffscreenCanvas;
