use super::*;
use emberloop::{Headless, HeadlessOptions};

fn start(options: HeadlessOptions) -> Headless {
    Headless::start(app(), options).unwrap()
}

fn ball(run: &Headless) -> BodyRef<'_> {
    let game = run.game::<BouncingBall>();
    game.world.body(game.ball).unwrap()
}

#[test]
fn the_ball_bounces_off_each_platform() {
    for (center, _) in UPRIGHT.platforms {
        let mut run = start(HeadlessOptions::new());
        let center = place(center, run.safe_area());
        let game = run.game_mut::<BouncingBall>();
        game.world.teleport(game.ball, center - vec2(0.0, 110.0));
        let mut fastest_rise = 0f32;
        for _ in 0..35 {
            run.step();
            fastest_rise = fastest_rise.max(-ball(&run).velocity().y);
            assert!(ball(&run).position().y < center.y - RADIUS);
        }
        assert!(fastest_rise > 230.0, "{fastest_rise}");
    }
}

#[test]
fn a_tap_pushes_the_ball_toward_the_finger() {
    let mut run = start(HeadlessOptions::new());
    let finger = ball(&run).position() + vec2(80.0, -60.0);
    run.tap(finger).unwrap();
    let wanted = vec2(0.8, -0.6) * PUSH + vec2(0.0, 980.0 / 60.0);
    assert!(ball(&run).velocity().distance(wanted) < 0.1);
}

#[test]
fn a_play_through_collects_stars_inside_the_walls_however_the_screen_is_turned() {
    let mut run = start(HeadlessOptions::new().autoplay(true));
    for (width, height) in [(400, 800), (844, 390), (300, 400)] {
        let before = run.game::<BouncingBall>().stars;
        run.resize(width, height);
        for _ in 0..180 {
            run.advance_ticks(10).unwrap();
            let room = run.safe_area().inflate(3.0 - RADIUS);
            assert!(room.contains(ball(&run).position()), "{}", ball(&run).position());
        }
        assert!(run.game::<BouncingBall>().stars >= before + 3, "{width}x{height}");
    }
}
