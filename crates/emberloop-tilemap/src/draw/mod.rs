//! Drawing what is in view. A map is listed as parts, which a world sorts among its objects.

mod objects;
mod painter;
mod tiles;

pub(crate) use objects::reach_of;

use crate::layer::Backdrop;
use crate::tileset::Placement;
use crate::{LayerKind, MapLayer, TileMap};
use emberloop_canvas::{Canvas, Composite};
use emberloop_core::{Frame, Rect, Vec2, vec2};
use glam::IVec2;
use painter::Painter;

/// Something of a map that has its own place in the drawing order. Equals sort as they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Part {
    /// The background has none.
    layer: Option<u32>,
    what: What,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum What {
    All,
    Cell { y: i32, x: i32 },
    Object(u32),
}

/// Gives each part that may show, with its z, and with its y if it is sorted by that.
pub fn list(
    map: &TileMap,
    canvas: &mut Canvas,
    frame: &Frame,
    mut found: impl FnMut(f32, Option<f32>, Part),
) {
    let data = map.data();
    if data.background.is_some() {
        let lowest = data.layers.iter().map(|layer| layer.z).fold(-1.0, f32::min);
        found(lowest, None, Part { layer: None, what: What::All });
    }
    for (index, layer) in
        (0..).zip(&data.layers).filter(|(_, layer)| layer.visible && layer.opacity > 0.0)
    {
        let mut found = |y: Option<f32>, what| {
            found(layer.z, y.map(|y| y + layer.sort_offset), Part { layer: Some(index), what })
        };
        let joins = |other: &MapLayer| other.y_sort && other.z == layer.z;
        let is_sorted =
            layer.y_sort || (layer.kind() == LayerKind::Objects && data.layers.iter().any(joins));
        if !is_sorted || layer.image.is_some() || layer.is_sketch() {
            found(None, What::All);
            continue;
        }
        canvas.scoped(|canvas| {
            shift(layer, canvas, frame);
            let view = tiles::View::new(layer, &data.tilesets, canvas);
            if view.stride > 1 {
                return found(None, What::All);
            }
            view.for_each_base(|IVec2 { x, y }, base| found(Some(base), What::Cell { y, x }));
            layer.objects.search(canvas.visible_rect(), |index| {
                let object = &layer.objects()[index as usize];
                if object.art.is_some() {
                    let base = object.bounds().bottom() + object.properties.sort_offset();
                    found(Some(base), What::Object(index));
                }
            });
        });
    }
}

/// Draws a part as it is after `time` seconds.
pub fn draw(map: &TileMap, part: Part, canvas: &mut Canvas, frame: &Frame, time: f64) {
    let data = map.data();
    let Some(layer) = part.layer.map(|index| &data.layers[index as usize]) else {
        let mut painter = Painter::new(canvas, Vec2::ZERO);
        data.background.inspect(|&color| painter.fill(Placement::of_rect(map.bounds()), color));
        return;
    };
    canvas.scoped(|canvas| {
        shift(layer, canvas, frame);
        canvas.set_global_alpha(canvas.global_alpha() * layer.opacity.clamp(0.0, 1.0));
        if layer.blend != Composite::SourceOver {
            canvas.set_global_composite_operation(layer.blend);
        }
        match part.what {
            What::Cell { y, x } => {
                tiles::draw_cell(layer, &data.tilesets, IVec2::new(x, y), canvas, time)
            }
            What::Object(index) => objects::draw(layer, &[index], canvas, time),
            What::All => {
                layer.image.as_ref().inspect(|backdrop| draw_backdrop(backdrop, layer, canvas));
                tiles::draw(layer, &data.tilesets, canvas, time);
                let mut seen = Vec::new();
                layer.objects.search(canvas.visible_rect(), |index| seen.push(index));
                seen.sort_unstable();
                objects::draw(layer, &seen, canvas, time);
            }
        }
    });
}

impl TileMap {
    /// Draws what is in view, for a game with no `World`. It follows the canvas's transform, clip,
    /// global alpha and image smoothing. Parallax is measured from the middle of the screen.
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.draw_between(.., canvas, frame);
    }

    /// Draws only the layers whose `z` is in a range: `..0.0` before your own things, and `0.0..`
    /// after them.
    pub fn draw_between(
        &self,
        zs: impl std::ops::RangeBounds<f32>,
        canvas: &mut Canvas,
        frame: &Frame,
    ) {
        let mut parts = Vec::new();
        list(self, canvas, frame, |z, y, part| {
            parts.extend(zs.contains(&z).then_some((z + 0.0, y.unwrap_or(f32::MIN), part)))
        });
        parts.sort_unstable_by(|a, b| {
            a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2))
        });
        parts.into_iter().for_each(|(.., part)| draw(self, part, canvas, frame, frame.time));
    }
}

/// Moves the canvas by a layer's parallax and shift.
fn shift(layer: &MapLayer, canvas: &mut Canvas, frame: &Frame) {
    let MapLayer { parallax, parallax_origin: origin, .. } = *layer;
    canvas.translate(layer.shift.x, layer.shift.y);
    if parallax != Vec2::ONE
        && let Some(to_map) = canvas.get_transform().inverse()
    {
        let lag = (to_map.apply(frame.size / 2.0) + layer.shift - origin) * (1.0 - parallax);
        canvas.translate(lag.x, lag.y);
        if layer.shrinks_with_parallax {
            let scale = parallax.x.max(0.01);
            canvas.translate(origin.x * (1.0 - scale), origin.y * (1.0 - scale));
            canvas.scale(scale, scale);
        }
    }
}

fn draw_backdrop(backdrop: &Backdrop, layer: &MapLayer, canvas: &mut Canvas) {
    let Some(image) = backdrop.picture.image() else { return };
    let visible = canvas.visible_rect();
    let Some(view) = layer.clip.map_or(Some(visible), |clip| clip.intersection(visible)) else {
        return;
    };
    let (view, part) =
        (view.translate(-backdrop.position), backdrop.part.unwrap_or(image.bounds()));
    let mut painter = Painter::new(canvas, backdrop.position).clipped(layer.clip);
    let mut size = part.size() * backdrop.scale;
    let ranges = [0, 1].map(|axis| {
        if !backdrop.repeats[axis] {
            return 0..1;
        }
        // Copies that are under a pixel apart, or a pixel of the image wide, look the same stretched.
        let least = if part.size()[axis] == 1.0 {
            view.size()[axis]
        } else {
            1.0 / painter.scale().min_element()
        };
        size[axis] *= (least / size[axis]).ceil().max(1.0);
        let from = view.position()[axis] / size[axis];
        from.floor() as i32..(from + view.size()[axis] / size[axis]).ceil() as i32
    });
    for y in ranges[1].clone() {
        for x in ranges[0].clone() {
            let corner = vec2(x as f32, y as f32) * size;
            painter.draw(
                image,
                part,
                Placement::of_rect(Rect::new(corner.x, corner.y, size.x, size.y)),
                layer.tint,
            );
        }
    }
}
