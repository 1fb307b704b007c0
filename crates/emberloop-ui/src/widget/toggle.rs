//! An on-off switch.

use super::base::{self, Widget, widget_methods};
use super::style::fill_rounded;
use emberloop_canvas::{Canvas, TextAlign};
use emberloop_core::{Frame, Lerp, Smooth, StateHash, Tick, vec2};
use emberloop_sprite::Anchor;

/// The least room between the label and the switch, in pixels.
const LABEL_GAP: f32 = 8.0;

/// A switch with its label on the left. A tap anywhere on either flips it.
#[derive(Clone, Debug, StateHash)]
pub struct Toggle {
    widget: Widget,
    is_on: bool,
    #[state_hash(skip)]
    label: String,
    #[state_hash(skip)]
    slide: Smooth<f32>,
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
        let pointer = self.widget.grip(tick);
        let is_flipped = pointer.is_some_and(|p| p.released && self.widget.is_under(&p, tick));
        self.is_on ^= is_flipped;
        base::ease(&mut self.slide, self.is_on, tick);
        is_flipped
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
        let (style, slide) = (&self.widget.style, self.slide.at(frame));
        self.widget.draw(canvas, frame, |canvas, rect| {
            let radius = rect.height.min(28.0) / 2.0;
            let track = Anchor::RIGHT.place((3.5 * radius, 2.0 * radius), rect);
            fill_rounded(canvas, track, radius, style.surface.lerp(style.accent, slide));
            let x = track.x + radius + (track.width - 2.0 * radius) * slide;
            style.knob(canvas, vec2(x, track.center().y), radius * 0.78);
            style.label(
                canvas,
                &self.label,
                Anchor::LEFT.point_in(rect),
                TextAlign::Left,
                rect.width - track.width - LABEL_GAP,
            );
        });
    }
}
