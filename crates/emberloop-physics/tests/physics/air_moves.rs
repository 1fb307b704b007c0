//! A character's walls, air jumps and top falling speed.

use crate::character::{Course, highest, ledge};
use crate::support::*;
use crate::tiles::{BUILDS, surface};

#[test]
fn it_knows_a_wall_and_its_side_but_not_a_step_a_slope_or_a_seam() {
    let mut course = Course::new([ledge(60.0, 99.0, 200.0), ledge(-99.0, -60.0, 200.0)]);
    for (direction, side) in [(0.0, 0.0), (1.0, 1.0), (0.0, 1.0), (-1.0, -1.0)] {
        course.play(60, direction, false);
        assert_eq!(course.character.wall_side(), side);
        assert_eq!(course.character.wall().is_some(), side != 0.0);
    }
    let slope =
        |top: f32| vec![Body::fixed(Shape::polygon([(40.0, 0.0), (140.0, top), (140.0, 0.0)]))];
    let floors = BUILDS.map(|build| surface(build, 0.2).into_iter().collect::<Vec<_>>());
    for scenery in
        floors.into_iter().chain([slope(-80.0), slope(-170.0), vec![ledge(40.0, 99.0, 7.0)]])
    {
        let mut course = Course::new(scenery);
        for tick in 0..80 {
            course.play(1, if tick < 40 { 1.0 } else { -1.0 }, false);
            assert_eq!(course.character.wall(), None);
        }
    }
}

#[test]
fn it_slides_down_a_wall_of_any_pieces_at_one_speed_and_jumps_off() {
    for build in BUILDS {
        // The wall fills the right of x = 0.
        let mut course = Course::new([]);
        course.lab.change(course.id).teleport((-20.0, -900.0), 0.0);
        surface(build, -math::FRAC_PI_2).into_iter().for_each(|body| _ = course.lab.add(body));
        course.character = Character::new().wall_slide(60.0).wall_jump(250.0).air_jumps(1);
        let mut last = course.play(30, 1.0, false)[29].0;
        for _ in 0..90 {
            let now = course.play(1, 1.0, false)[0].0;
            near_point(now - std::mem::replace(&mut last, now), (0.0, 1.0), 0.05);
            assert!(course.character.is_wall_sliding(), "{build:?}");
            assert_eq!(course.character.wall_side(), 1.0);
        }
        // A player turns away a moment before jumping.
        course.play(3, -1.0, false);
        course.play(1, 1.0, true);
        assert!(course.character.just_wall_jumped() && course.character.air_jumps_left() == 1);
        let (start, path) = (course.feet(), course.play(26, 1.0, true));
        near(highest(&path) + start.y, 93.0, 3.0);
        assert!(path[15].0.x < start.x - 45.0 && course.character.wall().is_none());
    }
}

#[test]
fn it_jumps_in_the_air_as_often_as_it_may_until_it_lands() {
    for jumps in [0, 1, 2] {
        let mut course = Course::new([]);
        course.character.set_air_jumps(jumps);
        for _ in 0..2 {
            let mut path = Vec::new();
            for _ in 0..=jumps {
                path.extend(course.play(26, 0.0, true));
                course.play(1, 0.0, false);
            }
            assert_eq!(course.character.air_jumps_left(), 0);
            path.extend(course.play(90, 0.0, true));
            near(highest(&path) / (jumps + 1) as f32, 100.0, 2.0);
            course.play(1, 0.0, false);
            assert_eq!(course.character.air_jumps_left(), jumps);
        }
    }
}

#[test]
fn it_falls_at_its_top_speed_at_any_time_scale() {
    for scale in [1.0, 0.01, 4.0] {
        let mut course = Course::new([]);
        course.lab.change(course.id).teleport((0.0, -2000.0), 0.0);
        course.character = Character::new().max_fall_speed(300.0).max_fall_speed(f32::NAN);
        let start = course.play(30, 0.0, false)[29].0.y;
        assert!(course.lab.physics.take_error().is_some());
        course.lab.driver.tick().set_time_scale(scale);
        near((course.play(30, 0.0, false)[29].0.y - start) / scale, 150.0, 1.0);
    }
}
