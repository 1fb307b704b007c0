//! What happens between two ticks.

use crate::bodies::{Lab, ball, block};
use crate::support::*;

fn began(lab: &Lab) -> usize {
    lab.contacts.iter().filter(|contact| contact.began).count()
}

#[test]
fn a_moving_sensor_and_a_fast_body_always_meet() {
    let gate = || Body::kinematic(Shape::rect(4.0, 100.0)).sensor();
    for shot in 0..20 {
        let x = 300.0 + 3.7 * shot as f32;
        let pairs = [
            [gate().at((x, 0.0)).velocity((-30.0, 0.0)), ball(3.0).velocity((3000.0, 0.0))],
            [gate().at((x, 0.0)).velocity((-3000.0, 0.0)), ball(3.0)],
            [gate().at((x, 0.0)).velocity((-3000.0, 0.0)), Body::fixed(Shape::circle(3.0))],
            [block(4.0).sensor().at((x, 0.0)), ball(3.0).velocity((3000.0, 0.0))],
            // Their paths cross, and neither begins or ends a tick on the other's.
            [gate().at((x, -x)).velocity((0.0, 9000.0)), ball(3.0).velocity((9000.0, 0.0))],
        ];
        for (case, pair) in pairs.into_iter().enumerate() {
            let mut lab = Lab::new(0.0);
            pair.into_iter().for_each(|body| _ = lab.add(body));
            lab.run(20);
            assert_eq!((began(&lab), lab.contacts.len()), (1, 2), "case {case}, shot {shot}");
        }
    }
}

#[test]
fn a_swung_sensor_reports_what_is_in_its_arc_and_nothing_else() {
    let mut lab = Lab::new(0.0);
    let sword = lab.add(Body::kinematic(Shape::rect(100.0, 2.0).offset((50.0, 0.0))).sensor());
    let [inside, _] = [95.0, 106.0].map(|r| lab.add(ball(2.0).at(Vec2::from_angle(0.7) * r)));
    lab.run(1).change(sword).move_to((0.0, 0.0), 1.5);
    let hits = lab.run(3).contacts.iter().filter_map(|c| c.seen_from(sword));
    let hits: Vec<_> = hits.map(|c| (c.other, c.began)).collect();
    assert_eq!(hits, [(inside, true), (inside, false)]);
}

#[test]
fn a_paddle_that_is_moved_across_a_ball_hits_it() {
    for distance in [70.0, 150.0, 300.0, 900.0] {
        let mut lab = Lab::new(0.0);
        let paddle = lab.add(Body::kinematic(Shape::rect(10.0, 80.0)));
        let id = lab.add(ball(6.0).at((40.0, 0.0)));
        assert!(lab.run(200).body(id).is_asleep());
        lab.change(paddle).move_to((distance, 0.0), 0.0);
        lab.run(2);
        near_point(lab.body(paddle).position(), (distance, 0.0), 0.01);
        assert!(lab.body(id).position().x > distance && lab.body(id).velocity().x > 4000.0);
        assert!(began(&lab) == 1 && lab.contacts[0].speed > 4000.0, "{:?}", lab.contacts);
    }
}

#[test]
fn a_paddle_does_not_push_a_ball_through_a_wall() {
    let mut lab = Lab::new(0.0);
    let paddle = lab.add(Body::kinematic(Shape::rect(10.0, 80.0)));
    lab.add(Body::fixed(Shape::rect(4.0, 400.0)).at((100.0, 0.0)));
    let id = lab.add(ball(6.0).at((40.0, 0.0)));
    lab.change(paddle).move_to((200.0, 0.0), 0.0);
    assert!(lab.run(30).body(id).position().x < 98.0);
}

#[test]
fn a_fast_ball_bounces_off_a_thin_kinematic_paddle() {
    for shot in 0..20 {
        let mut lab = Lab::new(0.0);
        let paddle =
            Body::kinematic(Shape::rect(4.0, 80.0)).velocity((-50.0 * (shot % 3) as f32, 0.0));
        lab.add(paddle.at((200.0 + 2.3 * shot as f32, 0.0)));
        let id = lab.add(ball(4.0).restitution(1.0).velocity((3000.0, 0.0)));
        near(lab.run(10).body(id).velocity().x, -3000.0 - 100.0 * (shot % 3) as f32, 5.0);
    }
}

#[test]
fn a_large_ball_is_never_seen_deep_in_the_floor() {
    for drop in 0..40 {
        let mut lab = Lab::with_floor();
        let id = lab.add(ball(30.0).restitution(0.8).at((0.0, -60.0 - 9.0 * drop as f32)));
        let lowest = (0..150).map(|_| lab.run(1).body(id).position().y).fold(f32::MIN, f32::max);
        near(lowest, -30.0, 2.6);
    }
}
