//! A map's outlines a square at a time, so that a change costs only the squares that it is in.

use super::Outline;
use super::merge::{clip, merge};
use crate::cells::{Area, SIDE};
use crate::map::Data;
use crate::{MapLayer, TileMap};
use emberloop_core::{Rect, Vec2};
use glam::IVec2;
use std::collections::BTreeSet;
use std::sync::Arc;

/// A part of a map whose outlines are made together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Region {
    /// The cells in a square, by its column and row.
    Square([i32; 2]),
    /// The objects of a layer, by its index.
    Objects(usize),
}

/// Tells what has changed in a map's outlines, by comparing it with a copy.
#[derive(Default)]
pub struct Solids {
    seen: Option<Arc<Data>>,
    side: f32,
}

impl Solids {
    /// Gives the outlines of each region that may have changed since the last call.
    pub fn update(&mut self, map: &TileMap, mut changed: impl FnMut(Region, Vec<Outline>)) {
        let new = map.data();
        if self.seen.as_ref().is_some_and(|seen| Arc::ptr_eq(seen, new)) {
            return;
        }
        let (old, side) = (self.seen.replace(new.clone()), square_side(new));
        let old_side = std::mem::replace(&mut self.side, side);
        let is_alike = old
            .as_ref()
            .is_some_and(|old| side == old_side && Arc::ptr_eq(&old.tilesets.0, &new.tilesets.0));
        let mut regions = BTreeSet::new();
        for index in 0..new.layers.len().max(old.as_ref().map_or(0, |old| old.layers.len())) {
            let before =
                old.as_deref().and_then(|old| Some((old, old.layers.get(index)?, old_side)));
            let after = new.layers.get(index).map(|layer| (&**new, layer, side));
            match before.zip(after).filter(|(a, b)| is_alike && has_same_rules(a.1, b.1)) {
                Some(((_, before, _), (_, after, _))) => {
                    if after.may_have_solid_cells(&new.tilesets) {
                        let reach = after.reach(&new.tilesets).max(before.reach(&new.tilesets));
                        changed_cells(before, after, |cell| {
                            add_squares(
                                after.grid.bounds(Area::new(cell, IVec2::ONE)).inflate(reach),
                                side,
                                &mut regions,
                            );
                        });
                    }
                    if !Arc::ptr_eq(&before.objects, &after.objects) {
                        regions.insert(Region::Objects(index));
                    }
                }
                None => {
                    regions.insert(Region::Objects(index));
                    for (data, layer, side) in before.into_iter().chain(after) {
                        add_all_squares(data, layer, side, &mut regions);
                    }
                }
            }
        }
        for region in regions {
            changed(region, outlines(new, region, side));
        }
    }
}

impl TileMap {
    /// The merged outlines of all that is solid within a rectangle, which is in pixels. They are
    /// cut at its sides. Those of each object layer are merged apart from the rest.
    pub fn outlines(&self, within: impl Into<Rect>) -> Vec<Outline> {
        let (data, rect) = (self.data(), within.into());
        let mut parts = cell_outlines(data, rect);
        for outline in data.layers.iter().flat_map(object_outlines) {
            clip(&outline, rect, &mut parts);
        }
        parts
    }
}

/// About a chunk, but wide enough that no tile reaches across many.
fn square_side(data: &Data) -> f32 {
    let reaches = data.solid_layers().map(|layer| 2.0 * layer.reach(&data.tilesets));
    let cells = data.solid_layers().map(|layer| layer.grid.cell_size.max_element() * SIDE as f32);
    reaches.chain(cells).fold(1.0, f32::max).ceil()
}

fn has_same_rules(a: &MapLayer, b: &MapLayer) -> bool {
    let rules = |layer: &MapLayer| (layer.solid, layer.grid, layer.parallax == Vec2::ONE);
    rules(a) == rules(b) && a.colliders == b.colliders && Arc::ptr_eq(&a.label, &b.label)
}

fn changed_cells(before: &MapLayer, after: &MapLayer, mut found: impl FnMut(IVec2)) {
    before.tiles.differences(&after.tiles, &mut found);
    before.values.differences(&after.values, &mut found);
    if !Arc::ptr_eq(&before.loose, &after.loose) {
        for (a, b) in [(&before.loose, &after.loose), (&after.loose, &before.loose)] {
            let lost = a.tiles.keys().filter(|key| !b.tiles.contains_key(key));
            lost.for_each(|&(y, x, _)| found(IVec2::new(x, y)));
        }
    }
}

fn add_all_squares(data: &Data, layer: &MapLayer, side: f32, regions: &mut BTreeSet<Region>) {
    if layer.may_have_solid_cells(&data.tilesets) {
        let reach = layer.reach(&data.tilesets);
        let loose =
            layer.loose.tiles.keys().map(|&(y, x, _)| Area::new(IVec2::new(x, y), IVec2::ONE));
        for area in layer.tiles.areas().chain(layer.values.areas()).chain(loose) {
            add_squares(layer.grid.bounds(area).inflate(reach), side, regions);
        }
    }
}

fn add_squares(rect: Rect, side: f32, regions: &mut BTreeSet<Region>) {
    // An edge on a square's border depends on the cells at both sides of it.
    let rect = rect.inflate(0.25);
    let [min, last] =
        [rect.position(), rect.position() + rect.size()].map(|at| (at / side).floor().as_ivec2());
    let squares = Area { min, max: last.saturating_add(IVec2::ONE) }.cells();
    regions.extend(squares.map(|square| Region::Square(square.to_array())));
}

fn outlines(data: &Data, region: Region, side: f32) -> Vec<Outline> {
    match region {
        Region::Square([x, y]) => {
            cell_outlines(data, Rect::new(x as f32 * side, y as f32 * side, side, side))
        }
        Region::Objects(index) => data.layers.get(index).map(object_outlines).unwrap_or_default(),
    }
}

fn cell_outlines(data: &Data, rect: Rect) -> Vec<Outline> {
    // Shapes are measured from near by, where an `f32` is finer.
    let origin = data.bounds.clamp(rect.center()).round();
    let (mut shapes, mut parts) = (Vec::new(), Vec::new());
    for layer in data.solid_layers() {
        // With the cells just outside, the rectangle's own sides do not become edges.
        layer.add_cell_shapes(&data.tilesets, rect.inflate(0.5), origin, &mut shapes);
    }
    for outline in merge(&shapes) {
        clip(&outline, rect.translate(-origin), &mut parts);
    }
    parts.iter_mut().flat_map(|part| &mut part.points).for_each(|point| *point += origin);
    parts
}

fn object_outlines(layer: &MapLayer) -> Vec<Outline> {
    let mut shapes = Vec::new();
    layer.objects().iter().for_each(|object| layer.add_object_shapes(object, &mut shapes));
    merge(&shapes)
}
