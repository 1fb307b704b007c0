//! What objects and rigid bodies have in common: shapes, poses, contacts, the spatial index and
//! the checks of their numbers.
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

// The `StateHash` derive names `::emberloop`.
extern crate emberloop_core as emberloop;

pub mod contact;
pub mod convex;
pub mod error;
mod geometry;
mod grid;
pub mod overlap;
mod polygon;
mod pose;
mod shape;

pub use contact::{Contact, Groups};
pub use error::WorldError;
pub use geometry::{Geometry, Kind};
pub use grid::Grid;
pub use pose::{Pose, short_turn};
pub use shape::Shape;
