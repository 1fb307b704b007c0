//! An emitter's description as a buffer. The shaders name the offsets at its start.

use crate::buffer::BufferWriter;
use crate::collide::Segment;
use crate::effect::shape::Form;
use crate::effect::{Align, CompiledEmitter, Primitive, Track};
use emberloop_core::{Vec2, Vec3};

pub(super) fn pack(compiled: &CompiledEmitter, colliders: &[Segment]) -> Vec<u32> {
    let (emitter, mut buffer) = (&compiled.emitter, BufferWriter::default());
    buffer.reserve(12);
    let scalars: [&Option<Track>; 5] =
        [&compiled.size, &compiled.alpha, &compiled.speed, &compiled.spin, &compiled.rotation];
    for (place, track) in scalars.into_iter().enumerate() {
        track.iter().for_each(|track| track.pack(buffer.point_here(place, 0), 1));
    }
    compiled.color.iter().for_each(|track| track.pack(buffer.point_here(5, 0), 4));

    buffer.point_here(6, 0).put(emitter.chance).put(emitter.direction.is_some());
    buffer
        .put(emitter.direction.unwrap_or_default())
        .put(emitter.dense_center)
        .put(emitter.outward);
    buffer.put(emitter.offset).put(emitter.alpha).put(emitter.lifetime).put(emitter.rotation);
    buffer.put(if compiled.follows_velocity() {
        0
    } else {
        1 + u32::from(emitter.align == Align::Launch)
    });
    buffer.list(&emitter.palette, |buffer, color| _ = buffer.put(*color));
    pack_shape(buffer.point_here(7, 0), &emitter.shape.0);

    if let Some(collision) = &emitter.collision {
        buffer
            .point_here(8, 0)
            .put(collision.bounce)
            .put(collision.friction)
            .put(collision.die)
            .put(collision.radius);
        buffer.list(colliders, |buffer, segment| segment.pack(buffer));
    }
    buffer.point_here(9, 0).put(emitter.spin);
    buffer.point_here(10, 0).put(emitter.fade_in).put(emitter.fade_out);
    buffer.put(compiled.primitive.turns()).put(compiled.follows_velocity()).put(emitter.stretch);
    buffer.put(emitter.spin_acceleration).put(emitter.aspect).put(emitter.tumble);
    if let Primitive::Sprites(sheet) = &compiled.primitive {
        sheet.pack(buffer.point_here(11, 0));
    }
    buffer.0
}

fn pack_shape(buffer: &mut BufferWriter, form: &Form) {
    match form {
        Form::Point | Form::Sphere(_) | Form::Cuboid(_) => buffer.put(0).put(Vec2::ZERO),
        Form::Circle(radius) => buffer.put(1).put(0.0).put(*radius),
        Form::Ring(radii) => buffer.put(1).put(*radii),
        Form::Rect(size) => buffer.put(2).put(*size),
        Form::Cone { angle, length } => buffer.put(3).put(*angle).put(*length),
        Form::Line(points) => {
            let write = |buffer: &mut BufferWriter, point: &(Vec3, f32)| {
                _ = buffer.put(point.0).put(point.1)
            };
            buffer.put(4).put(Vec2::ZERO).list(points, write);
            buffer
        }
    };
}
