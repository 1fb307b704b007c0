//! Bodies in slow motion, fast motion and a hit-stop.

use crate::bodies::{Lab, ball, block};
use crate::character::{Course, highest};
use crate::support::*;

const SCALES: [f32; 9] = [0.01, 1.0, 0.0, 4.0, 0.01, 4.0, 0.3, 0.001, 1.0];

fn set_scale(lab: &mut Lab, scale: f32) {
    lab.driver.tick().set_time_scale(scale);
}

#[test]
fn a_stack_and_a_hanging_chain_keep_still_through_every_change() {
    let mut lab = Lab::with_floor();
    let at = |level: u8| (0.0, -20.0 - 40.0 * f32::from(level));
    let mut bodies =
        Vec::from_iter((0..8).map(|level| lab.add(block(40.0).at(at(level)).never_sleep())));
    let mut above = lab.physics.ground();
    for y in [-300.0, -270.0, -240.0] {
        let link = lab.add(ball(10.0).at((300.0, y)).never_sleep());
        lab.physics.add_joint(Joint::revolute(above, link, (300.0, y - 15.0))).unwrap();
        bodies.push(link);
        above = link;
    }
    lab.run(300).contacts.clear();
    let rest = Vec::from_iter(bodies.iter().map(|&id| lab.body(id).position()));
    for scale in SCALES {
        set_scale(&mut lab, scale);
        for _ in 0..40 {
            lab.run(1);
            for (&id, &rest) in bodies.iter().zip(&rest) {
                near_point(lab.body(id).position(), rest, 0.2);
                // The chain hangs a tenth of a pixel lower in longer steps, and moves by that.
                near(lab.body(id).velocity().length(), 0.0, if rest.x < 100.0 { 0.5 } else { 8.0 });
            }
        }
    }
    assert!(lab.contacts.is_empty());
}

#[test]
fn a_stop_keeps_velocity_and_stores_up_no_force() {
    let mut lab = Lab::new(0.0);
    let id = lab.add(ball(10.0).velocity((100.0, 0.0)));
    let push = vec2(0.0, 600.0 * lab.body(id).mass());
    lab.driver.tick().hit_stop(0.5);
    for _ in 0..31 {
        assert_eq!(lab.body(id).position(), Vec2::ZERO);
        lab.change(id).apply_force(push);
        lab.run(1);
    }
    near_point(lab.body(id).velocity(), (100.0, 10.0), 1e-3);
}

#[test]
fn a_ball_bounces_as_high_and_a_bullet_is_stopped_at_any_scale() {
    for scale in [1.0, 0.01, 4.0] {
        let mut lab = Lab::with_floor();
        let bouncer = lab.add(ball(10.0).at((-200.0, -110.0)).restitution(0.8));
        lab.add(Body::fixed(Shape::rect(2.0, 900.0)).at((300.0, -500.0)));
        let bullet = lab.add(ball(2.0).at((0.0, -500.0)).velocity((9000.0, 0.0)));
        set_scale(&mut lab, scale);
        lab.run((48.0 / scale) as u32);
        near(-10.0 - lab.body(bouncer).position().y, 64.0, 5.0);
        assert!(lab.body(bullet).position().x < 300.0);
        assert_eq!(lab.contacts.iter().filter(|contact| contact.began).count(), 2);
    }
}

#[test]
fn a_platform_carries_its_load_through_every_change() {
    let mut lab = Lab::new(980.0);
    let platform = lab.add(Body::kinematic(Shape::rect(200.0, 20.0)));
    let load = lab.add(block(20.0).at((0.0, -20.0)).velocity((50.0, -20.0)));
    let mut at = Vec2::ZERO;
    for scale in SCALES {
        set_scale(&mut lab, scale);
        for _ in 0..20 {
            at += vec2(50.0, -20.0) * scale / 60.0;
            lab.change(platform).move_to(at, 0.0);
            near_point(lab.run(1).body(load).position(), at - vec2(0.0, 20.0), 1.0);
        }
    }
}

#[test]
fn a_character_runs_and_jumps_alike_at_any_scale() {
    for scale in [0.01, 0.25, 4.0] {
        let hill = [(50.0, 0.0), (150.0, -60.0), (200.0, -60.0), (300.0, 0.0)];
        let mut course = Course::new([Body::fixed(Shape::polygon(hill))]);
        set_scale(&mut course.lab, scale);
        let ticks = |count: f32| (count / scale) as u32;
        near(highest(&course.play(ticks(64.0), 0.0, true)), 100.0, 3.0);
        let path = course.play(ticks(120.0), 1.0, false);
        assert!(path.iter().all(|&(_, is_grounded)| is_grounded), "{scale}");
        near_point(course.feet(), (360.0, 0.0), 15.0);
    }
}

#[test]
fn a_jump_pressed_in_a_stop_is_made_after_it_and_reported_once() {
    let mut course = Course::new([]);
    course.lab.driver.tick().hit_stop(0.5);
    course.play(2, 0.0, true);
    course.play(28, 0.0, false);
    assert!(!course.character.just_jumped());
    course.play(1, 0.0, false);
    assert!(course.character.just_jumped());
    course.lab.driver.tick().hit_stop(0.5);
    course.play(1, 0.0, false);
    assert!(!course.character.just_jumped());
}
