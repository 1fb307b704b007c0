//! The values that a simulation is made of. Nothing here does I/O or reads a clock.
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

// Lets the `StateHash` derive, which names `::emberloop`, work in this crate.
extern crate self as emberloop;

mod color;
mod easing;
mod hash;
pub mod math;
mod random;
mod rect;
mod transform;

pub use color::{Color, ParseColorError};
pub use easing::Easing;
pub use emberloop_macros::StateHash;
pub use glam::{Vec2, Vec3, vec2, vec3};
pub use hash::{StateHash, StateHasher};
pub use math::Lerp;
pub use random::{Rng, RngRange};
pub use rect::Rect;
pub use transform::Transform;
