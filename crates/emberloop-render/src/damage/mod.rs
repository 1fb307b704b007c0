//! Finds the parts of a frame that differ from the last one.
//!
//! Each cell of the target gets a hash of everything that can touch it, in order. A command's reach
//! already takes in its stroke, shadow and blur, so an unchanged hash means unchanged pixels.

mod hashes;

use emberloop_canvas::list::{Clip, Command, DisplayList, Draw, QuadInstance, QuadShape};
use emberloop_canvas::{Composite, PixelRect, Pixmap};
use emberloop_core::{StateHasher, Vec2};
use hashes::{edges, visit};
use std::ops::Range;

/// The side of a cell in pixels.
pub(crate) const CELL: i32 = 32;
/// The straight colour that shows a cell to have been redrawn.
const TINT: [u8; 4] = [64, 255, 160, 56];

#[derive(Default)]
pub(crate) struct Damage {
    bounds: PixelRect,
    columns: usize,
    frame: u64,
    cells: Vec<StateHasher>,
    previous: Vec<u64>,
    dirty: Vec<bool>,
    /// The cells that the latest frame tints, which the next must therefore redraw.
    tinted: Vec<usize>,
}

impl Damage {
    /// Compares `list` with the one that was given last, and gives whether to draw only what differs.
    /// `has_last_frame` says whether the target still holds that one's pixels.
    pub fn update(&mut self, list: &DisplayList, has_last_frame: bool) -> bool {
        // Both build on pixels that a partial redraw would leave out.
        let keeps_pixels = list.background.keep_pixels;
        let filters_frame = || list.commands.iter().any(|c| matches!(c.draw, Draw::Backdrop(_)));
        let is_partial = list.partial_redraw && !keeps_pixels && !filters_frame();
        if !(is_partial && has_last_frame) {
            self.previous.clear();
            self.tinted.clear();
        }
        (self.bounds, self.frame) = (list.bounds(), self.frame + 1);
        self.columns = list.width.div_ceil(CELL as u32) as usize;
        self.dirty.clear();
        self.dirty.resize(self.columns * list.height.div_ceil(CELL as u32) as usize, true);
        if is_partial {
            self.compare(list);
        }
        let tinted_before = std::mem::take(&mut self.tinted);
        if list.shows_redrawn && !keeps_pixels {
            self.tinted.extend((0..self.dirty.len()).filter(|&cell| self.dirty[cell]));
        }
        tinted_before.into_iter().for_each(|cell| self.dirty[cell] = true);
        is_partial
    }

    fn compare(&mut self, list: &DisplayList) {
        let (background, mut start) = (list.background, StateHasher::new());
        start.add(&(edges(self.bounds), edges(background.view), background.color, background.bars));
        self.cells.clear();
        self.cells.resize(self.dirty.len(), start);
        for command in &list.commands {
            visit(list, command, self.frame, &mut |area, hash| {
                for row in self.rows_of(area) {
                    self.cells[row].iter_mut().for_each(|cell| cell.add(&hash));
                }
            });
        }
        let hashes = self.cells.iter().map(StateHasher::finish);
        for ((dirty, hash), before) in self.dirty.iter_mut().zip(hashes.clone()).zip(&self.previous)
        {
            *dirty = hash != *before;
        }
        self.previous.clear();
        self.previous.extend(hashes);
    }

    /// What to draw over the finished frame, if it has asked to see what changed.
    pub fn tints(&self) -> Option<DisplayList> {
        if self.tinted.is_empty() {
            return None;
        }
        let (side, color, mut list) =
            (CELL as f32, Pixmap::premultiply(TINT), DisplayList::default());
        // The gap between neighbours shows the grid.
        let (across, down) = (Vec2::X * (side / 2.0 - 1.0), Vec2::Y * (side / 2.0 - 1.0));
        list.quads.extend(self.tinted.iter().map(|cell| {
            let place = Vec2::new((cell % self.columns) as f32, (cell / self.columns) as f32);
            QuadInstance { center: (place + 0.5) * side, across, down, color }
        }));
        let draw = Draw::Quads { range: 0..list.quads.len(), shape: QuadShape::Box };
        list.commands.push(Command { draw, composite: Composite::SourceOver, clip: Clip::NONE });
        Some(list)
    }

    /// Whether any of `area` must be redrawn.
    pub fn touches(&self, area: PixelRect) -> bool {
        self.rows_of(area).any(|row| self.dirty[row].contains(&true))
    }

    /// The stretches that must be redrawn in one row of cells.
    pub fn runs(&self, row: usize) -> impl Iterator<Item = PixelRect> {
        let (top, mut right) = (row as i32 * CELL, 0);
        let cells = &self.dirty[row * self.columns..][..self.columns];
        cells.chunk_by(|a, b| a == b).filter_map(move |run| {
            let left = right;
            right += run.len() as i32 * CELL;
            run[0].then(|| PixelRect::new(left, top, right, top + CELL).intersect(self.bounds))
        })
    }

    /// The stretches of every row, from the top.
    pub fn all_runs(&self) -> impl Iterator<Item = PixelRect> {
        let rows = 0..self.dirty.len().checked_div(self.columns).unwrap_or(0);
        rows.flat_map(|row| self.runs(row))
    }

    /// A rectangle around all that must be redrawn.
    pub fn extent(&self) -> PixelRect {
        self.all_runs().fold(PixelRect::default(), PixelRect::union)
    }

    /// At most `most` rectangles that do not overlap, around all that must be redrawn.
    pub fn areas(&self, most: usize) -> Vec<PixelRect> {
        let mut areas = Vec::<PixelRect>::new();
        for run in self.all_runs() {
            let is_above = |area: &&mut PixelRect| {
                (area.left, area.right, area.bottom) == (run.left, run.right, run.top)
            };
            match areas.iter_mut().find(is_above) {
                Some(area) => area.bottom = run.bottom,
                None => areas.push(run),
            }
            if areas.len() > most {
                return self.slabs(most);
            }
        }
        areas
    }

    /// A rectangle around the changes in each of `count` bands across the target.
    fn slabs(&self, count: usize) -> Vec<PixelRect> {
        let (extent, mut slabs) = (self.extent(), vec![PixelRect::default(); count]);
        for run in self.all_runs() {
            let slab = (run.top - extent.top) as usize * count / extent.height() as usize;
            slabs[slab] = slabs[slab].union(run);
        }
        slabs.retain(|slab| !slab.is_empty());
        slabs
    }

    /// The share of the target that `areas`, which do not overlap, cover.
    pub fn share_of(&self, areas: impl IntoIterator<Item = PixelRect>) -> f32 {
        areas.into_iter().map(PixelRect::area).sum::<u64>() as f32
            / self.bounds.area().max(1) as f32
    }

    /// The indices of the cells under `area`, row by row.
    fn rows_of(&self, area: PixelRect) -> impl Iterator<Item = Range<usize>> + use<> {
        let area =
            Some(area.intersect(self.bounds)).filter(|area| !area.is_empty()).unwrap_or_default();
        let cells = |from: i32, to: i32| (from / CELL) as usize..((to + CELL - 1) / CELL) as usize;
        let (across, columns) = (cells(area.left, area.right), self.columns);
        cells(area.top, area.bottom)
            .map(move |row| row * columns + across.start..row * columns + across.end)
    }
}
