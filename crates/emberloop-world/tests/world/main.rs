//! The crate through its public API, in one binary so that it links once.

extern crate emberloop_core as emberloop;

mod animation;
mod camera;
mod drawing;
mod effects;
mod feel;
mod fingers;
#[cfg(feature = "physics")]
mod object_bodies;
mod objects;
mod overlaps;
mod shapes;
mod sprites;
mod support;
mod tweens;
