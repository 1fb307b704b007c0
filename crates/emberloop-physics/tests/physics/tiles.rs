//! A surface made of pieces behaves as one slab does.

use crate::bodies::{Lab, ball, block};
use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Slab,
    Tiles(f32),
    Triangles(f32),
    Kinematic(f32),
    Compound(f32),
    Chain(f32),
    /// One polygon, whose underside is a comb.
    Concave(f32),
}

pub const BUILDS: [Build; 9] = [
    Build::Tiles(32.0),
    Build::Tiles(5.0),
    Build::Tiles(100.0),
    Build::Triangles(32.0),
    Build::Kinematic(32.0),
    Build::Compound(16.0),
    Build::Chain(32.0),
    Build::Chain(5.0),
    Build::Concave(16.0),
];

/// Before it is turned about the origin, its top is y = 0 from x = -1600 to 1600.
pub fn surface(build: Build, angle: f32) -> Vec<Body> {
    let lefts = |size: f32| (0..(3200.0 / size) as u32).map(move |i| i as f32 * size - 1600.0);
    let centers =
        |size: f32| lefts(size).flat_map(move |x| [0.0, size].map(|y| vec2(x, y) + size / 2.0));
    let placed = |body: Body, at: Vec2| body.at(Vec2::from_angle(angle).rotate(at)).rotation(angle);
    let whole = |body| vec![placed(body, Vec2::ZERO)];
    let square = |size| Shape::rect(size, size);
    match build {
        Build::Slab => whole(Body::fixed(Shape::rect(3200.0, 64.0).offset((0.0, 32.0)))),
        Build::Tiles(size) => {
            centers(size).map(|at| placed(Body::fixed(square(size)), at)).collect()
        }
        Build::Kinematic(size) => {
            centers(size).map(|at| placed(Body::kinematic(square(size)), at)).collect()
        }
        Build::Triangles(size) => {
            let [a, b, c, d] = Rect::from_center(Vec2::ZERO, (size, size)).corners();
            let halves =
                |at| [[a, b, c], [a, c, d]].map(|h| placed(Body::fixed(Shape::polygon(h)), at));
            centers(size).flat_map(halves).collect()
        }
        Build::Compound(size) => {
            let mut shapes = centers(size).map(|at| square(size).offset(at));
            let first = Body::fixed(shapes.next().unwrap());
            whole(shapes.fold(first, Body::with_shape))
        }
        Build::Chain(size) => whole(Body::fixed(Shape::chain(lefts(size).map(|x| (x, 0.0))))),
        Build::Concave(size) => {
            let teeth = lefts(size).flat_map(|x| [(x, 64.0), (x + size / 2.0, 40.0)]);
            whole(Body::fixed(Shape::polygon(teeth.chain([(1600.0, 0.0), (-1600.0, 0.0)]))))
        }
    }
}

/// Each with the height of its origin above the ground.
fn sliders() -> [(Body, f32); 7] {
    let diamond = Shape::polygon([(0.0, -15.0), (15.0, 0.0), (0.0, 15.0), (-15.0, 0.0)]);
    let half = |x| Shape::rect(20.0, 20.0).offset((x, 0.0));
    [
        (block(30.0).fixed_rotation(), 15.0),
        (block(6.0).fixed_rotation(), 3.0),
        (Body::dynamic(Shape::rect(70.0, 14.0)), 7.0),
        (ball(9.0), 9.0),
        (Body::dynamic(Shape::capsule(40.0, 16.0)), 8.0),
        (Body::dynamic(diamond).fixed_rotation(), 15.0),
        (Body::dynamic(half(-10.0)).with_shape(half(10.0)), 10.0),
    ]
}

#[test]
fn a_pushed_box_goes_as_far_over_tiles_as_over_a_slab() {
    let travel = |build| {
        let mut lab = Lab::new(980.0);
        surface(build, 0.0).into_iter().for_each(|body| _ = lab.add(body));
        let id = lab.add(block(30.0).fixed_rotation().at((0.0, -15.0)));
        for _ in 0..300 {
            let fall = lab.body(id).velocity().y;
            lab.change(id).set_velocity((60.0, fall));
            lab.run(1);
        }
        lab.body(id).position().x
    };
    near(travel(Build::Slab), 269.0, 1.0);
    for build in BUILDS {
        assert!((travel(build) - 269.0).abs() < 3.0, "{build:?}: {}", travel(build));
    }
}

#[test]
fn any_body_slides_over_any_floor_wall_ceiling_or_slope_as_over_a_slab() {
    let (mut rng, mut faults) = (Rng::new(1), Vec::new());
    for round in 0..252 {
        let (build, (body, height)) = (BUILDS[round % 9], sliders()[round % 7].clone());
        let angle = *rng.pick(&[0.0, math::FRAC_PI_2, math::PI, -math::FRAC_PI_2, 0.4]).unwrap();
        let speed =
            rng.pick(&[30.0, 200.0, 900.0, 2500.0]).unwrap() * rng.pick(&[1.0, -1.0]).unwrap();
        let (x, drop) = (rng.range(-2..3) as f32 * 8.0, *rng.pick(&[0.0, 0.0, 0.2, 12.0]).unwrap());
        let turn = Vec2::from_angle(angle);
        let [on_slab, on_pieces] = [Build::Slab, build].map(|build| {
            let mut lab = Lab::new(0.0);
            lab.physics.set_gravity(turn.rotate(vec2(0.0, 980.0)));
            surface(build, angle).into_iter().for_each(|body| _ = lab.add(body));
            let body = body.clone().at(turn.rotate(vec2(x, -height - drop))).rotation(angle);
            let id = lab.add(body.friction(0.0).velocity(turn * speed));
            (lab.run(30).body(id).position(), lab.body(id).velocity())
        });
        // A fast landing waits out the rest of its tick.
        let allowance = 0.5 + speed.abs() * if drop > 0.0 { 0.02 } else { 0.002 };
        if on_slab.0.distance(on_pieces.0) > allowance || on_slab.1.distance(on_pieces.1) > 3.0 {
            let case =
                format!("{build:?}, body {}, {angle} rad, {speed} px/s, drop {drop}", round % 7);
            faults.push(format!("{case}: {on_pieces:?}, not {on_slab:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_surface_without_friction_never_slows_a_tumbling_body() {
    let (mut rng, mut faults) = (Rng::new(2), Vec::new());
    for round in 0..180 {
        let (build, shape) = (BUILDS[round % 9], any_shape(&mut rng));
        let turn = Vec2::from_angle(*rng.pick(&[0.0, math::FRAC_PI_2, math::PI, 0.4]).unwrap());
        let velocity = vec2(rng.range(-900.0..900.0), rng.range(0.0..900.0));
        let body = Body::dynamic(shape)
            .rotation(rng.range(0.0..6.0))
            .angular_velocity(rng.range(-5.0..5.0));
        let body = body.restitution(*rng.pick(&[0.0, 0.6]).unwrap()).friction(0.0).never_sleep();
        let mut lab = Lab::new(0.0);
        lab.physics.set_gravity(turn.rotate(vec2(0.0, 980.0)));
        surface(build, turn.to_angle()).into_iter().for_each(|body| _ = lab.add(body));
        let id = lab.add(body.at(turn.rotate(vec2(0.0, -70.0))).velocity(turn.rotate(velocity)));
        let body = lab.run(90).body(id);
        let (loss, height) =
            (velocity.x - body.velocity().dot(turn), -turn.perp_dot(body.center_of_mass()));
        if loss.abs() > 2.0 || height < 1.0 {
            faults.push(format!("round {round}, {build:?}: lost {loss} px/s, and is {height} up"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

pub fn tile(column: i32, row: i32) -> Body {
    Body::fixed(Shape::rect(32.0, 32.0)).at(vec2(column as f32, row as f32) * 32.0 + 16.0)
}

/// Pushes a body to the right at 120 px/s, and says where it ends up.
fn push(lab: &mut Lab, id: BodyId, ticks: u32) -> Vec2 {
    for _ in 0..ticks {
        let fall = lab.body(id).velocity().y;
        lab.change(id).set_velocity((120.0, fall));
        lab.run(1);
    }
    lab.body(id).position()
}

fn sled() -> Body {
    block(20.0).fixed_rotation().friction(0.0).at((0.0, -10.0))
}

#[test]
fn real_steps_and_walls_block_and_a_narrow_gap_is_bridged() {
    for (step, gap, passes) in [
        (1.0, 0.0, false),
        (32.0, 0.0, false),
        (1.0, 4.0, false),
        (0.02, 0.0, true),
        (0.0, 1.0, true),
        (0.0, 12.0, true),
    ] {
        let mut lab = Lab::new(980.0);
        (-1..2).for_each(|column| _ = lab.add(tile(column, 0)));
        (2..9)
            .for_each(|i| _ = lab.add(tile(0, 0).at((i as f32 * 32.0 + 16.0 + gap, 16.0 - step))));
        let id = lab.add(sled());
        let wanted = if passes { 180.0 } else { 54.0 + gap };
        let x = push(&mut lab, id, 90).x;
        assert!((x - wanted).abs() < 1.0, "step {step}, gap {gap}: {x}");
    }
}

#[test]
fn tiles_that_come_and_go_open_and_close_their_neighbours_sides() {
    let mut lab = Lab::new(980.0);
    let top: Vec<_> = (-1..20).map(|column| lab.add(tile(column, 0))).collect();
    (-1..20).for_each(|column| _ = lab.add(tile(column, 1)));
    let id = lab.add(sled());
    near_point(push(&mut lab, id, 30), (60.0, -10.0), 0.5);
    top[4..8].iter().for_each(|&tile| _ = lab.physics.remove(tile));
    near_point(push(&mut lab, id, 120), (214.0, 22.0), 0.5);
    lab.change(id).teleport((60.0, -10.0), 0.0);
    (3..6).for_each(|column| _ = lab.add(tile(column, 0)));
    lab.change(top[20]).teleport((208.0, 16.0), 0.0);
    near_point(push(&mut lab, id, 120), (300.0, -10.0), 0.5);
}

#[test]
fn a_tile_that_a_body_passes_through_hides_nothing_from_it() {
    for ghost in [Body::sensor, |body: Body| body.groups(Groups::new(2, 2)), Body::one_way] {
        let mut lab = Lab::with_floor();
        lab.add(ghost(tile(1, -1)));
        lab.add(tile(2, -1));
        let id = lab.add(sled());
        near(push(&mut lab, id, 60).x, 54.0, 0.5);
    }
}

#[test]
fn one_way_tiles_and_a_dynamic_raft_of_planks_are_smooth() {
    let planks = (0..12).map(|i| Shape::rect(32.0, 32.0).offset((i as f32 * 32.0, 16.0)));
    let raft =
        planks.fold(Body::dynamic(Shape::rect(32.0, 32.0).offset((-32.0, 16.0))), Body::with_shape);
    let mixed = (-1..12).map(|i| if i % 3 == 0 { tile(i, 0) } else { tile(i, 0).one_way() });
    let base = Body::fixed(Shape::rect(2000.0, 20.0)).at((0.0, 42.0));
    for floor in [vec![raft, base], mixed.collect()] {
        for body in [sled(), ball(10.0).friction(0.0).at((0.0, -10.0))] {
            let mut lab = Lab::new(980.0);
            floor.iter().for_each(|piece| _ = lab.add(piece.clone()));
            let id = lab.add(body.velocity((300.0, 0.0)));
            near_point(lab.run(60).body(id).position(), (300.0, -10.0), 0.5);
        }
    }
}

#[test]
fn a_point_does_not_sink_into_a_seam_or_a_corner() {
    let dart = Shape::polygon([(0.0, 0.0), (-6.0, -40.0), (6.0, -40.0)]);
    for angle in [0.0, -math::FRAC_PI_4] {
        for has_slab in [false, true] {
            let mut lab = Lab::new(0.0);
            let down = Vec2::from_angle(angle).rotate(Vec2::Y);
            lab.physics.set_gravity(down * 980.0);
            surface(if has_slab { Build::Slab } else { Build::Tiles(32.0) }, 0.0)
                .into_iter()
                .chain((angle != 0.0).then(|| tile(0, -1)))
                .for_each(|body| _ = lab.add(body));
            let id = lab
                .add(Body::dynamic(dart.clone()).fixed_rotation().rotation(angle).at(down * -20.0));
            near_point(lab.run(180).body(id).position(), (0.0, 0.0), 0.6);
        }
    }
}

#[test]
fn a_body_made_inside_the_tiles_comes_out_on_top() {
    for body in [block(20.0).fixed_rotation(), ball(10.0)] {
        let mut lab = Lab::new(980.0);
        surface(Build::Tiles(32.0), 0.0).into_iter().for_each(|body| _ = lab.add(body));
        let id = lab.add(body.at((1.0, 6.0)));
        near_point(lab.run(120).body(id).position(), (1.0, -10.0), 0.5);
    }
}

#[test]
fn a_body_that_just_clears_a_corner_is_not_deflected() {
    for (body, half) in
        [(ball(8.0), 8.0), (block(16.0), 8.0), (Body::dynamic(Shape::capsule(30.0, 16.0)), 8.0)]
    {
        for shot in 0..120 {
            let (clearance, speed) = (0.1 + 0.2 * (shot % 4) as f32, 200.0 + 17.0 * shot as f32);
            let mut lab = Lab::new(0.0);
            lab.add(tile(2, 0));
            let id = lab.add(body.clone().at((0.0, -half - clearance)).velocity((speed, 0.0)));
            near_point(lab.run(30).body(id).position(), (speed / 2.0, -half - clearance), 0.05);
        }
    }
}

#[test]
fn tiles_of_any_size_are_smooth_far_from_the_origin_and_at_any_tick_rate() {
    let mut rng = Rng::new(3);
    for round in 0..70 {
        let ((body, height), size) = (sliders()[round % 7].clone(), rng.range(2.0..70.0));
        let (corner, speed) = (rng.direction() * 50_000.0, rng.range(60.0..600.0));
        let rate = *rng.pick(&[30, 60, 120]).unwrap();
        let mut lab = Lab { driver: TestDriver::new(rate), ..Lab::new(980.0) };
        for column in 0..(800.0 / size) as u32 {
            let at = corner + vec2(column as f32 + 0.5, 0.5) * size;
            lab.add(Body::fixed(Shape::rect(size, size)).at(at));
        }
        let start = corner + vec2(50.0, -height);
        let id = lab.add(body.friction(0.0).at(start).velocity((speed, 0.0)));
        let miss = lab.run(rate).body(id).position() - start - vec2(speed, 0.0);
        assert!(miss.length() < 1.5, "round {round}: {miss} off, on {size} px tiles at {rate} Hz");
    }
}

#[test]
fn friction_stops_a_box_at_the_same_place_and_a_stack_sleeps_on_the_seams() {
    for build in BUILDS {
        let mut lab = Lab::new(980.0);
        surface(build, 0.0).into_iter().for_each(|body| _ = lab.add(body));
        let plank = Body::dynamic(Shape::rect(60.0, 10.0)).at((200.0, -5.0)).velocity((500.0, 0.0));
        let plank = lab.add(plank);
        let stack = [-16.0, -48.0, -80.0].map(|y| lab.add(block(32.0).at((16.0, y))));
        near_point(
            lab.run(400).body(plank).position(),
            (200.0 + 500.0 * 500.0 / 1176.0, -5.0),
            3.0,
        );
        near_point(lab.body(stack[2]).position(), (16.0, -80.0), 0.6);
        // A kinematic body keeps what is on it awake.
        assert!(
            lab.body(stack[2]).is_asleep() || matches!(build, Build::Kinematic(_)),
            "{build:?}"
        );
    }
}

#[test]
fn a_box_slides_down_a_shaft_of_its_own_width() {
    let mut lab = Lab::new(980.0);
    (0..20).flat_map(|row| [tile(-1, row), tile(1, row)]).for_each(|tile| _ = lab.add(tile));
    let id = lab.add(block(32.0).friction(0.0).fixed_rotation().at((16.0, 20.0)));
    near_point(lab.run(60).body(id).position(), (16.0, 512.0), 1.0);
}

#[test]
fn a_tiny_body_rolls_along_a_chain_and_stays_on_its_side() {
    for body in [ball(1.5), block(3.0)] {
        let mut lab = Lab::new(980.0);
        surface(Build::Chain(5.0), 0.0).into_iter().for_each(|body| _ = lab.add(body));
        let id = lab.add(body.friction(0.0).at((0.0, -20.0)).velocity((97.0, 0.0)));
        near_point(lab.run(180).body(id).position(), (291.0, -1.5), 2.0);
    }
}
