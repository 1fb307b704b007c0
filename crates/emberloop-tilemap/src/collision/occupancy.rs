//! Which cells are closed, for a game with no physics and for paths.

use super::Outline;
use crate::grid::enclosing;
use crate::{MapLayer, TileGrid, TileMap};
use emberloop_core::{Rect, Transform, Vec2};
use emberloop_shape::overlap::Placed;
use glam::IVec2;

/// The share of a cell, about its middle, that a tile's shape must reach into to close it.
const TILE_CORE: f32 = 0.95;
/// The same for an object, which is often a little off the grid.
const OBJECT_CORE: f32 = 0.75;

impl TileMap {
    /// Whether a cell has a solid tile or value in any layer, or part of a solid object. One-way
    /// platforms do not count.
    pub fn is_solid(&self, cell: impl Into<IVec2>) -> bool {
        self.solid_cells()(cell.into())
    }

    /// [`is_solid`](Self::is_solid), for many cells.
    pub(crate) fn solid_cells(&self) -> impl FnMut(IVec2) -> bool {
        let (data, tilesets) = (self.data(), &self.data().tilesets);
        // The shapes of a tile that is larger than its cell can close other cells, and not its own.
        let has_large_shapes = |layer: &&MapLayer| {
            let mut used = tilesets.between(layer.tile_range());
            used.any(|tileset| tileset.summary().has_shapes && tileset.reach(&layer.grid) > 0.0)
        };
        let (large, plain): (Vec<_>, Vec<_>) = data.solid_layers().partition(has_large_shapes);
        let mut plain =
            Vec::from_iter(plain.into_iter().map(|layer| (layer.grid, layer.pieces(tilesets))));
        let peopled =
            Vec::from_iter(data.layers.iter().filter(|layer| !layer.objects().is_empty()));
        move |cell| {
            let mut is_solid = false;
            for (grid, pieces) in &mut plain {
                let cell = if *grid == data.grid {
                    cell
                } else {
                    grid.cell_at(data.grid.cell_center(cell))
                };
                pieces(cell, &mut |piece, _| is_solid |= piece.is_wall());
            }
            let by_tiles = |layer: &&MapLayer| {
                is_met(&data.grid, cell, TILE_CORE, |rect, shapes| {
                    layer.add_cell_shapes(tilesets, rect, Vec2::ZERO, shapes)
                })
            };
            let by_objects = |layer: &&MapLayer| {
                is_met(&data.grid, cell, OBJECT_CORE, |rect, shapes| {
                    layer.objects.search(rect, |index| {
                        layer.add_object_shapes(&layer.objects()[index as usize], shapes)
                    });
                })
            };
            is_solid || large.iter().any(by_tiles) || peopled.iter().any(by_objects)
        }
    }
}

/// Whether a wall among the shapes that `find` gives reaches into this share of a cell.
fn is_met(
    grid: &TileGrid,
    cell: IVec2,
    share: f32,
    find: impl FnOnce(Rect, &mut Vec<Outline>),
) -> bool {
    let (center, mut core, mut shapes) =
        (grid.cell_center(cell), grid.cell_corners(cell), Vec::new());
    core.iter_mut().for_each(|corner| *corner = center + (*corner - center) * share);
    find(enclosing(core.iter().copied()), &mut shapes);
    let core = Placed::new(&core, 0.0, true, Transform::IDENTITY);
    let mut walls = shapes.iter().filter(|shape| !shape.is_one_way && shape.points.len() > 1);
    walls.any(|shape| {
        Placed::new(&shape.points, 0.0, shape.is_closed, Transform::IDENTITY).overlaps(&core)
    })
}
