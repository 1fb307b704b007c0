//! The crate through its public API, in one binary so that it links once.

mod bodies;
mod character;
mod contacts;
mod joints;
mod large_shapes;
mod support;
mod sweeps;
mod tiles;
