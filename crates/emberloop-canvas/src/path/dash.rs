//! Dashing at a cost that depends on what can be seen, not on the length of the line.

use super::flatten::placed;
use super::hit::subpaths;
use super::{LineCap, LineStyle};
use crate::geometry::{invert, stretch};
use kurbo::{Affine, ParamCurve, ParamCurveArclen, ParamCurveExtrema, PathEl, PathSeg, Rect};

/// Up to this many dashes, finding the visible ones costs more than making them all.
const FEW_DASHES: f64 = 2_000.0;
/// More visible dashes than this are drawn as a fainter solid line.
const MAX_DASHES: f64 = 100_000.0;

/// Appends subpaths whose solid stroke looks like the dashed one of `path` within `view`. All are in
/// device pixels, and `transform` leads there from the style's coordinates.
///
/// It gives the opacity to stroke them with, which is below 1 where dashes are too fine to draw.
pub(crate) fn dash(
    device_path: &[PathEl],
    style: &LineStyle,
    transform: Affine,
    view: Rect,
    out: &mut Vec<PathEl>,
) -> f32 {
    let (Some(inverse), Some(lengths)) = (invert(transform), &style.dash) else { return 0.0 };
    let (path, pixel) = (Vec::from_iter(placed(device_path, inverse)), 1.0 / stretch(transform));
    let mut pattern = Vec::from_iter(lengths.iter().map(|&length| f64::from(length)));
    let period: f64 = pattern.iter().sum();
    let dashes_per_unit = pattern.len() as f64 / 2.0 / period;
    if period >= 0.25 * pixel && super::control_box(&path).is_some() {
        // A dash of no length is a dot, whose caps need a direction.
        for [dash, gap] in pattern.as_chunks_mut().0.iter_mut().filter(|[dash, _]| *dash == 0.0) {
            *dash = (1e-3 * pixel).min(*gap);
            *gap -= *dash;
        }
        let offset = f64::from(style.dash_offset).rem_euclid(period);
        // At vast coordinates a step can be lost to rounding, and the dashes would never end.
        let (first, most) = (out.len(), out.len() + 4 * (path.len() + MAX_DASHES as usize));
        let mut add = |path: &[PathEl], distance: f64| {
            let phase = (offset + distance).rem_euclid(period);
            // Kurbo measures to a fixed accuracy, which takes seconds on a curve that is vast or far off.
            let bounds = super::control_box(path).unwrap_or_default();
            let unit = (bounds.size().max_side() * 1e-6).max(1.0);
            let corner = bounds.origin().to_vec2();
            let (pattern, to_device) = (
                Vec::from_iter(pattern.iter().map(|length| length / unit)),
                transform.pre_translate(corner).pre_scale(unit),
            );
            let near = placed(path, Affine::translate(-corner))
                .map(|element| Affine::scale(1.0 / unit) * element);
            let dashes = kurbo::dash(near, phase / unit, &pattern);
            out.extend(dashes.take(most - out.len()).map(|element| to_device * element));
            out.len() < most
        };
        let count = |length: f64| length * dashes_per_unit;
        let is_done =
            if count(kurbo::segments(path.iter().copied()).map(length).sum()) <= FEW_DASHES {
                add(&path, 0.0)
            } else {
                let runs = visible_runs(&path, inverse.transform_rect_bbox(view));
                count(runs.iter().map(|run| run.length).sum()) <= MAX_DASHES
                    && runs.iter().all(|run| add(&run.path, run.distance))
            };
        if is_done {
            return 1.0;
        }
        out.truncate(first);
    }
    let cap = if style.cap == LineCap::Butt { 0.0 } else { style.width.into() };
    let gaps: f64 = pattern.iter().skip(1).step_by(2).map(|gap| (gap - cap).max(0.0)).sum();
    out.extend_from_slice(device_path);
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
    (Affine::translate(-segment.start().to_vec2()) * segment)
        .arclen(1e-7 * (size.width + size.height) + f64::MIN_POSITIVE)
}
