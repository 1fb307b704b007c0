//! Maps as assets. docs/maps.md gives the rules.
//!
//! Neither editor's files are read by a crate: `tiled` reads no JSON, needs C for zstd and sets no
//! limits, and those for LDtk each take one version of its schema.

mod aseprite;
mod files;
mod images;
mod ldtk;
mod node;
mod tiled;

use crate::{Level, Levels, TileMap};
use emberloop_core::{Decode, DecodeContext, DecodeError, Successor, text};
use files::Files;
use node::Node;
use std::collections::BTreeMap;

const MAX_LEVELS: usize = 1000;
const MAX_LAYERS: u32 = 4096;
const MAX_LAYER_CELLS: u64 = 8192 * 8192;

/// A value, or the place and cause of a mistake.
type Read<T> = Result<T, String>;

/// The kinds of file that hold maps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A `.tmx` or a `.tmj`.
    TiledMap,
    /// A `.world`.
    TiledWorld,
    /// An `.ldtk`.
    Ldtk,
}

/// What a file's content says that it is, if that is a map or several.
pub fn file_kind(bytes: &[u8]) -> Option<FileKind> {
    node::parse(&files::to_text(bytes).ok()?, kind_of).ok()
}

/// Whether a file is meant for a map or several, even one with a mistake in it.
pub fn is_map(bytes: &[u8], name: &str) -> bool {
    let endings = [".tmx", ".tmj", ".tsx", ".tsj", ".world", ".ldtk", ".ldtkl"];
    endings.iter().any(|ending| name.to_lowercase().ends_with(ending)) || file_kind(bytes).is_some()
}

fn kind_of(root: &Node) -> Read<FileKind> {
    let not = |what: &str| Err(format!("this is {what}"));
    match &*root.kind() {
        "map" => Ok(FileKind::TiledMap),
        "world" => Ok(FileKind::TiledWorld),
        "tileset" => not("a Tiled tileset; load a map that uses it"),
        "template" => not("a Tiled template; load a map that uses it"),
        _ if root.has("jsonVersion") || root.has("defs") => Ok(FileKind::Ldtk),
        _ if root.has("layerInstances") => not("one level of an LDtk project; load the .ldtk file"),
        _ if root.has("layers") && root.has("tilewidth") => Ok(FileKind::TiledMap),
        _ if root.has("maps") || root.has("patterns") => Ok(FileKind::TiledWorld),
        _ => not("not a Tiled map, a Tiled world or an LDtk project"),
    }
}

/// `only_first` reads one level, and leaves it at (0, 0).
fn levels(bytes: &[u8], context: &mut DecodeContext, only_first: bool) -> Read<Vec<Level>> {
    let name = files::stem(context.path()).to_owned();
    let mut files = Files::new(context);
    let levels = node::parse(&files::to_text(bytes)?, |root| match kind_of(root)? {
        FileKind::TiledMap => {
            Ok(vec![tiled::level(root, name, "", Default::default(), &mut files)?])
        }
        FileKind::TiledWorld if only_first => {
            Err("this is a Tiled world; load it as `Levels`".into())
        }
        FileKind::TiledWorld => tiled::world(root, &mut files),
        FileKind::Ldtk => ldtk::project(root, only_first, &mut files),
    })?;
    files.load_pictures(&levels)?;
    Ok(levels)
}

impl Decode for TileMap {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let level = levels(bytes, context, true)?.pop().ok_or("the project has no levels")?;
        Ok(level.map.followed_by(Successor::new(context, |newer: &Self| Some(newer.clone()))))
    }
}

impl Decode for Levels {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let levels = levels(bytes, context, false)?;
        let mut counts = BTreeMap::new();
        let follow = |level: Level| {
            // Maps in different folders can have one name.
            let key = (level.world.clone(), level.name.clone());
            let rank = *counts.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0);
            let newer = Successor::new(context, move |newer: &Self| {
                let mut same =
                    newer.iter().filter(|level| (&level.world, &level.name) == (&key.0, &key.1));
                same.nth(rank).map(|level| level.map.clone())
            });
            Level { map: level.map.followed_by(newer), ..level }
        };
        Ok(Self(levels.into_iter().map(follow).collect()))
    }
}

fn quoted(name: &str) -> String {
    format!("{:?}", text::brief(name))
}

/// Refuses a block of cells that is too large for one layer.
fn check_cells(node: &Node, size: glam::IVec2) -> Read<()> {
    match size.as_dvec2().element_product() as u64 {
        ..=MAX_LAYER_CELLS => Ok(()),
        _ => node.fail(format_args!("{}x{} cells is over the limit of 8192x8192", size.x, size.y)),
    }
}
