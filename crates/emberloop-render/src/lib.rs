//! Turns a display list into pixels.
//!
//! Internal to Emberloop: games use [`OffscreenCanvas`] through the `emberloop` crate.

mod confine;
mod cpu;
mod damage;
mod offscreen;
mod small_curves;

pub use cpu::CpuRenderer;
pub use offscreen::OffscreenCanvas;
