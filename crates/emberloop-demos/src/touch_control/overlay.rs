//! What is drawn on the glass: a ring under each finger, and the gestures' names.

use super::field::{COLORS, CYAN, NIGHT};
use crate::language::Language;
use emberloop::prelude::*;
use emberloop::world::*;
use emberloop::{PointerId, Strings};

const PANEL: Color = Color::hex(0x151e3d);
const NAMES: [&str; 7] = ["tap", "double-tap", "long-press", "drag", "fling", "pinch", "rotate"];
const TABLES: [(&str, &str); 2] =
    [("en", include_str!("en.ftl")), ("zh-CN", include_str!("zh-CN.ftl"))];

#[derive(StateHash)]
pub struct Overlay {
    pub rings: Vec<Ring>,
    /// How brightly each name is lit.
    lamps: [Tween<f32>; NAMES.len()],
    /// The latest gesture, and its name.
    #[state_hash(skip)]
    latest: Option<(&'static str, Gesture)>,
    #[state_hash(skip)]
    strings: Strings,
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
    pub fn new(tick: &Tick) -> emberloop::Result<Self> {
        let (lamps, strings) =
            (NAMES.map(|_| Tween::new(0.0, 0.0, 0.0)), Strings::from_sources(tick, &TABLES)?);
        Ok(Self { rings: Vec::new(), lamps, latest: None, strings })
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
        let name = match gesture.kind {
            GestureKind::Tap => "tap",
            GestureKind::DoubleTap => "double-tap",
            GestureKind::LongPress => "long-press",
            GestureKind::Drag => "drag",
            GestureKind::Fling => "fling",
            GestureKind::Pinch => "pinch",
            _ => return,
        };
        self.latest = Some((name, *gesture));
        let is_turned = name == "pinch" && gesture.total_rotation.to_degrees().abs() > 6.0;
        for (known, lamp) in NAMES.into_iter().zip(&mut self.lamps) {
            if known == name || known == "rotate" && is_turned {
                *lamp = Tween::new(1.0, 0.0, 0.35).delay(0.45);
            }
        }
    }

    fn detail(&self, strings: &Strings) -> String {
        let Some((name, gesture)) = &self.latest else { return strings.get("welcome") };
        let (speed, scale) =
            (gesture.velocity.length().round(), format!("{:.2}", gesture.total_scale));
        let degrees = gesture.total_rotation.to_degrees().round();
        strings.format(
            &format!("{name}.detail"),
            &[("speed", &speed), ("scale", &scale), ("degrees", &degrees)],
        )
    }

    pub fn update(&mut self, tick: &Tick) {
        self.strings.update(tick);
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
        let strings = &self.strings;
        Language::named(strings.language()).supply_font(canvas);
        draw_status(canvas, frame, camera, strings.format("gems", &[("count", &gems)]));
        self.draw_names(strings, canvas, frame);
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

    fn draw_names(&self, strings: &Strings, canvas: &mut Canvas, frame: &Frame) {
        // A wide screen has its names in one row, which hides less of the field.
        let is_wide = frame.safe_area.width > 700.0;
        let size = if is_wide { (672.0, 84.0) } else { (376.0, 124.0) };
        let panel = Anchor::BOTTOM.place(size, frame.safe_area.inflate(-12.0));
        fill_panel(canvas, panel, 18.0, PANEL);
        canvas.set_text_align(TextAlign::Center);
        canvas.set_font(Font::new(14.0));
        canvas.set_fill_style(Color::hex(0xdce6ff));
        canvas.fill_text(self.detail(strings), panel.center().x, panel.y + 22.0);
        canvas.set_font(Font::new(13.0).bold());
        for (index, (name, lamp)) in NAMES.iter().zip(&self.lamps).enumerate() {
            let (row, column, width) = match index {
                _ if is_wide => (0.0, index, 92.0),
                0..3 => (0.0, index, 116.0),
                _ => (1.0, index - 3, 87.0),
            };
            let corner = panel.position() + vec2(17.0 + column as f32 * width, 43.0 + row * 36.0);
            let (chip, light) = (Rect::new(corner.x, corner.y, width - 6.0, 30.0), lamp.at(frame));
            fill_panel(canvas, chip, 15.0, Color::hex(0x242f5a).lerp(CYAN, light));
            canvas.set_fill_style(if light > 0.4 { NIGHT } else { Color::hex(0x9fb0dc) });
            canvas.fill_text(strings.get(name), chip.center().x, chip.center().y);
        }
    }
}

fn draw_status(canvas: &mut Canvas, frame: &Frame, camera: &Camera, gems: String) {
    let degrees = math::wrap_angle(-camera.rotation()).to_degrees().round() as i32;
    let readings = [
        (Anchor::TOP_LEFT, gems),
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
