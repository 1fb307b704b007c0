//! Puts right the outline of a stroke that is wide for the path that it follows.
//!
//! Canvas defines a stroke as all that a pen sweeps. Two parallel curves enclose the same area,
//! except where the inner one crosses itself.

use super::hit::subpaths;
use kurbo::{CubicBez, Join, ParamCurve, ParamCurveDeriv, PathEl, PathSeg, Point, Stroke, Vec2};

/// Adds the subpaths that kurbo's outline of this stroke, made to within `tolerance`, lacks.
pub(super) fn repair(
    path: &[PathEl],
    stroke: &Stroke,
    tolerance: f64,
    add: &mut impl FnMut(PathEl),
) {
    for subpath in subpaths(path) {
        let segments = || kurbo::segments(subpath.iter().copied());
        segments().for_each(|segment| fill_tight_bend(segment, stroke.width / 2.0, tolerance, add));
        let wraps = usize::from(subpath.last() == Some(&PathEl::ClosePath));
        for (before, after) in segments().zip(segments().skip(1).chain(segments().take(wraps))) {
            cancel_short_cut(before, after, stroke, add);
        }
    }
}

/// Repairs the inside of a corner between short segments.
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

/// Repairs the hole where a curve bends more tightly than the stroke is wide.
///
/// Beyond the centre of the bend the pen sweeps backward, so the outline winds the wrong way there
/// and cancels what the rest of the stroke covers. Adding that area twice puts its sign right.
fn fill_tight_bend(
    segment: PathSeg,
    half_width: f64,
    tolerance: f64,
    add: &mut impl FnMut(PathEl),
) {
    const PROBES: u32 = 8;
    const STEPS: u32 = 48;
    let curve: CubicBez = match segment {
        PathSeg::Line(_) => return,
        curved => curved.to_cubic(),
    };
    let (velocity, acceleration) = (curve.deriv(), curve.deriv().deriv());
    // At one of some steps: the parameter, the radius of the bend, and the unit vector toward its
    // centre. The very ends are avoided, as a curve may have no direction there.
    let bend = |step: u32, steps: u32| {
        let t = (f64::from(step) / f64::from(steps)).clamp(1e-6, 1.0 - 1e-6);
        let (v, a) = (velocity.eval(t).to_vec2(), acceleration.eval(t).to_vec2());
        let (speed, turn) = (v.hypot2().sqrt(), v.cross(a));
        (t, speed * speed * speed / turn.abs(), v.turn_90() * (turn.signum() / speed))
    };
    if !(0..=PROBES).any(|probe| bend(probe, PROBES).1 < half_width) {
        return;
    }
    let bends: Vec<_> =
        (0..=STEPS).map(|step| bend(step, STEPS)).filter(|bend| bend.2.is_finite()).collect();
    let mut start = 0;
    for run in bends.chunk_by(|a, b| (a.1 < half_width) == (b.1 < half_width)) {
        let end = start + run.len();
        if run[0].1 < half_width {
            // One more step each way closes the area where it narrows to a point.
            let turns_alike = |index: &usize| {
                bends
                    .get(*index)
                    .is_some_and(|b| b.2.dot(bends[(*index).clamp(start, end - 1)].2) > 0.0)
            };
            let pens =
                (start.saturating_sub(1)..=end).filter(turns_alike).map(|index| bends[index]);
            let centers = pens
                .clone()
                .map(|(t, radius, inward)| curve.eval(t) + inward * radius.min(half_width));
            let tips =
                pens.rev().map(|(t, _, inward)| curve.eval(t) + inward * (half_width + tolerance));
            let corners: Vec<_> = centers.chain(tips).collect();
            add_clockwise(corners.clone(), add);
            add_clockwise(corners, add);
        }
        start = end;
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
