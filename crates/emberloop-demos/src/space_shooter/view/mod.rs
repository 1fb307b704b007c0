//! How the game looks. Nothing here can change it.

mod backdrop;
mod craft;
mod light;
mod screens;
mod strings;

use super::{FIELD, Screen, Shooter};
use backdrop::Backdrop;
use craft::Craft;
use emberloop::prelude::*;
use strings::Strings;

/// The seconds that a screen takes to fade in.
pub const FADE_TIME: f32 = 0.3;

pub struct View {
    backdrop: Backdrop,
    craft: Craft,
    chinese: bool,
}

impl View {
    pub fn new(locale: &str) -> emberloop::Result<Self> {
        let mut view = Self { backdrop: Backdrop::new()?, craft: Craft::new(), chinese: false };
        view.set_locale(locale);
        Ok(view)
    }

    pub fn set_locale(&mut self, locale: &str) {
        self.chinese = locale.split('-').next() == Some("zh");
    }

    pub fn draw(&self, game: &Shooter, canvas: &mut Canvas, frame: &Frame) {
        let (battle, time) = (&game.battle, game.flight.at(frame));
        self.backdrop.draw(canvas, &game.stars, time, frame);
        if game.screen.state() == Screen::Menu {
            canvas.scoped(|canvas| {
                canvas.translate(FIELD.center().x, 340.0 + 6.0 * math::sin(time * 1.7));
                canvas.scale(2.6, 2.6);
                self.craft.draw_ship(canvas, 0.25 * math::sin(time * 0.9), time);
            });
        } else {
            canvas.scoped(|canvas| {
                let shake = battle.effects.shake.at(frame);
                canvas.translate(shake.x, shake.y);
                light::draw_under(canvas, battle, frame);
                self.craft.draw(canvas, battle, time, frame);
                light::draw_over(canvas, battle, time, frame);
            });
        }
        let strings = Strings::choose(self.chinese, canvas);
        screens::draw(canvas, game, &self.craft, strings, frame);
    }
}

/// Draws with colours that add up, as light does.
fn glowing(canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas)) {
    canvas.scoped(|canvas| {
        canvas.set_global_composite_operation(Composite::Lighter);
        draw(canvas);
    });
}

fn placed(canvas: &mut Canvas, position: Vec2, draw: impl FnOnce(&mut Canvas)) {
    canvas.scoped(|canvas| {
        canvas.translate(position.x, position.y);
        draw(canvas);
    });
}
