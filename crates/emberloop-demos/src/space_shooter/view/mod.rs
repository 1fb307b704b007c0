//! How the game looks. Nothing here can change it.

mod backdrop;
mod craft;
mod light;
mod screens;
mod strings;

pub use screens::{pause_button, quit_button};

use super::{Screen, Shooter};
use crate::language::Language;
use backdrop::Backdrop;
use craft::Craft;
use emberloop::prelude::*;
use strings::Strings;

/// The seconds that a screen takes to fade in.
pub const FADE_TIME: f32 = 0.3;

pub struct View {
    backdrop: Backdrop,
    craft: Craft,
    pub language: Language,
}

impl View {
    pub fn new(tick: &Tick) -> emberloop::Result<Self> {
        Ok(Self { backdrop: Backdrop::new()?, craft: Craft::new(), language: Language::of(tick) })
    }

    pub fn draw(&self, game: &Shooter, canvas: &mut Canvas, frame: &Frame) {
        let (battle, time) = (&game.battle, game.flight.at(frame));
        let (field, is_menu) = (battle.field, game.screen.state() == Screen::Menu);
        canvas.scoped(|canvas| {
            canvas.transform(field.to_screen());
            self.backdrop.draw(canvas, field, &game.stars, time, frame);
            if is_menu {
                let Vec2 { x, y } = field.clear.center();
                let behind = if field.is_turned { 205.0 } else { 40.0 };
                canvas.translate(x, y + behind + 6.0 * math::sin(time * 1.7));
                canvas.scale(2.6, 2.6);
                self.craft.draw_ship(canvas, 0.25 * math::sin(time * 0.9), time);
            } else {
                let shake = battle.effects.shake.at(frame);
                canvas.translate(shake.x, shake.y);
                light::draw_under(canvas, battle, frame);
                self.craft.draw(canvas, battle, time, frame);
                light::draw_over(canvas, battle, time, frame);
            }
        });
        if !is_menu {
            light::draw_scores_and_flash(canvas, battle, frame);
        }
        self.language.supply_font(canvas);
        let strings = Strings::of(self.language);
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
