//! A stick for the left thumb and a button for the right, or the keyboard.

use super::{CREAM, EMBER, NIGHT, framing};
use crate::language::Language;
use emberloop::prelude::*;
use emberloop::world::*;

/// What the player asks for in one tick.
#[derive(Clone, Copy, Default)]
pub struct Wish {
    /// From -1 (left) to 1 (right).
    pub run: f32,
    pub jumps: bool,
    pub drops: bool,
    pub restarts: bool,
}

#[derive(StateHash)]
pub struct Controls {
    stick: Stick,
    jump: Button,
    again: Button,
    /// The stick and the button are hidden from a player who uses keys, where they would hide
    /// any of the level.
    pub are_shown: bool,
}

impl Controls {
    pub fn new() -> Self {
        let style = WidgetStyle::new().accent(EMBER).text(CREAM).font(Font::new(18.0).bold());
        let glass = style.clone().surface(Color::hex(0x8572a0).fade(0.4)).corner_radius(48.0);
        let stick = Stick::new().floating().with_keys().radius(42.0).size(260.0, 220.0);
        let jump = Button::new("").size(96.0, 96.0).at(Anchor::BOTTOM_RIGHT, (-44.0, -32.0));
        let again = Button::new("").size(200.0, 60.0).at(Anchor::BOTTOM, (0.0, -26.0));
        let bright = style.surface(EMBER).text(NIGHT).corner_radius(24.0);
        Self {
            stick: stick.at(Anchor::BOTTOM_LEFT, (-30.0, 30.0)).style(&glass),
            jump: jump.key(Key::Space).key(Key::Up).key(Key::W).style(&glass),
            again: again.key(Key::Enter).style(&bright),
            are_shown: true,
        }
    }

    pub fn update(&mut self, is_over: bool, tick: &mut Tick) -> Wish {
        let uses_keys = tick.input.direction() != Vec2::ZERO;
        self.are_shown = tick.input.pointer().is_some() || self.are_shown && !uses_keys;
        self.again.set_enabled(is_over);
        let restarts = self.again.update(tick) || tick.input.pressed(Key::R);
        self.jump.update(tick);
        let direction = self.stick.update(tick);
        // A diagonal still runs at full speed.
        Wish { run: direction.x * 1.5, jumps: self.jump.held(), drops: direction.y > 0.8, restarts }
    }

    pub fn draw(&self, is_over: bool, language: Language, canvas: &mut Canvas, frame: &Frame) {
        if is_over {
            language.draw_button(&self.again, ["Play again", "再玩一次"], canvas, frame);
        } else if self.are_shown || framing::has_soil(frame.size) {
            self.stick.draw(canvas, frame);
            language.draw_button(&self.jump, ["Jump", "跳跃"], canvas, frame);
        }
    }
}
