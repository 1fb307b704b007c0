//! Whether a point is in a path.

use super::FillRule;
use kurbo::{Line, ParamCurveExtrema, ParamCurveNearest, PathEl, PathSeg, Point, Shape};

/// Whether `at` is inside `path` or on its edge. Open subpaths count as closed.
pub(crate) fn contains(path: &[PathEl], at: Point, rule: FillRule) -> bool {
    if !at.is_finite() || super::control_box(path).is_none() {
        return false;
    }
    let mut closed = Vec::with_capacity(path.len() + 1);
    for subpath in subpaths(path).filter(|subpath| subpath.len() > 1) {
        closed.extend_from_slice(subpath);
        closed.push(PathEl::ClosePath);
    }
    let winding = closed.as_slice().winding(at);
    let inside = if rule == FillRule::NonZero { winding != 0 } else { winding % 2 != 0 };
    inside || kurbo::segments(closed).any(|segment| is_on(segment, at))
}

/// Whether `at` is in the stroke that has these edges, or on one of them.
pub(crate) fn stroke_contains(edges: &[Line], at: Point) -> bool {
    let crossing = |&Line { p0, p1 }: &Line| {
        let way = i32::from(p0.y <= at.y) - i32::from(p1.y <= at.y);
        if f64::from(way) * (p1 - p0).cross(at - p0) > 0.0 { way } else { 0 }
    };
    edges.iter().map(crossing).sum::<i32>() != 0 || edges.iter().any(|&edge| is_on(edge.into(), at))
}

fn is_on(segment: PathSeg, at: Point) -> bool {
    const ON_EDGE: f64 = 1e-5;
    ParamCurveExtrema::bounding_box(&segment).inflate(ON_EDGE, ON_EDGE).contains(at)
        && segment.nearest(at, ON_EDGE).distance_sq <= ON_EDGE * ON_EDGE
}

/// The parts of `path`, each of which starts with a move.
pub(crate) fn subpaths(path: &[PathEl]) -> impl Iterator<Item = &[PathEl]> {
    path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
}
