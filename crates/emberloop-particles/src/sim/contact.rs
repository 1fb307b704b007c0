//! Particles against colliders.
//!
//! Each particle's whole path through the tick is swept, so no speed can carry it through a wall.
//! Colliders are flat: in 3D they reach through every depth.

use super::sub_emitters::{self, TriggerEvent};
use super::{BitSet, Block, Columns, Context, Impact, Lanes, Span, column, is_lost};
use crate::collide::{Colliders, Contact, Sweep};
use crate::effect::{Collision, Moment, Trigger};
use crate::pose::Pose;
use crate::simd::{Wide3, vectorized};
use emberloop_core::math::{self, FRAC_PI_2};
use emberloop_core::{Vec2, Vec3};
use fearless_simd::Simd;

/// A particle that is wedged stops for the rest of the tick after this many contacts.
const MOST_CONTACTS: usize = 6;
/// Below this many pixels a second into a surface, a particle rests on it instead of bouncing.
const RESTING: f32 = 5.0;

/// Colliders, and the way from their coordinates to the particles' and back.
struct Obstacles<'a> {
    colliders: &'a Colliders,
    pose: Pose,
    inverse: Pose,
}

impl Obstacles<'_> {
    /// Marks the particles that pass near a collider.
    #[inline(always)]
    fn mark_near<S: Simd>(
        &self,
        columns: &Columns<S, &[Lanes]>,
        previous: usize,
        radius: f32,
        dt: f32,
        marked: &mut BitSet,
    ) {
        let (simd, inverse) = (columns.simd, &self.inverse);
        let (shift, radius) = (Wide3::splat(simd, inverse.position), radius * inverse.zoom);
        for (group, marked) in marked.0[..columns.groups].iter_mut().enumerate() {
            let from = columns.vector(previous, group).transformed(inverse) + shift;
            let to = columns.vector(column::POSITION, group).transformed(inverse) + shift;
            *marked |= self.colliders.occupancy.near(simd, from, to, radius, dt);
        }
    }

    #[inline]
    fn first_contact(&self, sweep: Sweep) -> Option<Contact> {
        let (pose, inverse) = (&self.pose, &self.inverse);
        let from = inverse.transform_vector2(sweep.from) + inverse.position.truncate();
        let (velocity, radius) =
            (inverse.transform_vector2(sweep.velocity), sweep.radius * inverse.zoom);
        let contact = self.colliders.sweep(&Sweep { from, velocity, radius, ..sweep })?;
        let normal = pose.transform_normal(contact.normal);
        Some(Contact {
            normal,
            depth: contact.depth * pose.zoom,
            surface_velocity: pose.transform_vector2(contact.surface_velocity),
            ..contact
        })
    }
}

pub(super) fn resolve(
    block: &mut Block,
    context: &Context,
    collision: &Collision,
    dying: &mut BitSet,
) {
    let step = context.step;
    let sets =
        [(Some(step.own_colliders), false), (step.world_colliders, true)].map(|(set, in_world)| {
            let pose = step.placement(context.compiled.emitter.space, in_world);
            let colliders = set.filter(|colliders| !colliders.is_empty())?;
            Some(Obstacles { colliders, pose, inverse: pose.inverse() })
        });
    let Some(previous) = context.layout.previous else { return };
    let zoom = step.placement(context.compiled.emitter.space, false).zoom;
    let collision = &Collision { radius: collision.radius * zoom, ..*collision };
    let mut near = BitSet([0; _]);
    for set in sets.iter().flatten() {
        vectorized!(step.level, simd => {
            let columns = Columns::reading(simd, block, false);
            set.mark_near(&columns, previous, collision.radius, step.dt, &mut near);
        });
    }
    near.each_backward(block.len, |index| {
        if bounce(block, context, collision, &sets, previous, index) {
            dying.set(index);
        }
    });
}

/// Follows one particle through the tick, and gives whether a collision killed it.
#[inline]
fn bounce(
    block: &mut Block,
    context: &Context,
    collision: &Collision,
    sets: &[Option<Obstacles>; 2],
    previous: usize,
    index: usize,
) -> bool {
    let (layout, dt) = (&context.layout, context.step.dt);
    let span = Span::of(block, index, dt);
    if span.seconds <= 0.0 || is_lost(block, layout, index) {
        return false;
    }
    let mut at = block.vector(layout, previous, index);
    // The mean velocity over what is left of the tick, and the velocity at its end.
    let mut path = (block.vector(layout, column::POSITION, index) - at) / span.seconds;
    let mut velocity = block.vector(layout, layout.velocity, index);
    let pull = context.uniform.acceleration;
    let (mut left, end) = (span.seconds, span.start + span.seconds);

    for attempt in 0..MOST_CONTACTS {
        let sweep = Sweep {
            from: at.truncate(),
            velocity: path.truncate(),
            seconds: left,
            until_end: dt - end + left,
            radius: collision.radius,
        };
        let contacts = sets.iter().flatten().filter_map(|set| set.first_contact(sweep));
        let Some(contact) = contacts.reduce(|a, b| if b.after < a.after { b } else { a }) else {
            if attempt == 0 {
                return false;
            }
            at += path * left;
            break;
        };
        let (normal, surface) = (contact.normal.extend(0.0), contact.surface_velocity.extend(0.0));
        at += path * contact.after + normal * contact.depth;
        let path_then = path + pull * (contact.after - left * 0.5);
        left -= contact.after;
        let velocity_then = velocity - pull * left;

        let speed = (surface - path_then).dot(normal);
        let resting = speed < RESTING.max(2.0 * dt * pull.dot(normal).abs());
        let respond = |moving, bounce| {
            surface + rebound(moving - surface, normal, bounce, collision.friction)
        };
        if resting && !collision.die {
            (path, velocity) = (respond(path, 0.0), respond(velocity, 0.0));
            continue;
        }

        let age = (block.get(column::AGE, index) - (dt - end + left)).max(0.0);
        let leaving = respond(velocity_then, collision.bounce);
        let hit = Hit { at, velocity: leaving, contact, speed, age, when: (end - left) / dt };
        report(block, context, index, &hit);
        if collision.die {
            block.set(column::LIFETIME, index, age);
            block.set_vector(layout, column::POSITION, index, at);
            block.set_vector(layout, layout.velocity, index, velocity_then);
            return true;
        }
        path = respond(path_then, collision.bounce) + pull * (left * 0.5);
        velocity = leaving + pull * left;
    }
    block.set_vector(layout, column::POSITION, index, at);
    block.set_vector(layout, layout.velocity, index, velocity);
    false
}

/// A velocity relative to a surface, after meeting it. Friction takes a share of the impulse
/// (Coulomb's law), so sliding slows at the same rate however long a tick is.
fn rebound(velocity: Vec3, normal: Vec3, bounce: f32, friction: f32) -> Vec3 {
    let inward = -velocity.dot(normal);
    if inward <= 0.0 {
        return velocity;
    }
    let sliding = velocity + normal * inward;
    let speed = sliding.length();
    let lost = friction * (1.0 + bounce) * inward;
    let kept = if lost < speed { 1.0 - lost / speed } else { 0.0 };
    // Leaving very slightly outward keeps rounding from finding the same contact again.
    sliding * kept + normal * (inward * bounce).max(1e-4 * (speed + inward))
}

struct Hit {
    at: Vec3,
    velocity: Vec3,
    contact: Contact,
    speed: f32,
    age: f32,
    when: f32,
}

/// Tells the game and the sub-emitters.
fn report(block: &mut Block, context: &Context, index: usize, hit: &Hit) {
    let to_world = context.step.to_world(context.compiled.emitter.space);
    let (position, normal) =
        (to_world.transform_point(hit.at), to_world.transform_normal(hit.contact.normal));
    block.impacts.push(Impact {
        position: position.truncate(),
        normal,
        speed: hit.speed.max(0.0) * to_world.zoom,
        tag: hit.contact.tag,
        id: block.id(&context.layout, index),
    });
    if context.compiled.has_trigger(|trigger| trigger == Trigger::Collision) {
        let Moment { lifetime, seed, .. } = block.moment(index);
        let angle = math::atan2(normal.y, normal.x) + FRAC_PI_2;
        // Its up stays the normal, however the system is mirrored.
        let scale = Vec2::new(context.step.to.handedness(), 1.0) * context.step.to.zoom;
        let event = TriggerEvent {
            when: hit.when,
            pose: Pose::facing(position, angle, normal.perp(), scale),
            velocity: to_world.transform_vector(hit.velocity),
            moment: Moment::new(hit.age, lifetime, seed),
        };
        sub_emitters::fire(block, context, index, Trigger::Collision, &event);
    }
}
