//! A map as its editor would export it to a picture.

use crate::{FileKind, ObjectShape, TileMap};
use emberloop_core::Vec2;

/// With no parallax or text, and in the editor's order. Only LDtk exports a background colour.
pub fn as_exported(map: &TileMap, kind: Option<FileKind>) -> TileMap {
    let mut map = map.clone();
    map.set_background(map.background().filter(|_| kind == Some(FileKind::Ldtk)));
    let corner = map.bounds().position();
    for layer in map.layers_mut() {
        (layer.parallax, layer.z, layer.y_sort) = (Vec2::ONE, 0.0, false);
        layer.take_objects(|object| matches!(object.shape, ObjectShape::Text(_)));
        if let Some(image) = layer.image.as_mut().filter(|image| image.is_exported_unplaced) {
            (image.position, image.scale) = (corner, Vec2::ONE);
        }
    }
    map
}
