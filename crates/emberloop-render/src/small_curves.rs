//! Flattens small curves without shrinking what they enclose.
//!
//! Vello puts every corner on the curve, so its lines all cut inside a bend, by up to a quarter of a
//! pixel. That thins a dot, a round cap or a letter by several percent. Here the corners are set a
//! little outside instead, which keeps the area with no more lines.

use kurbo::{CubicBez, ParamCurve, ParamCurveDeriv, PathEl, Point, QuadBez, Rect};

/// A curve that needs more lines than this is left to Vello, which spaces them better.
const MOST_LINES: f64 = 8.0;

/// Appends `path`, which lies within `bounds`, with each small curve replaced by lines.
pub(crate) fn flatten_small_curves(path: &[PathEl], bounds: Rect, out: &mut Vec<PathEl>) {
    let tolerance = (0.01 * bounds.width().max(bounds.height())).clamp(0.05, 0.25);
    let (mut start, mut last) = (Point::ZERO, Point::ZERO);
    for &element in path {
        let curve = match element {
            PathEl::QuadTo(a, b) => Some(QuadBez::new(last, a, b).raise()),
            PathEl::CurveTo(a, b, c) => Some(CubicBez::new(last, a, b, c)),
            PathEl::MoveTo(to) => {
                start = to;
                None
            }
            PathEl::LineTo(_) | PathEl::ClosePath => None,
        };
        if !curve.is_some_and(|curve| flatten(curve, tolerance, out)) {
            out.push(element);
        }
        last = element.end_point().unwrap_or(start);
    }
}

/// Appends lines that follow `curve`, unless it would take too many.
fn flatten(curve: CubicBez, tolerance: f64, out: &mut Vec<PathEl>) -> bool {
    // A line over a step of h strays from the curve by at most h²/8 times its second derivative.
    let bend = curve.deriv().deriv();
    let stray = bend.p0.to_vec2().hypot2().max(bend.p1.to_vec2().hypot2()).sqrt() / 8.0;
    let needed = (stray / tolerance).sqrt();
    if needed > MOST_LINES {
        return false;
    }
    let count = if stray < 0.2 * tolerance { 1 } else { (needed as u32 + 1).max(2) };
    // Each line cuts off the area of a strip h²/12 times the second derivative wide, and only the
    // count − 1 inner corners can move to give it back.
    let (step, push) = (1.0 / f64::from(count), 1.0 / f64::from(12 * count * (count - 1)));
    for t in (1..count).map(|index| f64::from(index) * step) {
        out.push(PathEl::LineTo(curve.eval(t) - bend.eval(t).to_vec2() * push));
    }
    out.push(PathEl::LineTo(curve.p3));
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use kurbo::{Circle, Shape};

    #[test]
    fn a_small_circle_in_a_large_path_keeps_its_area() {
        for radius in [1.0, 2.5, 8.0, 20.0] {
            let (circle, mut lines) = (Circle::new((0.0, 0.0), radius), Vec::new());
            flatten_small_curves(
                circle.to_path(0.1).elements(),
                Rect::new(-99.0, -99.0, 99.0, 99.0),
                &mut lines,
            );
            let share = lines.as_slice().area() / circle.area();
            assert!(lines.len() <= 26 && (share - 1.0).abs() < 0.02, "radius {radius}: {share}");
        }
    }
}
