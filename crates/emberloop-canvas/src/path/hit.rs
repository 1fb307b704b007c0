//! Whether a point is in a path.

use super::FillRule;
use kurbo::{ParamCurveExtrema, ParamCurveNearest, PathEl, Point, Shape};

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
    const ON_EDGE: f64 = 1e-5;
    inside
        || kurbo::segments(closed).any(|segment| {
            ParamCurveExtrema::bounding_box(&segment).inflate(ON_EDGE, ON_EDGE).contains(at)
                && segment.nearest(at, ON_EDGE).distance_sq <= ON_EDGE * ON_EDGE
        })
}

/// The parts of `path`, each of which starts with a move.
pub(super) fn subpaths(path: &[PathEl]) -> impl Iterator<Item = &[PathEl]> {
    path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
}
