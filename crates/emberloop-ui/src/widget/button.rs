//! A push button.

use super::base::{self, Hand, Widget, widget_methods};
use super::skin::{Skin, draw_picture, fill_rounded, outline_rounded};
use emberloop_canvas::Canvas;
use emberloop_core::{Color, Frame, Key, Lerp, Rect, Smooth, StateHash, Tick, Vec2};
use emberloop_sprite::SpriteFrame;

/// A button for a menu, or one to hold down in play. It keeps the finger that lands on it.
///
/// A label that is too long shrinks, and then ends in an ellipsis.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_sprite::*;
/// # use emberloop_ui::*;
/// # fn example(tick: &mut Tick, is_paused: &mut bool) {
/// let mut pause = Button::new("Pause").at(Anchor::TOP_RIGHT, (-12.0, 12.0)).key(Key::Escape);
///
/// // In `update`, before the game reads its input:
/// if pause.update(tick) {
///     *is_paused = true;
/// }
/// # }
/// ```
#[derive(Clone, Debug, StateHash)]
pub struct Button {
    pub(crate) widget: Widget,
    keys: Vec<Key>,
    is_down: bool,
    is_new_press: bool,
    #[state_hash(skip)]
    pub(crate) label: String,
    #[state_hash(skip)]
    pub(crate) icon: Option<SpriteFrame>,
    #[state_hash(skip)]
    pub(crate) is_primary: bool,
    #[state_hash(skip)]
    pub(crate) is_slidable: bool,
    #[state_hash(skip)]
    press: Smooth<f32>,
    #[state_hash(skip)]
    hover: Smooth<f32>,
    #[state_hash(skip)]
    updated_in: u64,
}

widget_methods!(Button);

impl Button {
    /// A button of 160 by 48 pixels, or in a layout as wide as its label needs.
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            widget: Widget::new(160.0, 48.0),
            keys: Vec::new(),
            is_down: false,
            is_new_press: false,
            label: label.into(),
            icon: None,
            is_primary: false,
            is_slidable: false,
            press: Smooth::new(0.0),
            hover: Smooth::new(0.0),
            updated_in: 0,
        }
    }

    /// Adds a key that works it too. A key clicks as it goes down.
    #[must_use]
    pub fn key(mut self, key: Key) -> Self {
        self.keys.push(key);
        self
    }

    /// Puts a picture before its label. With an empty label it is an icon button.
    #[must_use]
    pub fn icon(self, picture: impl Into<SpriteFrame>) -> Self {
        Self { icon: Some(picture.into()), ..self }
    }

    /// Fills it with the accent colour: the button that most players want.
    ///
    /// A button with a nine-slice picture stays as it is.
    #[must_use]
    pub fn primary(self) -> Self {
        Self { is_primary: true, ..self }
    }

    /// Lets a thumb slide between it and other such buttons without lifting, as on a D-pad.
    #[must_use]
    pub fn slidable(self) -> Self {
        Self { is_slidable: true, ..self }
    }

    /// Changes what it says.
    pub fn set_label(&mut self, label: impl Into<String>) {
        self.label = label.into();
    }

    /// Reads this tick's input. Returns whether it was clicked: a finger landed and lifted on it.
    pub fn update(&mut self, tick: &mut Tick) -> bool {
        let hand =
            if self.is_slidable { self.widget.sliding_hand(tick) } else { self.widget.hand(tick) };
        self.work(&hand, tick)
    }

    /// Whether it is held down. The briefest press counts for one tick.
    pub fn held(&self) -> bool {
        self.is_down
    }

    /// Whether it went down in the last update: sooner than a click, for firing and the like.
    pub fn pressed(&self) -> bool {
        self.is_new_press
    }

    /// Draws it, in screen coordinates.
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.widget.draw(canvas, frame, |canvas, rect, skin| {
            self.paint(canvas, frame, rect.inflate(-1.5 * self.highlights(frame).0), skin);
        });
    }

    pub(crate) fn work(&mut self, hand: &Hand, tick: &Tick) -> bool {
        let pointer = hand.pointer.filter(|_| hand.is_under);
        let mut keys = self.keys.iter().filter(|_| hand.is_enabled);
        let is_key_pressed = keys.clone().any(|&key| tick.input.pressed(key));
        let has_slid_on = self.is_slidable && !self.is_down;
        self.is_new_press = is_key_pressed
            || hand.is_confirmed
            || pointer.is_some_and(|pointer| pointer.pressed || has_slid_on);
        self.is_down = self.is_new_press
            || hand.is_confirming
            || keys.any(|&key| tick.input.held(key))
            || pointer.is_some_and(|pointer| pointer.held);
        if std::mem::replace(&mut self.updated_in, tick.index) + 1 < tick.index {
            self.press.teleport(0.0);
            self.hover.teleport(0.0);
        }
        if self.is_new_press {
            self.press.teleport(1.0);
        }
        base::ease(&mut self.press, self.is_down, tick);
        base::ease(&mut self.hover, hand.is_hovered, tick);
        is_key_pressed || hand.clicks()
    }

    /// Goes on from where the button that it replaces was.
    #[cfg(feature = "layout")]
    pub(crate) fn succeed(&mut self, old: &Self) {
        (self.is_down, self.is_new_press) = (old.is_down, old.is_new_press);
        (self.press, self.hover, self.updated_in) = (old.press, old.hover, old.updated_in);
    }

    /// How pressed and how hovered it looks, from 0 to 1.
    pub(crate) fn highlights(&self, frame: &Frame) -> (f32, f32) {
        // One that is no longer updated, as under the pause panel that it opened, is at rest.
        let live = f32::from(self.updated_in >= frame.tick);
        (live * self.press.at(frame), live * self.hover.at(frame))
    }

    pub(crate) fn paint(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, skin: &Skin) {
        let (style, (press, hover)) = (skin.style, self.highlights(frame));
        let mut skin = *skin;
        if let Some(panel) = &style.panel {
            panel.draw_shaded(canvas, rect, Color::WHITE.lerp(Color::hex(0xb0b0b0), press));
        } else {
            let color = match self.is_primary {
                true => skin.accent.lerp(Color::WHITE, (0.4 * press).max(0.15 * hover)),
                false => style.surface.lerp(skin.accent, press.max(0.25 * hover)),
            };
            fill_rounded(canvas, rect, skin.corner_radius, color);
            outline_rounded(canvas, rect, skin.corner_radius, 1.0, style.text.fade(0.14));
            if self.is_primary {
                skin.color = skin.on_accent();
            }
        }
        let room = (rect.width - 12.0).max(0.75 * rect.width);
        let Some(icon) = &self.icon else {
            return skin.fitted(canvas, &self.label, room).draw(canvas, rect.center(), 0.5);
        };
        if self.label.is_empty() {
            let side = Vec2::splat(0.58 * rect.size().min_element());
            return draw_picture(
                canvas,
                icon,
                Rect::from_center(rect.center(), side),
                Color::WHITE,
            );
        }
        let (side, step) = icon_room(&skin);
        let label = skin.fitted(canvas, &self.label, room - step);
        let left = rect.center() - Vec2::X * (label.width + step) / 2.0;
        let place = Rect::from_center(left + Vec2::X * side / 2.0, (side, side));
        draw_picture(canvas, icon, place, Color::WHITE);
        label.draw(canvas, left + Vec2::X * step, 0.0);
    }
}

/// The side of an icon beside a label, and that with the gap after it, in pixels.
pub(crate) fn icon_room(skin: &Skin) -> (f32, f32) {
    (1.35 * skin.font_size, 1.75 * skin.font_size)
}
