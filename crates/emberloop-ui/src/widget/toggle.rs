//! An on-off switch.

use super::base::{self, Hand, Widget, widget_methods};
use super::skin::{Skin, fill_rounded};
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, Lerp, Rect, Smooth, StateHash, Tick, vec2};
use emberloop_sprite::Anchor;

/// The least room between the label and the switch, in pixels.
const LABEL_GAP: f32 = 8.0;

/// A switch with its label on the left. A tap anywhere on either flips it.
#[derive(Clone, Debug, StateHash)]
pub struct Toggle {
    pub(crate) widget: Widget,
    is_on: bool,
    #[state_hash(skip)]
    pub(crate) label: String,
    #[state_hash(skip)]
    pub(crate) slide: Smooth<f32>,
}

widget_methods!(Toggle);

impl Toggle {
    /// A switch of 200 by 32 pixels, label included.
    pub fn new(label: impl Into<String>, is_on: bool) -> Self {
        let slide = Smooth::new(f32::from(is_on));
        Self { widget: Widget::new(200.0, 32.0), is_on, label: label.into(), slide }
    }

    /// Reads this tick's input. Returns whether the player flipped it.
    pub fn update(&mut self, tick: &mut Tick) -> bool {
        let hand = self.widget.hand(tick);
        self.work(&hand, tick)
    }

    /// Changes what it says.
    pub fn set_label(&mut self, label: impl Into<String>) {
        self.label = label.into();
    }

    /// Whether it is on.
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    /// Switches it on or off.
    pub fn set_on(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.is_on, is_on) != is_on {
            self.slide.teleport(f32::from(is_on));
        }
    }

    /// Draws it, in screen coordinates.
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.widget.draw(canvas, frame, |canvas, rect, skin| self.paint(canvas, frame, rect, skin));
    }

    pub(crate) fn work(&mut self, hand: &Hand, tick: &Tick) -> bool {
        self.is_on ^= hand.clicks();
        base::ease(&mut self.slide, self.is_on, tick);
        hand.clicks()
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, skin: &Skin) {
        let (slide, radius) = (self.slide.at(frame), rect.height.min(28.0) / 2.0);
        let track = Anchor::RIGHT.place((3.5 * radius, 2.0 * radius), rect);
        fill_rounded(canvas, track, radius, skin.style.surface.lerp(skin.accent, slide));
        let x = track.x + radius + (track.width - 2.0 * radius) * slide;
        skin.knob(canvas, vec2(x, track.center().y), radius * 0.78);
        let label = skin.fitted(canvas, &self.label, rect.width - track.width - LABEL_GAP);
        label.draw(canvas, Anchor::LEFT.point_in(rect), 0.0);
    }
}
