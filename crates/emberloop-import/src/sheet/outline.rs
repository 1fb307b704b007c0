//! The polygon that a frame is packed by. Its rectangle then holds bits of its neighbours too.

use crate::Read;
use emberloop_core::Vec2;
use std::ops::Range;

/// Corners, in whole pixels of the image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Triangle([[i32; 2]; 3]);

/// `points` are x and y in turn, and each three `corners` are places among them.
pub(super) fn triangles(points: &[f32], corners: &[f32]) -> Read<Vec<Triangle>> {
    let ((points, []), (corners, [])) = (points.as_chunks::<2>(), corners.as_chunks()) else {
        return Err("must come in threes, and `verticesUV` in pairs".into());
    };
    let point = |place: f32| {
        let point = points.get(place as usize).filter(|_| place >= 0.0).ok_or_else(|| {
            format!("uses the point {place}, but `verticesUV` has {} points", points.len())
        })?;
        Read::Ok(point.map(|part| part.round() as i32))
    };
    corners.iter().map(|&[a, b, c]| Ok(Triangle([point(a)?, point(b)?, point(c)?]))).collect()
}

impl Triangle {
    pub fn rows(self) -> Range<i32> {
        let [a, b, c] = self.0.map(|[_, y]| y);
        a.min(b).min(c)..a.max(b).max(c)
    }

    /// The pixels of one of its rows whose centres are in it, or on its edge.
    pub fn columns(self, row: i32) -> Range<i32> {
        let [a, b, c] = self.0.map(|[x, y]| Vec2::new(x as f32, y as f32));
        let (y, mut left, mut right) = (row as f32 + 0.5, f32::MAX, f32::MIN);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            // From the upper end, so that two triangles agree about an edge that they share.
            let (top, bottom) = if from.y < to.y { (from, to) } else { (to, from) };
            if (top.y..bottom.y).contains(&y) {
                let x = top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
                (left, right) = (left.min(x), right.max(x));
            }
        }
        (left - 0.5).ceil() as i32..(right + 0.5).floor() as i32
    }
}
