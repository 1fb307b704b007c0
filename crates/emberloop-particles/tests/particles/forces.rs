//! Each force against its closed form.

use crate::*;
use emberloop_core::math::{self, FRAC_PI_2, PI, TAU};
use emberloop_core::{Circle, Rect, Vec3};
use emberloop_particles::*;

/// What `force` does to a still particle `at` a point, over one short tick.
fn acceleration(force: Force, at: (f32, f32)) -> Vec2 {
    Rig::new(lone(at).force(force), 240).tick().only().velocity() * 240.0
}

fn flying(speed: f32) -> Emitter {
    lone((0.0, 0.0)).direction(0.0).speed(speed)
}

#[test]
fn gravity_and_wind_are_per_second() {
    for rate in TICK_RATES {
        for force in [Force::gravity((0.0, 300.0)), Force::wind((0.0, 300.0))] {
            let mut rig = Rig::new(flying(0.0).force(force), rate);
            near_point(rig.run(2.0).only().velocity(), (0.0, 600.0), 0.1);
            near_point(rig.only().position(), (0.0, 600.0), 0.1);
        }
    }
}

#[test]
fn drag_decays_exponentially_everywhere_or_in_a_region() {
    let regional = Force::drag(1.0).region(Circle::new((0.0, 0.0), 999.0));
    for rate in TICK_RATES {
        for force in [Force::drag(1.0), regional.clone()] {
            let mut rig = Rig::new(flying(100.0).force(force), rate);
            near(rig.run(2.0).only().velocity().x, 13.534, 0.01);
            near(rig.only().position().x, 86.466, 1.5);
        }
    }
}

#[test]
fn drag_of_any_strength_settles_at_terminal_speed() {
    for (rate, drag) in [(30, 1000.0), (30, 5.0), (240, 5.0)] {
        let emitter = flying(500.0).force(Force::gravity((0.0, 300.0))).force(Force::drag(drag));
        near_point(Rig::new(emitter, rate).run(4.0).only().velocity(), (0.0, 300.0 / drag), 0.01);
    }
}

#[test]
fn gusts_vary_within_their_bounds_and_average_out() {
    let mut rig =
        Rig::new(flying(0.0).lifetime(999.0).force(Force::gusty_wind((10.0, 0.0), 0.5)), 10);
    let speeds = Vec::from_iter((0..1000).map(|_| rig.tick().only().velocity().x));
    let pushes = || speeds.windows(2).map(|pair| (pair[1] - pair[0]) * 10.0);
    near(pushes().fold(0.0, f32::max), 15.0, 0.2);
    near(pushes().fold(99.0, f32::min), 5.0, 0.2);
    near(speeds[999], 1000.0, 5.0);
}

#[test]
fn a_vortex_falls_off_to_its_radius() {
    let vortex = Force::vortex(200.0).radius(100.0);
    near_point(acceleration(vortex.clone(), (50.0, 0.0)), (0.0, 100.0), 0.01);
    near_point(acceleration(vortex.clone().center((50.0, 25.0)), (50.0, 0.0)), (150.0, 0.0), 0.01);
    assert_eq!(acceleration(vortex.clone(), (101.0, 0.0)), Vec2::ZERO);
    assert_eq!(acceleration(vortex, (0.0, 0.0)), Vec2::ZERO);
}

#[test]
fn attraction_and_repulsion_point_through_the_centre() {
    near_point(acceleration(Force::attract(100.0), (30.0, 40.0)), (-60.0, -80.0), 0.01);
    near_point(acceleration(Force::repel(100.0).radius(200.0), (30.0, 40.0)), (45.0, 60.0), 0.01);
}

#[test]
fn a_circular_path_about_an_attractor_gains_no_energy() {
    // v² / r = 100² / 50 = 200.
    let emitter = lone((50.0, 0.0)).direction(FRAC_PI_2).speed(100.0).force(Force::attract(200.0));
    near(Rig::new(emitter, 60).run(60.0).only().position().length(), 50.0, 1.5);
}

#[test]
fn radial_and_tangential_forces_act_from_the_birthplace() {
    for rate in TICK_RATES {
        let mut rig = Rig::new(flying(10.0).force(Force::radial(50.0)), rate);
        rig.tick().system.teleport((900.0, 900.0));
        // It is exactly at the centre for its first tick.
        near_point(rig.run(2.0).only().velocity(), (110.0, 0.0), 0.01);
    }
    let on_x = Emitter::new().burst(1).shape(EmitterShape::line([(9.0, 0.0), (9.0, 0.0)]));
    let mut rig = Rig::new(on_x.force(Force::tangential(60.0)), 60);
    near_point(rig.tick().only().velocity(), (0.0, 1.0), 1e-4);
}

#[test]
fn a_ranged_force_gives_each_particle_its_own_steady_share() {
    let ring = Emitter::new().burst(2000).lifetime(9.0).shape(EmitterShape::ring(5.0));
    let mut rig = Rig::new(ring.force(Force::radial(10.0..30.0)), 60);
    let speeds = Vec::from_iter(rig.run(1.0).system.particles().map(|p| p.velocity().length()));
    near(speeds.iter().copied().fold(0.0, f32::max), 30.0, 0.1);
    near(speeds.iter().copied().fold(99.0, f32::min), 10.0, 0.1);
    near(speeds.iter().sum::<f32>() / 2000.0, 20.0, 0.6);
}

#[test]
fn an_orbit_keeps_its_radius_and_pace() {
    for rate in TICK_RATES {
        let mut rig = Rig::new(lone((80.0, 0.0)).force(Force::orbit(FRAC_PI_2)), rate);
        near_point(rig.run(41.0).only().position(), (0.0, 80.0), 0.05);
    }
}

#[test]
fn a_spiral_follows_its_distance_curve() {
    for rate in TICK_RATES {
        let emitter = flying(0.0).lifetime(2.0).force(Force::spiral(PI, [100.0, 0.0]));
        near_point(Rig::new(emitter, rate).run(0.5).only().position(), (0.0, 75.0), 0.01);
    }
}

#[test]
fn turbulence_has_its_stated_strength_and_no_divergence() {
    let stir = Force::turbulence(100.0, 40.0, 0.5);
    let field = Emitter::new().burst(20_000).shape(EmitterShape::rect(4000.0, 4000.0));
    let mut rig = Rig::new(field.force(stir.clone()), 60);
    let pushes = Vec::from_iter(rig.tick().system.particles().map(|p| p.velocity() * 60.0));
    near((pushes.iter().map(|a| a.length_squared()).sum::<f32>() / 20_000.0).sqrt(), 100.0, 2.0);
    near_point(pushes.iter().sum::<Vec2>() / 20_000.0, (0.0, 0.0), 3.0);

    for (x, y) in [(3f32, 7f32), (-55.0, 20.0), (140.0, -90.0)] {
        let at = |dx: f32, dy: f32| acceleration(stir.clone(), (x + dx, y + dy));
        let (across, down) = (at(0.25, 0.0) - at(-0.25, 0.0), at(0.0, 0.25) - at(0.0, -0.25));
        assert!(across.length() > 0.1);
        near(across.x + down.y, 0.0, 0.01);
    }
}

#[test]
fn a_speed_limit_holds_under_gravity() {
    let emitter = flying(30.0).force(Force::gravity((0.0, 900.0))).force(Force::speed_limit(50.0));
    near(Rig::new(emitter, 60).run(2.0).only().velocity().length(), 50.0, 1e-3);
}

#[test]
fn a_weave_shifts_sideways_by_distance() {
    let sine = Curve::new((0..=64).map(|step| 20.0 * math::sin(step as f32 / 64.0 * TAU)));
    for rate in TICK_RATES {
        let mut rig = Rig::new(flying(100.0).weave(120.0, sine.clone()), rate);
        near_point(rig.run(1.5).only().position(), (150.0, 20.0), 0.05);
    }
}

#[test]
fn a_region_bounds_every_kind_of_force() {
    let kinds = [
        Force::gravity((5.0, 0.0)),
        Force::wind((5.0, 0.0)),
        Force::drag(2.0),
        Force::vortex(5.0),
        Force::attract(5.0),
        Force::repel(5.0),
        Force::radial(5.0),
        Force::tangential(5.0),
        Force::orbit(1.0),
        Force::turbulence(50.0, 30.0, 1.0),
        Force::speed_limit(0.5),
    ];
    let regions: [Region; 2] =
        [Rect::new(10.0, 0.0, 20.0, 10.0).into(), Circle::new((20.0, 5.0), 9.0).into()];
    for (force, region) in kinds.iter().flat_map(|force| regions.map(|region| (force, region))) {
        let changes = |x| {
            let emitter = lone((x, 5.0)).direction(0.0).speed(1.0);
            let free = Rig::new(emitter.clone(), 60).run(0.1).only().velocity();
            Rig::new(emitter.force(force.clone().region(region)), 60).run(0.1).only().velocity()
                != free
        };
        assert!(changes(25.0) && !changes(31.0), "{force:?} in {region:?}");
    }
}

#[test]
fn forces_come_move_and_go_while_running() {
    let mut rig = Rig::new(lone((0.0, 0.0)).force(Force::wind((0.0, 60.0))), 60);
    assert!(rig.system.emitter_mut(0).unwrap().remove_force("wind"));
    rig.tick().system.teleport((500.0, 0.0));
    rig.system.set_force("finger", Force::attract(60.0).center((100.0, 0.0)));
    near_point(rig.tick().only().velocity(), (1.0, 0.0), 1e-3);
    rig.system.set_force("finger", Force::attract(60.0).center((0.0, 100.0)));
    near_point(rig.tick().only().velocity(), (1.0, 1.0), 1e-3);
    assert!(rig.system.remove_force("finger") && !rig.system.remove_force("finger"));
    near_point(rig.run(1.0).only().velocity(), (1.0, 1.0), 1e-3);

    // This one needs attributes that the living particle was born without.
    rig.system.set_force("out", Force::radial(60.0));
    near_point(rig.tick().only().velocity(), (0.0, 1.0), 0.01);
}

#[test]
fn an_effects_forces_follow_the_system_and_added_ones_stay_in_the_world() {
    let mut rig = Rig::new(lone((10.0, 0.0)).force(Force::attract(60.0)), 60);
    rig.system.teleport((300.0, 300.0));
    near_point(rig.tick().only().velocity(), (-1.0, 0.0), 1e-3);

    let mut rig = Rig::new(lone((10.0, 0.0)).space(Space::Local), 60);
    rig.system.set_rotation(FRAC_PI_2);
    rig.system.set_force("down", Force::gravity((0.0, 60.0)));
    rig.system.set_force("side", Force::wind((60.0, 0.0)).region(Rect::new(-1.0, 5.0, 2.0, 40.0)));
    near_point(rig.tick().only().velocity(), (1.0, 1.0), 1e-3);
}

#[test]
fn forces_act_in_depth() {
    let deep =
        |emitter| Effect::builder().camera(Camera3d::new(600.0)).emitter(emitter).build().unwrap();
    let pushed = |force| {
        Rig::of(&deep(lone((50.0, 0.0)).force(force)), 60).tick().only().velocity_3d() * 60.0
    };
    assert!(pushed(Force::gravity((0.0, 0.0, 30.0))).abs_diff_eq(Vec3::Z * 30.0, 1e-3));
    assert!(
        pushed(Force::attract(30.0).center((50.0, 0.0, -9.0))).abs_diff_eq(Vec3::Z * -30.0, 1e-3)
    );
    // A whirlwind's reach is measured from its axis, however far along that the particle is.
    let whirlwind = Force::vortex(200.0).axis(Vec3::Y * 3.0).center((0.0, 900.0)).radius(100.0);
    assert!(pushed(whirlwind).abs_diff_eq(Vec3::Z * -100.0, 1e-2));
}

#[test]
fn runaway_particles_are_given_up_without_a_nan() {
    let wild = Emitter::new().rate(600.0).lifetime(3600.0).speed(1e6).force(Force::repel(1e6));
    let mut rig =
        Rig::new(wild.force(Force::turbulence(1e6, 0.001, 1000.0)).force(Force::orbit(9e3)), 10);
    rig.system.set_time_scale(10.0);
    rig.run(30.0);
    assert!(rig.system.born() > rig.system.count() as u64 + 10_000);
    let all = rig.system.particles().chain(rig.system.died());
    assert!(all.into_iter().all(|p| p.position().is_finite() && p.velocity().is_finite()));
}

#[test]
fn drag_stops_short_of_subnormal_speeds() {
    let mut rig = Rig::new(flying(100.0).force(Force::drag(20.0)), 60);
    assert!((0..600).all(|_| !rig.tick().only().velocity().x.is_subnormal()));
    assert_eq!(rig.only().velocity(), Vec2::ZERO);
}
