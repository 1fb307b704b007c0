//! The points inside a shape, for the code that collides and draws it.

use crate::overlap::{Placed, rects_meet};
use crate::{Shape, polygon};
use emberloop_canvas::Canvas;
use emberloop_core::{Rect, StateHash, Transform, Vec2, math, vec2};

/// How a shape's points are joined.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub enum Kind {
    /// A circle (one point) or a capsule (two).
    Round,
    /// A box, by its four corners.
    Rect,
    /// Its points run clockwise on screen.
    Polygon,
    /// An open line with no inside.
    Chain,
}

/// A view of a [`Shape`]. That of an invalid shape has no points.
#[derive(Clone, Copy)]
pub struct Geometry<'a> {
    /// How the points are joined.
    pub kind: Kind,
    /// In the shape's own coordinates.
    pub points: &'a [Vec2],
    /// How far the shape reaches past its points, in pixels.
    pub radius: f32,
}

impl<'a> Geometry<'a> {
    /// The geometry of `shape`.
    #[inline]
    pub fn of(shape: &'a Shape) -> Self {
        Self { kind: shape.kind, points: &shape.points, radius: shape.radius }
    }

    /// The shape where `transform` puts it, for overlap tests.
    #[inline]
    pub fn placed(&self, transform: Transform) -> Placed<'a> {
        let is_solid = matches!(self.kind, Kind::Rect | Kind::Polygon);
        Placed::new(self.points, self.radius, is_solid, transform)
    }

    /// About half its width where it is a plank, and never more than the largest circle it holds.
    pub fn thickness(&self) -> f32 {
        match (self.kind, self.points) {
            (Kind::Rect, &[a, b, c, _]) => a.distance(b).min(b.distance(c)) / 2.0,
            (Kind::Polygon, points) => polygon::thickness(points),
            _ => self.radius,
        }
    }

    /// Adds it to the canvas's current path.
    pub fn trace(&self, canvas: &mut Canvas) {
        match (self.kind, self.points) {
            (_, []) => {}
            (Kind::Round, [first, ..]) => {
                let last = self.points[self.points.len() - 1];
                let across = (last - *first).normalize_or(Vec2::X).perp();
                let (start, angle) = (*first + across * self.radius, across.to_angle());
                canvas.move_to(start.x, start.y);
                canvas.arc(first.x, first.y, self.radius, angle, angle + math::PI, false);
                canvas.arc(last.x, last.y, self.radius, angle - math::PI, angle, false);
                canvas.close_path();
            }
            (kind, [first, rest @ ..]) => {
                canvas.move_to(first.x, first.y);
                rest.iter().for_each(|point| canvas.line_to(point.x, point.y));
                if kind != Kind::Chain {
                    canvas.close_path();
                }
            }
        }
    }

    /// The same as [`trace`](Self::trace), for a plain stroke of up to `width`. Of a chain, which
    /// can be a whole level long, it adds only what can be seen.
    pub fn trace_visible(&self, canvas: &mut Canvas, width: f32) {
        if self.kind != Kind::Chain {
            return self.trace(canvas);
        }
        // A mitre reaches up to five widths past its corner.
        let view = canvas.visible_rect().inflate(5.0 * width);
        let Transform { a, b, c, d, .. } = canvas.get_transform();
        let pixel = 1.0 / (vec2(a, b).length().max(vec2(c, d).length()) * canvas.pixel_ratio());
        let is_seen = |pair: &&[Vec2]| rects_meet(Rect::from_corners(pair[0], pair[1]), view);
        let mut rest = self.points;
        while let Some(start) = rest.windows(2).position(|pair| is_seen(&pair)) {
            let length = rest[start..].windows(2).take_while(is_seen).count();
            canvas.move_to(rest[start].x, rest[start].y);
            thin_out(&rest[start..=start + length], pixel / 4.0, |p| canvas.line_to(p.x, p.y));
            rest = &rest[start + length..];
        }
    }
}

/// Visits the points after the first, but of a run that stays in one column or row `width` wide,
/// only the two extremes and the last.
fn thin_out(points: &[Vec2], width: f32, mut visit: impl FnMut(Vec2)) {
    let mut rest = points;
    while let [from, ahead @ ..] = rest
        && !ahead.is_empty()
    {
        let run =
            |axis: usize| ahead.iter().take_while(|p| (p[axis] - from[axis]).abs() < width).count();
        let (count, along) = (run(0), 1).max((run(1), 0));
        if count > 3 {
            let order = |a: &&Vec2, b: &&Vec2| a[along].total_cmp(&b[along]);
            let ends = [ahead[..count].iter().min_by(order), ahead[..count].iter().max_by(order)];
            ends.into_iter().flatten().for_each(|&point| visit(point));
        }
        rest = &rest[if count > 3 { count } else { 1 }..];
        visit(rest[0]);
    }
}
