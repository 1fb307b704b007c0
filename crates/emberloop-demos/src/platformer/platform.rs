//! A platform that goes to and fro along a polyline of the map.

use emberloop::prelude::*;
use emberloop::world::*;

/// How long it rests at each end, in seconds.
const REST: f32 = 0.9;

#[derive(StateHash)]
pub struct Platform {
    route: Vec<Vec2>,
    /// From 0 at the route's first point to 1 at its last.
    progress: Tween<f32>,
}

impl Platform {
    /// The middle of its top follows the route.
    pub fn object(route: &MapObject, sprite: Sprite) -> Object {
        let seconds = route.properties.float("seconds").unwrap_or(3.0);
        let there = Tween::new(0.0, 1.0, seconds).ease(Easing::SineInOut).wait(REST);
        let progress = there.then(0.0, seconds).ease(Easing::SineInOut).wait(REST).looping();
        let platform = Self { route: route.points(), progress };
        let deck = Body::kinematic(Shape::rect(48.0, 6.0).offset((0.0, 3.0))).one_way();
        // The deck is drawn in the lowest third of its tile.
        let sprite = sprite.anchor(Anchor::new(0.5, 2.0 / 3.0));
        Object::new().at(platform.position()).sprite(sprite).body(deck).behavior(platform)
    }

    pub fn progress(&self) -> f32 {
        self.progress.get()
    }

    fn position(&self) -> Vec2 {
        let legs = || self.route.windows(2).map(|leg| (leg[0], leg[1], leg[0].distance(leg[1])));
        let mut left = self.progress() * legs().map(|(.., length)| length).sum::<f32>();
        for (from, to, length) in legs() {
            if left < length {
                return from.lerp(to, left / length);
            }
            left -= length;
        }
        self.route.last().copied().unwrap_or_default()
    }
}

impl Behavior for Platform {
    fn update(&mut self, me: ObjectId, world: &mut World, tick: &mut Tick) {
        self.progress.update(tick);
        world[me].position = self.position();
    }
}
