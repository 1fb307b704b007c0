//! What a frame sees of a system.

use crate::effect::{Recipe, Space};
use crate::sim::{Block, Layout, Pose};
use crate::system::{ParticleSystem, RunningEmitter};
use emberloop_core::{Frame, Lerp, Rect, Vec2, Vec3};

/// A particle nearer than this share of the camera's distance is left out, before it fills the view.
pub(super) const NEAR: f32 = 0.1;

/// What is the same for a whole system in one frame.
pub(crate) struct Stage {
    /// The seconds from the frame to the end of the latest tick.
    pub back: f32,
    pub dt: f32,
    /// The system's clock at the frame.
    pub time: f64,
    pub pose: Pose,
    pub lens: Option<Lens>,
    pub middle: Vec2,
    /// With a pixel to spare for antialiasing.
    pub half_size: Vec2,
}

pub(crate) struct Lens {
    /// The camera's right, down and forward.
    pub axes: [Vec3; 3],
    pub distance: f32,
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
            half_size: visible.size() * 0.5 + 1.0,
        }
    }
}

/// One emitter in one frame.
pub(crate) struct View<'a> {
    pub running: &'a RunningEmitter,
    pub recipe: &'a Recipe,
    pub blocks: &'a [Block],
    pub layout: Layout,
    pub stage: &'a Stage,
    /// The way from local space to the world, if the particles need it.
    pub local: Option<Pose>,
}

impl<'a> View<'a> {
    pub fn new(running: &'a RunningEmitter, stage: &'a Stage) -> Self {
        let (recipe, blocks, layout) = (&*running.recipe, &running.blocks[..], running.layout);
        let local = (recipe.emitter.space == Space::Local).then_some(stage.pose);
        Self { running, recipe, blocks, layout, stage, local }
    }

    /// -1 if the particles are mirrored with their local space, and otherwise 1.
    #[inline(always)]
    pub fn handedness(&self) -> f32 {
        self.local.map_or(1.0, |pose| pose.handedness())
    }

    /// A point of the particles' space on the canvas, with its magnification.
    pub fn project(&self, place: Vec3) -> Option<(Vec2, f32)> {
        let world = self.local.map_or(place, |pose| pose.place(place));
        let Some(Lens { axes, distance }) = &self.stage.lens else {
            return Some((world.truncate(), 1.0));
        };
        let target = self.stage.pose.position;
        let [x, y, depth] = axes.map(|axis| axis.dot(world - target));
        let (away, scale) = (distance + depth, distance / (distance + depth));
        (away > distance * NEAR).then(|| (target.truncate() + Vec2::new(x, y) * scale, scale))
    }

    /// Whether anything within `reach` of `position` could be seen. It is false for a NaN.
    #[inline(always)]
    pub fn shows(&self, position: Vec2, reach: f32) -> bool {
        let outside = (position - self.stage.middle).abs() - self.stage.half_size;
        outside.x < reach && outside.y < reach
    }
}
