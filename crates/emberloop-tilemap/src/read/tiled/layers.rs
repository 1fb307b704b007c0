//! Layers, with their groups flattened into them.

use super::{LAYERS, Reader, properties, tileset};
use crate::cells::Area;
use crate::layer::{Backdrop, Label, Objects};
use crate::read::node::Node;
use crate::read::{Read, quoted};
use crate::{LayerKind, MapLayer};
use emberloop_canvas::Composite;
use emberloop_core::{Color, Vec2};
use std::sync::Arc;

impl Reader<'_, '_> {
    /// The map's layers from the bottom, and the area that any chunks cover.
    pub(super) fn layers(&mut self, root: &Node) -> Read<(Vec<MapLayer>, Area)> {
        let mut found = Default::default();
        let outermost = MapLayer::new(Label::new(LayerKind::Tiles, String::new()), self.grid);
        self.add_layers(root, &outermost, &[], &mut found)?;
        Ok(found)
    }

    fn add_layers(
        &mut self,
        parent: &Node,
        group: &MapLayer,
        groups: &[Arc<str>],
        found: &mut (Vec<MapLayer>, Area),
    ) -> Read<()> {
        for node in parent.list(LAYERS, "layers")? {
            let node = node?;
            let kind = match &*node.kind() {
                "layer" | "tilelayer" | "group" => LayerKind::Tiles,
                "objectgroup" => LayerKind::Objects,
                "imagelayer" => LayerKind::Image,
                _ => return node.mismatch("type", "tilelayer, objectgroup, imagelayer or group"),
            };
            let mut layer = self.empty_layer(&node, kind, group, groups)?;
            if node.kind() == "group" {
                self.add_layers(&node, &layer, &[groups, &[layer.name().into()]].concat(), found)?;
                continue;
            }
            self.fill(&node, &mut layer, &mut found.1)
                .map_err(|cause| format!("the layer {}: {cause}", quoted(layer.name())))?;
            found.0.push(layer);
        }
        Ok(())
    }

    fn empty_layer(
        &mut self,
        node: &Node,
        kind: LayerKind,
        group: &MapLayer,
        groups: &[Arc<str>],
    ) -> Read<MapLayer> {
        let properties =
            properties::of(node, self.path, self.files)?.inheriting(group.properties());
        let label = Label {
            class: node.string("class"),
            groups: groups.into(),
            properties,
            ..Label::new(kind, node.string("name"))
        };
        // An image layer once had its offset in `x` and `y`.
        let is_old = kind == LayerKind::Image && !node.has("offsetx") && !node.has("offsety");
        let mut grid = group.grid;
        grid.origin +=
            node.vector(if is_old { ["x", "y"] } else { ["offsetx", "offsety"] }, 0.0)?;
        // Tiled ignores a tint that has no `#`.
        let own = node.color("tintcolor")?.filter(|_| node.string("tintcolor").starts_with('#'));
        let (own, outer) = (own.unwrap_or(Color::WHITE), group.tint);
        let blend = match node.word("mode").as_deref() {
            None | Some("normal") => Composite::SourceOver,
            Some("add") => Composite::Lighter,
            Some(name) => match Composite::all().find(|blend| blend.name() == name) {
                Some(blend) => blend,
                None => return node.mismatch("mode", "one of Tiled's blend modes"),
            },
        };
        Ok(MapLayer {
            visible: group.visible && node.flag("visible", true)?,
            opacity: group.opacity * node.float("opacity", 1.0)?.clamp(0.0, 1.0),
            tint: Color::rgba(own.r * outer.r, own.g * outer.g, own.b * outer.b, own.a * outer.a),
            parallax: group.parallax * node.vector(["parallaxx", "parallaxy"], 1.0)?,
            blend,
            ..MapLayer::new(label, grid)
        })
    }

    fn fill(&mut self, node: &Node, layer: &mut MapLayer, covered: &mut Area) -> Read<()> {
        match layer.kind() {
            LayerKind::Objects => {
                let mut objects = Vec::new();
                for object in node.list(&["object"], "objects")? {
                    objects.push(self.object(&object?, &layer.grid)?);
                }
                if node.choice("draworder", &[("topdown", true), ("index", false)])? {
                    objects.sort_by(|a, b| a.0.total_cmp(&b.0));
                }
                layer.objects =
                    Objects::new(objects.into_iter().map(|(_, object)| object).collect());
            }
            LayerKind::Image => {
                let repeats = [node.flag("repeatx", false)?, node.flag("repeaty", false)?];
                let position = self.position + layer.grid.origin - self.grid.origin;
                let image = tileset::image(node, self.path, self.files)?;
                layer.image = image.map(|(picture, _)| Backdrop {
                    picture,
                    part: None,
                    position,
                    scale: Vec2::ONE,
                    repeats,
                    is_exported_unplaced: false,
                });
            }
            _ => {
                let area;
                (layer.tiles, area) = self.tiles(node)?;
                *covered = covered.union(area);
                let highest = layer.tile_range().map(|(_, highest)| highest).unwrap_or_default();
                if let Some((tileset, _)) =
                    self.tilesets.find(highest).filter(|(tileset, index)| tileset.lacks(*index))
                {
                    let (layer, id, tileset) =
                        (quoted(layer.name()), highest.id(), quoted(tileset.name()));
                    self.files.context.warn(format!(
                        "the layer {layer} has the tile {id}, which its tileset {tileset} lacks"
                    ));
                }
            }
        }
        Ok(())
    }
}
