use super::*;
use emberloop::PointerPhase::{Down, Move, Up};
use emberloop::{Headless, HeadlessOptions};
use std::collections::BTreeSet;

fn start(options: HeadlessOptions) -> Headless {
    Headless::start(app(), options).unwrap()
}

fn game(run: &Headless) -> &TouchControl {
    run.game()
}

#[test]
fn the_player_goes_to_the_latest_finger_at_200_a_second() {
    let mut run = start(HeadlessOptions::new());
    run.input().touch(0, Down, (50.0, 400.0)).touch(1, Down, (290.0, 520.0));
    let player = |run: &Headless| game(run).world[game(run).player].position;
    run.advance(0.5).unwrap();
    assert!(player(&run).distance(vec2(60.0, 80.0)) < 0.01, "{}", player(&run));
    assert_eq!(game(&run).overlay.rings.len(), 2);
    run.input().touch(0, Up, (50.0, 400.0)).touch(1, Up, (290.0, 520.0));
    run.advance(1.0).unwrap();
    assert_eq!((player(&run), game(&run).overlay.rings.len()), (vec2(90.0, 120.0), 0));
}

#[test]
fn a_pinch_zooms_and_twists_the_camera_and_a_double_tap_undoes_it() {
    let mut run = start(HeadlessOptions::new());
    run.input().touch(0, Down, (150.0, 400.0)).touch(1, Down, (250.0, 400.0));
    run.input().touch(0, Move, (200.0, 300.0)).touch(1, Move, (200.0, 500.0));
    run.step();
    let view =
        |run: &Headless| vec2(game(run).world.camera.zoom(), game(run).world.camera.rotation());
    assert!(view(&run).distance(vec2(2.0, -math::FRAC_PI_2)) < 1e-4);
    assert!(game(&run).overlay.lit().eq(["pinch", "rotate"]));
    run.input().touch(0, Up, (200.0, 300.0)).touch(1, Up, (200.0, 500.0));
    run.input().tap((200.0, 400.0)).tap((200.0, 400.0));
    run.advance(1.0).unwrap();
    assert_eq!(view(&run), vec2(1.0, 0.0));
}

#[test]
fn a_play_through_names_every_gesture() {
    for (width, height) in [(400, 800), (844, 390)] {
        let mut run = start(HeadlessOptions::new().size(width, height).autoplay(true));
        let mut named = BTreeSet::new();
        for _ in 0..60 {
            run.advance_ticks(10).unwrap();
            named.extend(game(&run).overlay.lit());
        }
        assert!(named.len() == 7 && game(&run).gems > 10, "{named:?}");
    }
}
