//! LDtk's projects, from version 0.6 on.

mod definitions;
mod entities;
mod layers;

use super::files::Files;
use super::node::Node;
use super::{MAX_LAYERS, MAX_LEVELS, Read, quoted};
use crate::cells::Area;
use crate::layer::{Backdrop, Label};
use crate::map::Data;
use crate::{GridLayout, LayerKind, Level, MapLayer, Neighbor, Side, TileGrid, TileMap};
use definitions::Definitions;
use emberloop_core::{Rect, Vec2};
use emberloop_shape::error::MAX_LENGTH;
use glam::IVec2;
use std::collections::{BTreeMap, BTreeSet};

/// What every part of one level needs to know.
struct Reader<'a, 'b> {
    files: &'a mut Files<'b>,
    definitions: &'a Definitions,
    bounds: Rect,
    /// The names of the project's layers whose tiles have no image.
    imageless: &'a mut BTreeSet<String>,
}

/// `only_first` reads one level, and leaves it at (0, 0).
pub(super) fn project(root: &Node, only_first: bool, files: &mut Files) -> Read<Vec<Level>> {
    let definitions = Definitions::read(root, files)?;
    // Each level's own part of the project, with its world's name and its place there.
    let mut entries = Vec::new();
    for world in std::iter::once(Ok(root.clone())).chain(root.objects("worlds")?) {
        let world = world?;
        let along = match world.text("worldLayout").as_deref() {
            Some("LinearHorizontal") => Some(Vec2::X),
            Some("LinearVertical") => Some(Vec2::Y),
            _ => None,
        };
        let mut next = Vec2::ZERO;
        for level in world.objects("levels")? {
            let level = level?;
            let position =
                if along.is_some() { next } else { level.vector(["worldX", "worldY"], 0.0)? };
            next += along.unwrap_or_default() * size(&level)?;
            if entries.len() == MAX_LEVELS {
                return level.fail(format_args!("a project may have at most {MAX_LEVELS} levels"));
            }
            entries.push((
                level,
                world.string("identifier"),
                if only_first { Vec2::ZERO } else { position },
            ));
        }
    }
    entries.truncate(if only_first { 1 } else { MAX_LEVELS });

    let mut ids = BTreeMap::new();
    for (index, (level, ..)) in entries.iter().enumerate() {
        ids.extend(["iid", "uid"].into_iter().filter_map(|name| Some((level.word(name)?, index))));
        if let Some(path) = external_path(level, files)? {
            files.request(&path);
        }
    }
    files.wait()?;
    let mut imageless = BTreeSet::new();
    let read = |(node, world, position): &(Node, String, Vec2)| {
        let name = node.string("identifier");
        let size = size(node)?;
        let bounds = Rect::new(position.x, position.y, size.x, size.y);
        let mut read = |level: &Node, files: &mut Files| {
            Reader { files, definitions: &definitions, bounds, imageless: &mut imageless }
                .map(level)
        };
        let map = match external_path(node, files)? {
            Some(path) => files.parse(&path, "level", read),
            None => read(node, files),
        };
        let map = map.map_err(|cause| format!("the level {}: {cause}", quoted(&name)))?;
        let mut neighbors = Vec::new();
        for neighbor in node.objects("__neighbours")? {
            let neighbor = neighbor?;
            let level =
                ["levelIid", "levelUid"].iter().find_map(|name| ids.get(&neighbor.word(name)?));
            let side = neighbor.choice("dir", &SIDES)?;
            neighbors.extend(level.map(|&level| Neighbor { level, side }));
        }
        let depth = node.int("worldDepth", i32::MIN.into()..=i32::MAX.into(), Some(0))? as i32;
        Ok(Level { name, world: world.clone(), depth, position: *position, neighbors, map })
    };
    let levels = entries.iter().map(read).collect();
    for name in imageless {
        files.context.warn(format!(
            "the layer {} is not drawn: its tileset is LDtk's own icons, or has no image",
            quoted(&name)
        ));
    }
    levels
}

const SIDES: [(&str, Side); 11] = [
    ("o", Side::Overlapping),
    ("n", Side::North),
    ("e", Side::East),
    ("s", Side::South),
    ("w", Side::West),
    ("ne", Side::NorthEast),
    ("se", Side::SouthEast),
    ("sw", Side::SouthWest),
    ("nw", Side::NorthWest),
    (">", Side::Above),
    ("<", Side::Below),
];

fn size(level: &Node) -> Read<Vec2> {
    let side = |name| level.int(name, 0..=MAX_LENGTH as i64, None);
    Ok(Vec2::new(side("pxWid")? as f32, side("pxHei")? as f32))
}

fn external_path(level: &Node, files: &Files) -> Read<Option<String>> {
    let name = level.word("externalRelPath").filter(|_| !level.has("layerInstances"));
    name.map(|name| files.path(level, "", &name)).transpose()
}

impl Reader<'_, '_> {
    fn map(mut self, level: &Node) -> Read<TileMap> {
        if !level.has("layerInstances") {
            return level.mismatch("layerInstances", "a list of layers");
        }
        let mut layers = Vec::new();
        for layer in level.objects("layerInstances")? {
            let layer = layer?;
            if layers.len() == MAX_LAYERS as usize {
                return layer.fail(format_args!("a level may have at most {MAX_LAYERS} layers"));
            }
            let name = quoted(&layer.string("__identifier"));
            layers.push(self.layer(&layer).map_err(|cause| format!("the layer {name}: {cause}"))?);
        }
        layers.reverse();
        // As in the editor's own export, bare values show only where there is no art.
        if layers.iter().any(|layer| layer.tiles().next().is_some()) {
            let bare = layers.iter_mut().filter(|layer| {
                layer.kind() == LayerKind::IntGrid && layer.tiles().next().is_none()
            });
            bare.for_each(|layer| layer.visible = false);
        }
        // The map's grid is the one that collision and paths are most likely to be on.
        let finest = |kind| {
            let alike = layers.iter().filter(|layer| layer.kind() == kind);
            alike.map(|layer| layer.grid.cell_size.x).reduce(f32::min)
        };
        let cell =
            [LayerKind::IntGrid, LayerKind::Tiles, LayerKind::Objects].into_iter().find_map(finest);
        let grid = self.grid(cell.unwrap_or(16.0), Vec2::ZERO);
        layers.splice(0..0, self.backdrop(level, grid)?);

        let cells = (self.bounds.size() / grid.cell_size).ceil().as_ivec2();
        let mut data = Data {
            bounds: self.bounds,
            background: level.color("__bgColor")?,
            properties: self.fields(level, &grid)?,
            tilesets: self.definitions.tilesets.clone(),
            layers,
            ..Data::new(grid, Area::new(IVec2::ZERO, cells))
        };
        data.arrange();
        Ok(TileMap::of(data))
    }

    fn grid(&self, cell: f32, offset: Vec2) -> TileGrid {
        TileGrid {
            origin: self.bounds.position() + offset,
            ..TileGrid::new(GridLayout::Orthogonal, Vec2::splat(cell))
        }
    }

    /// The level's background image, as a layer.
    fn backdrop(&mut self, level: &Node, grid: TileGrid) -> Read<Option<MapLayer>> {
        let Some((name, place)) = level.word("bgRelPath").zip(level.child("__bgPos")?) else {
            return Ok(None);
        };
        let picture = self.files.picture(self.files.path(level, "", &name)?, None);
        let [x, y, width, height]: [f32; 4] = place.parse("cropRect")?;
        let (corner, scale): ([f32; 2], [f32; 2]) =
            (place.parse("topLeftPx")?, place.parse("scale")?);
        let (mut corner, scale, part) =
            (Vec2::from(corner), Vec2::from(scale), Rect::new(x, y, width, height));
        if !scale.cmpgt(Vec2::splat(1e-4)).all() || !part.size().cmpge(Vec2::splat(0.01)).all() {
            return place.fail("a background must have a positive scale and size");
        }
        let repeats = level.text("bgPos").as_deref() == Some("Repeat");
        if repeats {
            corner = ((self.bounds.size() - part.size())
                * level.vector(["bgPivotX", "bgPivotY"], 0.5)?)
            .round();
        }
        let image = Backdrop {
            picture,
            part: Some(part),
            position: self.bounds.position() + corner,
            scale,
            repeats: [repeats; 2],
            is_exported_unplaced: self.definitions.exports_unplaced && !repeats,
        };
        let layer = MapLayer::new(Label::new(LayerKind::Image, "Background".into()), grid);
        Ok(Some(MapLayer { image: Some(image), clip: Some(self.bounds), ..layer }))
    }
}
