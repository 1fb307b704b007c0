use crate::bodies::{Lab, ball, block};
use crate::support::*;

#[test]
fn a_sensor_reports_what_passes_however_fast_and_stops_nothing() {
    for speed in [200.0, 9000.0] {
        let mut lab = Lab::new(0.0);
        let gate = lab.add(Body::fixed(Shape::rect(4.0, 100.0)).at((70.0, 0.0)).sensor());
        let id = lab.add(ball(5.0).velocity((speed, 0.0)));
        assert_eq!(lab.run(60).body(id).velocity().x, speed);
        let seen = lab
            .contacts
            .iter()
            .filter_map(|c| c.seen_from(gate))
            .map(|c| (c.other, c.began, c.is_sensor));
        assert!(seen.eq([(id, true, true), (id, false, true)]), "{:?}", lab.contacts);
    }
}

#[test]
fn a_pair_of_bodies_is_one_contact_and_removal_ends_it() {
    let mut lab = Lab::with_floor();
    let table = lab
        .add(block(10.0).with_shape(Shape::rect(10.0, 10.0).offset((50.0, 0.0))).at((0.0, -20.0)));
    let floor = lab.run(60).body(table).touching()[0];
    lab.physics.remove(table);
    let successor = lab.add(ball(1.0).at((0.0, -900.0)));
    lab.run(2);
    let seen = lab.contacts.iter().filter_map(|c| c.seen_from(floor)).map(|c| (c.other, c.began));
    assert!(seen.eq([(table, true), (table, false)]));
    assert!(
        lab.physics.body(table).is_none()
            && successor != table
            && lab.body(floor).touching().is_empty()
    );
}

#[test]
fn groups_decide_who_collides() {
    let mut lab = Lab::with_floor();
    let [ghost, solid] =
        [!1, 1].map(|mask| lab.add(ball(9.0).at((0.0, -9.0)).groups(Groups::new(2, mask & !2))));
    lab.run(60);
    assert!(lab.body(ghost).position().y > 400.0 && lab.body(solid).position().y < 0.0);
    lab.change(solid).set_groups(Groups::new(2, 0));
    assert!(lab.run(60).body(solid).position().y > 400.0);
}

#[test]
fn casts_find_the_first_surface_before_any_step() {
    let (mut lab, all) = (Lab::new(0.0), QueryFilter::new());
    let mist = lab.add(ball(10.0).at((50.0, 0.0)).sensor());
    let near_one = lab.add(ball(10.0).at((100.0, 0.0)).groups(Groups::new(2, !0)));
    let far_one = lab.add(block(20.0).at((200.0, 0.0)));
    let ray = |filter| lab.physics.cast_ray((0.0, 0.0), (400.0, 0.0), filter).unwrap();
    assert_eq!((ray(all).body, ray(all).normal), (near_one, -Vec2::X));
    near_point(ray(all).point, (90.0, 0.0), 1e-3);
    near(ray(all).fraction, 0.225, 1e-5);
    let others = [all.with_sensors(), all.except(near_one), all.groups(Groups::new(1, 1))];
    assert_eq!(others.map(|filter| ray(filter).body), [mist, far_one, far_one]);
    assert_eq!(lab.physics.cast_ray((0.0, 0.0), (80.0, 0.0), all), None);
    assert_eq!(lab.physics.cast_ray((f32::NAN, 0.0), (80.0, 0.0), all), None);
    assert_eq!(
        lab.physics.cast_ray((200.0, 0.0), (200.0, 0.0), all).map(|hit| hit.fraction),
        Some(0.0)
    );
    let hit = lab
        .physics
        .cast_shape(&Shape::circle(5.0), (203.0, -100.0), (203.0, 0.0), all)
        .unwrap()
        .unwrap();
    near_point(hit.point, (203.0, -10.0), 0.05);
    near_point(hit.normal, (0.0, -1.0), 0.01);
    near(hit.fraction, 0.85, 1e-3);
    assert_eq!(
        lab.physics.query_shape(&Shape::rect(90.0, 4.0), (150.0, 0.0), all),
        Ok(vec![near_one, far_one])
    );
    assert!(lab.physics.query_shape(&Shape::circle(0.0), (0.0, 0.0), all).is_err());
}

#[test]
fn queries_and_contacts_stay_true_while_bodies_come_and_go() {
    let (mut lab, mut rng, area) =
        (Lab::with_floor(), Rng::new(6), Rect::new(-300.0, -600.0, 600.0, 540.0));
    let mut ids = Vec::new();
    for _ in 0..2500 {
        let index = rng.range(0..ids.len().max(1));
        match rng.range(0..8) {
            0 | 1 if ids.len() < 40 => {
                ids.push(lab.add(ball(20.0).linear_damping(2.0).at(rng.point_in(area))))
            }
            2 if !ids.is_empty() => assert!(lab.physics.remove(ids.swap_remove(index))),
            3 if !ids.is_empty() => lab.change(ids[index]).teleport(rng.point_in(area), 0.0),
            _ => _ = lab.run(1),
        }
        for &id in &ids {
            let at = lab.body(id).position();
            assert!(at.y < 0.0 && lab.physics.query_point(at, QueryFilter::new()).contains(&id));
        }
    }
    ids.into_iter().for_each(|id| _ = lab.physics.remove(id));
    let began = lab.run(1).contacts.iter().filter(|contact| contact.began).count();
    assert!(began > 200 && 2 * began == lab.contacts.len());
}

#[test]
fn a_one_way_platform_lets_a_body_up_holds_it_and_can_drop_it() {
    for (body, speed) in [(ball(10.0), 700.0), (block(20.0), 700.0), (ball(10.0), 2500.0)] {
        let mut lab = Lab::with_floor();
        lab.add(Body::fixed(Shape::rect(200.0, 10.0)).at((0.0, -95.0)).one_way());
        let id = lab.add(body.at((0.0, -15.0)).velocity((0.0, -speed)));
        near(lab.run(30).body(id).position().y, -15.0 - speed * 0.5 + 122.5, 2.0);
        near(lab.run(400).body(id).position().y, -110.0, 1.0);
        lab.change(id).drop_through();
        near(lab.run(90).body(id).position().y, -10.0, 1.0);
    }
}

#[test]
fn a_kinematic_body_goes_where_it_is_sent_and_carries_its_load() {
    let mut lab = Lab::new(980.0);
    let lift = lab.add(Body::kinematic(Shape::rect(200.0, 10.0)));
    let load = lab.add(block(20.0).at((0.0, -15.0)));
    for step in 1..=120 {
        lab.change(lift).move_to((step as f32, -0.5 * step as f32), 0.0);
        lab.run(1);
    }
    near_point(lab.body(load).position(), (120.0, -75.0), 4.0);
    near_point(lab.run(30).body(lift).position(), (120.0, -60.0), 1e-2);
    lab.change(load).move_to((0.0, 0.0), 0.0);
    assert!(lab.physics.take_error().unwrap().to_string().contains("kinematic"));
}

#[test]
fn a_ball_bounces_off_a_row_of_bricks_as_off_one_wall() {
    for (pitch, shot) in
        [40.0, 41.0].into_iter().flat_map(|pitch| (0..200).map(move |shot| (pitch, shot)))
    {
        let mut lab = Lab::new(0.0);
        for brick in 0..4 {
            lab.add(
                Body::fixed(Shape::rect(40.0, 16.0))
                    .friction(0.0)
                    .at((20.0 + pitch * brick as f32, 100.0)),
            );
        }
        let start = vec2(40.0 + 2.0 * (shot % 20) as f32, 160.0 + 0.67 * (shot / 20) as f32);
        let id = lab.add(ball(7.0).restitution(1.0).at(start).velocity((200.0, -400.0)));
        near_point(lab.run(15).body(id).velocity(), (200.0, 400.0), 1.0);
    }
}
