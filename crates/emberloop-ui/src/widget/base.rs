//! What every control shares: a place on the screen, and a grip on one pointer.

use super::WidgetStyle;
use emberloop_canvas::Canvas;
use emberloop_core::{
    Frame, Input, Pointer, PointerId, Rect, Smooth, StateHash, Tick, Vec2, capture, math,
};
use emberloop_sprite::Anchor;

/// A smaller control is still this large to a finger, in pixels of the game or of the screen,
/// whichever are larger.
const MIN_TOUCH_SIZE: f32 = 44.0;
/// A finger that slips this far off a control still counts as on it, in the same pixels.
const SLIP: f32 = 12.0;

#[derive(Clone, Debug, StateHash)]
pub(super) struct Widget {
    pub(super) anchor: Anchor,
    pub(super) offset: Vec2,
    pub(super) size: Vec2,
    /// It is drawn as a circle of this radius, in pixels, and the rest of its size is padding.
    pub(super) radius: Option<f32>,
    pub(super) is_enabled: bool,
    /// The pointer that it holds, and when that landed.
    grip: Option<(PointerId, f64)>,
    /// Where it was drawn when it was last updated.
    drawn: Option<Rect>,
    /// A finger that landed on its padding in its first update, when its neighbours were unknown.
    undecided: Option<Pointer>,
    #[state_hash(skip)]
    pub(super) style: WidgetStyle,
}

struct Areas {
    /// A rectangle, and a radius to grow it by.
    drawn: (Rect, f32),
    /// What is drawn, made large enough for a finger.
    padded: Rect,
    /// That, or all of its size if that is larger.
    reach: Rect,
}

fn finger_pixel(tick: &Tick) -> f32 {
    tick.input.screen_pixel().max(1.0)
}

impl Widget {
    pub(super) fn new(width: f32, height: f32) -> Self {
        let (size, style) = (Vec2::new(width, height), WidgetStyle::new());
        Self {
            anchor: Anchor::CENTER,
            offset: Vec2::ZERO,
            size,
            radius: None,
            is_enabled: true,
            grip: None,
            drawn: None,
            undecided: None,
            style,
        }
    }

    pub(super) fn rect(&self, safe_area: Rect) -> Rect {
        self.anchor.place(self.size, safe_area).translate(self.offset)
    }

    fn areas(&self, tick: &Tick) -> Areas {
        let rect = self.rect(tick.safe_area);
        let around = |size: Vec2| Rect::from_center(rect.center(), size);
        let (drawn, radius) = self.radius.map_or((rect, 0.0), |r| (around(Vec2::ZERO), r));
        let least = Vec2::splat(MIN_TOUCH_SIZE * finger_pixel(tick));
        let padded = (drawn.size() + 2.0 * radius).max(least);
        Areas {
            drawn: (drawn, radius),
            padded: around(padded),
            reach: around(padded.max(self.size)),
        }
    }

    /// Captures the pointers that land on it, and returns the one that works it up to the tick in
    /// which that ends.
    pub(super) fn grip(&mut self, tick: &mut Tick) -> Option<Pointer> {
        let Areas { drawn, padded, reach } = self.areas(tick);
        let (input, before) = (&mut tick.input, self.drawn.replace(drawn.0));
        let knows_neighbours = before.is_some_and(|before| capture::had_touch_area(input, before));
        let is_ours = |input: &Input, point| {
            let gap = capture::gap_if_nearest(input, point, drawn, reach, before);
            gap.is_some_and(|gap| gap == 0.0 || knows_neighbours)
        };
        let find = |key| input.all_pointers().iter().find(|p| (p.id, p.start_time) == key).copied();
        let decided = self.undecided.take().filter(|p| is_ours(input, p.start)).and_then(|p| {
            let mut now = if p.held { find((p.id, p.start_time))? } else { p };
            now.pressed = true;
            Some(now)
        });
        let mut pointer = self.grip.and_then(find).or(decided);
        let mut held = pointer.filter(|p| p.held);
        // A second finger, or a disabled control, does nothing but must not reach what is behind.
        while let Some(landed) = capture::capture_landed(input, is_ours) {
            pointer = pointer.or(Some(landed));
            held = held.or(Some(landed).filter(|p| p.held));
        }
        if !knows_neighbours {
            self.undecided = capture::reserve_landed(input, reach);
        }

        let [pointer, held] = [pointer, held].map(|pointer| pointer.filter(|_| self.is_enabled));
        self.grip = held.map(|p| (p.id, p.start_time));
        // The game may be about to put away a control that is worked, and the next finger is then
        // its own.
        capture::add_touch_area(
            input,
            drawn,
            reach,
            if pointer.is_some() { Rect::default() } else { padded },
        );
        pointer
    }

    pub(super) fn is_gripping(&self) -> bool {
        self.grip.is_some()
    }

    pub(super) fn is_under(&self, pointer: &Pointer, tick: &Tick) -> bool {
        let reach = self.areas(tick).reach.inflate(SLIP * finger_pixel(tick));
        !pointer.cancelled && reach.contains(pointer.position)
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
        canvas.isolated(|canvas| {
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
                anchor: emberloop_sprite::Anchor,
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
