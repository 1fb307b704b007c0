//! Points that may have a depth.

use emberloop_core::{Vec2, Vec3};

/// A point or vector with two or three parts: `(x, y)`, `(x, y, z)`, a `Vec2` or a `Vec3`.
///
/// z points into the screen, and counts only in an effect with a [`Camera3d`](crate::Camera3d).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Xyz(pub(crate) Vec3);

impl From<Vec3> for Xyz {
    fn from(point: Vec3) -> Self {
        Self(point)
    }
}

impl From<Vec2> for Xyz {
    fn from(point: Vec2) -> Self {
        Self(point.extend(0.0))
    }
}

impl From<(f32, f32)> for Xyz {
    fn from((x, y): (f32, f32)) -> Self {
        Self(Vec3::new(x, y, 0.0))
    }
}

impl From<(f32, f32, f32)> for Xyz {
    fn from(point: (f32, f32, f32)) -> Self {
        Self(point.into())
    }
}
