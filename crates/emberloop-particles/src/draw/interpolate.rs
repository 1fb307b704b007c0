//! Where particles are and how they look in one frame, eight at a time.

use super::view::{EmitterView, NEAR, Projection};
use crate::sim::{Block, Columns, LANES, Lanes, column};
use crate::simd::{Wide, Wide3, larger, smaller};
use emberloop_core::Vec2;
use fearless_simd::prelude::*;
use fearless_simd::{Simd, i32x8};

pub(super) type Source<'a, S> = Columns<S, &'a [Lanes]>;

/// A bit for each lane of a group that holds a particle.
#[inline(always)]
pub(super) fn present(block: &Block, group: usize) -> u8 {
    u8::MAX >> LANES.saturating_sub(block.len - group * LANES)
}

/// Eight particles as they were at the frame's moment, on the canvas.
#[derive(Clone, Copy)]
pub(super) struct Interpolated<S: Simd> {
    /// A bit for each that is alive then, and in front of the camera.
    exists: u8,
    pub age: Wide<S>,
    pub progress: Wide<S>,
    /// The seconds from the frame to the stored state.
    pub behind: Wide<S>,
    pub x: Wide<S>,
    pub y: Wide<S>,
    scale: Wide<S>,
    pub depth: Wide<S>,
    /// In the particles' own space.
    motion: Wide3<S>,
}

impl<S: Simd> Interpolated<S> {
    #[inline(always)]
    pub fn new(source: &Source<S>, view: &EmitterView, group: usize) -> Self {
        let (system, zero) = (view.system, source.splat(0.0));
        let (stored_age, lifetime) =
            (source.get(column::AGE, group), source.get(column::LIFETIME, group));
        let age = stored_age - system.back;
        let mut exists = age.simd_ge(0.0) & age.simd_lt(lifetime);
        let since_death = larger(stored_age - lifetime, zero);
        let behind = system.back - since_death;

        let stored = source.vector(column::POSITION, group);
        let motion = match view.layout.previous {
            None => source.vector(view.layout.velocity, group),
            Some(previous) => {
                let seconds = smaller(stored_age, source.splat(system.dt)) - since_death;
                (stored - source.vector(previous, group)) * (1.0 / (seconds + 1e-9))
            }
        };
        let mut place = stored - motion * behind;
        if let Some(pose) = &view.local {
            place = place.transformed(pose) + Wide3::splat(source.simd, pose.position);
        }
        let (mut x, mut y, mut scale, mut depth) = (place.x, place.y, source.splat(1.0), zero);
        if let Some(projection) = &system.projection {
            let target = system.pose.position;
            let seen = through(projection, source.simd, place - Wide3::splat(source.simd, target));
            (depth, scale) = (seen.z, projection.distance / (seen.z + projection.distance));
            (x, y) = (seen.x * scale + target.x, seen.y * scale + target.y);
            exists &= (depth + projection.distance).simd_gt(projection.distance * NEAR);
        }
        let (exists, progress) = (exists.to_bitmask() as u8, age / lifetime);
        Self { exists, age, progress, behind, x, y, scale, depth, motion }
    }

    #[inline(always)]
    pub fn size(&self, source: &Source<S>, view: &EmitterView, group: usize) -> Wide<S> {
        let size = source.get(column::SIZE, group) * self.scale * view.system.pose.zoom;
        let Some(track) = &view.compiled.size else { return size };
        let [factor] = source.curve(group, track, self.progress);
        size * factor
    }

    /// A bit for each that exists, has a `size`, and is within `reach` of the view.
    #[inline(always)]
    pub fn visible(&self, view: &EmitterView, size: Wide<S>, reach: Wide<S>) -> u8 {
        let (middle, half) = (view.system.middle, view.system.half_size);
        let in_view = ((self.x - middle.x).abs() - half.x).simd_lt(reach)
            & ((self.y - middle.y).abs() - half.y).simd_lt(reach);
        (in_view & size.simd_ge(0.0)).to_bitmask() as u8 & self.exists
    }

    /// The way that each faces before its rotation, and the length of its streak.
    #[inline(always)]
    pub fn heading(&self, source: &Source<S>, view: &EmitterView) -> ([Wide<S>; 2], Wide<S>) {
        let facing = view.local.map_or(Vec2::X, |pose| pose.axes[0] / pose.scale.x.abs());
        let still = [source.splat(facing.x), source.splat(facing.y)];
        if !view.compiled.follows_velocity() {
            return (still, source.splat(0.0));
        }
        let mut motion = self.motion;
        if let Some(pose) = &view.local {
            motion = motion.transformed(pose);
        }
        let (mut x, mut y) = (motion.x, motion.y);
        if let Some(projection) = &view.system.projection {
            let (seen, target) =
                (through(projection, source.simd, motion), view.system.pose.position);
            let receding = seen.z / projection.distance;
            x = (seen.x - (self.x - target.x) * receding) * self.scale;
            y = (seen.y - (self.y - target.y) * receding) * self.scale;
        }
        let speed = (x * x + y * y).sqrt();
        let moving = speed.simd_gt(1e-6);
        // A streak never reaches back past where the particle was born.
        let streak = speed * smaller(self.age, source.splat(view.compiled.emitter.stretch));
        ([moving.select(x / speed, still[0]), moving.select(y / speed, still[1])], streak)
    }
}

/// Vectors in the camera's own axes.
#[inline(always)]
fn through<S: Simd>(projection: &Projection, simd: S, vector: Wide3<S>) -> Wide3<S> {
    let [right, down, forward] = projection.axes;
    Wide3 {
        x: vector.dot(Wide3::splat(simd, right)),
        y: vector.dot(Wide3::splat(simd, down)),
        z: vector.dot(Wide3::splat(simd, forward)),
    }
}

/// What [`CompiledEmitter::color_at`](crate::effect::CompiledEmitter::color_at) gives, channel by channel.
#[inline(always)]
pub(super) fn color<S: Simd>(
    source: &Source<S>,
    view: &EmitterView,
    group: usize,
    age: Wide<S>,
    progress: Wide<S>,
) -> [Wide<S>; 4] {
    let (compiled, one) = (view.compiled, source.splat(1.0));
    let bytes: i32x8<S> = source.get(column::COLOR, group).bitcast();
    let mut color = [one; 4];
    if let Some(track) = &compiled.color {
        color = source.curve(group, track, progress);
    }
    for (shift, channel) in [0, 8, 16, 24].into_iter().zip(&mut color) {
        *channel *= ((bytes >> shift) & 0xff).to_float::<Wide<S>>() * (1.0 / 255.0);
    }
    if let Some(track) = &compiled.alpha {
        let [factor] = source.curve(group, track, progress);
        color[3] *= factor;
    }
    let (mut fade, left) = (one, source.get(column::LIFETIME, group) - age);
    for (seconds, length) in [(age, compiled.emitter.fade_in), (left, compiled.emitter.fade_out)] {
        if length > 0.0 {
            fade = smaller(seconds / length, fade);
        }
    }
    color[3] *= fade;
    color
}
