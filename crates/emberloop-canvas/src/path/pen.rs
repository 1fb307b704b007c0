//! The style of lines, and the pen that it makes under a transform.

use crate::geometry::{stretch, uniform_scale};
use kurbo::Affine;
use std::sync::Arc;

/// How the ends of a line are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LineCap {
    /// Cut off at the end point.
    #[default]
    Butt,
    /// With a half circle.
    Round,
    /// With half a square.
    Square,
}

/// How the corners of a line are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LineJoin {
    /// Pointed, unless the point would pass the miter limit.
    #[default]
    Miter,
    /// Rounded.
    Round,
    /// Cut off.
    Bevel,
}

/// The part of a canvas's state that shapes a stroke.
#[derive(Clone, Debug)]
pub(crate) struct LineStyle {
    pub width: f32,
    pub cap: LineCap,
    pub join: LineJoin,
    pub miter_limit: f32,
    /// An even number of lengths.
    pub dash: Option<Arc<[f32]>>,
    pub dash_offset: f32,
}

impl LineStyle {
    pub const DEFAULT: Self = Self {
        width: 1.0,
        cap: LineCap::Butt,
        join: LineJoin::Miter,
        miter_limit: 10.0,
        dash: None,
        dash_offset: 0.0,
    };

    /// The pen for strokes under `transform`, unless that flattens it.
    #[inline]
    pub fn pen(&self, transform: Affine) -> Option<Pen> {
        let [a, b, c, d, ..] = transform.as_coeffs();
        let (scale, shape) = match uniform_scale(transform) {
            Some(scale) => (scale, Pen::ROUND),
            None => (stretch(transform), [a, b, c, d].map(|v| (v / stretch(transform)) as f32)),
        };
        let half_width = (f64::from(self.width) * scale / 2.0).min(f32::MAX.into()) as f32;
        let Self { cap, join, miter_limit, .. } = *self;
        transform.determinant().is_normal().then_some(Pen {
            half_width,
            cap,
            join,
            miter_limit,
            shape,
        })
    }
}

/// What sweeps a stroke along its path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    /// Half its width, before its `shape` applies.
    pub half_width: f32,
    /// The ends of the stroke.
    pub cap: LineCap,
    /// Its corners.
    pub join: LineJoin,
    /// The longest pointed corner, in half widths.
    pub miter_limit: f32,
    /// The first four numbers of a transform that makes it oval, and hardly lengthens anything.
    pub shape: [f32; 4],
}

impl Pen {
    /// The `shape` of a round pen.
    pub const ROUND: [f32; 4] = [1.0, 0.0, 0.0, 1.0];

    /// Its shape as a transform, unless it is round.
    #[inline]
    pub(crate) fn transform(&self) -> Option<Affine> {
        let [a, b, c, d] = self.shape.map(f64::from);
        (self.shape != Self::ROUND).then_some(Affine::new([a, b, c, d, 0.0, 0.0]))
    }

    /// The furthest that the stroke can be from its path, across or down.
    #[inline]
    pub fn reach(&self) -> f64 {
        let miter = if self.join == LineJoin::Miter { self.miter_limit } else { 0.0 };
        let oval = if self.shape == Self::ROUND { 1.0 } else { 1.5 };
        f64::from(self.half_width) * f64::from(miter.max(1.5)) * oval
    }
}
