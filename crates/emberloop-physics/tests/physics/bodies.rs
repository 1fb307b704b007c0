use crate::support::*;

/// A simulation at 60 Hz.
pub struct Lab {
    pub driver: TestDriver,
    pub physics: Physics,
    pub contacts: Vec<Contact<BodyId>>,
}

impl Lab {
    pub fn new(gravity: f32) -> Self {
        let mut physics = Physics::new();
        physics.set_gravity((0.0, gravity));
        Self { driver: TestDriver::new(60), physics, contacts: Vec::new() }
    }

    /// With gravity, and a wide floor whose top is at y = 0.
    pub fn with_floor() -> Self {
        let mut lab = Self::new(980.0);
        lab.add(Body::fixed(Shape::rect(20_000.0, 100.0)).at((0.0, 50.0)));
        lab
    }

    pub fn add(&mut self, body: Body) -> BodyId {
        self.physics.add(body).unwrap()
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            self.physics.update(self.driver.tick());
            self.contacts.extend(self.physics.contacts());
        }
        self
    }

    pub fn body(&self, id: BodyId) -> BodyRef<'_> {
        self.physics.body(id).unwrap()
    }

    pub fn change(&mut self, id: BodyId) -> BodyMut<'_> {
        self.physics.body_mut(id).unwrap()
    }
}

pub fn ball(radius: f32) -> Body {
    Body::dynamic(Shape::circle(radius))
}

pub fn block(side: f32) -> Body {
    Body::dynamic(Shape::rect(side, side))
}

#[test]
fn free_fall_follows_its_closed_form_whatever_the_mass() {
    let mut lab = Lab::new(980.0);
    let bodies = [ball(5.0), block(80.0).at((200.0, 0.0))].map(|body| lab.add(body));
    let balloon = lab.add(ball(5.0).at((400.0, 0.0)).gravity_scale(-0.5));
    lab.run(120);
    for id in bodies {
        near(lab.body(id).velocity().y, 1960.0, 0.1);
        near(lab.body(id).position().y, 1960.0, 1960.0 * 0.003);
    }
    near(lab.body(balloon).velocity().y, -980.0, 0.1);
}

#[test]
fn unequal_masses_keep_their_momentum_and_part_at_the_restitution() {
    for restitution in [0.0, 0.5, 1.0] {
        let mut lab = Lab::new(0.0);
        let light = lab.add(ball(10.0).mass(1.0).velocity((300.0, 0.0)).restitution(restitution));
        let heavy = lab.add(ball(20.0).mass(3.0).at((200.0, 0.0)).velocity((-100.0, 0.0)));
        lab.run(60);
        // The centre of mass is still, so each leaves at its own speed times the restitution.
        near_point(lab.body(light).velocity(), (-300.0 * restitution, 0.0), 1.0);
        near_point(lab.body(heavy).velocity(), (100.0 * restitution, 0.0), 1.0);
        near(lab.body(light).velocity().x + 3.0 * lab.body(heavy).velocity().x, 0.0, 0.01);
        let hit = lab.contacts[0].seen_from(light).unwrap();
        assert_eq!(
            (hit.other, hit.began, hit.is_sensor, hit.normal),
            (heavy, true, false, Vec2::X)
        );
        near(hit.speed, 400.0, 0.1);
        near_point(hit.point, (137.5, 0.0), 3.0);
    }
}

#[test]
fn an_off_centre_impulse_spins_by_its_moment_over_the_inertia() {
    let mut lab = Lab::new(0.0);
    let plank = lab.add(Body::dynamic(Shape::rect(100.0, 20.0)).mass(3.0).at((50.0, 50.0)));
    lab.change(plank).apply_impulse_at((0.0, 60.0), (90.0, 50.0));
    let inertia = 3.0 * (100.0 * 100.0 + 20.0 * 20.0) / 12.0;
    near(lab.body(plank).inertia(), inertia, 0.1);
    lab.run(60);
    near_point(lab.body(plank).velocity(), (0.0, 20.0), 1e-3);
    near(lab.body(plank).angular_velocity(), 40.0 * 60.0 / inertia, 1e-3);
    near(lab.body(plank).rotation(), 40.0 * 60.0 / inertia, 1e-2);
}

#[test]
fn mass_comes_from_the_solid_shapes_and_the_density() {
    let mut lab = Lab::new(0.0);
    let square = Shape::rect(50.0, 50.0);
    let pair = block(50.0)
        .with_shape(square.clone().offset((100.0, 0.0)))
        .with_sensor(square)
        .density(2.0);
    let corner =
        [(0.0, 0.0), (100.0, 0.0), (100.0, 50.0), (50.0, 50.0), (50.0, 100.0), (0.0, 100.0)];
    let [pair, corner, wheel] =
        [pair, Body::dynamic(Shape::polygon(corner)), ball(9.0).inertia(7.0)].map(|b| lab.add(b));
    near(lab.body(pair).mass(), 4.0, 1e-4);
    near_point(lab.body(pair).center_of_mass(), (50.0, 0.0), 1e-3);
    near(lab.body(corner).mass(), 3.0, 1e-4);
    near(lab.body(wheel).inertia(), 7.0, 1e-4);
}

#[test]
fn a_force_lasts_one_update() {
    let mut lab = Lab::new(0.0);
    let [pushed, turned] =
        [0.0, 500.0].map(|y| lab.add(ball(10.0).mass(2.0).inertia(100.0).at((0.0, y))));
    lab.change(pushed).apply_force((1200.0, 0.0));
    lab.change(pushed).apply_torque(600.0);
    lab.change(turned).apply_force_at((0.0, 600.0), (10.0, 500.0));
    lab.run(30);
    near(lab.body(pushed).velocity().x, 10.0, 1e-3);
    near(lab.body(pushed).angular_velocity(), 0.1, 1e-4);
    near(lab.body(turned).angular_velocity(), 1.0, 1e-3);
}

#[test]
fn damping_and_friction_follow_their_closed_forms() {
    let mut lab = Lab::with_floor();
    let afloat = ball(5.0)
        .at((0.0, -500.0))
        .gravity_scale(0.0)
        .velocity((100.0, 0.0))
        .angular_velocity(10.0);
    let afloat = lab.add(afloat.linear_damping(1.0).angular_damping(2.0));
    let sliding = lab.add(
        Body::dynamic(Shape::rect(60.0, 10.0))
            .at((0.0, -5.0))
            .friction(0.15)
            .velocity((400.0, 0.0)),
    );
    lab.run(60);
    near(lab.body(afloat).velocity().x, 36.8, 0.5);
    near(lab.body(afloat).angular_velocity(), 1.35, 0.05);
    // The floor's 0.6 and the box's 0.15 make 0.3.
    near(lab.body(sliding).velocity().x, 400.0 - 0.3 * 980.0, 3.0);
}

#[test]
fn a_dropped_ball_bounces_to_the_square_of_its_restitution() {
    let mut lab = Lab::with_floor();
    let id = lab.add(ball(30.0).at((0.0, -430.0)).restitution(0.8));
    lab.run(60);
    let top = (0..70).map(|_| lab.run(1).body(id).position().y).fold(0.0, f32::min);
    near(-top - 30.0, 400.0 * 0.64, 10.0);
    assert!(lab.run(900).body(id).is_asleep());
}

#[test]
fn a_stack_stays_standing_and_falls_asleep() {
    let mut lab = Lab::with_floor();
    let place = |level: usize| vec2((level % 2) as f32 * 2.0, -20.0 - 40.0 * level as f32);
    let stack: Vec<_> = (0..12).map(|level| lab.add(block(40.0).at(place(level)))).collect();
    lab.run(1200);
    for (level, id) in stack.into_iter().enumerate() {
        near(lab.body(id).position().x, place(level).x, 1.0);
        // Contacts give a little under load.
        near(lab.body(id).position().y, place(level).y, 6.0);
        assert!(lab.body(id).is_asleep());
    }
}

#[test]
fn a_fast_small_ball_stays_in_a_thin_box_and_keeps_its_speed() {
    let mut lab = Lab::new(0.0);
    for (at, width, height) in [
        ((200.0, -1.0), 404.0, 2.0),
        ((200.0, 401.0), 404.0, 2.0),
        ((-1.0, 200.0), 2.0, 404.0),
        ((401.0, 200.0), 2.0, 404.0),
    ] {
        lab.add(Body::fixed(Shape::rect(width, height)).at(at).friction(0.0));
    }
    let id = lab
        .add(ball(4.0).at((200.0, 200.0)).velocity((800.0, 1000.0)).restitution(1.0).friction(0.0));
    for _ in 0..10_000 {
        assert!(Rect::new(0.0, 0.0, 400.0, 400.0).contains(lab.run(1).body(id).position()));
    }
    near(lab.body(id).velocity().length(), 1280.6, 12.8);
    assert!(lab.contacts.iter().filter(|contact| contact.began).count() > 600);
}

#[test]
fn a_bullet_hits_a_thin_moving_body() {
    let mut lab = Lab::new(0.0);
    let target = lab.add(Body::dynamic(Shape::rect(2.0, 100.0)).at((333.0, 0.0)));
    lab.add(ball(2.0).velocity((9000.0, 0.0)).bullet());
    assert!(lab.run(10).body(target).velocity().x > 100.0);
}

#[test]
fn bodies_made_at_one_point_separate() {
    for body in [ball(10.0), block(20.0), Body::dynamic(Shape::capsule(20.0, 40.0))] {
        let mut lab = Lab::new(0.0);
        let [a, b] = [body.clone(), body].map(|body| lab.add(body));
        lab.run(60);
        let gap = lab.body(a).position().distance(lab.body(b).position());
        assert!((19.0..80.0).contains(&gap), "{gap}");
    }
}

#[test]
fn a_nan_is_refused_and_spreads_nowhere() {
    const NAN: f32 = f32::NAN;
    let misuses: [fn(&mut BodyMut); 11] = [
        |body| body.set_velocity((NAN, 0.0)),
        |body| body.set_angular_velocity(NAN),
        |body| body.set_gravity_scale(NAN),
        |body| body.teleport((0.0, NAN), 0.0),
        |body| body.teleport((0.0, 0.0), NAN),
        |body| body.apply_force((NAN, 0.0)),
        |body| body.apply_force_at((1.0, 0.0), (NAN, 0.0)),
        |body| body.apply_torque(NAN),
        |body| body.apply_impulse((0.0, NAN)),
        |body| body.apply_impulse_at((1.0, 0.0), (NAN, 0.0)),
        |body| body.apply_angular_impulse(NAN),
    ];
    let [(mut abused, id), (mut clean, _)] = [(); 2].map(|()| {
        let mut lab = Lab::with_floor();
        lab.add(block(20.0).at((0.0, -10.0)));
        let id = lab.add(block(20.0).at((3.0, -30.0)));
        (lab, id)
    });
    for misuse in misuses {
        misuse(&mut abused.change(id));
        assert!(abused.physics.take_error().unwrap().to_string().contains("NaN"));
        abused.physics.set_gravity((NAN, 0.0));
        abused.physics.set_bounds((0.0, 0.0, NAN, 9.0));
        assert!(abused.physics.take_error().is_some());
        assert_eq!(abused.run(3).physics.state_hash(), clean.run(3).physics.state_hash());
    }
}

#[test]
fn an_invalid_body_is_an_error_and_adds_nothing() {
    let chain = Shape::chain([(0.0, 0.0), (9.0, 0.0)]);
    let cases = [
        (ball(1.0).at((f32::NAN, 0.0)), "position"),
        (ball(1.0).velocity((0.0, f32::INFINITY)), "velocity"),
        (ball(1.0).mass(0.0), "mass"),
        (ball(1.0).restitution(1.5), "restitution is 1.5, but must be from 0 to 1"),
        (ball(1.0).friction(-1.0), "friction"),
        (ball(1.0).with_sensor(Shape::rect(0.0, 1.0)), "width"),
        (Body::dynamic(chain), "chain"),
    ];
    let mut physics = Physics::new();
    for (body, cause) in cases {
        assert!(physics.add(body).unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert!(physics.is_empty());
}

#[test]
fn bounds_hold_everything_and_can_be_moved() {
    let (mut lab, mut rng, bounds) =
        (Lab::new(980.0), Rng::new(4), Rect::new(0.0, 0.0, 400.0, 800.0));
    lab.physics.set_bounds((0.0, 0.0, 90.0, 90.0));
    lab.physics.set_bounds(bounds);
    for _ in 0..40 {
        let body = Body::dynamic(any_shape(&mut rng)).at(rng.point_in(bounds.inflate(-60.0)));
        lab.add(body.velocity(rng.direction() * 3000.0).restitution(0.5).groups(Groups::new(4, 4)));
    }
    lab.run(300);
    assert_eq!(lab.physics.len(), 41);
    assert!(lab.physics.bodies().all(|body| bounds.contains(body.position())));
}

#[test]
fn a_concave_polygon_and_a_chain_hold_a_ball_in_their_hollow() {
    let cup = [
        (-50.0, -80.0),
        (-40.0, -80.0),
        (0.0, -20.0),
        (40.0, -80.0),
        (50.0, -80.0),
        (50.0, 0.0),
        (-50.0, 0.0),
    ];
    for body in [Body::dynamic(Shape::polygon(cup)), Body::fixed(Shape::chain(cup[1..4].to_vec()))]
    {
        let mut lab = Lab::with_floor();
        lab.add(body);
        let id = lab.add(ball(10.0).at((-20.0, -200.0)));
        near_point(lab.run(300).body(id).position(), (0.0, -38.0), 2.0);
    }
}

#[test]
fn any_simple_polygon_becomes_a_body_of_the_same_outline() {
    let mut rng = Rng::new(5);
    for round in 0..300 {
        // Skylines have many corners in line with each other, which trips careless cutting.
        let roof = (0..8).flat_map(|i| {
            [i, i + 1]
                .map(|x| x as f32 * 10.0 - 40.0)
                .into_iter()
                .zip([rng.range(0..4) as f32 * -10.0; 2])
        });
        let skyline: Vec<_> = roof.chain([(40.0, 20.0), (-40.0, 20.0)]).map(Vec2::from).collect();
        let shape =
            Shape::polygon(if round % 2 == 0 { skyline } else { star(&mut rng, 3 + round / 8) });
        let mut lab = Lab::new(0.0);
        lab.add(Body::dynamic(shape.clone()));
        for _ in 0..40 {
            let point = rng.point_in(shape.bounds());
            assert_eq!(
                lab.physics.query_point(point, QueryFilter::new()).len(),
                usize::from(shape.contains(point))
            );
        }
    }
}

#[test]
fn poses_and_outlines_are_interpolated_through_half_a_turn() {
    let mut lab = Lab::new(0.0);
    let id = lab.add(block(20.0).velocity((600.0, 0.0)).rotation(3.1).angular_velocity(6.0));
    lab.run(1);
    let frame = lab.driver.frame(0.5);
    near(lab.body(id).at(&frame).position.x, 5.0, 1e-3);
    near(lab.body(id).at(&frame).rotation, 3.15, 1e-3);
    near_point(lab.body(id).outlines(&frame).next().unwrap()[0], (14.92, 10.08), 0.02);
    lab.change(id).teleport((-30.0, 0.0), 0.0);
    assert_eq!(lab.body(id).at(&frame).position.x, -30.0);
}

#[test]
fn the_debug_view_colours_bodies_by_kind() {
    let mut lab = Lab::new(0.0);
    let square = || Shape::rect(16.0, 16.0);
    for (index, body) in [Body::dynamic(square()), Body::fixed(square()), Body::kinematic(square())]
        .into_iter()
        .enumerate()
    {
        lab.add(body.at((10.0 + 20.0 * index as f32, 10.0)));
    }
    let drawn = picture(60, 20, |canvas| lab.physics.draw_debug(canvas, &lab.driver.frame(0.0)));
    let strongest = |x| (0..3).max_by_key(|&channel| drawn.pixel(x, 10)[channel]);
    assert_eq!([10, 30, 50].map(strongest), [0, 1, 2].map(Some));
}

/// If this changes, so has the simulation, and old replays no longer play true.
#[test]
fn a_pile_has_its_pinned_hash() {
    let (mut lab, mut rng) = (Lab::with_floor(), Rng::new(7));
    for level in 0..30 {
        lab.add(
            Body::dynamic(any_shape(&mut rng))
                .at((rng.range(-60.0..60.0), -60.0 - 70.0 * level as f32)),
        );
    }
    assert_eq!(lab.run(300).physics.state_hash(), 0xc370_7c13_fcea_8b79);
}

#[test]
fn a_body_can_change_kind_and_material() {
    let mut lab = Lab::with_floor();
    let id = lab.add(Body::fixed(Shape::rect(50.0, 50.0)).at((0.0, -300.0)).velocity((9.0, 9.0)));
    let rider = lab.add(ball(5.0).at((0.0, -330.0)));
    assert_eq!((lab.run(90).body(id).position().y, lab.body(id).velocity()), (-300.0, Vec2::ZERO));
    lab.change(id).set_kind(BodyKind::Dynamic);
    near(lab.body(id).mass(), 1.0, 1e-5);
    near(lab.run(120).body(id).position().y, -25.0, 0.5);
    near(lab.body(rider).position().y, -55.0, 0.5);
    lab.physics.remove(rider);
    lab.change(id).set_friction(0.0);
    lab.change(id).set_velocity((100.0, 0.0));
    near(lab.run(60).body(id).velocity().x, 100.0, 0.01);
    lab.change(id).set_damping(1.0, 0.0);
    near(lab.run(60).body(id).velocity().x, 36.8, 0.5);
    lab.change(id).set_kind(BodyKind::Kinematic);
    lab.change(id).set_damping(0.0, 0.0);
    lab.change(id).set_velocity((0.0, -1.0));
    near(lab.run(300).body(id).position().y, -30.0, 0.5);
    let line = lab.add(Body::fixed(Shape::chain([(0.0, 0.0), (9.0, 0.0)])));
    lab.change(line).set_kind(BodyKind::Dynamic);
    assert!(lab.physics.take_error().is_some() && lab.body(line).kind() == BodyKind::Fixed);
}

#[test]
fn speed_and_spin_have_their_stated_limits() {
    let mut lab = Lab::new(0.0);
    let spinning = lab.add(block(20.0).velocity((1e6, 0.0)).angular_velocity(100.0));
    let wheel = lab.add(ball(9.0).at((0.0, 500.0)).angular_velocity(100.0));
    near(lab.run(2).body(spinning).velocity().x, 20_000.0, 0.1);
    near(lab.body(spinning).angular_velocity(), 60.0 * math::FRAC_PI_4, 0.01);
    near(lab.body(wheel).angular_velocity(), 100.0, 0.01);
}

#[test]
fn the_largest_allowed_values_leave_everything_finite() {
    let (mut lab, mut rng) = (Lab::with_floor(), Rng::new(8));
    for round in 0..60 {
        let mut pick = |values: &[f32]| *rng.pick(values).unwrap();
        let (width, height) = (pick(&[0.01, 30.0, 1e7]), pick(&[0.01, 30.0, 1e7]));
        let shape =
            [Shape::circle(width), Shape::rect(width, height), Shape::capsule(width, height)];
        let body =
            Body::dynamic(shape[round % 3].clone()).at((pick(&[0.0, 1e7]), pick(&[0.0, -1e7])));
        let id = lab.add(body.density(pick(&[1e-6, 1.0, 1e6])).velocity((pick(&[0.0, 1e7]), 0.0)));
        lab.change(id).apply_impulse_at((pick(&[0.0, 1e15]), 0.0), (0.0, pick(&[0.0, 1e7])));
        lab.run(3);
        assert!(lab.physics.bodies().all(|body| (body.position() + body.velocity()).is_finite()));
    }
}

#[test]
fn the_largest_polygon_has_its_area_and_holds_a_ball() {
    let hills = (0..4094).map(|i| vec2(i as f32 * 4.0, 20.0 * math::sin(i as f32 * 0.3)));
    let shape = Shape::polygon(hills.chain([vec2(16_372.0, 100.0), vec2(0.0, 100.0)]));
    let mut lab = Lab::new(980.0);
    let ground = lab.add(Body::dynamic(shape).gravity_scale(0.0));
    near(lab.body(ground).mass(), 16_372.0 * 100.0 / 2500.0, 0.5);
    let id = lab.add(ball(10.0).at((8000.0, -100.0)));
    near(lab.run(120).body(id).position().y, 0.0, 35.0);
}

#[test]
fn queries_and_ticks_with_bad_numbers_find_and_change_nothing() {
    let mut lab = Lab::with_floor();
    let lift = lab.add(Body::kinematic(Shape::rect(20.0, 20.0)).at((90.0, -90.0)));
    let id = lab.add(ball(9.0).at((0.0, -50.0)));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_eq!(lab.physics.query_point((bad, 9.0), QueryFilter::new()), []);
        lab.physics.fill_colliders(&mut Default::default(), (bad, 0.0, bad, 9.0));
        for dt in [bad, 0.0] {
            lab.change(lift).move_to((90.0, -80.0), 0.0);
            let tick = lab.driver.tick();
            tick.dt = dt;
            lab.physics.update(tick);
            assert_eq!(lab.physics.take_error().is_some(), dt != 0.0);
            assert_eq!(lab.body(id).position(), vec2(0.0, -50.0));
        }
    }
    near_point(lab.run(1).body(lift).position(), (90.0, -80.0), 0.01);
}
