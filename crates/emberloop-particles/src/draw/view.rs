//! What a frame sees of a system.

use crate::effect::{Camera3d, CompiledEmitter, Space};
use crate::pose::Pose;
use crate::sim::{Block, Layout, Store};
use emberloop_core::{Vec2, Vec3};

/// A particle nearer than this share of the camera's distance is left out, before it fills the view.
pub(super) const NEAR: f32 = 0.1;

/// What is the same for a whole system in one frame.
pub(crate) struct SystemView {
    /// The seconds from the frame to the end of the latest tick.
    pub back: f32,
    pub dt: f32,
    /// The system's clock at the frame.
    pub time: f64,
    pub pose: Pose,
    pub projection: Option<Projection>,
    pub middle: Vec2,
    /// With a pixel to spare for antialiasing.
    pub half_size: Vec2,
}

pub(crate) struct Projection {
    /// The camera's right, down and forward.
    pub axes: [Vec3; 3],
    pub distance: f32,
}

impl Projection {
    pub fn new(camera: Camera3d) -> Self {
        let (yaw, pitch) = (Vec2::from_angle(camera.yaw), Vec2::from_angle(camera.pitch));
        let (right, level) = (Vec3::new(yaw.x, 0.0, yaw.y), Vec3::new(-yaw.y, 0.0, yaw.x));
        let (down, forward) =
            (Vec3::Y * pitch.x - level * pitch.y, Vec3::Y * pitch.y + level * pitch.x);
        Self { axes: [right, down, forward], distance: camera.distance }
    }
}

/// One emitter in one frame.
pub(crate) struct EmitterView<'a> {
    pub store: &'a Store,
    pub compiled: &'a CompiledEmitter,
    pub blocks: &'a [Block],
    pub layout: Layout,
    pub system: &'a SystemView,
    /// The way from local space to the world, if the particles need it.
    pub local: Option<Pose>,
}

impl<'a> EmitterView<'a> {
    pub fn new(store: &'a Store, system: &'a SystemView) -> Self {
        let (compiled, blocks, layout) = (&*store.compiled, &store.blocks[..], store.layout);
        let local = (compiled.emitter.space == Space::Local).then_some(system.pose);
        Self { store, compiled, blocks, layout, system, local }
    }

    /// -1 if the particles are mirrored with their local space, and otherwise 1.
    #[inline(always)]
    pub fn handedness(&self) -> f32 {
        self.local.map_or(1.0, |pose| pose.handedness())
    }

    /// A point of the particles' space on the canvas, with its magnification.
    pub fn project(&self, place: Vec3) -> Option<(Vec2, f32)> {
        let world = self.local.map_or(place, |pose| pose.transform_point(place));
        let Some(Projection { axes, distance }) = &self.system.projection else {
            return Some((world.truncate(), 1.0));
        };
        let target = self.system.pose.position;
        let [x, y, depth] = axes.map(|axis| axis.dot(world - target));
        let (away, scale) = (distance + depth, distance / (distance + depth));
        (away > distance * NEAR).then(|| (target.truncate() + Vec2::new(x, y) * scale, scale))
    }

    /// Whether anything within `reach` of `position` could be seen. It is false for a NaN.
    #[inline(always)]
    pub fn shows(&self, position: Vec2, reach: f32) -> bool {
        let outside = (position - self.system.middle).abs() - self.system.half_size;
        outside.x < reach && outside.y < reach
    }
}
