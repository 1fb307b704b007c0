//! An ember carries its light through a forest at dusk. The level is `assets/platformer/level.tmx`:
//! open it in Tiled to change it.

mod assets;
mod autoplay;
mod bridges;
mod controls;
mod effects;
mod hero;
mod hud;
mod level;
mod light;
mod platform;
mod play;
mod sounds;
#[cfg(test)]
mod tests;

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
}

pub fn app() -> App {
    // A wide phone loses some sky and soil, and has no bars.
    let config = Config::new("Platformer").size(960, 540).viewport(ViewportMode::Fill);
    let setup = |setup: &mut Setup| {
        Ok(Platformer { play: None, controls: Controls::new(), assets: Assets::load(setup)? })
    };
    App::new(assets::embed(config.background(NIGHT)), setup).autoplay(autoplay::play)
}

impl Platformer {
    fn play(&self) -> &Play {
        self.play.as_ref().expect("the game has started")
    }
}

impl Game for Platformer {
    fn start(&mut self, _: &mut Setup) -> emberloop::Result<()> {
        self.play = Some(Play::new(&self.assets)?);
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick) {
        let Some(play) = &mut self.play else { return };
        let wish = self.controls.update(play.is_over(), tick);
        // The level has been built once, so it fails only if a reload has broken it.
        if wish.restarts
            && let Ok(fresh) = Play::new(&self.assets)
        {
            *play = fresh;
        }
        play.update(wish, &self.assets, tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.set_image_smoothing_enabled(false);
        self.play().world.draw(canvas, frame);
        hud::draw(self.play(), canvas, frame);
        if frame.safe_area.width >= hud::NARROWEST {
            self.controls.draw(self.play().is_over(), canvas, frame);
        }
    }
}
