//! The inner loops. Each works out eight source pixels at a time and hands them to a [`Blitter`].
//!
//! A pixel's value depends only on where it is, never on where its row's loop began. That is what
//! lets a partial redraw equal a full one.

mod blitter;
mod blocks;
mod convolution;
mod cutouts;
mod discs;
mod filters;
mod footprints;
mod gradient;
mod mixing;
mod occlusion;
mod operators;
mod parallelogram;
mod pattern;
mod pixels;
mod quads;
mod ribbon;
mod sampling;
mod sprites;
mod stretch;
mod surface;

pub(super) use blitter::Destination;
pub(super) use blocks::{Shader, fill_blocks, paint_mask};
pub(super) use convolution::{Edges, MOST_TAPS, Taps, convolve, halve};
pub(super) use discs::fill_discs;
pub(super) use filters::{add_glow, keep_bright, recolor, vignette, wave};
pub(super) use gradient::Ramp;
pub(super) use occlusion::Occlusion;
pub(super) use parallelogram::pixels_within;
pub(super) use quads::fill_quads;
pub(super) use ribbon::fill_ribbon;
pub(super) use sprites::{Copies, draw_pictures, draw_sprites};
pub(super) use surface::replace;

/// The pixels in one vector.
pub(super) const LANES: usize = 8;

/// Whether kernels have their special cases, which a game on the web does without for a smaller download.
const HAS_FAST_PATHS: bool = cfg!(any(not(target_arch = "wasm32"), feature = "fast-paths"));
