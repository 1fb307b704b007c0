//! The game's files, and all else that outlasts a restart.

use super::effects::Effects;
use super::sounds::Sounds;
use emberloop::prelude::*;
use emberloop::world::TileMap;

pub struct Assets {
    pub level: Asset<TileMap>,
    pub hero: Asset<Image>,
    pub effects: Effects,
    pub sounds: Sounds,
}

impl Assets {
    pub fn load(setup: &mut Setup) -> emberloop::Result<Self> {
        Ok(Self {
            level: setup.load("level.tmx"),
            hero: setup.load("hero.png"),
            effects: Effects::new()?,
            sounds: Sounds::new(),
        })
    }
}

/// Builds the files in, so that the demo needs no asset folder on any host.
pub fn embed(config: Config) -> Config {
    macro_rules! embed {
        ($($name:literal),*) => {
            config$(.embed($name, include_bytes!(concat!("../../assets/platformer/", $name))))*
        };
    }
    embed! {
        "level.tmx", "hero.png",
        "tiles.tsx", "tiles.png", "props.tsx", "props.png", "scenery.tsx", "scenery.png",
        "sky.png", "sun.png", "clouds.png", "mountains.png",
        "ruins.png", "pines.png", "woods.png", "ferns.png"
    }
}
