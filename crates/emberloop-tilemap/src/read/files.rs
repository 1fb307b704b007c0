//! The other files that a map names, and the limit on what they all may cost.

use super::node::{self, Node};
use super::{Read, images, quoted};
use crate::cells::SIDE;
use crate::object::Art;
use crate::picture::Picture;
use crate::{Level, MapLayer, Tile, TileMap, Tileset};
use emberloop_core::{Asset, Color, DecodeContext, Vec2, is_provisional, resolve_path, text};
use glam::IVec2;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const MAX_FILE_BYTES: usize = 256 << 20;
/// What one asset's cells, objects and text may come to, with a cell counted as four bytes.
const BUDGET: u64 = 1 << 30;

pub(super) struct Files<'a> {
    pub context: &'a mut DecodeContext,
    spent: u64,
    pictures: BTreeMap<(Source, Option<[u8; 4]>), Picture>,
    /// By their paths within the asset folder.
    pub tilesets: BTreeMap<String, Arc<Tileset>>,
    /// By their paths, and whether their tilesets were read.
    pub templates: BTreeMap<(String, bool), Arc<super::tiled::Template>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    /// Its path within the asset folder.
    File(String),
    Embedded(Vec<u8>),
}

pub(super) fn to_text(bytes: &[u8]) -> Read<String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("a map's file may be at most {} MiB", MAX_FILE_BYTES >> 20));
    }
    text::decode(bytes).map_err(|error| error.to_string())
}

/// A file's name, without its folders or extension.
pub(super) fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

impl<'a> Files<'a> {
    pub fn new(context: &'a mut DecodeContext) -> Self {
        let (pictures, tilesets, templates) = Default::default();
        Self { context, spent: 0, pictures, tilesets, templates }
    }

    /// The path within the asset folder of what the file at `from` calls `name`. An empty `from`
    /// stands for the asset's own file.
    pub fn resolve(&self, from: &str, name: &str) -> Read<String> {
        let from = if from.is_empty() { self.context.path() } else { from };
        resolve_path(from, name).map_err(|cause| format!("{}: {cause}", quoted(name)))
    }

    /// The same, with the place of the node that names it in any error.
    pub fn path(&self, node: &Node, from: &str, name: &str) -> Read<String> {
        self.resolve(from, name).or_else(|cause| node.fail(cause))
    }

    /// Asks for a file now, so that it comes with the others and not after them.
    pub fn request(&mut self, path: &str) -> bool {
        self.read(path).is_ok()
    }

    pub fn read(&mut self, path: &str) -> Read<Arc<[u8]>> {
        let name = self.relative(path);
        self.context.read(&name)
    }

    /// Gives what `read` makes of another file's root, if that is of this `kind`.
    pub fn parse<T>(
        &mut self,
        path: &str,
        kind: &str,
        read: impl FnOnce(&Node, &mut Self) -> Read<T>,
    ) -> Read<T> {
        let outcome = self.read(path).and_then(|bytes| {
            if path == self.context.path() {
                return Err("the file includes itself".into());
            }
            self.spend(bytes.len() as u64)?;
            node::parse(&to_text(&bytes)?, |root| match &*root.kind() {
                found if found == kind || found.is_empty() => read(root, self),
                found => Err(format!("this should be a {kind}, but is a {}", quoted(found))),
            })
        });
        outcome.map_err(|cause| format!("{path}: {cause}"))
    }

    /// Counts memory or work that is about to be spent, in bytes.
    pub fn spend(&mut self, bytes: u64) -> Read<()> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > BUDGET {
            return Err(format!(
                "one asset's layers and objects may come to at most {} MiB, at 4 bytes a cell",
                BUDGET >> 20
            ));
        }
        Ok(())
    }

    /// Counts a block of cells. They are stored in whole chunks, however thin it is.
    pub fn spend_cells(&mut self, size: IVec2) -> Read<()> {
        self.spend(4 * size.max(IVec2::splat(SIDE / 2)).as_dvec2().element_product() as u64)
    }

    /// The image at a path within the asset folder, in which `key` is transparent.
    pub fn picture(&mut self, path: String, key: Option<Color>) -> Picture {
        if key.is_some() || !images::is_plain(&path) {
            self.request(&path);
        }
        self.pictures.entry((Source::File(path), key.map(Color::to_rgba8))).or_default().clone()
    }

    pub fn embedded_picture(&mut self, bytes: Vec<u8>, key: Option<Color>) -> Picture {
        self.pictures
            .entry((Source::Embedded(bytes), key.map(Color::to_rgba8)))
            .or_default()
            .clone()
    }

    /// Loads every image. One that fails is an error if the levels show it, and else a warning.
    pub fn load_pictures(mut self, levels: &[Level]) -> Read<()> {
        let mut shown = BTreeSet::new();
        levels.iter().for_each(|level| add_shown_pictures(&level.map, &mut shown));
        let mut outcome = Ok(());
        for ((source, key), picture) in std::mem::take(&mut self.pictures) {
            let is_shown = shown.contains(&picture.identity());
            let (name, bytes) = match source {
                // As assets of their own, images are shared between maps, and reloaded alone.
                Source::File(path) if key.is_none() && images::is_plain(&path) => {
                    let name = self.relative(&path);
                    picture.bind(if is_shown {
                        self.context.require(&name)
                    } else {
                        self.context.load(&name)
                    });
                    continue;
                }
                Source::File(path) => (path.clone(), self.read(&path)),
                Source::Embedded(bytes) => ("an embedded image".into(), Ok(bytes.into())),
            };
            match bytes.and_then(|bytes| images::decode(&bytes, key, self.context)) {
                Ok(image) => {
                    self.spend(4 * u64::from(image.width()) * u64::from(image.height()))?;
                    picture.bind(Asset::from_value(image));
                }
                // The rest go on, since a browser is asked for all of them at once.
                Err(cause) if is_shown => {
                    outcome = outcome.and(Err(format!("cannot load {name}: {cause}")))
                }
                Err(cause) => self.context.warn(format!("cannot load {name}: {cause}")),
            }
        }
        outcome
    }

    /// The size of an image whose map does not state it.
    pub fn measure(&mut self, path: &str) -> Option<Vec2> {
        let bytes = self.read(path).ok()?;
        let size = images::decode(&bytes, None, self.context).ok()?.size();
        self.spend(4 * size.element_product() as u64).ok().map(|()| size)
    }

    /// Stops a reading whose outcome would be thrown away, before it comes to the costly part.
    pub fn wait(&self) -> Read<()> {
        if is_provisional(self.context) {
            Err("its files have not been read".into())
        } else {
            Ok(())
        }
    }

    /// A path within the asset folder, as the asset's own file would name it.
    fn relative(&self, path: &str) -> String {
        "../".repeat(self.context.path().matches('/').count()) + path
    }
}

fn add_shown_pictures(map: &TileMap, shown: &mut BTreeSet<usize>) {
    let mut add = |tileset: &Tileset, index: u32| {
        let frames = tileset.tiles.get(&index).into_iter().flat_map(|data| &data.animation);
        for index in frames.map(|(index, _)| *index).chain([index]) {
            let own = tileset.tiles.get(&index).and_then(|data| data.picture.as_ref());
            shown.extend(tileset.sheet.as_ref().or(own).map(Picture::identity));
        }
    };
    let tilesets = &map.data().tilesets;
    let layers = || map.layers().iter().filter(|layer| layer.visible);
    let mut ids = BTreeSet::new();
    for layer in layers() {
        let range = layer.tile_range();
        match Vec::from_iter(tilesets.between(range).take(2))[..] {
            // One sheet needs no look at the cells.
            [only] if only.sheet.is_some() && layer.loose.extent.is_empty() => add(only, 0),
            _ => layer.tiles().for_each(|(_, tile)| _ = ids.insert(tile.id())),
        }
    }
    ids.into_iter()
        .filter_map(|id| tilesets.find(Tile::from(id)))
        .for_each(|(tileset, index)| add(tileset, index));
    for object in layers().flat_map(MapLayer::objects) {
        if let Some(Art::Tile { tileset, index, .. }) = &object.art {
            add(tileset, *index);
        }
    }
    shown.extend(
        layers().filter_map(|layer| layer.image.as_ref()).map(|image| image.picture.identity()),
    );
}
