//! Tile maps: their layers and objects, drawing, collision outlines and paths, and the files of
//! Tiled and LDtk.
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

// The `StateHash` derive names `::emberloop`.
extern crate emberloop_core as emberloop;

mod cells;
mod collision;
pub mod draw;
mod export;
mod grid;
mod layer;
mod levels;
mod map;
mod object;
mod path;
mod picture;
mod properties;
mod read;
mod reload;
mod tile;
mod tileset;

pub use collision::{Collider, Outline, Region, Solid, Solids};
pub use export::as_exported;
pub use glam::{IVec2, ivec2};
pub use grid::{GridLayout, Stagger, TileGrid};
pub use layer::{LayerKind, MapLayer};
pub use levels::{Level, Levels, Neighbor, Side};
pub use map::TileMap;
pub use object::{MapObject, ObjectShape};
pub use path::Moves;
pub use properties::{Properties, Property};
pub use read::{FileKind, file_kind, is_map};
pub use tile::Tile;
pub use tileset::Tileset;
