//! Turning a list of points into a simple polygon, or saying why it is not one.

use crate::error::{self, Checked, MIN_SIZE};
use emberloop_core::Vec2;

pub(super) const MAX_POINTS: usize = 4096;

/// Drops points that are not corners, and orders the rest clockwise on screen.
pub(super) fn tidy(mut points: Vec<Vec2>) -> Checked<Vec<Vec2>> {
    let mut index = 0;
    while index < points.len() && points.len() >= 3 {
        let count = points.len();
        let (before, after) = (points[(index + count - 1) % count], points[(index + 1) % count]);
        let (into, out) = (points[index] - before, after - points[index]);
        let is_straight = into.perp_dot(out).abs() <= 1e-5 * into.length() * out.length();
        if is_straight || out.length() < MIN_SIZE {
            points.remove(index);
            index = index.saturating_sub(1);
        } else {
            index += 1;
        }
    }
    if points.len() < 3 {
        return Err(error::refusal("a polygon needs at least 3 points that are not in a line"));
    }
    check_simple(&points)?;
    let area = area(&points);
    if area.abs() < MIN_SIZE * MIN_SIZE {
        return Err(error::refusal("a polygon has no area"));
    }
    if area < 0.0 {
        points.reverse();
    }
    Ok(points)
}

/// Positive if the points run clockwise on screen.
fn area(points: &[Vec2]) -> f32 {
    let fan = points.windows(2).map(|pair| turn(points[0], pair[0], pair[1]));
    (fan.sum::<f64>() / 2.0) as f32
}

/// Its area over its perimeter.
pub(super) fn thickness(points: &[Vec2]) -> f32 {
    let sides = points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.distance(*b));
    area(points) / sides.sum::<f32>()
}

/// Twice the area of a triangle, positive if clockwise on screen. In `f64` its sign can be trusted.
pub(super) fn turn(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let [[ax, ay], [bx, by], [cx, cy]] = [a, b, c].map(|point| point.to_array().map(f64::from));
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
}

/// A sweep meets points from left to right, and those above each other from the top.
pub(super) fn is_before(a: Vec2, b: Vec2) -> bool {
    (a.x, a.y) < (b.x, b.y)
}

pub(super) fn in_sweep_order(points: &[Vec2]) -> Vec<usize> {
    let mut order: Vec<_> = (0..points.len()).collect();
    // Adding zero makes -0 sort as 0 does.
    order.sort_by(|&a, &b| {
        let (a, b) = (points[a] + 0.0, points[b] + 0.0);
        a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y))
    });
    order
}

/// The sweep of Shamos and Hoey: the first two edges to meet are neighbours on the sweeping line
/// before they do, so only neighbours are compared.
fn check_simple(points: &[Vec2]) -> Checked {
    let count = points.len();
    let ends = |edge: usize| {
        let (a, b) = (points[edge], points[(edge + 1) % count]);
        if is_before(a, b) { [a, b] } else { [b, a] }
    };
    let side = |edge: usize, point: Vec2| turn(ends(edge)[0], ends(edge)[1], point);
    let crossing = |first: usize, second: usize| {
        let (a, b) = (points[first.min(second)], points[first.max(second)]);
        Err(error::refusal(format_args!(
            "a polygon crosses itself: its edge from ({}, {}) meets its edge from ({}, {})",
            a.x, a.y, b.x, b.y
        )))
    };
    let straddles = |a: usize, b: usize| side(a, ends(b)[0]) * side(a, ends(b)[1]) < 0.0;
    let order = in_sweep_order(points);
    if let Some(pair) = order.windows(2).find(|pair| points[pair[0]] == points[pair[1]]) {
        return crossing(pair[0], pair[1]);
    }
    // The edges that the line cuts, from the top.
    let mut cut = Vec::<usize>::new();
    for corner in order {
        let (at, mut own) = (points[corner], [(corner + count - 1) % count, corner]);
        let first = cut.partition_point(|&edge| side(edge, at) > 0.0);
        let through = cut[first..].iter().take_while(|&&edge| side(edge, at) == 0.0).count();
        if let Some(&other) = cut[first..first + through].iter().find(|edge| !own.contains(edge)) {
            return crossing(corner, other);
        }
        if side(own[0], ends(own[1])[1]) < 0.0 {
            own.reverse();
        }
        cut.splice(first..first + through, own.into_iter().filter(|&edge| ends(edge)[0] == at));
        for pair in cut[first.saturating_sub(1)..cut.len().min(first + 3)].windows(2) {
            if straddles(pair[0], pair[1]) && straddles(pair[1], pair[0]) {
                return crossing(pair[0], pair[1]);
            }
        }
    }
    Ok(())
}
