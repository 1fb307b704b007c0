use crate::*;
use emberloop_core::math::FRAC_PI_2;
use emberloop_core::{Rect, vec2};
use emberloop_particles::*;
use proptest::prelude::*;

fn among(emitter: Emitter, collider: Collider, rate: u32) -> Rig {
    Rig::of(&Effect::builder().emitter(emitter).collider(collider).build().unwrap(), rate)
}

fn shot(speed: f32, collision: Collision) -> Emitter {
    lone((0.0, 0.0)).direction(0.0).speed(speed).collision(collision)
}

fn floor() -> Collider<'static> {
    Collider::line((-1e4, 100.0), (1e4, 100.0))
}

#[test]
fn every_shape_turns_back_a_particle_of_any_speed() {
    let notched =
        [vec2(40.0, -9.0), vec2(50.0, -5.0), vec2(50.0, 5.0), vec2(40.0, 9.0), vec2(60.0, 0.0)];
    let reversed = Vec::from_iter(notched.into_iter().rev());
    let shapes = [
        Collider::line((50.0, -9.0), (50.0, 9.0)),
        Collider::line((53.0, 9.0), (53.0, -9.0)).rounded(3.0),
        Collider::rect((50.0, -9.0, 0.01, 18.0)),
        Collider::circle((60.0, 0.0), 10.0),
        Collider::polygon(&notched),
        Collider::polygon(&reversed),
    ];
    for (shape, speed) in shapes.iter().flat_map(|shape| [100.0, 1e5].map(|speed| (shape, speed))) {
        let mut rig = among(shot(speed, Collision::bounce(0.5)), shape.clone(), 30);
        near_point(rig.run(1.0).only().velocity(), (-speed / 2.0, 0.0), speed * 1e-3);
        near(rig.only().position().x, 50.0 - (speed - 50.0) / 2.0, speed * 1e-3);
    }
}

#[test]
fn an_impact_reports_where_and_how_hard() {
    let wall = Collider::line((50.0, -9.0), (50.0, 9.0)).tag(7);
    let mut rig = among(shot(1000.0, Collision::die().radius(4.0)).ids(), wall, 10);
    let impacts = Vec::from_iter(rig.tick().system.impacts().copied());
    let [Impact { position, normal, speed, tag: 7, id: Some(_), .. }] = impacts[..] else {
        panic!("{impacts:?}")
    };
    near_point(position, (46.0, 0.0), 0.05);
    near_point(normal * speed, (-1000.0, 0.0), 0.1);
    assert_eq!(rig.system.died().next().unwrap().position(), position);
    assert!(rig.system.is_finished() && rig.tick().system.impacts().count() == 0);
}

#[test]
fn bounces_under_gravity_lose_just_what_they_should() {
    for (rate, bounce) in TICK_RATES.iter().flat_map(|rate| [(*rate, 1.0), (*rate, 0.5)]) {
        let ball = shot(0.0, Collision::bounce(bounce)).force(Force::gravity((0.0, 500.0)));
        let mut rig = among(ball, floor(), rate);
        rig.run(if bounce == 1.0 { 20.0 } else { 0.7 });
        let top = (0..rig.ticks(1.3)).map(|_| rig.tick().only().position().y).fold(999.0, f32::min);
        near(100.0 - top, 100.0 * bounce * bounce, 1.0);
    }
}

#[test]
fn friction_stops_a_slide_in_the_same_distance_at_any_tick_rate() {
    for rate in TICK_RATES {
        let puck = shot(200.0, Collision::bounce(0.3).friction(0.5)).offset((0.0, 99.97));
        let mut rig = among(puck.force(Force::gravity((0.0, 400.0))), floor(), rate);
        // v² / 2μg
        near_point(rig.run(30.0).only().position(), (100.0, 100.0), 1.0);
        assert_eq!(rig.system.impacts().count(), 0, "resting is not an impact");
    }
}

#[test]
fn a_glancing_blow_reflects_about_the_normal() {
    let emitter = shot(100.0, Collision::bounce(1.0)).offset((0.0, -50.0 * 0.5f32.sqrt()));
    let mut rig = among(emitter, Collider::circle((100.0, 0.0), 50.0), 60);
    near_point(rig.run(1.0).only().velocity(), (0.0, -100.0), 0.2);
}

#[test]
fn particles_leave_a_solid_that_they_were_born_in_and_ignore_colliders_unless_asked() {
    for solid in [Collider::circle((0.0, 0.0), 30.0), Collider::rect((-30.0, -30.0, 60.0, 60.0))] {
        let mut rig = among(shot(100.0, Collision::die()), solid, 60);
        near(rig.run(1.0).only().position().x, 100.0, 0.01);
    }
    let mut rig = among(lone((0.0, 0.0)).direction(FRAC_PI_2).speed(200.0), floor(), 60);
    near(rig.run(1.0).only().position().y, 200.0, 0.01);
}

#[test]
fn a_moving_collider_bats_particles_away() {
    for space in [Space::World, Space::Local] {
        let mut rig = Rig::new(shot(0.0, Collision::bounce(1.0)).space(space), 60);
        rig.system.teleport((100.0, 0.0));
        rig.system.set_rotation(1.0);
        let mut colliders = Colliders::new();
        for tick in 1..=10 {
            let paddle =
                Collider::rect((tick as f32 * 30.0, -20.0, 2.0, 40.0)).velocity((1800.0, 0.0));
            colliders.replace(|list| {
                list.add(paddle);
                list.add(Collider::circle((f32::NAN, 0.0), 5.0));
            });
            rig.system.update_among(rig.driver.tick(), &colliders);
        }
        near_point(rig.only().velocity(), (3600.0, 0.0), 1.0);
    }
}

#[test]
fn a_rising_platform_carries_what_rests_on_it() {
    let dust = shot(0.0, Collision::bounce(0.0)).force(Force::gravity((0.0, 400.0)));
    let (mut rig, mut colliders, mut top) = (Rig::new(dust, 60), Colliders::new(), 5.0);
    for tick in 0..240 {
        // Its stated velocity runs a little behind its true one, as a solver's does.
        let speed = tick as f32 * 2.0;
        top -= (speed + 2.0) / 60.0;
        colliders.replace(|list| {
            list.add(Collider::rect((-50.0, top, 100.0, 20.0)).velocity((0.0, -speed)))
        });
        rig.system.update_among(rig.driver.tick(), &colliders);
    }
    near(rig.only().position().y, top, 0.5);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn nothing_escapes_a_closed_chain(
        speed in 10f32..50_000.0,
        bounce in prop_oneof![Just(0.0), Just(1.0), 0f32..1.0],
        radius in prop_oneof![Just(0.0), 0f32..5.0],
        rate in prop::sample::select(&TICK_RATES[..]),
    ) {
        // The sharp corner is where gravity packs them.
        let walls = [vec2(-100.0, -60.0), vec2(100.0, -60.0), vec2(3.0, 400.0), vec2(-100.0, -60.0)];
        let gas = Emitter::new().burst(150).lifetime(99.0).speed(0.0..speed);
        let gas = gas.force(Force::gravity((0.0, 2000.0))).collision(Collision::bounce(bounce).radius(radius));
        let effect = Effect::builder().emitter(gas).collider(Collider::chain(&walls));
        let effect = effect.collider(Collider::rect(Rect::new(-20.0, 30.0, 30.0, 5.0))).build().unwrap();
        for at in Rig::of(&effect, rate).run(3.0).positions() {
            prop_assert!(walls.windows(2).all(|wall| (wall[1] - wall[0]).perp_dot(at - wall[0]) > 0.0), "{at}");
        }
    }
}
