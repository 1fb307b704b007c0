//! 2D affine transforms.

use crate::{Rect, StateHash, Vec2, math};
use std::ops::Mul;

/// A 2D affine transform, with the six numbers that Canvas uses.
///
/// It takes (x, y) to (a·x + c·y + e, b·x + d·y + f). In `outer * inner`, `inner` acts first.
///
/// ```
/// # use emberloop_core::*;
/// let placed = Transform::translation((10.0, 0.0)) * Transform::scale((2.0, 2.0));
/// assert_eq!(placed.apply((1.0, 1.0)), vec2(12.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub struct Transform {
    /// How far x moves for each unit of x.
    pub a: f32,
    /// How far y moves for each unit of x.
    pub b: f32,
    /// How far x moves for each unit of y.
    pub c: f32,
    /// How far y moves for each unit of y.
    pub d: f32,
    /// Where the origin goes in x, in pixels.
    pub e: f32,
    /// Where the origin goes in y, in pixels.
    pub f: f32,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self::new(1.0, 0.0, 0.0, 1.0, 0.0, 0.0);

    /// The transform with these coefficients.
    #[inline]
    pub const fn new(a: f32, b: f32, c: f32, d: f32, e: f32, f: f32) -> Self {
        Self { a, b, c, d, e, f }
    }

    /// A move by `offset` pixels.
    #[inline]
    pub fn translation(offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        Self::new(1.0, 0.0, 0.0, 1.0, offset.x, offset.y)
    }

    /// A clockwise turn about the origin by `angle` radians.
    #[inline]
    pub fn rotation(angle: f32) -> Self {
        let (sin, cos) = math::sin_cos(angle);
        Self::new(cos, sin, -sin, cos, 0.0, 0.0)
    }

    /// A stretch from the origin, by one factor for each axis.
    #[inline]
    pub fn scale(factors: impl Into<Vec2>) -> Self {
        let factors = factors.into();
        Self::new(factors.x, 0.0, 0.0, factors.y, 0.0, 0.0)
    }

    /// Where `point` goes.
    #[inline]
    pub fn apply(self, point: impl Into<Vec2>) -> Vec2 {
        self.apply_to_vector(point) + Vec2::new(self.e, self.f)
    }

    /// What a direction or velocity becomes: it turns and stretches but does not move.
    #[inline]
    pub fn apply_to_vector(self, vector: impl Into<Vec2>) -> Vec2 {
        let Vec2 { x, y } = vector.into();
        Vec2::new(self.a * x + self.c * y, self.b * x + self.d * y)
    }

    /// The smallest axis-aligned rectangle that holds `rect` once it is transformed.
    pub fn apply_to_rect(self, rect: Rect) -> Rect {
        let across = self.apply_to_vector((rect.width, 0.0)).abs();
        let down = self.apply_to_vector((0.0, rect.height)).abs();
        Rect::from_center(self.apply(rect.center()), across + down)
    }

    /// The transform that undoes this one, or `None` if this one flattens the plane.
    pub fn inverse(self) -> Option<Self> {
        let Self { a, b, c, d, e, f } = self;
        let k = 1.0 / (a * d - b * c);
        let inverse =
            Self::new(d * k, -b * k, -c * k, a * k, (c * f - d * e) * k, (b * e - a * f) * k);
        inverse.to_array().iter().all(|value| value.is_finite()).then_some(inverse)
    }

    /// The coefficients from `a` to `f`.
    #[inline]
    pub const fn to_array(self) -> [f32; 6] {
        [self.a, self.b, self.c, self.d, self.e, self.f]
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, inner: Self) -> Self {
        let x_axis = self.apply_to_vector((inner.a, inner.b));
        let y_axis = self.apply_to_vector((inner.c, inner.d));
        let origin = self.apply((inner.e, inner.f));
        Self::new(x_axis.x, x_axis.y, y_axis.x, y_axis.y, origin.x, origin.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_inverse_undoes_it() {
        let transform = Transform::new(2.0, 0.5, -1.0, 3.0, 7.0, -4.0);
        let back = transform.inverse().unwrap().apply(transform.apply((5.0, 6.0)));
        assert!(back.distance(Vec2::new(5.0, 6.0)) < 1e-4);
    }

    #[test]
    fn a_flat_transform_has_no_inverse() {
        assert_eq!(Transform::scale((0.0, 1.0)).inverse(), None);
    }
}
