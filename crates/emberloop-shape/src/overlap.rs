//! Exact overlap tests between shapes under any transform.
//!
//! Two thickened outlines overlap when some pair of their edges is nearer than the sum of their
//! radii, or when one lies wholly inside the other. That holds for concave outlines too.

use emberloop_core::{Rect, Transform, Vec2, math};

type Segment = (Vec2, Vec2);

/// The corners of each half of a stretched circle. They keep within 0.2% of its size.
const HALF_CORNERS: usize = 27;

/// A shape with the transform that puts it in the world.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    points: &'a [Vec2],
    /// In the world.
    radius: f32,
    /// The shape's own radius, if an uneven scale makes it oval. It is then tested as a polygon.
    oval: Option<f32>,
    is_solid: bool,
    transform: Transform,
}

impl<'a> Placed<'a> {
    /// `points` thickened by `radius`. If `is_solid`, they enclose an inside.
    #[inline]
    pub fn new(points: &'a [Vec2], radius: f32, is_solid: bool, transform: Transform) -> Self {
        let Transform { a, b, c, d, .. } = transform;
        let (across, down) = (a * a + b * b, c * c + d * d);
        let unevenness = (across - down).abs() + 2.0 * (a * c + b * d).abs();
        if radius > 0.0 && !points.is_empty() && unevenness > 1e-3 * across {
            return Self { points, radius: 0.0, oval: Some(radius), is_solid: true, transform };
        }
        Self { points, radius: radius * across.max(down).sqrt(), oval: None, is_solid, transform }
    }

    /// A circle that is already in the world.
    #[inline]
    pub fn circle(center: &'a [Vec2; 1], radius: f32) -> Self {
        Self::new(center, radius, false, Transform::IDENTITY)
    }

    /// A solid shape of four corners.
    #[inline]
    pub fn quad(corners: &'a [Vec2; 4], transform: Transform) -> Self {
        Self::new(corners, 0.0, true, transform)
    }

    /// The smallest rectangle of the world that holds it.
    pub fn bounds(&self) -> Rect {
        let mut points = self.corners().map(|point| self.transform.apply(point));
        let first = points.next().unwrap_or_default();
        let (min, max) = points.fold((first, first), |(min, max), p| (min.min(p), max.max(p)));
        Rect::from_corners(min, max).inflate(self.radius)
    }

    /// Shapes that only touch count as overlapping.
    pub fn overlaps(&self, other: &Placed) -> bool {
        let reach = self.radius + other.radius;
        if self.holds_a_point_of(other) || other.holds_a_point_of(self) {
            return true;
        }
        other.is_near_any(self.edges(), reach)
    }

    /// Whether one of its points came within reach of `other`, on a straight line from where
    /// `start` puts it. Two shapes that slide into each other always meet so, one way round.
    pub fn came_across(&self, start: Transform, other: &Placed) -> bool {
        let paths = self.corners().map(|p| (start.apply(p), self.transform.apply(p)));
        other.is_near_any(paths, self.radius + other.radius)
    }

    fn is_near_any(&self, segments: impl Iterator<Item = Segment>, reach: f32) -> bool {
        // With a pixel to spare for rounding.
        let area = self.bounds().inflate(reach + 1.0);
        let mut near = segments.filter(|&(a, b)| rects_meet(Rect::from_corners(a, b), area));
        near.any(|a| self.edges().any(|b| segments_within(a, b, reach)))
    }

    fn count(&self) -> usize {
        if self.oval.is_some() { 2 * HALF_CORNERS } else { self.points.len() }
    }

    /// In the shape's own coordinates.
    fn corner(&self, index: usize) -> Vec2 {
        let Some(radius) = self.oval else { return self.points[index] };
        let ends = [self.points[0], self.points[self.points.len() - 1]];
        let (half, step) = (index / HALF_CORNERS, index % HALF_CORNERS);
        let half_turns = half as f32 + step as f32 / (HALF_CORNERS - 1) as f32;
        let across = (ends[1] - ends[0]).normalize_or(Vec2::X).perp() * radius;
        ends[half] + Vec2::from_angle(half_turns * math::PI).rotate(across)
    }

    fn corners(&self) -> impl Iterator<Item = Vec2> {
        (0..self.count()).map(|index| self.corner(index))
    }

    fn edges(&self) -> impl Iterator<Item = Segment> {
        let count = self.count();
        let edges = if self.is_solid || count < 2 { count } else { count - 1 };
        let point = move |index: usize| self.transform.apply(self.corner(index));
        (0..edges).map(move |i| (point(i), point(if i + 1 == count { 0 } else { i + 1 })))
    }

    fn holds_a_point_of(&self, other: &Placed) -> bool {
        let Some(point) = other.corners().next().filter(|_| self.is_solid) else { return false };
        let point = other.transform.apply(point);
        let crosses_to_the_right = |&(a, b): &Segment| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        };
        self.edges().filter(crosses_to_the_right).count() % 2 == 1
    }
}

/// Whether two closed rectangles share a point. Either may have no area.
#[inline]
pub fn rects_meet(a: Rect, b: Rect) -> bool {
    a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom()
}

fn segments_within(a: Segment, b: Segment, reach: f32) -> bool {
    let apart =
        |a: Segment, b: Segment| (a.0.min(a.1) - b.0.max(b.1)).cmpgt(Vec2::splat(reach)).any();
    if apart(a, b) || apart(b, a) {
        return false;
    }
    let straddles = |line: Segment, ends: Segment| {
        let side = |point: Vec2| (line.1 - line.0).perp_dot(point - line.0);
        side(ends.0) * side(ends.1) < 0.0
    };
    let is_near = |point: Vec2, (start, end): Segment| {
        let (along, offset) = (end - start, point - start);
        let t = offset.dot(along);
        if t <= 0.0 {
            offset.length_squared() <= reach * reach
        } else if t >= along.length_squared() {
            point.distance_squared(end) <= reach * reach
        } else {
            along.perp_dot(offset).abs() <= reach * along.length()
        }
    };
    (straddles(a, b) && straddles(b, a))
        || [(a.0, b), (a.1, b), (b.0, a), (b.1, a)].into_iter().any(|(p, line)| is_near(p, line))
}
