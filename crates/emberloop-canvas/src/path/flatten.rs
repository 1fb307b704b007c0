//! Turns a path into the straight edges of the area that it fills or strokes.

use super::stroke::Stroker;
use crate::geometry::invert;
use crate::list::PathStyle;
use kurbo::{Affine, CubicBez, Line, ParamCurve, PathEl, Point, QuadBez, Rect, Vec2};

/// A curve that needs more lines is halved first, and a half that is out of view takes one line.
const MOST_LINES: u32 = 32;
/// How often one curve may be halved, which bounds the work for a vast one.
const MAX_SPLITS: u32 = 500;

/// Appends edges, in no order, that wind around what `path` covers in `view`.
pub fn flatten(path: &[PathEl], bounds: Rect, style: &PathStyle, view: Rect, out: &mut Vec<Line>) {
    let PathStyle::Stroke(pen) = style else {
        let tolerance = (0.01 * bounds.width().max(bounds.height())).clamp(0.05, 0.2);
        return trace(path.iter().copied(), view, tolerance, &mut Filler(out));
    };
    let Some(shape) = pen.transform() else {
        let (view, mut stroker) =
            (view.inflate(pen.reach(), pen.reach()), Stroker::new(pen, view, out));
        return trace(path.iter().copied(), view, Stroker::TOLERANCE, &mut stroker);
    };
    // An oval pen is round in coordinates of its own.
    let (Some(inverse), first) = (invert(shape), out.len()) else { return };
    let view = inverse.transform_rect_bbox(view);
    let (view, mut stroker) =
        (view.inflate(pen.reach(), pen.reach()), Stroker::new(pen, view, out));
    let round = Vec::from_iter(placed(path, inverse));
    trace(round.iter().copied(), view, Stroker::TOLERANCE, &mut stroker);
    out[first..].iter_mut().for_each(|edge| *edge = shape * *edge);
}

pub(crate) fn placed(path: &[PathEl], placement: Affine) -> impl Iterator<Item = PathEl> {
    path.iter().map(move |&element| placement * element)
}

/// Follows a subpath, segment by segment.
pub(super) trait Tracer {
    fn line(&mut self, from: Point, to: Point);

    /// A curve that is close enough to `lines` chords of equal steps in its parameter.
    fn curve(&mut self, curve: CubicBez, lines: u32);

    fn end_subpath(&mut self, last: Point, first: Point, is_closed: bool);
}

fn trace(path: impl Iterator<Item = PathEl>, view: Rect, tolerance: f64, tracer: &mut impl Tracer) {
    let (mut first, mut last) = (Point::ZERO, Point::ZERO);
    for element in path {
        let curve = match element {
            PathEl::MoveTo(to) => {
                tracer.end_subpath(last, first, false);
                (first, last) = (to, to);
                continue;
            }
            PathEl::ClosePath => {
                tracer.end_subpath(std::mem::replace(&mut last, first), first, true);
                continue;
            }
            PathEl::LineTo(to) => {
                tracer.line(std::mem::replace(&mut last, to), to);
                continue;
            }
            PathEl::QuadTo(a, b) => QuadBez::new(last, a, b).raise(),
            PathEl::CurveTo(a, b, c) => CubicBez::new(last, a, b, c),
        };
        last = curve.p3;
        trace_curve(curve, view, tolerance, &mut { MAX_SPLITS }, tracer);
    }
    tracer.end_subpath(last, first, false);
}

fn trace_curve(
    curve: CubicBez,
    view: Rect,
    tolerance: f64,
    splits_left: &mut u32,
    tracer: &mut impl Tracer,
) {
    // A chord over a step of h strays from the curve by at most h²/8 times its second derivative.
    let CubicBez { p0, p1, p2, p3 } = curve;
    let bend = ((p2 - p1) - (p1 - p0)).hypot2().max(((p3 - p2) - (p2 - p1)).hypot2());
    let needed = (bend.sqrt() * (0.75 / tolerance)).sqrt();
    if needed < f64::from(MOST_LINES) {
        return tracer.curve(curve, if needed < 0.45 { 1 } else { (needed as u32 + 1).max(2) });
    }
    if *splits_left == 0 || !Rect::from_points(p0, p1).union_pt(p2).union_pt(p3).overlaps(view) {
        return tracer.line(p0, p3);
    }
    *splits_left -= 1;
    let (start, end) = curve.subdivide();
    trace_curve(start, view, tolerance, splits_left, tracer);
    trace_curve(end, view, tolerance, splits_left, tracer);
}

/// A cubic as `start + c·t + b·t² + a·t³`.
pub(super) struct Polynomial {
    start: Point,
    terms: [Vec2; 3],
}

impl Polynomial {
    #[inline(always)]
    pub fn new(CubicBez { p0, p1, p2, p3 }: CubicBez) -> Self {
        let (c, middle) = (3.0 * (p1 - p0), 3.0 * (p2 - p1));
        Self { start: p0, terms: [p3 - p0 - middle, middle - c, c] }
    }

    #[inline(always)]
    pub fn at(&self, t: f64) -> Point {
        let [a, b, c] = self.terms;
        self.start + ((a * t + b) * t + c) * t
    }

    #[inline(always)]
    pub fn velocity(&self, t: f64) -> Vec2 {
        let [a, b, c] = self.terms;
        (a * (3.0 * t) + b * 2.0) * t + c
    }

    #[inline(always)]
    pub fn acceleration(&self, t: f64) -> Vec2 {
        self.terms[0] * (6.0 * t) + self.terms[1] * 2.0
    }
}

struct Filler<'a>(&'a mut Vec<Line>);

impl Tracer for Filler<'_> {
    #[inline(always)]
    fn line(&mut self, from: Point, to: Point) {
        self.0.push(Line::new(from, to));
    }

    /// Chords all cut inside a bend, which would thin a dot or a letter by several percent. Each cuts
    /// off a strip h²/12 times the second derivative wide, so the corners move out to give it back.
    fn curve(&mut self, curve: CubicBez, lines: u32) {
        let (step, push) = (1.0 / f64::from(lines), 1.0 / f64::from(12 * lines * (lines - 1)));
        let (polynomial, mut last) = (Polynomial::new(curve), curve.p0);
        self.0.extend((1..lines).map(|index| {
            let t = f64::from(index) * step;
            let next = polynomial.at(t) - polynomial.acceleration(t) * push;
            Line::new(std::mem::replace(&mut last, next), next)
        }));
        self.line(last, curve.p3);
    }

    #[inline(always)]
    fn end_subpath(&mut self, last: Point, first: Point, _: bool) {
        if last != first {
            self.line(last, first);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::FillRule;
    use kurbo::{Circle, ParamCurveArea, Shape};

    #[test]
    fn a_small_circle_in_a_large_path_keeps_its_area() {
        let (large, style) =
            (Rect::new(-99.0, -99.0, 99.0, 99.0), PathStyle::Fill(FillRule::NonZero));
        for radius in [1.0, 2.5, 8.0, 20.0] {
            let (circle, mut lines) = (Circle::new((0.0, 0.0), radius), Vec::new());
            flatten(circle.to_path(0.1).elements(), large, &style, large, &mut lines);
            let share = lines.iter().map(Line::signed_area).sum::<f64>() / circle.area();
            assert!(lines.len() <= 29 && (share - 1.0).abs() < 0.02, "radius {radius}: {share}");
        }
    }
}
