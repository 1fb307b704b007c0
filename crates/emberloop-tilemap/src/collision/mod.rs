//! What is solid in a map: the shapes of cells and objects, merged into outlines.

mod merge;
mod occupancy;
mod shapes;
mod solids;

pub use solids::{Region, Solids};

use emberloop_core::{StateHash, Vec2, vec2};
use std::sync::Arc;

/// Which of a layer's tiles, IntGrid values or objects are solid. A tile with collision shapes is
/// solid only in those, and any other in its whole cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StateHash)]
#[non_exhaustive]
pub enum Solid {
    /// Those with collision shapes, or with the property `solid`, `collides` or `one_way`. In a
    /// layer with parallax, none is.
    #[default]
    Marked,
    /// All, except those whose `solid` is false.
    All,
    /// The same, as platforms to jump through from below.
    OneWay,
    /// None.
    Nothing,
}

/// The solid part of a cell, for [`MapLayer::set_collider`](crate::MapLayer::set_collider).
#[derive(Clone, Debug, PartialEq, StateHash)]
pub struct Collider {
    /// Their points are in shares of the tile's size.
    pub(crate) outlines: Arc<[Outline]>,
    pub(crate) is_full: bool,
    pub(crate) is_one_way: bool,
}

impl Collider {
    /// None of the cell.
    pub fn none() -> Self {
        Self::of(Vec::new())
    }

    /// All of the cell.
    pub fn full() -> Self {
        Self { is_full: true, ..Self::none() }
    }

    /// Ground that is this high at the left and at the right, each from 0 to 1 of the cell.
    pub fn slope(left: f32, right: f32) -> Self {
        Self::polygon([vec2(0.0, 1.0 - left), vec2(1.0, 1.0 - right), Vec2::ONE, Vec2::Y])
    }

    /// A polygon within the cell, whose top left corner is (0, 0) and bottom right (1, 1).
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let points = points.into_iter().map(|point| point.into().max(Vec2::ZERO).min(Vec2::ONE));
        Self::of(vec![Outline::new(points.collect(), true, false)])
    }

    /// Makes it a platform to jump through from below.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { is_one_way: true, ..self }
    }

    pub(crate) fn of(outlines: Vec<Outline>) -> Self {
        Self { outlines: outlines.into(), is_full: false, is_one_way: false }
    }

    /// How many times its tile's size it reaches across.
    pub(crate) fn spread(&self) -> f32 {
        let points = self.outlines.iter().flat_map(|outline| &outline.points);
        points.map(|&point| (2.0 * point - 1.0).abs().max_element()).fold(1.0, f32::max)
    }
}

/// The edge of something solid.
#[derive(Clone, Debug, PartialEq, StateHash)]
#[non_exhaustive]
pub struct Outline {
    /// Its corners in pixels. They go clockwise round what is solid, and the other way round a hole.
    pub points: Vec<Vec2>,
    /// Whether the last point joins the first.
    pub is_closed: bool,
    /// Whether it was drawn as a line, and so has nothing solid at either side.
    pub is_line: bool,
    /// Whether it is the top of a one-way platform. Such an outline is one line, from left to right.
    pub is_one_way: bool,
}

impl Outline {
    /// A whole shape, which is a line unless it is closed.
    pub(crate) fn new(points: Vec<Vec2>, is_closed: bool, is_one_way: bool) -> Self {
        Self { points, is_closed, is_line: !is_closed, is_one_way }
    }
}
