//! A coarse picture of where colliders are, one bit to a cell. Most particles are in open space,
//! and this spares them the tree.

use super::piece::Piece;
use emberloop_core::Vec2;

/// The cells along a side. Those at the border stay empty, and stand for all that lies beyond.
const SIDE: usize = u128::BITS as usize;
/// Smaller cells would only make each path cross more of them.
const SMALLEST_CELL: f32 = 6.0;
/// Moving pieces are marked as far as they go in this many seconds.
const USUAL_TICK: f32 = 1.0 / 60.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Occupancy {
    rows: Vec<u128>,
    origin: Vec2,
    cells_per_pixel: Vec2,
    /// Covers the skin and the rounding of coordinates.
    margin: f32,
    top_speed: f32,
}

impl Occupancy {
    pub fn rebuild(&mut self, pieces: &[Piece]) {
        let boxes = || {
            let swept =
                |(min, max, speed)| (min - speed * USUAL_TICK, max + speed * USUAL_TICK, speed);
            pieces.iter().map(Piece::bounds).map(swept)
        };
        let join =
            |a: (Vec2, Vec2, f32), b: (Vec2, Vec2, f32)| (a.0.min(b.0), a.1.max(b.1), a.2.max(b.2));
        let (min, max, top_speed) = boxes().reduce(join).unwrap_or_default();
        let cell = ((max - min) / (SIDE - 4) as f32).max(Vec2::splat(SMALLEST_CELL));
        (self.origin, self.cells_per_pixel) = (min - cell * 1.5, cell.recip());
        self.margin = 0.1 + 4e-6 * min.abs().max(max.abs()).element_sum();
        self.top_speed = top_speed;
        self.rows.clear();
        self.rows.resize(SIDE, 0);
        for (min, max, _) in boxes() {
            let (rows, columns) = self.cells(min, max);
            self.rows[rows].iter_mut().for_each(|row| *row |= columns);
        }
    }

    #[inline(always)]
    pub fn any_near(&self, from: Vec2, to: Vec2, radius: f32, dt: f32) -> bool {
        let reach = radius + self.margin + self.top_speed * (dt - USUAL_TICK).max(0.0);
        let (rows, columns) = self.cells(from.min(to) - reach, from.max(to) + reach);
        self.rows
            .get(rows)
            .is_some_and(|rows| rows.iter().fold(0, |all, row| all | row) & columns != 0)
    }

    /// The rows that a box covers, and its columns as bits.
    #[inline(always)]
    fn cells(&self, min: Vec2, max: Vec2) -> (std::ops::Range<usize>, u128) {
        let last = Vec2::splat((SIDE - 1) as f32);
        let cell = |point: Vec2| ((point - self.origin) * self.cells_per_pixel).min(last);
        let (min, max) = (cell(min), cell(max));
        let columns = u128::MAX << min.x as u8 & u128::MAX >> (SIDE as u8 - 1 - max.x as u8);
        (usize::from(min.y as u8)..usize::from(max.y as u8) + 1, columns)
    }
}
