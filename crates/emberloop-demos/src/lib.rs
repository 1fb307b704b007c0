//! Emberloop's demos. Each uses the public API alone, so any can be copied to start a game.

mod ball;
mod bouncing_ball;
mod chooser;
mod fireworks;
mod layers;
mod particle_gallery;
mod physics_sandbox;
mod space_shooter;
mod touch_control;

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

/// Every demo, in the order in which they are offered.
pub const DEMOS: &[Demo] = &[
    demo("space-shooter", "A whole arcade game: combos, power-ups and a boss", space_shooter::app),
    demo("ball", "A ball in a box: the short example to read first", ball::app),
    demo("fireworks", "Tap the sky: rockets, trails and crackling sparks", fireworks::app),
    demo("particle-gallery", "Fire, weather, a 3D galaxy and a stress test", particle_gallery::app),
    demo("layers", "Cached layers, trails and partial redraw, timed", layers::app),
    demo("bouncing-ball", "A ball, three platforms and a tap", bouncing_ball::app),
    demo("touch-control", "Every gesture, and a camera to pinch", touch_control::app),
    demo("physics-sandbox", "Bodies, joints, sparks and a runner", physics_sandbox::app),
];

/// The demo of this name, in any letter case and with `-` or `_` between words.
pub fn find(name: &str) -> Option<&'static Demo> {
    DEMOS.iter().find(|demo| demo.name.eq_ignore_ascii_case(&name.replace('_', "-")))
}

#[cfg(test)]
mod tests {
    use emberloop::{Headless, HeadlessOptions};

    #[test]
    fn every_demo_plays_the_same_at_any_frame_rate_and_shows_something() {
        for demo in super::DEMOS {
            let [mut slow, fast] = [30.0, 144.0].map(|fps| {
                let options = HeadlessOptions::new().fps(fps).seed(1).autoplay(true);
                let mut run = Headless::start((demo.app)(), options).unwrap();
                run.advance(4.0).unwrap();
                run
            });
            assert_eq!(slow.state_hash(), fast.state_hash(), "{}", demo.name);
            let picture = slow.screenshot();
            let (middle, rows) = (picture.width() as i32 / 2, 0..picture.height() as i32);
            let colors: std::collections::BTreeSet<_> =
                rows.map(|y| picture.pixel(middle, y)).collect();
            assert!(colors.len() > 2, "{} is blank", demo.name);
        }
    }
}
