//! Clamps a path with giant coordinates to a guard band around the surface, since the rasteriser
//! works in `f32`.

use kurbo::{ParamCurve, PathEl, PathSeg, Point, Rect};

/// How often one curve may be halved. It crosses the guard a few times at most, but rounding errors
/// in a vast one could make it seem to cross without end.
const MAX_SPLITS: u32 = 2_000;

/// Appends a path that lies within `guard` and, inside it, encloses the same points as `path`.
///
/// Pushing every outside point onto the nearest point of the guard changes no winding number.
pub(crate) fn clamp_path(path: impl Iterator<Item = PathEl>, guard: Rect, out: &mut Vec<PathEl>) {
    let (mut start, mut last) = (Point::ZERO, Point::ZERO);
    let mut add = |element: PathEl| {
        let segment = match element {
            PathEl::MoveTo(to) => {
                if !out.is_empty() {
                    add_line(last, start, guard, out);
                }
                (start, last) = (to, to);
                return out.push(PathEl::MoveTo(clamp(to, guard)));
            }
            PathEl::LineTo(to) => PathSeg::Line(kurbo::Line::new(last, to)),
            PathEl::ClosePath => PathSeg::Line(kurbo::Line::new(last, start)),
            PathEl::QuadTo(a, to) => PathSeg::Quad(kurbo::QuadBez::new(last, a, to)),
            PathEl::CurveTo(a, b, to) => PathSeg::Cubic(kurbo::CubicBez::new(last, a, b, to)),
        };
        last = segment.end();
        add_segment(segment, guard, &mut { MAX_SPLITS }, out);
    };
    path.chain([PathEl::ClosePath]).for_each(&mut add);
}

fn add_segment(segment: PathSeg, guard: Rect, splits_left: &mut u32, out: &mut Vec<PathEl>) {
    if let PathSeg::Line(line) = segment {
        return add_line(line.p0, line.p1, guard, out);
    }
    let cubic = segment.to_cubic();
    let hull = Rect::from_points(cubic.p0, cubic.p1).union(Rect::from_points(cubic.p2, cubic.p3));
    if guard.contains_rect(hull) {
        out.push(segment.as_path_el());
    } else if !hull.overlaps(guard) || hull.width() + hull.height() < 1.0 || *splits_left == 0 {
        add_line(cubic.p0, cubic.p3, guard, out);
    } else {
        *splits_left -= 1;
        add_segment(segment.subsegment(0.0..0.5), guard, splits_left, out);
        add_segment(segment.subsegment(0.5..1.0), guard, splits_left, out);
    }
}

fn add_line(from: Point, to: Point, guard: Rect, out: &mut Vec<PathEl>) {
    // The clamped line bends wherever the true one crosses the line of one of the guard's sides.
    // The sides are taken in the order of travel, since far from the guard `t` cannot tell them apart.
    let step = to - from;
    let crossings = |low: f64, high: f64, from: f64, to: f64| {
        let sides = if from < to { [low, high] } else { [high, low] };
        sides.into_iter().filter(move |&side| (from < side) != (to < side)).peekable()
    };
    let mut across = crossings(guard.x0, guard.x1, from.x, to.x);
    let mut down = crossings(guard.y0, guard.y1, from.y, to.y);
    let near = if from.to_vec2().hypot() < to.to_vec2().hypot() { from } else { to };
    let y_at = |x: f64| near.y + (x - near.x) * (step.y / step.x);
    let x_at = |y: f64| near.x + (y - near.y) * (step.x / step.y);
    loop {
        let next_down = down.peek().copied();
        let comes_first =
            |&x: &f64| next_down.is_none_or(|y| (y - y_at(x)) * step.y.signum() >= 0.0);
        let bend = match across.next_if(comes_first) {
            Some(x) => Point::new(x, y_at(x)),
            None => match down.next() {
                Some(y) => Point::new(x_at(y), y),
                None => break,
            },
        };
        out.push(PathEl::LineTo(clamp(bend, guard)));
    }
    out.push(PathEl::LineTo(clamp(to, guard)));
}

/// The nearest point within `guard`. A NaN lands on its edge.
fn clamp(point: Point, guard: Rect) -> Point {
    Point::new(point.x.max(guard.x0).min(guard.x1), point.y.max(guard.y0).min(guard.y1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop_core::Rng;
    use kurbo::{BezPath, Shape};

    #[test]
    fn points_inside_the_fence_keep_their_winding() {
        let guard = Rect::new(-10.0, -10.0, 110.0, 110.0);
        let mut rng = Rng::new(5);
        for _ in 0..300 {
            let reach = *rng.pick(&[200.0, 1e4, 1e9f32]).unwrap();
            let mut point = |reach: f32| {
                Point::new(rng.range(-reach..reach).into(), rng.range(-reach..reach).into())
            };
            let mut path = BezPath::new();
            path.move_to(point(100.0));
            path.line_to(point(reach));
            path.curve_to(point(reach), point(reach), point(100.0));
            path.quad_to(point(reach), point(reach));
            path.close_path();
            let mut clamped = Vec::new();
            clamp_path(path.iter(), guard, &mut clamped);
            assert!(guard.inflate(1e-6, 1e-6).contains_rect(clamped.as_slice().bounding_box()));
            for _ in 0..20 {
                let probe = point(50.0) + kurbo::Vec2::new(50.0, 50.0);
                assert_eq!(
                    clamped.as_slice().winding(probe),
                    path.winding(probe),
                    "{path:?} at {probe}"
                );
            }
        }
    }
}
