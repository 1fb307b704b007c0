//! The facts of a map, or of the levels of a world or project.

use super::{Report, decimal};
use emberloop::world::{GridLayout, LayerKind, Level, Levels, MapLayer};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The facts describe the first level, and `levels` lists all.
pub(super) fn report(levels: &Levels, warnings: &[String]) -> Report {
    let (all, lines): (Vec<_>, Vec<_>) =
        levels.iter().enumerate().map(|(index, level)| describe(index, level, levels)).unzip();
    let mut facts = all.first().cloned().unwrap_or_else(|| json!({}));
    (facts["kind"], facts["warnings"]) = ("map".into(), warnings.into());
    (facts["level_count"], facts["levels"]) = (all.len().into(), all.into());
    let heading = (levels.len() != 1).then(|| format!("{} levels", levels.len()));
    (facts, heading.into_iter().chain(lines.into_iter().flatten()).collect())
}

fn describe(index: usize, Level { name, map, neighbors, .. }: &Level, levels: &Levels) -> Report {
    let layout = match map.grid().layout {
        GridLayout::Isometric => "isometric",
        GridLayout::Oblique(_) => "oblique",
        GridLayout::Staggered(_) => "staggered",
        GridLayout::Hexagonal(..) => "hexagonal",
        _ => "orthogonal",
    };
    let (size, cell, bounds) = (map.size(), map.grid().cell_size, map.bounds());
    let title = if levels.len() == 1 { "A map".into() } else { format!("Level {index}, {name:?}") };
    let mut lines = vec![format!(
        "{title}: {layout}, {}x{} cells of {}x{} px, from ({}, {})",
        size.x, size.y, cell.x, cell.y, bounds.x, bounds.y
    )];
    let mut tilesets = Vec::new();
    for (first, tileset) in map.tilesets() {
        tilesets.push(json!({ "name": tileset.name(), "first_id": first.id(), "tile_count": tileset.tile_count() }));
        lines.push(format!(
            "   tileset {:?}: {} tiles, from id {}",
            tileset.name(),
            tileset.tile_count(),
            first.id()
        ));
    }
    let (layers, layer_lines): (Vec<_>, Vec<_>) = map.layers().iter().map(describe_layer).unzip();
    lines.extend(layer_lines);
    lines.extend(
        neighbors
            .iter()
            .map(|next| format!("   neighbour {:?}: {:?}", levels[next.level].name, next.side)),
    );
    let facts = json!({
        "name": name, "orientation": layout, "width": size.x, "height": size.y,
        "tile_width": decimal(cell.x), "tile_height": decimal(cell.y),
        "bounds": ([bounds.x, bounds.y, bounds.width, bounds.height].map(decimal)),
        "tilesets": tilesets, "layers": layers, "object_count": map.objects().count(),
        "neighbors": Vec::from_iter(neighbors.iter().map(|next| next.level)),
    });
    (facts, lines)
}

fn describe_layer(layer: &MapLayer) -> (Value, String) {
    let name =
        Vec::from_iter(layer.groups().chain([layer.name()]).map(emberloop_core::text::brief))
            .join("/");
    let (tiles, values) = (layer.tiles().count(), layer.values().count());
    let mut classes = BTreeMap::<&str, usize>::new();
    layer.objects().iter().for_each(|object| *classes.entry(&object.class).or_default() += 1);
    let named = Vec::from_iter(
        classes
            .iter()
            .filter(|(class, _)| !class.is_empty())
            .map(|(class, count)| format!(", {count} {class:?}")),
    );
    let (kind, contents) = match layer.kind() {
        LayerKind::IntGrid => ("intgrid", format!("{values} values and {tiles} tiles")),
        LayerKind::Objects => {
            ("objects", format!("{} objects{}", layer.objects().len(), named.concat()))
        }
        LayerKind::Image => ("image", "an image".into()),
        _ => ("tiles", format!("{tiles} tiles")),
    };
    let facts = json!({
        "name": name, "kind": kind, "visible": layer.visible, "z": decimal(layer.z),
        "tiles": tiles, "values": values, "objects": layer.objects().len(), "classes": classes,
    });
    let hidden = if layer.visible { "" } else { ", hidden" };
    (facts, format!("   layer {name:?} at z {}{hidden}: {contents}", layer.z))
}
