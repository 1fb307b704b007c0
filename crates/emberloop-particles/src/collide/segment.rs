//! Every collider is cut into line segments, each with a radius.

use crate::buffer::BufferWriter;
use emberloop_core::{StateHash, Vec2};

/// The gap kept between a particle and a surface, in pixels. It seals the corners between segments.
const SKIN: f32 = 0.03;
/// How deep a particle may be found inside a solid and still be put back, in pixels. A body that
/// speeds up or turns does not move exactly as its velocity says.
const GRACE: f32 = 2.0;

/// A particle's straight path through part of a tick.
#[derive(Clone, Copy)]
pub(crate) struct Sweep {
    pub from: Vec2,
    pub velocity: Vec2,
    pub seconds: f32,
    /// The seconds from its start to the end of the tick, which is when colliders are in place.
    pub until_end: f32,
    pub radius: f32,
}

impl Sweep {
    /// Its radius with the skin, which grows where floats are coarse.
    #[inline]
    pub fn clearance(&self) -> f32 {
        self.radius + SKIN + 1e-6 * self.from.abs().element_sum()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Contact {
    /// Seconds from the sweep's start.
    pub after: f32,
    pub normal: Vec2,
    /// How far the particle has to move along the normal to be outside.
    pub depth: f32,
    pub surface_velocity: Vec2,
    pub tag: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub(crate) enum Side {
    Both,
    /// An edge of a solid whose corners run clockwise, and whose middle is `core` pixels in.
    Outer {
        core: f32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub(crate) struct Segment {
    pub from: Vec2,
    pub to: Vec2,
    pub radius: f32,
    pub side: Side,
    /// The velocity of its body at the origin.
    pub drift: Vec2,
    pub spin: f32,
    pub tag: u64,
}

impl Segment {
    /// The corners of a box around it, and the fastest that it moves.
    pub fn bounds(&self) -> (Vec2, Vec2, f32) {
        let [from, to] = [self.from, self.to].map(|end| self.velocity_at(end).length());
        let speed = from.max(to);
        let margin = self.radius + if speed > 0.0 { GRACE } else { 0.0 };
        (self.from.min(self.to) - margin, self.from.max(self.to) + margin, speed)
    }

    pub fn pack(&self, buffer: &mut BufferWriter) {
        let (min, max, speed) = self.bounds();
        let core = if let Side::Outer { core } = self.side { core } else { -1.0 };
        buffer.put(min).put(max).put(speed).put(self.from).put(self.to);
        buffer.put(self.radius).put(core).put(self.drift).put(self.spin);
    }

    fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.drift + point.perp() * self.spin
    }

    fn nearest(&self, point: Vec2) -> Vec2 {
        let edge = self.to - self.from;
        let share = (point - self.from).dot(edge) / edge.length_squared().max(1e-20);
        self.from + edge * share.clamp(0.0, 1.0)
    }

    /// Where the sweep first touches it, seen from the segment so that its own motion counts.
    pub fn contact(&self, sweep: &Sweep) -> Option<Contact> {
        let moving = self.drift != Vec2::ZERO || self.spin != 0.0;
        let surface_velocity =
            if moving { self.velocity_at(self.nearest(sweep.from)) } else { Vec2::ZERO };
        let start = sweep.from + surface_velocity * sweep.until_end;
        let velocity = sweep.velocity - surface_velocity;
        let reach = self.radius + sweep.clearance();
        let touch = |after: f32, normal: Vec2, depth: f32| {
            let tag = self.tag;
            (velocity.dot(normal) < 0.0 && after <= sweep.seconds).then_some(Contact {
                after,
                normal,
                depth,
                surface_velocity,
                tag,
            })
        };

        let length = self.from.distance(self.to);
        let along = if length > 0.0 { (self.to - self.from) / length } else { Vec2::X };
        let offset = start - self.from;
        let (across, height) = (offset.dot(along), -offset.dot(along.perp()));
        if let Side::Outer { core } = self.side
            && height < 0.0
        {
            let overtaken = moving && -height < core.min(GRACE) && (0.0..=length).contains(&across);
            return if overtaken { touch(0.0, -along.perp(), reach - height) } else { None };
        }

        let normal = along.perp() * -height.signum();
        // Beside the segment its own normal is exact, where one from two near points is not.
        let (away, distance) = if length > 0.0 && (0.0..=length).contains(&across) {
            (normal, height.abs())
        } else {
            (start - if across > length { self.to } else { self.from }).normalize_and_length()
        };
        if distance <= reach {
            // Deep inside a round solid, it was born there.
            if distance < self.radius - GRACE || distance == 0.0 {
                return None;
            }
            // Rounding must not let a long slide sink through a still surface.
            let sunk = (self.radius + SKIN / 2.0 - distance).clamp(0.0, SKIN / 2.0);
            return touch(0.0, away, if moving { reach - distance } else { sunk });
        }

        let closing = -velocity.dot(normal);
        if height.abs() > reach {
            let after = (height.abs() - reach) / closing;
            if !(closing > 0.0 && after <= sweep.seconds) {
                return None;
            }
            if (0.0..=length).contains(&(across + velocity.dot(along) * after)) {
                return touch(after, normal, 0.0);
            }
        }
        let caps = [self.from, self.to].map(|end| {
            let after = enter_circle(start - end, velocity, reach)?;
            touch(after, (start + velocity * after - end).try_normalize()?, 0.0)
        });
        caps.into_iter().flatten().reduce(|a, b| if b.after < a.after { b } else { a })
    }
}

/// When a point outside a circle about the origin reaches it. Going by the closest approach keeps
/// its precision for a tiny circle at the end of a long path.
fn enter_circle(start: Vec2, velocity: Vec2, radius: f32) -> Option<f32> {
    let speed_squared = velocity.length_squared();
    let closest = -start.dot(velocity) / speed_squared;
    let spare = radius * radius - (start + velocity * closest).length_squared();
    (closest > 0.0 && spare >= 0.0).then(|| (closest - (spare / speed_squared).sqrt()).max(0.0))
}
