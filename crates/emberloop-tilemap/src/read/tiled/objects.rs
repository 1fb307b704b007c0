//! Objects and their templates.

use super::{Reader, class, properties, tileset};
use crate::object::{Art, TextStyle};
use crate::read::files::Files;
use crate::read::node::Node;
use crate::read::{Read, quoted};
use crate::tileset::Tilesets;
use crate::{GridLayout, MapObject, ObjectShape, Properties, Tile, TileGrid};
use emberloop_canvas::{Font, TextAlign};
use emberloop_core::{Color, Vec2, vec2};
use emberloop_shape::error::MAX_LENGTH;
use std::sync::Arc;

/// About what an object takes besides its text and points, in bytes.
const OBJECT_BYTES: usize = 400;

/// An object as its file has it. What it leaves out, a template may give.
#[derive(Clone, Default)]
struct Written {
    name: String,
    class: String,
    position: Vec2,
    size: Option<Vec2>,
    degrees: Option<f32>,
    opacity: Option<f32>,
    visible: Option<bool>,
    tile: Tile,
    shape: Option<(ObjectShape, Option<Art>)>,
    properties: Properties,
}

#[derive(Default)]
pub(in crate::read) struct Template {
    object: Written,
    tilesets: Tilesets,
}

impl Written {
    fn read(node: &Node, path: &str, files: &Files) -> Read<Self> {
        let optional = |name| node.has(name).then(|| node.float(name, 0.0)).transpose();
        Ok(Self {
            name: node.string("name"),
            class: class(node),
            position: node.vector(["x", "y"], 0.0)?,
            size: Some(node.vector(["width", "height"], 0.0)?).filter(|size| *size != Vec2::ZERO),
            degrees: optional("rotation")?,
            opacity: optional("opacity")?,
            visible: node.has("visible").then(|| node.flag("visible", true)).transpose()?,
            tile: (node.int("gid", i32::MIN.into()..=u32::MAX.into(), Some(0))? as u32).into(),
            shape: shape(node)?,
            properties: properties::of(node, path, files)?,
        })
    }

    fn based_on(self, base: &Self) -> Self {
        let or = |own: String, other: &String| if own.is_empty() { other.clone() } else { own };
        Self {
            name: or(self.name, &base.name),
            class: or(self.class, &base.class),
            position: self.position,
            size: self.size.or(base.size),
            degrees: self.degrees.or(base.degrees),
            opacity: self.opacity.or(base.opacity),
            visible: self.visible.or(base.visible),
            tile: if self.tile.is_empty() { base.tile } else { self.tile },
            shape: self.shape.or_else(|| base.shape.clone()),
            properties: self.properties.inheriting(&base.properties),
        }
    }
}

fn shape(node: &Node) -> Read<Option<(ObjectShape, Option<Art>)>> {
    for (name, shape) in [
        ("ellipse", ObjectShape::Ellipse),
        ("capsule", ObjectShape::Capsule),
        ("point", ObjectShape::Point),
    ] {
        if if node.is_xml() { node.child(name)?.is_some() } else { node.flag(name, false)? } {
            return Ok(Some((shape, None)));
        }
    }
    let shape = points(node, "polygon")?
        .map(ObjectShape::Polygon)
        .or(points(node, "polyline")?.map(ObjectShape::Polyline));
    let Some(text) = node.child("text")? else { return Ok(shape.map(|shape| (shape, None))) };
    let font = Font::new(text.float("pixelsize", 16.0)?).family(&emberloop_core::text::brief(
        &text.text("fontfamily").unwrap_or("sans-serif".into()),
    ));
    let font = if text.flag("bold", false)? { font.bold() } else { font };
    let aligns = [
        ("left", TextAlign::Left),
        ("justify", TextAlign::Left),
        ("center", TextAlign::Center),
        ("right", TextAlign::Right),
    ];
    let style = TextStyle {
        font: if text.flag("italic", false)? { font.italic() } else { font },
        color: text.color("color")?.unwrap_or(Color::BLACK),
        align: text.choice("halign", &aligns)?,
        height: text.choice("valign", &[("top", 0.0), ("center", 0.5), ("bottom", 1.0)])?,
        wraps: text.flag("wrap", false)?,
    };
    Ok(Some((ObjectShape::Text(text.content("text").into()), Some(Art::Text(Box::new(style))))))
}

fn points(object: &Node, name: &str) -> Read<Option<Vec<Vec2>>> {
    if object.json(name).is_some() {
        return object
            .objects(name)?
            .map(|point| point?.vector(["x", "y"], 0.0))
            .collect::<Read<_>>()
            .map(Some);
    }
    let Some(node) = object.child(name)? else { return Ok(None) };
    let point = |pair: &str| {
        let number =
            |text: &str| text.parse().ok().filter(|number: &f32| number.abs() <= MAX_LENGTH);
        let point = pair.split_once(',').and_then(|(x, y)| Some(vec2(number(x)?, number(y)?)));
        point.map_or_else(
            || node.fail(format_args!("{} is not a point such as 16,-8", quoted(pair))),
            Ok,
        )
    };
    node.string("points").split_whitespace().map(point).collect::<Read<_>>().map(Some)
}

/// An object without its tile, still in the editor's coordinates.
fn bare(written: Written) -> MapObject {
    let (shape, art) = written.shape.unwrap_or_default();
    let mut object = MapObject {
        name: written.name,
        class: written.class,
        position: written.position,
        size: written.size.unwrap_or_default(),
        rotation: written.degrees.unwrap_or(0.0).to_radians(),
        visible: written.visible.unwrap_or(true),
        opacity: written.opacity.unwrap_or(1.0).clamp(0.0, 1.0),
        properties: written.properties,
        art,
        ..MapObject::default()
    };
    object.set_shape(shape);
    object
}

/// Takes an object from the editor's coordinates on a grid to pixels.
pub(super) fn project(object: &mut MapObject, grid: &TileGrid) {
    let unit = match grid.layout {
        // It measures along both of its axes in tile heights.
        GridLayout::Isometric => Vec2::splat(grid.cell_size.y),
        GridLayout::Oblique(_) => grid.cell_size,
        _ => return object.position += grid.origin,
    };
    let slant = |point: Vec2| grid.in_pixels(point / unit);
    if object.art.is_none() && object.shape != ObjectShape::Point {
        let upright = MapObject { position: Vec2::ZERO, rotation: 0.0, ..object.clone() };
        let points = upright.points().into_iter().map(slant).collect();
        let is_line = matches!(object.shape, ObjectShape::Polyline(_));
        object.set_shape(if is_line {
            ObjectShape::Polyline(points)
        } else {
            ObjectShape::Polygon(points)
        });
    }
    object.position = grid.origin + slant(object.position);
}

impl Reader<'_, '_> {
    /// An object of a layer with this grid, after the y that the editor sorts it by.
    pub(super) fn object(&mut self, node: &Node, grid: &TileGrid) -> Read<(f32, MapObject)> {
        let own = Written::read(node, self.path, self.files)?;
        let template = template_of(node, self.path, true, self.files)?;
        let tilesets = if own.tile.is_empty() { &template.tilesets } else { &self.tilesets };
        let written = own.based_on(&template.object);
        let (tile, y) = (written.tile, written.position.y);
        let mut object = bare(written);
        object.id = node.string("id");

        if !tile.is_empty() {
            let Some((tileset, index)) = tilesets.find(tile) else {
                return node
                    .fail(format_args!("the tile {} is in none of the map's tilesets", tile.id()));
            };
            let in_map = self.tilesets.0.iter().find(|(_, known)| Arc::ptr_eq(known, tileset));
            object.tile = tile.with_id(in_map.map_or(0, |(first, _)| first + index));
            object.size =
                Vec2::select(object.size.cmpeq(Vec2::ZERO), tileset.size_of(index), object.size);
            let usual = vec2(if grid.layout == GridLayout::Isometric { 0.5 } else { 0.0 }, 1.0);
            object.corner = -tileset.alignment.unwrap_or(usual) * object.size;
            if let Some(data) = tileset.tiles.get(&index) {
                object.properties = object.properties.inheriting(&data.properties);
                if object.class.is_empty() {
                    object.class.clone_from(&data.class);
                }
            }
            object.art = Some(Art::Tile {
                tileset: tileset.clone(),
                index,
                is_hexagonal: grid.is_hexagonal(),
            });
        }
        project(&mut object, grid);
        spend(&object, self.files).or_else(|cause| node.fail(cause))?;
        Ok((y, object))
    }
}

/// One of a tile's collision shapes, still in the editor's coordinates.
pub(super) fn collision_shape(node: &Node, path: &str, files: &mut Files) -> Read<MapObject> {
    // The template's tileset could be the one that is being read.
    let template = template_of(node, path, false, files)?;
    let object = bare(Written::read(node, path, files)?.based_on(&template.object));
    spend(&object, files).or_else(|cause| node.fail(cause))?;
    Ok(object)
}

fn spend(object: &MapObject, files: &mut Files) -> Read<()> {
    let contents = match &object.shape {
        ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => size_of_val(&points[..]),
        ObjectShape::Text(text) => text.len(),
        _ => 0,
    };
    files.spend((OBJECT_BYTES + object.name.len() + object.class.len() + contents) as u64)
}

/// The template of an object in the file at `from`, or an empty one.
fn template_of(
    node: &Node,
    from: &str,
    with_tileset: bool,
    files: &mut Files,
) -> Read<Arc<Template>> {
    let Some(name) = node.word("template") else { return Ok(Arc::default()) };
    let key = (files.path(node, from, &name)?, with_tileset);
    if let Some(known) = files.templates.get(&key) {
        return Ok(known.clone());
    }
    let path = &key.0;
    let template = files.parse(path, "template", |root, files| {
        let Some(object) = root.child("object")? else {
            return root.fail("the template has no object");
        };
        if object.has("template") {
            return object.fail("a template cannot include another, or itself");
        }
        let tileset = root.child("tileset")?.filter(|_| with_tileset);
        let tilesets = tileset::list(tileset.into_iter().map(Ok), path, files)?;
        Ok(Template { object: Written::read(&object, path, files)?, tilesets })
    });
    let template = template.or_else(|cause| node.fail(cause))?;
    Ok(files.templates.entry(key).or_insert(Arc::new(template)).clone())
}
