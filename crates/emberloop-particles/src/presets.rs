//! Effects that are ready to use, sized for a view about 400 pixels across.
//!
//! Each call reads its preset afresh, so make one in setup and keep it. Each is an ordinary effect
//! file: [`source`] gives its text, to save and change.

use crate::Effect;

macro_rules! presets {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        const ALL: &[(&str, &str)] =
            &[$((stringify!($name), include_str!(concat!("../presets/", stringify!($name), ".toml")))),*];

        $(
            $(#[$doc])*
            pub fn $name() -> Effect {
                let text = include_str!(concat!("../presets/", stringify!($name), ".toml"));
                text.parse().expect("presets are valid")
            }
        )*
    };
}

presets! {
    /// A campfire with embers and a little smoke. Place it at the foot of the flames.
    fire,
    /// A rising plume of grey smoke.
    smoke,
    /// Snow over 900 by 800 pixels. Place it at the middle of the top edge.
    snow,
    /// Rain over 900 pixels that splashes on the ground. Place it at the middle of the ground.
    rain,
    /// A jet of water that falls back and splashes. Place it at the nozzle.
    fountain,
    /// Streaks of light that spiral into a bright core.
    vortex,
    /// One shot of tumbling paper, fired upward.
    confetti,
    /// A turning spiral galaxy in 3D.
    galaxy,
    /// One rocket that climbs about 400 pixels, shedding sparks. Play a [`firework`] where it dies.
    rocket,
    /// One burst of sparks that crackle as they die.
    firework,
    /// One fireball with sparks, a shock wave and smoke.
    explosion,
}

/// The name of every preset.
pub fn names() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|preset| preset.0)
}

/// The text of the preset with this name.
pub fn source(name: &str) -> Option<&'static str> {
    ALL.iter().find(|preset| preset.0 == name).map(|preset| preset.1)
}
