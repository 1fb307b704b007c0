//! Paths: how they are built, stroked and hit.

mod arc;
mod builder;
mod dash;
mod figure;
mod flatten;
mod hit;
mod pen;
mod stroke;
mod svg;

pub(crate) use arc::{EllipseArc, QUARTER_HANDLE};
pub use builder::CornerRadii;
pub(crate) use builder::{Outline, PathBuilder, path_methods};
pub(crate) use dash::dash;
pub(crate) use figure::{Figure, Form};
pub use flatten::flatten;
pub(crate) use flatten::placed;
pub(crate) use hit::{contains, stroke_contains, subpaths};
pub(crate) use pen::LineStyle;
pub use pen::{LineCap, LineJoin, Pen};
pub use svg::PathError;

use crate::geometry::{finite, from_kurbo_rect, point, to_affine};
use emberloop_core::{Rect, Transform, Vec2};
use kurbo::{Affine, PathEl, Point, Shape};

/// Which parts of a path that crosses itself are inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// Wherever the path winds around more often one way than the other.
    #[default]
    NonZero,
    /// Wherever the path winds around an odd number of times.
    EvenOdd,
}

/// A shape that is built once and drawn many times, as `Path2D` is on the web.
///
/// ```
/// # use emberloop_canvas::*;
/// # let mut canvas = Canvas::new();
/// let mut ship = Path::new();
/// ship.move_to(0.0, -15.0);
/// ship.line_to(15.0, 15.0);
/// ship.line_to(-15.0, 15.0);
/// ship.close_path();
/// assert!(ship.contains((0.0, 0.0), FillRule::NonZero));
/// canvas.fill_path(&ship);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Path {
    outline: Outline,
}

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// The closed shape through `points`.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let mut path = Self::new();
        points.into_iter().map(Into::into).for_each(|corner| path.line_to(corner.x, corner.y));
        path.close_path();
        path
    }

    path_methods!();

    /// Adds an arc around (x, y), joined by a line to the last point.
    ///
    /// Angles are radians, clockwise from +x. A negative radius is ignored.
    pub fn arc(&mut self, x: f32, y: f32, radius: f32, start: f32, end: f32, anticlockwise: bool) {
        self.ellipse(x, y, radius, radius, 0.0, start, end, anticlockwise);
    }

    /// Joins the last point to the start of its subpath.
    pub fn close_path(&mut self) {
        self.builder().close();
    }

    /// Adds the subpaths of `other`, transformed.
    pub fn add_path(&mut self, other: &Self, transform: Transform) {
        if finite(transform.to_array()) {
            let affine = to_affine(transform);
            self.outline.append(other.elements().iter().map(|&element| affine * element));
        }
    }

    /// Whether `at` is inside the path or on its edge.
    pub fn contains(&self, at: impl Into<Vec2>, rule: FillRule) -> bool {
        contains(self.elements(), point(at), rule)
    }

    /// The smallest rectangle that holds the path.
    pub fn bounds(&self) -> Rect {
        from_kurbo_rect(self.elements().bounding_box())
    }

    pub(crate) fn elements(&self) -> &[PathEl] {
        self.outline.elements()
    }

    fn builder(&mut self) -> PathBuilder<'_> {
        PathBuilder::new(&mut self.outline, Affine::IDENTITY)
    }
}

/// A box that holds every point of `path`, or `None` if it is empty or not finite.
pub(crate) fn control_box(path: &[PathEl]) -> Option<kurbo::Rect> {
    let first = path.first()?.end_point()?;
    let (mut bounds, mut sum) = (kurbo::Rect::from_points(first, first), 0.0);
    let mut add = |p: Point| {
        let pick = |take: bool, new: f64, old: f64| if take { new } else { old };
        bounds.x0 = pick(p.x < bounds.x0, p.x, bounds.x0);
        bounds.y0 = pick(p.y < bounds.y0, p.y, bounds.y0);
        bounds.x1 = pick(p.x > bounds.x1, p.x, bounds.x1);
        bounds.y1 = pick(p.y > bounds.y1, p.y, bounds.y1);
        sum += p.x + p.y;
    };
    for element in path {
        match *element {
            PathEl::MoveTo(p) | PathEl::LineTo(p) => add(p),
            PathEl::QuadTo(a, b) => [a, b].into_iter().for_each(&mut add),
            PathEl::CurveTo(a, b, c) => [a, b, c].into_iter().for_each(&mut add),
            PathEl::ClosePath => {}
        }
    }
    sum.is_finite().then_some(bounds)
}

/// The upright rectangle that `path` is, if it is one.
pub(crate) fn as_rect(path: &[PathEl]) -> Option<kurbo::Rect> {
    use PathEl::{ClosePath, LineTo, MoveTo};
    let [MoveTo(a), LineTo(b), LineTo(c), LineTo(d), ref rest @ ..] = *path else { return None };
    let across_first = a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x;
    let down_first = a.x == b.x && b.y == c.y && c.x == d.x && d.y == a.y;
    let ends = rest.iter().all(|&element| element == ClosePath || element == LineTo(a));
    ((across_first || down_first) && ends).then(|| kurbo::Rect::from_points(a, c))
}

/// The corners of `rect` as a closed path.
pub(crate) fn rect_elements(rect: kurbo::Rect) -> [PathEl; 5] {
    let kurbo::Rect { x0, y0, x1, y1 } = rect;
    let line = |x, y| PathEl::LineTo(Point::new(x, y));
    [
        PathEl::MoveTo(Point::new(x0, y0)),
        line(x1, y0),
        line(x1, y1),
        line(x0, y1),
        PathEl::ClosePath,
    ]
}
