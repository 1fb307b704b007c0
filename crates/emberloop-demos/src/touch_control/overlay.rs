//! What is drawn on the glass: a ring under each finger, and the gestures' names.

use super::field::{COLORS, CYAN, NIGHT};
use emberloop::PointerId;
use emberloop::prelude::*;
use emberloop::world::*;

const PANEL: Color = Color::hex(0x151e3d);
const NAMES: [&str; 7] = ["Tap", "Double tap", "Long press", "Drag", "Fling", "Pinch", "Rotate"];

#[derive(StateHash)]
pub struct Overlay {
    pub rings: Vec<Ring>,
    /// How brightly each name is lit.
    lamps: [Tween<f32>; NAMES.len()],
    /// The latest gesture's figures.
    detail: String,
}

#[derive(StateHash)]
pub struct Ring {
    /// `None` once the finger has lifted.
    finger: Option<PointerId>,
    color: Color,
    position: Smooth<Vec2>,
    presence: Tween<f32>,
}

impl Overlay {
    pub fn new() -> Self {
        let detail = "Touch anywhere. With a mouse: wheel, Q and E".into();
        Self { rings: Vec::new(), lamps: NAMES.map(|_| Tween::new(0.0, 0.0, 0.0)), detail }
    }

    #[cfg(test)]
    pub fn lit(&self) -> impl Iterator<Item = &'static str> {
        NAMES
            .into_iter()
            .zip(&self.lamps)
            .filter(|(_, lamp)| lamp.get() > 0.5)
            .map(|(name, _)| name)
    }

    pub fn name(&mut self, gesture: &Gesture) {
        let (speed, degrees) = (gesture.velocity.length(), gesture.total_rotation.to_degrees());
        match gesture.kind {
            GestureKind::Tap => self.light("Tap", "Tap: go there".into()),
            GestureKind::DoubleTap => {
                self.light("Double tap", "Double tap: reset the camera".into())
            }
            GestureKind::LongPress => self.light("Long press", "Long press: shock wave".into()),
            GestureKind::Drag => self.light("Drag", format!("Drag at {speed:.0} px/s")),
            GestureKind::Fling => self.light("Fling", format!("Fling at {speed:.0} px/s")),
            GestureKind::Pinch => {
                let detail = format!("Pinch ×{:.2}, rotate {degrees:.0}°", gesture.total_scale);
                if degrees.abs() > 6.0 {
                    self.light("Rotate", detail.clone());
                }
                self.light("Pinch", detail);
            }
            _ => {}
        }
    }

    fn light(&mut self, name: &str, detail: String) {
        if let Some(index) = NAMES.iter().position(|&known| known == name) {
            self.lamps[index] = Tween::new(1.0, 0.0, 0.35).delay(0.45);
            self.detail = detail;
        }
    }

    pub fn update(&mut self, tick: &Tick) {
        for pointer in tick.input.pointers() {
            if pointer.pressed {
                let held = self.rings.iter().filter(|ring| ring.finger.is_some()).count();
                self.rings.push(Ring {
                    finger: Some(pointer.id),
                    color: COLORS[held % COLORS.len()],
                    position: Smooth::new(super::on_screen(pointer.start, tick)),
                    presence: Tween::new(0.4, 1.0, 0.2).ease(Easing::BackOut),
                });
            }
            for ring in self.rings.iter_mut().filter(|ring| ring.finger == Some(pointer.id)) {
                ring.position.set(super::on_screen(pointer.position, tick), tick);
                if pointer.released {
                    (ring.finger, ring.presence) = (None, Tween::new(1.0, 0.0, 0.3));
                }
            }
        }
        self.rings.retain_mut(|ring| !ring.presence.update(tick) || ring.finger.is_some());
        self.lamps.iter_mut().for_each(|lamp| _ = lamp.update(tick));
    }

    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame, camera: &Camera, gems: u32) {
        canvas.set_text_baseline(TextBaseline::Middle);
        draw_status(canvas, frame, camera, gems);
        self.draw_names(canvas, frame);
        for ring in &self.rings {
            let (center, presence) = (ring.position.at(frame), ring.presence.at(frame));
            let radius = 36.0 * if ring.finger.is_some() { presence } else { 1.6 - 0.6 * presence };
            canvas.set_fill_style(ring.color.with_alpha(0.18 * presence));
            canvas.fill_circle(center, radius);
            canvas.set_stroke_style(ring.color.with_alpha(presence.min(1.0)));
            canvas.set_line_width(3.0);
            canvas.stroke_circle(center, radius);
        }
    }

    fn draw_names(&self, canvas: &mut Canvas, frame: &Frame) {
        let panel = Anchor::BOTTOM.place((376.0, 124.0), frame.safe_area.inflate(-12.0));
        fill_panel(canvas, panel, 18.0, PANEL);
        canvas.set_text_align(TextAlign::Center);
        canvas.set_font(Font::new(14.0));
        canvas.set_fill_style(Color::hex(0xdce6ff));
        canvas.fill_text(&self.detail, panel.center().x, panel.y + 22.0);
        canvas.set_font(Font::new(13.0).bold());
        for (index, (name, lamp)) in NAMES.iter().zip(&self.lamps).enumerate() {
            let (row, column, width) =
                if index < 3 { (0.0, index, 116.0) } else { (1.0, index - 3, 87.0) };
            let corner = panel.position() + vec2(17.0 + column as f32 * width, 43.0 + row * 36.0);
            let (chip, light) = (Rect::new(corner.x, corner.y, width - 6.0, 30.0), lamp.at(frame));
            fill_panel(canvas, chip, 15.0, Color::hex(0x242f5a).lerp(CYAN, light));
            canvas.set_fill_style(if light > 0.4 { NIGHT } else { Color::hex(0x9fb0dc) });
            canvas.fill_text(name, chip.center().x, chip.center().y);
        }
    }
}

fn draw_status(canvas: &mut Canvas, frame: &Frame, camera: &Camera, gems: u32) {
    let degrees = math::wrap_angle(-camera.rotation()).to_degrees().round() as i32;
    let readings = [
        (Anchor::TOP_LEFT, format!("{gems} gems")),
        (Anchor::TOP_RIGHT, format!("×{:.2}   {degrees}°", camera.zoom())),
    ];
    canvas.set_font(Font::new(15.0).bold());
    canvas.set_text_align(TextAlign::Center);
    for (anchor, text) in readings {
        let chip = anchor.place((116.0, 36.0), frame.safe_area.inflate(-12.0));
        fill_panel(canvas, chip, 18.0, PANEL);
        canvas.set_fill_style(Color::WHITE);
        canvas.fill_text(text, chip.center().x, chip.center().y);
    }
}

fn fill_panel(canvas: &mut Canvas, rect: Rect, radius: f32, color: Color) {
    canvas.set_fill_style(color);
    canvas.fill_round_rect(rect.x, rect.y, rect.width, rect.height, radius);
}
