//! Tilesets, in a map or in files of their own.

use super::{MAX_TILE, class, objects, properties, tile_size};
use crate::collision::{Collider, Outline};
use crate::picture::Picture;
use crate::read::Read;
use crate::read::files::Files;
use crate::read::node::Node;
use crate::tileset::{TileData, Tilesets};
use crate::{GridLayout, ObjectShape, TileGrid, Tileset};
use emberloop_core::{Rect, Vec2, vec2};
use std::collections::BTreeMap;
use std::sync::Arc;

const MAX_ID: i64 = (1 << 28) - 1;
/// Shapes drawn by hand miss a tile's sides by a little, which would leave cracks between tiles.
const SNAP: f32 = 0.5;
/// How many times its tile's size a shape may reach.
const MAX_SPREAD: f32 = 16.0;
/// Of all of one tile's shapes. Every cell that has the tile has them all.
const MAX_POINTS: usize = 1024;

/// Whether a name is of something inside the editor, such as the tiles for automapping rules.
pub(super) fn is_built_in(name: &str) -> bool {
    name.starts_with(":/") || name.starts_with("qrc:")
}

/// The tilesets that a map or a template refers to.
pub(super) fn list<'a>(
    references: impl Iterator<Item = Read<Node<'a>>>,
    path: &str,
    files: &mut Files,
) -> Read<Tilesets> {
    let mut all = Vec::new();
    for node in references {
        let node = node?;
        let tileset = match node.word("source") {
            Some(name) if is_built_in(&name) => Arc::default(),
            Some(name) => external(files.path(&node, path, &name)?, files)
                .or_else(|cause| node.fail(cause))?,
            None => Arc::new(read(&node, path, files)?),
        };
        all.push((node.int("firstgid", 1..=MAX_ID, Some(1))? as u32, tileset));
    }
    all.sort_by_key(|(first, _)| *first);
    Ok(Tilesets(Arc::new(all)))
}

fn external(path: String, files: &mut Files) -> Read<Arc<Tileset>> {
    if let Some(known) = files.tilesets.get(&path) {
        return Ok(known.clone());
    }
    let tileset = files.parse(&path, "tileset", |root, files| match root.has("source") {
        true => root.fail("a tileset's own file cannot include another, or itself"),
        false => read(root, &path, files),
    })?;
    Ok(files.tilesets.entry(path).or_insert(Arc::new(tileset)).clone())
}

fn read(node: &Node, path: &str, files: &mut Files) -> Read<Tileset> {
    let (sheet, stated_size) = image(node, path, files)?.unzip();
    let anchors = [
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
    let anchors = (0u8..)
        .zip(anchors)
        .map(|(at, name)| (name, Some(vec2((at % 3).into(), (at / 3).into()) / 2.0)));
    let mut tileset = Tileset {
        name: node.string("name"),
        properties: properties::of(node, path, files)?,
        tile_size: tile_size(node, sheet.is_some().into())?,
        sheet,
        stated_size: stated_size.flatten(),
        margin: node.int("margin", 0..=MAX_TILE, Some(0))? as f32,
        spacing: node.int("spacing", 0..=MAX_TILE, Some(0))? as f32,
        offset: node
            .child("tileoffset")?
            .map_or(Ok(Vec2::ZERO), |offset| offset.vector(["x", "y"], 0.0))?,
        is_drawn_at_cell_size: node.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
        keeps_aspect: node
            .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
        alignment: node.choice(
            "objectalignment",
            &Vec::from_iter([("unspecified", None)].into_iter().chain(anchors)),
        )?,
        ..Tileset::default()
    };
    // Before Tiled 1.2, JSON had objects with the tiles' ids for keys.
    let keyed = |name| -> Read<Vec<(u32, Node)>> {
        let Some(table) = node.json(name).filter(|table| table.raw.starts_with('{')) else {
            return Ok(Vec::new());
        };
        let table = table.node()?;
        let ids = table.fields().into_iter().filter_map(|(id, tile)| {
            Some((id.parse().ok().filter(|id| i64::from(*id) <= MAX_ID)?, tile))
        });
        ids.map(|(id, tile)| Ok((id, tile.node()?))).collect()
    };
    let mut tiles = keyed("tiles")?;
    if node.json("tiles").is_none_or(|list| list.raw.starts_with('[')) {
        for tile in node.list(&["tile"], "tiles")? {
            let tile = tile?;
            tiles.push((tile.int("id", 0..=MAX_ID, None)? as u32, tile));
        }
    }
    let grid = match node.child("grid")?.filter(|grid| grid.string("orientation") == "isometric") {
        Some(grid) => TileGrid::new(
            GridLayout::Isometric,
            grid.vector(["width", "height"], 1.0)?.max(Vec2::ONE),
        ),
        None => TileGrid::new(GridLayout::Orthogonal, Vec2::ONE),
    };
    for (id, tile) in tiles {
        let data = read_tile(&tile, tileset.tile_size, grid, path, files)?;
        tileset.tiles.insert(id, data);
    }
    let types = BTreeMap::from_iter(keyed("tilepropertytypes")?);
    for (id, table) in keyed("tileproperties")? {
        let properties = properties::with_types(&table, types.get(&id), path, files)?;
        let data = tileset.tiles.entry(id).or_default();
        data.set_properties(properties.inheriting(&data.properties));
    }
    Ok(tileset)
}

fn read_tile(
    node: &Node,
    usual_size: Vec2,
    grid: TileGrid,
    path: &str,
    files: &mut Files,
) -> Read<TileData> {
    let mut data = TileData { class: class(node), ..TileData::default() };
    data.set_properties(properties::of(node, path, files)?);
    if let Some((picture, size)) = image(node, path, files)? {
        let (corner, part_size) =
            (node.vector(["x", "y"], 0.0)?, node.vector(["width", "height"], 0.0)?);
        data.part =
            Some(Rect::from_corners(corner, corner + part_size)).filter(|part| !part.is_empty());
        let measured = || {
            let name = if node.is_xml() {
                node.child("image").ok()??.word("source")
            } else {
                node.word("image")
            };
            files.measure(&files.resolve(path, &name?).ok()?)
        };
        data.size = data.part.map(Rect::size).or(size).or_else(measured);
        data.picture = Some(picture);
    }
    let holder = if node.is_xml() { node.child("animation")? } else { Some(node.clone()) };
    let mut end = 0;
    for frame in holder
        .iter()
        .map(|holder| holder.list(&["frame"], "animation"))
        .next()
        .transpose()?
        .into_iter()
        .flatten()
    {
        let frame = frame?;
        let duration = frame.int("duration", 0..=i32::MAX.into(), Some(0))?;
        end += duration;
        data.animation.push((frame.int("tileid", 0..=MAX_ID, None)? as u32, end as f64 / 1000.0));
        // Tiled never leaves a frame that has no duration.
        if duration == 0 {
            data.stops = true;
            break;
        }
    }
    if let Some(group) = node.child("objectgroup")? {
        // Before version 1.1 the group could have properties, which Tiled gives to the tile.
        let of_group = properties::of(&group, path, files)?;
        data.set_properties(data.properties.clone().inheriting(&of_group));
        data.collider =
            collider(&group, data.size.unwrap_or(usual_size).max(Vec2::ONE), grid, path, files)?;
    }
    Ok(data)
}

/// On an isometric grid, shapes are drawn on a diamond at the tile's bottom left.
fn collider(
    group: &Node,
    size: Vec2,
    mut grid: TileGrid,
    path: &str,
    files: &mut Files,
) -> Read<Option<Collider>> {
    if grid.layout == GridLayout::Isometric {
        grid.origin = vec2(grid.cell_size.x / 2.0, size.y - grid.cell_size.y);
    }
    let (mut outlines, mut count) = (Vec::new(), 0);
    for node in group.list(&["object"], "objects")? {
        let node = node?;
        let mut object = objects::collision_shape(&node, path, files)?;
        objects::project(&mut object, &grid);
        if matches!(object.shape, ObjectShape::Point | ObjectShape::Text(_))
            || object.properties.solid() == Some(false)
        {
            continue;
        }
        let snap = |point: Vec2| {
            let side = (point / size).round() * size;
            Vec2::select((point - side).abs().cmple(Vec2::splat(SNAP)), side, point) / size
        };
        let points = Vec::from_iter(object.points().into_iter().map(snap));
        if points.iter().any(|point| point.abs().max_element() > MAX_SPREAD) {
            return node.fail(format_args!(
                "a collision shape may reach at most {MAX_SPREAD} times its tile's size"
            ));
        }
        count += points.len();
        if count > MAX_POINTS {
            return node.fail(format_args!(
                "a tile's collision shapes may have at most {MAX_POINTS} points"
            ));
        }
        let is_closed = !matches!(object.shape, ObjectShape::Polyline(_));
        // A stray click in the editor leaves a rectangle of no size.
        if object.size != Vec2::ZERO {
            outlines.push(Outline::new(points, is_closed, object.properties.one_way()));
        }
    }
    Ok((!outlines.is_empty()).then(|| Collider::of(outlines)))
}

/// The image of a tileset, a tile or an image layer, with the size that the file states.
pub(super) fn image(
    owner: &Node,
    path: &str,
    files: &mut Files,
) -> Read<Option<(Picture, Option<Vec2>)>> {
    let (node, [source, width, height, key]) = match owner.is_xml() {
        true => (owner.child("image")?, ["source", "width", "height", "trans"]),
        false => (Some(owner.clone()), ["image", "imagewidth", "imageheight", "transparentcolor"]),
    };
    let Some(node) = node else { return Ok(None) };
    let size = Some(node.vector([width, height], 0.0)?).filter(|size| size.min_element() > 0.0);
    let key = node.color(key)?;
    let mut embed = |text: &str| -> Read<Picture> {
        Ok(files.embedded_picture(
            emberloop_import::from_base64(text).or_else(|cause| node.fail(cause))?,
            key,
        ))
    };
    let picture = match node.word(source) {
        Some(name) if is_built_in(&name) => Picture::default(),
        Some(name) => match name.strip_prefix("data:").and_then(|url| url.split_once(";base64,")) {
            Some((_, text)) => embed(text)?,
            None => files.picture(files.path(&node, path, &name)?, key),
        },
        None => match if node.is_xml() { node.child("data")? } else { None } {
            Some(data) => embed(&data.content(""))?,
            None => return Ok(None),
        },
    };
    Ok(Some((picture, size)))
}
