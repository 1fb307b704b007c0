//! Steering tweens, alone and on objects.

use crate::support::*;

/// Updates it until it finishes, and gives how many ticks that took.
fn finish(tween: &mut Tween<f32>, driver: &mut TestDriver) -> u32 {
    (1..1000).find(|_| tween.update(driver.tick())).unwrap()
}

#[test]
fn it_seeks_pauses_and_changes_speed() {
    let mut driver = TestDriver::new(10);
    let mut tween = Tween::new(0.0, 10.0, 1.0).delay(1.0).times(3);
    tween.seek(2.5);
    assert_eq!([tween.duration(), tween.elapsed(), tween.progress()], [4.0, 2.5, 0.625]);
    tween.pause();
    assert!(!tween.update(driver.tick()) && tween.at(&driver.frame(0.5)) == 5.0);
    tween.resume();
    tween.set_speed(3.0);
    tween.update(driver.tick());
    near(tween.at(&driver.frame(0.5)), 6.5, 1e-4);
    assert_eq!((finish(&mut tween, &mut driver), tween.progress()), (4, 1.0));
    for (seconds, elapsed) in [(-1.0, 0.0), (f32::NAN, 0.0), (f32::INFINITY, 4.0)] {
        tween.seek(seconds);
        assert_eq!((tween.elapsed(), tween.is_finished()), (elapsed, false));
    }
    tween.set_progress(0.375);
    assert_eq!(tween.get(), 5.0);
}

#[test]
fn it_goes_back_in_as_many_ticks_as_it_came() {
    let mut driver = TestDriver::new(60);
    for ticks in 1..40 {
        let mut tween = Tween::new(0.0, 1.0, 0.5).ease(Easing::BackOut);
        (0..ticks).for_each(|_| _ = tween.update(driver.tick()));
        let before = tween.at(&driver.frame(0.5));
        tween.set_reversed(true);
        assert_eq!(tween.at(&driver.frame(0.5)), before);
        assert_eq!((finish(&mut tween, &mut driver), tween.get()), (ticks.min(30), 0.0));
        tween.set_reversed(true);
        assert!(tween.is_finished());
        tween.restart();
        assert_eq!(tween.get(), 1.0);
    }
}

#[test]
fn a_loop_runs_backward_for_ever() {
    let (mut driver, mut tween) = (TestDriver::new(10), Tween::new(0.0, 8.0, 0.8).looping());
    tween.reverse();
    assert!((0..19).all(|_| !tween.update(driver.tick())));
    near(tween.get(), 5.0, 1e-3);
    near(tween.progress(), 0.625, 1e-3);
    near(tween.at(&driver.frame(0.5)), 5.5, 1e-3);
}

#[test]
fn only_real_time_runs_in_a_stop() {
    let mut driver = TestDriver::new(60);
    driver.tick().hit_stop(1.0);
    let (mut instant, mut timer) = (Tween::new(0.0, 1.0, 0.0), Timer::after(0.1));
    assert_eq!(finish(&mut Tween::new(0.0, 1.0, 0.5).real_time(), &mut driver), 30);
    assert!((0..9).all(|_| !timer.update(driver.tick())));
    assert_eq!((finish(&mut instant, &mut driver), instant.get()), (22, 1.0));
}

#[test]
fn an_objects_tweens_are_steered_and_its_tint_is_drawn_between_ticks() {
    let (mut world, mut driver) = (World::new(), TestDriver::new(10));
    let object = Object::new().sprite(Sprite::new(image(8, 8, |_, _| WHITE)));
    let object = object.tint_tween(Tween::new(Color::BLACK, Color::WHITE, 0.2));
    let id = world.add(object.rotation_tween(Tween::new(0.0, 1.0, 1.0)));
    for (alpha, level) in [(0.5, 64), (0.5, 191), (0.5, 255)] {
        run(&mut world, &mut driver, 1);
        let shown = picture(4, 4, |canvas| world.draw(canvas, &driver.frame(alpha)));
        assert!(shown.pixel(0, 0)[0].abs_diff(level) <= 1, "{:?}", shown.pixel(0, 0));
    }
    near(world[id].tweens().rotation.as_ref().unwrap().progress(), 0.3, 1e-5);
    world[id].tweens_mut().reverse();
    run(&mut world, &mut driver, 3);
    assert!(world[id].rotation == 0.0 && !world[id].is_animating());
    assert_eq!(world[id].sprite.as_ref().unwrap().tint, Color::WHITE);
}
