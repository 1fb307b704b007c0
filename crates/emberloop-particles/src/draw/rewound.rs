//! Where particles are and how they look in one frame, eight at a time.

use super::view::{Lens, NEAR, View};
use crate::sim::{Block, LANES, Lanes, column};
use crate::wide::{Columns, Wide, Wide3, larger, smaller};
use emberloop_core::Vec2;
use fearless_simd::prelude::*;
use fearless_simd::{Simd, i32x8};

pub(super) type Source<'a, S> = Columns<S, &'a [Lanes]>;

/// A bit for each lane of a group that holds a particle.
#[inline(always)]
pub(super) fn present(block: &Block, group: usize) -> u8 {
    u8::MAX >> LANES.saturating_sub(block.len - group * LANES)
}

/// Eight particles wound back to the frame's moment, on the canvas.
#[derive(Clone, Copy)]
pub(super) struct Rewound<S: Simd> {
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

impl<S: Simd> Rewound<S> {
    #[inline(always)]
    pub fn new(source: &Source<S>, view: &View, group: usize) -> Self {
        let (stage, zero) = (view.stage, source.splat(0.0));
        let (stored_age, lifetime) =
            (source.get(column::AGE, group), source.get(column::LIFETIME, group));
        let age = stored_age - stage.back;
        let mut exists = age.simd_ge(0.0) & age.simd_lt(lifetime);
        let since_death = larger(stored_age - lifetime, zero);
        let behind = stage.back - since_death;

        let stored = source.vector(column::POSITION, group);
        let motion = match view.layout.previous {
            None => source.vector(view.layout.velocity, group),
            Some(previous) => {
                let seconds = smaller(stored_age, source.splat(stage.dt)) - since_death;
                (stored - source.vector(previous, group)) * (1.0 / (seconds + 1e-9))
            }
        };
        let mut place = stored - motion * behind;
        if let Some(pose) = &view.local {
            place = place.turned(pose) + Wide3::splat(source.simd, pose.position);
        }
        let (mut x, mut y, mut scale, mut depth) = (place.x, place.y, source.splat(1.0), zero);
        if let Some(lens) = &stage.lens {
            let target = stage.pose.position;
            let seen = through(lens, source.simd, place - Wide3::splat(source.simd, target));
            (depth, scale) = (seen.z, lens.distance / (seen.z + lens.distance));
            (x, y) = (seen.x * scale + target.x, seen.y * scale + target.y);
            exists &= (depth + lens.distance).simd_gt(lens.distance * NEAR);
        }
        let (exists, progress) = (exists.to_bitmask() as u8, age / lifetime);
        Self { exists, age, progress, behind, x, y, scale, depth, motion }
    }

    #[inline(always)]
    pub fn size(&self, source: &Source<S>, view: &View, group: usize) -> Wide<S> {
        let size = source.get(column::SIZE, group) * self.scale * view.stage.pose.zoom;
        let Some(track) = &view.recipe.size else { return size };
        let [factor] = source.curve(group, track, self.progress);
        size * factor
    }

    /// A bit for each that exists, has a `size`, and is within `reach` of the view.
    #[inline(always)]
    pub fn visible(&self, view: &View, size: Wide<S>, reach: Wide<S>) -> u8 {
        let (middle, half) = (view.stage.middle, view.stage.half_size);
        let in_view = ((self.x - middle.x).abs() - half.x).simd_lt(reach)
            & ((self.y - middle.y).abs() - half.y).simd_lt(reach);
        (in_view & size.simd_ge(0.0)).to_bitmask() as u8 & self.exists
    }

    /// The way that each faces before its rotation, and the length of its streak.
    #[inline(always)]
    pub fn heading(&self, source: &Source<S>, view: &View) -> ([Wide<S>; 2], Wide<S>) {
        let facing = view.local.map_or(Vec2::X, |pose| pose.axes[0] / pose.scale.x.abs());
        let still = [source.splat(facing.x), source.splat(facing.y)];
        if !view.recipe.follows_velocity() {
            return (still, source.splat(0.0));
        }
        let mut motion = self.motion;
        if let Some(pose) = &view.local {
            motion = motion.turned(pose);
        }
        let (mut x, mut y) = (motion.x, motion.y);
        if let Some(lens) = &view.stage.lens {
            let (seen, target) = (through(lens, source.simd, motion), view.stage.pose.position);
            let receding = seen.z / lens.distance;
            x = (seen.x - (self.x - target.x) * receding) * self.scale;
            y = (seen.y - (self.y - target.y) * receding) * self.scale;
        }
        let speed = (x * x + y * y).sqrt();
        let moving = speed.simd_gt(1e-6);
        // A streak never reaches back past where the particle was born.
        let streak = speed * smaller(self.age, source.splat(view.recipe.emitter.stretch));
        ([moving.select(x / speed, still[0]), moving.select(y / speed, still[1])], streak)
    }
}

/// Vectors in the camera's own axes.
#[inline(always)]
fn through<S: Simd>(lens: &Lens, simd: S, vector: Wide3<S>) -> Wide3<S> {
    let [right, down, forward] = lens.axes;
    Wide3 {
        x: vector.dot(Wide3::splat(simd, right)),
        y: vector.dot(Wide3::splat(simd, down)),
        z: vector.dot(Wide3::splat(simd, forward)),
    }
}

/// What [`Recipe::color_at`](crate::effect::Recipe::color_at) gives, channel by channel.
#[inline(always)]
pub(super) fn color<S: Simd>(
    source: &Source<S>,
    view: &View,
    group: usize,
    age: Wide<S>,
    progress: Wide<S>,
) -> [Wide<S>; 4] {
    let (recipe, one) = (view.recipe, source.splat(1.0));
    let bytes: i32x8<S> = source.get(column::COLOR, group).bitcast();
    let mut color = [one; 4];
    if let Some(track) = &recipe.color {
        color = source.curve(group, track, progress);
    }
    for (shift, channel) in [0, 8, 16, 24].into_iter().zip(&mut color) {
        *channel *= ((bytes >> shift) & 0xff).to_float::<Wide<S>>() * (1.0 / 255.0);
    }
    if let Some(track) = &recipe.alpha {
        let [factor] = source.curve(group, track, progress);
        color[3] *= factor;
    }
    let (mut fade, left) = (one, source.get(column::LIFETIME, group) - age);
    for (seconds, length) in [(age, recipe.emitter.fade_in), (left, recipe.emitter.fade_out)] {
        if length > 0.0 {
            fade = smaller(seconds / length, fade);
        }
    }
    color[3] *= fade;
    color
}
