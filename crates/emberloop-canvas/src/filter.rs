//! The CSS filter functions.

use crate::geometry::finite;
use crate::list::{Effect, Shadow};
use emberloop_core::{Color, Vec2, math};

/// One step of [`Canvas::set_filter`](crate::Canvas::set_filter), as the CSS function of that name.
///
/// Lengths are logical pixels, and the current transform does not affect them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Filter {
    /// A Gaussian blur with this standard deviation.
    Blur(f32),
    /// A copy of the drawing's outline behind it.
    DropShadow {
        /// How far the shadow is moved.
        offset: Vec2,
        /// The standard deviation of its blur.
        blur: f32,
        /// Its colour.
        color: Color,
    },
    /// Multiplies the colour: 0 is black, and 1 changes nothing.
    Brightness(f32),
    /// Stretches the colour away from grey: 0 is grey, and 1 changes nothing.
    Contrast(f32),
    /// Removes colour, from 0 (none of it) to 1 (all).
    Grayscale(f32),
    /// Turns the hue by this many radians.
    HueRotate(f32),
    /// Inverts the colour, from 0 (not at all) to 1 (wholly).
    Invert(f32),
    /// Multiplies the opacity, from 0 to 1.
    Opacity(f32),
    /// Multiplies the saturation: 0 is grey, and 1 changes nothing.
    Saturate(f32),
    /// Tones the colour like an old photograph, from 0 (not at all) to 1 (wholly).
    Sepia(f32),
}

type Matrix = [[f32; 3]; 3];

// The coefficients are those of the Filter Effects specification.
const IDENTITY: Matrix = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
const GREY: Matrix = [[0.213, 0.715, 0.072]; 3];
const SEPIA: Matrix = [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]];
const HUE_QUARTER_TURN: Matrix =
    [[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]];

impl Filter {
    pub(crate) fn is_valid(&self) -> bool {
        match *self {
            Self::DropShadow { offset, blur, .. } => {
                finite([offset.x, offset.y, blur]) && blur >= 0.0
            }
            Self::HueRotate(angle) => angle.is_finite(),
            Self::Blur(amount)
            | Self::Brightness(amount)
            | Self::Contrast(amount)
            | Self::Grayscale(amount)
            | Self::Invert(amount)
            | Self::Opacity(amount)
            | Self::Saturate(amount)
            | Self::Sepia(amount) => amount.is_finite() && amount >= 0.0,
        }
    }

    /// What a renderer must do, given the device pixels in a logical one.
    pub(crate) fn to_effect(self, pixel_ratio: f32) -> Effect {
        let toward = |full: Matrix, t: f32| recolor(&[(IDENTITY, 1.0 - t), (full, t)], 0.0, 1.0);
        let linear = |slope, intercept| recolor(&[(IDENTITY, slope)], intercept, 1.0);
        match self {
            Self::Blur(sigma) => Effect::Blur((sigma * pixel_ratio).min(Effect::MAX_SIGMA)),
            Self::DropShadow { offset, blur, color } => {
                Effect::DropShadow(Shadow::new(offset * pixel_ratio, blur * pixel_ratio, color))
            }
            Self::Brightness(amount) => linear(amount, 0.0),
            Self::Contrast(amount) => linear(amount, 0.5 - 0.5 * amount),
            Self::Grayscale(amount) => toward(GREY, amount.min(1.0)),
            Self::HueRotate(angle) => {
                let (sin, cos) = math::sin_cos(angle);
                recolor(&[(GREY, 1.0 - cos), (IDENTITY, cos), (HUE_QUARTER_TURN, sin)], 0.0, 1.0)
            }
            Self::Invert(amount) => linear(1.0 - 2.0 * amount.min(1.0), amount.min(1.0)),
            Self::Opacity(amount) => recolor(&[(IDENTITY, 1.0)], 0.0, amount.min(1.0)),
            Self::Saturate(amount) => toward(GREY, 1.0 - amount),
            Self::Sepia(amount) => toward(SEPIA, amount.min(1.0)),
        }
    }
}

/// The weighted sum of `terms`, with `intercept` added to each colour channel.
fn recolor(terms: &[(Matrix, f32)], intercept: f32, opacity: f32) -> Effect {
    let sum = |row: usize, column: usize| terms.iter().map(|(m, w)| m[row][column] * w).sum();
    let rows = [0, 1, 2].map(|row| [sum(row, 0), sum(row, 1), sum(row, 2), intercept]);
    Effect::Recolor { rows, opacity }
}
