//! The path-building calls that a canvas and a path share.

use super::{EllipseArc, QUARTER_HANDLE};
use crate::geometry::{finite, invert, point};
use emberloop_core::Vec2;
use kurbo::{Affine, PathEl, Point};
use std::f64::consts::PI;

/// Subpaths that each begin with a move.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    elements: Vec<PathEl>,
    subpath_start: Point,
}

impl Outline {
    #[inline]
    pub fn elements(&self) -> &[PathEl] {
        &self.elements
    }

    #[inline]
    pub fn clear(&mut self) {
        self.elements.clear();
    }

    pub fn append(&mut self, elements: impl IntoIterator<Item = PathEl>) {
        for element in elements {
            match element {
                PathEl::MoveTo(to) => self.move_to(to),
                PathEl::LineTo(to) => self.line_to(to),
                PathEl::QuadTo(first, _) | PathEl::CurveTo(first, ..) => {
                    self.extend(first, element)
                }
                PathEl::ClosePath => self.close(),
            }
        }
    }

    pub fn arc(&mut self, arc: EllipseArc) {
        let start = arc.start_point();
        self.join_to(start);
        arc.curves(|a, b, c| self.extend(start, PathEl::CurveTo(a, b, c)));
    }

    /// A joining line as short as a rounding error points anywhere, and would show as a spike.
    fn join_to(&mut self, start: Point) {
        if !self.last_point().is_some_and(|last| coincide(last, start)) {
            self.line_to(start);
        }
    }

    fn last_point(&self) -> Option<Point> {
        Some(self.elements.last()?.end_point().unwrap_or(self.subpath_start))
    }

    #[inline]
    fn move_to(&mut self, to: Point) {
        if let Some(PathEl::MoveTo(_)) = self.elements.last() {
            self.elements.pop();
        }
        self.elements.push(PathEl::MoveTo(to));
        self.subpath_start = to;
    }

    #[inline]
    fn line_to(&mut self, to: Point) {
        if self.elements.is_empty() {
            self.move_to(to)
        } else {
            self.extend(to, PathEl::LineTo(to))
        }
    }

    /// Adds a segment, starting from `fallback` if there is no point to start from.
    #[inline(always)]
    fn extend(&mut self, fallback: Point, element: PathEl) {
        match self.elements.last() {
            None => self.move_to(fallback),
            Some(PathEl::ClosePath) => self.move_to(self.subpath_start),
            Some(_) => {}
        }
        self.elements.push(element);
    }

    fn close(&mut self) {
        use PathEl::{CurveTo, LineTo, QuadTo};
        if let Some(LineTo(end) | QuadTo(_, end) | CurveTo(_, _, end)) = self.elements.last_mut() {
            if coincide(*end, self.subpath_start) {
                *end = self.subpath_start;
            }
            self.elements.push(PathEl::ClosePath);
        }
    }
}

/// Whether two points differ by no more than `f32` arguments can tell.
pub(super) fn coincide(a: Point, b: Point) -> bool {
    (a.x - b.x).abs() + (a.y - b.y).abs() <= 1e-6 * (a.x.abs() + a.y.abs())
}

/// Adds to an outline through a transform.
pub(crate) struct PathBuilder<'a> {
    outline: &'a mut Outline,
    transform: Affine,
}

impl<'a> PathBuilder<'a> {
    #[inline]
    pub fn new(outline: &'a mut Outline, transform: Affine) -> Self {
        Self { outline, transform }
    }

    #[inline(always)]
    fn place<const N: usize>(&self, points: [(f32, f32); N]) -> Option<[Point; N]> {
        let valid = points.iter().all(|&(x, y)| finite([x, y]));
        valid.then(|| points.map(|at| self.transform * point(at)))
    }

    pub fn move_to(self, to: (f32, f32)) {
        if let Some([to]) = self.place([to]) {
            self.outline.move_to(to);
        }
    }

    pub fn line_to(self, to: (f32, f32)) {
        if let Some([to]) = self.place([to]) {
            self.outline.line_to(to);
        }
    }

    pub fn quad_to(self, points: [(f32, f32); 2]) {
        if let Some([a, b]) = self.place(points) {
            self.outline.extend(a, PathEl::QuadTo(a, b));
        }
    }

    pub fn curve_to(self, points: [(f32, f32); 3]) {
        if let Some([a, b, c]) = self.place(points) {
            self.outline.extend(a, PathEl::CurveTo(a, b, c));
        }
    }

    pub fn close(self) {
        self.outline.close();
    }

    pub fn ellipse(
        mut self,
        center: Vec2,
        radii: Vec2,
        rotation: f32,
        angles: [f32; 2],
        anticlockwise: bool,
    ) {
        let [start, end] = angles;
        if center.is_finite()
            && radii.is_finite()
            && finite([rotation, start, end])
            && radii.min_element() >= 0.0
        {
            let shape = Affine::translate(point(center).to_vec2())
                * Affine::rotate(rotation.into())
                * Affine::scale_non_uniform(radii.x.into(), radii.y.into());
            self.arc(shape, start.into(), EllipseArc::sweep(start, end, anticlockwise));
        }
    }

    fn arc(&mut self, shape: Affine, start: f64, sweep: f64) {
        self.outline.arc(EllipseArc { from_unit: self.transform * shape, start, sweep });
    }

    pub fn arc_to(mut self, corner: (f32, f32), toward: (f32, f32), radius: f32) {
        let Some([placed, _]) = self.place([corner, toward]) else { return };
        if !(radius.is_finite() && radius >= 0.0) {
            return;
        }
        let (Some(last), Some(inverse)) = (self.outline.last_point(), invert(self.transform))
        else {
            return self.outline.line_to(placed);
        };
        let (corner, radius) = (point(corner), f64::from(radius));
        let (back, on) =
            ((inverse * last - corner).normalize(), (point(toward) - corner).normalize());
        let (sine, cosine) = (back.cross(on), back.dot(on));
        let turns = sine.abs() > 1e-7 && !coincide(last, placed) && radius > 0.0;
        if !turns {
            return self.outline.line_to(placed);
        }
        // The circle touches both lines at radius / tan(half the corner's angle) from the corner.
        let touch = corner + back * (radius * (1.0 + cosine) / sine.abs());
        let inward = back.turn_90() * sine.signum();
        let shape = Affine::translate((touch + inward * radius).to_vec2()) * Affine::scale(radius);
        self.arc(shape, (-inward).angle(), -sine.signum() * (PI - sine.abs().atan2(cosine)));
    }

    pub fn rect(self, x: f32, y: f32, width: f32, height: f32) {
        if finite([x, y, width, height]) {
            let (near, size) = (point((x, y)), point((width, height)));
            let rect = kurbo::Rect::new(near.x, near.y, near.x + size.x, near.y + size.y);
            self.outline.append(super::rect_elements(rect).map(|element| self.transform * element));
        }
    }

    pub fn round_rect(mut self, x: f32, y: f32, width: f32, height: f32, radii: CornerRadii) {
        let Some(radii) = radii.0.filter(|_| finite([x, y, width, height])) else { return };
        // A negative size mirrors the whole shape, and so the way that it winds.
        self.transform = self.transform
            * Affine::translate(point((x, y)).to_vec2())
            * Affine::scale_non_uniform(1f64.copysign(width.into()), 1f64.copysign(height.into()));
        let (w, h) = (f64::from(width.abs()), f64::from(height.abs()));
        let [a, b, c, d] = radii.map(|radius| point(radius).to_vec2());
        let sides = [w / (a.x + b.x), h / (b.y + c.y), w / (c.x + d.x), h / (d.y + a.y)];
        let fit = sides.into_iter().fold(1.0, f64::min);
        let [a, b, c, d] = [a, b, c, d].map(|radius| radius * fit);
        self.outline.move_to(self.transform * Point::new(a.x, 0.0));
        let (x, y) = (kurbo::Vec2::new(1.0, 0.0), kurbo::Vec2::new(0.0, 1.0));
        let corners = [
            (Point::new(w, 0.0), x * b.x, y * b.y),
            (Point::new(w, h), y * c.y, -x * c.x),
            (Point::new(0.0, h), -x * d.x, -y * d.y),
            (Point::ORIGIN, -y * a.y, x * a.x),
        ];
        for (corner, arriving, leaving) in corners {
            let (start, end) = (corner - arriving, corner + leaving);
            let handles = (start + arriving * QUARTER_HANDLE, end - leaving * QUARTER_HANDLE);
            self.outline.join_to(self.transform * start);
            if start != end {
                let curve = PathEl::CurveTo(handles.0, handles.1, end);
                self.outline.elements.push(self.transform * curve);
            }
        }
        self.outline.close();
        self.outline.move_to(self.transform * Point::ORIGIN);
    }
}

/// The corners of a rounded rectangle, in logical pixels.
///
/// It converts from one radius, or from a list of one to four as in CSS: four go clockwise from
/// the top left. A `Vec2` gives a corner a different radius across and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CornerRadii(Option<[Vec2; 4]>);

impl From<&[Vec2]> for CornerRadii {
    fn from(radii: &[Vec2]) -> Self {
        let valid = radii.iter().all(|radius| radius.is_finite() && radius.min_element() >= 0.0);
        Self(match *radii {
            [all] if valid => Some([all; 4]),
            [a, b] if valid => Some([a, b, a, b]),
            [a, b, c] if valid => Some([a, b, c, b]),
            [a, b, c, d] if valid => Some([a, b, c, d]),
            _ => None,
        })
    }
}

impl<const N: usize> From<[Vec2; N]> for CornerRadii {
    fn from(radii: [Vec2; N]) -> Self {
        radii[..].into()
    }
}

impl<const N: usize> From<[f32; N]> for CornerRadii {
    fn from(radii: [f32; N]) -> Self {
        radii.map(Vec2::splat).into()
    }
}

impl From<f32> for CornerRadii {
    fn from(radius: f32) -> Self {
        [radius].into()
    }
}

/// The public path-building methods, for a type that has `fn builder(&mut self) -> PathBuilder`.
macro_rules! path_methods {
    () => {
        /// Starts a new subpath at (x, y).
        pub fn move_to(&mut self, x: f32, y: f32) {
            self.builder().move_to((x, y));
        }

        /// Adds a straight line to (x, y).
        pub fn line_to(&mut self, x: f32, y: f32) {
            self.builder().line_to((x, y));
        }

        /// Adds a curve to (x, y) that bends toward (cx, cy).
        pub fn quadratic_curve_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
            self.builder().quad_to([(cx, cy), (x, y)]);
        }

        /// Adds a curve to (x, y) that leaves toward (c1x, c1y) and arrives from (c2x, c2y).
        pub fn bezier_curve_to(&mut self, c1x: f32, c1y: f32, c2x: f32, c2y: f32, x: f32, y: f32) {
            self.builder().curve_to([(c1x, c1y), (c2x, c2y), (x, y)]);
        }

        /// Rounds the corner at (x1, y1), on the way from the last point toward (x2, y2).
        pub fn arc_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, radius: f32) {
            self.builder().arc_to((x1, y1), (x2, y2), radius);
        }

        /// Adds an arc of an ellipse that is turned by `rotation`, as [`arc`](Self::arc) does.
        #[expect(clippy::too_many_arguments, reason = "the arguments are those of Canvas")]
        pub fn ellipse(
            &mut self,
            x: f32,
            y: f32,
            radius_x: f32,
            radius_y: f32,
            rotation: f32,
            start: f32,
            end: f32,
            anticlockwise: bool,
        ) {
            let (center, radii) = ((x, y).into(), (radius_x, radius_y).into());
            self.builder().ellipse(center, radii, rotation, [start, end], anticlockwise);
        }

        /// Adds a rectangle as a closed subpath.
        pub fn rect(&mut self, x: f32, y: f32, width: f32, height: f32) {
            self.builder().rect(x, y, width, height);
        }

        /// Adds a rectangle with rounded corners as a closed subpath. Radii that do not fit shrink.
        pub fn round_rect(
            &mut self,
            x: f32,
            y: f32,
            width: f32,
            height: f32,
            radii: impl Into<$crate::CornerRadii>,
        ) {
            self.builder().round_rect(x, y, width, height, radii.into());
        }
    };
}

pub(crate) use path_methods;
