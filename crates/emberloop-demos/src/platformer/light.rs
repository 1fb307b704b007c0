//! The halo round whatever shines.

use emberloop::prelude::*;
use emberloop::world::*;

#[derive(StateHash)]
struct Light {
    radius: f32,
    color: Color,
}

/// An object that is a flickering halo. It is in front of the water, which it lights too.
pub fn light(radius: f32, color: Color) -> Object {
    let extent = Rect::from_center(Vec2::ZERO, Vec2::splat(2.2 * radius));
    Object::new().z(1.5).extent(extent).behavior(Light { radius, color })
}

impl Behavior for Light {
    fn draw(&self, me: ObjectId, world: &World, canvas: &mut Canvas, frame: &Frame) {
        // Each has its own phase, so that neighbours do not pulse together.
        let phase = (frame.time % 1000.0) as f32 + world[me].position.x;
        let flicker = 1.0 + 0.05 * math::sin(7.0 * phase) + 0.03 * math::sin(17.0 * phase);
        canvas.set_global_composite_operation(Composite::Lighter);
        canvas.fill_glows([Disc::new(Vec2::ZERO, self.radius * flicker, self.color)]);
    }
}
