//! Arcs of ellipses, as cubic curves.

use kurbo::{Affine, Point, Vec2};
use std::f64::consts::{FRAC_PI_2, TAU};

/// 4/3 · tan(π/8): the handle that puts the middle of a cubic on a quarter of the unit circle.
pub(crate) const QUARTER_HANDLE: f64 = 0.552_284_749_830_793_4;

/// Part of the unit circle, and the transform that makes it an ellipse.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EllipseArc {
    pub from_unit: Affine,
    pub start: f64,
    /// Radians, clockwise if positive.
    pub sweep: f64,
}

impl EllipseArc {
    /// The sweep that Canvas gives to an arc between two angles.
    #[inline]
    pub fn sweep(start: f32, end: f32, anticlockwise: bool) -> f64 {
        let (start, end) = (f64::from(start), f64::from(end));
        let (ahead, sign) = if anticlockwise { (start - end, -1.0) } else { (end - start, 1.0) };
        // `start + TAU` is rounded, and must still make a whole turn.
        let epsilon = (start.abs().max(end.abs()) * 2.0 * f64::from(f32::EPSILON)).min(1e-3);
        if ahead >= TAU - epsilon {
            return sign * TAU;
        }
        if ahead >= -epsilon {
            return sign * ahead.max(0.0);
        }
        // Browsers take a whole turn backward as a whole circle, not as none.
        let wrapped = ahead.rem_euclid(TAU);
        sign * if wrapped < epsilon || wrapped > TAU - epsilon { TAU } else { wrapped }
    }

    pub fn start_point(&self) -> Point {
        self.from_unit * Vec2::from_angle(self.start).to_point()
    }

    /// Gives the two control points and the end of each curve.
    pub fn curves(&self, mut curve: impl FnMut(Point, Point, Point)) {
        // A quarter turn strays by 0.027% of the radius, and an eighth by 64 times less.
        let longest = if crate::geometry::stretch(self.from_unit) > 200.0 { 0.5 } else { 1.0 };
        let count = (self.sweep.abs() / (longest * FRAC_PI_2) - 1e-6).ceil();
        let step = self.sweep / count;
        let handle = 4.0 / 3.0 * (step / 4.0).tan();
        let (first, turn) = (Vec2::from_angle(self.start), Vec2::from_angle(step));
        let mut from = first;
        for index in 1..=count as u32 {
            let closes = f64::from(index) == count && self.sweep.abs() == TAU;
            let to = if closes { first } else { from * turn.x + from.turn_90() * turn.y };
            let place = |unit: Vec2| self.from_unit * unit.to_point();
            curve(
                place(from + from.turn_90() * handle),
                place(to - to.turn_90() * handle),
                place(to),
            );
            from = to;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f32::consts::{PI, TAU as TURN};

    #[test]
    fn a_rounded_whole_turn_is_whole() {
        for start in [0.0, 0.1, -3.0, 100.0, 1234.5] {
            assert_eq!(EllipseArc::sweep(start, start + TURN, false), TAU);
            assert_eq!(EllipseArc::sweep(start, start + TURN, true), -TAU);
        }
    }

    #[test]
    fn equal_angles_sweep_nothing_and_others_go_the_way_asked() {
        assert_eq!(EllipseArc::sweep(1.0, 1.0, true), 0.0);
        assert!((EllipseArc::sweep(0.0, -PI / 2.0, false) - 0.75 * TAU).abs() < 1e-6);
    }
}
