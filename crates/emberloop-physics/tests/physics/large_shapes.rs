//! The cost of shapes with very many points.

use crate::bodies::{Lab, ball};
use crate::support::*;

fn hills(count: u32) -> Vec<Vec2> {
    let top = (0..count - 2).map(|i| vec2(i as f32 * 4.0, 20.0 * math::sin(i as f32 * 0.3)));
    top.chain([vec2(count as f32 * 4.0, 100.0), vec2(0.0, 100.0)]).collect()
}

fn spikes(count: u32) -> Vec<Vec2> {
    let reach = |i: u32| if i.is_multiple_of(2) { 3000.0 } else { 500.0 };
    (0..count).map(|i| Vec2::from_angle(math::TAU * i as f32 / count as f32) * reach(i)).collect()
}

fn spiral(count: u32) -> Vec<Vec2> {
    let wall = |i: u32, inset: f32| Vec2::from_angle(i as f32 * 0.2) * (50.0 + i as f32 - inset);
    (0..count / 2)
        .map(|i| wall(i, 0.0))
        .chain((0..count / 2).rev().map(|i| wall(i, 10.0)))
        .collect()
}

#[test]
fn a_concave_polygon_costs_about_in_proportion_to_its_corners() {
    for outline in [hills, spikes, spiral] {
        let time = |corners: u32| {
            let (points, start) = (outline(corners), std::time::Instant::now());
            for _ in 0..4096 / corners {
                Physics::new().add(Body::fixed(Shape::polygon(points.clone()))).unwrap();
            }
            start.elapsed().as_secs_f64()
        };
        // Both have as many corners in all, so a quadratic cost would make the one 32 times the
        // other. A busy machine can spoil one try, but not every one.
        assert!((0..10).any(|_| time(4096) < 5.0 * time(128)));
    }
}

#[test]
fn a_chain_of_a_million_points_holds_a_ball() {
    let mut lab = Lab::new(980.0);
    lab.add(Body::fixed(Shape::chain((0..1_000_000).map(|i| (i as f32 * 4.0, 0.0)))));
    let id = lab.add(ball(10.0).at((8000.0, -100.0)));
    near_point(lab.run(120).body(id).position(), (8000.0, -10.0), 0.5);
}
