use crate::physics::{Lab, block};
use crate::support::*;

/// A character 24 wide and 40 tall, which has come to stand at x = 0.
struct Course {
    lab: Lab,
    character: Character,
    id: BodyId,
}

impl Course {
    fn new(scenery: impl IntoIterator<Item = Body>) -> Self {
        let mut lab = Lab::with_floor();
        scenery.into_iter().for_each(|body| _ = lab.add(body));
        let below = lab.physics.cast_ray((0.0, -500.0), (0.0, 9.0), QueryFilter::new()).unwrap();
        let id = lab.add(Body::character(24.0, 40.0).at((0.0, below.point.y - 30.0)));
        let mut course = Self { lab, character: Character::new(), id };
        course.play(30, 0.0, false);
        course
    }

    /// Where its feet were, and whether it was grounded, in each tick.
    fn play(&mut self, ticks: u32, direction: f32, jumps: bool) -> Vec<(Vec2, bool)> {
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

    fn feet(&self) -> Vec2 {
        self.lab.body(self.id).position() + vec2(0.0, 20.0)
    }
}

fn highest(path: &[(Vec2, bool)]) -> f32 {
    path.iter().map(|(feet, _)| -feet.y).fold(f32::MIN, f32::max)
}

fn ledge(left: f32, right: f32, height: f32) -> Body {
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
