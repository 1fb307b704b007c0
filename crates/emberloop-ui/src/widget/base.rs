//! What every control shares: a place on the screen, and a grip on one pointer.

use super::{Skin, WidgetStyle};
use emberloop_canvas::Canvas;
use emberloop_core::{
    Frame, Input, Pointer, PointerId, Rect, Smooth, StateHash, Tick, Vec2, capture, math,
};
use emberloop_sprite::Anchor;

/// A smaller control is still this large to a finger, in pixels of the game or of the screen,
/// whichever are larger.
pub(crate) const MIN_TOUCH_SIZE: f32 = 44.0;
/// A finger that slips this far off a control still counts as on it, in the same pixels.
pub(crate) const SLIP: f32 = 12.0;
pub(crate) const DISABLED_ALPHA: f32 = 0.4;

#[derive(Clone, Debug, StateHash)]
pub(crate) struct Widget {
    pub(crate) anchor: Anchor,
    pub(crate) offset: Vec2,
    pub(crate) size: Vec2,
    /// It is drawn as a circle of this radius, in pixels, and the rest of its size is padding.
    pub(crate) radius: Option<f32>,
    pub(crate) is_enabled: bool,
    /// The pointer that it holds, and when that landed.
    grip: Option<(PointerId, f64)>,
    /// Where it was drawn when it was last updated.
    drawn: Option<Rect>,
    /// A finger that landed on its padding in its first update, when its neighbours were unknown.
    undecided: Option<Pointer>,
    #[state_hash(skip)]
    pub(crate) style: WidgetStyle,
    #[state_hash(skip)]
    pub(crate) given: Given,
}

/// What the game has chosen, and a layout therefore keeps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Given {
    pub place: bool,
    pub size: bool,
    pub style: bool,
}

/// What the player does to one control in one tick. A control that stands alone works this out
/// for itself; one in a layout is told.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hand {
    /// Where the control is on the screen.
    pub rect: Rect,
    /// The pointer that works it, up to the tick in which that ends.
    pub pointer: Option<Pointer>,
    /// Whether that is on it, or has only just slipped off.
    pub is_under: bool,
    pub is_hovered: bool,
    pub is_enabled: bool,
    /// Whether Enter or its like went down while it had the focus, and whether that is held.
    pub is_confirmed: bool,
    pub is_confirming: bool,
    /// -1 or 1 for a step of Left or Right while it had the focus.
    pub nudge: f32,
}

impl Hand {
    /// Whether a pointer lifted on it, or Enter went down.
    pub fn clicks(&self) -> bool {
        self.is_confirmed || self.is_under && self.pointer.is_some_and(|pointer| pointer.released)
    }

    pub fn held_pointer(&self) -> Option<Pointer> {
        self.pointer.filter(|pointer| pointer.held)
    }
}

struct Areas {
    /// A rectangle, and a radius to grow it by.
    drawn: (Rect, f32),
    /// What is drawn, made large enough for a finger.
    padded: Rect,
    /// That, or all of its size if that is larger.
    reach: Rect,
}

pub(crate) fn finger_pixel(tick: &Tick) -> f32 {
    tick.input.screen_pixel().max(1.0)
}

impl Widget {
    pub(crate) fn new(width: f32, height: f32) -> Self {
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
            given: Given::default(),
        }
    }

    pub(crate) fn rect(&self, safe_area: Rect) -> Rect {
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

    pub(crate) fn hand(&mut self, tick: &mut Tick) -> Hand {
        let (rect, pointer) = (self.rect(tick.safe_area), self.grip(tick));
        let reach = self.areas(tick).reach.inflate(SLIP * finger_pixel(tick));
        let is_hovered = tick.input.mouse_position().is_some_and(|mouse| rect.contains(mouse));
        Hand {
            rect,
            pointer,
            is_under: pointer.is_some_and(|p| !p.cancelled && reach.contains(p.position)),
            is_hovered: is_hovered && self.is_enabled,
            is_enabled: self.is_enabled,
            ..Hand::default()
        }
    }

    /// As [`hand`](Self::hand), with the pointers shared among all controls that call this.
    pub(crate) fn sliding_hand(&mut self, tick: &mut Tick) -> Hand {
        let Areas { drawn, reach, .. } = self.areas(tick);
        let (input, reach) = (&tick.input, reach.inflate(SLIP * finger_pixel(tick)));
        let is_ours = |p: &&Pointer| {
            let gap = capture::gap_if_nearest(input, p.position, drawn, reach, self.drawn);
            gap.is_some() && !p.cancelled && self.is_enabled
        };
        let slid = capture::sliding(input).filter(is_ours).max_by_key(|p| p.held).copied();
        let hand = self.hand(tick);
        hand.pointer.iter().for_each(|pointer| capture::let_slide(&mut tick.input, pointer));
        let pointer = hand.pointer.filter(|pointer| pointer.pressed).or(slid);
        Hand { pointer, is_under: pointer.is_some_and(|p| !p.cancelled), ..hand }
    }

    /// Captures the pointers that land on it, and returns the one that works it up to the tick in
    /// which that ends.
    fn grip(&mut self, tick: &mut Tick) -> Option<Pointer> {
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

    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        frame: &Frame,
        draw: impl FnOnce(&mut Canvas, Rect, &Skin),
    ) {
        canvas.isolated(|canvas| {
            if !self.is_enabled {
                canvas.set_global_alpha(canvas.global_alpha() * DISABLED_ALPHA);
            }
            draw(canvas, self.rect(frame.safe_area), &Skin::of(&self.style));
        });
    }
}

/// Eases a highlight toward 1 or 0.
pub(crate) fn ease(amount: &mut Smooth<f32>, is_on: bool, tick: &Tick) {
    amount.set(math::approach(amount.get(), f32::from(is_on), 22.0, tick.real_dt), tick);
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
                self.set_place(anchor, offset);
                self
            }

            /// Moves it, as [`at`](Self::at) does.
            pub fn set_place(
                &mut self,
                anchor: emberloop_sprite::Anchor,
                offset: impl Into<emberloop_core::Vec2>,
            ) {
                (self.widget.anchor, self.widget.offset) = (anchor, offset.into());
                self.widget.given.place = true;
            }

            /// Its size in pixels.
            #[must_use]
            pub fn size(mut self, width: f32, height: f32) -> Self {
                self.set_size(width, height);
                self
            }

            /// Changes its size in pixels.
            pub fn set_size(&mut self, width: f32, height: f32) {
                self.widget.size = emberloop_core::vec2(width, height);
                self.widget.given.size = true;
            }

            /// How it looks.
            #[must_use]
            pub fn style(mut self, style: &super::WidgetStyle) -> Self {
                self.set_style(style);
                self
            }

            /// Changes how it looks.
            pub fn set_style(&mut self, style: &super::WidgetStyle) {
                (self.widget.style, self.widget.given.style) = (style.clone(), true);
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

pub(crate) use widget_methods;
