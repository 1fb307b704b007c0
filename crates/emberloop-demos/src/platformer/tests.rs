use super::hero::FEET;
use super::platform::Platform;
use super::play::Stage;
use super::*;
use emberloop::PointerPhase::{Down, Move, Up};
use emberloop::{Headless, HeadlessOptions};
use std::collections::BTreeSet;

/// It is drawn seldom, since these tests look only at the state.
fn start(options: HeadlessOptions) -> Headless {
    Headless::start(app(), options.fps(0.1)).unwrap()
}

fn play(run: &Headless) -> &Play {
    run.game::<Platformer>().play()
}

fn feet(run: &Headless) -> Vec2 {
    play(run).hero.feet(&play(run).world)
}

/// Stands the hero on a cell.
fn put_on(run: &mut Headless, cell: (i32, i32)) {
    let play = run.game_mut::<Platformer>().play.as_mut().unwrap();
    let top = play.world.map(play.map).cell_center(cell) - vec2(0.0, 8.0);
    play.world.teleport(play.hero.id, top - FEET);
}

/// The class of the tile that the hero stands on, or else "platform" for one that moves.
fn footing(run: &Headless) -> Option<String> {
    let Play { world, map, hero, .. } = play(run);
    if world.get::<Platform>(world.owner(hero.character.ground()?)?).is_some() {
        return Some("platform".into());
    }
    let map = world.map(*map);
    let cell = map.cell_at(feet(run) + vec2(0.0, 3.0));
    let classes = [bridges::LAYER, "Ground"].map(|layer| map.tile_class(map[layer].tile(cell)));
    Some(classes.concat())
}

/// Plays until the beacon is lit, with no fall on the way, and gives all that was stood on.
fn finish(run: &mut Headless, mut act: impl FnMut(&mut Headless)) -> BTreeSet<String> {
    let mut used = BTreeSet::new();
    while play(run).stage.state() != Stage::Finished {
        act(run);
        run.step();
        used.extend(footing(run));
        let is_going = play(run).stage.state() != Stage::Doused && play(run).seconds < 60.0;
        assert!(is_going, "stopped at {} after {} s", feet(run) / 16.0, play(run).seconds);
    }
    used
}

#[test]
fn autoplay_reaches_the_beacon_over_every_kind_of_footing_and_starts_again() {
    let mut run = start(HeadlessOptions::new().autoplay(true));
    let used = finish(&mut run, |_| {});
    for kind in ["slope", "platform", "plank", "bridge", "cracked"] {
        assert!(used.contains(kind), "no {kind} in {used:?}");
    }
    assert!(play(&run).seconds > 44.0, "{}", play(&run).seconds);
    assert!(play(&run).sparks > play(&run).all_sparks * 3 / 4, "{}", play(&run).sparks);
    assert_eq!(run.game_mut::<Platformer>().play.as_mut().unwrap().world.take_error(), None);
    run.advance(8.5).unwrap();
    assert_eq!((play(&run).stage.state(), play(&run).sparks), (Stage::Running, 0));
}

#[test]
fn two_thumbs_finish_the_level_on_a_wide_phone_and_a_tap_restarts_it() {
    let mut run = start(HeadlessOptions::new().size(844, 390));
    let (stick, button) = (vec2(150.0, 380.0), vec2(1077.0, 460.0));
    run.input().touch(0, Down, stick);
    let mut was_jumping = false;
    finish(&mut run, |run| {
        let wish = autoplay::decide(play(run));
        run.input().touch(0, Move, stick + vec2(50.0 * wish.run, 0.0));
        if std::mem::replace(&mut was_jumping, wish.jumps) != wish.jumps {
            run.input().touch(1, if wish.jumps { Down } else { Up }, button);
        }
    });
    assert!(run.game::<Platformer>().controls.are_shown);
    run.advance(1.5).unwrap();
    run.tap((584.0, 484.0)).unwrap();
    assert_eq!((play(&run).stage.state(), play(&run).sparks), (Stage::Running, 0));
}

#[test]
fn a_plank_is_jumped_through_and_dropped_through() {
    let mut run = start(HeadlessOptions::new());
    put_on(&mut run, (68, 17));
    run.advance(0.2).unwrap();
    run.hold(Key::Space, 1.0).unwrap();
    assert_eq!(footing(&run).as_deref(), Some("plank"));
    run.hold(Key::Down, 0.1).unwrap();
    run.advance(0.6).unwrap();
    assert_eq!((feet(&run).y / 16.0).round(), 17.0);
}

#[test]
fn the_bridge_bears_the_hero_only_once_its_lantern_is_lit() {
    let mut run = start(HeadlessOptions::new());
    put_on(&mut run, (147, 17));
    run.advance(0.6).unwrap();
    assert_eq!(play(&run).stage.state(), Stage::Doused);
    run.advance(1.0).unwrap();
    for cell in [(138, 17), (147, 17)] {
        put_on(&mut run, cell);
        run.advance(1.5).unwrap();
    }
    assert_eq!(footing(&run).as_deref(), Some("bridge"));
}

#[test]
fn a_loose_stone_drops_the_hero_who_comes_back_at_the_last_lantern() {
    let mut run = start(HeadlessOptions::new());
    put_on(&mut run, (173, 9));
    run.advance(0.2).unwrap();
    put_on(&mut run, (181, 9));
    run.advance(0.3).unwrap();
    assert_eq!(footing(&run).as_deref(), Some("cracked"));
    run.advance(1.4).unwrap();
    assert_eq!(play(&run).stage.state(), Stage::Doused);
    run.advance(2.0).unwrap();
    assert!(feet(&run).distance(vec2(173.0, 9.0) * 16.0) < 1.0, "{}", feet(&run));
    let map = play(&run).world.map(play(&run).map);
    assert_eq!(map.tile_class(map[bridges::LAYER].tile((181, 9))), "loose");
}

#[test]
fn the_hero_and_the_way_ahead_stay_in_view_as_the_screen_turns() {
    let (mut run, mut rng) = (start(HeadlessOptions::new().autoplay(true)), Rng::new(1));
    finish(&mut run, |run| {
        let view = play(run).world.camera.visible_rect();
        let ahead = (feet(run).x + 100.0).min(4600.0);
        assert!(run.ticks() == 0 || view.contains(feet(run)) && view.right() > ahead, "{view:?}");
        if run.ticks() % 200 == 0 {
            let (width, height) =
                *rng.pick(&[(90, 210), (210, 90), (300, 400), (400, 300)]).unwrap();
            run.resize(width, height);
        }
    });
}
