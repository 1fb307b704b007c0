//! Bodies to drop, drag and fling, contraptions on joints, and a character who runs among them.

mod art;
mod hero;
mod hero_art;
mod level;
mod menu;
mod play;
mod script;
#[cfg(test)]
mod tests;

use art::Art;
use emberloop::prelude::*;
use emberloop::world::*;
use hero::Hero;
use play::Play;

const SIZE: Vec2 = vec2(960.0, 600.0);

/// The game: the sandbox, and at times a menu over it.
#[derive(StateHash)]
struct PhysicsSandbox {
    scenes: Scenes<Shared>,
}

/// What outlasts a reset of the sandbox.
#[derive(StateHash)]
pub struct Shared {
    /// In units of the usual gravity.
    gravity: f32,
    shows_debug_view: bool,
    #[state_hash(skip)]
    art: Art,
}

pub fn app() -> emberloop::App {
    let config = Config::new("Physics sandbox").size(960, 600).background(art::NIGHT);
    let setup = |_: &mut Setup| {
        let shared = Shared { gravity: 1.0, shows_debug_view: false, art: Art::new()? };
        let play = Play::new(&shared)?;
        Ok(PhysicsSandbox { scenes: Scenes::new(shared, play) })
    };
    emberloop::App::new(config, setup).autoplay(script::autoplay)
}

impl PhysicsSandbox {
    /// The sandbox, whether or not the menu is over it.
    fn play(&self) -> &Play {
        self.scenes.find().expect("the sandbox is always at the bottom of the stack")
    }
}

impl Game for PhysicsSandbox {
    fn update(&mut self, tick: &mut Tick) {
        self.scenes.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.scenes.draw(canvas, frame);
    }
}
