//! Drawing the cells of a layer.

use super::painter::Painter;
use crate::layer::LooseTile;
use crate::tileset::{Placement, Tilesets};
use crate::{GridLayout, MapLayer, Tile};
use emberloop_canvas::{Canvas, Image, Layer};
use emberloop_core::{Color, Rect, Vec2};
use glam::IVec2;

/// The cells of a layer that may show.
pub(super) struct View<'a> {
    layer: &'a MapLayer,
    tilesets: &'a Tilesets,
    /// What is visible, from the grid's origin.
    visible: Rect,
    reach: f32,
    /// Where cells are smaller than a pixel, one in this many stands for the rest. So the cost
    /// stops at a tile for each pixel.
    pub stride: i32,
}

impl<'a> View<'a> {
    pub fn new(layer: &'a MapLayer, tilesets: &'a Tilesets, canvas: &mut Canvas) -> Self {
        let (visible, size) = (canvas.visible_rect(), layer.grid.cell_size);
        let on_device = (Painter::new(canvas, Vec2::ZERO).scale() * size).min_element();
        let mut stride = (1.0 / on_device).ceil().clamp(1.0, 65_535.0) as i32;
        if matches!(layer.grid.layout, GridLayout::Staggered(_) | GridLayout::Hexagonal(..)) {
            // An even one would take only the shifted rows, or only the others.
            stride |= 1;
        }
        let reach = layer.reach(tilesets) + (stride - 1) as f32 * size.max_element();
        Self { layer, tilesets, visible: visible.translate(-layer.grid.origin), reach, stride }
    }

    fn near(&self) -> Rect {
        self.visible.translate(self.layer.grid.origin).inflate(self.reach)
    }

    fn for_each_cell(&self, visit: impl FnMut(IVec2)) {
        if !self.visible.is_empty() {
            self.layer.grid.visit(
                self.near(),
                self.layer.extent(),
                (self.stride, self.layer.backward),
                visit,
            );
        }
    }

    fn for_each_tile(&self, mut visit: impl FnMut(IVec2, Tile)) {
        let mut read = self.layer.tiles.reader();
        self.for_each_cell(|cell| match Tile::unpack(read(cell)) {
            Tile::EMPTY => {}
            tile => visit(cell, tile),
        });
    }

    /// Gives each cell that has a tile, with the y that it is sorted by.
    pub fn for_each_base(&self, mut visit: impl FnMut(IVec2, f32)) {
        let (grid, mut read) = (&self.layer.grid, self.layer.tiles.reader());
        // What stands in a diamond or a hexagon is level with things beside it at its middle.
        let below_center = if grid.has_rows() { grid.cell_size.y / 2.0 } else { 0.0 };
        self.for_each_cell(|cell| {
            let tile = if self.layer.loose.extent.contains(cell) {
                self.layer.tile(cell)
            } else {
                Tile::unpack(read(cell))
            };
            if !tile.is_empty() {
                let chosen = self.layer.sort_offsets.get(&tile.id()).copied();
                let offset =
                    chosen.or(self.tilesets.data(tile).map(|data| data.sort_offset)).unwrap_or(0.0);
                visit(cell, grid.cell_center(cell).y + below_center + offset);
            }
        });
    }

    /// Whether no tile in view covers any of another, so that they can be drawn in any order.
    fn is_flat(&self) -> bool {
        let (grid, mut is_flat) =
            (&self.layer.grid, self.layer.grid.layout == GridLayout::Orthogonal);
        if is_flat && self.layer.reach(self.tilesets) > 0.0 {
            self.for_each_tile(|_, tile| {
                let bounds = self
                    .tilesets
                    .find(tile)
                    .map(|(tileset, index)| tileset.place_in_cell(index, tile, grid).bounds());
                let cell = Rect::new(0.0, -grid.cell_size.y, grid.cell_size.x, grid.cell_size.y);
                is_flat &= bounds.is_none_or(|bounds| bounds.union(cell) == cell);
            });
        }
        is_flat
    }

    fn paint(&self, canvas: &mut Canvas, tint: Color, time: f64) {
        let mut brush = Brush::new(self, canvas, tint, time);
        if self.tilesets.between(self.layer.tile_range()).nth(1).is_some() && self.is_flat() {
            // A pass for each tileset in view makes each one batch.
            let mut next = Some(0);
            while let Some(current) = next.take() {
                self.for_each_tile(|cell, tile| match self.tilesets.position(tile) {
                    Some(own) if own == current => brush.draw(cell, LooseTile::plain(tile)),
                    Some(own) if own > current => next = Some(next.unwrap_or(own).min(own)),
                    _ => {}
                });
            }
        } else {
            self.for_each_tile(|cell, tile| brush.draw(cell, LooseTile::plain(tile)));
        }

        let (loose, mut seen) = (&self.layer.loose, Vec::new());
        let area = self.layer.grid.cells_near(self.near()).intersection(loose.extent);
        if !area.is_empty() {
            seen.extend(
                (area.min.y..area.max.y).flat_map(|y| loose.in_row(y, area.min.x, area.max.x - 1)),
            );
        }
        seen.retain(|(_, cell, _)| *cell % self.stride == IVec2::ZERO);
        seen.sort_unstable_by_key(|(order, ..)| *order);
        seen.into_iter().for_each(|(_, cell, tile)| brush.draw(cell, tile));

        if self.layer.is_sketch() {
            let (mut read, size) = (self.layer.values.reader(), self.layer.grid.cell_size);
            self.for_each_cell(|cell| {
                if let Some((_, color)) = self.layer.label.legend.get(&read(cell)) {
                    let block = Rect::new(0.0, -size.y, size.x, size.y);
                    brush
                        .painter
                        .fill(self.placed(cell, Placement::of_rect(block)), color.fade(tint.a));
                }
            });
        }
    }

    /// From a cell's anchor to the grid's origin, and as large as all the cells that it stands for.
    #[inline]
    fn placed(&self, cell: IVec2, placement: Placement) -> Placement {
        let grid = &self.layer.grid;
        if self.stride == 1 {
            return placement.moved(grid.anchor(cell));
        }
        let (stride, Placement { center, across, down }) = (self.stride as f32, placement);
        let origin = grid.anchor(IVec2::ZERO);
        let center = grid.anchor(cell) + (center + origin) * stride - origin;
        Placement { center, across: across * stride, down: down * stride }
    }
}

struct Brush<'a> {
    view: &'a View<'a>,
    painter: Painter<'a>,
    tint: Color,
    time: f64,
    /// The last tile and what it comes to, since ground is mostly runs of one.
    last: (Tile, Option<(&'a Image, Rect, Placement)>),
}

impl<'a> Brush<'a> {
    fn new(view: &'a View<'a>, canvas: &'a mut Canvas, tint: Color, time: f64) -> Self {
        Self { view, painter: painter(view.layer, canvas), tint, time, last: (Tile::EMPTY, None) }
    }

    #[inline]
    fn draw(&mut self, cell: IVec2, LooseTile { tile, offset, alpha }: LooseTile) {
        let view = self.view;
        if tile != self.last.0 {
            let resolved = view.tilesets.find(tile).and_then(|(tileset, index)| {
                let (image, source) = tileset.source(tileset.shown(index, self.time))?;
                Some((image, source, tileset.place_in_cell(index, tile, &view.layer.grid)))
            });
            self.last = (tile, resolved);
        }
        let Some((image, source, placement)) = self.last.1 else { return };
        let placement = view.placed(cell, placement.moved(offset));
        if view.reach == 0.0 || placement.bounds().intersection(view.visible).is_some() {
            self.painter.draw(image, source, placement, self.tint.fade(alpha));
        }
    }
}

fn painter<'a>(layer: &MapLayer, canvas: &'a mut Canvas) -> Painter<'a> {
    let painter = Painter::new(canvas, layer.grid.origin).clipped(layer.clip);
    if layer.grid.layout == GridLayout::Orthogonal { painter } else { painter.interlocking() }
}

pub(super) fn draw(layer: &MapLayer, tilesets: &Tilesets, canvas: &mut Canvas, time: f64) {
    if layer.extent().is_empty() {
        return;
    }
    let view = View::new(layer, tilesets, canvas);
    if canvas.global_alpha() * layer.tint.a < 1.0 && painter(layer, canvas).overlaps() {
        // Faded one by one, they would be darker where they overlap.
        canvas.layer(Layer::new().opacity(layer.tint.a), |canvas| {
            view.paint(canvas, layer.tint.with_alpha(1.0), time)
        });
    } else {
        view.paint(canvas, layer.tint, time);
    }
}

pub(super) fn draw_cell(
    layer: &MapLayer,
    tilesets: &Tilesets,
    cell: IVec2,
    canvas: &mut Canvas,
    time: f64,
) {
    let view = View { layer, tilesets, visible: Rect::default(), reach: 0.0, stride: 1 };
    let mut brush = Brush::new(&view, canvas, layer.tint, time);
    layer.stack(cell).for_each(|tile| brush.draw(cell, tile));
}
