//! Turning a list of points into a simple polygon, or saying why it is not one.

use super::overlap::segments_meet;
use crate::error::{Checked, MIN_SIZE, WorldError};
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
        return Err(WorldError::new("a polygon needs at least 3 points that are not in a line"));
    }
    check_simple(&points)?;
    let origin = points[0];
    let fan = points.windows(2).map(|pair| (pair[0] - origin).perp_dot(pair[1] - origin));
    let area = fan.sum::<f32>() / 2.0;
    if area.abs() < MIN_SIZE * MIN_SIZE {
        return Err(WorldError::new("a polygon has no area"));
    }
    if area < 0.0 {
        points.reverse();
    }
    Ok(points)
}

fn check_simple(points: &[Vec2]) -> Checked {
    let count = points.len();
    let edge = |index: usize| (points[index], points[(index + 1) % count]);
    for first in 0..count {
        // Neighbouring edges share a corner, and the last edge is the first one's neighbour.
        let end = if first == 0 { count - 1 } else { count };
        if let Some(second) = (first + 2..end).find(|&i| segments_meet(edge(first), edge(i))) {
            let (a, b) = (points[first], points[second]);
            return Err(WorldError::new(format_args!(
                "a polygon crosses itself: its edge from ({}, {}) meets its edge from ({}, {})",
                a.x, a.y, b.x, b.y
            )));
        }
    }
    Ok(())
}
