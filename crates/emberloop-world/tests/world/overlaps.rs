//! Overlaps of objects that move a long way in a tick.

use crate::support::*;

#[derive(StateHash)]
struct Shot(Vec2);

impl Behavior for Shot {
    fn update(&mut self, me: ObjectId, world: &mut World, tick: &mut Tick) {
        world[me].position += self.0 * tick.dt;
    }
}

fn wall(x: f32) -> Object {
    Object::new().at((x, 0.0)).shape(Shape::rect(10.0, 100.0))
}

fn dot() -> Object {
    Object::new().shape(Shape::circle(3.0))
}

fn play(world: &mut World, ticks: u32) -> Vec<Contact<ObjectId>> {
    let mut driver = TestDriver::new(60);
    let step = |_| {
        world.update(driver.tick());
        world.contacts().to_vec()
    };
    (0..ticks).flat_map(step).collect()
}

#[test]
fn a_fast_object_always_overlaps_the_wall_that_it_crosses() {
    for (shot, speed) in (0..20).flat_map(|shot| [(shot, 1200.0), (shot, 30_000.0)]) {
        for wall_watches in [false, true] {
            let (mut world, x) = (World::new(), 100.0 + shot as f32);
            let (wall, dot) = (wall(x), dot().behavior(Shot(vec2(speed, 0.0))));
            world.add(if wall_watches { wall.detect_overlaps() } else { wall });
            world.add(if wall_watches { dot } else { dot.detect_overlaps() });
            let contacts = play(&mut world, 20);
            assert!(contacts.iter().map(|c| c.began).eq([true, false]), "{shot} at {speed}");
            near_point(contacts[0].point, (x, 0.0), 9.0);
        }
    }
}

#[test]
fn the_nearer_of_two_is_met_first() {
    let mut world = World::new();
    let [far, close] = [80.0, 40.0].map(|x| world.add(wall(x)));
    let id = world.add(dot().behavior(Shot(vec2(4800.0, 0.0))).detect_overlaps());
    assert!(play(&mut world, 1).iter().map(|c| c.seen_from(id).unwrap().other).eq([close, far]));
}

#[test]
fn only_paths_that_meet_in_time_overlap() {
    for (start, count) in [(-50.0, 2), (-90.0, 0)] {
        let mut world = World::new();
        world.add(dot().behavior(Shot(vec2(6000.0, 0.0))).detect_overlaps());
        world.add(dot().at((50.0, start)).behavior(Shot(vec2(0.0, 6000.0))));
        assert_eq!(play(&mut world, 3).len(), count);
    }
}

#[test]
fn a_child_swung_by_its_parent_sweeps_its_arc() {
    let mut world = World::new();
    let arm = world.add(Object::new());
    let blade = world.add(dot().at((100.0, 0.0)).parent(arm).detect_overlaps());
    let [on_arc, _] = [100.0, 70.0].map(|r| world.add(dot().at(Vec2::from_angle(0.8) * r)));
    play(&mut world, 1);
    world[arm].rotation = 1.6;
    assert!(play(&mut world, 1).iter().map(|c| c.seen_from(blade).unwrap().other).eq([on_arc]));
}

#[test]
fn placing_a_new_object_or_teleporting_one_crosses_nothing() {
    let mut world = World::new();
    world.add(wall(100.0));
    let id = world.add(dot().behavior(Shot(Vec2::ZERO)).detect_overlaps());
    world[id].position.x = 200.0;
    assert_eq!(play(&mut world, 2), []);
    world.teleport(id, (0.0, 0.0));
    assert_eq!(play(&mut world, 2), []);
}
