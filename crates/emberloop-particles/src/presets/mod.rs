//! Effects that are ready to use, sized for a view about 400 pixels across.
//!
//! Each call builds its preset afresh, so make one in setup and keep it. Each is also an ordinary
//! effect file: [`source`] gives its text, to save and change.

// Presets are code, so that a game that reads no effect file links no TOML parser. They are
// `#[inline]`, so that only those that a game uses are compiled.
mod ambience;
mod cartoon;
mod celebration;
mod combat;
mod flames;
mod gateways;
mod rewards;
mod spells;
mod spirals;
mod streaks;
mod water;
mod weather;

pub use ambience::{fireflies, leaves, petals};
pub use cartoon::{hearts, poof};
pub use celebration::{confetti, firework, rocket};
pub use combat::{hit, slash};
pub use flames::{explosion, fire, smoke};
pub use gateways::{portal, warp};
pub use rewards::{coins, stars};
pub use spells::{heal, magic};
pub use spirals::{galaxy, vortex};
pub use streaks::{comet, sparks};
pub use water::{bubbles, splash};
pub use weather::{fountain, rain, snow};

use crate::effect::{Effect, EffectBuilder, ParticleSprite, Playback};

macro_rules! files {
    ($($name:ident),*) => {
        const FILES: &[(&str, &str)] =
            &[$((stringify!($name), include_str!(concat!("../../presets/", stringify!($name), ".toml")))),*];

        #[cfg(test)]
        const CODE: &[fn() -> Effect] = &[$($name),*];
    };
}

// In the order for a gallery: the most striking first, and no two neighbours alike.
files!(
    fire, portal, coins, magic, petals, firework, comet, stars, galaxy, heal, hearts, explosion,
    warp, leaves, slash, confetti, bubbles, sparks, vortex, fireflies, splash, hit, snow, poof,
    fountain, smoke, rain, rocket
);

/// The name of every preset.
pub fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|preset| preset.0)
}

/// The text of the preset with this name.
pub fn source(name: &str) -> Option<&'static str> {
    FILES.iter().find(|preset| preset.0 == name).map(|preset| preset.1)
}

fn built(effect: EffectBuilder) -> Effect {
    effect.build().expect("presets are valid")
}

/// The radians in so many degrees.
fn degrees(angle: f32) -> f32 {
    angle.to_radians()
}

/// One frame, picked at random, of a texture that has two by two.
fn any_of_four(texture: &str) -> ParticleSprite {
    ParticleSprite::new(texture).grid(2, 2).play(Playback::Pick)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::Look;
    use emberloop_canvas::Image;

    /// Every setting as text, and the textures. Each image has an id of its own, which is left out.
    fn describe(effect: &Effect) -> (Vec<String>, Vec<Image>) {
        let (builder, mut images) = (effect.to_builder(), Vec::new());
        for emitter in &builder.emitters {
            let Look::Sprites(sprites) = &emitter.look else { continue };
            let textures = sprites.iter().flat_map(|sprite| &sprite.textures);
            images.extend(textures.map(|texture| texture.image().unwrap().clone()));
        }
        let text = format!("{builder:#?}");
        let lines = text.lines().map(str::trim).filter(|line| !line.starts_with("id: "));
        (lines.map(String::from).collect(), images)
    }

    #[test]
    fn each_preset_equals_its_file() {
        for ((name, text), code) in FILES.iter().zip(CODE) {
            assert_eq!(describe(&code()), describe(&text.parse().unwrap()), "{name}");
        }
    }
}
