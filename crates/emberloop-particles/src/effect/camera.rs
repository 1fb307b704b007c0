//! The view of a 3D effect.

use crate::check::{Checked, Within, limits};
use emberloop_core::{Lerp, math};

/// A perspective camera that looks at the system's position. An effect that has one is 3D.
///
/// Particles at the system's own depth keep their size; nearer ones grow. They always face the
/// camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera3d {
    /// How far away it is, in pixels. Nearer gives stronger perspective; 600 looks natural.
    pub distance: f32,
    /// How far it has circled to the right, in radians.
    pub yaw: f32,
    /// How far it has risen to look down, in radians.
    pub pitch: f32,
}

impl Camera3d {
    /// A camera that looks straight into the screen from `distance` pixels away.
    pub fn new(distance: f32) -> Self {
        Self { distance, yaw: 0.0, pitch: 0.0 }
    }

    /// Circles it to the right by `angle` radians.
    #[must_use]
    pub fn yaw(mut self, angle: f32) -> Self {
        self.yaw = angle;
        self
    }

    /// Raises it by `angle` radians, to look down.
    #[must_use]
    pub fn pitch(mut self, angle: f32) -> Self {
        self.pitch = angle;
        self
    }

    pub(crate) fn check(&self) -> Checked {
        limits::EXTENT.check(self.distance).within("distance")?;
        limits::ANGLE.angles(self.yaw).within("yaw")?;
        limits::ANGLE.angles(self.pitch).within("pitch")
    }
}

/// Angles go the short way round.
impl Lerp for Camera3d {
    fn lerp(self, other: Self, t: f32) -> Self {
        let turn = |from: f32, to: f32| from + math::wrap_angle(to - from) * t;
        Self {
            distance: Lerp::lerp(self.distance, other.distance, t),
            yaw: turn(self.yaw, other.yaw),
            pitch: turn(self.pitch, other.pitch),
        }
    }
}
