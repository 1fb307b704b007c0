//! A sine that is quick enough to call for every particle, and the same on every processor.

use emberloop_core::Vec2;
use emberloop_core::math::{PI, TAU};

/// The Taylor series of sin(x) / x in x², highest power first. Up to π/2 it is within 1e-7.
pub(crate) const SINE_SERIES: [f32; 6] =
    [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
/// That of (1 - cos x) / x².
const COSINE_SERIES: [f32; 6] =
    [-1.0 / 479_001_600.0, 1.0 / 3_628_800.0, -1.0 / 40_320.0, 1.0 / 720.0, -1.0 / 24.0, 0.5];

/// The vector of length 1 that is `angle` radians clockwise from +x.
///
/// It doubles half the angle, where folding into a quadrant would be a branch that random angles
/// mispredict.
#[inline]
pub(crate) fn unit_vector(angle: f32) -> Vec2 {
    let turns = angle * (1.0 / TAU);
    let turns = if turns.abs() < 1e6 { turns } else { turns % 1.0 };
    // Adding 1.5 × 2²³ rounds to a whole number, with no call on processors that lack `round`.
    let half = (turns - ((turns + 12_582_912.0) - 12_582_912.0)) * PI;
    let square = half * half;
    let fourth = square * square;
    let sum = |[a, b, c, d, e, f]: [f32; 6]| {
        (e * square + f) + (c * square + d) * fourth + (a * square + b) * (fourth * fourth)
    };
    let (sin, cos) = (half * sum(SINE_SERIES), 1.0 - square * sum(COSINE_SERIES));
    Vec2::new((cos - sin) * (cos + sin), 2.0 * sin * cos)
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
