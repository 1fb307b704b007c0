//! What holds for every demo.

use crate::{DEMOS, find};
use emberloop::testing::{Golden, RandomPlayer, assert_repeatable};
use emberloop::{Headless, HeadlessOptions};

/// After ten seconds of autoplay with seed 1. If the engine has changed one, raise its
/// `replay::SIMULATION` as well.
const HASHES: [(&str, u64); 11] = [
    ("space-shooter", 0x056d17bcd0f5dda3),
    ("platformer", 0xc378b174d39cdd05),
    ("survivor", 0xbd3c15308f58bd21),
    ("ball", 0xda9fc72fc3c3be12),
    ("fireworks", 0x88cf6b66059f7e74),
    ("particle-gallery", 0x3fc366569b6e8eda),
    ("waves", 0x4bf7ba41f3e34122),
    ("layers", 0xe3d71f60a33b7943),
    ("bouncing-ball", 0x566de204883c33f2),
    ("touch-control", 0x8789203ff7e91375),
    ("physics-sandbox", 0x1e279dfd4f6ad819),
];

fn autoplay() -> HeadlessOptions {
    HeadlessOptions::new().seed(1).autoplay(true).system_fonts(false)
}

#[test]
fn each_has_its_pinned_hash_and_its_golden_picture() {
    let played = Vec::from_iter(DEMOS.iter().map(|demo| {
        let app = (demo.app)();
        let size = app.size() / app.size().max_element() * 200.0;
        let mut run =
            Headless::start(app, autoplay().fps(10.0).size(size.x as u32, size.y as u32)).unwrap();
        run.advance(10.0).unwrap();
        // It shows how long its frames took.
        let share = if demo.name == "layers" { 0.05 } else { 0.002 };
        Golden::new(format!("golden/{}.png", demo.name))
            .tolerance(12, share)
            .check(&run.screenshot())
            .unwrap();
        (demo.name, run.state_hash())
    }));
    assert!(played == HASHES, "{played:#x?}");
}

#[test]
fn each_plays_the_same_at_any_frame_rate() {
    DEMOS.iter().for_each(|demo| assert_repeatable(demo.app, 4.0));
}

#[test]
fn each_survives_a_random_player() {
    for demo in DEMOS {
        RandomPlayer::new(1)
            .play((demo.app)(), 20.0)
            .unwrap_or_else(|crash| panic!("{}: {crash}", demo.name));
    }
}

#[test]
fn those_with_sound_are_heard_and_do_not_clip() {
    for name in ["space-shooter", "platformer", "survivor", "fireworks"] {
        let mut run = Headless::start((find(name).unwrap().app)(), autoplay().sound(true)).unwrap();
        run.advance(20.0).unwrap();
        let peak = run.take_sound().iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        assert!((0.15..1.0).contains(&peak), "{name} peaks at {peak}");
    }
}
