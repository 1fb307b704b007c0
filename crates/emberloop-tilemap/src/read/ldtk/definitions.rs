//! What a project's levels share.

use crate::read::Read;
use crate::read::files::Files;
use crate::read::node::Node;
use crate::tileset::Tilesets;
use crate::{Property, Tile, Tileset};
use emberloop_core::{Color, Vec2};
use emberloop_sprite::Fit;
use std::collections::BTreeMap;
use std::sync::Arc;

const MAX_SIDE: i64 = 16_384;
const MAX_ID: u32 = (1 << 28) - 1;

/// Each table is by the editor's `uid`.
#[derive(Default)]
pub(super) struct Definitions {
    pub tilesets: Tilesets,
    pub sheets: BTreeMap<String, Sheet>,
    pub layers: BTreeMap<String, LayerDefinition>,
    /// Whether the project exports pictures of its levels, in a version that misplaces backgrounds.
    pub exports_unplaced: bool,
    pub fits: BTreeMap<String, Fit>,
}

pub(super) struct Sheet {
    pub tileset: Arc<Tileset>,
    pub has_file: bool,
    first: u32,
}

#[derive(Clone, Default)]
pub(super) struct LayerDefinition {
    /// 0 scrolls with the level.
    pub parallax: Vec2,
    pub shrinks: bool,
    pub pivot: Vec2,
    pub legend: Arc<BTreeMap<u32, (String, Color)>>,
}

impl Sheet {
    /// The tile whose top left corner is at this pixel of the image.
    pub fn tile_at(&self, pixel: Vec2) -> Tile {
        let Tileset { margin, spacing, tile_size, stated_counts, .. } = *self.tileset;
        let counts = stated_counts.unwrap_or_default();
        let cell = ((pixel - margin) / (tile_size + spacing)).round();
        match cell.cmpge(Vec2::ZERO).all() && cell.cmplt(counts).all() {
            true => Tile::from(self.first + cell.y as u32 * counts.x as u32 + cell.x as u32),
            false => Tile::EMPTY,
        }
    }
}

impl Definitions {
    pub fn read(root: &Node, files: &mut Files) -> Read<Self> {
        let Some(definitions) = root.child("defs")? else {
            return root.mismatch("defs", "an object");
        };
        let (mut all, mut first) = (Self::default(), 1);
        for node in definitions.objects("tilesets")? {
            let node = node?;
            let tileset = Arc::new(tileset(&node, files)?);
            let counts = tileset.stated_counts.unwrap_or_default();
            Arc::make_mut(&mut all.tilesets.0).push((first, tileset.clone()));
            let has_file = node.word("relPath").is_some();
            all.sheets.insert(node.string("uid"), Sheet { tileset, has_file, first });
            first += (counts.x as u32 * counts.y as u32).max(1);
            if first > MAX_ID {
                return node
                    .fail(format_args!("the tilesets may have at most {MAX_ID} tiles in all"));
            }
        }
        for node in definitions.objects("layers")? {
            let node = node?;
            let mut legend = BTreeMap::new();
            for (index, entry) in (1..).zip(node.objects("intGridValues")?) {
                let entry = entry?;
                let value = entry.int("value", 0..=u32::MAX.into(), Some(index))? as u32;
                legend.insert(
                    value,
                    (entry.string("identifier"), entry.color("color")?.unwrap_or(Color::BLACK)),
                );
            }
            let layer = LayerDefinition {
                parallax: node.vector(["parallaxFactorX", "parallaxFactorY"], 0.0)?,
                shrinks: node.flag("parallaxScaling", true)?,
                pivot: node.vector(["tilePivotX", "tilePivotY"], 0.0)?.clamp(Vec2::ZERO, Vec2::ONE),
                legend: Arc::new(legend),
            };
            all.layers.insert(node.string("uid"), layer);
        }
        for node in definitions.objects("entities")? {
            let node = node?;
            let fit = match node.text("tileRenderMode").as_deref() {
                Some("FitInside") => Fit::Contain,
                Some("Cover") => Fit::Cover,
                Some("FullSizeCropped" | "FullSizeUncropped" | "Crop") => Fit::Center,
                _ => Fit::Stretch,
            };
            all.fits.insert(node.string("uid"), fit);
        }
        let version = Vec::from_iter(
            root.string("jsonVersion").split('.').map_while(|part| part.parse::<u32>().ok()),
        );
        let mode = root.string("imageExportMode");
        all.exports_unplaced =
            version[..] >= [1, 3][..] && ["OneImagePerLevel", "LayersAndLevels"].contains(&&*mode);
        Ok(all)
    }
}

fn tileset(node: &Node, files: &mut Files) -> Read<Tileset> {
    // The editor's own icons have no path, and cannot be had.
    let path = node.word("relPath").map(|name| files.path(node, "", &name)).transpose()?;
    let mut tileset = Tileset {
        name: node.string("identifier"),
        sheet: Some(path.map(|path| files.picture(path, None)).unwrap_or_default()),
        tile_size: Vec2::splat(node.int("tileGridSize", 1..=MAX_SIDE, None)? as f32),
        margin: node.int("padding", 0..=MAX_SIDE, Some(0))? as f32,
        spacing: node.int("spacing", 0..=MAX_SIDE, Some(0))? as f32,
        ..Tileset::default()
    };
    // A column or row that is only partly there counts too.
    let side = |name| node.int(name, 0..=MAX_SIDE, Some(0)).map(|side| side as f32);
    let within = Vec2::new(side("pxWid")?, side("pxHei")?) - 2.0 * tileset.margin;
    tileset.stated_counts =
        Some((within / (tileset.tile_size + tileset.spacing)).ceil().max(Vec2::ZERO));
    let mut properties = BTreeMap::<u32, Vec<_>>::new();
    for tag in node.objects("enumTags")? {
        let tag = tag?;
        let name = tag.string("enumValueId");
        for id in tag.parse::<Vec<u32>>("tileIds")?.into_iter().filter(|id| *id <= MAX_ID) {
            files.spend(200 + 2 * name.len() as u64).or_else(|cause| tag.fail(cause))?;
            properties.entry(id).or_default().push((name.clone(), Property::Bool(true)));
        }
    }
    for (id, tags) in &properties {
        tileset.tiles.entry(*id).or_default().class.clone_from(&tags[0].0);
    }
    for custom in node.objects("customData")? {
        let custom = custom?;
        let id = custom.int("tileId", 0..=MAX_ID.into(), None)? as u32;
        properties
            .entry(id)
            .or_default()
            .push(("data".into(), Property::Text(custom.string("data"))));
    }
    for (id, entries) in properties {
        tileset.tiles.entry(id).or_default().set_properties(entries.into_iter().collect());
    }
    Ok(tileset)
}
