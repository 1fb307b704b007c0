//! The solid shapes of single cells and objects.

use super::{Collider, Outline, Solid};
use crate::layer::LooseTile;
use crate::map::Data;
use crate::tileset::{Placement, TileData, Tilesets};
use crate::{GridLayout, LayerKind, MapLayer, MapObject, ObjectShape, Tile};
use emberloop_core::{Rect, Transform, Vec2, vec2};
use glam::IVec2;

/// The most points of a polygon that is merged although it crosses itself.
const SCRIBBLE: usize = 64;

/// What one tile, value or object adds.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    /// Without them it is solid all over.
    outlines: Option<&'a [Outline]>,
    is_one_way: bool,
    /// Whether the outlines are in shares of the cell, and not of the tile's picture.
    is_of_cell: bool,
}

impl Piece<'_> {
    pub fn is_wall(&self) -> bool {
        !self.is_one_way && self.outlines.is_none_or(|all| all.iter().any(|one| !one.is_one_way))
    }

    fn add(&self, placement: Placement, transform: Transform, shapes: &mut Vec<Outline>) {
        shapes.extend(self.outlines.unwrap_or_default().iter().map(|outline| Outline {
            points:
                outline.points.iter().map(|&share| transform.apply(placement.at(share))).collect(),
            is_one_way: outline.is_one_way || self.is_one_way,
            ..*outline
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
    pub(super) fn pieces<'a>(
        &'a self,
        tilesets: &'a Tilesets,
    ) -> impl FnMut(IVec2, &mut dyn FnMut(Piece<'a>, LooseTile)) {
        let (mut tiles, mut values) = (self.tiles.reader(), self.values.reader());
        let (has_values, is_all) = (self.kind() == LayerKind::IntGrid, self.solid != Solid::Marked);
        move |cell, found| {
            let value = if has_values { values(cell) } else { 0 };
            if value != 0 {
                let piece = self
                    .colliders
                    .get(&value)
                    .map_or_else(|| self.piece(None, is_all), Self::chosen_piece);
                piece.into_iter().for_each(|piece| found(piece, LooseTile::plain(Tile::EMPTY)));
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
                add(LooseTile::plain(tile));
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
                    None => shapes.push(Outline::new(grid.cell_corners(cell), true, is_one_way)),
                }
                run = (grid.layout == GridLayout::Orthogonal)
                    .then_some((cell + IVec2::X, is_one_way));
            });
        });
    }

    /// Adds the shapes of one of its objects, if that is solid.
    pub(super) fn add_object_shapes(&self, object: &MapObject, shapes: &mut Vec<Outline>) {
        // Its properties include its tile's.
        let (is_solid, is_one_way) = (object.properties.solid(), object.properties.one_way());
        let is_marked = is_solid.unwrap_or(is_one_way || object.collider().is_some());
        let counts = match self.solid {
            Solid::Marked => is_marked && self.parallax == Vec2::ONE,
            Solid::All | Solid::OneWay => is_solid != Some(false),
            Solid::Nothing => false,
        };
        if !counts {
            return;
        }
        let outlines = object.collider().map(|collider| &*collider.outlines);
        let piece = Piece {
            outlines,
            is_one_way: is_one_way || self.solid == Solid::OneWay,
            is_of_cell: false,
        };
        match object.placement().filter(|_| piece.outlines.is_some()) {
            Some(placement) => piece.add(placement, object.transform(), shapes),
            // A tile's picture stands up from the ground, and only its foot is in the way.
            None if self.grid.layout == GridLayout::Isometric && !object.tile.is_empty() => {
                let (bounds, half) = (object.bounds(), self.grid.cell_size / 2.0);
                let center = vec2(bounds.center().x, bounds.bottom() - half.y);
                let corners =
                    [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|way| center + way * half);
                shapes.push(Outline::new(corners.into(), true, piece.is_one_way));
            }
            None if matches!(object.shape, ObjectShape::Point | ObjectShape::Text(_)) => {}
            None => {
                let (mut points, is_line) =
                    (object.points(), matches!(object.shape, ObjectShape::Polyline(_)));
                // A scribble crosses itself too often to be merged, and serves as well as a line.
                let is_scribble =
                    !is_line && points.len() > SCRIBBLE && object.to_shape().is_none();
                points.extend(points.first().copied().filter(|_| is_scribble));
                shapes.push(Outline::new(points, !is_line && !is_scribble, piece.is_one_way));
            }
        }
    }
}

impl Data {
    pub(super) fn solid_layers(&self) -> impl Iterator<Item = &MapLayer> {
        self.layers.iter().filter(|layer| layer.may_have_solid_cells(&self.tilesets))
    }
}
