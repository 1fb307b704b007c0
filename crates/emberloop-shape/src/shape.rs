//! Shapes for bodies and hit tests. Each is a few points, thickened by a radius.

use crate::error::{self, Checked, WorldError};
use crate::overlap::Placed;
use crate::{Geometry, Kind, polygon};
use emberloop_canvas::Canvas;
use emberloop_core::{Rect, StateHash, Transform, Vec2, math, vec2};
use std::sync::Arc;

const MAX_CHAIN_POINTS: usize = 1_000_000;

/// The outline of a body or of an object's hit area, around its own origin. Cheap to clone.
///
/// An invalid shape, such as a negative size or a polygon that crosses itself, is refused when it
/// is used. [`check`](Self::check) tells sooner.
///
/// ```
/// # use emberloop_shape::*;
/// let handle = Shape::capsule(8.0, 60.0).offset((0.0, 30.0));
/// assert!(handle.contains((0.0, 55.0)));
/// assert!(Shape::circle(-1.0).check().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, StateHash)]
pub struct Shape {
    pub(crate) kind: Kind,
    pub(crate) points: Arc<[Vec2]>,
    pub(crate) radius: f32,
    #[state_hash(skip)]
    flaw: Option<WorldError>,
}

impl Shape {
    /// A circle around the origin.
    pub fn circle(radius: f32) -> Self {
        let points = error::size("a circle's radius", radius).map(|()| [Vec2::ZERO]);
        Self::new(Kind::Round, points, radius)
    }

    /// A box centred on the origin.
    pub fn rect(width: f32, height: f32) -> Self {
        let sides = error::size("a box's width", width).and(error::size("a box's height", height));
        let corners = Rect::from_center(Vec2::ZERO, (width, height)).corners();
        Self::new(Kind::Rect, sides.map(|()| corners), 0.0)
    }

    /// A box centred on the origin whose two short ends are half circles.
    pub fn capsule(width: f32, height: f32) -> Self {
        let sides =
            error::size("a capsule's width", width).and(error::size("a capsule's height", height));
        let radius = width.min(height) / 2.0;
        let end = vec2(width, height) / 2.0 - radius;
        if end == Vec2::ZERO {
            Self::new(Kind::Round, sides.map(|()| [end]), radius)
        } else {
            Self::new(Kind::Round, sides.map(|()| [-end, end]), radius)
        }
    }

    /// A solid polygon, convex or concave, with its corners in either order.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let points = collect("a polygon", points, polygon::MAX_POINTS).and_then(polygon::tidy);
        Self::new(Kind::Polygon, points, 0.0)
    }

    /// A thin line through `points`, for terrain. Repeat the first point to close it.
    pub fn chain(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let points = collect("a chain", points, MAX_CHAIN_POINTS).and_then(|points| {
            let too_few = || error::refusal("a chain needs at least 2 different points");
            if points.len() < 2 { Err(too_few()) } else { Ok(points) }
        });
        Self::new(Kind::Chain, points, 0.0)
    }

    /// This shape moved by `offset` pixels.
    #[must_use]
    pub fn offset(self, offset: impl Into<Vec2>) -> Self {
        self.moved(Transform::translation(offset))
    }

    /// This shape turned clockwise about the origin by `angle` radians.
    #[must_use]
    pub fn rotated(self, angle: f32) -> Self {
        self.moved(Transform::rotation(angle))
    }

    /// Says what is wrong with this shape, if anything is.
    pub fn check(&self) -> Result<(), WorldError> {
        self.flaw.clone().map_or(Ok(()), Err)
    }

    /// The smallest rectangle that holds it.
    pub fn bounds(&self) -> Rect {
        Geometry::of(self).placed(Transform::IDENTITY).bounds()
    }

    /// Whether `point` is inside it or on its edge.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        Geometry::of(self)
            .placed(Transform::IDENTITY)
            .overlaps(&Placed::circle(&[point.into()], 0.0))
    }

    /// Adds it to the canvas's current path, ready for `fill` or `stroke`.
    pub fn trace(&self, canvas: &mut Canvas) {
        Geometry::of(self).trace(canvas);
    }

    /// Its edge as points, moved by `transform`. Curves stay within 0.1 px of the true ones.
    pub fn outline(&self, transform: Transform) -> Vec<Vec2> {
        let (Kind::Round, Some(&first), Some(&last)) =
            (self.kind, self.points.first(), self.points.last())
        else {
            return self.points.iter().map(|&point| transform.apply(point)).collect();
        };
        // A chord over the angle a sags by r·a²/8, so π/a chords make half a turn.
        let steps = (math::PI * (self.radius / 0.8).sqrt()).ceil().clamp(4.0, 512.0) as u32;
        let across = (last - first).normalize_or(Vec2::X).perp() * self.radius;
        let points_per_end = if first == last { steps } else { steps + 1 };
        let end = |center: Vec2, arm: Vec2| {
            let angles = (0..points_per_end).map(move |i| math::PI * i as f32 / steps as f32);
            angles.map(move |angle| transform.apply(center + Vec2::from_angle(angle).rotate(arm)))
        };
        end(first, across).chain(end(last, -across)).collect()
    }

    fn new(kind: Kind, points: Checked<impl Into<Arc<[Vec2]>>>, radius: f32) -> Self {
        match points {
            Ok(points) => Self { kind, points: points.into(), radius, flaw: None },
            Err(flaw) => Self { kind, points: Arc::default(), radius: 0.0, flaw: Some(flaw) },
        }
    }

    fn moved(self, transform: Transform) -> Self {
        let points: Arc<[Vec2]> = self.points.iter().map(|&point| transform.apply(point)).collect();
        let mut checks = points.iter().map(|&p| error::vector("a point of a moved shape", p));
        let checked = self.check().and_then(|()| checks.try_for_each(|check| check));
        Self::new(self.kind, checked.map(|()| points), self.radius)
    }
}

/// Checks each point and drops those that repeat the one before.
fn collect(
    what: &str,
    points: impl IntoIterator<Item = impl Into<Vec2>>,
    limit: usize,
) -> Checked<Vec<Vec2>> {
    let mut kept = Vec::<Vec2>::new();
    for (index, point) in points.into_iter().map(Into::into).enumerate() {
        if index == limit {
            return Err(error::refusal(format_args!("{what} has more than {limit} points")));
        }
        error::vector("it", point)
            .map_err(|error| error::refusal(format_args!("point {index} of {what}: {error}")))?;
        if kept.last().is_none_or(|last| last.distance(point) >= error::MIN_SIZE) {
            kept.push(point);
        }
    }
    Ok(kept)
}
