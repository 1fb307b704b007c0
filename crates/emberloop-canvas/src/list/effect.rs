//! What is done to the pixels of a group.

use crate::{PixelRect, Pixmap, Shader};
use emberloop_core::{Color, Vec2};
use std::sync::Arc;

/// One step that changes a picture. Lengths are device pixels.
#[derive(Clone, Debug)]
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
    /// Changes each pixel's straight colour, with channels from 0 to 1. For each of red, green,
    /// blue and alpha: the weights of those four, and a constant. A clear pixel stays clear.
    Recolor([[f32; 5]; 4]),
    /// Shifts rows and columns along sine waves.
    Wave(Wave),
    /// Adds a blurred copy of the bright parts. A pixel's share in it rises from none, where its
    /// highest channel is `threshold`, to all at 1.
    Bloom {
        /// From 0 to just under 1.
        threshold: f32,
        /// The blur's standard deviation.
        sigma: f32,
        /// What the copy is multiplied by.
        strength: f32,
    },
    /// Tints the picture toward the corners of the screen.
    Vignette(Vignette),
    /// A game's shader. It is recorded only for a renderer that can run it.
    Shader {
        /// The shader and what it is told.
        call: Arc<ShaderCall>,
        /// How far from a pixel it reads, if the game has said.
        reach: Option<i32>,
        /// Otherwise, the area that it reads and paints.
        screen: PixelRect,
    },
}

/// The pixel at p takes the colour at p + `amplitude` · sin(`frequency` · (p.y, p.x) + `phase`).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wave {
    /// The furthest shift along each axis.
    pub amplitude: Vec2,
    /// Radians for each pixel.
    pub frequency: f32,
    /// Radians.
    pub phase: Vec2,
}

/// The pixel at p moves toward `color` by a smooth step of the length of (p − `center`) · `scale`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vignette {
    /// The middle of the screen.
    pub center: Vec2,
    /// What makes the length 1 at its corners.
    pub scale: Vec2,
    /// The length at which the step begins, which is under 1.
    pub start: f32,
    /// The premultiplied colour.
    pub color: u32,
}

/// One use of a [`Shader`].
#[derive(Debug)]
pub struct ShaderCall {
    /// The shader, with its parameters.
    pub shader: Shader,
    /// From device pixels to the positions that it is given.
    pub from_device: kurbo::Affine,
    /// The frame's clock in seconds.
    pub time: f32,
    /// The game's size in logical pixels.
    pub size: Vec2,
    /// The device pixels in a logical one.
    pub pixel_ratio: f32,
}

impl ShaderCall {
    /// The shader's program and the values of its parameters.
    pub fn settings(&self) -> &super::ShaderSettings {
        self.shader.settings()
    }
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

    /// Every pixel of the result of `effects` that the input's `area` can affect.
    pub fn spread_all(effects: &[Self], area: PixelRect) -> PixelRect {
        effects.iter().fold(area, |area, effect| effect.carry(area, 1.0))
    }

    /// Every pixel of the input that can affect `area` of the result of `effects`.
    pub fn gather_all(effects: &[Self], area: PixelRect) -> PixelRect {
        effects.iter().rev().fold(area, |area, effect| effect.carry(area, -1.0))
    }

    fn carry(&self, area: PixelRect, direction: f32) -> PixelRect {
        match *self {
            Self::Blur(sigma) | Self::Silhouette { sigma, .. } | Self::Bloom { sigma, .. } => {
                area.inflate(Self::blur_reach(sigma))
            }
            Self::DropShadow(Shadow { offset, sigma, .. }) => {
                // A renderer may blur before it moves the shadow or after, so both need room.
                area.union(area.shift(offset * direction)).inflate(Self::blur_reach(sigma))
            }
            Self::Wave(wave) => area.inflate(wave.amplitude.abs().max_element() as i32 + 2),
            // The clear border is what a shader finds when it reads past the edge.
            Self::Shader { reach: Some(reach), .. } => area.inflate(reach + 1),
            Self::Shader { screen, .. } => area.union(screen),
            Self::Recolor(_) | Self::Vignette(_) => area,
        }
    }
}
