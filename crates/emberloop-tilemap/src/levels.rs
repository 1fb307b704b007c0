//! Maps that lie side by side.

use crate::TileMap;
use crate::map::missing;
use emberloop_core::{StateHash, Vec2};
use emberloop_shape::WorldError;

/// Where one level is from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, StateHash)]
#[non_exhaustive]
pub enum Side {
    /// Along its top.
    North,
    /// Along its right side.
    East,
    /// Along its bottom.
    South,
    /// Along its left side.
    West,
    /// At its top right corner.
    NorthEast,
    /// At its bottom right corner.
    SouthEast,
    /// At its bottom left corner.
    SouthWest,
    /// At its top left corner.
    NorthWest,
    /// At a greater depth.
    Above,
    /// At a lesser depth.
    Below,
    /// Over part of it, at the same depth.
    Overlapping,
}

/// A level that touches another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, StateHash)]
#[non_exhaustive]
pub struct Neighbor {
    /// Its index among the [`Levels`].
    pub level: usize,
    /// Where it is.
    pub side: Side,
}

/// One of the [`Levels`].
#[derive(Clone, Debug, StateHash)]
#[non_exhaustive]
pub struct Level {
    /// Its identifier in LDtk, or its file's name without the extension.
    pub name: String,
    /// The identifier of its world, in an LDtk project that has several.
    pub world: String,
    /// Its depth in LDtk: 1 is the storey above 0.
    pub depth: i32,
    /// Where its own (0, 0) is, in pixels. Its map and objects have been moved there.
    pub position: Vec2,
    /// The levels that touch it.
    pub neighbors: Vec<Neighbor>,
    /// What is in it.
    pub map: TileMap,
}

/// The levels of an LDtk project or the maps of a Tiled `.world`, as an `Asset<Levels>`. It is a
/// slice of [`Level`]s, in the file's order.
#[derive(Clone, Debug, StateHash)]
pub struct Levels(pub(crate) Vec<Level>);

impl Levels {
    /// The level of this name.
    pub fn named(&self, name: &str) -> Result<&Level, WorldError> {
        self.iter().find(|level| level.name == name).ok_or_else(|| {
            missing("the file has no level named", name, self.iter().map(|level| &*level.name))
        })
    }

    /// The first level whose bounds hold a position, which is in pixels.
    pub fn at(&self, position: impl Into<Vec2>) -> Option<&Level> {
        let position = position.into();
        self.iter().find(|level| level.map.bounds().contains(position))
    }
}

impl std::ops::Deref for Levels {
    type Target = [Level];

    fn deref(&self) -> &[Level] {
        &self.0
    }
}
