use crate::bodies::{Lab, ball, block};
use crate::support::*;

/// The mean seconds between the times at which `value` rises through zero.
fn period(lab: &mut Lab, value: impl Fn(&Lab) -> f32) -> f32 {
    let values: Vec<_> = (0..600).map(|_| value(lab.run(1))).collect();
    let rises: Vec<_> =
        (1..600).filter(|&i| values[i - 1] < 0.0 && values[i] >= 0.0).take(5).collect();
    (rises[4] - rises[0]) as f32 / 4.0 / 60.0
}

#[test]
fn a_hinged_pendulum_has_its_period() {
    let mut lab = Lab::new(980.0);
    let bob = lab.add(ball(5.0).at(Vec2::from_angle(math::FRAC_PI_2 - 0.15) * 245.0));
    lab.physics.add_joint(Joint::revolute(lab.physics.ground(), bob, (0.0, 0.0))).unwrap();
    let rises: Vec<_> = (0..1000).map(|_| lab.run(1).body(bob).position().x).collect();
    let rises: Vec<_> = (1..1000).filter(|&i| rises[i - 1] < 0.0 && rises[i] >= 0.0).collect();
    near((rises[3] - rises[0]) as f32 / 180.0, math::PI, 0.03);
    near(lab.body(bob).position().length(), 245.0, 0.5);
}

#[test]
fn a_hinge_counts_its_limits_from_where_it_was_made() {
    let mut lab = Lab::new(980.0);
    let arm =
        lab.add(Body::dynamic(Shape::rect(10.0, 100.0)).at((50.0, 0.0)).rotation(math::FRAC_PI_2));
    lab.physics
        .add_joint(Joint::revolute(lab.physics.ground(), arm, (0.0, 0.0)).limits(-0.1, 0.5))
        .unwrap();
    near(lab.run(120).body(arm).rotation(), math::FRAC_PI_2 + 0.5, 0.01);
}

#[test]
fn a_motor_turns_at_its_speed_or_as_fast_as_its_torque_allows() {
    let mut lab = Lab::new(0.0);
    let wheel = lab.add(ball(30.0).inertia(1000.0));
    let axle = Joint::revolute(lab.physics.ground(), wheel, (0.0, 0.0)).motor(3.0, 1000.0);
    let axle = lab.physics.add_joint(axle).unwrap();
    near(lab.run(60).body(wheel).angular_velocity(), 1.0, 0.02);
    lab.physics.set_joint_motor(axle, -3.0, 1e7);
    near(lab.run(5).body(wheel).angular_velocity(), -3.0, 0.01);
}

#[test]
fn a_rail_allows_only_its_axis_and_stops_at_its_limit() {
    let mut lab = Lab::new(980.0);
    let cart = lab.add(block(20.0).rotation(0.3));
    let rail =
        Joint::prismatic(lab.physics.ground(), cart, (0.0, 0.0), (3.0, 4.0)).limits(-50.0, 100.0);
    let rail = lab.physics.add_joint(rail).unwrap();
    near_point(lab.run(120).body(cart).position(), (60.0, 80.0), 0.5);
    near(lab.body(cart).rotation(), 0.3, 1e-3);
    lab.physics.set_joint_motor(rail, -40.0, 1e5);
    near_point(lab.run(30).body(cart).velocity(), (-24.0, -32.0), 0.5);
}

#[test]
fn a_rope_is_slack_until_it_is_taut() {
    let mut lab = Lab::new(980.0);
    let weight = lab.add(ball(5.0).at((0.0, 10.0)));
    let rope = Joint::rope(lab.physics.ground(), weight, (0.0, 0.0), (0.0, 10.0)).length(200.0);
    let rope = lab.physics.add_joint(rope).unwrap();
    near(lab.run(30).body(weight).velocity().y, 490.0, 0.1);
    near(lab.run(120).body(weight).position().y, 200.0, 0.5);
    near_point(
        lab.physics.joint_anchors(rope, &lab.driver.frame(1.0)).unwrap()[1],
        (0.0, 200.0),
        0.5,
    );
    assert!(lab.physics.remove_joint(rope));
    assert!(lab.run(60).body(weight).position().y > 600.0);
}

#[test]
fn a_spring_swings_at_its_frequency_whatever_the_mass() {
    for mass in [0.1, 50.0] {
        let mut lab = Lab::new(0.0);
        let weight = lab.add(ball(5.0).at((150.0, 0.0)).mass(mass));
        let spring = Joint::spring(lab.physics.ground(), weight, (0.0, 0.0), (150.0, 0.0));
        lab.physics.add_joint(spring.length(100.0).stiffness(1.0, 0.0)).unwrap();
        near(period(&mut lab, |lab| lab.body(weight).position().x - 100.0), 1.0, 0.02);
    }
}

#[test]
fn a_weld_holds_two_bodies_as_they_were() {
    let mut lab = Lab::new(0.0);
    let [a, b] = [block(20.0), block(20.0).at((15.0, 0.0)).rotation(0.4)].map(|body| lab.add(body));
    lab.physics.add_joint(Joint::weld(a, b, (7.5, 0.0))).unwrap();
    lab.change(a).apply_impulse((0.0, 9.0));
    lab.run(40);
    near(lab.body(a).position().distance(lab.body(b).position()), 15.0, 0.05);
    near(math::wrap_angle(lab.body(b).rotation() - lab.body(a).rotation()), 0.4, 0.01);
    assert!(lab.body(a).rotation().abs() > 0.5);
}

#[test]
fn a_drag_joint_brings_its_grip_to_the_target_but_not_through_a_floor() {
    let mut lab = Lab::with_floor();
    let id = lab.add(block(40.0).at((0.0, -20.0)).mass(30.0));
    let grip = lab.run(60).physics.add_joint(Joint::drag(id, (15.0, -35.0))).unwrap();
    lab.physics.set_joint_target(grip, (200.0, -300.0));
    lab.run(45);
    near_point(
        lab.physics.joint_anchors(grip, &lab.driver.frame(1.0)).unwrap()[1],
        (200.0, -300.0),
        2.0,
    );
    lab.physics.set_joint_target(grip, (200.0, 900.0));
    assert!(lab.run(120).body(id).bounds().bottom() < 5.0);
    lab.physics.remove(id);
    assert!(!lab.physics.remove_joint(grip));
}

#[test]
fn an_invalid_joint_is_an_error() {
    let mut lab = Lab::new(0.0);
    let (a, ground, origin) = (lab.add(ball(5.0)), lab.physics.ground(), Vec2::ZERO);
    let cases = [
        (Joint::revolute(a, a, origin), "two different bodies"),
        (Joint::weld(a, BodyId::default(), origin), "does not exist"),
        (Joint::revolute(ground, a, (f32::NAN, 0.0)), "anchor"),
        (Joint::revolute(ground, a, origin).limits(1.0, -1.0), "upper limit"),
        (Joint::prismatic(ground, a, origin, origin), "axis"),
        (Joint::rope(ground, a, origin, origin), "length"),
        (Joint::spring(ground, a, origin, origin).motor(1.0, 1.0), "a spring joint has no motor"),
    ];
    for (joint, cause) in cases {
        assert!(lab.physics.add_joint(joint).unwrap_err().to_string().contains(cause), "{cause}");
    }
}
