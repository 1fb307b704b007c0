//! A new particle's first values.

use super::{Block, Context, Run, TRAIL_POINTS, column, sub_emitters};
use crate::effect::shape::Form;
use crate::effect::{Align, Emitter, Look, Space, Trigger};
use crate::pose::Pose;
use crate::random::{self, SplitMix, salt};
use crate::trig::unit_vector;
use emberloop_core::math::{self, FRAC_PI_2, TAU};
use emberloop_core::{Color, Lerp, Vec3};

/// Appends the block's share of this tick's births to its living particles.
pub(super) fn fill_quota(block: &mut Block, context: &Context) {
    let quota = std::mem::take(&mut block.quota);
    let before = block.live;
    let (mut number, mut skip) = (quota.number, quota.skip);
    let end = number + quota.count as u64;
    for run in context.runs.iter().skip(quota.run) {
        if number == end {
            break;
        }
        let taken = u64::from(run.count - skip).min(end - number);
        for offset in 0..taken {
            spawn(block, context, run, skip + offset as u32, number + offset);
        }
        (number, skip) = (number + taken, 0);
    }
    block.born = block.live - before;
    if context.compiled.has_trigger(|trigger| trigger == Trigger::Birth) {
        (before..block.live).for_each(|index| sub_emitters::at_birth(block, context, index));
    }
}

/// Makes the particle that is `rank`th in its run and `number`th in its emitter's history.
#[inline]
fn spawn(block: &mut Block, context: &Context, run: &Run, rank: u32, number: u64) {
    let Context { step, layout, start, .. } = context;
    let emitter = &context.compiled.emitter;
    let mut rng = SplitMix::new(context.stream, number);
    if emitter.chance < 1.0 && rng.unit() >= emitter.chance {
        return;
    }
    let when = (run.first + run.gap * rank as f32).clamp(0.0, 1.0);
    let (pose, carried) = source(context, run, rank, when);
    let (spot, direction) = launch(emitter, layout.is_3d(), run, rank, &mut rng);
    let direction = pose.transform_vector(direction);
    let origin = pose.transform_point(emitter.offset);
    let position = origin + pose.transform_vector(spot);
    let speed = start.speed.at(rng.unit()) * step.tuning.speed;

    let picked = random::index(rng.bits(), emitter.palette.len());
    let mut color = start.color.unwrap_or(emitter.palette[picked]) * step.tuning.tint;
    if let Some([r, g, b]) = run.parent.map(|parent| parent.tint) {
        color = color * Color::rgb(r, g, b);
    }
    color.a *= emitter.alpha.at(rng.unit());

    let lifetime = emitter.lifetime.at(rng.unit());
    if lifetime < 0.0 {
        return;
    }
    let index = block.live;
    block.live += 1;
    block.set(column::AGE, index, 0.0 - when * step.dt);
    block.set(column::LIFETIME, index, lifetime);
    block.set(column::SIZE, index, start.size.at(rng.unit()) * step.tuning.size);
    block.set_bits(column::COLOR, index, u32::from_le_bytes(color.to_rgba8()));
    block.set_bits(column::SEED, index, seed(emitter, number, &mut rng));
    block.set_vector(layout, column::POSITION, index, position);
    block.set_vector(layout, layout.velocity, index, direction * speed + carried);

    let heading = || math::atan2(direction.y, direction.x);
    if let Some(rotation) = layout.rotation {
        let facing = match emitter.align {
            _ if context.compiled.follows_velocity() => 0.0,
            Align::Launch => heading(),
            _ => pose.heading(),
        };
        let handedness = layout.mirrored.map_or(1.0, |column| {
            block.set(column, index, f32::from(pose.handedness() < 0.0));
            pose.handedness()
        });
        block.set(rotation, index, facing * handedness + emitter.rotation.at(rng.unit()));
    }
    if let Some(first) = layout.origin {
        block.set_vector(layout, first, index, origin);
    }
    if let Some(column) = layout.heading {
        block.set(column, index, heading());
    }
    if let Some(first) = layout.weave {
        block.set(first, index, 0.0);
        block.set(first + 1, index, 0.0);
    }
    if let Some(low) = layout.id {
        let id = context.id_base + number;
        block.set_bits(low, index, id as u32);
        block.set_bits(low + 1, index, (id >> 32) as u32);
    }
    if let Some(first) = layout.trail {
        for point in 0..TRAIL_POINTS {
            block.set_vector(layout, first + point * layout.axes, index, position);
        }
    }
    super::paths::place_newborn(block, context, index);
}

/// A particle's seed picks its sprite. For sprites in turn, seeds are drawn until one picks the
/// right one, which costs the other emitters no column.
#[inline]
fn seed(emitter: &Emitter, number: u64, rng: &mut SplitMix) -> u32 {
    let mut seed = rng.bits();
    if emitter.sprites_in_turn
        && let Look::Sprites(sprites) = &emitter.look
    {
        let turn = (number % sprites.len() as u64) as usize;
        while random::index(random::salted(seed, salt::SPRITE), sprites.len()) != turn {
            seed = rng.bits();
        }
    }
    seed
}

/// Where a particle is born from, and the velocity that it is handed, in its own space.
#[inline]
fn source(context: &Context, run: &Run, rank: u32, when: f32) -> (Pose, Vec3) {
    let (step, emitter) = (context.step, &context.compiled.emitter);
    match (&run.parent, emitter.space) {
        (None, Space::Local) => (Pose::IDENTITY, Vec3::ZERO),
        (None, Space::World) => {
            let motion = step.to.position - step.from.position;
            let carried = match emitter.inherit_velocity {
                0.0 => Vec3::ZERO,
                share => motion * (share / step.dt),
            };
            (step.from.toward(&step.to, when), carried)
        }
        (Some(parent), space) => {
            let position = parent.pose.position + parent.stride * rank as f32;
            if space == Space::World {
                return (Pose { position, ..parent.pose }, parent.velocity);
            }
            let pose = Pose { position, ..parent.pose }.within(&step.to);
            (pose, step.to.inverse().transform_vector(parent.velocity))
        }
    }
}

/// A place in the emitter's shape, and a direction of length 1.
#[inline]
fn launch(
    emitter: &Emitter,
    is_3d: bool,
    run: &Run,
    rank: u32,
    rng: &mut SplitMix,
) -> (Vec3, Vec3) {
    let fanned = run.spacing != 0.0;
    let aimed = emitter.direction.map(|range| range.at(rng.unit()));
    let aimed = if fanned { Some(aimed.unwrap_or(0.0) + run.spacing * rank as f32) } else { aimed };
    let elevation = emitter.elevation.map(|range| unit_vector(range.at(rng.unit())));
    let pointing = |angle: f32| match elevation {
        Some(tilt) => (unit_vector(angle) * tilt.x).extend(tilt.y),
        None => unit_vector(angle).extend(0.0),
    };

    let even = !emitter.dense_center;
    let spot = match &emitter.shape.0 {
        Form::Point => Vec3::ZERO,
        Form::Circle(radius) => in_circle(rng) * radius_in(0.0, *radius, 2, even, rng),
        Form::Ring(radii) if fanned && emitter.outward => {
            let direction = pointing(aimed.unwrap_or(0.0));
            return (direction * radius_in(radii.min, radii.max, 2, even, rng), direction);
        }
        Form::Ring(radii) => in_circle(rng) * radius_in(radii.min, radii.max, 2, even, rng),
        Form::Sphere(radii) => {
            let inner = if radii.min == radii.max { 0.0 } else { radii.min };
            in_cap(Vec3::Z, -1.0, rng) * radius_in(inner, radii.max, 3, even, rng)
        }
        Form::Rect(size) => Vec3::new(rng.unit() - 0.5, rng.unit() - 0.5, 0.0) * size.extend(0.0),
        Form::Cuboid(size) => (Vec3::new(rng.unit(), rng.unit(), rng.unit()) - 0.5) * *size,
        Form::Line(points) => along(points, rng.unit()),
        Form::Cone { angle, length } => {
            let axis = aimed.unwrap_or(-FRAC_PI_2);
            let direction = match is_3d {
                true => in_cap(pointing(axis), unit_vector(angle * 0.5).x, rng),
                false => pointing(axis + angle * (rng.unit() - 0.5)),
            };
            let reach = radius_in(0.0, *length, 2 + u32::from(is_3d), even, rng);
            return (direction * reach, direction);
        }
    };

    let outward = if emitter.outward { spot.try_normalize() } else { None };
    let direction = match (outward, aimed) {
        (Some(away), None) => away,
        (Some(away), Some(angle)) => unit_vector(angle).rotate(away.truncate()).extend(away.z),
        (None, Some(angle)) if !emitter.outward || fanned => pointing(angle),
        _ if is_3d && elevation.is_none() => in_cap(Vec3::Z, -1.0, rng),
        _ => pointing(rng.unit() * TAU),
    };
    (spot, direction)
}

#[inline]
fn in_circle(rng: &mut SplitMix) -> Vec3 {
    unit_vector(rng.unit() * TAU).extend(0.0)
}

/// A direction whose cosine with `axis` is at least `least`. Equal slices of a sphere have equal
/// areas, so an even cosine gives an even spread.
fn in_cap(axis: Vec3, least: f32, rng: &mut SplitMix) -> Vec3 {
    let height = Lerp::lerp(1.0, least, rng.unit());
    let around = in_circle(rng) * (1.0 - height * height).max(0.0).sqrt();
    let (u, v) = axis.normalize().any_orthonormal_pair();
    axis * height + u * around.x + v * around.y
}

/// A radius that is `even` by area in 2 `dimensions` or by volume in 3, or else by length.
#[inline]
fn radius_in(inner: f32, outer: f32, dimensions: u32, even: bool, rng: &mut SplitMix) -> f32 {
    let share = rng.unit();
    match dimensions {
        _ if !even => Lerp::lerp(inner, outer, share),
        2 => Lerp::lerp(inner * inner, outer * outer, share).sqrt(),
        _ => math::cbrt(Lerp::lerp(inner * inner * inner, outer * outer * outer, share)),
    }
}

fn along(points: &[(Vec3, f32)], share: f32) -> Vec3 {
    let distance = share * points[points.len() - 1].1;
    let next = points.partition_point(|point| point.1 <= distance).clamp(1, points.len() - 1);
    let ((from, start), (to, end)) = (points[next - 1], points[next]);
    if end > start { Lerp::lerp(from, to, (distance - start) / (end - start)) } else { from }
}
