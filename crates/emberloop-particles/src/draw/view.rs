//! Where each particle is in one frame.

use crate::effect::{Moment, Recipe, Space};
use crate::sim::{Block, Layout, Pose, Span, column};
use crate::system::{ParticleSystem, RunningEmitter};
use emberloop_core::{Color, Frame, Lerp, Rect, Vec2, Vec3};

/// A particle nearer than this share of the camera's distance is left out, before it fills the view.
const NEAR: f32 = 0.1;

/// What is the same for a whole system in one frame.
pub(super) struct Stage {
    /// The seconds from the frame to the end of the latest tick.
    pub back: f32,
    dt: f32,
    /// The system's clock at the frame.
    pub time: f64,
    pose: Pose,
    lens: Option<Lens>,
    middle: Vec2,
    half_size: Vec2,
}

struct Lens {
    /// The camera's right, down and forward.
    axes: [Vec3; 3],
    distance: f32,
}

impl Stage {
    pub fn new(system: &ParticleSystem, frame: &Frame, visible: Rect) -> Self {
        let latest = &system.latest;
        // A system that the latest tick left alone is paused, and is drawn still.
        let running = latest.tick == Some(frame.tick);
        let alpha = if running { frame.alpha } else { 1.0 };
        let moving = latest.cameras.filter(|_| running).map(|(from, to)| from.lerp(to, alpha));
        let lens = moving.or(system.camera).map(|camera| {
            let (yaw, pitch) = (Vec2::from_angle(camera.yaw), Vec2::from_angle(camera.pitch));
            let (right, level) = (Vec3::new(yaw.x, 0.0, yaw.y), Vec3::new(-yaw.y, 0.0, yaw.x));
            let (down, forward) =
                (Vec3::Y * pitch.x - level * pitch.y, Vec3::Y * pitch.y + level * pitch.x);
            Lens { axes: [right, down, forward], distance: camera.distance }
        });
        let back = (1.0 - alpha) * latest.dt;
        Self {
            back,
            dt: latest.dt,
            time: system.time - f64::from(back),
            pose: latest.from.toward(&latest.to, alpha),
            lens,
            middle: visible.center(),
            half_size: visible.size() * 0.5,
        }
    }
}

/// One emitter in one frame.
pub(super) struct View<'a> {
    pub running: &'a RunningEmitter,
    pub recipe: &'a Recipe,
    pub blocks: &'a [Block],
    pub layout: Layout,
    pub stage: &'a Stage,
    /// The way from local space to the world, if the particles need it.
    pub local: Option<Pose>,
}

/// One particle in one frame.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub block: &'a Block,
    pub index: usize,
    pub moment: Moment,
    /// The seconds from the frame to the particle's stored state.
    pub behind: f32,
    /// Where it is and how it is moving, in its own space.
    pub place: Vec3,
    pub motion: Vec3,
    /// On the canvas.
    pub position: Vec2,
    pub scale: f32,
    pub depth: f32,
}

impl<'a> View<'a> {
    pub fn new(running: &'a RunningEmitter, stage: &'a Stage) -> Self {
        let (recipe, blocks, layout) = (&*running.recipe, &running.blocks[..], running.layout);
        let local = (recipe.emitter.space == Space::Local).then_some(stage.pose);
        Self { running, recipe, blocks, layout, stage, local }
    }

    /// Every particle that exists at the frame's moment.
    #[inline]
    pub fn all(&self) -> impl Iterator<Item = Seen<'a>> {
        self.blocks
            .iter()
            .flat_map(move |block| (0..block.len).filter_map(move |i| self.see(block, i)))
    }

    #[inline(always)]
    pub fn see(&self, block: &'a Block, index: usize) -> Option<Seen<'a>> {
        let (stored_age, lifetime) =
            (block.get(column::AGE, index), block.get(column::LIFETIME, index));
        let age = stored_age - self.stage.back;
        if !(age >= 0.0 && age < lifetime) {
            return None;
        }
        let behind = if stored_age < lifetime { self.stage.back } else { lifetime - age };
        let stored = block.vector(&self.layout, column::POSITION, index);
        let motion = match self.layout.previous {
            None => block.vector(&self.layout, self.layout.velocity, index),
            Some(previous) => {
                let seconds = Span::of(block, index, self.stage.dt).seconds;
                (stored - block.vector(&self.layout, previous, index)) / (seconds + 1e-9)
            }
        };
        let place = stored - motion * behind;
        let (position, scale, depth) = self.project(place)?;
        let moment = Moment {
            age,
            lifetime,
            progress: age / lifetime,
            seed: block.bits(column::SEED, index),
        };
        Some(Seen { block, index, moment, behind, place, motion, position, scale, depth })
    }

    /// A point of the particles' space on the canvas, with its magnification and depth.
    #[inline(always)]
    pub fn project(&self, place: Vec3) -> Option<(Vec2, f32, f32)> {
        let world = match &self.local {
            Some(pose) => pose.place(place),
            None => place,
        };
        let Some(Lens { axes, distance }) = &self.stage.lens else {
            return Some((world.truncate(), 1.0, 0.0));
        };
        let target = self.stage.pose.position;
        let [x, y, depth] = axes.map(|axis| axis.dot(world - target));
        let scale = distance / (distance + depth);
        (distance + depth > distance * NEAR)
            .then(|| (target.truncate() + Vec2::new(x, y) * scale, scale, depth))
    }

    /// A particle's velocity on the canvas.
    #[inline]
    pub fn velocity(&self, seen: &Seen) -> Vec2 {
        let world = self.local.map_or(seen.motion, |pose| pose.turn(seen.motion));
        let Some(Lens { axes, distance }) = &self.stage.lens else { return world.truncate() };
        let [x, y, away] = axes.map(|axis| axis.dot(world));
        let from_target = seen.position - self.stage.pose.position.truncate();
        (Vec2::new(x, y) - from_target * (away / distance)) * seen.scale
    }

    /// Whether anything within `reach` of `position` could be seen. It is false for a NaN.
    #[inline(always)]
    pub fn shows(&self, position: Vec2, reach: f32) -> bool {
        let outside = (position - self.stage.middle).abs() - self.stage.half_size;
        // The extra pixel is for antialiasing.
        outside.x < reach + 1.0 && outside.y < reach + 1.0
    }

    #[inline(always)]
    pub fn size(&self, seen: &Seen) -> f32 {
        self.recipe.size_at(seen.block.get(column::SIZE, seen.index), seen.moment) * seen.scale
    }

    #[inline(always)]
    pub fn color(&self, seen: &Seen) -> Color {
        self.recipe.color_at(seen.block.color(seen.index), seen.moment)
    }
}
