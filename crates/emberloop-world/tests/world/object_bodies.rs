use crate::objects::{drawn_at, tracer};
use crate::support::*;
use emberloop_particles::{Collision, Effect, Emitter, Force};

fn setup() -> (TestDriver, World) {
    let mut world = World::new();
    world.physics_mut().set_bounds((0.0, 0.0, 800.0, 600.0));
    (TestDriver::new(60), world)
}

fn ball(radius: f32) -> Body {
    Body::dynamic(Shape::circle(radius))
}

fn block(side: f32) -> Body {
    Body::dynamic(Shape::rect(side, side))
}

#[test]
fn an_object_with_a_sprite_a_body_and_a_trail_moves_smoothly_and_is_cleaned_up() {
    let (mut driver, mut world) = setup();
    let trail = Effect::new(Emitter::new().rate(60.0).lifetime(0.2)).unwrap();
    let comet =
        tracer().at((50.0, 300.0)).sprite(Sprite::new(image(8, 8, |_, _| RED))).effect(&trail);
    let id = world.add(comet.body(ball(4.0).velocity((600.0, 0.0)).gravity_scale(0.0)));
    let mut drawn = Vec::new();
    for _ in 0..60 {
        let frame = driver.advance(1.0 / 144.0, |tick| world.update(tick));
        drawn.push(drawn_at(&world, id, &frame).unwrap().x);
    }
    drawn[3..].windows(2).for_each(|pair| near(pair[1] - pair[0], 4.167, 0.002));
    let (ground, body) = (world.physics().ground(), world.body_id(id));
    let leash =
        world.physics_mut().add_joint(Joint::rope(ground, body, (0.0, 0.0), (9.0, 9.0))).unwrap();
    assert!(driver.particles() > 9 && world.remove(id));
    run(&mut world, &mut driver, 15);
    assert_eq!((world.len(), world.physics().len(), driver.particles()), (0, 1, 0));
    assert!(!world.physics_mut().remove_joint(leash) && world.owner(body).is_none());
}

#[test]
fn contacts_name_objects_even_after_one_is_removed() {
    let (mut driver, mut world) = setup();
    let low = world.add(Object::new().at((100.0, 580.0)).body(block(40.0)));
    let high = world.add(Object::new().at((100.0, 400.0)).body(block(20.0)).detect_overlaps());
    let mut seen = Vec::new();
    for index in 0..90 {
        if index == 80 {
            world.remove(high);
            world.add(Object::new().at((500.0, 50.0)).body(ball(5.0)));
        }
        world.update(driver.tick());
        seen.extend(
            world.contacts().iter().filter_map(|c| c.seen_from(low)).map(|c| (c.other, c.began)),
        );
    }
    assert_eq!(seen, [(ObjectId::default(), true), (high, true), (high, false)]);
}

#[test]
fn an_object_and_its_body_follow_each_other() {
    let (mut driver, mut world) = setup();
    let id = world
        .add(tracer().at((100.0, 100.0)).body(ball(5.0).gravity_scale(0.0).angular_velocity(10.0)));
    run(&mut world, &mut driver, 60);
    near(world[id].rotation, 10.0, 0.05);
    world[id].position = vec2(300.0, 100.0);
    assert_eq!(world.body_mut(id).unwrap().position(), vec2(300.0, 100.0));
    world.body_mut(id).unwrap().teleport((600.0, 100.0), 0.0);
    run(&mut world, &mut driver, 1);
    assert_eq!(world.query_point((603.0, 100.0)), [id]);
    assert_eq!(drawn_at(&world, id, &driver.frame(0.5)), Some(vec2(600.0, 100.0)));
}

#[test]
fn a_tweened_kinematic_object_lifts_what_is_on_it() {
    let (mut driver, mut world) = setup();
    let rise = Tween::new(vec2(400.0, 500.0), vec2(400.0, 300.0), 2.0).ease(Easing::SineInOut);
    let lift = world
        .add(Object::new().position_tween(rise).body(Body::kinematic(Shape::rect(100.0, 10.0))));
    let load = world.add(Object::new().at((400.0, 485.0)).body(block(20.0)));
    run(&mut world, &mut driver, 150);
    near_point(world[lift].position, (400.0, 300.0), 0.01);
    near_point(world[load].position, (400.0, 285.0), 0.5);
}

#[test]
fn a_kinematic_object_whose_tween_is_sought_strikes_nothing_on_the_way() {
    let (mut driver, mut world) = setup();
    let across = Tween::new(vec2(100.0, 580.0), vec2(700.0, 580.0), 60.0);
    let pusher = world
        .add(Object::new().position_tween(across).body(Body::kinematic(Shape::rect(40.0, 40.0))));
    let bystander = world.add(Object::new().at((400.0, 590.0)).body(block(20.0)));
    run(&mut world, &mut driver, 5);
    world[pusher].tweens_mut().seek(50.0);
    run(&mut world, &mut driver, 1);
    near(world.body(pusher).unwrap().velocity().x, 0.0, 20.0);
    run(&mut world, &mut driver, 20);
    near(world[pusher].position.x, 603.5, 0.1);
    near(world[bystander].position.x, 400.0, 0.5);
}

#[test]
fn moves_of_a_kinematic_object_add_up_while_time_stands_still() {
    let (mut driver, mut world) = setup();
    let paddle = world.add(Object::new().body(Body::kinematic(Shape::rect(80.0, 14.0))));
    for tick in 0..20 {
        if tick == 5 {
            driver.tick().hit_stop(0.1);
        }
        world[paddle].position.x += 10.0;
        run(&mut world, &mut driver, 1);
    }
    near(world.body(paddle).unwrap().position().x, 200.0, 0.01);
}

#[test]
fn a_finger_lifts_a_body_and_flings_it() {
    let (mut driver, mut world) = setup();
    let id = world.add(Object::new().at((100.0, 580.0)).body(ball(20.0)).draggable());
    run(&mut world, &mut driver, 60);
    touch(&mut driver, 0, Down, (100.0, 580.0));
    touch(&mut driver, 0, Move, (100.0, 300.0));
    run(&mut world, &mut driver, 40);
    near_point(world[id].position, (100.0, 300.0), 1.0);
    for step in 1..=10 {
        touch(
            &mut driver,
            0,
            if step < 10 { Move } else { Up },
            (100.0 + 15.0 * step as f32, 300.0),
        );
        world.update(driver.tick());
    }
    near(world.body(id).unwrap().velocity().x, 900.0, 5.0);
    run(&mut world, &mut driver, 120);
    assert!(!world.is_dragged(id) && world[id].position.y > 570.0);
}

#[test]
fn particles_land_on_bodies() {
    let rain =
        Emitter::new().burst(50).lifetime(5.0).speed(0.0).force(Force::gravity((0.0, 980.0)));
    let rain = Effect::new(rain.collision(Collision::bounce(0.0))).unwrap();
    let slab = [(-50.0, -20.0), (50.0, -20.0), (50.0, 20.0), (0.0, 0.0), (-50.0, 20.0)];
    for shape in [
        Shape::rect(100.0, 40.0),
        Shape::capsule(100.0, 40.0),
        Shape::circle(20.0),
        Shape::polygon(slab),
        Shape::chain(slab),
    ] {
        let (mut driver, mut world) = setup();
        world.add(Object::new().at((400.0, 320.0)).body(Body::fixed(shape)));
        let cloud = world.add(Object::new().at((400.0, 100.0)).effect(&rain));
        run(&mut world, &mut driver, 60);
        near(world[cloud].particles().unwrap().bounds().unwrap().center().y, 300.0, 6.0);
    }
}

#[test]
fn an_object_with_a_bad_body_is_refused_whole() {
    let (_, mut world) = setup();
    let parent = world.add(Object::new());
    for (object, cause) in [
        (Object::new().body(ball(-1.0)), "radius"),
        (Object::new().parent(parent).body(ball(1.0)), "parent"),
    ] {
        world.add(object);
        assert!(world.take_error().unwrap().to_string().contains(cause));
        assert_eq!((world.len(), world.physics().len()), (1, 1));
    }
}

#[test]
fn changing_an_objects_groups_changes_its_bodys() {
    let (mut driver, mut world) = setup();
    world.add(Object::new().at((100.0, 300.0)).body(Body::fixed(Shape::rect(90.0, 10.0))));
    let id = world.add(Object::new().at((100.0, 285.0)).body(ball(10.0)));
    run(&mut world, &mut driver, 60);
    assert!(world[id].position.y < 290.0);
    world[id].groups = Groups::new(1, 2);
    run(&mut world, &mut driver, 120);
    near(world[id].position.y, 590.0, 0.5);
}

/// Does something rash to a random object whenever it is called.
#[derive(StateHash)]
struct Vandal(Rng);

impl Vandal {
    fn strike(&mut self, world: &mut World) {
        let (rng, area) = (&mut self.0, Rect::new(0.0, 0.0, 800.0, 600.0));
        let ids: Vec<_> = world.objects().map(|(id, _)| id).chain([ObjectId::default()]).collect();
        let (id, other) = (*rng.pick(&ids).unwrap(), *rng.pick(&ids).unwrap());
        let at = if rng.chance(0.05) { Vec2::NAN } else { rng.point_in(area) };
        let fresh =
            Object::new().at(at).behavior(Vandal(rng.fork())).draggable().color(Color::WHITE);
        match rng.range(0..40) {
            0..3 if ids.len() < 40 => _ = world.add(fresh.body(Body::dynamic(any_shape(rng)))),
            3..6 if ids.len() < 40 => {
                world.add(fresh.shape(any_shape(rng)).detect_overlaps().parent(other));
            }
            6 if ids.len() > 12 => _ = world.remove(id),
            7 => world.set_parent(id, rng.chance(0.5).then_some(other)),
            8 => world.teleport(id, at),
            9 => world.object_mut(id).into_iter().for_each(|object| object.position = at),
            10 => world.body_mut(id).into_iter().for_each(|mut body| body.teleport(at, 1.0)),
            11 => {
                let kind =
                    *rng.pick(&[BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic]).unwrap();
                world.body_mut(id).into_iter().for_each(|mut body| body.set_kind(kind));
            }
            12 => {
                let joint = Joint::spring(world.body_id(id), world.body_id(other), at, Vec2::ZERO);
                _ = world.physics_mut().add_joint(joint);
            }
            _ => {}
        }
    }
}

impl Behavior for Vandal {
    fn update(&mut self, _: ObjectId, world: &mut World, _: &mut Tick) {
        self.strike(world);
    }

    fn contact(&mut self, _: &Contact<ObjectId>, world: &mut World, _: &mut Tick) {
        self.strike(world);
    }

    fn gesture(&mut self, _: ObjectId, _: &Gesture, world: &mut World, _: &mut Tick) {
        self.strike(world);
    }

    fn removed(&mut self, _: ObjectId, world: &mut World) {
        self.strike(world);
    }
}

#[test]
fn rash_changes_from_every_callback_leave_the_world_whole_and_repeatable() {
    let play = |seed| {
        let ((mut driver, mut world), mut outsider) = (setup(), Vandal(Rng::new(seed)));
        for _ in 0..400 {
            let (rng, area) = (&mut outsider.0, Rect::new(0.0, 0.0, 800.0, 600.0));
            let phase = *rng.pick(&[Down, Move, Move, Move, Up]).unwrap();
            touch(&mut driver, rng.range(0..3), phase, rng.point_in(area));
            outsider.strike(&mut world);
            world.update(driver.tick());
            let bodies = world.objects().filter_map(|(id, object)| Some((world.body(id)?, object)));
            let placed = bodies.filter(|(body, object)| {
                body.kind() == BodyKind::Kinematic || body.position() == object.position
            });
            assert_eq!(placed.count() + 1, world.physics().len());
            assert_eq!(world.query_rect((-1e8, -1e8, 2e8, 2e8)).len(), world.len());
        }
        assert!(world.len() > 10);
        world.state_hash()
    };
    (0..12).for_each(|seed| assert_eq!(play(seed), play(seed)));
}

#[test]
fn a_kinematic_body_gets_to_its_place_however_far_that_is() {
    let (mut driver, mut world) = setup();
    let id = world.add(Object::new().body(Body::kinematic(Shape::rect(80.0, 14.0))));
    (world[id].position, world[id].rotation) = (vec2(700.0, 300.0), math::FRAC_PI_2);
    for _ in 0..2 {
        run(&mut world, &mut driver, 1);
        near_point(world[id].position, (700.0, 300.0), 0.01);
        near(world[id].rotation, math::FRAC_PI_2, 0.001);
    }
}

#[test]
fn a_wall_that_was_hit_can_be_looked_up_and_changing_it_does_nothing() {
    let (mut driver, mut world) = setup();
    world.add(Object::new().body(ball(10.0).at((400.0, 590.0))));
    run(&mut world, &mut driver, 1);
    let wall = world.contacts()[0].other;
    world[wall].z = 5.0;
    assert_eq!((world[wall].z, world.object(wall).is_some(), world.len()), (0.0, false, 1));
}

#[test]
fn bodies_that_cannot_push_each_other_still_report_overlaps() {
    let (mut driver, mut world) = setup();
    let wall =
        world.add(Object::new().at((100.0, 100.0)).body(Body::fixed(Shape::rect(20.0, 20.0))));
    let probe = Object::new().at((105.0, 100.0)).body(Body::kinematic(Shape::circle(5.0)));
    let probe = world.add(probe.detect_overlaps());
    run(&mut world, &mut driver, 1);
    let seen: Vec<_> =
        world.contacts().iter().filter_map(|c| c.seen_from(probe)).map(|c| c.other).collect();
    assert_eq!(seen, [wall]);
}

#[test]
fn an_object_and_its_body_can_each_give_a_part_of_the_pose() {
    let ((_, mut world), at) = (setup(), vec2(100.0, 200.0));
    let objects = [
        Object::new().at(at).body(block(9.0).rotation(0.3)),
        Object::new().rotation(0.3).body(block(9.0).at(at)),
    ];
    for id in objects.map(|object| world.add(object)) {
        assert_eq!((world[id].position, world.body(id).unwrap().position()), (at, at));
        near(world[id].rotation, 0.3, 1e-6);
        near(world.body(id).unwrap().rotation(), 0.3, 1e-6);
    }
}

#[test]
fn a_dynamic_body_follows_its_tweens_and_then_falls_from_rest() {
    let (mut driver, mut world) = setup();
    let glide = Tween::new(vec2(100.0, 100.0), vec2(400.0, 100.0), 3.0);
    let object = Object::new().position_tween(glide).rotation_tween(Tween::new(0.0, 6.0, 3.0));
    let id = world.add(object.body(block(40.0).with_shape(Shape::circle(9.0).offset((30.0, 0.0)))));
    for tick in 1..=180 {
        run(&mut world, &mut driver, 1);
        near_point(world[id].position, (100.0 + tick as f32 * 100.0 / 60.0, 100.0), 0.01);
        near(world[id].rotation, tick as f32 / 30.0, 0.001);
    }
    run(&mut world, &mut driver, 30);
    near_point(world.body(id).unwrap().velocity(), (0.0, 490.0), 17.0);
    near(world[id].rotation, 6.0, 0.001);
}

#[test]
fn a_tweened_dynamic_body_carries_its_load_and_keeps_a_kick_given_as_it_ends() {
    let (mut driver, mut world) = setup();
    let rise = Tween::new(vec2(400.0, 500.0), vec2(400.0, 400.0), 1.0);
    let deck = Body::dynamic(Shape::rect(100.0, 10.0)).fixed_rotation();
    let lift = world.add(Object::new().position_tween(rise).body(deck));
    let load = world.add(Object::new().at((400.0, 485.0)).body(block(20.0)));
    while world[lift].is_animating() {
        run(&mut world, &mut driver, 1);
    }
    near_point(world[load].position, (400.0, 385.0), 1.0);
    world.remove(load);
    let mut body = world.body_mut(lift).unwrap();
    body.apply_impulse(vec2(50.0, 0.0) * body.mass());
    run(&mut world, &mut driver, 1);
    near_point(world.body(lift).unwrap().velocity(), (50.0, 16.3), 0.1);
}

#[test]
fn a_body_that_falls_out_of_the_world_is_reported_once() {
    #[derive(StateHash)]
    struct Idle;
    impl Behavior for Idle {}

    for object in [Object::new(), Object::new().behavior(Idle)] {
        let (mut driver, mut world) = (TestDriver::new(60), World::new());
        let id = world.add(object.body(ball(5.0).velocity((30.0, 0.0))));
        let step = |_| {
            world.update(driver.tick());
            world.take_error()
        };
        let errors: Vec<_> = (0..36_000).filter_map(step).collect();
        assert!(errors.len() == 1 && errors[0].to_string().contains("edge of the world"));
        world.teleport(id, (0.0, 0.0));
        run(&mut world, &mut driver, 60);
        near(world[id].position.y, 490.0, 200.0);
    }
}

#[test]
fn a_finger_reaches_as_far_on_the_screen_however_the_game_is_scaled() {
    for (screen_pixel, miss, grabs) in [(2.5, 5.0, true), (2.5, 30.0, false), (0.2, 30.0, false)] {
        let (mut driver, mut world) = setup();
        let id = world.add(Object::new().at((100.0, 580.0)).body(block(40.0)).draggable());
        driver.send(Event::ScreenPixel(screen_pixel));
        touch(&mut driver, 0, Down, (120.0 + miss * screen_pixel, 580.0));
        run(&mut world, &mut driver, 1);
        assert_eq!(world.is_dragged(id), grabs);
    }
}

#[test]
fn a_body_that_is_sent_somewhere_and_then_fixed_is_fixed_there() {
    let (mut driver, mut world) = setup();
    let id = world.add(Object::new().body(Body::kinematic(Shape::rect(20.0, 20.0))));
    world[id].position = vec2(300.0, 200.0);
    world.body_mut(id).unwrap().set_kind(BodyKind::Fixed);
    run(&mut world, &mut driver, 2);
    assert_eq!([world[id].position, world.body(id).unwrap().position()], [vec2(300.0, 200.0); 2]);
}

#[test]
fn a_sleeping_object_goes_with_the_paddle_that_hits_it() {
    let (mut driver, mut world) = setup();
    let paddle =
        world.add(Object::new().at((100.0, 300.0)).body(Body::kinematic(Shape::rect(10.0, 80.0))));
    let id = world.add(Object::new().at((150.0, 300.0)).body(ball(6.0).gravity_scale(0.0)));
    run(&mut world, &mut driver, 200);
    world[paddle].position.x = 300.0;
    run(&mut world, &mut driver, 1);
    near_point(world[id].position, (311.0, 300.0), 0.5);
}

#[test]
fn of_a_long_chain_only_what_shows_is_drawn() {
    for step in [4.0, 0.02] {
        let wave = |i: u32| vec2(i as f32 * step, 50.0 + 20.0 * math::sin(i as f32 * step * 0.1));
        let (mut driver, mut world) = (TestDriver::new(60), World::new());
        let body = Body::fixed(Shape::chain((0..200_000).map(wave)));
        world.add(Object::new().body(body).color(Color::WHITE));
        run(&mut world, &mut driver, 1);
        let frame = driver.frame(1.0);
        let views: [&dyn Fn(&mut Canvas); 2] = [&|canvas| world.draw(canvas, &frame), &|canvas| {
            world.physics().draw_debug(canvas, &frame)
        }];
        for view in views {
            let drawn = picture(200, 100, view);
            for x in 0..200 {
                let y = 50.0 + 20.0 * math::sin((x as f32 + 0.5) * 0.1);
                assert!(drawn.pixel(x, y as i32)[3] > 60 && drawn.pixel(x, y as i32 + 8) == CLEAR);
            }
        }
    }
}
