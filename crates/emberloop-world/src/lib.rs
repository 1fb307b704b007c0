//! Objects with sprites, shapes, bodies and behaviors, and the camera that shows them.
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

// The `StateHash` derive names `::emberloop`.
extern crate emberloop_core as emberloop;

mod camera;
mod gestures;
mod world;

pub use camera::Camera;
pub use gestures::{Gesture, Gestures};
pub use world::{Behavior, Object, ObjectId, Tweens, World};
