//! Each distribution against its cumulative distribution function.

use crate::*;
use emberloop_core::math::{self, FRAC_PI_2, PI, TAU};
use emberloop_core::{Color, Vec3};
use emberloop_particles::*;

const COUNT: u32 = 20_000;

fn born(emitter: Emitter, deep: bool) -> ParticleSystem {
    let builder = Effect::builder().emitter(emitter.burst(COUNT));
    let builder = if deep { builder.camera(Camera3d::new(600.0)) } else { builder };
    let mut rig = Rig::of(&builder.build().unwrap(), 60);
    rig.tick();
    rig.system
}

/// Kolmogorov's test that `share` is even from 0 to 1. An honest sample fails once in a million.
#[track_caller]
fn assert_even(system: &ParticleSystem, share: impl Fn(Particle) -> f32) {
    let mut shares = Vec::from_iter(system.particles().map(share));
    shares.sort_by(f32::total_cmp);
    assert_eq!(shares.len(), COUNT as usize);
    assert!(shares[0] > -1e-3 && shares[shares.len() - 1] < 1.001, "it strays outside");
    let error = |(rank, share): (usize, &f32)| (share - rank as f32 / COUNT as f32).abs();
    let worst = shares.iter().enumerate().map(error).fold(0.0, f32::max);
    assert!(worst < 2.7 / (COUNT as f32).sqrt(), "off by {worst}");
}

fn turn(vector: Vec2) -> f32 {
    math::atan2(vector.y, vector.x) / TAU + 0.5
}

fn shaped(shape: EmitterShape, deep: bool) -> ParticleSystem {
    born(Emitter::new().shape(shape), deep)
}

#[test]
fn a_point_launches_every_way() {
    let system = born(Emitter::new().speed(60.0), false);
    assert_even(&system, |p| turn(p.velocity()));
    assert!(system.particles().all(|p| (p.position().length() - 1.0).abs() < 1e-4));
    assert_even(&born(Emitter::new().speed(1.0), true), |p| p.velocity_3d().x * 0.5 + 0.5);
}

#[test]
fn circles_and_rings_are_even_by_area() {
    let circle = shaped(EmitterShape::circle(50.0), false);
    assert_even(&circle, |p| p.position().length_squared() / 2500.0);
    assert_even(&circle, |p| turn(p.position()));
    let ring = shaped(EmitterShape::ring(30.0..50.0), false);
    assert_even(&ring, |p| (p.position().length_squared() - 900.0) / 1600.0);
    let rim = shaped(EmitterShape::ring(30.0), false);
    rim.particles().for_each(|p| near(p.position().length(), 30.0, 1e-3));
    let dense = born(Emitter::new().shape(EmitterShape::circle(50.0)).dense_center(), false);
    assert_even(&dense, |p| p.position().length() / 50.0);
}

#[test]
fn rectangles_and_boxes_are_even_with_unrelated_axes() {
    let rect = shaped(EmitterShape::rect(40.0, 10.0), false);
    let share = |p: Particle| p.position() / Vec2::new(40.0, 10.0) + 0.5;
    assert_even(&rect, |p| share(p).x);
    assert_even(&rect, |p| share(p).y);
    assert_even(&rect, |p| share(p).max_element() * share(p).max_element());
    let cuboid = shaped(EmitterShape::cuboid(4.0, 6.0, 8.0), true);
    for axis in 0..3 {
        assert_even(&cuboid, |p| (p.position_3d() / Vec3::new(4.0, 6.0, 8.0))[axis] + 0.5);
    }
}

#[test]
fn a_bent_line_is_even_by_length() {
    let line =
        shaped(EmitterShape::line([(0.0, 0.0), (10.0, 0.0), (10.0, 0.0), (10.0, 30.0)]), false);
    assert_even(&line, |p| p.position().element_sum() / 40.0);
    assert!(line.particles().all(|p| p.position().y == 0.0 || p.position().x == 10.0));
}

#[test]
fn a_cone_is_a_sector_that_points_up_and_flies_from_its_tip() {
    let cone = shaped(EmitterShape::cone(1.0, 20.0), false);
    assert_even(&cone, |p| p.position().length_squared() / 400.0);
    assert_even(&cone, |p| (turn(p.position()) - 0.25) * TAU + 0.5);
    let flying = born(Emitter::new().shape(EmitterShape::cone(1.0, 20.0)).speed(1.0), false);
    flying.particles().for_each(|p| near(p.position().normalize().dot(p.velocity()), 1.0, 1e-3));
}

#[test]
fn a_solid_cone_is_even_by_volume() {
    let cone = born(Emitter::new().shape(EmitterShape::cone(2.0, 10.0)).direction(0.0), true);
    assert_even(&cone, |p| math::pow(p.position_3d().length() / 10.0, 3.0));
    assert_even(&cone, |p| (1.0 - p.position_3d().normalize().x) / (1.0 - math::cos(1.0)));
    assert_even(&cone, |p| turn(Vec2::new(p.position_3d().y, p.position_3d().z)));
}

#[test]
fn spheres_are_even_by_volume() {
    let ball = shaped(EmitterShape::sphere(10.0), true);
    assert_even(&ball, |p| math::pow(p.position_3d().length(), 3.0) / 1000.0);
    for axis in 0..3 {
        assert_even(&ball, |p| p.position_3d().normalize()[axis] * 0.5 + 0.5);
    }
    let shell = shaped(EmitterShape::sphere(5.0..10.0), true);
    assert_even(&shell, |p| (math::pow(p.position_3d().length(), 3.0) - 125.0) / 875.0);
}

#[test]
fn every_range_is_even() {
    let ranged =
        Emitter::new().look(Look::Quad).lifetime(1.0..3.0).speed(10.0..20.0).size(2.0..6.0);
    let system = born(ranged.direction(-PI..0.0).rotation(1.0..2.0), false);
    assert_even(&system, |p| (p.lifetime() - 1.0) / 2.0);
    assert_even(&system, |p| p.velocity().length() / 10.0 - 1.0);
    assert_even(&system, |p| (p.size() - 2.0) / 4.0);
    assert_even(&system, |p| turn(p.velocity()) * 2.0);
    assert_even(&system, |p| p.rotation() - 1.0);
    assert_even(&born(Emitter::new().look(Look::Quad).spin(0.0..60.0), false), |p| p.rotation());
    let tilted = born(Emitter::new().speed(1.0).elevation(0.0..1.0), true);
    assert_even(&tilted, |p| math::asin(p.velocity_3d().z));
}

#[test]
fn a_palette_is_picked_from_evenly() {
    let palette = [0xff0000, 0x00ff00, 0x0000ff].map(Color::hex);
    let system = born(Emitter::new().palette(palette), false);
    for color in palette {
        let count = system.particles().filter(|p| p.color().to_rgba8() == color.to_rgba8()).count();
        near(count as f32, COUNT as f32 / 3.0, 330.0);
    }
}

#[test]
fn outward_adds_the_direction_to_the_way_out() {
    let ring = Emitter::new().shape(EmitterShape::ring(1000.0)).speed(1.0).outward();
    for (emitter, dot) in [(ring.clone(), 1.0), (ring.direction(FRAC_PI_2), 0.0)] {
        born(emitter, false)
            .particles()
            .for_each(|p| near(p.position().normalize().dot(p.velocity()), dot, 1e-3));
    }
}

#[test]
fn spacing_fans_a_burst_out() {
    let mut rig = Rig::new(Emitter::new().burst(Burst::new(4).spacing(FRAC_PI_2)).speed(60.0), 60);
    let expected = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
    rig.tick()
        .positions()
        .into_iter()
        .zip(expected)
        .for_each(|(at, due)| near_point(at, due, 1e-4));
}
