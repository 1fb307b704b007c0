//! A window on a map, with what a game would find in it drawn on top.

use super::{bounds, chosen};
use emberloop::prelude::*;
use emberloop::world::{
    Camera, Gestures, LayerKind, Levels, MapObject, ObjectShape, Outline, TileMap,
};

const BAR: f32 = 30.0;
/// With more cells than this in view, outlines would be too small to see and too slow to find.
const MOST_CELLS: f32 = 30_000.0;

#[derive(StateHash)]
pub struct Viewer {
    levels: Asset<Levels>,
    level: Option<usize>,
    camera: Camera,
    gestures: Gestures,
    shows_shapes: bool,
    /// The last place of the pointer, on the screen.
    pointer: Option<Vec2>,
    is_framed: bool,
}

impl Viewer {
    pub fn new(levels: Asset<Levels>, level: Option<usize>) -> Self {
        let mut camera = Camera::new();
        camera.set_zoom_limits(0.001, 64.0);
        Self {
            levels,
            level,
            camera,
            gestures: Gestures::new(),
            shows_shapes: true,
            pointer: None,
            is_framed: false,
        }
    }

    fn frame_level(&mut self, screen: Vec2) {
        let bounds = bounds(chosen(&self.levels, self.level));
        let fit = ((screen - vec2(0.0, 2.0 * BAR)) / bounds.size().max(Vec2::ONE)).min_element();
        self.camera.set_zoom(if fit >= 1.0 { fit.floor() } else { fit.max(0.001) });
        self.camera.teleport(bounds.center());
    }

    fn status(&self) -> String {
        let shown = chosen(&self.levels, self.level);
        let mut status = match (shown, self.level) {
            ([level], Some(index)) if self.levels.len() > 1 => {
                format!("{} (level {index} of {})", level.name, self.levels.len())
            }
            ([level], _) => level.name.clone(),
            _ => format!("{} maps", shown.len()),
        };
        let at = self.pointer.map(|pointer| self.camera.screen_to_world(pointer));
        if let Some((at, level)) = at
            .and_then(|at| Some((at, shown.iter().find(|level| level.map.bounds().contains(at))?)))
        {
            let cell = level.map.cell_at(at);
            status += &format!("    cell {}, {}", cell.x, cell.y);
            for layer in level.map.layers().iter().rev() {
                let cell = layer.grid().cell_at(at);
                let found = [("value", layer.value(cell)), ("tile", layer.tile(cell).id())]
                    .into_iter()
                    .find(|found| found.1 != 0);
                status.extend(
                    found.map(|(what, number)| format!("    {}: {what} {number}", layer.name())),
                );
            }
        }
        status
    }

    fn draw_shapes(&self, map: &TileMap, canvas: &mut Canvas) {
        let (view, pixel) = (canvas.visible_rect(), 1.0 / self.camera.zoom());
        let Some(within) = view.intersection(map.bounds().inflate(1.0)) else { return };
        if (within.size() / map.grid().cell_size).element_product() > MOST_CELLS {
            return;
        }
        canvas.set_line_width(2.0 * pixel);
        for layer in
            map.layers().iter().filter(|layer| layer.kind() == LayerKind::IntGrid && !layer.visible)
        {
            let (grid, size) = (layer.grid(), layer.grid().cell_size);
            let [first, last] =
                [within.position(), within.position() + within.size()].map(|at| grid.cell_at(at));
            let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y)));
            let color = |value| Color::hsl_degrees(value as f32 * 67.0, 0.7, 0.6).fade(0.45);
            let filled = cells.take(MOST_CELLS as usize).filter(|&cell| layer.value(cell) != 0);
            canvas.fill_quads(
                filled
                    .map(|cell| Quad::new(grid.cell_center(cell), size, color(layer.value(cell)))),
            );
        }
        for Outline { points, is_closed, is_one_way, .. } in map.outlines(within) {
            canvas.set_stroke_style(if is_one_way { "#ffd166" } else { "#ff4d6d" });
            stroke(&points, is_closed, canvas);
        }
        let mut labels = Vec::new();
        for object in map
            .objects()
            .filter(|object| object.bounds().inflate(pixel).intersection(view).is_some())
        {
            draw_object(object, pixel, &mut labels, canvas);
        }
    }
}

/// `labels` has the places that labels have taken.
fn draw_object(object: &MapObject, pixel: f32, labels: &mut Vec<Rect>, canvas: &mut Canvas) {
    let label = [&object.name, &object.class].into_iter().find(|label| !label.is_empty());
    if label.is_none() && !object.tile.is_empty() {
        return;
    }
    canvas.set_stroke_style("#4cc9f0");
    canvas.set_line_width(1.5 * pixel);
    match object.shape {
        ObjectShape::Point => canvas.stroke_circle(object.position, 4.0 * pixel),
        _ => stroke(&object.points(), !matches!(object.shape, ObjectShape::Polyline(_)), canvas),
    }
    let Some(label) = label else { return };
    let top = vec2(object.bounds().center().x, object.bounds().y);
    let place = Rect::from_center(top, vec2(canvas.measure_text(label).width + 6.0, 14.0) * pixel);
    if labels.iter().any(|taken| taken.intersection(place).is_some()) {
        return;
    }
    labels.push(place);
    canvas.scoped(|canvas| {
        canvas.translate(top.x, top.y);
        canvas.scale(pixel, pixel);
        canvas.set_text_align(TextAlign::Center);
        canvas.set_stroke_style("#080a10");
        canvas.set_line_width(3.0);
        canvas.stroke_text(label, 0.0, -6.0);
        canvas.fill_text(label, 0.0, -6.0);
    });
}

fn stroke(points: &[Vec2], is_closed: bool, canvas: &mut Canvas) {
    canvas.begin_path();
    points.iter().for_each(|point| canvas.line_to(point.x, point.y));
    if is_closed {
        canvas.close_path();
    }
    canvas.stroke();
}

impl Game for Viewer {
    fn update(&mut self, tick: &mut Tick) {
        let count = self.levels.len().max(1);
        for (key, step) in [(Key::N, 1), (Key::P, count - 1)] {
            if tick.input.pressed(key) {
                (self.level, self.is_framed) =
                    (Some(self.level.map_or(0, |level| (level + step) % count)), false);
            }
        }
        self.shows_shapes ^= tick.input.pressed(Key::S);
        if !std::mem::replace(&mut self.is_framed, true) || tick.input.pressed(Key::F) {
            self.camera.update(tick);
            self.frame_level(tick.size);
        }
        for gesture in self.gestures.update(tick) {
            self.camera.apply_gesture(gesture, tick);
        }
        if let Some(at) = self.pointer {
            self.camera.zoom_at(at, math::exp(-0.002 * tick.input.wheel().y));
        }
        self.camera.pan(tick.input.direction() * 600.0 * tick.dt / self.camera.zoom());
        self.pointer = tick.input.mouse_position().or(tick.input.tap()).or(self.pointer);
        self.camera.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.set_fill_style("#23262f");
        canvas.fill_rect(0.0, 0.0, frame.size.x, frame.size.y);
        canvas.set_font(Font::new(12.0));
        canvas.set_line_join(LineJoin::Round);
        canvas.set_fill_style("#e8edf9");
        canvas.scoped(|canvas| {
            self.camera.apply(canvas, frame);
            canvas.set_image_smoothing_enabled(self.camera.zoom() < 1.0);
            let maps = || chosen(&self.levels, self.level).iter().map(|level| &level.map);
            maps().for_each(|map| map.draw(canvas, frame));
            maps().filter(|_| self.shows_shapes).for_each(|map| self.draw_shapes(map, canvas));
        });
        canvas.set_fill_style("#080a10e0");
        canvas.fill_rect(0.0, frame.size.y - BAR, frame.size.x, BAR);
        canvas.set_fill_style("#c9d2e8");
        let help = "Drag and zoom.   F: fit   S: shapes   N, P: level";
        let room = frame.size.x - canvas.measure_text(help).width - 48.0;
        canvas.fill_text_max_width(self.status(), 12.0, frame.size.y - 10.0, room);
        canvas.set_text_align(TextAlign::Right);
        canvas.fill_text(help, frame.size.x - 12.0, frame.size.y - 10.0);
    }
}
