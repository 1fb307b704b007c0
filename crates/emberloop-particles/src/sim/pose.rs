//! Where a system is, and the change between its coordinates and the world's.

use emberloop_core::{Lerp, StateHash, Vec2, Vec3, math};

/// A position, and a turn about the z axis.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub(crate) struct Pose {
    pub position: Vec3,
    pub angle: f32,
    /// The cosine and sine of the angle.
    pub facing: Vec2,
}

impl Pose {
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, angle: 0.0, facing: Vec2::X };

    pub fn new(position: Vec3, angle: f32) -> Self {
        let facing = if angle == 0.0 { Vec2::X } else { Vec2::from_angle(angle) };
        Self { position, angle, facing }
    }

    #[inline]
    pub fn turn(&self, vector: Vec3) -> Vec3 {
        self.facing.rotate(vector.truncate()).extend(vector.z)
    }

    #[inline]
    pub fn place(&self, point: Vec3) -> Vec3 {
        self.position + self.turn(point)
    }

    pub fn inverse(&self) -> Self {
        let facing = Vec2::new(self.facing.x, -self.facing.y);
        let back = Self { position: Vec3::ZERO, angle: -self.angle, facing };
        Self { position: -back.turn(self.position), ..back }
    }

    /// The pose a fraction `t` of the way to `other`, turning the short way round.
    #[inline]
    pub fn toward(&self, other: &Self, t: f32) -> Self {
        let position = Lerp::lerp(self.position, other.position, t);
        if self.angle == other.angle || t >= 1.0 {
            return Self { position, ..*other };
        }
        Self::new(position, self.angle + math::wrap_angle(other.angle - self.angle) * t)
    }
}
