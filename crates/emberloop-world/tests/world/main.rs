//! The crate through its public API, in one binary so that it links once.

extern crate emberloop_core as emberloop;

mod animation;
mod camera;
#[cfg(feature = "physics")]
mod character;
#[cfg(feature = "physics")]
mod contacts;
mod drawing;
mod effects;
mod fingers;
mod gestures;
#[cfg(feature = "physics")]
mod joints;
#[cfg(feature = "physics")]
mod large_shapes;
#[cfg(feature = "physics")]
mod object_bodies;
mod objects;
mod overlaps;
#[cfg(feature = "physics")]
mod physics;
mod screens;
mod shapes;
mod sprites;
mod support;
#[cfg(feature = "physics")]
mod sweeps;
#[cfg(feature = "physics")]
mod tiles;
