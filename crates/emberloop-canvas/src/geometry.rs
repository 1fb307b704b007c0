//! Whole-pixel rectangles, and the bridge between the API's `f32` types and the `f64` ones inside.

use emberloop_core::{Rect, Transform, Vec2};
use kurbo::{Affine, Point};

/// A rectangle of whole device pixels. The right and bottom edges are outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PixelRect {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// One past the last column.
    pub right: i32,
    /// One past the last row.
    pub bottom: i32,
}

impl PixelRect {
    /// Coordinates stay within this, so that sums of a few cannot overflow.
    pub const REACH: i32 = 1 << 28;

    /// The whole plane.
    pub const EVERYWHERE: Self = Self::new(-Self::REACH, -Self::REACH, Self::REACH, Self::REACH);

    /// The rectangle with these edges.
    #[inline]
    pub const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right, bottom }
    }

    /// The rectangle of this size at the origin.
    pub const fn of_size(width: u32, height: u32) -> Self {
        Self::new(0, 0, width as i32, height as i32)
    }

    /// Every pixel that the box from `min` to `max` touches.
    #[inline]
    pub fn around(min: Vec2, max: Vec2) -> Self {
        Self::enclosing(kurbo::Rect::from_points(point(min), point(max)))
    }

    /// Every pixel that `rect` touches.
    #[inline]
    pub(crate) fn enclosing(rect: kurbo::Rect) -> Self {
        // `floor` is a library call on baseline x86-64; truncating a positive number is not.
        let reach = f64::from(Self::REACH);
        let floor = |v: f64| match v.clamp(-reach, reach) + reach {
            shifted if shifted.is_nan() => 0,
            shifted => shifted as i32 - Self::REACH,
        };
        Self::new(floor(rect.x0), floor(rect.y0), -floor(-rect.x1), -floor(-rect.y1))
    }

    /// The top left corner.
    #[inline]
    pub fn corner(self) -> Vec2 {
        Vec2::new(self.left as f32, self.top as f32)
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> u32 {
        (self.right - self.left).max(0) as u32
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> u32 {
        (self.bottom - self.top).max(0) as u32
    }

    /// The number of pixels.
    #[inline]
    pub fn area(self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    /// Whether it holds no pixel.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// Whether it holds every pixel of `other`.
    pub fn contains(self, other: Self) -> bool {
        other.is_empty() || self.intersect(other) == other
    }

    /// The pixels that both hold.
    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self::new(
            self.left.max(other.left),
            self.top.max(other.top),
            self.right.min(other.right),
            self.bottom.min(other.bottom),
        )
    }

    /// The smallest rectangle that holds the pixels of both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self::new(
            self.left.min(other.left),
            self.top.min(other.top),
            self.right.max(other.right),
            self.bottom.max(other.bottom),
        )
    }

    /// This rectangle with each edge moved out by `margin`. An empty one stays empty.
    pub fn inflate(self, margin: i32) -> Self {
        if self.is_empty() { self } else { self.move_edges([-margin, -margin, margin, margin]) }
    }

    /// This rectangle moved right by `x` and down by `y`.
    #[inline]
    pub fn translate(self, x: i32, y: i32) -> Self {
        self.move_edges([x, y, x, y])
    }

    /// Every pixel that this rectangle touches once it has moved by `offset`.
    pub fn shift(self, offset: Vec2) -> Self {
        if self.is_empty() {
            self
        } else {
            Self::enclosing(self.to_kurbo() + point(offset).to_vec2())
        }
    }

    /// The same area in floating point.
    pub(crate) fn to_kurbo(self) -> kurbo::Rect {
        kurbo::Rect::new(self.left.into(), self.top.into(), self.right.into(), self.bottom.into())
    }

    #[inline]
    fn move_edges(self, by: [i32; 4]) -> Self {
        let moved = |edge: i32, by: i32| edge.saturating_add(by).clamp(-Self::REACH, Self::REACH);
        Self::new(
            moved(self.left, by[0]),
            moved(self.top, by[1]),
            moved(self.right, by[2]),
            moved(self.bottom, by[3]),
        )
    }
}

/// Canvas ignores a call that has an infinite or NaN argument.
#[inline]
pub(crate) fn finite<const N: usize>(values: [f32; N]) -> bool {
    values.iter().fold(true, |all, value| all & value.is_finite())
}

#[inline]
pub(crate) fn point(at: impl Into<Vec2>) -> Point {
    let at = at.into();
    Point::new(at.x.into(), at.y.into())
}

#[inline]
pub(crate) fn to_vec2(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, point.y as f32)
}

/// The rectangle with its edges in order, whatever the signs of its size.
#[inline]
pub(crate) fn to_kurbo_rect(rect: Rect) -> kurbo::Rect {
    let corner = point(rect.position());
    kurbo::Rect::from_points(corner, corner + point(rect.size()).to_vec2())
}

pub(crate) fn from_kurbo_rect(rect: kurbo::Rect) -> Rect {
    Rect::new(rect.x0 as f32, rect.y0 as f32, rect.width() as f32, rect.height() as f32)
}

#[inline]
pub(crate) fn to_affine(transform: Transform) -> Affine {
    Affine::new(transform.to_array().map(f64::from))
}

#[inline]
pub(crate) fn from_affine(affine: Affine) -> Transform {
    let [a, b, c, d, e, f] = affine.as_coeffs().map(|value| value as f32);
    Transform::new(a, b, c, d, e, f)
}

pub(crate) fn invert(affine: Affine) -> Option<Affine> {
    Some(affine.inverse()).filter(Affine::is_finite)
}

/// The most that `affine` stretches a length by, to within a factor of √2.
pub(crate) fn stretch(affine: Affine) -> f64 {
    let [a, b, c, d, ..] = affine.as_coeffs();
    (a * a + b * b).max(c * c + d * d).sqrt()
}

/// The scale of a transform that keeps circles round.
#[inline]
pub(crate) fn uniform_scale(affine: Affine) -> Option<f64> {
    let [a, b, c, d, ..] = affine.as_coeffs();
    if b == 0.0 && c == 0.0 && a == d {
        return Some(a.abs());
    }
    let (across, down, skew) = (a * a + b * b, c * c + d * d, a * c + b * d);
    ((across - down).abs() + skew.abs() <= 1e-4 * across).then(|| across.sqrt())
}
