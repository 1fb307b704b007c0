//! The crate through its public API, in one binary so that it links once.

mod air_moves;
mod bodies;
mod character;
mod contacts;
mod joints;
mod large_shapes;
mod pace;
mod support;
mod sweeps;
mod tiles;
