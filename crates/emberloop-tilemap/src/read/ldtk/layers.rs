//! A level's layers, with their tiles and values.

use super::Reader;
use super::definitions::Sheet;
use crate::cells::{Area, Cells, MAX_CELL};
use crate::layer::{Label, LooseTile, Objects};
use crate::read::node::Node;
use crate::read::{Read, check_cells};
use crate::{LayerKind, MapLayer};
use emberloop_core::{Rect, Vec2};
use glam::{IVec2, ivec2};
use serde::Deserialize;
use std::sync::Arc;

#[derive(Deserialize)]
struct Written {
    px: [i32; 2],
    src: [i32; 2],
    #[serde(default)]
    f: u8,
    a: Option<f32>,
}

impl Reader<'_, '_> {
    pub(super) fn layer(&mut self, node: &Node) -> Read<MapLayer> {
        let kinds = [
            ("Tiles", LayerKind::Tiles),
            ("AutoLayer", LayerKind::Tiles),
            ("IntGrid", LayerKind::IntGrid),
            ("Entities", LayerKind::Objects),
        ];
        let definition =
            self.definitions.layers.get(&node.string("layerDefUid")).cloned().unwrap_or_default();
        let label = Label {
            legend: definition.legend,
            ..Label::new(node.choice("__type", &kinds)?, node.string("__identifier"))
        };
        let offset = node.vector(["__pxTotalOffsetX", "__pxTotalOffsetY"], 0.0)?;
        let grid = self.grid(node.int("__gridSize", 1..=16_384, None)? as f32, offset);
        let mut layer = MapLayer {
            visible: node.flag("visible", true)?,
            opacity: node.float("__opacity", 1.0)?.clamp(0.0, 1.0),
            parallax: 1.0 - definition.parallax,
            parallax_origin: if definition.shrinks {
                self.bounds.position()
            } else {
                self.bounds.center()
            },
            shrinks_with_parallax: definition.shrinks,
            ..MapLayer::new(label, grid)
        };
        let side = |name| node.int(name, 0..=MAX_CELL.into(), None).map(|side| side as i32);
        let size = ivec2(side("__cWid")?, side("__cHei")?);
        // Entities are often on a grid of one pixel, and take no cells.
        if layer.kind() != LayerKind::Objects {
            check_cells(node, size)?;
        }
        if layer.kind() == LayerKind::IntGrid {
            self.files.spend_cells(size).or_else(|cause| node.fail(cause))?;
            layer.values = values(node, size)?;
        }
        let sheet = self.definitions.sheets.get(&node.string("__tilesetDefUid"));
        for (field, is_automatic) in [("gridTiles", false), ("autoLayerTiles", true)] {
            let tiles: Vec<Written> = node.parse(field)?;
            if !tiles.is_empty() && sheet.is_none_or(|sheet| !sheet.has_file) {
                self.imageless.insert(layer.name().into());
            }
            let Some(sheet) = sheet else { continue };
            // The editor sets a placed tile's pivot on its cell's, and only moves a rule's tile.
            let own = if is_automatic { Vec2::ZERO } else { sheet.tileset.tile_size };
            self.add_tiles(&tiles, sheet, definition.pivot * (grid.cell_size - own), &mut layer)
                .or_else(|cause| node.fail(cause))?;
        }
        let cells = grid.bounds(layer.extent()).inflate(layer.loose.reach);
        layer.clip = Some(self.bounds)
            .filter(|level| !layer.extent().is_empty() && level.union(cells) != *level);
        let entities = node.objects("entityInstances")?.map(|entity| self.entity(&entity?, &grid));
        layer.objects = Objects::new(entities.collect::<Read<_>>()?);
        Ok(layer)
    }

    /// A tile goes on the grid if it fills its cell and nothing is under it. The rest stay loose.
    fn add_tiles(
        &mut self,
        tiles: &[Written],
        sheet: &Sheet,
        shift: Vec2,
        layer: &mut MapLayer,
    ) -> Read<()> {
        let (cell_size, size) = (layer.grid.cell_size, sheet.tileset.tile_size);
        let last_cell = (self.bounds.size() / cell_size).ceil() - 1.0;
        let (mut covered, loose) = (Cells::default(), Arc::make_mut(&mut layer.loose));
        for (order, Written { px, src, f, a }) in (loose.tiles.len() as u32..).zip(tiles) {
            let mut tile = sheet.tile_at(IVec2::from(*src).as_vec2());
            let mut corner = IVec2::from(*px).as_vec2() + shift;
            if f & 1 != 0 {
                (tile, corner.x) = (tile.flipped_x(), corner.x + cell_size.x - size.x);
            }
            if f & 2 != 0 {
                (tile, corner.y) = (tile.flipped_y(), corner.y + cell_size.y - size.y);
            }
            let drawn = Rect::new(corner.x, corner.y, size.x, size.y);
            let level = self.bounds.translate(-layer.grid.origin);
            let Some(shown) =
                drawn.intersection(level).filter(|shown| !tile.is_empty() && !shown.is_empty())
            else {
                continue;
            };
            // One that hangs over the level's edge still belongs to a cell within it.
            let cell = (drawn.center() / cell_size).floor().min(last_cell).max(Vec2::ZERO);
            let (offset, alpha) = (corner - cell * cell_size, a.unwrap_or(1.0).clamp(0.0, 1.0));
            let (cell, chunks) = (cell.as_ivec2(), covered.areas().len());
            if offset == Vec2::ZERO && size == cell_size && alpha == 1.0 && covered.get(cell) == 0 {
                layer.tiles.set(cell, tile.packed());
            } else {
                // A cell's tile stands on the cell's bottom, and these hang from their tops.
                loose.insert(
                    cell,
                    order,
                    LooseTile { tile, offset: offset + (size - cell_size) * Vec2::Y, alpha },
                );
                loose.reach =
                    loose.reach.max((-offset).max(offset + size - cell_size).max_element());
            }
            // Only a tile of the cells' size could ever go on the grid.
            if size == cell_size {
                let [min, max] =
                    [shown.position(), shown.position() + shown.size()].map(|at| at / cell_size);
                Area { min: min.floor().as_ivec2(), max: max.ceil().as_ivec2() }
                    .cells()
                    .for_each(|cell| covered.set(cell, 1));
            }
            self.files.spend(32 + 4096 * (covered.areas().len() - chunks) as u64)?;
        }
        Ok(())
    }
}

fn values(node: &Node, size: IVec2) -> Read<Cells> {
    let mut cells = Cells::default();
    let count = size.element_product();
    if let Some(list) = node.json("intGridCsv") {
        let values: Vec<u32> = list.parse()?;
        if values.len() != count as usize && !values.is_empty() {
            return list.fail(format_args!(
                "it has {} values, but states {}x{}",
                values.len(),
                size.x,
                size.y
            ));
        }
        (0..)
            .zip(values.chunks(size.x.max(1) as usize))
            .for_each(|(y, row)| cells.set_row(ivec2(0, y), row));
        return Ok(cells);
    }
    // Before version 0.8 there was a list of the filled cells, whose values counted from 0.
    for entry in node.objects("intGrid")? {
        let entry = entry?;
        let index = entry.int("coordId", 0..=i64::from(count) - 1, None)? as i32;
        cells.set(
            ivec2(index % size.x, index / size.x),
            (entry.int("v", -1..=i32::MAX.into(), None)? + 1) as u32,
        );
    }
    Ok(cells)
}
