//! What is done to the pixels of a group.

use crate::{PixelRect, Pixmap};
use emberloop_core::{Color, Vec2};

/// One step that changes a picture. Lengths are device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// A Gaussian blur with this standard deviation.
    Blur(f32),
    /// Replaces the picture by its blurred alpha, in one premultiplied colour.
    Silhouette {
        /// The blur's standard deviation.
        sigma: f32,
        /// The colour.
        color: u32,
    },
    /// Puts a shadow behind the picture.
    DropShadow(Shadow),
    /// Changes each pixel's straight colour, with channels from 0 to 1.
    Recolor {
        /// For each of red, green and blue: the weights of red, green and blue, and a constant.
        rows: [[f32; 4]; 3],
        /// What alpha is multiplied by.
        opacity: f32,
    },
}

/// A moved, blurred, single-coloured copy of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// How far it is moved.
    pub offset: Vec2,
    /// The blur's standard deviation.
    pub sigma: f32,
    /// The premultiplied colour.
    pub color: u32,
}

impl Shadow {
    pub(crate) fn new(offset: Vec2, sigma: f32, color: Color) -> Self {
        let reach = Vec2::splat(PixelRect::REACH as f32);
        Self {
            offset: offset.clamp(-reach, reach),
            sigma: sigma.min(Effect::MAX_SIGMA),
            color: Pixmap::premultiply(color.to_rgba8()),
        }
    }
}

impl Effect {
    /// The widest blur. It bounds the margin that must be drawn around the screen.
    pub const MAX_SIGMA: f32 = 256.0;

    /// How far a blur carries a pixel.
    pub fn blur_reach(sigma: f32) -> i32 {
        if sigma > 0.0 { 3 * (sigma as i32 + 1) } else { 0 }
    }

    /// Every pixel of the result that the input's `area` can affect.
    pub fn spread(&self, area: PixelRect) -> PixelRect {
        self.carry(area, 1.0)
    }

    /// Every pixel of the input that can affect the result's `area`.
    pub fn gather(&self, area: PixelRect) -> PixelRect {
        self.carry(area, -1.0)
    }

    fn carry(&self, area: PixelRect, direction: f32) -> PixelRect {
        match *self {
            Self::Blur(sigma) | Self::Silhouette { sigma, .. } => {
                area.inflate(Self::blur_reach(sigma))
            }
            Self::DropShadow(Shadow { offset, sigma, .. }) => {
                area.union(area.shift(offset * direction).inflate(Self::blur_reach(sigma)))
            }
            Self::Recolor { .. } => area,
        }
    }
}
