use super::battle::enemy::{Enemy, Kind};
use super::battle::waves::Phase;
use super::battle::{Pickup, Power};
use super::*;
use emberloop::PointerPhase::{Down, Move, Up};
use emberloop::{Headless, HeadlessOptions};

/// A run that has just left the menu.
fn playing() -> Headless {
    let mut run = Headless::start(app(), HeadlessOptions::new()).unwrap();
    stroke(&mut run, Key::Space);
    assert_eq!(screen(&run), Screen::Play);
    run
}

fn stroke(run: &mut Headless, key: Key) {
    run.hold(key, 0.0).unwrap();
}

fn steps(run: &mut Headless, count: u32) {
    run.advance_ticks(count.into()).unwrap();
}

fn screen(run: &Headless) -> Screen {
    run.game::<Shooter>().screen.state()
}

fn battle(run: &mut Headless) -> &mut Battle {
    &mut run.game_mut::<Shooter>().battle
}

fn put_enemy(run: &mut Headless, kind: Kind, from_ship: Vec2) {
    let position = battle(run).ship.position.get() + from_ship;
    battle(run).enemies.insert(Enemy::new(kind, position, 0.0, 0.0));
}

fn lose_with(run: &mut Headless, score: u32) {
    (battle(run).score, battle(run).ship.lives) = (score, 0);
    steps(run, 62);
    assert_eq!(screen(run), Screen::GameOver);
}

#[test]
fn the_ship_eases_to_the_pointer_at_8_a_second_and_takes_keys() {
    let mut run = playing();
    run.input().mouse(Down, (280.0, 500.0));
    steps(&mut run, 15);
    let gap = 280.0 - battle(&mut run).ship.position.get().x;
    assert!((gap - 100.0 * math::exp(-2.0)).abs() < 0.01, "{gap}");
    run.input().mouse(Up, (280.0, 500.0)).press(Key::Left);
    steps(&mut run, 90);
    assert_eq!(battle(&mut run).ship.position.get().x, 15.0);
}

#[test]
fn bullets_leave_every_150_ms_at_400_a_second() {
    let mut run = playing();
    steps(&mut run, 45);
    let heights: Vec<_> =
        battle(&mut run).bullets.iter().map(|bullet| bullet.position.get().y).collect();
    assert_eq!(heights.len(), 6);
    assert!(
        heights[1..].windows(2).all(|pair| (pair[1] - pair[0] - 60.0).abs() < 0.01),
        "{heights:?}"
    );
}

#[test]
fn the_first_sector_sends_an_enemy_every_800_ms_and_diamonds_are_faster() {
    let mut arrivals = Vec::new();
    for seed in 0..12 {
        let mut run = Headless::start(app(), HeadlessOptions::new().seed(seed)).unwrap();
        stroke(&mut run, Key::Space);
        for tick in 1..=48 * 31 {
            run.step();
            let enemies = &mut battle(&mut run).enemies;
            let singles = enemies.iter().filter(|enemy| enemy.position.get().y > -30.0);
            let singles: Vec<_> = singles.map(|enemy| (enemy.kind, enemy.speed)).collect();
            assert_eq!(singles.len(), usize::from(tick % 48 == 0), "at tick {tick}");
            arrivals.extend(singles);
            enemies.clear();
        }
    }
    let speeds = |kind| arrivals.iter().filter(move |a| a.0 == kind).map(|a| a.1);
    assert!((0.64..0.76).contains(&(speeds(Kind::Square).count() as f32 / arrivals.len() as f32)));
    assert!(speeds(Kind::Square).all(|speed| (80.0..110.0).contains(&speed)));
    assert!(speeds(Kind::Diamond).all(|speed| (110.0..=140.0).contains(&speed)));
    assert_eq!(speeds(Kind::Gunner).count(), 0);
}

#[test]
fn a_square_takes_two_hits_for_10_and_a_diamond_one_for_20() {
    for (kind, first_hit, second_hit) in [(Kind::Square, 0, 10), (Kind::Diamond, 20, 20)] {
        let mut run = playing();
        put_enemy(&mut run, kind, vec2(0.0, -60.0));
        steps(&mut run, 7);
        assert_eq!(battle(&mut run).score, first_hit);
        steps(&mut run, 9);
        assert_eq!(battle(&mut run).score, second_hit);
        assert!(
            battle(&mut run)
                .effects
                .sparks
                .iter()
                .filter(|spark| spark.color == kind.color())
                .count()
                >= 12
        );
    }
}

#[test]
fn a_crash_costs_the_shield_or_one_life_and_the_third_ends_the_game() {
    let mut run = playing();
    let position = battle(&mut run).ship.position;
    battle(&mut run).pickups.insert(Pickup { position, power: Power::Shield });
    run.step();
    for lives in [3, 2, 1, 0] {
        assert_eq!(screen(&run), Screen::Play);
        battle(&mut run).ship.grace = 0.0;
        put_enemy(&mut run, Kind::Square, vec2(5.0, 15.0));
        put_enemy(&mut run, Kind::Square, vec2(-5.0, 15.0));
        steps(&mut run, 2);
        assert_eq!((battle(&mut run).ship.lives, battle(&mut run).score), (lives, 0));
    }
    steps(&mut run, 62);
    assert_eq!(screen(&run), Screen::GameOver);
}

#[test]
fn a_finger_still_down_at_game_over_does_not_restart() {
    let mut run = playing();
    run.input().touch(0, Down, (180.0, 470.0));
    lose_with(&mut run, 10);
    steps(&mut run, 120);
    run.input().touch(0, Move, (181.0, 470.0)).touch(0, Up, (181.0, 470.0));
    steps(&mut run, 5);
    assert_eq!(screen(&run), Screen::GameOver);
    run.input().tap((180.0, 470.0));
    run.step();
    assert_eq!(
        (screen(&run), battle(&mut run).ship.lives, battle(&mut run).score),
        (Screen::Play, 3, 0)
    );
}

#[test]
fn a_record_is_new_only_when_beaten() {
    let mut run = playing();
    for (score, new_record, best) in
        [(0, false, 0), (50, true, 50), (50, false, 50), (40, false, 50), (60, true, 60)]
    {
        lose_with(&mut run, score);
        assert_eq!(
            (run.game::<Shooter>().new_record, run.game::<Shooter>().high_score),
            (new_record, best)
        );
        steps(&mut run, 60);
        stroke(&mut run, Key::Enter);
    }
}

#[test]
fn a_key_the_button_hiding_and_losing_focus_each_pause_the_battle() {
    let ways: [fn(&mut Headless); 4] = [
        |run| _ = run.input().press(Key::Escape),
        |run| _ = run.input().tap((334.0, 26.0)),
        |run| [false, true].into_iter().for_each(|visible| run.set_visible(visible)),
        |run| run.set_focused(false),
    ];
    for pause in ways {
        let mut run = playing();
        steps(&mut run, 100);
        let before = battle(&mut run).state_hash();
        pause(&mut run);
        steps(&mut run, 100);
        assert!(screen(&run) == Screen::Paused && !run.game::<Shooter>().needs_redraw());
        stroke(&mut run, Key::Space);
        assert_eq!((screen(&run), battle(&mut run).state_hash()), (Screen::Play, before));
    }
}

#[test]
fn the_finger_or_click_that_resumes_does_not_steer() {
    for is_mouse in [false, true] {
        let mut run = playing();
        let start = battle(&mut run).ship.position.get();
        stroke(&mut run, Key::Escape);
        for (phase, x) in [(Down, 180.0), (Move, 190.0), (Up, 190.0)] {
            match is_mouse {
                true => _ = run.input().mouse(phase, (x, 325.0)),
                false => _ = run.input().touch(0, phase, (x, 325.0)),
            }
            steps(&mut run, 10);
        }
        assert_eq!((screen(&run), battle(&mut run).ship.position.get()), (Screen::Play, start));
    }
}

#[test]
fn the_pilot_beats_a_boss_and_the_language_changes_nothing() {
    let [english, chinese] = ["en", "zh-CN"].map(|locale| {
        let options = HeadlessOptions::new().fps(2.0).seed(1).autoplay(true).locale(locale);
        let mut run = Headless::start(app(), options).unwrap();
        run.advance(60.0).unwrap();
        let waves = &battle(&mut run).waves;
        assert!(waves.sector > 1 || waves.phase.state() == Phase::Cleared);
        run.state_hash()
    });
    assert_eq!(english, chinese);
}

#[test]
fn the_pilot_wins_the_same_battle_upright_and_sideways() {
    for (short, long) in [(360, 840), (450, 600)] {
        let [upright, sideways] = [(short, long), (long, short)].map(|(width, height)| {
            let options = HeadlessOptions::new().fps(0.1).seed(1).autoplay(true);
            let mut run = Headless::start(app(), options.size(width, height)).unwrap();
            run.advance(60.0).unwrap();
            let Battle { waves, score, .. } = battle(&mut run);
            assert!(waves.sector > 1 || waves.phase.state() == Phase::Cleared);
            *score
        });
        assert_eq!(upright, sideways);
    }
}

#[test]
fn turning_the_phone_moves_nothing_and_the_keys_follow_the_screen() {
    let mut run = playing();
    steps(&mut run, 200);
    stroke(&mut run, Key::Escape);
    let before = battle(&mut run).enemies.state_hash();
    run.resize(600, 360);
    stroke(&mut run, Key::Escape);
    assert_eq!(battle(&mut run).enemies.state_hash(), before);
    run.hold(Key::Up, 1.0).unwrap();
    let Battle { field, ship, .. } = battle(&mut run);
    assert_eq!(field.to_screen().apply(ship.position.get()), vec2(100.0, 15.0));
}

#[test]
fn the_high_score_is_kept_even_by_a_game_that_is_closed_in_play() {
    let mut run = Headless::start(app(), HeadlessOptions::new().saved(HIGH_SCORE, 500)).unwrap();
    assert_eq!(run.game::<Shooter>().high_score, 500);
    stroke(&mut run, Key::Space);
    lose_with(&mut run, 400);
    assert_eq!(run.saves().get(HIGH_SCORE), Some(500));
    steps(&mut run, 60);
    stroke(&mut run, Key::Space);
    battle(&mut run).score = 900;
    run.set_visible(false);
    assert_eq!(run.saves().get(HIGH_SCORE), Some(900));
}

/// A finger that never lifts, sampled twice a tick, with a tremor, on a screen of three pixels to one.
#[test]
fn ten_minutes_of_touch_make_a_replay_of_under_200_kb() {
    let mut run = Headless::start(app(), HeadlessOptions::new().record(true)).unwrap();
    let area = run.safe_area();
    let (mut rng, mut place, mut goal) = (Rng::new(0), area.center(), area.center());
    for tick in 0..36_000 {
        if tick % 40 == 0 {
            goal = rng.point_in(area.inflate(-60.0));
        }
        if screen(&run) != Screen::Play {
            run.input().touch(0, Up, place).touch(0, Down, place);
        }
        for _ in 0..2 {
            place = place.lerp(goal, 0.04);
            run.input().touch(0, Move, ((place + rng.direction() * 0.3) * 3.0).round() / 3.0);
        }
        run.step();
    }
    let bytes = run.recording().unwrap().bytes().len();
    println!("{bytes} bytes");
    assert!(bytes < 200_000, "{bytes}");
}
