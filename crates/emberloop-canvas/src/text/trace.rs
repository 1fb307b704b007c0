//! From a picture of a glyph to its outline, so that it can be stroked, scaled and filled like any.

use kurbo::{BezPath, Point, Vec2};

/// How far the outline may stray from the picture's edge, in pixels.
const TOLERANCE: f64 = 0.16;
/// A turn of 40° within three pixels either way is a corner. This is its cosine.
const CORNER: f64 = 0.766;

/// The edges of what is at least half covered, in pixels, with outer contours clockwise.
///
/// `coverage` is in rows of `width`. Its border is cleared, so that every contour closes.
pub fn outline(coverage: &mut [u8], width: usize) -> BezPath {
    let last_row = coverage.len() - width;
    coverage[..width].fill(0);
    coverage[last_row..].fill(0);
    coverage.chunks_mut(width).for_each(|row| (row[0], row[width - 1]) = (0, 0));

    let (mut path, mut seen) = (BezPath::new(), vec![false; coverage.len()]);
    for start in 1..last_row {
        if coverage[start] >= 128 && coverage[start - 1] < 128 && !seen[start] {
            add_contour(&mut path, &sharpen(&follow(coverage, width, start, &mut seen)));
        }
    }
    path
}

/// The points of the contour that passes the left of pixel `start`, about a pixel apart. It marks
/// each pixel whose left it passes.
fn follow(coverage: &[u8], width: usize, start: usize, seen: &mut [bool]) -> Vec<Point> {
    const LEFT: (isize, isize) = (-1, 0);
    let step = |from: usize, (x, y)| from.wrapping_add_signed(x + y * width as isize);
    // A covered pixel, and the way to an uncovered neighbour.
    let (mut at, mut out, mut points) = (start, LEFT, Vec::new());
    while !(out == LEFT && std::mem::replace(&mut seen[at], true)) {
        // Where a straight edge crosses two pixels, their coverage adds up to its distance.
        let reach = (f64::from(coverage[at]) + f64::from(coverage[step(at, out)])) / 255.0 - 0.5;
        let center = Point::new((at % width) as f64 + 0.5, (at / width) as f64 + 0.5);
        points.push(center + Vec2::new(out.0 as f64, out.1 as f64) * reach);
        let forward = (-out.1, out.0);
        let ahead = step(at, forward);
        (at, out) = match [ahead, step(ahead, out)].map(|pixel| coverage[pixel] >= 128) {
            [false, _] => (at, forward),
            [true, false] => (ahead, out),
            [true, true] => (step(ahead, out), (-forward.0, -forward.1)),
        };
    }
    points
}

/// Puts back the corners that pixels round off, where their two sides meet, and says which points
/// those are. A mitred stroke would otherwise be bevelled.
fn sharpen(points: &[Point]) -> Vec<(Point, bool)> {
    let count = points.len();
    let near = |index: usize, by: isize| (index as isize + by).rem_euclid(count as isize) as usize;
    let straightness = Vec::from_iter((0..count).map(|index| {
        let [before, here, after] = [-3, 0, 3].map(|by| points[near(index, by)]);
        (here - before).normalize().dot((after - here).normalize())
    }));
    let corner = |index: usize| {
        let own = straightness[index];
        let is_sharpest = |by: isize| {
            own < straightness[near(index, -by)] && own <= straightness[near(index, by)]
        };
        if count < 12 || own > CORNER || !(1..=3).all(is_sharpest) {
            return None;
        }
        let [a, b, c, d] = [-4, -2, 2, 4].map(|by| points[near(index, by)]);
        let meeting = b + (b - a) * ((c - b).cross(d - c) / (b - a).cross(d - c));
        (meeting.distance(points[index]) < 2.0).then_some(meeting)
    };
    let corners = Vec::from_iter((0..count).map(corner));
    let kept =
        (0..count).filter(|&index| [-1, 1].iter().all(|&by| corners[near(index, by)].is_none()));
    kept.map(|index| (corners[index].unwrap_or(points[index]), corners[index].is_some())).collect()
}

/// Adds few lines and parabolas that follow a closed contour, and meet at its corners.
fn add_contour(path: &mut BezPath, contour: &[(Point, bool)]) {
    let first = contour.iter().position(|&(_, is_corner)| is_corner).unwrap_or(0);
    let closed = || contour[first..].iter().chain(&contour[..=first]);
    let points = Vec::from_iter(closed().map(|&(point, _)| point));
    // Where the spans that are left end, the next one last.
    let mut ends =
        Vec::from_iter((1..contour.len()).filter(|at| contour[(first + at) % contour.len()].1));
    ends.push(contour.len());
    ends.reverse();
    path.move_to(points[0]);
    let mut start = 0;
    while let Some(&end) = ends.last() {
        match fit(&points[start..=end]) {
            Fit::Line => path.line_to(points[end]),
            Fit::Parabola(control) => path.quad_to(control, points[end]),
            Fit::Split(at) => {
                ends.push(start + at);
                continue;
            }
        }
        start = end;
        ends.pop();
    }
    path.close_path();
}

enum Fit {
    Line,
    /// With this control point.
    Parabola(Point),
    /// Neither is close enough, and this point is the furthest from the chord.
    Split(usize),
}

fn fit(span: &[Point]) -> Fit {
    let [from, inner @ .., to] = span else { return Fit::Line };
    let chord = *to - *from;
    let along =
        |point: Point| ((point - *from).dot(chord) / chord.hypot2().max(1e-9)).clamp(0.0, 1.0);
    // How much of the bulge a parabola has at each point, and the point's offset from the chord.
    let offsets = || {
        inner.iter().map(|&point| {
            let t = along(point);
            (2.0 * t * (1.0 - t), point - from.lerp(*to, t))
        })
    };
    let (mut furthest, mut weighted, mut weights) = ((0, 0.0), Vec2::ZERO, 1e-9);
    for (index, (share, offset)) in offsets().enumerate() {
        if offset.hypot2() > furthest.1 {
            furthest = (index + 1, offset.hypot2());
        }
        (weighted, weights) = (weighted + offset * share, weights + share * share);
    }
    // By least squares.
    let bulge = weighted / weights;
    let is_close = |error: f64| error <= TOLERANCE * TOLERANCE;
    if is_close(furthest.1) {
        Fit::Line
    } else if inner.len() > 2
        && offsets().all(|(share, offset)| is_close((offset - bulge * share).hypot2()))
    {
        Fit::Parabola(from.midpoint(*to) + bulge)
    } else {
        Fit::Split(furthest.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use kurbo::{Affine, ParamCurve, Rect, Shape};

    fn traced(is_inside: impl Fn(Point) -> bool) -> BezPath {
        let cover = |pixel: u32| {
            let along = |pixel: u32, part: u32| f64::from(pixel) + (f64::from(part) + 0.5) / 16.0;
            let sample =
                |n: u32| Point::new(along(pixel % 100, n % 16), along(pixel / 100, n / 16));
            (0..256).filter(|&n| is_inside(sample(n))).count().min(255) as u8
        };
        outline(&mut Vec::from_iter((0..100 * 100).map(cover)), 100)
    }

    #[test]
    fn a_ring_is_a_few_curves_with_its_hole_wound_the_other_way() {
        let radius = |point: Point| point.distance(Point::new(50.3, 49.6));
        let path = traced(|point| (25.0..40.0).contains(&radius(point)));
        assert!((path.area() / (std::f64::consts::PI * 975.0) - 1.0).abs() < 0.005);
        assert!(path.segments().count() <= 32, "{}", path.segments().count());
        for point in path.segments().flat_map(|curve| [0.0, 0.25, 0.5].map(|t| curve.eval(t))) {
            assert!(((radius(point) - 32.5).abs() - 7.5).abs() < 0.2, "{point:?}");
        }
    }

    #[test]
    fn a_box_keeps_its_corners_at_any_angle() {
        let bar = Rect::new(-30.0, -8.0, 30.0, 8.0);
        for degrees in [0.0f64, 14.0, 45.0, 70.0] {
            let place = Affine::translate((50.4, 49.7)) * Affine::rotate(degrees.to_radians());
            let path = traced(|point| bar.contains(place.inverse() * point));
            for corner in (place * bar.to_path(0.0)).segments().map(|side| side.start()) {
                let is_kept = path.segments().any(|side| side.start().distance(corner) < 0.2);
                assert!(is_kept, "{degrees}°: {}", path.to_svg());
            }
            assert!(path.segments().count() <= 6, "{degrees}°: {}", path.to_svg());
        }
    }

    #[test]
    fn noise_that_reaches_the_border_gives_a_finite_path() {
        let mut rng = emberloop_core::Rng::new(1);
        let path = outline(&mut Vec::from_iter((0..64 * 64).map(|_| rng.range(0..=255))), 64);
        assert!(path.is_finite() && path.area() > 500.0);
    }
}
