//! Lists and grids that have nodes only for the items in view.

use super::Node;
use super::form::{Columns, Form, MAX_COLUMNS};
use emberloop_core::{Rect, StateHash, Vec2};
use std::rc::Rc;

pub(super) const MAX_ITEMS: usize = 100_000_000;
/// The most items that have a node at once.
const MAX_ALIVE: usize = 4096;
/// A list asks for no more room than this many pixels, and scrolls in what it gets.
const MAX_NATURAL: f32 = 4096.0;

#[derive(Clone, StateHash)]
pub(super) struct Items {
    pub count: usize,
    /// The height of a row, or the width of a column if the list lies across.
    pub length: f32,
    /// The item that is the node's first child.
    pub first: usize,
    /// The scroll offset at which the children's places are those on the screen.
    pub origin: f64,
    /// Whether the children were made by an earlier function.
    #[state_hash(skip)]
    pub are_outdated: bool,
    #[state_hash(skip)]
    pub make: Rc<dyn Fn(usize) -> Node>,
}

impl Items {
    /// How many stand side by side in this much room.
    fn abreast(form: &Form, room: f32) -> usize {
        match form.columns {
            None => 1,
            Some(Columns::Count(count)) => count,
            Some(Columns::AtLeast(width)) => {
                (((room + form.gap) / (width + form.gap)) as usize).clamp(1, MAX_COLUMNS)
            }
        }
    }

    fn extent(&self, form: &Form, abreast: usize) -> f64 {
        let pitch = f64::from(self.length + form.gap);
        (self.count.div_ceil(abreast) as f64 * pitch - f64::from(form.gap)).max(0.0)
    }

    /// The size that it would like inside its padding, given this much across if that is known.
    pub fn natural(&self, form: &Form, across: Option<f32>) -> Vec2 {
        let across = across.unwrap_or(if form.axis() == 1 { 240.0 } else { self.length });
        let mut size = Vec2::splat(across);
        size[form.axis()] =
            (self.extent(form, Self::abreast(form, across)) as f32).min(MAX_NATURAL);
        size
    }
}

impl Node {
    /// Makes the children those in view, and gives the cell of each.
    pub(super) fn fill_list(&mut self) -> Vec<Rect> {
        let (Some(items), Some(scroll)) = (&mut self.items, &mut self.scroll) else {
            return Vec::new();
        };
        let (form, axis, size) = (&self.form, self.form.axis(), self.place.size());
        let room = (size - form.padding.both())[1 - axis].max(0.0);
        let (abreast, pitch) = (Items::abreast(form, room), f64::from(items.length + form.gap));
        let start = f64::from(form.padding.near[axis]);
        scroll
            .resize(items.extent(form, abreast) + f64::from(form.padding.both()[axis]), size[axis]);
        if let Some(item) = scroll.wanted_item.take() {
            let middle = start + (item / abreast) as f64 * pitch + f64::from(items.length) / 2.0;
            scroll.jump_to(middle - f64::from(size[axis]) / 2.0);
        }
        // One more row at each end is where the focus can go next.
        let (least, most) = scroll.span();
        let row_at = |offset: f64| ((offset - start) / pitch).clamp(0.0, MAX_ITEMS as f64) as usize;
        let item_of = |row: usize| row.saturating_mul(abreast).min(items.count);
        let first = item_of(row_at(least).saturating_sub(1));
        let end = item_of(row_at(most + f64::from(size[axis])) + 2).min(first + MAX_ALIVE);
        let (are_outdated, old_first) = (std::mem::take(&mut items.are_outdated), items.first);
        if are_outdated || (first, end - first) != (old_first, self.children.len()) {
            let mut old = Vec::from_iter(self.children.drain(..).map(Some));
            self.children.extend((first..end).map(|index| {
                match index.checked_sub(old_first).and_then(|at| old.get_mut(at)?.take()) {
                    Some(kept) if !are_outdated => kept,
                    old => (items.make)(index).succeeding(old),
                }
            }));
        }
        (items.first, items.origin) = (first, (first / abreast) as f64 * pitch);
        let breadth = ((room + form.gap) / abreast as f32 - form.gap).max(0.0);
        let cell = |index: usize| {
            let (mut corner, mut size) = (form.padding.near, Vec2::splat(breadth));
            corner[axis] += (index / abreast) as f32 * pitch as f32;
            corner[1 - axis] += (index % abreast) as f32 * (breadth + form.gap);
            size[axis] = items.length;
            Rect::new(corner.x, corner.y, size.x, size.y)
        };
        (0..end - first).map(cell).collect()
    }
}
