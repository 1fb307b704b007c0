//! The solid shapes of single cells and objects.

use super::{Collider, Outline, Solid};
use crate::grid::enclosing;
use crate::layer::LooseTile;
use crate::map::Data;
use crate::object::Art;
use crate::tileset::{Placement, TileData, Tilesets};
use crate::{GridLayout, MapLayer, MapObject, ObjectShape, Tile, TileMap};
use emberloop_core::{Rect, Transform, Vec2};
use emberloop_shape::overlap::Placed;
use glam::IVec2;

/// The most points of a polygon that is merged although it crosses itself.
const SCRIBBLE: usize = 64;

/// What one tile, value or object adds.
#[derive(Clone, Copy)]
struct Piece<'a> {
    /// Without them it is solid all over.
    outlines: Option<&'a [Outline]>,
    is_one_way: bool,
    /// Whether the outlines are in shares of the cell, and not of the tile's picture.
    is_of_cell: bool,
}

impl Piece<'_> {
    fn is_wall(&self) -> bool {
        !self.is_one_way && self.outlines.is_none_or(|all| all.iter().any(|one| !one.is_one_way))
    }

    fn add(&self, placement: Placement, transform: Transform, shapes: &mut Vec<Outline>) {
        shapes.extend(self.outlines.unwrap_or_default().iter().map(|outline| Outline {
            points:
                outline.points.iter().map(|&share| transform.apply(placement.at(share))).collect(),
            is_closed: outline.is_closed,
            is_one_way: outline.is_one_way || self.is_one_way,
        }));
    }
}

impl MapLayer {
    /// Whether anything in its cells may be solid.
    pub(super) fn may_have_solid_cells(&self, tilesets: &Tilesets) -> bool {
        let is_marked = || tilesets.0.iter().any(|(_, tileset)| tileset.summary().has_solids);
        let is_solid = match self.solid {
            Solid::Nothing => false,
            Solid::Marked => {
                !self.colliders.is_empty() || (self.parallax == Vec2::ONE && is_marked())
            }
            Solid::All | Solid::OneWay => true,
        };
        is_solid && !self.extent().is_empty()
    }

    /// How far outside its cell a tile can reach, in pixels.
    pub(crate) fn reach(&self, tilesets: &Tilesets) -> f32 {
        let reaches = tilesets.between(self.tile_range()).map(|tileset| tileset.reach(&self.grid));
        // A tile is a rectangle, and stands out at the corners of any other cell.
        let corners = match self.grid.layout {
            GridLayout::Orthogonal => 0.0,
            GridLayout::Oblique(skew) => skew.abs().max_element(),
            _ => self.grid.cell_size.max_element() / 2.0,
        };
        reaches.fold(self.loose.reach, f32::max) + corners
    }

    fn chosen_piece(collider: &Collider) -> Option<Piece<'_>> {
        let outlines = (!collider.is_full).then_some(&*collider.outlines);
        let piece = Piece { outlines, is_one_way: collider.is_one_way, is_of_cell: true };
        outlines.is_none_or(|outlines| !outlines.is_empty()).then_some(piece)
    }

    /// `is_all` is whether the layer makes it solid.
    fn piece<'a>(&self, data: Option<&'a TileData>, is_all: bool) -> Option<Piece<'a>> {
        let is_marked = (self.solid != Solid::Marked || self.parallax == Vec2::ONE)
            && data.is_some_and(TileData::is_marked_solid);
        let is_exempt = data.is_some_and(|data| data.is_solid == Some(false));
        ((is_all || is_marked) && !is_exempt).then(|| Piece {
            outlines: data
                .and_then(|data| data.collider.as_ref())
                .map(|collider| &*collider.outlines),
            is_one_way: self.solid == Solid::OneWay || data.is_some_and(|data| data.is_one_way),
            is_of_cell: false,
        })
    }

    /// Gives a function that finds the pieces of a cell, each with its tile.
    fn pieces<'a>(
        &'a self,
        tilesets: &'a Tilesets,
    ) -> impl FnMut(IVec2, &mut dyn FnMut(Piece<'a>, LooseTile)) {
        let (mut tiles, mut values) = (self.tiles.reader(), self.values.reader());
        let (has_values, is_all) = (self.has_values(), self.solid != Solid::Marked);
        let plain = |tile| LooseTile { tile, offset: Vec2::ZERO, alpha: 1.0 };
        move |cell, found| {
            let value = if has_values { values(cell) } else { 0 };
            if value != 0 {
                let piece = self
                    .colliders
                    .get(&value)
                    .map_or_else(|| self.piece(None, is_all), Self::chosen_piece);
                piece.into_iter().for_each(|piece| found(piece, plain(Tile::EMPTY)));
            }
            let mut add = |stacked: LooseTile| {
                let chosen = self.colliders.get(&stacked.tile.id()).filter(|_| !has_values);
                // The tiles that rules have made of values are only their clothing.
                let usual = || self.piece(tilesets.data(stacked.tile), is_all && !has_values);
                chosen
                    .map_or_else(usual, Self::chosen_piece)
                    .into_iter()
                    .for_each(|piece| found(piece, stacked));
            };
            let tile = Tile::unpack(tiles(cell));
            if !tile.is_empty() {
                add(plain(tile));
            }
            if self.loose.extent.contains(cell) {
                self.loose.in_row(cell.y, cell.x, cell.x).for_each(|(.., stacked)| add(stacked));
            }
        }
    }

    /// Adds the shapes of the cells that may reach into `rect`, measured from `origin`.
    pub(super) fn add_cell_shapes(
        &self,
        tilesets: &Tilesets,
        rect: Rect,
        origin: Vec2,
        shapes: &mut Vec<Outline>,
    ) {
        let (mut pieces, mut grid) = (self.pieces(tilesets), self.grid);
        grid.origin -= origin;
        // The last shape, while it is a row of whole rectangles that the next cell may lengthen.
        let mut run = None;
        let near = rect.inflate(self.reach(tilesets));
        self.grid.visit(near, self.extent(), (1, [false; 2]), |cell| {
            pieces(cell, &mut |piece, LooseTile { tile, offset, .. }| {
                let (is_one_way, size) = (piece.is_one_way, grid.cell_size);
                if piece.outlines.is_some() {
                    let of_cell = Placement::of_rect(Rect::new(0.0, -size.y, size.x, size.y));
                    let placement = match tilesets.find(tile).filter(|_| !piece.is_of_cell) {
                        Some((tileset, index)) => {
                            tileset.place_in_cell(index, tile, &grid).moved(offset)
                        }
                        None => of_cell.flipped(tile, grid.is_hexagonal()),
                    };
                    piece.add(
                        placement,
                        Transform::translation(grid.origin + grid.anchor(cell)),
                        shapes,
                    );
                    run = None;
                    return;
                }
                match shapes.last_mut().filter(|_| run == Some((cell, is_one_way))) {
                    Some(row) => {
                        let right = grid.origin.x + (cell.x + 1) as f32 * size.x;
                        (row.points[1].x, row.points[2].x) = (right, right);
                    }
                    None => shapes.push(Outline {
                        points: grid.cell_corners(cell),
                        is_closed: true,
                        is_one_way,
                    }),
                }
                run = (grid.layout == GridLayout::Orthogonal)
                    .then_some((cell + IVec2::X, is_one_way));
            });
        });
    }

    /// Adds the shapes of one of its objects, if that is solid.
    pub(super) fn add_object_shapes(&self, object: &MapObject, shapes: &mut Vec<Outline>) {
        let (own, is_one_way) = (object.properties.solid(), object.properties.one_way());
        let is_marked = (own == Some(true) || is_one_way) && self.parallax == Vec2::ONE;
        let data = match &object.art {
            Some(Art::Tile { tileset, index, .. }) => tileset.tiles.get(index),
            _ => None,
        };
        let Some(mut piece) = self.piece(data, self.solid != Solid::Marked || is_marked) else {
            return;
        };
        if own == Some(false) || self.solid == Solid::Nothing {
            return;
        }
        piece.is_one_way |= is_one_way;
        match object.placement().filter(|_| piece.outlines.is_some()) {
            Some(placement) => piece.add(placement, object.transform(), shapes),
            None if matches!(object.shape, ObjectShape::Point | ObjectShape::Text(_)) => {}
            None => {
                let (mut points, is_line) =
                    (object.points(), matches!(object.shape, ObjectShape::Polyline(_)));
                // A scribble crosses itself too often to be merged, and serves as well as a line.
                let is_scribble =
                    !is_line && points.len() > SCRIBBLE && object.to_shape().is_none();
                points.extend(points.first().copied().filter(|_| is_scribble));
                shapes.push(Outline {
                    points,
                    is_closed: !is_line && !is_scribble,
                    is_one_way: piece.is_one_way,
                });
            }
        }
    }
}

impl Data {
    pub(super) fn solid_layers(&self) -> impl Iterator<Item = &MapLayer> {
        self.layers.iter().filter(|layer| layer.may_have_solid_cells(&self.tilesets))
    }
}

impl TileMap {
    /// Whether a cell has a solid tile or value in any layer, or part of a solid object. One-way
    /// platforms do not count.
    pub fn is_solid(&self, cell: impl Into<IVec2>) -> bool {
        self.solid_cells()(cell.into())
    }

    /// [`is_solid`](Self::is_solid), for many cells.
    pub(crate) fn solid_cells(&self) -> impl FnMut(IVec2) -> bool {
        let data = self.data();
        let mut layers = Vec::from_iter(
            data.solid_layers().map(|layer| (layer.grid, layer.pieces(&data.tilesets))),
        );
        let peopled =
            Vec::from_iter(data.layers.iter().filter(|layer| !layer.objects().is_empty()));
        let mut shapes = Vec::new();
        move |cell| {
            let mut is_solid = false;
            for (grid, pieces) in &mut layers {
                let cell = if *grid == data.grid {
                    cell
                } else {
                    grid.cell_at(data.grid.cell_center(cell))
                };
                pieces(cell, &mut |piece, _| is_solid |= piece.is_wall());
            }
            if is_solid || peopled.is_empty() {
                return is_solid;
            }
            // An object that is a little off the grid should not close the cells beside it.
            let center = data.grid.cell_center(cell);
            let mut core = data.grid.cell_corners(cell);
            core.iter_mut().for_each(|corner| *corner = center + (*corner - center) * 0.75);
            shapes.clear();
            for layer in &peopled {
                let add =
                    |index| layer.add_object_shapes(&layer.objects()[index as usize], &mut shapes);
                layer.objects.search(enclosing(core.iter().copied()), add);
            }
            let core = Placed::new(&core, 0.0, true, Transform::IDENTITY);
            let mut walls =
                shapes.iter().filter(|shape| !shape.is_one_way && shape.points.len() > 1);
            walls.any(|shape| {
                Placed::new(&shape.points, 0.0, shape.is_closed, Transform::IDENTITY)
                    .overlaps(&core)
            })
        }
    }
}
