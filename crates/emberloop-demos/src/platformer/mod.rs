//! An ember carries its light through a forest at dusk. The level is `assets/platformer/level.tmx`:
//! open it in Tiled to change it.

mod assets;
mod autoplay;
mod bridges;
mod controls;
mod effects;
mod framing;
mod hero;
mod hud;
mod level;
mod light;
mod platform;
mod play;
mod sounds;
#[cfg(test)]
mod tests;

use crate::language::Language;
use assets::Assets;
use controls::Controls;
use emberloop::prelude::*;
use emberloop::{App, ViewportMode};
use play::Play;

const NIGHT: Color = Color::hex(0x131029);
const EMBER: Color = Color::hex(0xff8a3c);
const GOLD: Color = Color::hex(0xffd158);
const CREAM: Color = Color::hex(0xfff3cf);

#[derive(StateHash)]
struct Platformer {
    /// There is none until the level has loaded.
    play: Option<Play>,
    controls: Controls,
    #[state_hash(skip)]
    assets: Assets,
    #[state_hash(skip)]
    language: Language,
}

pub fn app() -> App {
    let config = Config::new("Platformer").size(960, 540).viewport(ViewportMode::ExpandEitherWay);
    let setup = |setup: &mut Setup| {
        let (assets, language) = (Assets::load(setup)?, Language::of(setup));
        Ok(Platformer { play: None, controls: Controls::new(), assets, language })
    };
    App::new(assets::embed(config.background(NIGHT)), setup).autoplay(autoplay::play)
}

impl Platformer {
    fn play(&self) -> &Play {
        self.play.as_ref().expect("the game has started")
    }
}

impl Game for Platformer {
    fn start(&mut self, setup: &mut Setup) -> emberloop::Result<()> {
        self.play = Some(Play::new(&self.assets, setup.size)?);
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick) {
        self.language = Language::of(tick);
        let Some(play) = &mut self.play else { return };
        let wish = self.controls.update(play.is_over(), tick);
        // The level has been built once, so it fails only if a reload has broken it.
        if wish.restarts
            && let Ok(fresh) = Play::new(&self.assets, tick.size)
        {
            *play = fresh;
        }
        play.update(wish, &self.assets, tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.set_image_smoothing_enabled(false);
        let (play, language) = (self.play(), self.language);
        language.supply_font(canvas);
        framing::draw_high_sky(play, canvas, frame.size);
        play.world.draw(canvas, frame);
        framing::draw_soil(canvas, frame.size);
        hud::draw(play, language, canvas, frame);
        self.controls.draw(play.is_over(), language, canvas, frame);
    }
}
