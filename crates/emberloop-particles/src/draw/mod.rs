//! Particles to canvas batches.
//!
//! A frame lies between two ticks, so each particle is interpolated back from its latest state:
//! to where it was and how old it was at that moment. One that was not yet born, or already dead,
//! is left out.

mod chunk;
mod discs;
mod interpolate;
mod paint;
mod sort;
mod sprite;
mod trail;
mod view;

pub(crate) use chunk::Chunk;
pub(crate) use paint::{paint_all, set_blend};
pub(crate) use sort::SortBuffer;
pub(crate) use trail::paint_trails;
pub(crate) use view::{EmitterView, Projection, SystemView};
