//! A thumb stick on the screen.

use super::Skin;
use super::base::{self, Hand, Widget, widget_methods};
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, Lerp, Rect, Smooth, StateHash, Tick, Vec2, math};
use emberloop_sprite::Anchor;

/// The share of its travel within which it reads zero.
const DEAD_ZONE: f32 = 0.15;
/// How far its base reaches past the knob's travel, in pixels.
const RIM: f32 = 6.0;

/// A virtual stick. It keeps its own finger, so the other thumb is free for buttons.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_ui::*;
/// # fn example(tick: &mut Tick, position: &mut Vec2) {
/// let mut stick = Stick::new().with_keys();
///
/// // In `update`:
/// *position += stick.update(tick) * 200.0 * tick.dt;
/// # }
/// ```
#[derive(Clone, Debug, StateHash)]
pub struct Stick {
    pub(crate) widget: Widget,
    radius: f32,
    is_floating: bool,
    has_keys: bool,
    direction: Vec2,
    #[state_hash(skip)]
    hides_at_rest: bool,
    /// From its place of rest, in pixels.
    #[state_hash(skip)]
    base: Smooth<Vec2>,
    /// From its base, as a share of its travel.
    #[state_hash(skip)]
    knob: Smooth<Vec2>,
    #[state_hash(skip)]
    press: Smooth<f32>,
}

widget_methods!(Stick);

impl Stick {
    /// A stick in the bottom left corner that answers touches within 140 by 140 pixels.
    pub fn new() -> Self {
        Self {
            widget: Widget::new(140.0, 140.0),
            radius: 44.0,
            is_floating: false,
            has_keys: false,
            direction: Vec2::ZERO,
            hides_at_rest: false,
            base: Smooth::default(),
            knob: Smooth::default(),
            press: Smooth::default(),
        }
        .at(Anchor::BOTTOM_LEFT, (8.0, -8.0))
    }

    /// How far its knob travels, in pixels. By default 44.
    #[must_use]
    pub fn radius(self, radius: f32) -> Self {
        Self { radius: radius.max(1.0), ..self }
    }

    /// Centres it wherever the finger lands within its size, which can then be half the screen.
    #[must_use]
    pub fn floating(self) -> Self {
        Self { is_floating: true, ..self }
    }

    /// Draws it only while a finger holds it, as suits a floating stick that covers the screen.
    #[must_use]
    pub fn hidden_at_rest(self) -> Self {
        Self { hides_at_rest: true, ..self }
    }

    /// Lets the arrow keys, WASD and a gamepad move it while no finger does.
    #[must_use]
    pub fn with_keys(self) -> Self {
        Self { has_keys: true, ..self }
    }

    /// Reads this tick's input, and returns its [`direction`](Self::direction).
    pub fn update(&mut self, tick: &mut Tick) -> Vec2 {
        self.widget.radius = Some(self.radius + RIM);
        let hand = self.widget.hand(tick);
        self.work(&hand, tick);
        self.direction
    }

    /// Which way it is pushed, with a length from 0 at rest to 1 at the rim.
    pub fn direction(&self) -> Vec2 {
        self.direction
    }

    /// Draws it, in screen coordinates.
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.widget.draw(canvas, frame, |canvas, rect, skin| self.paint(canvas, frame, rect, skin));
    }

    pub(crate) fn work(&mut self, hand: &Hand, tick: &Tick) {
        let rest = hand.rect.center();
        let ease = |from, to| math::approach(from, to, 25.0, tick.real_dt);
        let reads_keys = self.has_keys && hand.is_enabled;
        self.direction = if reads_keys { tick.input.movement() } else { Vec2::ZERO };
        let home = if self.hides_at_rest { self.base.get() } else { Vec2::ZERO };
        let (mut base, mut knob) =
            (ease(self.base.get(), home), ease(self.knob.get(), self.direction));
        if let Some(pointer) = hand.held_pointer() {
            base = if self.is_floating { pointer.start - rest } else { Vec2::ZERO };
            self.base.teleport(base);
            knob = ((pointer.position - rest - base) / self.radius).clamp_length_max(1.0);
            let strength = (knob.length() - DEAD_ZONE).max(0.0) / (1.0 - DEAD_ZONE);
            self.direction = knob.normalize_or_zero() * strength.min(1.0);
        }
        self.base.set(base, tick);
        self.knob.set(knob, tick);
        let shows_keys = self.direction != Vec2::ZERO && !self.hides_at_rest;
        base::ease(&mut self.press, hand.held_pointer().is_some() || shows_keys, tick);
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, skin: &Skin) {
        let (style, press) = (skin.style, self.press.at(frame));
        let base = rect.center() + self.base.at(frame);
        if self.hides_at_rest {
            canvas.set_global_alpha(canvas.global_alpha() * press);
        }
        canvas.set_fill_style(style.surface.fade(0.55));
        canvas.fill_circle(base, self.radius + RIM);
        canvas.set_stroke_style(style.text.fade(0.2));
        canvas.set_line_width(1.5);
        canvas.stroke_circle(base, self.radius + RIM);
        canvas.set_fill_style(style.text.fade(0.55).lerp(skin.accent, press));
        canvas.fill_circle(base + self.knob.at(frame) * self.radius, self.radius * 0.48);
    }

    /// Goes on from where the stick that it replaces was.
    #[cfg(feature = "layout")]
    pub(crate) fn succeed(&mut self, old: &Self) {
        (self.direction, self.base) = (old.direction, old.base);
        (self.knob, self.press) = (old.knob, old.press);
    }
}

impl Default for Stick {
    fn default() -> Self {
        Self::new()
    }
}
