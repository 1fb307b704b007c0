//! Flashes, effects at a depth, and what goes on while time stands still.

use crate::support::*;
use emberloop_particles::{Effect, Emitter};

fn square(at: (f32, f32), color: [u8; 4]) -> Object {
    Object::new().at(at).sprite(Sprite::new(image(8, 8, move |_, _| color)))
}

#[test]
fn a_flash_covers_children_holds_through_a_stop_and_ends() {
    let (mut world, mut driver) = (World::new(), TestDriver::new(60));
    let parent = world.add(square((4.0, 4.0), RED));
    world.add(square((8.0, 0.0), [0, 255, 0, 128]).parent(parent));
    world.add(
        Object::new()
            .at((16.0, 0.0))
            .shape(Shape::rect(8.0, 8.0))
            .color(Color::BLACK)
            .parent(parent),
    );
    world.add(square((28.0, 4.0), BLUE));
    world[parent].flash(Color::WHITE, 0.1);
    driver.tick().hit_stop(0.5);
    let mut after = |ticks| {
        run(&mut world, &mut driver, ticks);
        let shown = picture(32, 8, |canvas| world.draw(canvas, &driver.frame(0.5)));
        [4, 12, 20, 28].map(|x| shown.pixel(x, 4))
    };
    assert_eq!(after(36), [WHITE, [255, 255, 255, 128], WHITE, BLUE]);
    assert_eq!(after(1), [RED, [0, 255, 0, 128], [0, 0, 0, 255], BLUE]);
}

#[test]
fn an_effect_is_drawn_at_its_z_and_goes_when_it_has_finished() {
    let effect = Effect::new(Emitter::new().burst(1).lifetime(0.5).size(40.0)).unwrap();
    let (mut world, mut driver) = (World::new(), TestDriver::new(60));
    for (x, z) in [(4.0, -1.0), (12.0, 0.0), (20.0, 1.0)] {
        world.add(square((x, 4.0), RED).z(z));
    }
    world.play_effect_at_z(&effect, (16.0, 4.0), 0.0);
    world.add(square((28.0, 4.0), RED));
    let mut after = |ticks| {
        run(&mut world, &mut driver, ticks);
        let shown = picture(32, 8, |canvas| world.draw(canvas, &driver.frame(1.0)));
        [4, 12, 20, 28].map(|x| shown.pixel(x, 4) == RED)
    };
    assert_eq!(after(2), [false, false, true, true]);
    assert_eq!(after(40), [true; 4]);
}

#[test]
fn in_a_stop_the_camera_shakes_and_a_long_press_is_timed() {
    let (mut world, mut driver) = (World::new(), TestDriver::new(60));
    let hero = world.add(square((50.0, 50.0), RED));
    world.follow(hero);
    world.camera.set_follow_rate(f32::INFINITY);
    world.camera.shake(9.0, 0.5);
    driver.tick().set_time_scale(0.0);
    let mut place = |ticks| {
        run(&mut world, &mut driver, ticks);
        world.camera.transform(&driver.frame(1.0)).apply((50.0, 50.0))
    };
    assert_ne!(place(2), place(2));
    near_point(place(30), (400.0, 300.0), 1e-3);
    assert!(world.take_error().is_none());

    let mut gestures = Gestures::new();
    touch(&mut driver, 0, Down, (9.0, 9.0));
    let is_held = |_: &u32| {
        gestures.update(driver.tick()).iter().any(|gesture| gesture.kind == GestureKind::LongPress)
    };
    assert!((0..60).find(is_held).is_some_and(|tick| tick > 10));
}
