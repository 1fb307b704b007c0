//! The CSS filter functions, and the effects that games add to them.

use crate::geometry::finite;
use crate::list::{Effect, ShaderCall, Shadow, Vignette, Wave};
use crate::{PixelRect, Pixmap, Shader};
use emberloop_core::{Color, Vec2, math};
use std::sync::Arc;

/// One step of [`Canvas::set_filter`](crate::Canvas::set_filter) or
/// [`Canvas::apply_filter`](crate::Canvas::apply_filter). Those that CSS has mean the same here.
///
/// Lengths are logical pixels, and the current transform does not affect them.
#[derive(Clone, Debug, PartialEq)]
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
    /// Shifts the picture along sine waves, as water or hot air does.
    Wave {
        /// How far rows move sideways (x), and columns up and down (y), each at most 256.
        amplitude: Vec2,
        /// The length of one wave, above 0.
        wavelength: f32,
        /// Radians along the wave. Pass a multiple of the time to make it roll.
        phase: f32,
    },
    /// Makes bright parts glow.
    Bloom {
        /// The brightness from 0 to 1 above which a pixel glows; 0.6 is usual.
        threshold: f32,
        /// The standard deviation of the glow.
        blur: f32,
        /// How much of the glow is added, up to 16; 1 is usual.
        strength: f32,
    },
    /// Mixes the channels, which run from 0 to 1. The rows make red, green, blue and alpha; each
    /// has the weights of those four and then a constant. Transparent pixels stay so.
    ColorMatrix([[f32; 5]; 4]),
    /// Tints the picture toward the corners of the screen.
    Vignette {
        /// Where the tint begins, from 0 at the centre to 1 at the corners.
        start: f32,
        /// The tint at the corners, whose alpha is its strength.
        color: Color,
    },
    /// The game's own shader, which reads the picture with `layer(position)`.
    Shader(Shader),
}

/// What filters need to know of the frame.
pub(crate) struct FilterScene<'a> {
    pub pixel_ratio: f32,
    /// The device position of the game's top left corner.
    pub origin: Vec2,
    pub screen: PixelRect,
    /// Gives `None` if the renderer runs no shaders.
    pub call: &'a dyn Fn(&Shader) -> Option<Arc<ShaderCall>>,
}

const MAX_AMPLITUDE: f32 = 256.0;
const MAX_BLOOM: f32 = 16.0;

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
            Self::DropShadow { offset, blur, color } => {
                finite([offset.x, offset.y, blur]) && blur >= 0.0 && color.is_finite()
            }
            Self::HueRotate(angle) => angle.is_finite(),
            Self::Wave { amplitude, wavelength, phase } => {
                finite([amplitude.x, amplitude.y, wavelength, phase]) && wavelength > 0.0
            }
            Self::Bloom { threshold, blur, strength } => {
                finite([threshold, blur, strength]) && threshold.min(blur).min(strength) >= 0.0
            }
            Self::ColorMatrix(rows) => rows.into_iter().all(finite),
            Self::Vignette { start, color } => start.is_finite() && color.is_finite(),
            Self::Shader(_) => true,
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

    /// What a renderer must do.
    pub(crate) fn to_effect(&self, scene: &FilterScene) -> Option<Effect> {
        let FilterScene { pixel_ratio, origin, screen, .. } = *scene;
        let sigma = |blur: f32| (blur * pixel_ratio).min(Effect::MAX_SIGMA);
        let toward = |full: Matrix, t: f32| recolor(&[(IDENTITY, 1.0 - t), (full, t)], 0.0, 1.0);
        let linear = |slope, intercept| recolor(&[(IDENTITY, slope)], intercept, 1.0);
        Some(match *self {
            Self::Blur(blur) => Effect::Blur(sigma(blur)),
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
            Self::Wave { amplitude, wavelength, phase } => {
                let frequency = math::TAU / (wavelength * pixel_ratio).max(0.01);
                let most = Vec2::splat(MAX_AMPLITUDE);
                let phase = [origin.y, origin.x].map(|at| math::wrap_angle(phase - at * frequency));
                let amplitude = amplitude.clamp(-most, most) * pixel_ratio;
                Effect::Wave(Wave { amplitude, frequency, phase: phase.into() })
            }
            Self::Bloom { threshold, blur, strength } => Effect::Bloom {
                threshold: threshold.min(0.999),
                sigma: sigma(blur),
                strength: strength.min(MAX_BLOOM),
            },
            Self::ColorMatrix(rows) => Effect::Recolor(rows),
            Self::Vignette { start, color } => {
                let size = Vec2::new(screen.width() as f32, screen.height() as f32).max(Vec2::ONE);
                Effect::Vignette(Vignette {
                    center: screen.corner() + size / 2.0,
                    scale: std::f32::consts::SQRT_2 / size,
                    start: start.clamp(0.0, 0.999),
                    color: Pixmap::premultiply(color.to_rgba8()),
                })
            }
            Self::Shader(ref shader) => {
                let reach =
                    shader.settings().reach.map(|r| (r * pixel_ratio).min(1e6).ceil() as i32);
                Effect::Shader { call: (scene.call)(shader)?, reach, screen }
            }
        })
    }
}

/// The weighted sum of `terms`, with `intercept` added to each colour channel.
fn recolor(terms: &[(Matrix, f32)], intercept: f32, opacity: f32) -> Effect {
    let sum = |row: usize, column: usize| terms.iter().map(|(m, w)| m[row][column] * w).sum();
    let [r, g, b] = [0, 1, 2].map(|row| [sum(row, 0), sum(row, 1), sum(row, 2), 0.0, intercept]);
    Effect::Recolor([r, g, b, [0.0, 0.0, 0.0, opacity, 0.0]])
}
