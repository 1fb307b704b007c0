//! Particle effects on objects, and objects that are given more than one of something.

use crate::support::*;
use emberloop_particles::{Align, Collider, Collision, Effect, Emitter, EmitterShape};
use emberloop_particles::{Force, ParticleSprite, Space, SubEmitter, Trail};

const MIDDLE: Vec2 = vec2(100.0, 100.0);

fn blob(color: u32, x: f32) -> Effect {
    let emitter = Emitter::new().burst(1).lifetime(9.0).size(20.0).offset((x, 0.0));
    Effect::new(emitter.color(Color::hex(color))).unwrap()
}

fn look(world: &World, driver: &TestDriver) -> Image {
    picture(200, 200, |canvas| world.draw(canvas, &driver.frame(1.0)))
}

fn is_blank(image: &Image) -> bool {
    pixels(image).iter().all(|pixel| pixel[3] == 0)
}

/// A world in which `effect` has played for a second on an object at the middle.
fn played(effect: &Effect, object: Object) -> (World, TestDriver, ObjectId) {
    let (mut world, mut driver) = (World::new(), TestDriver::new(60));
    let id = world.add(object.at(MIDDLE).effect(effect));
    run(&mut world, &mut driver, 60);
    (world, driver, id)
}

fn offsets(world: &World, id: ObjectId) -> Vec<Vec2> {
    world[id].particles().unwrap().particles().map(|p| p.position() - MIDDLE).collect()
}

#[test]
fn mirrored_smoke_still_rises() {
    let smoke = Emitter::new().burst(1).lifetime(9.0).speed(50.0).direction(-math::PI / 3.0);
    for space in [Space::World, Space::Local] {
        let effect = Effect::new(smoke.clone().space(space)).unwrap();
        let (world, _, id) = played(&effect, Object::new().scale(-1.0, 1.0));
        near_point(offsets(&world, id)[0], (-25.0, -43.3), 0.1);
    }
}

#[test]
fn an_effect_is_placed_as_a_child_of_its_object_would_be() {
    let mut rng = Rng::new(3);
    for _ in 0..200 {
        let (mut world, mut driver) = (World::new(), TestDriver::new(60));
        let mut turned = |size: f32| {
            let [x, y] = [(); 2].map(|()| if rng.chance(0.5) { size } else { -size });
            Object::new().at(MIDDLE).rotation(rng.range(-4.0..4.0)).scale(x, y)
        };
        let parent = world.add(turned(1.5));
        let effect = Effect::new(Emitter::new().burst(1).offset((20.0, 7.0))).unwrap();
        let id = world.add(turned(0.5).parent(parent).effect(&effect));
        run(&mut world, &mut driver, 2);
        let wanted = world.transform(id).unwrap().apply((20.0, 7.0));
        near_point(offsets(&world, id)[0] + MIDDLE, wanted, 0.01);
    }
}

#[test]
fn a_scaled_or_mirrored_effect_is_the_same_picture_scaled_or_mirrored() {
    let arrow = image(8, 8, |x, y| if x > y { RED } else { BLUE });
    let base = || {
        let emitter = Emitter::new().rate(12.0).lifetime(2.0).speed(15.0..30.0).size(9.0);
        emitter.direction(-1.2..0.2).offset((6.0, 2.0)).shape(EmitterShape::rect(8.0, 2.0))
    };
    let sprite = || base().look(ParticleSprite::new(&arrow)).rotation(0.4).spin(1.0);
    let one = |emitter| Effect::builder().emitter(emitter);
    let falling = || base().force(Force::gravity((0.0, 90.0)));
    let floor = Collider::line((-40.0, 6.0), (40.0, 16.0));
    let region = Rect::new(10.0, -30.0, 30.0, 30.0);
    let effects = [
        one(sprite()),
        one(sprite().align(Align::Launch)),
        one(sprite().stretch(0.2).force(Force::vortex(30.0).center((9.0, 0.0)).radius(50.0))),
        one(base().trail(Trail::new(0.4)).force(Force::repel(60.0).region(region))),
        one(base().weave(20.0, [0.0, 5.0, 0.0]).force(Force::tangential(5.0..20.0))),
        one(base().force(Force::spiral(2.0, [5.0, 30.0]))),
        one(base().force(Force::orbit(1.0)).force(Force::speed_limit(18.0))),
        one(falling().collision(Collision::bounce(0.5).radius(2.0))).collider(floor),
        one(base().lifetime(0.5).sub_emitter(SubEmitter::on_death("heir", 1)))
            .emitter(sprite().rate(0.0).name("heir")),
    ];
    for (index, effect) in effects.into_iter().enumerate() {
        for space in [Space::World, Space::Local] {
            let effect = effect.clone().map_emitters(|e| e.space(space)).build().unwrap();
            let (plain, driver, _) = played(&effect, Object::new());
            let wanted = picture(200, 200, |canvas| {
                canvas.transform(Transform::new(-2.0, 0.0, 0.0, 2.0, 300.0, -100.0));
                plain.draw(canvas, &driver.frame(1.0));
            });
            let (world, driver, _) = played(&effect, Object::new().scale(-2.0, 2.0));
            let (found, wanted) = (pixels(&look(&world, &driver)), pixels(&wanted));
            let inked = wanted.iter().filter(|pixel| pixel[3] > 0).count();
            let differs = |(a, b): &(&[u8; 4], &[u8; 4])| {
                a[3].abs_diff(b[3]) > 60 || (a[3] > 128 && a[0].abs_diff(b[0]) > 60)
            };
            let wrong = found.iter().zip(&wanted).filter(differs).count();
            assert!(inked > 500 && wrong < inked / 50, "{index} in {space:?}: {wrong} of {inked}");
        }
    }
}

#[test]
fn turning_round_leaves_a_trail_as_it_was_and_gravity_downward() {
    let arrow = image(8, 8, |x, y| if x > y { RED } else { BLUE });
    let puff = Emitter::new().burst(1).lifetime(9.0).offset((30.0, 0.0)).size(20.0).rotation(0.3);
    let effect = Effect::new(puff.clone().look(ParticleSprite::new(&arrow))).unwrap();
    let (mut world, mut driver, id) = played(&effect, Object::new());
    let before = look(&world, &driver);
    world[id].scale.x = -1.0;
    run(&mut world, &mut driver, 2);
    assert!(look(&world, &driver) == before && !is_blank(&before));

    let cartridge = Effect::new(puff.force(Force::gravity((0.0, 100.0)))).unwrap();
    let (world, _, id) = played(&cartridge, Object::new().rotation(math::PI).scale(1.0, -1.0));
    near_point(offsets(&world, id)[0], (-30.0, 50.0), 0.1);
}

#[test]
fn an_effect_follows_the_alpha_and_scale_of_its_object_and_its_parents() {
    type Change = fn(&mut Object);
    let changes: [(Change, u8); 4] = [
        (|object| object.alpha = 0.0, 0),
        (|object| object.alpha = 0.2, 51),
        (|object| object.scale = Vec2::ZERO, 0),
        (|object| object.scale.y = 0.0, 0),
    ];
    for ((change, alpha), on_parent) in changes.into_iter().flat_map(|c| [(c, false), (c, true)]) {
        let (mut world, mut driver) = (World::new(), TestDriver::new(60));
        let parent = world.add(Object::new().at(MIDDLE));
        let id = world.add(Object::new().parent(parent).effect(&blob(0xff0000, 0.0)));
        run(&mut world, &mut driver, 2);
        change(&mut world[if on_parent { parent } else { id }]);
        for is_removed in [false, true] {
            run(&mut world, &mut driver, 1);
            let most = pixels(&look(&world, &driver)).iter().map(|pixel| pixel[3]).max();
            assert_eq!(most, Some(alpha), "on the parent: {on_parent}, removed: {is_removed}");
            world.remove(parent);
        }
    }
}

#[test]
fn two_effects_both_play_and_both_outlive_their_object() {
    let first = Object::new().effect(&blob(0xff0000, -30.0));
    let (mut world, mut driver, id) = played(&blob(0x0000ff, 30.0), first);
    for _ in 0..2 {
        let drawn = look(&world, &driver);
        assert_eq!([drawn.pixel(70, 100), drawn.pixel(130, 100)], [RED, BLUE]);
        world.remove(id);
        run(&mut world, &mut driver, 1);
    }
}

#[test]
fn a_burst_shows_on_an_object_that_lives_for_no_time() {
    let (world, driver, id) = played(&blob(0xff0000, 0.0), Object::new().lifetime(0.0));
    assert!(!world.contains(id));
    assert_eq!(look(&world, &driver).pixel(100, 100), RED);

    let stream = Effect::new(Emitter::new().rate(600.0).lifetime(0.2)).unwrap();
    assert_eq!(played(&stream, Object::new().lifetime(0.0)).1.particles(), 0);

    let (mut world, mut driver) = (World::new(), TestDriver::new(60));
    world.add(Object::new().at(MIDDLE).effect(&blob(0xff0000, 0.0)));
    world.clear();
    run(&mut world, &mut driver, 2);
    assert!(is_blank(&look(&world, &driver)));
}

#[derive(StateHash)]
struct Walk(f32);

impl Behavior for Walk {
    fn update(&mut self, me: ObjectId, world: &mut World, _: &mut Tick) {
        world[me].position.x += self.0;
    }
}

#[derive(StateHash)]
struct Double;

impl Behavior for Double {
    fn update(&mut self, me: ObjectId, world: &mut World, _: &mut Tick) {
        world[me].position.x *= 2.0;
    }
}

#[test]
fn every_behavior_of_an_object_runs_in_order_and_can_be_found() {
    let mut world = World::new();
    let id = world.add(Object::new().behavior(Walk(3.0)).behavior(Double).behavior(Walk(1.0)));
    world.update(TestDriver::new(60).tick());
    assert_eq!(world[id].position.x, 7.0);
    assert_eq!(Vec::from_iter(world.all::<Walk>().map(|(_, walk)| walk.0)), [3.0, 1.0]);
    assert_eq!(world.find::<Double>(), Some(id));
    world.remove(id);
    assert_eq!((world.find::<Double>(), world.find::<Walk>()), (None, None));
}

#[cfg(feature = "physics")]
#[test]
fn a_second_body_is_reported() {
    let (mut world, ball) = (World::new(), || Body::dynamic(Shape::circle(5.0)));
    world.add(Object::new().body(ball()).body(ball()));
    assert!(world.take_error().unwrap().to_string().contains("two bodies"));
}

#[cfg(feature = "physics")]
#[test]
fn a_query_leaves_out_every_body_that_it_is_told_to() {
    let mut physics = Physics::new();
    let [a, b, c] = [20.0, 40.0, 60.0]
        .map(|x| physics.add(Body::fixed(Shape::circle(5.0)).at((x, 0.0))).unwrap());
    let filter = QueryFilter::new().except(a).except(b);
    assert_eq!(physics.cast_ray((0.0, 0.0), (99.0, 0.0), filter).map(|hit| hit.body), Some(c));
    assert_eq!(physics.query_shape(&Shape::circle(99.0), (0.0, 0.0), filter).unwrap(), [c]);
}
