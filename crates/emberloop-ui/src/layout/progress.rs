//! A bar that fills.

use super::Node;
use super::control::{Control, Natural, Turn};
use super::look::Cascade;
use crate::widget::skin::fill_rounded;
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, Rect, Smooth, StateHash, Tick, math};
use std::any::Any;

/// A bar that is filled from the left in the accent colour, and glides to each new value.
#[derive(Clone, Debug, StateHash)]
pub struct ProgressBar {
    pub(super) value: f32,
    #[state_hash(skip)]
    shown: Smooth<f32>,
}

impl ProgressBar {
    /// A bar 12 pixels high that is this full, from 0 to 1. A NaN is 0.
    pub fn new(value: f32) -> Self {
        let value = if value > 0.0 { value.min(1.0) } else { 0.0 };
        Self { value, shown: Smooth::new(value) }
    }
}

impl Control for ProgressBar {
    fn measure(&mut self, _: &Cascade) -> Natural {
        Natural::new(24.0, 120.0, 12.0)
    }

    fn turn(&mut self, _: &mut Turn, tick: &mut Tick) {
        self.shown.set(math::approach(self.shown.get(), self.value, 14.0, tick.dt), tick);
    }

    fn show(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, cascade: &Cascade) {
        let skin = cascade.skin;
        let radius = skin.corner_radius.min(rect.height / 2.0);
        fill_rounded(canvas, rect, radius, skin.style.surface);
        // A sliver is no taller than the track's round end is there.
        let width = rect.width * self.shown.at(frame);
        let inset = (radius - width / 2.0).max(0.0);
        let filled = Rect::new(rect.x, rect.y + inset, width, rect.height - 2.0 * inset);
        fill_rounded(canvas, filled, radius, skin.accent);
    }

    fn follow(&mut self, old: &dyn Any) {
        old.downcast_ref().into_iter().for_each(|old: &Self| self.shown = old.shown);
    }
}

impl From<ProgressBar> for Node {
    fn from(bar: ProgressBar) -> Self {
        Self::column().holding(bar)
    }
}
