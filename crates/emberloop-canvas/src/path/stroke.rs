//! The edges of a stroke, which Canvas defines as all that a pen sweeps along the path.
//!
//! Each end of the pen leaves a chain of edges, forward on the left and backward on the right. Every
//! piece of the sweep winds the same way, so the non-zero rule gives their union.

use super::flatten::{Polynomial, Tracer};
use super::{LineCap, LineJoin, Pen};
use kurbo::{CubicBez, Line, Point, Rect, Vec2};

/// The pen's two ends, as factors on the direction turned by a right angle.
const SIDES: [f64; 2] = [1.0, -1.0];
/// How often a step along a curve is halved before it is taken for a cusp, or an arc for smooth.
const MAX_DEPTH: u32 = 10;

pub(super) struct Stroker<'a> {
    pen: &'a Pen,
    view: Rect,
    half: f64,
    /// The cosine of the widest turn that one edge can stand for.
    least_cosine: f64,
    out: &'a mut Vec<Line>,
    /// The first and the latest segment of the subpath, once it has any.
    ends: Option<[Heading; 2]>,
    /// For each side: where it has got to, and its first and latest edge.
    at: [Point; 2],
    first: [usize; 2],
    latest: [usize; 2],
}

/// A segment at one of its ends.
#[derive(Clone, Copy)]
struct Heading {
    direction: Vec2,
    /// Its length, or 0 for a curve.
    straight: f64,
}

/// The pen on a curve.
#[derive(Clone, Copy)]
struct Sample {
    t: f64,
    point: Point,
    direction: Vec2,
}

#[inline(always)]
fn unit(vector: Vec2) -> Vec2 {
    vector * (1.0 / vector.hypot2().sqrt())
}

impl<'a> Stroker<'a> {
    /// How far a chord may stray from a curve, in pixels, before it is moved out by two thirds of that.
    pub const TOLERANCE: f64 = 0.25;

    #[inline]
    pub fn new(pen: &'a Pen, view: Rect, out: &'a mut Vec<Line>) -> Self {
        // A chord over a turn of θ cuts off a share θ²/8 of the radius, and cos θ ≈ 1 − θ²/2.
        let half = f64::from(pen.half_width);
        let least_cosine = 1.0 - 4.0 * (0.1 / half).clamp(1e-5, 0.075);
        let (at, first, latest) = Default::default();
        Self { pen, view, half, least_cosine, out, ends: None, at, first, latest }
    }

    #[inline(always)]
    fn offset(&self, side: usize, direction: Vec2) -> Vec2 {
        direction.turn_90() * (SIDES[side] * self.half)
    }

    /// Carries one side on to a point.
    #[inline(always)]
    fn edge(&mut self, side: usize, to: Point) {
        let from = std::mem::replace(&mut self.at[side], to);
        self.latest[side] = self.out.len();
        self.first[side] = self.first[side].min(self.out.len());
        self.out.push(if side == 0 { Line::new(from, to) } else { Line::new(to, from) });
    }

    /// Has a side's latest edge end at another point.
    #[inline(always)]
    fn move_end(&mut self, side: usize, to: Point) {
        let edge = &mut self.out[self.latest[side]];
        *(if side == 0 { &mut edge.p1 } else { &mut edge.p0 }) = to;
        self.at[side] = to;
    }

    #[inline(always)]
    fn begin_segment(&mut self, point: Point, start: Heading, end: Heading) {
        match self.ends {
            Some([first, latest]) => {
                self.join(point, latest, start, self.pen.join);
                self.ends = Some([first, end]);
            }
            None => {
                self.at = [0, 1].map(|side| point + self.offset(side, start.direction));
                (self.ends, self.first) = (Some([start, end]), [usize::MAX; 2]);
            }
        }
    }

    fn join(&mut self, corner: Point, before: Heading, after: Heading, join: LineJoin) {
        let (from, to) = (before.direction, after.direction);
        let (sine, cosine) = (from.cross(to), from.dot(to));
        if cosine > 0.0 && self.half * sine.abs() < 0.02 {
            return;
        }
        let (inner, outer) = if sine > 0.0 { (0, 1) } else { (1, 0) };
        let miter = self.offset(outer, from + to) * (1.0 / (1.0 + cosine));
        let straight = before.straight.min(after.straight);
        // The inner edges stop where they cross, unless that is too far along either of them.
        if 2.0 * self.half * sine.abs() < straight * (1.0 + cosine).min(1.0) {
            self.move_end(inner, corner - miter);
        } else {
            self.edge(inner, corner);
            self.edge(inner, corner + self.offset(inner, to));
        }
        let limit = f64::from(self.pen.miter_limit);
        let is_pointed = join == LineJoin::Miter && 2.0 <= (1.0 + cosine) * limit * limit;
        if straight > 0.0 && (is_pointed || cosine > 0.5 + 0.5 * self.least_cosine) {
            return self.move_end(outer, corner + miter);
        }
        if is_pointed {
            self.edge(outer, corner + miter);
        }
        if join == LineJoin::Round {
            self.arc(outer, corner, from, to, MAX_DEPTH);
        } else {
            self.edge(outer, corner + self.offset(outer, to));
        }
    }

    /// Carries the outer side around `center`, as the direction turns by at most half a turn.
    fn arc(&mut self, side: usize, center: Point, from: Vec2, to: Vec2, depth: u32) {
        let (cosine, end) = (from.dot(to), center + self.offset(side, to));
        // Each dash of a vast pen would otherwise have hundreds of edges that are out of view.
        let is_hidden = || {
            let bulge = self.half * (1.0 - cosine) / 2.0;
            !Rect::from_points(self.at[side], end).inflate(bulge, bulge).overlaps(self.view)
        };
        if depth == 0 || cosine >= self.least_cosine || (self.half > 8.0 && is_hidden()) {
            return self.edge(side, end);
        }
        // This bisects even opposite directions.
        let middle = unit((to - from).turn_90()) * SIDES[side];
        self.arc(side, center, from, middle, depth - 1);
        self.arc(side, center, middle, to, depth - 1);
    }

    /// Carries the left side around an end of the subpath, to where the right side is.
    fn cap(&mut self, point: Point, direction: Vec2) {
        let [left, right] = [0, 1].map(|side| point + self.offset(side, direction));
        match self.pen.cap {
            LineCap::Butt => self.edge(0, right),
            LineCap::Round => self.arc(0, point, direction, -direction, MAX_DEPTH),
            LineCap::Square => {
                let beyond = direction * self.half;
                [left + beyond, right + beyond, right].into_iter().for_each(|to| self.edge(0, to));
            }
        }
    }

    #[inline(always)]
    fn sample(curve: &Polynomial, t: f64, before: Sample) -> Sample {
        let direction = Some(unit(curve.velocity(t))).filter(|direction| direction.is_finite());
        Sample { t, point: curve.at(t), direction: direction.unwrap_or(before.direction) }
    }

    #[inline(always)]
    fn step(&mut self, curve: &Polynomial, from: Sample, to: Sample, depth: u32) {
        if from.direction.dot(to.direction) < self.least_cosine {
            return self.turn(curve, from, to, depth);
        }
        for side in 0..2 {
            let (start, end) = (self.at[side], to.point + self.offset(side, to.direction));
            if (end - start).dot(to.direction) < 0.0 {
                self.sweep_backward(side, from, to);
            }
            self.edge(side, end);
        }
    }

    /// A step that turns too far for one edge.
    fn turn(&mut self, curve: &Polynomial, from: Sample, to: Sample, depth: u32) {
        if depth > 0 {
            let middle = Self::sample(curve, 0.5 * (from.t + to.t), from);
            self.step(curve, from, middle, depth - 1);
            return self.step(curve, middle, to, depth - 1);
        }
        let [before, after] = [from, to].map(|s| Heading { direction: s.direction, straight: 0.0 });
        self.join(from.point, before, after, LineJoin::Round);
        (0..2).for_each(|side| self.edge(side, to.point + self.offset(side, to.direction)));
    }

    /// Beyond the centre of a tight bend the pen moves backward, and its edge would cancel what the
    /// rest of the stroke covers. Going twice around that triangle puts its sign right.
    #[cold]
    fn sweep_backward(&mut self, side: usize, from: Sample, to: Sample) {
        let along = (to.point - from.point).dot(to.direction) / from.direction.cross(to.direction);
        if along.abs() < self.half {
            let center = from.point + from.direction.turn_90() * along;
            let (start, end) = (self.at[side], to.point + self.offset(side, to.direction));
            (0..2).for_each(|_| [center, end, start].into_iter().for_each(|p| self.edge(side, p)));
        }
    }
}

impl Tracer for Stroker<'_> {
    #[inline(always)]
    fn line(&mut self, from: Point, to: Point) {
        let straight = (to - from).hypot2().sqrt();
        // Canvas gives a segment of no length neither cap nor join. One as short as a rounding error
        // points anywhere, and would cut the corner off. Alone, it is how people draw a dot.
        let least = if self.ends.is_some() { 1e-4 } else { 1e-9 };
        if straight > least && straight.is_finite() {
            let heading = Heading { direction: (to - from) * (1.0 / straight), straight };
            self.begin_segment(from, heading, heading);
            (0..2).for_each(|side| self.edge(side, to + self.offset(side, heading.direction)));
        }
    }

    fn curve(&mut self, curve: CubicBez, lines: u32) {
        let CubicBez { p0, p1, p2, p3 } = curve;
        let heading = |ways: [Vec2; 3]| {
            let way = ways.into_iter().find(|way| way.hypot2().is_normal())?;
            Some(Heading { direction: unit(way), straight: 0.0 })
        };
        let ends = heading([p1 - p0, p2 - p0, p3 - p0]).zip(heading([p3 - p2, p3 - p1, p3 - p0]));
        let Some((start, end)) = ends else { return };
        self.begin_segment(p0, start, end);
        let (curve, step) = (Polynomial::new(curve), 1.0 / f64::from(lines));
        let mut from = Sample { t: 0.0, point: p0, direction: start.direction };
        for index in 1..=lines {
            let to = match index == lines {
                true => Sample { t: 1.0, point: p3, direction: end.direction },
                false => {
                    let sample = Self::sample(&curve, f64::from(index) * step, from);
                    // Where the curve turns sharply it is halved, at places that are not moved.
                    let is_gentle = sample.direction.dot(from.direction) >= self.least_cosine;
                    let push = if is_gentle { step * step / 12.0 } else { 0.0 };
                    let outward = sample.direction.turn_90()
                        * curve.acceleration(sample.t).cross(sample.direction);
                    Sample { point: sample.point + outward * push, ..sample }
                }
            };
            self.step(&curve, std::mem::replace(&mut from, to), to, MAX_DEPTH);
        }
    }

    fn end_subpath(&mut self, last: Point, first: Point, is_closed: bool) {
        if is_closed {
            self.line(last, first);
        }
        let Some([start, end]) = self.ends.take() else { return };
        if is_closed {
            self.join(first, end, start, self.pen.join);
            (self.out[self.first[0]].p0, self.out[self.first[1]].p1) = self.at.into();
        } else {
            self.cap(last, end.direction);
            self.at[0] = first + self.offset(1, start.direction);
            self.cap(first, -start.direction);
        }
    }
}
