//! A push button.

use super::base::{self, Widget, widget_methods};
use super::style::fill_rounded;
use emberloop_canvas::{Canvas, TextAlign};
use emberloop_core::{Color, Frame, Key, Lerp, Rect, Smooth, StateHash, Tick};

/// A button for a menu, or one to hold down in play. It keeps the finger that lands on it.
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
    widget: Widget,
    keys: Vec<Key>,
    is_down: bool,
    is_new_press: bool,
    #[state_hash(skip)]
    label: String,
    #[state_hash(skip)]
    press: Smooth<f32>,
    #[state_hash(skip)]
    hover: Smooth<f32>,
    #[state_hash(skip)]
    updated_in: u64,
}

widget_methods!(Button);

impl Button {
    /// A button of 160 by 48 pixels.
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            widget: Widget::new(160.0, 48.0),
            keys: Vec::new(),
            is_down: false,
            is_new_press: false,
            label: label.into(),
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

    /// Changes what it says.
    pub fn set_label(&mut self, label: impl Into<String>) {
        self.label = label.into();
    }

    /// Reads this tick's input. Returns whether it was clicked: a finger landed and lifted on it.
    pub fn update(&mut self, tick: &mut Tick) -> bool {
        let pointer = self.widget.grip(tick).filter(|pointer| self.widget.is_under(pointer, tick));
        let mut keys = self.keys.iter().filter(|_| self.widget.is_enabled);
        let is_key_pressed = keys.clone().any(|&key| tick.input.pressed(key));
        self.is_new_press = is_key_pressed || pointer.is_some_and(|pointer| pointer.pressed);
        self.is_down = self.is_new_press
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
        base::ease(&mut self.hover, self.widget.is_hovered(tick), tick);
        is_key_pressed || pointer.is_some_and(|pointer| pointer.released)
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
        // One that is no longer updated, as under the pause panel that it opened, is at rest.
        let live = f32::from(self.updated_in >= frame.tick);
        let (style, press, hover) =
            (&self.widget.style, live * self.press.at(frame), live * self.hover.at(frame));
        self.widget.draw(canvas, frame, |canvas, rect| {
            let rect = rect.inflate(-1.5 * press);
            if let Some(panel) = &style.panel {
                panel.draw_shaded(canvas, rect, Color::WHITE.lerp(Color::hex(0xb0b0b0), press));
            } else {
                let color = style.surface.lerp(style.accent, press.max(0.25 * hover));
                fill_rounded(canvas, rect, style.corner_radius, color);
                canvas.set_stroke_style(style.text.fade(0.14));
                let Rect { x, y, width, height } = rect.inflate(-0.5);
                canvas.round_rect(x, y, width, height, (style.corner_radius - 0.5).max(0.0));
                canvas.stroke();
            }
            style.label(
                canvas,
                &self.label,
                rect.center(),
                TextAlign::Center,
                (rect.width - 12.0).max(0.75 * rect.width),
            );
        });
    }
}
