use super::hero::Action;
use super::*;
use emberloop::PointerPhase::{Down, Move, Up};
use emberloop::{Headless, HeadlessOptions};

fn start(options: HeadlessOptions) -> Headless {
    Headless::start(app(), options).unwrap()
}

fn play(run: &Headless) -> &Play {
    run.game::<PhysicsSandbox>().play()
}

fn action(run: &Headless) -> Action {
    play(run).world.get::<Hero>(play(run).hero).unwrap().machine.state()
}

fn tap(run: &mut Headless, at: (f32, f32), then_wait: f64) {
    run.input().tap(at);
    run.advance(then_wait).unwrap();
}

#[test]
fn a_toy_is_dropped_dragged_and_flung() {
    let mut run = start(HeadlessOptions::new());
    tap(&mut run, (300.0, 200.0), 0.1);
    let toy = play(&run).toys[0];
    let at = play(&run).world[toy].position;
    run.input().touch(0, Down, at).touch(0, Move, (250.0, 100.0));
    run.advance(0.5).unwrap();
    assert!(play(&run).world[toy].position.distance(vec2(250.0, 100.0)) < 2.0);
    for step in 1..=6 {
        run.input().touch(0, if step < 6 { Move } else { Up }, (250.0 + 10.0 * step as f32, 100.0));
        run.step();
    }
    let speed = play(&run).world.body(toy).unwrap().velocity().x;
    assert!((speed - 600.0).abs() < 10.0 && play(&run).toys.len() == 1, "{speed}");
}

#[test]
fn the_character_runs_by_the_stick_and_jumps_by_the_button() {
    let mut run = start(HeadlessOptions::new());
    let mut actions = Vec::new();
    for tick in 0..150 {
        match tick {
            10 => run.input().touch(0, Down, (120.0, 550.0)),
            18 => run.input().touch(0, Up, (120.0, 550.0)),
            40 => run.input().touch(1, Down, (894.0, 550.0)),
            _ => &mut run.input(),
        };
        run.step();
        actions.push(action(&run));
    }
    actions.dedup();
    use Action::*;
    assert_eq!(actions, [Idle, Run, Idle, Jump, Fall, Land, Idle]);
    assert!(play(&run).world[play(&run).hero].position.x > 60.0 && play(&run).toys.is_empty());
}

#[test]
fn the_menu_pauses_sets_gravity_and_resets() {
    let mut run = start(HeadlessOptions::new());
    tap(&mut run, (300.0, 200.0), 0.2);
    tap(&mut run, (900.0, 34.0), 0.3);
    let paused = play(&run).world.state_hash();
    tap(&mut run, (658.0, 274.0), 0.5);
    assert_eq!(play(&run).world.state_hash(), paused);
    tap(&mut run, (574.0, 424.0), 0.5);
    assert_eq!((play(&run).world.physics().gravity().y, play(&run).toys.len()), (1960.0, 1));
    tap(&mut run, (900.0, 34.0), 0.3);
    tap(&mut run, (386.0, 424.0), 1.0);
    assert_eq!((run.game::<PhysicsSandbox>().scenes.len(), play(&run).toys.len()), (1, 0));
}

#[test]
fn a_flood_of_toys_stays_capped_and_inside() {
    let mut run = start(HeadlessOptions::new());
    let furniture = play(&run).world.physics().len();
    (0..200).for_each(|index| tap(&mut run, (369.0 + (index % 4) as f32 * 74.0, 550.0), 0.05));
    run.advance(3.0).unwrap();
    let world = &play(&run).world;
    assert_eq!(world.physics().len(), furniture + play::MAX_TOYS);
    let is_above_ground = |at: Vec2| (0.0..960.0).contains(&at.x) && at.y < level::floor_at(at.x);
    assert!(play(&run).toys.iter().all(|&toy| is_above_ground(world[toy].position)));
}

#[test]
fn a_play_through_strikes_sparks_with_one_hash_at_any_frame_rate() {
    let hashes = [30.0, 60.0, 144.0].map(|fps| {
        let mut run = start(HeadlessOptions::new().fps(fps).autoplay(true));
        run.advance(12.0).unwrap();
        assert!(play(&run).toys.len() > 15 && run.stats().particles_peak > 80);
        assert_eq!(
            run.game_mut::<PhysicsSandbox>().scenes.find_mut::<Play>().unwrap().world.take_error(),
            None
        );
        run.state_hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn on_a_phone_a_finger_just_beside_a_crate_takes_it_and_a_replay_agrees() {
    // 384 of the phone's own pixels across, so each is 2.5 of the game's.
    let phone = HeadlessOptions::new().size(1152, 720).scale_factor(3.0).record(true);
    let mut resized = start(HeadlessOptions::new().record(true));
    resized.resize(384, 240);
    for mut run in [start(phone), resized] {
        run.advance(0.1).unwrap();
        let world = &play(&run).world;
        let top = world.query_point((512.0, 337.0))[0];
        let above = vec2(512.0, world.body(top).unwrap().bounds().y - 5.0 * 2.5);
        run.input().touch(0, Down, above);
        run.advance(0.1).unwrap();
        assert!(play(&run).world.is_dragged(top));
        let mut replayed = start(HeadlessOptions::new().replay(&run.recording().unwrap()));
        replayed.finish_replay().unwrap();
        assert_eq!(replayed.state_hash(), run.state_hash());
    }
}

#[test]
fn turning_the_screen_even_under_the_menu_keeps_every_toy_in_view() {
    let mut run = start(HeadlessOptions::new().fps(2.0).size(844, 390).autoplay(true));
    run.advance(10.0).unwrap();
    for (width, height) in [(390, 844), (400, 300), (300, 400)] {
        run.hold(Key::Escape, 0.3).unwrap();
        let toys = play(&run).toys.len();
        run.resize(width, height);
        run.step();
        assert_eq!((play(&run).plan.is_tall, play(&run).toys.len()), (height > width, toys));
        run.hold(Key::Enter, 4.0).unwrap();
        let Play { world, toys, .. } = play(&run);
        for &toy in toys {
            let at = world.camera.world_to_screen(world[toy].position);
            assert!((0.0..run.size().x).contains(&at.x) && at.y < run.size().y - 100.0, "{at}");
        }
    }
}
