//! A sine that is quick enough to call for every particle, and the same on every processor.

use emberloop_core::Vec2;
use emberloop_core::math::TAU;

/// The Taylor series of sin(x) / x in x², highest power first. Up to π/2 it is within 1e-7.
pub(crate) const SINE_SERIES: [f32; 6] =
    [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];

/// The vector of length 1 that is `angle` radians clockwise from +x.
#[inline]
pub(crate) fn unit_vector(angle: f32) -> Vec2 {
    let turns = angle * (1.0 / TAU);
    let turns = turns - turns as i64 as f32;
    Vec2::new(sine(turns + 0.25), sine(turns))
}

/// The sine of a few turns.
#[inline(always)]
fn sine(turns: f32) -> f32 {
    // Adding 1.5 × 2²³ rounds to a whole number, with no call on processors that lack `round`.
    let near = turns - ((turns + 12_582_912.0) - 12_582_912.0);
    let (size, mirrored) = (near.abs(), 0.5 - near.abs());
    let x = (if size < mirrored { size } else { mirrored }).copysign(near) * TAU;
    let [a, b, c, d, e, f] = SINE_SERIES;
    let square = x * x;
    x * (((((a * square + b) * square + c) * square + d) * square + e) * square + f)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_exact_functions() {
        for angle in (-7000..7000).map(|step| step as f32 * 0.001) {
            assert!(unit_vector(angle).distance(Vec2::from_angle(angle)) < 2e-6, "{angle}");
        }
    }

    #[test]
    fn a_huge_angle_still_gives_a_unit_vector() {
        assert!([1e7, -3e9, 1e15].iter().all(|angle| unit_vector(*angle).is_normalized()));
    }
}
