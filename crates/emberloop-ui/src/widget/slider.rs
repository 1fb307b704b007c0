//! A number chosen by dragging.

use super::base::{self, Hand, Widget, widget_methods};
use super::skin::{Skin, fill_rounded};
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, Rect, Smooth, StateHash, Tick};
use emberloop_sprite::Anchor;
use std::ops::RangeInclusive;

const KNOB_RADIUS: f32 = 11.0;
/// The presses of a key that take it from end to end, unless it has fewer steps.
const NUDGES: f32 = 20.0;

/// A knob on a level track. It jumps to the finger, and follows that wherever it goes.
#[derive(Clone, Debug, StateHash)]
pub struct Slider {
    pub(crate) widget: Widget,
    ends: (f32, f32),
    step: f32,
    value: f32,
    #[state_hash(skip)]
    shown: Smooth<f32>,
    #[state_hash(skip)]
    press: Smooth<f32>,
}

widget_methods!(Slider);

impl Slider {
    /// A slider of 200 by 32 pixels over `range`, set to `value`.
    pub fn new(range: RangeInclusive<f32>, value: f32) -> Self {
        let (widget, ends, still) =
            (Widget::new(200.0, 32.0), range.into_inner(), Smooth::new(0.0));
        let mut slider =
            Self { widget, ends, step: 0.0, value: ends.0, shown: still, press: still };
        slider.set_value(value);
        slider
    }

    /// Allows only multiples of `step` from the start of its range, and the range's end.
    #[must_use]
    pub fn step(mut self, step: f32) -> Self {
        self.step = step;
        self.set_value(self.value);
        self
    }

    /// Reads this tick's input. Returns whether the player changed its value.
    pub fn update(&mut self, tick: &mut Tick) -> bool {
        let hand = self.widget.hand(tick);
        self.work(&hand, tick)
    }

    /// Its value.
    pub fn value(&self) -> f32 {
        self.value
    }

    /// Sets its value, kept within its range. A NaN leaves it as it was.
    pub fn set_value(&mut self, value: f32) {
        self.choose(value);
        self.shown.teleport(self.fraction());
    }

    /// Draws it, in screen coordinates.
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.widget.draw(canvas, frame, |canvas, rect, skin| self.paint(canvas, frame, rect, skin));
    }

    pub(crate) fn work(&mut self, hand: &Hand, tick: &Tick) -> bool {
        let (before, (start, end)) = (self.value, self.ends);
        if let Some(pointer) = hand.pointer.filter(|pointer| !pointer.cancelled) {
            let track = track(hand.rect);
            self.choose(start + (end - start) * (pointer.position.x - track.x) / track.width);
        } else if hand.nudge != 0.0 {
            let stride = ((end - start).abs() / NUDGES).max(self.step).copysign(end - start);
            self.choose(self.value + hand.nudge * stride);
        }
        self.shown.set(self.fraction(), tick);
        base::ease(&mut self.press, hand.held_pointer().is_some(), tick);
        self.value != before
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, skin: &Skin) {
        let track = track(rect);
        let filled = Rect { width: track.width * self.shown.at(frame), ..track };
        fill_rounded(canvas, track.inflate(3.0), 3.0, skin.style.surface);
        fill_rounded(canvas, filled.inflate(3.0), 3.0, skin.accent);
        let knob = Anchor::RIGHT.point_in(filled);
        canvas.set_fill_style(skin.accent.fade(0.3));
        canvas.fill_circle(knob, KNOB_RADIUS + 8.0 * self.press.at(frame));
        skin.knob(canvas, knob, KNOB_RADIUS);
    }

    /// Goes on from where the slider that it replaces was.
    #[cfg(feature = "layout")]
    pub(crate) fn succeed(&mut self, old: &Self) {
        self.press = old.press;
        if self.fraction() == old.fraction() {
            self.shown = old.shown;
        }
    }

    fn choose(&mut self, value: f32) {
        let (start, end) = self.ends;
        let snapped = start + ((value - start) / self.step).round() * self.step;
        let is_past_last_step = (value - end).abs() < (value - snapped).abs();
        let value = match self.step > 0.0 {
            true if is_past_last_step => end,
            true => snapped,
            false => value,
        };
        if !value.is_nan() {
            self.value = value.max(start.min(end)).min(start.max(end));
        }
    }

    fn fraction(&self) -> f32 {
        let (start, end) = self.ends;
        if start == end { 0.0 } else { (self.value - start) / (end - start) }
    }
}

/// The line along which the knob's centre moves.
fn track(rect: Rect) -> Rect {
    Rect::from_center(rect.center(), ((rect.width - 2.0 * KNOB_RADIUS).max(1.0), 0.0))
}
