//! Where a system is, and the change between its coordinates and the world's.

use emberloop_core::{Lerp, StateHash, StateHasher, Vec2, Vec3, math};

/// A scale, then a turn about the z axis, then a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pose {
    pub position: Vec3,
    pub angle: f32,
    /// Neither factor is 0. A negative one mirrors.
    pub scale: Vec2,
    /// What become of a step across and a step down.
    pub axes: [Vec2; 2],
    /// What lengths with no direction, and depths, are multiplied by.
    pub zoom: f32,
}

impl Pose {
    pub const IDENTITY: Self = Self {
        position: Vec3::ZERO,
        angle: 0.0,
        scale: Vec2::ONE,
        axes: [Vec2::X, Vec2::Y],
        zoom: 1.0,
    };
    /// Stands for a scale of 0, which would have no inverse.
    pub const LEAST_SCALE: f32 = 1e-4;

    pub fn new(position: Vec3, angle: f32, scale: Vec2) -> Self {
        let facing = if angle == 0.0 { Vec2::X } else { Vec2::from_angle(angle) };
        Self::facing(position, angle, facing, scale)
    }

    /// `facing` is the cosine and sine of `angle`.
    pub fn facing(position: Vec3, angle: f32, facing: Vec2, scale: Vec2) -> Self {
        let axes = [facing * scale.x, facing.perp() * scale.y];
        Self { position, angle, scale, axes, zoom: scale.element_product().abs().sqrt() }
    }

    /// -1 if it swaps clockwise and anticlockwise, and otherwise 1.
    #[inline]
    pub fn handedness(&self) -> f32 {
        self.scale.element_product().signum()
    }

    /// The angle of its own +x.
    #[inline]
    pub fn heading(&self) -> f32 {
        if self.scale.x < 0.0 { self.angle + math::PI } else { self.angle }
    }

    /// Whether it is scaled to nothing.
    pub fn is_flat(&self) -> bool {
        self.scale.abs().min_element() <= Self::LEAST_SCALE
    }

    #[inline]
    pub fn transform_vector2(&self, vector: Vec2) -> Vec2 {
        self.axes[0] * vector.x + self.axes[1] * vector.y
    }

    #[inline]
    pub fn transform_vector(&self, vector: Vec3) -> Vec3 {
        self.transform_vector2(vector.truncate()).extend(vector.z * self.zoom)
    }

    /// A direction of length 1, once it has been placed.
    #[inline]
    pub fn transform_direction(&self, direction: Vec3) -> Vec3 {
        let turned = self.transform_vector(direction);
        if self.scale == Vec2::ONE { turned } else { turned.normalize_or(direction) }
    }

    /// The unit normal of a surface, once that has been placed.
    #[inline]
    pub fn transform_normal(&self, normal: Vec2) -> Vec2 {
        let tangent = self.transform_direction(normal.perp().extend(0.0)).truncate();
        tangent.perp() * -self.handedness()
    }

    #[inline]
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.position + self.transform_vector(point)
    }

    /// Only for placing things: under an uneven scale, its angle and scale do not give its axes.
    pub fn inverse(&self) -> Self {
        let [x, y] = [0, 1].map(|axis| self.axes[axis] / (self.scale[axis] * self.scale[axis]));
        let back = Self {
            position: Vec3::ZERO,
            angle: -self.angle * self.handedness(),
            scale: self.scale.recip(),
            axes: [Vec2::new(x.x, y.x), Vec2::new(x.y, y.y)],
            zoom: self.zoom.recip(),
        };
        Self { position: -back.transform_vector(self.position), ..back }
    }

    /// This pose in the coordinates of `frame`.
    pub fn within(&self, frame: &Self) -> Self {
        let angle = (self.angle - frame.angle) * frame.handedness();
        Self::new(frame.inverse().transform_point(self.position), angle, self.scale / frame.scale)
    }

    /// The scale to move to `other` from. Facing the other way is a flip, not a squash through
    /// nothing.
    #[inline]
    pub fn scale_before(&self, other: &Self) -> Vec2 {
        self.scale.copysign(other.scale)
    }

    /// The pose a fraction `t` of the way to `other`, turning the short way round.
    #[inline]
    pub fn toward(&self, other: &Self, t: f32) -> Self {
        let position = Lerp::lerp(self.position, other.position, t);
        if (self.angle, self.scale) == (other.angle, other.scale) || t >= 1.0 {
            return Self { position, ..*other };
        }
        let scale = Lerp::lerp(self.scale_before(other), other.scale, t);
        Self::new(position, self.angle + math::wrap_angle(other.angle - self.angle) * t, scale)
    }
}

/// Without a scale it gives the hash that stored replays have.
impl StateHash for Pose {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.position, self.angle, self.axes[0]));
        if self.scale != Vec2::ONE {
            hasher.add(&self.scale);
        }
    }
}
