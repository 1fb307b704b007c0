//! Puts right the outline of a stroke that is wide for the path that it follows.
//!
//! Canvas defines a stroke as all that a pen sweeps. Two parallel curves enclose the same area,
//! except where the inner one crosses itself.

use super::hit::subpaths;
use kurbo::{CubicBez, Join, ParamCurve, ParamCurveDeriv, PathEl, PathSeg, Point, Stroke, Vec2};

/// Adds the subpaths that kurbo's outline of this stroke lacks.
pub(super) fn mend(path: &[PathEl], stroke: &Stroke, add: &mut impl FnMut(PathEl)) {
    for subpath in subpaths(path) {
        let segments = || kurbo::segments(subpath.iter().copied());
        segments().for_each(|segment| fill_tight_bend(segment, stroke.width / 2.0, add));
        let wraps = usize::from(subpath.last() == Some(&PathEl::ClosePath));
        for (before, after) in segments().zip(segments().skip(1).chain(segments().take(wraps))) {
            cancel_short_cut(before, after, stroke, add);
        }
    }
}

/// Mends the inside of a corner between short segments.
///
/// Unless it has a miter, the outline cuts straight across there, which takes a triangle away from
/// the stroke. Long segments both cover that triangle, so it does not show.
fn cancel_short_cut(
    before: PathSeg,
    after: PathSeg,
    stroke: &Stroke,
    add: &mut impl FnMut(PathEl),
) {
    let half_width = stroke.width / 2.0;
    let shortest =
        [before, after].map(|s| s.start().distance(s.end())).into_iter().fold(f64::MAX, f64::min);
    if shortest >= half_width {
        return;
    }
    let (arriving, leaving) = (-direction(before.reverse()), direction(after));
    let (sine, cosine) = (arriving.cross(leaving), arriving.dot(leaving));
    let has_miter = stroke.join == Join::Miter
        && 2.0 < (1.0 + cosine) * stroke.miter_limit * stroke.miter_limit;
    if !has_miter && half_width * sine.abs() > shortest {
        let (corner, inward) = (after.start(), half_width * sine.signum());
        add_clockwise(
            vec![corner, corner + arriving.turn_90() * inward, corner + leaving.turn_90() * inward],
            add,
        );
    }
}

/// The unit vector along which a segment starts.
fn direction(segment: PathSeg) -> Vec2 {
    let CubicBez { p0, p1, p2, p3 } = segment.to_cubic();
    ([p1, p2].into_iter().find(|&point| point != p0).unwrap_or(p3) - p0).normalize()
}

/// Mends the hole where a curve bends more tightly than the stroke is wide.
///
/// Beyond the centre of the bend the pen sweeps backward, so the outline winds the wrong way there
/// and cancels what the rest of the stroke covers. Adding that area twice puts its sign right.
fn fill_tight_bend(segment: PathSeg, half_width: f64, add: &mut impl FnMut(PathEl)) {
    const PROBES: u32 = 8;
    const STEPS: u32 = 32;
    let curve: CubicBez = match segment {
        PathSeg::Line(_) => return,
        curved => curved.to_cubic(),
    };
    let (velocity, acceleration) = (curve.deriv(), curve.deriv().deriv());
    // The part of the pen that is beyond the centre of the bend, from there to its tip.
    let overhang = |t: f64| {
        let (v, a) = (velocity.eval(t).to_vec2(), acceleration.eval(t).to_vec2());
        let (speed, turn) = (v.hypot2().sqrt(), v.cross(a));
        let radius = speed * speed * speed / turn.abs();
        (radius < half_width && speed > 0.0).then(|| {
            let inward = v.turn_90() * (turn.signum() / speed);
            [radius, half_width].map(|distance| curve.eval(t) + inward * distance)
        })
    };
    if (0..=PROBES).all(|probe| overhang(f64::from(probe) / f64::from(PROBES)).is_none()) {
        return;
    }
    let pens: Vec<_> =
        (0..=STEPS).map(|step| overhang(f64::from(step) / f64::from(STEPS))).collect();
    for run in pens.split(Option::is_none).filter(|run| run.len() > 1) {
        let pens = run.iter().flatten();
        let corners: Vec<_> =
            pens.clone().map(|pen| pen[0]).chain(pens.rev().map(|pen| pen[1])).collect();
        add_clockwise(corners.clone(), add);
        add_clockwise(corners, add);
    }
}

/// Adds a polygon that winds the way that the outline of a stroke does.
fn add_clockwise(mut corners: Vec<Point>, add: &mut impl FnMut(PathEl)) {
    let edges = corners.windows(2).map(|edge| (edge[0] - corners[0]).cross(edge[1] - corners[0]));
    if edges.sum::<f64>() < 0.0 {
        corners.reverse();
    }
    add(PathEl::MoveTo(corners[0]));
    corners[1..].iter().for_each(|&corner| add(PathEl::LineTo(corner)));
    add(PathEl::ClosePath);
}
