//! Brings the map's objects to life, by the classes and properties that they have in Tiled.

use super::EMBER;
use super::light::light;
use super::platform::Platform;
use emberloop::Result;
use emberloop::prelude::*;
use emberloop::world::*;

/// Something that the hero sets off by touching it, once.
#[derive(Clone, Copy, PartialEq, StateHash)]
pub enum Thing {
    Spark,
    Lantern { kindles_bridge: bool },
    Beacon,
    Spent,
}

impl Behavior for Thing {}

/// Gives how many sparks there are to gather.
pub fn populate(world: &mut World, map: ObjectId, level: &TileMap) -> Result<usize> {
    let deck = sprite(level, "platform")?;
    for route in level.objects().filter(|object| object.is("route")) {
        let platform = world.add(Platform::object(route, deck.clone()));
        world.add(light(26.0, Color::hex(0x38b9e0).fade(0.45)).parent(platform).at((0.0, 10.0)));
    }

    // Too tall to jump over.
    let gate = || Shape::rect(8.0, 200.0);
    world.spawn(map, "lantern", |object, source| {
        let kindles_bridge = source.properties.is("kindles_bridge");
        object.shape(gate()).behavior(Thing::Lantern { kindles_bridge })
    });
    world.spawn(map, "beacon", |object, _| object.behavior(Thing::Beacon));

    let sparks = world.spawn(map, "spark", |object, _| {
        let (low, high) = (object.position, object.position - vec2(0.0, 3.0));
        let bob = Tween::new(low, high, 0.8).ease(Easing::SineInOut).delay(low.x / 200.0 % 1.6);
        object.position_tween(bob.ping_pong().looping()).behavior(Thing::Spark)
    });
    for &spark in &sparks {
        world.add(light(19.0, EMBER.fade(0.5)).parent(spark).z(-0.1));
    }

    for (cell, tile) in level.layer("Details")?.tiles() {
        if let Some(color) = level.tile_properties(tile).color("glow") {
            world.add(light(40.0 * color.a.sqrt(), color.fade(0.5)).at(level.cell_center(cell)));
        }
    }
    for mushrooms in level.objects().filter(|object| object.is("mushrooms")) {
        let caps = mushrooms.center() + vec2(-2.0, 10.0);
        world.add(light(30.0, Color::hex(0x38b9e0).fade(0.3)).at(caps));
    }
    Ok(sparks.len())
}

pub fn sprite(level: &TileMap, class: &str) -> Result<Sprite> {
    Ok(level.tile_sprite(level.tile_of_class(class)?)?)
}
