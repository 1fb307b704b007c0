//! Recognises the subpaths whose coverage has a closed form, whichever calls made them.

use super::QUARTER_HANDLE;
use kurbo::{Affine, PathEl, Point, Vec2};

/// How far a subpath may be from the figure that it is taken for, in device pixels.
const TOLERANCE: f64 = 0.02;

/// A shape that lies within a parallelogram, in device pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Figure {
    pub form: Form,
    pub center: Point,
    /// From the centre to the middles of two sides. Their order is the way that it winds.
    pub across: Vec2,
    pub down: Vec2,
    pub is_closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// One straight line, from `center − across` to `center + across`.
    Line,
    Parallelogram,
    Ellipse,
    /// A rectangle whose corners all have this radius.
    Rounded(f64),
}

#[inline(always)]
fn is_nil(error: Vec2) -> bool {
    error.x.abs() + error.y.abs() < TOLERANCE
}

impl Figure {
    /// The unit circle under a transform.
    #[inline]
    pub fn ellipse(from_unit: Affine, is_closed: bool) -> Self {
        let [a, b, c, d, x, y] = from_unit.as_coeffs();
        let (across, down) = (Vec2::new(a, b), Vec2::new(c, d));
        Self { form: Form::Ellipse, center: Point::new(x, y), across, down, is_closed }
    }

    /// What `subpath` is, to fill or to stroke.
    #[inline]
    pub fn of(subpath: &[PathEl], is_stroked: bool) -> Option<Self> {
        use PathEl::{ClosePath, LineTo, MoveTo};
        let (open, is_closed) = match subpath {
            [open @ .., ClosePath] => (open, true),
            open => (open, false),
        };
        let (form, center, across, down) = match *open {
            [MoveTo(a), LineTo(b)] if is_stroked && !is_closed => {
                (Form::Line, a.midpoint(b), (b - a) / 2.0, Vec2::ZERO)
            }
            [MoveTo(a), LineTo(b), LineTo(c), LineTo(d), ref rest @ ..] => {
                let is_whole =
                    (rest.is_empty() || rest == [LineTo(a)]) && (is_closed || !is_stroked);
                (is_whole && is_nil((b - a) - (c - d))).then_some(())?;
                (Form::Parallelogram, a.midpoint(c), (b - a) / 2.0, (d - a) / 2.0)
            }
            [MoveTo(start), ref rest @ ..] if (4..=9).contains(&rest.len()) => {
                return Self::of_quarters(start, rest, is_closed, is_stroked);
            }
            _ => return None,
        };
        Some(Self { form, center, across, down, is_closed })
    }

    /// Four quarters of an ellipse, with at most a line between each and the next.
    fn of_quarters(
        start: Point,
        rest: &[PathEl],
        is_closed: bool,
        is_stroked: bool,
    ) -> Option<Self> {
        // Each quarter's first and last point, and its ways to and from the corner that it rounds.
        let (mut quarters, mut elements, mut last) = ([Default::default(); 4], rest.iter(), start);
        for quarter in &mut quarters {
            let mut element = *elements.next()?;
            if let PathEl::LineTo(to) = element {
                (last, element) = (to, *elements.next()?);
            }
            let PathEl::CurveTo(a, b, end) = element else { return None };
            let ways = [a - last, end - b].map(|handle| handle * (1.0 / QUARTER_HANDLE));
            *quarter = (std::mem::replace(&mut last, end), end, ways);
        }
        let [(first, first_end, [arriving, leaving]), (second, ..), _, (.., last_ways)] = quarters;
        let (side, other_side) = (second - first_end, first - last);
        let (mut from, mut ways, mut sides) = (first, [arriving, leaving], [side, -other_side]);
        for (start, end, found) in quarters {
            let errors = [
                start - from,
                end - (from + ways[0] + ways[1]),
                found[0] - ways[0],
                found[1] - ways[1],
            ];
            errors.into_iter().all(is_nil).then_some(())?;
            (from, ways, sides) = (end + sides[0], [ways[1], -ways[0]], [sides[1], -sides[0]]);
        }
        let end = match elements.as_slice() {
            [] => last,
            [PathEl::LineTo(end)] => *end,
            _ => return None,
        };
        let is_along = |way: Vec2, direction: Vec2| {
            let length = way.dot(direction) / direction.hypot2();
            is_nil(way - direction * length.max(0.0))
        };
        let is_ellipse = is_nil(side) && is_nil(other_side);
        // A line out to a whole ellipse and back encloses nothing.
        let is_spoke = is_ellipse && !is_stroked && is_nil(end - last);
        let returns =
            [end - last, start - end, first - start].iter().all(|&w| is_along(w, last_ways[1]));
        let is_whole = is_closed || !is_stroked || is_nil(start - end);
        let (across, down) = (arriving + other_side / 2.0, leaving + side / 2.0);
        let mut figure = Self {
            form: Form::Ellipse,
            center: first + down - other_side / 2.0,
            across,
            down,
            is_closed,
        };
        if !is_ellipse {
            (is_nil(arriving.turn_90() - leaving) || is_nil(arriving.turn_90() + leaving))
                .then_some(())?;
            figure.form = Form::Rounded(arriving.hypot2().sqrt());
        }
        ((is_spoke || returns) && is_whole && is_along(side, leaving)).then_some(figure)
    }

    /// The direction of its width and half its size, if its sides meet at right angles.
    #[inline]
    pub fn as_rectangle(&self) -> Option<(Vec2, Vec2)> {
        let half = Vec2::new(self.across.hypot2().sqrt(), self.down.hypot2().sqrt());
        let is_square = self.across.dot(self.down).abs() < TOLERANCE * half.x.min(half.y);
        (is_square || (self.form == Form::Line && half.x > 0.0))
            .then(|| (self.across / half.x, half))
    }
}
