//! Bodies to drop, drag and fling, contraptions on joints, and a character who runs among them.

mod art;
mod controls;
mod hero;
mod hero_art;
mod level;
mod menu;
mod play;
mod script;
#[cfg(test)]
mod tests;

use crate::language::Language;
use art::Art;
use emberloop::prelude::*;
use emberloop::world::*;
use hero::Hero;
use play::Play;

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
    #[state_hash(skip)]
    language: Language,
}

pub fn app() -> emberloop::App {
    let config = Config::new("Physics sandbox")
        .size(960, 600)
        .viewport(ViewportMode::ExpandEitherWay)
        .background(art::NIGHT);
    let setup = |setup: &mut Setup| {
        let language = Language::of(setup);
        let shared = Shared { gravity: 1.0, shows_debug_view: false, art: Art::new()?, language };
        let play = Play::new(&shared, setup)?;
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
        self.scenes.shared.language = Language::of(tick);
        self.scenes.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.scenes.draw(canvas, frame);
    }
}
