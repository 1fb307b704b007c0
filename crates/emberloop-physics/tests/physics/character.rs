use crate::bodies::{Lab, block};
use crate::support::*;
use crate::tiles::{BUILDS, Build, surface};

/// A character 24 wide and 40 tall, which has come to stand at x = 0.
pub struct Course {
    pub lab: Lab,
    pub character: Character,
    pub id: BodyId,
}

impl Course {
    pub fn new(scenery: impl IntoIterator<Item = Body>) -> Self {
        let mut lab = Lab::with_floor();
        scenery.into_iter().for_each(|body| _ = lab.add(body));
        let below = lab.physics.cast_ray((0.0, -500.0), (0.0, 9.0), QueryFilter::new()).unwrap();
        let id = lab.add(Body::character(24.0, 40.0).at((0.0, below.point.y - 30.0)));
        let mut course = Self { lab, character: Character::new(), id };
        course.play(30, 0.0, false);
        course
    }

    /// Where its feet were, and whether it was grounded, in each tick.
    pub fn play(&mut self, ticks: u32, direction: f32, jumps: bool) -> Vec<(Vec2, bool)> {
        self.character.run(direction);
        self.character.jump(jumps);
        let step = |_| {
            let tick = self.lab.driver.tick();
            self.character.update(self.lab.physics.body_mut(self.id).unwrap(), tick);
            self.lab.physics.update(tick);
            (self.feet(), self.character.is_grounded())
        };
        (0..ticks).map(step).collect()
    }

    pub fn feet(&self) -> Vec2 {
        self.lab.body(self.id).position() + vec2(0.0, 20.0)
    }
}

pub fn highest(path: &[(Vec2, bool)]) -> f32 {
    path.iter().map(|(feet, _)| -feet.y).fold(f32::MIN, f32::max)
}

pub fn ledge(left: f32, right: f32, height: f32) -> Body {
    Body::fixed(Shape::rect(right - left, height)).at(((left + right) / 2.0, -height / 2.0))
}

#[test]
fn it_runs_at_its_speed_and_stops() {
    let mut course = Course::new([]);
    let path = course.play(120, 1.0, false);
    near(path[119].0.x - path[59].0.x, 200.0, 0.5);
    let path = course.play(60, 0.0, false);
    near_point(path[59].0, path[6].0, 0.01);
}

#[test]
fn a_held_jump_reaches_its_height_once_and_a_tap_much_less() {
    let mut course = Course::new([]);
    let path = course.play(150, 0.0, true);
    near(highest(&path), 100.0, 2.0);
    assert!(path[60..].iter().all(|&(_, is_grounded)| is_grounded));
    course.play(1, 0.0, false);
    course.play(2, 0.0, true);
    near(highest(&course.play(60, 0.0, false)), 36.0, 6.0);
}

#[test]
fn it_follows_hills_without_leaving_them_and_stands_still_on_one() {
    let hill = [(50.0, 0.0), (200.0, -120.0), (260.0, -120.0), (300.0, -150.0), (480.0, 0.0)];
    for shape in [Shape::polygon(hill), Shape::chain(hill)] {
        let mut course = Course::new([Body::fixed(shape)]);
        let mut path = course.play(45, 1.0, false);
        let rest = course.play(120, 0.0, false);
        near_point(rest[119].0, rest[10].0, 0.2);
        assert!(rest[10].0.y < -40.0);
        path.extend(course.play(170, 1.0, false));
        assert!(
            path.iter().all(|&(_, is_grounded)| is_grounded) && course.feet().x > 500.0,
            "{path:?}"
        );
    }
}

#[test]
fn it_climbs_low_steps_but_not_walls_or_steep_slopes() {
    let mut course =
        Course::new((1..=4).map(|step| ledge(20.0 * step as f32, 400.0, 7.0 * step as f32)));
    near(course.play(80, 1.0, false)[79].0.y, -28.0, 0.5);
    let cliff = Body::fixed(Shape::polygon([(50.0, 0.0), (200.0, -300.0), (200.0, 0.0)]));
    for obstacle in [ledge(50.0, 400.0, 16.0), cliff] {
        let mut course = Course::new([obstacle]);
        assert!(highest(&course.play(180, 1.0, false)[60..]) < 8.0 && course.feet().x < 50.0);
    }
}

#[test]
fn it_does_not_cling_to_a_wall() {
    let mut course = Course::new([ledge(20.0, 60.0, 400.0)]);
    let path = course.play(70, 1.0, true);
    near(highest(&path), 100.0, 2.0);
    assert!(path[69].1 && !path[30].1);
}

#[test]
fn a_jump_is_forgiven_just_after_a_ledge_and_just_before_landing() {
    for (late_by, jumps) in [(3, true), (9, false)] {
        let mut course = Course::new([ledge(-50.0, 50.0, 400.0)]);
        while course.play(1, 1.0, false)[0].1 {}
        course.play(late_by, 1.0, false);
        course.play(1, 1.0, true);
        assert_eq!(course.character.just_jumped(), jumps);
    }
    let mut course = Course::new([]);
    course.play(50, 0.0, true);
    assert!(!course.play(1, 0.0, false)[0].1);
    near(highest(&course.play(60, 0.0, true)), 100.0, 2.0);
}

#[test]
fn it_rides_a_moving_platform_down_as_well_as_along() {
    let mut course = Course::new([Body::kinematic(Shape::rect(100.0, 10.0)).at((0.0, -295.0))]);
    let platform = course.character.ground().unwrap();
    course.lab.change(platform).set_velocity((90.0, 60.0));
    assert!(course.play(120, 0.0, false).iter().all(|&(_, is_grounded)| is_grounded));
    near_point(course.feet(), (180.0, -180.0), 3.0);
}

#[test]
fn it_jumps_up_through_a_one_way_platform_and_drops_back() {
    let mut course = Course::new([]);
    course.lab.add(Body::fixed(Shape::rect(200.0, 10.0)).at((0.0, -65.0)).one_way());
    near(highest(&course.play(90, 0.0, true)), 100.0, 2.0);
    near(course.feet().y, -70.0, 0.5);
    assert!(course.character.is_grounded());
    course.lab.change(course.id).drop_through();
    near(course.play(60, 0.0, false)[59].0.y, 0.0, 0.5);
}

#[test]
fn it_pushes_a_crate_and_is_thrown_by_an_impulse() {
    let mut course = Course::new([]);
    let crate_ = course.lab.add(block(30.0).at((60.0, -15.0)).fixed_rotation());
    course.play(120, 1.0, false);
    assert!(course.lab.body(crate_).position().x > 200.0);
    let mass = course.lab.body(course.id).mass();
    course.lab.change(course.id).apply_impulse((0.0, -700.0 * mass));
    near(highest(&course.play(80, 0.0, false)), 250.0, 5.0);
}

/// A character 24 by 44 with its feet at `feet`, among `scenery` alone.
fn among(scenery: Vec<Body>, character: Character, feet: Vec2) -> Course {
    let mut lab = Lab::new(980.0);
    scenery.into_iter().for_each(|body| _ = lab.add(body));
    let id = lab.add(Body::character(24.0, 44.0).at(feet - vec2(0.0, 22.0)));
    Course { lab, character, id }
}

#[track_caller]
fn assert_same_path(build: Build, play: impl Fn(Build) -> Vec<(Vec2, bool)>) {
    for (tick, (wanted, found)) in play(Build::Slab).into_iter().zip(play(build)).enumerate() {
        let is_same = wanted.0.distance(found.0) < 0.5 && wanted.1 == found.1;
        assert!(is_same, "{build:?}, tick {tick}: {found:?}, not {wanted:?}");
    }
}

#[test]
fn it_jumps_along_a_wall_of_tiles_as_along_a_slab() {
    for (build, attempt) in BUILDS.into_iter().flat_map(|build| (0..8).map(move |i| (build, i))) {
        let side = if attempt % 2 == 0 { 1.0 } else { -1.0 };
        assert_same_path(build, |build| {
            let (mut scenery, floor) =
                (surface(build, -side * math::FRAC_PI_2), 3.7 * attempt as f32);
            scenery.push(Body::fixed(Shape::rect(400.0, 20.0)).at((0.0, floor + 10.0)));
            let character = Character::new().jump_height(120.0);
            let mut course = among(scenery, character, vec2(-side * 14.0, floor));
            course.play(10, side, false);
            (0..10).flat_map(|press| course.play(28, side, press % 2 == 0)).collect()
        });
    }
}

#[test]
fn it_walks_dashes_and_is_knocked_back_on_tiles_and_slopes_as_on_a_slab() {
    let runs = [(60.0, 0.0), (900.0, 0.0), (-900.0, 0.0), (200.0, 0.5), (200.0, -0.5)];
    for (build, (speed, slope)) in BUILDS.into_iter().flat_map(|b| runs.map(|run| (b, run))) {
        assert_same_path(build, |build| {
            let character = Character::new().speed(f32::abs(speed));
            let mut course = among(surface(build, slope), character, vec2(0.0, -3.0));
            course.play(20, 0.0, false);
            let mut path = course.play(70, speed.signum(), false);
            path.extend(course.play(40, 0.0, false));
            course.lab.change(course.id).set_velocity((-400.0, -200.0));
            path.extend(course.play(20, 0.0, false));
            path
        });
    }
}

#[test]
fn it_follows_a_hill_of_slope_tiles_as_it_does_one_polygon() {
    assert_same_path(Build::Tiles(32.0), |build| {
        let mut scenery = surface(build, 0.0);
        let hill = [(32.0, 0.0), (160.0, -64.0), (224.0, -64.0), (352.0, 0.0)];
        let heights = [0.0, 16.0, 32.0, 48.0, 64.0, 64.0, 64.0, 48.0, 32.0, 16.0, 0.0];
        for (column, pair) in heights.windows(2).enumerate().filter(|_| build != Build::Slab) {
            let (x, low) = (32.0 + 32.0 * column as f32, f32::min(pair[0], pair[1]));
            let cap = [(x, -low), (x, -pair[0]), (x + 32.0, -pair[1]), (x + 32.0, -low)];
            scenery.extend((pair[0] != pair[1]).then(|| Body::fixed(Shape::polygon(cap))));
            scenery.extend((low > 0.0).then(|| ledge(x, x + 32.0, low)));
        }
        scenery.extend((build == Build::Slab).then(|| Body::fixed(Shape::polygon(hill))));
        let mut course = among(scenery, Character::new(), Vec2::ZERO);
        let mut path = course.play(140, 1.0, false);
        assert!(course.feet().x > 380.0);
        path.extend(course.play(140, -1.0, false));
        path
    });
}

#[test]
fn dropped_exactly_over_an_edge_it_does_not_sink_in() {
    let tile = Shape::rect(32.0, 32.0).offset((16.0, 16.0));
    let ledges = [
        Body::fixed(tile.clone()),
        Body::fixed(Shape::chain([(0.0, 0.0), (32.0, 0.0)])),
        Body::dynamic(tile).gravity_scale(0.0).mass(1e6),
    ];
    for (ledge, x) in ledges.into_iter().flat_map(|ledge| [(ledge.clone(), 0.0), (ledge, 32.0)]) {
        let mut course = among(vec![ledge], Character::new(), vec2(x, -30.0));
        course.play(90, 0.0, false);
        let at = course.lab.body(course.id).position();
        assert!(at.y < -21.0 || (at.x - 16.0).abs() > 27.0, "{at}");
    }
}

#[test]
fn a_bad_setting_is_refused_and_the_one_before_it_stays() {
    let wanted = Course::new([]).play(60, 1.0, true);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let new = Character::new;
        let cases = [
            (new().speed(bad), "speed"),
            (new().jump_height(bad), "jump height"),
            (new().jump_height(-1.0), "jump height"),
            (new().max_slope(bad), "slope"),
            (new().acceleration(f32::NAN, 1.0), "acceleration"),
        ];
        for (character, cause) in cases {
            let mut course = Course::new([]);
            course.character = character;
            course.play(1, 0.0, false);
            assert!(course.lab.physics.take_error().unwrap().to_string().contains(cause));
            near_point(course.play(60, 1.0, true)[59].0, wanted[59].0, 0.1);
            assert_eq!(course.lab.physics.take_error(), None);
        }
    }
}

#[test]
fn it_brushes_a_ceiling_and_falls_down_a_wall_of_tiles_as_with_a_slab() {
    for build in BUILDS {
        assert_same_path(build, |build| {
            let mut scenery = surface(build, math::PI);
            scenery.push(Body::fixed(Shape::rect(3000.0, 20.0)).at((0.0, 70.0)));
            let mut course = among(scenery, Character::new().speed(400.0), vec2(0.0, 60.0));
            (0..16).flat_map(|press| course.play(9, 1.0, press % 2 == 1)).collect()
        });
        assert_same_path(build, |build| {
            let scenery = surface(build, -math::FRAC_PI_2);
            among(scenery, Character::new(), vec2(-14.0, -1500.0)).play(140, 1.0, false)
        });
    }
}

#[test]
fn it_finds_no_foothold_in_a_wall_of_spaced_bricks_and_falls_into_a_real_gap() {
    let brick = |row| Body::fixed(Shape::rect(32.0, 15.0)).at((36.0, -8.0 - 16.0 * row as f32));
    let mut course = Course::new((0..30).map(brick));
    let path: Vec<_> = (0..20).flat_map(|press| course.play(13, 1.0, press % 2 == 0)).collect();
    assert!(highest(&path) < 102.0 && path.iter().all(|&(feet, stands)| !stands || feet.y > -8.0));

    let columns = (-2..8).filter(|&column| column != 2);
    let tiles = columns.flat_map(|column| (0..4).map(move |row| crate::tiles::tile(column, row)));
    let mut course = among(tiles.collect(), Character::new().speed(60.0), Vec2::ZERO);
    course.play(130, 1.0, false);
    assert!(course.feet().y > 100.0);
}
