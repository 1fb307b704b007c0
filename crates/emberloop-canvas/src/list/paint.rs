//! Fill styles, as they stood when a shape was drawn.

use super::ShaderCall;
use crate::{Image, Repetition};
use kurbo::{Affine, Circle, Point};
use std::sync::Arc;

/// What a shape is coloured with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Brush {
    /// One premultiplied colour.
    Solid(u32),
    /// The index of one of the list's paints.
    Paint(u32),
}

impl Brush {
    /// The colour of its instances, which is white under a paint, and that paint.
    #[inline]
    pub fn split(self) -> (u32, Option<u32>) {
        match self {
            Self::Solid(color) => (color, None),
            Self::Paint(index) => (u32::MAX, Some(index)),
        }
    }
}

/// Colours that vary from pixel to pixel.
#[derive(Clone, Debug)]
pub enum Paint {
    /// A gradient. Its straight colours are blended, and then premultiplied.
    Gradient {
        /// Where each offset lies.
        shape: GradientShape,
        /// At least one stop, in order.
        stops: Arc<Vec<Stop>>,
        /// From device pixels to the shape's coordinates.
        from_device: Affine,
        /// What alpha is multiplied by.
        alpha: f32,
    },
    /// A tiled image.
    Pattern {
        /// The tile, which has at least one pixel.
        image: Image,
        /// The directions in which it repeats; in others it is clear beyond its edges. With `None`,
        /// its edge pixels go on for ever.
        repetition: Option<Repetition>,
        /// From device pixels to the image's.
        from_device: Affine,
        /// Bilinear sampling, or else the nearest pixel.
        smooth: bool,
        /// What alpha is multiplied by.
        alpha: f32,
    },
    /// A game's shader. It is recorded only for a renderer that can run it.
    Shader {
        /// The shader and what it is told.
        call: Arc<ShaderCall>,
        /// What alpha is multiplied by.
        alpha: f32,
    },
}

/// One colour of a gradient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// Where it is, from 0 to 1.
    pub offset: f32,
    /// Its straight RGBA.
    pub color: [u8; 4],
}

/// Where a gradient's offsets from 0 to 1 lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GradientShape {
    /// Along a line.
    Linear {
        /// Offset 0.
        start: Point,
        /// Offset 1.
        end: Point,
    },
    /// On the circles that lead from one to another.
    Radial {
        /// Offset 0.
        start: Circle,
        /// Offset 1.
        end: Circle,
    },
    /// Once around a point, clockwise.
    Conic {
        /// The point.
        center: Point,
        /// The direction of offset 0, in radians.
        angle: f64,
    },
}

impl GradientShape {
    /// Whether Canvas paints nothing for it.
    pub(crate) fn is_degenerate(self) -> bool {
        match self {
            Self::Linear { start, end } => start == end || !(start.is_finite() && end.is_finite()),
            Self::Radial { start, end } => {
                start == end || [start, end].iter().any(|c| !c.is_finite() || c.radius < 0.0)
            }
            Self::Conic { center, angle } => !(center.is_finite() && angle.is_finite()),
        }
    }
}
