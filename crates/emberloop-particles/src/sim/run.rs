//! Births that have been asked for.

use crate::pose::Pose;
use emberloop_core::{StateHash, Vec3};

/// Births evenly spaced in time.
#[derive(Clone, Copy, Debug, Default, StateHash)]
pub(crate) struct Run {
    pub count: u32,
    /// When the first is born, and the gap to each next one, as fractions of the tick.
    pub first: f32,
    pub gap: f32,
    /// The radians between neighbours' directions.
    pub spacing: f32,
    /// What they are born from, if not the system.
    pub parent: Option<Parent>,
}

/// A place of birth in the world's coordinates.
#[derive(Clone, Copy, Debug, StateHash)]
pub(crate) struct Parent {
    pub pose: Pose,
    /// How far it moves between one birth and the next.
    pub stride: Vec3,
    pub velocity: Vec3,
    pub tint: [f32; 3],
}

impl Parent {
    pub fn still(pose: Pose) -> Self {
        Self { pose, stride: Vec3::ZERO, velocity: Vec3::ZERO, tint: [1.0; 3] }
    }
}

/// Births for the target of one of the emitter's sub-emitters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub sub_emitter: usize,
    pub run: Run,
}

/// A count cut down by the quality factor. It rounds up, so a lone rocket still flies.
pub(crate) fn thin(count: u32, quality: f32) -> u32 {
    if quality >= 1.0 { count } else { (count as f32 * quality).ceil() as u32 }
}
