//! Drawing tile objects and text.

use super::painter::Painter;
use crate::object::{Art, TextStyle};
use crate::tileset::Placement;
use crate::{MapLayer, MapObject, ObjectShape};
use emberloop_canvas::{Canvas, TextAlign, TextBaseline};
use emberloop_core::{Color, Rect, Vec2};

/// A rectangle round all that an object may draw or make solid.
pub(crate) fn reach_of(object: &MapObject) -> Rect {
    let spread = object.collider().map_or(1.0, |collider| collider.spread());
    object.bounds().inflate((spread - 1.0) * object.size.max_element())
}

pub(super) fn draw(layer: &MapLayer, indices: &[u32], canvas: &mut Canvas, time: f64) {
    for object in indices
        .iter()
        .map(|&index| &layer.objects()[index as usize])
        .filter(|object| object.visible)
    {
        let tint = layer.tint.fade(object.opacity);
        match (&object.art, &object.shape) {
            (Some(Art::Tile { tileset, index, .. }), _) => {
                let source = tileset.source(tileset.shown(*index, time));
                let Some(((image, source), placement)) = source.zip(object.placement()) else {
                    continue;
                };
                let turn = Vec2::from_angle(object.rotation);
                let [center, across, down] = [placement.center, placement.across, placement.down]
                    .map(|way| turn.rotate(way));
                Painter::new(canvas, object.position).draw(
                    image,
                    source,
                    Placement { center, across, down },
                    tint,
                );
            }
            (Some(Art::Text(style)), ObjectShape::Text(text)) => canvas.isolated(|canvas| {
                canvas.transform(object.transform());
                draw_text(text, style, object.frame(), tint, canvas);
            }),
            _ => {}
        }
    }
}

fn draw_text(text: &str, style: &TextStyle, frame: Rect, tint: Color, canvas: &mut Canvas) {
    let Color { r, g, b, a } = style.color;
    canvas.set_fill_style(Color::rgba(r * tint.r, g * tint.g, b * tint.b, a * tint.a));
    canvas.set_font(style.font.clone());
    canvas.set_text_align(style.align);
    canvas.set_text_baseline(TextBaseline::Middle);
    let lines =
        if style.wraps { canvas.wrap_text(text, frame.width) } else { text.lines().collect() };
    let step = style.font.size() * 1.2;
    let top = frame.y + (frame.height - step * lines.len() as f32) * style.height;
    let x = match style.align {
        TextAlign::Center => frame.center().x,
        TextAlign::Right => frame.right(),
        _ => frame.x,
    };
    for (row, line) in lines.into_iter().enumerate() {
        canvas.fill_text(line, x, top + step * (row as f32 + 0.5));
    }
}
