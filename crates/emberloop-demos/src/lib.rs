//! Emberloop's demos. Each uses the public API alone, so any can be copied to start a game.

#[cfg(feature = "ball")]
mod ball;
#[cfg(feature = "bouncing-ball")]
mod bouncing_ball;
#[cfg(feature = "all")]
mod chooser;
#[cfg(feature = "fireworks")]
mod fireworks;
#[allow(dead_code, reason = "a build of one demo needs only part of it")]
mod language;
#[cfg(feature = "layers")]
mod layers;
#[cfg(feature = "particle-gallery")]
mod particle_gallery;
#[cfg(feature = "physics-sandbox")]
mod physics_sandbox;
#[cfg(feature = "platformer")]
mod platformer;
#[cfg(feature = "space-shooter")]
pub mod space_shooter;
#[cfg(any(feature = "layers", feature = "particle-gallery", feature = "waves"))]
mod split;
#[cfg(feature = "survivor")]
mod survivor;
#[cfg(any(
    feature = "fireworks",
    feature = "platformer",
    feature = "space-shooter",
    feature = "survivor"
))]
mod synth;
#[cfg(feature = "touch-control")]
mod touch_control;
#[cfg(feature = "waves")]
mod waves;

#[cfg(feature = "all")]
pub use chooser::chooser;

use emberloop::App;

/// One entry of [`DEMOS`].
#[derive(Clone, Copy, Debug)]
pub struct Demo {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it shows, in one line.
    pub summary: &'static str,
    /// Makes it, with an autoplay script for headless runs.
    pub app: fn() -> App,
}

const fn demo(name: &'static str, summary: &'static str, app: fn() -> App) -> Demo {
    Demo { name, summary, app }
}

/// Every demo of this build, in the order in which they are offered.
pub const DEMOS: &[Demo] = &[
    #[cfg(feature = "space-shooter")]
    demo("space-shooter", "A whole arcade game: combos, power-ups and a boss", space_shooter::app),
    #[cfg(feature = "platformer")]
    demo("platformer", "A Tiled level: parallax, slopes and moving platforms", platformer::app),
    #[cfg(feature = "survivor")]
    demo("survivor", "A finished phone game: 2,000 foes, cards and a shop", survivor::app),
    #[cfg(feature = "ball")]
    demo("ball", "A ball in a box: the short example to read first", ball::app),
    #[cfg(feature = "fireworks")]
    demo("fireworks", "Tap the sky: rockets, trails and crackling sparks", fireworks::app),
    #[cfg(feature = "particle-gallery")]
    demo("particle-gallery", "Fire, weather, a 3D galaxy and a stress test", particle_gallery::app),
    #[cfg(feature = "waves")]
    demo("waves", "Screen effects, a custom shader and GPU sparks", waves::app),
    #[cfg(feature = "layers")]
    demo("layers", "Cached layers, trails and partial redraw, timed", layers::app),
    #[cfg(feature = "bouncing-ball")]
    demo("bouncing-ball", "A ball, three platforms and a tap", bouncing_ball::app),
    #[cfg(feature = "touch-control")]
    demo("touch-control", "Every gesture, and a camera to pinch", touch_control::app),
    #[cfg(feature = "physics-sandbox")]
    demo("physics-sandbox", "Bodies, joints, sparks and a runner", physics_sandbox::app),
];

/// The demo of this name, in any letter case and with `-` or `_` between words.
pub fn find(name: &str) -> Option<&'static Demo> {
    DEMOS.iter().find(|demo| demo.name.eq_ignore_ascii_case(&name.replace('_', "-")))
}

#[cfg(all(test, feature = "all"))]
mod fit_tests;
#[cfg(test)]
mod tests;
