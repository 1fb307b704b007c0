//! Cutting a concave polygon into convex pieces, in n log n time.
//!
//! A line sweeps along the polygon's longer side and cuts across it at each reflex corner. A long
//! terrain thus becomes short slices, of which a body is near only a few.

use crate::polygon::{in_sweep_order, is_before, turn};
use emberloop_core::{Vec2, vec2};

/// A piece that is thinner than this comes of rounding, and is left out, in pixels.
const SLIVER: f32 = 0.002;

/// A piece that the line is passing through.
struct Open {
    /// The edges that bound it at lesser and at greater y, each in the direction of the sweep.
    low: [Vec2; 2],
    high: [Vec2; 2],
    corners: Vec<Vec2>,
}

impl Open {
    fn new(low: [Vec2; 2], high: [Vec2; 2], x: f32) -> Self {
        Self { low, high, corners: vec![point_at(low, x), point_at(high, x)] }
    }

    fn close(mut self, x: f32) -> Vec<Vec2> {
        // An upright edge is left at its end, and entered at its start.
        let exit = |edge: [Vec2; 2]| if edge[1].x == x { edge[1] } else { point_at(edge, x) };
        self.corners.extend([exit(self.low), exit(self.high)]);
        self.corners
    }
}

/// `points` are those of a simple polygon. They and each piece's run clockwise on screen.
pub fn pieces(points: &[Vec2]) -> Vec<Vec<Vec2>> {
    let (min, max) = points.iter().fold((Vec2::MAX, Vec2::MIN), |(a, b), &p| (a.min(p), b.max(p)));
    let is_tall = max.y - min.y > max.x - min.x;
    let turned: Vec<_> = points.iter().map(|&p| if is_tall { p.perp() } else { p }).collect();
    let restore = |p: Vec2| if is_tall { -p.perp() } else { p };
    let slices = slice(&turned).into_iter();
    slices
        .map(|slice| hull(slice.into_iter().map(restore).collect()))
        .filter(|p| is_solid(p))
        .collect()
}

/// The corners of each piece, in no order.
fn slice(points: &[Vec2]) -> Vec<Vec<Vec2>> {
    let (mut open, mut closed, count) = (Vec::<Open>::new(), Vec::new(), points.len());
    for index in in_sweep_order(points) {
        let [before, at, after] = [count - 1, 0, 1].map(|step| points[(index + step) % count]);
        let is_reflex = turn(before, at, after) < 0.0;
        let place = open.partition_point(|piece| turn(piece.high[0], piece.high[1], at) > 0.0);
        // The outline goes forward along low edges, and back along high ones.
        let (low, high) = ([at, after], [at, before]);
        let starts = (is_before(at, after), is_before(at, before));
        if starts == (true, true) && !is_reflex {
            open.insert(place, Open::new(low, high, at.x));
            continue;
        }
        let Some(piece) = open.get_mut(place) else { continue };
        if starts.0 != starts.1 && !is_reflex {
            piece.corners.push(at);
            *(if starts.0 { &mut piece.low } else { &mut piece.high }) =
                if starts.0 { low } else { high };
            continue;
        }
        let piece = open.remove(place);
        let next = match starts {
            (true, true) => vec![(piece.low, high), (low, piece.high)],
            (true, false) => vec![(low, piece.high)],
            (false, true) => vec![(piece.low, high)],
            (false, false) if is_reflex && place < open.len() => {
                let other = open.remove(place);
                let merged = (piece.low, other.high);
                closed.push(other.close(at.x));
                vec![merged]
            }
            (false, false) => Vec::new(),
        };
        closed.push(piece.close(at.x));
        open.splice(place..place, next.into_iter().map(|(low, high)| Open::new(low, high, at.x)));
    }
    closed
}

fn point_at([a, b]: [Vec2; 2], x: f32) -> Vec2 {
    if x == a.x {
        return a;
    }
    let [[ax, ay], [bx, by]] = [a, b].map(|point| point.to_array().map(f64::from));
    let share = (f64::from(x) - ax) / (bx - ax);
    vec2(x, (ay + (by - ay) * share) as f32)
}

/// Andrew's monotone chain. It also drops the repeats and dents that rounding leaves.
fn hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points = in_sweep_order(&points).into_iter().map(|index| points[index]).collect();
    let mut hull = Vec::<Vec2>::new();
    for _ in 0..2 {
        let base = hull.len();
        for &point in &points {
            while matches!(hull[base..], [.., a, b] if turn(a, b, point) <= 0.0) {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull.dedup_by(|a, b| a.distance(*b) < SLIVER);
    if matches!(hull[..], [first, .., last] if first.distance(last) < SLIVER) {
        hull.pop();
    }
    hull
}

fn is_solid(piece: &[Vec2]) -> bool {
    piece.len() >= 3 && 2.0 * crate::polygon::thickness(piece) >= SLIVER
}
