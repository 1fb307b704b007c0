//! The shortest way across a map, by A*.

use crate::cells::{Area, Cells};
use crate::{TileGrid, TileMap};
use emberloop_core::Vec2;
use glam::IVec2;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// Costs are whole numbers, so that equal ways tie exactly. These are a side and a diagonal.
const STRAIGHT: u64 = 70;
const DIAGONAL: u64 = 99;
const MAX_COST: f32 = 1e6;
/// A goal in a room of up to this many cells, with no way in, is refused without a search.
const POCKET: usize = 256;

/// The steps that a path may take. On a hexagonal grid, both mean the six sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    /// Across the sides of cells.
    Straight,
    /// Across their corners too, where both cells beside the corner are open.
    Diagonal,
}

impl TileMap {
    /// The shortest way between two positions that enters no [solid](Self::is_solid) cell and stays
    /// on the map. It is the middles of its cells after the first, in pixels.
    pub fn find_path(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        moves: Moves,
    ) -> Option<Vec<Vec2>> {
        let mut is_solid = self.solid_cells();
        let cost = |cell| (!is_solid(cell)).then_some(1.0);
        let cells = self.find_cell_path(self.cell_at(from), self.cell_at(to), moves, cost)?;
        Some(cells.into_iter().map(|cell| self.cell_center(cell)).collect())
    }

    /// The cheapest way between two cells of the map, as its cells after the first.
    ///
    /// `cost` says how dear a cell is to enter, from 1 to 1,000,000, or gives `None` for one that
    /// cannot be entered.
    pub fn find_cell_path(
        &self,
        from: impl Into<IVec2>,
        to: impl Into<IVec2>,
        moves: Moves,
        mut cost: impl FnMut(IVec2) -> Option<f32>,
    ) -> Option<Vec<IVec2>> {
        let (grid, area) = (*self.grid(), self.data().whole_area());
        Search { grid, area, moves, cost: &mut cost }.run(from.into(), to.into())
    }
}

struct Search<'a> {
    grid: TileGrid,
    area: Area,
    moves: Moves,
    cost: &'a mut dyn FnMut(IVec2) -> Option<f32>,
}

impl Search<'_> {
    fn run(mut self, from: IVec2, to: IVec2) -> Option<Vec<IVec2>> {
        if !self.area.contains(from)
            || (from != to && (self.cost_of(to).is_none() || self.is_shut_in(to, from)))
        {
            return None;
        }
        // For each cell that has been reached for good, 1 more than the way back in its ring.
        let mut ways = Cells::default();
        let mut open = BinaryHeap::from([Reverse((0, 0, from.to_array(), 0))]);
        while let Some(Reverse((total, left, cell, back))) = open.pop() {
            let cell = IVec2::from(cell);
            if ways.get(cell) != 0 {
                continue;
            }
            ways.set_row(cell, &[back + 1]);
            if cell == to {
                let back =
                    |&cell: &IVec2| Some(self.grid.ring(cell).0[ways.get(cell) as usize - 1]);
                let mut path = Vec::from_iter(
                    std::iter::successors(Some(to), back).take_while(|&cell| cell != from),
                );
                path.reverse();
                return Some(path);
            }
            let (mut reached, (ring, count)) = (ways.reader(), self.grid.ring(cell));
            let is_hexagonal = self.grid.is_hexagonal();
            let mut costs = [None; 8];
            for way in (0..count).step_by(if is_hexagonal { 1 } else { 2 }) {
                costs[way] = self.cost_of(ring[way]);
            }
            for way in 0..count {
                let is_corner = !is_hexagonal && way % 2 == 1;
                let is_open = !is_corner
                    || (self.moves == Moves::Diagonal
                        && costs[way - 1].and(costs[(way + 1) % 8]).is_some());
                if is_open
                    && reached(ring[way]) == 0
                    && let Some(cost) = if is_corner { self.cost_of(ring[way]) } else { costs[way] }
                {
                    let length = if is_corner { DIAGONAL } else { STRAIGHT };
                    let spent = total - left + (length as f32 * cost).round() as u64;
                    let (left, back) = (self.distance(ring[way], to), (way + count / 2) % count);
                    // Of equals the nearest to the goal comes first, which crosses open ground at once.
                    open.push(Reverse((spent + left, left, ring[way].to_array(), back as u32)));
                }
            }
        }
        None
    }

    fn cost_of(&mut self, cell: IVec2) -> Option<f32> {
        let cost = self.area.contains(cell).then(|| (self.cost)(cell))??;
        cost.is_finite().then(|| cost.clamp(1.0, MAX_COST))
    }

    /// The cost of the way between two cells if nothing is in it.
    fn distance(&self, from: IVec2, to: IVec2) -> u64 {
        let step = self.grid.axial(to) - self.grid.axial(from);
        let (long, short) = (step.abs().max_element() as u64, step.abs().min_element() as u64);
        match self.moves {
            _ if self.grid.is_hexagonal() => {
                STRAIGHT * long.max((step.x - step.y).unsigned_abs().into())
            }
            Moves::Straight => STRAIGHT * (long + short),
            Moves::Diagonal => STRAIGHT * (long - short) + DIAGONAL * short,
        }
    }

    /// Otherwise, a tap on an island would search all the rest of the map.
    fn is_shut_in(&mut self, goal: IVec2, start: IVec2) -> bool {
        let (mut seen, mut waiting) = (BTreeSet::from([goal.to_array()]), vec![goal]);
        while let Some(cell) = waiting.pop() {
            for next in { self.grid }.neighbors(cell) {
                if next == start || seen.len() > POCKET {
                    return false;
                }
                if self.cost_of(next).is_some() && seen.insert(next.to_array()) {
                    waiting.push(next);
                }
            }
        }
        true
    }
}
