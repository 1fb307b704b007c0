//! Dashing at a cost that depends on what can be seen, not on the length of the line.

use super::hit::subpaths;
use kurbo::{Cap, ParamCurve, ParamCurveArclen, ParamCurveExtrema, PathEl, PathSeg, Rect, Stroke};

/// Up to this many dashes, finding the visible ones costs more than making them all.
const FEW_DASHES: f64 = 2_000.0;
/// More visible dashes than this are drawn as a fainter solid line.
const MAX_DASHES: f64 = 100_000.0;

/// Calls `expand` with pieces of `path` whose strokes together look like its dashed `stroke`
/// within `view`. `pixel` is the length of a device pixel. Gives the opacity to fill them with.
pub(super) fn stroke_dashed(
    path: &[PathEl],
    mut stroke: Stroke,
    view: Rect,
    pixel: f64,
    mut expand: impl FnMut(&[PathEl], &Stroke),
) -> f32 {
    let period: f64 = stroke.dash_pattern.iter().sum();
    let dashes_per_unit = stroke.dash_pattern.len() as f64 / 2.0 / period;
    if period >= 0.25 * pixel {
        let offset = stroke.dash_offset.rem_euclid(period);
        stroke.dash_offset = offset;
        if kurbo::segments(path.iter().copied()).map(length).sum::<f64>() * dashes_per_unit
            <= FEW_DASHES
        {
            expand(path, &stroke);
            return 1.0;
        }
        let runs = visible_runs(path, view);
        if runs.iter().map(|run| run.length).sum::<f64>() * dashes_per_unit <= MAX_DASHES {
            for run in runs {
                stroke.dash_offset = (offset + run.distance).rem_euclid(period);
                expand(&run.path, &stroke);
            }
            return 1.0;
        }
    }
    let cap = if stroke.start_cap == Cap::Butt { 0.0 } else { stroke.width };
    let gaps: f64 =
        stroke.dash_pattern.iter().skip(1).step_by(2).map(|gap| (gap - cap).max(0.0)).sum();
    stroke.dash_pattern.clear();
    expand(path, &stroke);
    if period > 0.0 { (1.0 - gaps / period) as f32 } else { 1.0 }
}

/// An unbroken stretch of a subpath.
struct Run {
    path: Vec<PathEl>,
    /// How far along the subpath it starts.
    distance: f64,
    length: f64,
}

fn visible_runs(path: &[PathEl], view: Rect) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    let small = view.width().max(view.height());
    for subpath in subpaths(path) {
        let (mut distance, mut broken) = (0.0, true);
        for segment in kurbo::segments(subpath.iter().copied()) {
            // A piece is halved at most 60 times, and a curve enters the view only a few times.
            let (mut pending, mut splits_left) = (vec![segment], 500);
            while let Some(piece) = pending.pop() {
                let bounds = piece.bounding_box();
                let shows = bounds.overlaps(view);
                if shows && bounds.width().max(bounds.height()) > small && splits_left > 0 {
                    splits_left -= 1;
                    pending.extend([piece.subsegment(0.5..1.0), piece.subsegment(0.0..0.5)]);
                    continue;
                }
                if shows && broken {
                    runs.push(Run {
                        path: vec![PathEl::MoveTo(piece.start())],
                        distance,
                        length: 0.0,
                    });
                }
                let piece_length = length(piece);
                if let Some(run) = runs.last_mut().filter(|_| shows) {
                    run.path.push(piece.as_path_el());
                    run.length += piece_length;
                }
                (distance, broken) = (distance + piece_length, !shows);
            }
        }
    }
    runs
}

fn length(segment: PathSeg) -> f64 {
    let size = segment.bounding_box().size();
    segment.arclen(1e-7 * (size.width + size.height) + f64::MIN_POSITIVE)
}
