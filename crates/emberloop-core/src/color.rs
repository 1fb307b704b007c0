//! Colours.

use crate::{Lerp, StateHash};
use std::fmt;
use std::str::FromStr;

/// An sRGB colour with straight (not premultiplied) alpha. Channels run from 0 to 1.
///
/// ```
/// # use emberloop_core::*;
/// assert_eq!("rgb(255 152 0)".parse(), Ok(Color::hex(0xff9800)));
/// assert_eq!(Color::hex(0xff9800).with_alpha(0.5).to_rgba8(), [255, 152, 0, 128]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, StateHash)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity: 0 is invisible.
    pub a: f32,
}

impl Color {
    /// No colour at all.
    pub const TRANSPARENT: Self = Self::rgba(0.0, 0.0, 0.0, 0.0);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour from channels of 0 to 1.
    #[inline]
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self::rgba(r, g, b, 1.0)
    }

    /// A colour from channels of 0 to 1.
    #[inline]
    pub const fn rgba(r: f32, g: f32, b: f32, a: f32) -> Self {
        Self { r, g, b, a }
    }

    /// A colour from channels of 0 to 255.
    #[inline]
    pub const fn rgba8(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self::rgba(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0, a as f32 / 255.0)
    }

    /// An opaque colour written as `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgba8(r, g, b, 255)
    }

    /// An opaque colour from a hue in degrees, as in CSS, and saturation and lightness of 0 to 1.
    pub fn hsl_degrees(hue: f32, saturation: f32, lightness: f32) -> Self {
        let hsl = [hue, saturation * 100.0, lightness * 100.0];
        let [r, g, b] =
            color::OpaqueColor::<color::Hsl>::new(hsl).convert::<color::Srgb>().components;
        Self::rgb(r, g, b)
    }

    /// This colour with its opacity replaced.
    #[inline]
    pub const fn with_alpha(self, alpha: f32) -> Self {
        Self { a: alpha, ..self }
    }

    /// This colour with its opacity multiplied by `factor`.
    #[inline]
    pub const fn fade(self, factor: f32) -> Self {
        self.with_alpha(self.a * factor)
    }

    /// Whether no channel is NaN or infinite.
    #[inline]
    pub const fn is_finite(self) -> bool {
        self.r.is_finite() & self.g.is_finite() & self.b.is_finite() & self.a.is_finite()
    }

    /// Red, green, blue and alpha, clamped and rounded to 0..=255.
    #[inline]
    pub fn to_rgba8(self) -> [u8; 4] {
        // Adding 2²³ leaves the rounded integer in the low bits, which vectorises; a cast does not.
        let byte = |channel: f32| {
            let floored = if channel > 0.0 { channel } else { 0.0 };
            let clamped = if floored < 1.0 { floored } else { 1.0 };
            (clamped * 255.0 + 8_388_608.0).to_bits() as u8
        };
        [byte(self.r), byte(self.g), byte(self.b), byte(self.a)]
    }
}

impl Lerp for Color {
    #[inline]
    fn lerp(self, other: Self, t: f32) -> Self {
        let mix = |from: f32, to: f32| Lerp::lerp(from, to, t);
        Self::rgba(
            mix(self.r, other.r),
            mix(self.g, other.g),
            mix(self.b, other.b),
            mix(self.a, other.a),
        )
    }
}

/// Multiplies channel by channel, as a tint does.
impl std::ops::Mul for Color {
    type Output = Self;

    #[inline]
    fn mul(self, tint: Self) -> Self {
        Self::rgba(self.r * tint.r, self.g * tint.g, self.b * tint.b, self.a * tint.a)
    }
}

/// Writes `#rrggbb`, or `#rrggbbaa` if the colour is not opaque.
impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b, a] = self.to_rgba8();
        write!(out, "#{r:02x}{g:02x}{b:02x}")?;
        if a == 255 { Ok(()) } else { write!(out, "{a:02x}") }
    }
}

/// Text that is not a CSS colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a CSS colour such as \"#ff9800\", \"gold\" or \"rgb(0 180 216 / 50%)\"")]
pub struct ParseColorError {
    text: String,
}

/// Reads a CSS colour: a name, `#` and hex digits, `rgb()`, `hsl()` and the like.
impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        crate::css_color::parse(text)
            .ok_or_else(|| ParseColorError { text: text.chars().take(60).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_survives_a_round_trip() {
        for byte in 0..=255 {
            let color = Color::rgba8(byte, 255 - byte, 7, byte);
            assert_eq!(color.to_rgba8(), [byte, 255 - byte, 7, byte]);
            assert_eq!(color.to_string().parse(), Ok(color));
        }
    }

    #[test]
    fn wild_channels_are_clamped() {
        assert_eq!(Color::rgba(-1.0, 9.0, f32::NAN, f32::INFINITY).to_rgba8(), [0, 255, 0, 255]);
    }

    #[test]
    fn hue_is_in_degrees() {
        assert_eq!(Color::hsl_degrees(120.0, 1.0, 0.5).to_rgba8(), [0, 255, 0, 255]);
    }
}
