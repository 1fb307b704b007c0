use crate::support::*;

fn updated(driver: &mut TestDriver, setup: impl FnOnce(&mut Camera)) -> Camera {
    let mut camera = Camera::new();
    setup(&mut camera);
    camera.update(driver.tick());
    camera
}

#[test]
fn following_closes_the_same_gap_at_any_tick_rate() {
    for rate in [30, 60, 120, 144, 240] {
        let (mut driver, mut camera) = (TestDriver::new(rate), Camera::new());
        camera.set_position((0.0, 0.0));
        camera.set_follow_rate(-60.0 * math::ln(0.9));
        for _ in 0..rate / 2 {
            camera.follow((500.0, 0.0));
            camera.update(driver.tick());
        }
        near(500.0 - camera.position().x, 21.2, 0.05);
    }
}

#[test]
fn a_new_camera_changes_nothing_at_any_size() {
    let mut driver = TestDriver::new(60);
    assert_eq!(Camera::new().transform(&driver.frame(0.0)), Transform::IDENTITY);
    let mut camera = updated(&mut driver, |_| ());
    driver.send(Event::View { size: vec2(300.0, 900.0), safe_area: Rect::default() });
    camera.update(driver.tick());
    assert_eq!(camera.transform(&driver.frame(0.5)), Transform::IDENTITY);
    assert_eq!(camera.visible_rect(), Rect::new(0.0, 0.0, 300.0, 900.0));
}

#[test]
fn the_conversions_undo_each_other_and_match_the_drawing() {
    let (mut driver, mut rng) = (TestDriver::new(60), Rng::new(2));
    for _ in 0..200 {
        let camera = updated(&mut driver, |camera| {
            camera.set_position(rng.direction() * 900.0);
            camera.set_zoom(rng.range(0.2..5.0));
            camera.set_rotation(rng.range(-7.0..7.0));
        });
        let on_screen = rng.point_in(Rect::new(0.0, 0.0, 800.0, 600.0));
        let in_world = camera.screen_to_world(on_screen);
        near_point(camera.world_to_screen(in_world), on_screen, 0.01);
        near_point(camera.transform(&driver.frame(0.5)).apply(in_world), on_screen, 0.01);
        assert!(camera.visible_rect().inflate(0.01).contains(in_world));
    }
}

#[test]
fn turning_the_camera_clockwise_turns_the_world_the_other_way() {
    let camera = updated(&mut TestDriver::new(60), |camera| camera.set_rotation(math::FRAC_PI_2));
    near_point(camera.world_to_screen((500.0, 300.0)), (400.0, 200.0), 1e-3);
}

#[test]
fn bounds_hold_the_whole_view_and_centre_a_small_level() {
    let level = Rect::new(0.0, 0.0, 2000.0, 200.0);
    let mut camera = updated(&mut TestDriver::new(60), |camera| camera.set_bounds(level));
    camera.set_position((5000.0, -700.0));
    assert_eq!(camera.position(), vec2(1600.0, 100.0));
    camera.set_zoom(4.0);
    camera.set_position((-50.0, -50.0));
    assert_eq!(camera.visible_rect(), Rect::new(0.0, 0.0, 200.0, 150.0));
}

#[test]
fn a_target_inside_the_dead_zone_is_not_followed() {
    let mut driver = TestDriver::new(60);
    let mut camera = updated(&mut driver, |camera| camera.set_position((0.0, 0.0)));
    camera.set_dead_zone(100.0, 100.0);
    camera.set_follow_rate(f32::INFINITY);
    camera.follow((40.0, 80.0));
    camera.update(driver.tick());
    assert_eq!(camera.position(), vec2(0.0, 30.0));
}

#[test]
fn zooming_at_a_point_keeps_it_in_place_even_at_the_limit() {
    let mut camera = updated(&mut TestDriver::new(60), |camera| camera.set_zoom_limits(0.5, 3.0));
    camera.zoom_at((100.0, 50.0), 10.0);
    assert_eq!(camera.zoom(), 3.0);
    near_point(camera.screen_to_world((100.0, 50.0)), (100.0, 50.0), 1e-3);
}

#[test]
fn the_world_stays_under_pinching_fingers() {
    let (mut driver, mut gestures) = (TestDriver::new(60), Gestures::new());
    let mut camera = updated(&mut driver, |_| ());
    let (from, to) =
        ([vec2(100.0, 100.0), vec2(200.0, 100.0)], [vec2(400.0, 200.0), vec2(380.0, 450.0)]);
    for step in 0..=20 {
        for finger in 0..2 {
            let at = from[finger].lerp(to[finger], step as f32 / 20.0);
            touch(&mut driver, finger as u32, if step == 0 { Down } else { Move }, at);
        }
        let tick = driver.tick();
        gestures.update(tick).iter().for_each(|gesture| camera.apply_gesture(gesture, tick));
    }
    (0..2)
        .for_each(|i| near_point(camera.transform(&driver.frame(1.0)).apply(from[i]), to[i], 0.05));
}

#[test]
fn a_shake_is_bounded_ends_and_leaves_touches_alone() {
    let mut driver = TestDriver::new(60);
    let mut camera = updated(&mut driver, |camera| camera.shake(10.0, 0.5));
    let mut jolts = Vec::new();
    for _ in 0..40 {
        camera.update(driver.tick());
        jolts.push(camera.transform(&driver.frame(1.0)).apply(Vec2::ZERO).length());
        assert_eq!(camera.screen_to_world((7.0, 9.0)), vec2(7.0, 9.0));
    }
    assert!(jolts.iter().all(|&jolt| jolt <= 10.0) && jolts.iter().any(|&jolt| jolt > 4.0));
    assert_eq!(jolts[32..], [0.0; 8]);
}

#[test]
fn moves_are_interpolated_and_cuts_are_not() {
    let mut driver = TestDriver::new(60);
    let mut camera = updated(&mut driver, |_| ());
    camera.set_position((500.0, 300.0));
    camera.update(driver.tick());
    near(camera.transform(&driver.frame(0.5)).e, -50.0, 1e-3);
    camera.teleport((0.0, 300.0));
    camera.update(driver.tick());
    near(camera.transform(&driver.frame(0.5)).e, 400.0, 1e-3);
}

#[test]
fn a_nan_is_refused() {
    let mut driver = TestDriver::new(60);
    let mut camera = updated(&mut driver, |camera| {
        camera.set_position((f32::NAN, 0.0));
        camera.follow((0.0, f32::INFINITY));
        camera.zoom_at((0.0, 0.0), f32::NAN);
        camera.shake(f32::NAN, 1.0);
        camera.set_bounds(Rect::new(0.0, 0.0, f32::NAN, 1.0));
    });
    assert_eq!(camera.transform(&driver.frame(0.5)), Transform::IDENTITY);
    assert!(camera.take_error().unwrap().to_string().contains("NaN"));
}

#[test]
fn a_turned_screen_stays_within_the_bounds_even_while_the_camera_is_paused() {
    let mut driver = TestDriver::new(60);
    let mut camera = updated(&mut driver, |camera| {
        camera.set_bounds(Rect::new(0.0, 0.0, 2000.0, 2000.0));
        camera.set_position((0.0, 0.0));
    });
    driver.send(Event::View { size: vec2(600.0, 1400.0), safe_area: Rect::default() });
    driver.tick();
    assert_eq!(camera.transform(&driver.frame(0.5)).apply((0.0, 0.0)).y, 0.0);
    for _ in 0..120 {
        camera.follow((0.0, 0.0));
        camera.update(driver.tick());
    }
    near(camera.visible_rect().position().length(), 0.0, 1e-3);
}

#[test]
fn a_level_that_fades_in_already_shows_what_it_follows() {
    let (mut world, mut driver) = (World::new(), TestDriver::new(60));
    let [hero, far] = [2000.0, 5000.0].map(|x| world.add(Object::new().at((x, 300.0))));
    world.follow(hero);
    let frame = driver.frame(0.5);
    assert_eq!(world.camera.transform(&frame).apply((2000.0, 300.0)), frame.size / 2.0);
    world.update(driver.tick());
    world.follow(far);
    assert_eq!(world.camera.position(), vec2(2000.0, 300.0));
}
