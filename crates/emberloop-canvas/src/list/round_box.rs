//! The one shape that stands for circles, rings, round lines, rounded rectangles and their shadows.

use super::{DiscInstance, Instance, QuadInstance};
use bytemuck::{Pod, Zeroable};
use emberloop_core::Vec2;

/// A rectangle with rounded corners, filled or only its border, sharp or blurred.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct RoundBox {
    /// Its centre.
    pub center: Vec2,
    /// The unit vector that its width lies along.
    pub axis: Vec2,
    /// Half its width and height.
    pub half: Vec2,
    /// The radius of its corners, which is at most either half.
    pub radius: f32,
    /// How far in from its edge it is painted, or 0 if all of it is.
    pub border: f32,
    /// The standard deviation of its blur. It is 0, or what [`can_blur`](Self::can_blur) allows.
    pub blur: f32,
    /// Its colour.
    pub color: u32,
}

impl RoundBox {
    /// The same circle.
    #[inline]
    pub fn of_disc(DiscInstance { center, radius, color }: DiscInstance) -> Self {
        Self { center, axis: Vec2::X, half: Vec2::splat(radius), radius, color, ..Self::default() }
    }

    /// The same quad, if that is a rectangle.
    #[inline]
    pub fn of_quad(QuadInstance { center, across, down, color }: QuadInstance) -> Option<Self> {
        let half = Vec2::new(across.length_squared().sqrt(), down.length_squared().sqrt());
        (across.dot(down).abs() < 0.02 * half.min_element()).then(|| Self {
            center,
            axis: across / half.x,
            half,
            color,
            ..Self::default()
        })
    }

    /// Half the size and the radius of the hole inside its border, if it has one.
    #[inline]
    pub fn hole(&self) -> Option<(Vec2, f32)> {
        let half = self.half - self.border;
        (self.border > 0.0 && half.min_element() > 0.0)
            .then(|| (half, (self.radius - self.border).max(0.0)))
    }

    /// How far beyond its edge it may cover anything.
    #[inline]
    pub fn margin(&self) -> f32 {
        // The blur of a small shape is faint, and so falls to nothing sooner.
        let size = self.half.max_element();
        0.5 + 3.0 * self.blur - if size <= self.blur { 0.5 * size } else { 0.0 }
    }

    /// Whether a blur is wide enough to hide the few steps that renderers make of each corner.
    pub fn can_blur(&self, sigma: f32) -> bool {
        sigma >= 0.5 && self.radius <= 6.0 * sigma
    }
}

impl Instance for RoundBox {
    #[inline]
    fn extent(&self) -> (Vec2, Vec2) {
        let (axis, inner) = (self.axis.abs(), self.half - self.radius);
        let reach = axis * inner.x + Vec2::new(axis.y, axis.x) * inner.y;
        (self.center, reach + (self.radius + self.margin()))
    }

    #[inline]
    fn moved(self, offset: Vec2) -> Self {
        Self { center: self.center + offset, ..self }
    }
}
