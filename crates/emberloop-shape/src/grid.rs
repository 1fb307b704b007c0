//! The spatial index: loose grids of several cell sizes.
//!
//! An item lives in one cell: the one under its centre, in the finest grid whose cells are at
//! least as large as the item. It therefore reaches at most half a cell past that cell, moving it
//! is constant time, and a search looks only at the cells near its own area.

use crate::overlap::rects_meet;
use emberloop_core::{Rect, Vec2};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

const FINEST_CELL: f32 = 32.0;
/// Each level's cells are four times as wide as the last one's. The top level takes any size.
const LEVELS: usize = 12;

type Cell = (i32, i32);
type Level<T> = HashMap<Cell, Vec<Entry<T>>, BuildHasherDefault<CellHasher>>;

#[derive(Clone, Copy)]
struct Entry<T> {
    bounds: Rect,
    slot: u32,
    item: T,
}

#[derive(Clone, Copy)]
struct Place {
    bounds: Rect,
    cell: Cell,
    position: u32,
    level: u8,
}

/// Rectangles by slot number. Searches find them in no fixed order, so callers sort.
pub struct Grid<T> {
    levels: [Level<T>; LEVELS],
    places: Vec<Option<Place>>,
    /// Emptied cells' storage, so that steady movement allocates nothing.
    spare: Vec<Vec<Entry<T>>>,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { levels: Default::default(), places: Vec::new(), spare: Vec::new() }
    }
}

fn cell_size(level: usize) -> f32 {
    if level == LEVELS - 1 { f32::MAX } else { FINEST_CELL * (1u32 << (2 * level)) as f32 }
}

fn cell_at(point: Vec2, level: usize) -> Cell {
    let cell = (point / cell_size(level)).floor();
    if level == LEVELS - 1 { (0, 0) } else { (cell.x as i32, cell.y as i32) }
}

impl<T: Copy> Grid<T> {
    /// Makes the item's rectangle hold `bounds`, with about `slack` pixels to spare. While the
    /// one that it has will do, this costs no look-up.
    pub fn set_loosely(&mut self, slot: u32, item: T, bounds: Rect, slack: f32) {
        let holds = |a: Rect, b: Rect| {
            a.x <= b.x && a.y <= b.y && a.right() >= b.right() && a.bottom() >= b.bottom()
        };
        let will_do = |old: Rect| holds(old, bounds) && holds(bounds.inflate(3.0 * slack), old);
        if !matches!(self.places.get(slot as usize), Some(Some(place)) if will_do(place.bounds)) {
            self.set(slot, item, bounds.inflate(slack));
        }
    }

    /// Adds the item of `slot`, or moves it.
    pub fn set(&mut self, slot: u32, item: T, bounds: Rect) {
        let extent = bounds.width.max(bounds.height);
        let level = (0..LEVELS).find(|&level| extent <= cell_size(level)).unwrap_or(LEVELS - 1);
        let cell = cell_at(bounds.center(), level);
        let entry = Entry { bounds, slot, item };
        if self.places.len() <= slot as usize {
            self.places.resize(slot as usize + 1, None);
        }
        if let Some(place) = &mut self.places[slot as usize]
            && (place.cell, place.level) == (cell, level as u8)
            && let Some(entries) = self.levels[level].get_mut(&cell)
        {
            (entries[place.position as usize], place.bounds) = (entry, bounds);
            return;
        }
        self.remove(slot);
        let entries =
            self.levels[level].entry(cell).or_insert_with(|| self.spare.pop().unwrap_or_default());
        let position = entries.len() as u32;
        self.places[slot as usize] = Some(Place { bounds, cell, position, level: level as u8 });
        entries.push(entry);
    }

    /// Takes out the item of `slot`, if there is one.
    pub fn remove(&mut self, slot: u32) {
        let Some(place) = self.places.get_mut(slot as usize).and_then(Option::take) else { return };
        let level = &mut self.levels[place.level as usize];
        let Some(entries) = level.get_mut(&place.cell) else { return };
        entries.swap_remove(place.position as usize);
        if let Some(moved) = entries.get(place.position as usize) {
            self.places[moved.slot as usize] = Some(Place { bounds: moved.bounds, ..place });
        } else if entries.is_empty() {
            self.spare.extend(level.remove(&place.cell));
        }
    }

    /// Calls `found` once for each item whose rectangle meets `area`.
    pub fn search(&self, area: Rect, mut found: impl FnMut(T)) {
        let mut scan = |entries: &Vec<Entry<T>>| {
            entries.iter().filter(|e| rects_meet(e.bounds, area)).for_each(|e| found(e.item));
        };
        for (level, cells) in self.levels.iter().enumerate().filter(|(_, cells)| !cells.is_empty())
        {
            // A little over half a cell, to allow for rounding.
            let margin = cell_size(level) * 0.51;
            let first = cell_at(area.position() - margin, level);
            let last = cell_at(area.position() + area.size() + margin, level);
            let span = |from: i32, to: i32| f64::from(to) - f64::from(from) + 1.0;
            if span(first.0, last.0) * span(first.1, last.1) > cells.len() as f64 {
                cells.values().for_each(&mut scan);
            } else {
                for y in first.1..=last.1 {
                    (first.0..=last.0).filter_map(|x| cells.get(&(x, y))).for_each(&mut scan);
                }
            }
        }
    }
}

/// Cell numbers come from the game itself, so they need speed and no defence against attack.
#[derive(Default)]
struct CellHasher(u64);

impl Hasher for CellHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_i32(byte.into()));
    }

    fn write_i32(&mut self, value: i32) {
        self.0 = self.0.rotate_left(32) ^ u64::from(value as u32);
    }

    fn finish(&self) -> u64 {
        let mixed = (self.0 ^ (self.0 >> 17)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ (mixed >> 32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop_core::Rng;

    fn any_rect(rng: &mut Rng) -> Rect {
        let reach = *rng.pick(&[0.0, 20.0, 100.0, 3000.0, 1e9]).unwrap();
        let center = rng.point_in(Rect::new(-2000.0, -2000.0, 4000.0, 4000.0));
        Rect::from_center(center, (rng.unit() * reach, rng.unit() * reach))
    }

    #[test]
    fn searches_agree_with_looking_at_everything() {
        let (mut rng, mut grid, mut truth) = (Rng::new(5), Grid::default(), [None; 800]);
        for _ in 0..5000 {
            let slot = rng.range(0..truth.len());
            truth[slot] = match truth[slot] {
                _ if rng.chance(0.2) => None,
                Some(old) if rng.chance(0.5) => Some(Rect::translate(old, rng.direction() * 9.0)),
                _ => Some(any_rect(&mut rng)),
            };
            match truth[slot] {
                Some(bounds) => grid.set(slot as u32, slot, bounds),
                None => grid.remove(slot as u32),
            }
            let (area, mut found) = (any_rect(&mut rng), Vec::new());
            grid.search(area, |slot| found.push(slot));
            found.sort_unstable();
            let meets = |&slot: &usize| truth[slot].is_some_and(|rect| rects_meet(rect, area));
            assert_eq!(found, (0..truth.len()).filter(meets).collect::<Vec<_>>());
        }
    }
}
