//! The edges of a path, cut to the pixels that it is drawn in.

use crate::simd::{greater, lesser, nearest_within};
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::{PathStyle, flatten, path_rect};
use emberloop_core::Vec2;
use kurbo::{Line, PathEl, Point, Rect};

/// From one point to another, in pixels from the corner of a path's area.
pub(crate) type Edge = [Vec2; 2];

/// Flattens paths, reusing its memory.
#[derive(Default)]
pub(crate) struct Flattener {
    lines: Vec<Line>,
    edges: Vec<Edge>,
}

impl Flattener {
    /// The edges within `area` of a path that lies within `bounds`, once it is moved by `offset`.
    pub fn edges(
        &mut self,
        path: &[PathEl],
        bounds: Rect,
        style: &PathStyle,
        offset: kurbo::Vec2,
        area: PixelRect,
    ) -> &[Edge] {
        let (Self { lines, edges }, view) = (self, path_rect(area) - offset);
        let local =
            |point: Point| Vec2::new((point.x - view.x0) as f32, (point.y - view.y0) as f32);
        lines.clear();
        edges.clear();
        flatten(path, bounds, style, view, lines);
        if view.contains_rect(bounds) {
            edges.extend(lines.iter().map(|line| [local(line.p0), local(line.p1)]));
            return edges;
        }
        for &line @ Line { p0, p1 } in lines.iter() {
            let mut last = local(clamp(p0, view));
            let mut corner = |to: Point| {
                let edge = [std::mem::replace(&mut last, local(to)), local(to)];
                edges.extend((edge[0].y != edge[1].y).then_some(edge));
            };
            let sides = |p: Point| [p.x < view.x0, p.x > view.x1, p.y < view.y0, p.y > view.y1];
            if sides(p0) == sides(p1) {
                corner(clamp(p1, view));
            } else {
                clamp_line(line, view, &mut corner);
            }
        }
        edges
    }

    /// The latest edges again, from the corner of the least part of their `area` that holds them.
    pub fn tightened(&mut self, area: PixelRect) -> (&[Edge], PixelRect) {
        let ((min, max), width, height) =
            (extent(&self.edges), area.right - area.left, area.bottom - area.top);
        let [left, right] = [min.x - 0.5, max.x + 0.5].map(|x| nearest_within(x, 0, width));
        let [top, bottom] = [min.y - 0.5, max.y + 0.5].map(|y| nearest_within(y, 0, height));
        let edges: &mut [[f32; 4]] = bytemuck::cast_slice_mut(&mut self.edges);
        let corner = [left, top, left, top].map(|v| v as f32);
        edges.iter_mut().for_each(|edge| *edge = std::array::from_fn(|i| edge[i] - corner[i]));
        (
            &self.edges,
            PixelRect::new(left, top, right.max(left), bottom.max(top))
                .translate(area.left, area.top),
        )
    }
}

/// The corners of the box around some edges.
#[inline]
pub(crate) fn extent(edges: &[Edge]) -> (Vec2, Vec2) {
    let (mut min, mut max) = ([f32::MAX; 4], [0.0; 4]);
    for edge in bytemuck::cast_slice::<Edge, [f32; 4]>(edges) {
        min = std::array::from_fn(|i| lesser(edge[i], min[i]));
        max = std::array::from_fn(|i| greater(edge[i], max[i]));
    }
    (
        Vec2::new(lesser(min[0], min[2]), lesser(min[1], min[3])),
        Vec2::new(greater(max[0], max[2]), greater(max[1], max[3])),
    )
}

/// Gives the corners after `from` of a line whose every point is pushed onto the nearest one of
/// `guard`, which changes no winding number inside that.
#[cold]
fn clamp_line(Line { p0: from, p1: to }: Line, guard: Rect, corner: &mut dyn FnMut(Point)) {
    // The clamped line bends wherever the true one crosses the line of one of the guard's sides.
    // The sides are taken in the order of travel, since far from the guard `t` cannot tell them apart.
    let step = to - from;
    let crossings = |low: f64, high: f64, from: f64, to: f64| {
        let sides = if from < to { [low, high] } else { [high, low] };
        sides.into_iter().filter(move |&side| (from < side) != (to < side)).peekable()
    };
    let mut across = crossings(guard.x0, guard.x1, from.x, to.x);
    let mut down = crossings(guard.y0, guard.y1, from.y, to.y);
    let near = if from.to_vec2().hypot2() < to.to_vec2().hypot2() { from } else { to };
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
        corner(clamp(bend, guard));
    }
    corner(clamp(to, guard));
}

/// The nearest point within `guard`. A NaN lands on its edge.
fn clamp(point: Point, guard: Rect) -> Point {
    Point::new(point.x.max(guard.x0).min(guard.x1), point.y.max(guard.y0).min(guard.y1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop_canvas::FillRule;
    use emberloop_core::Rng;
    use kurbo::{BezPath, ParamCurveNearest, Shape};

    #[test]
    fn points_inside_the_area_keep_their_winding() {
        let (mut rng, mut flattener) = (Rng::new(5), Flattener::default());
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
            let (style, area) = (PathStyle::Fill(FillRule::NonZero), PixelRect::of_size(100, 100));
            let edges = flattener.edges(
                path.elements(),
                path.control_box(),
                &style,
                kurbo::Vec2::ZERO,
                area,
            );
            assert!(
                edges.iter().flatten().all(|end| *end == end.clamp(Vec2::ZERO, Vec2::splat(100.0)))
            );
            for _ in 0..20 {
                let probe = point(50.0) + kurbo::Vec2::new(50.0, 50.0);
                let at = Vec2::new(probe.x as f32, probe.y as f32);
                let crossings = edges.iter().map(|&[a, b]| {
                    let way = i32::from(a.y <= at.y) - i32::from(b.y <= at.y);
                    if way as f32 * (b - a).perp_dot(at - a) > 0.0 { way } else { 0 }
                });
                let is_clear = path.segments().all(|s| s.nearest(probe, 1e-9).distance_sq > 1.0);
                let winding = crossings.sum::<i32>();
                assert!(!is_clear || winding == path.winding(probe), "{path:?} at {probe}");
            }
        }
    }
}
