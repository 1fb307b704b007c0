//! A position with a rotation.

use emberloop_core::{Lerp, StateHash, Transform, Vec2, math};

/// Where something is and how it is turned. Blending two poses turns the short way round.
#[derive(Clone, Copy, Debug, Default, PartialEq, StateHash)]
pub struct Pose {
    /// In pixels.
    pub position: Vec2,
    /// In radians, clockwise.
    pub rotation: f32,
}

impl Pose {
    /// The pose at `position`, turned clockwise by `rotation` radians.
    pub fn new(position: impl Into<Vec2>, rotation: f32) -> Self {
        Self { position: position.into(), rotation }
    }

    /// The transform from the thing's own coordinates to those around it.
    #[inline]
    pub fn transform(self) -> Transform {
        let (sin, cos) =
            if self.rotation == 0.0 { (0.0, 1.0) } else { math::sin_cos(self.rotation) };
        Transform::new(cos, sin, -sin, cos, self.position.x, self.position.y)
    }
}

impl Lerp for Pose {
    #[inline]
    fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            position: Lerp::lerp(self.position, other.position, t),
            rotation: self.rotation + short_turn(self.rotation, other.rotation) * t,
        }
    }
}

/// The smallest turn that takes the direction `from` to `to`.
#[inline]
pub fn short_turn(from: f32, to: f32) -> f32 {
    let turn = to - from;
    if turn.abs() <= math::PI { turn } else { math::wrap_angle(turn) }
}
