//! Tiled's maps, in XML and JSON.

mod data;
mod layers;
mod objects;
mod properties;
mod tileset;
mod world;

pub(super) use objects::Template;
pub(super) use world::world;

use super::Read;
use super::files::Files;
use super::node::Node;
use crate::cells::{Area, MAX_CELL};
use crate::map::Data;
use crate::tileset::Tilesets;
use crate::{GridLayout, Level, Stagger, TileGrid, TileMap};
use emberloop_core::{Vec2, vec2};
use glam::{IVec2, ivec2};

/// The widest and highest tile, in pixels.
const MAX_TILE: i64 = 16_384;
const LAYERS: &[&str] = &["layer", "objectgroup", "imagelayer", "group"];

/// What every part of one map needs to know.
struct Reader<'a, 'b> {
    files: &'a mut Files<'b>,
    /// The file being read, for the names in it.
    path: &'a str,
    /// Where the map is in its world.
    position: Vec2,
    grid: TileGrid,
    tilesets: Tilesets,
    is_infinite: bool,
}

/// Reads the map in the file at `path`, and moves it to `position`.
pub(super) fn level(
    root: &Node,
    name: String,
    path: &str,
    position: Vec2,
    files: &mut Files,
) -> Read<Level> {
    let is_infinite = root.flag("infinite", false)?;
    let size = match is_infinite {
        true => ivec2(side(root, "width", Some(0))?, side(root, "height", Some(0))?),
        false => data::size(root)?,
    };
    let mut grid = grid(root)?;
    grid.origin = position;
    if grid.layout == GridLayout::Isometric {
        grid.origin.x += size.y as f32 * grid.cell_size.x / 2.0;
    }
    survey(root, path, files, !is_infinite, &mut 0)?;
    let tilesets = tileset::list(root.list(&["tileset"], "tilesets")?, path, files)?;
    files.wait()?;
    let properties = properties::of(root, path, files)?;
    let mut reader = Reader { files, path, position, grid, tilesets, is_infinite };
    let (mut layers, filled) = reader.layers(root)?;

    let orders = [
        ("right-down", [false, false]),
        ("right-up", [false, true]),
        ("left-down", [true, false]),
        ("left-up", [true, true]),
    ];
    let backward = if grid.has_rows() { root.choice("renderorder", &orders)? } else { [false; 2] };
    let parallax_origin = position + root.vector(["parallaxoriginx", "parallaxoriginy"], 0.0)?;
    layers
        .iter_mut()
        .for_each(|layer| (layer.backward, layer.parallax_origin) = (backward, parallax_origin));

    let area =
        if is_infinite && !filled.is_empty() { filled } else { Area::new(IVec2::ZERO, size) };
    let (background, class) = (root.color("backgroundcolor")?, root.string("class"));
    let mut data = Data {
        background,
        class,
        properties,
        tilesets: reader.tilesets,
        layers,
        ..Data::new(grid, area)
    };
    data.arrange();
    Ok(Level {
        name,
        world: String::new(),
        depth: 0,
        position,
        neighbors: Vec::new(),
        map: TileMap::of(data),
    })
}

fn side(node: &Node, name: &str, usual: Option<i32>) -> Read<i32> {
    Ok(node.int(name, 0..=MAX_CELL.into(), usual.map(i64::from))? as i32)
}

fn tile_size(node: &Node, least: i64) -> Read<Vec2> {
    let side = |name| node.int(name, least..=MAX_TILE, (least == 0).then_some(0));
    Ok(vec2(side("tilewidth")? as f32, side("tileheight")? as f32))
}

fn grid(root: &Node) -> Read<TileGrid> {
    let stagger = || -> Read<Stagger> {
        let rows = [Stagger::OddRows, Stagger::EvenRows];
        let both = root.choice(
            "staggeraxis",
            &[("y", rows), ("x", [Stagger::OddColumns, Stagger::EvenColumns])],
        )?;
        root.choice("staggerindex", &[("odd", both[0]), ("even", both[1])])
    };
    let hex_side = root.int("hexsidelength", -MAX_TILE..=MAX_TILE, Some(0))? as f32;
    let layouts = [
        ("orthogonal", GridLayout::Orthogonal),
        ("isometric", GridLayout::Isometric),
        ("oblique", GridLayout::Oblique(root.vector(["skewx", "skewy"], 0.0)?)),
        ("staggered", GridLayout::Staggered(stagger()?)),
        ("hexagonal", GridLayout::Hexagonal(stagger()?, hex_side)),
    ];
    let grid = TileGrid::new(root.choice("orientation", &layouts)?, tile_size(root, 1)?);
    if grid.is_valid() {
        Ok(grid)
    } else {
        root.fail("its skew or hexagon side leaves its cells no area")
    }
}

/// Asks for every tileset and template at once, since the asset is read again for each round.
/// Layers that are too large together are refused here, before any is unpacked.
fn survey(
    node: &Node,
    path: &str,
    files: &mut Files,
    is_finite: bool,
    count: &mut u32,
) -> Read<()> {
    let mut request = |nodes: &mut dyn Iterator<Item = Read<Node>>, name| -> Read<()> {
        for node in nodes {
            let node = node?;
            if let Some(name) = node.word(name).filter(|name| !tileset::is_built_in(name)) {
                files.request(&files.path(&node, path, &name)?);
            }
        }
        Ok(())
    };
    request(&mut node.list(&["tileset"], "tilesets")?, "source")?;
    request(&mut node.list(&["object"], "objects")?, "template")?;
    for layer in node.list(LAYERS, "layers")? {
        let layer = layer?;
        *count += 1;
        if *count > super::MAX_LAYERS {
            return layer.fail(format_args!("a map may have at most {} layers", super::MAX_LAYERS));
        }
        if is_finite && ["layer", "tilelayer"].contains(&&*layer.kind()) {
            files.spend_cells(data::size(&layer)?).or_else(|cause| layer.fail(cause))?;
        }
        survey(&layer, path, files, is_finite, count)?;
    }
    Ok(())
}

/// Tiled 1.9 alone called it `class`.
fn class(node: &Node) -> String {
    node.word("class").or_else(|| node.word("type")).unwrap_or_default().into()
}
