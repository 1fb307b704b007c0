//! Maps among bodies.

use super::*;

/// The floor's top is at 160, and it crosses several regions.
fn floor() -> TileMap {
    let mut map = walled(120, 12, squares());
    map["Walls"].fill((0, 10), (120, 2), 1);
    map
}

#[derive(StateHash)]
struct Hero {
    character: Character,
    run: f32,
    jump: bool,
}

impl Behavior for Hero {
    fn update(&mut self, me: ObjectId, world: &mut World, tick: &mut Tick) {
        self.character.run(self.run);
        self.character.jump(self.jump);
        self.character.update(world.body_mut(me).unwrap(), tick);
    }
}

struct Play {
    world: World,
    driver: TestDriver,
    map: ObjectId,
    /// Whether each contact with the map so far began.
    contacts: Vec<bool>,
}

impl Play {
    fn new(map: &TileMap) -> Self {
        let mut world = World::new();
        Self { map: world.add_map(map), world, driver: TestDriver::new(60), contacts: Vec::new() }
    }

    fn hero(&mut self, x: f32, run: f32) -> ObjectId {
        let hero =
            Hero { character: Character::new().speed(200.0).jump_height(70.0), run, jump: false };
        self.world
            .add(Object::new().at((x, 148.0)).body(Body::character(14.0, 24.0)).behavior(hero))
    }

    fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.world.update(self.driver.tick());
            self.contacts.extend(
                self.world
                    .contacts()
                    .iter()
                    .filter(|contact| contact.other == self.map)
                    .map(|contact| contact.began),
            );
        }
        assert_eq!(self.world.take_error(), None);
    }
}

#[test]
fn a_box_slides_over_tiles_as_over_one_slab_and_has_one_contact() {
    let mut play = Play::new(&floor());
    let body = Body::dynamic(Shape::rect(30.0, 30.0))
        .friction(0.0)
        .fixed_rotation()
        .velocity((300.0, 0.0));
    let id = play.world.add(Object::new().at((40.0, 145.0)).body(body));
    play.run(300);
    assert!(
        play.world[id].position.distance(vec2(1540.0, 145.0)) < 1.0,
        "{}",
        play.world[id].position
    );
    assert_eq!(play.contacts, [true]);
}

#[test]
fn a_character_keeps_its_feet_over_a_hill_that_crosses_a_region_while_the_map_changes() {
    let mut map = floor();
    map["Walls"].set_collider(2, Collider::slope(0.0, 1.0));
    for step in 0..4 {
        map["Walls"].fill((30 + step, 9 - step), (12 - 2 * step, 1), 1);
        map["Walls"].set_tile((30 + step, 9 - step), 2);
        map["Walls"].set_tile((41 - step, 9 - step), Tile::from(2).flipped_x());
    }
    let mut play = Play::new(&map);
    let (hero, mut highest, mut airborne) = (play.hero(400.0, 1.0), f32::MAX, 0);
    play.run(5);
    for tick in 0..150 {
        play.world.map_mut(play.map)["Walls"].fill((0, 0), (100, 1), tick % 2);
        play.run(1);
        highest = highest.min(play.world[hero].position.y);
        airborne += u32::from(!play.world.get::<Hero>(hero).unwrap().character.is_grounded());
    }
    let end = play.world[hero].position;
    assert!(
        (highest - 84.0).abs() < 2.0 && end.x > 780.0 && (end.y - 148.0).abs() < 1.0,
        "{highest}, {end}"
    );
    assert_eq!(airborne, 0);
}

#[test]
fn a_platform_is_jumped_through_stood_on_and_dropped_through() {
    let mut map = floor();
    map["Walls"].set_collider(2, Collider::full().one_way());
    map["Walls"].fill((28, 7), (8, 1), 2);
    let mut play = Play::new(&map);
    let hero = play.hero(512.0, 0.0);
    play.run(5);
    play.world.get_mut::<Hero>(hero).unwrap().jump = true;
    play.run(90);
    assert!((play.world[hero].position.y - 100.0).abs() < 1.0, "{}", play.world[hero].position);
    play.world.body_mut(hero).unwrap().drop_through();
    play.run(60);
    assert!((play.world[hero].position.y - 148.0).abs() < 1.0, "{}", play.world[hero].position);
}

#[test]
fn a_sleeping_box_falls_when_its_tile_is_dug_out_and_when_the_map_goes() {
    let mut play = Play::new(&floor());
    let id = play
        .world
        .add(Object::new().at((88.0, 150.0)).body(Body::dynamic(Shape::rect(10.0, 10.0))));
    play.run(240);
    assert!(play.world.body(id).unwrap().is_asleep());
    play.world.map_mut(play.map)["Walls"].set_tile((5, 10), Tile::EMPTY);
    play.run(60);
    assert!((play.world[id].position.y - 171.0).abs() < 0.5, "{}", play.world[id].position);
    play.world.remove(play.map);
    play.run(60);
    assert!(play.world[id].position.y > 400.0 && play.world.physics().len() == 1);
    assert_eq!(play.contacts, [true, false, true, false]);
}

#[test]
fn a_cast_finds_the_map_where_its_object_has_put_it() {
    let mut play = Play::new(&floor());
    let down = |play: &Play| {
        let hit =
            play.world.physics().cast_ray((100.0, 0.0), (100.0, 900.0), QueryFilter::new())?;
        Some((play.world.owner(hit.body)?, hit.point.y.round()))
    };
    assert_eq!(down(&play), Some((play.map, 160.0)));
    (play.world[play.map].position.y, play.world[play.map].scale) = (10.0, Vec2::splat(3.0));
    play.run(1);
    assert_eq!(down(&play), Some((play.map, 490.0)));
}

#[test]
fn spawned_objects_are_where_the_map_drew_them_and_leave_it() {
    let objects = r#"<objectgroup><object id="1" type="coin" gid="2147483650" x="16" y="16" width="32" height="16" rotation="90"/><object id="2" gid="3" x="40" y="60"/></objectgroup>"#;
    let mut play = Play::new(&load(&tmx(&format!("{TILESET}{objects}"))));
    let shown = |play: &Play| picture(64, |canvas, frame| play.world.draw(canvas, frame));
    let (before, hashed) = (shown(&play), hash(&play.world));
    let coins = play.world.spawn(play.map, "coin", |object, _| object);
    assert!(shown(&play) == before && before.pixel(24, 30) == GREEN);
    assert!(play.world[coins[0]].position.distance(vec2(24.0, 32.0)) < 1e-3);
    play.world.remove(coins[0]);
    assert_eq!([(24, 30), (48, 52)].map(|(x, y)| shown(&play).pixel(x, y)), [CLEAR, BLUE]);
    assert_ne!(hash(&play.world), hashed);
}

#[test]
fn a_standing_character_falls_straight_down_when_its_tile_is_dug_out() {
    let mut play = Play::new(&floor());
    let hero = play.hero(88.0, 0.0);
    play.run(20);
    play.world.map_mut(play.map)["Walls"].fill((5, 10), (1, 2), Tile::EMPTY);
    play.run(30);
    let end = play.world[hero].position;
    assert!(end.y > 200.0 && (end.x - 88.0).abs() < 0.1, "{end}");
}

#[test]
fn particles_land_on_each_of_a_maps_islands() {
    let mut map = walled(30, 12, squares());
    let heights = [4, 6, 8];
    (0..).zip(heights).for_each(|(at, y)| map["Walls"].fill((2 + 5 * at, y), (3, 1), 1));
    let mut play = Play::new(&map);
    let emitter = Emitter::new()
        .burst(1)
        .speed(0.0)
        .size(2.0)
        .lifetime(9.0)
        .force(Force::gravity((0.0, 400.0)));
    let effect =
        Effect::new(emitter.collision(emberloop::particles::Collision::bounce(0.0))).unwrap();
    let sources =
        [56.0, 136.0, 216.0].map(|x| play.world.add(Object::new().at((x, 10.0)).effect(&effect)));
    play.run(90);
    let rests = sources.map(|id| play.world[id].particles().unwrap().bounds().unwrap().center().y);
    assert_eq!(rests.map(|y| (y / 16.0).round() as i32), heights);
}

#[test]
fn a_box_slides_from_one_map_to_the_next_and_on_to_a_slab() {
    let mut map = walled(10, 12, squares());
    map["Walls"].fill((0, 10), (10, 2), 1);
    let mut play = Play::new(&map);
    for (x, flip) in [(160.0, 1.0), (480.0, -1.0), (640.0, 1.0)] {
        let next = play.world.add_map(&map);
        (play.world[next].position.x, play.world[next].scale.x) = (x, flip);
    }
    play.world.add(Object::new().at((560.0, 176.0)).body(Body::fixed(Shape::rect(160.0, 32.0))));
    let body = Body::dynamic(Shape::rect(30.0, 30.0))
        .friction(0.0)
        .fixed_rotation()
        .velocity((120.0, 0.0));
    let id = play.world.add(Object::new().at((40.0, 145.0)).body(body));
    play.run(360);
    assert!(
        play.world[id].position.distance(vec2(760.0, 145.0)) < 1.0,
        "{}",
        play.world[id].position
    );
}

#[test]
fn a_change_in_a_tick_of_no_length_loses_no_contact() {
    let mut play = Play::new(&floor());
    let id =
        play.world.add(Object::new().at((88.0, 150.0)).body(Body::dynamic(Shape::circle(5.0))));
    play.run(30);
    play.world.map_mut(play.map)["Walls"].set_tile((9, 9), 1);
    let tick = play.driver.tick();
    let dt = std::mem::take(&mut tick.dt);
    play.world.update(tick);
    tick.dt = dt;
    play.run(5);
    play.world.teleport(id, (88.0, 0.0));
    play.run(5);
    assert_eq!(play.contacts, [true, false]);
}
