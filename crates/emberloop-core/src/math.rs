//! Maths that gives the same bits on every processor.
//!
//! The standard library's `sin`, `exp` and the like call the platform, and platforms differ in
//! the last bit. Use these in `update`. Arithmetic, `sqrt`, `abs`, `floor` and `round` are exact
//! everywhere, as are the methods of [`Vec2`](crate::Vec2).

use crate::Lerp;
pub use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

macro_rules! from_libm {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $libm:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name($($argument: f32),+) -> f32 {
            libm::$libm($($argument),+)
        }
    )*};
}

from_libm! {
    /// The sine of an angle in radians.
    sin(angle) = sinf;
    /// The cosine of an angle in radians.
    cos(angle) = cosf;
    /// The tangent of an angle in radians.
    tan(angle) = tanf;
    /// The angle in radians, from -π/2 to π/2, that has this sine.
    asin(sine) = asinf;
    /// The angle in radians, from 0 to π, that has this cosine.
    acos(cosine) = acosf;
    /// The direction of the point (x, y) in radians, from -π to π, clockwise from +x on screen.
    atan2(y, x) = atan2f;
    /// e to the power `x`.
    exp(x) = expf;
    /// The natural logarithm.
    ln(x) = logf;
    /// `base` to the power `exponent`.
    pow(base, exponent) = powf;
    /// The cube root.
    cbrt(x) = cbrtf;
}

/// The sine and cosine of an angle in radians.
#[inline]
pub fn sin_cos(angle: f32) -> (f32, f32) {
    libm::sincosf(angle)
}

/// The same direction as `angle`, in radians from -π to π.
pub fn wrap_angle(angle: f32) -> f32 {
    libm::remainderf(angle, TAU)
}

/// Eases `from` toward `to` for `dt` seconds, in the same way at any tick rate.
///
/// The gap shrinks by a factor of e every `1 / rate` seconds; 5 to 15 feels responsive.
pub fn approach<T: Lerp>(from: T, to: T, rate: f32, dt: f32) -> T {
    // An infinite rate for no time would be a NaN.
    if dt == 0.0 { from } else { from.lerp(to, 1.0 - exp(-rate * dt)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn approach_does_not_depend_on_the_tick_rate() {
        for rate in [30, 60, 240] {
            let gap = (0..rate).fold(100.0, |gap, _| approach(gap, 0.0, 2.0, 1.0 / rate as f32));
            assert!((gap - 13.533).abs() < 0.01, "{gap} left at {rate} Hz");
        }
    }

    #[test]
    fn wrapping_keeps_the_direction() {
        assert!((wrap_angle(3.0 * TAU + 1.0) - 1.0).abs() < 1e-5);
        assert!((wrap_angle(PI + 1.0) - (1.0 - PI)).abs() < 1e-5);
    }
}
