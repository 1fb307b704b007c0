//! What every control shares: a place on the screen, and a grip on one pointer.

use super::WidgetStyle;
use crate::Anchor;
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, Pointer, PointerId, Rect, Smooth, StateHash, Tick, Vec2, math};

/// A smaller control is still this large to a finger, in pixels.
const MIN_TOUCH_SIZE: f32 = 44.0;
/// A finger that slips this far off a control still counts as on it, in pixels.
const SLIP: f32 = 12.0;

#[derive(Clone, Debug, StateHash)]
pub(super) struct Widget {
    pub(super) anchor: Anchor,
    pub(super) offset: Vec2,
    pub(super) size: Vec2,
    pub(super) is_enabled: bool,
    /// The pointer that it holds, and when that landed.
    grip: Option<(PointerId, f64)>,
    #[state_hash(skip)]
    pub(super) style: WidgetStyle,
}

impl Widget {
    pub(super) fn new(width: f32, height: f32) -> Self {
        let (size, style) = (Vec2::new(width, height), WidgetStyle::new());
        Self {
            anchor: Anchor::CENTER,
            offset: Vec2::ZERO,
            size,
            is_enabled: true,
            grip: None,
            style,
        }
    }

    pub(super) fn rect(&self, safe_area: Rect) -> Rect {
        self.anchor.place(self.size, safe_area).translate(self.offset)
    }

    fn touch_area(&self, tick: &Tick) -> Rect {
        Rect::from_center(
            self.rect(tick.safe_area).center(),
            self.size.max(Vec2::splat(MIN_TOUCH_SIZE)),
        )
    }

    /// Claims a pointer that lands on it, and returns that pointer up to the tick in which it ends.
    pub(super) fn grip(&mut self, tick: &mut Tick) -> Option<Pointer> {
        let (area, pointers) = (self.touch_area(tick), tick.input.pointers());
        let held = pointers.iter().find(|p| Some((p.id, p.start_time)) == self.grip);
        let landed = pointers.iter().find(|p| p.pressed && !p.claimed && area.contains(p.start));
        // A second finger, or a disabled control, does nothing but must not reach what is behind.
        let (pointer, landed) = (held.or(landed).copied(), landed.map(|p| p.id));
        landed.into_iter().for_each(|id| tick.input.claim(id));
        let pointer = pointer.filter(|_| self.is_enabled);
        self.grip = pointer.filter(|p| p.held).map(|p| (p.id, p.start_time));
        pointer
    }

    pub(super) fn is_gripping(&self) -> bool {
        self.grip.is_some()
    }

    pub(super) fn is_under(&self, pointer: &Pointer, tick: &Tick) -> bool {
        !pointer.cancelled && self.touch_area(tick).inflate(SLIP).contains(pointer.position)
    }

    pub(super) fn is_hovered(&self, tick: &Tick) -> bool {
        let rect = self.rect(tick.safe_area);
        self.is_enabled && tick.input.mouse_position().is_some_and(|mouse| rect.contains(mouse))
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        frame: &Frame,
        draw: impl FnOnce(&mut Canvas, Rect),
    ) {
        canvas.scoped(|canvas| {
            if !self.is_enabled {
                canvas.set_global_alpha(canvas.global_alpha() * 0.4);
            }
            draw(canvas, self.rect(frame.safe_area));
        });
    }
}

/// Eases a highlight toward 1 or 0.
pub(super) fn ease(amount: &mut Smooth<f32>, is_on: bool, tick: &Tick) {
    amount.set(math::approach(amount.get(), f32::from(is_on), 22.0, tick.dt), tick);
}

/// Gives a type with a `widget` field the methods that every control has.
macro_rules! widget_methods {
    ($type:ty) => {
        impl $type {
            /// Puts it against this corner or edge of the safe area, moved by `offset` pixels.
            /// By default it is centred.
            #[must_use]
            pub fn at(
                mut self,
                anchor: crate::Anchor,
                offset: impl Into<emberloop_core::Vec2>,
            ) -> Self {
                (self.widget.anchor, self.widget.offset) = (anchor, offset.into());
                self
            }

            /// Its size in pixels.
            #[must_use]
            pub fn size(mut self, width: f32, height: f32) -> Self {
                self.widget.size = emberloop_core::vec2(width, height);
                self
            }

            /// How it looks.
            #[must_use]
            pub fn style(mut self, style: &super::WidgetStyle) -> Self {
                self.widget.style = style.clone();
                self
            }

            /// Where it is, given the safe area of a tick or a frame: for drawing it yourself.
            pub fn rect(&self, safe_area: emberloop_core::Rect) -> emberloop_core::Rect {
                self.widget.rect(safe_area)
            }

            /// A disabled control is drawn faint and does not respond.
            pub fn set_enabled(&mut self, is_enabled: bool) {
                self.widget.is_enabled = is_enabled;
            }
        }
    };
}

pub(super) use widget_methods;
