//! Giving every node its size and its place in its parent.

use super::Node;
use super::look::Cascade;
use super::solve::solve;
use emberloop_core::{Rect, StateHash, StateHasher, Vec2};
use emberloop_sprite::Anchor;

impl Node {
    /// Lays it out in `area` as a root: filling that, unless it has a place or a size of its own.
    /// Taffy runs only if something that it depends on has changed.
    pub(super) fn arrange(
        &mut self,
        area: Rect,
        is_confined: bool,
        outer: Cascade,
        keys: &mut u64,
    ) {
        let mut hasher = StateHasher::new();
        hasher.add(&area.size());
        self.prepare(outer, keys, &mut hasher);
        if self.arranged.replace(hasher.finish()) != Some(hasher.finish()) {
            let places = solve(self, area.size(), is_confined);
            self.take_places(&mut places.into_iter());
        }
        let (anchor, offset) = self.form.place.unwrap_or((Anchor::CENTER, Vec2::ZERO));
        let area = inside(area, self.form.margin.near, self.form.margin.both());
        self.place = anchor.place(self.place.size(), area).translate(offset);
        self.arrange_within(outer, keys);
    }

    pub(super) fn is_in_flow(&self) -> bool {
        self.is_visible && self.form.place.is_none()
    }

    /// The children that Taffy places.
    pub(super) fn flow(&self) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| child.is_in_flow() && self.items.is_none())
    }

    /// Measures what is new, and adds all that the layout depends on to `hasher`.
    fn prepare(&mut self, outer: Cascade, keys: &mut u64, hasher: &mut StateHasher) {
        if self.key == 0 {
            *keys += 1;
            self.key = *keys;
        }
        let cascade = outer.under(&self.look);
        if let Some(control) = &mut self.control {
            let hash = (control.content_hash(&cascade), cascade.font_hash()).state_hash();
            self.natural.take_if(|(known, _)| *known != hash);
            hasher.add(&self.natural.get_or_insert_with(|| (hash, control.measure(&cascade))).0);
        }
        let list = self.items.as_ref().map(|items| (items.count, items.length));
        hasher.add(&(self.key, &self.form, self.scroll.is_some(), list));
        for child in self.children.iter_mut().filter(|child| child.is_in_flow() && list.is_none()) {
            // It may have been a root.
            child.arranged = None;
            child.prepare(cascade, keys, hasher);
        }
        hasher.add(&0u8);
    }

    fn take_places(&mut self, places: &mut impl Iterator<Item = Rect>) {
        let is_list = self.items.is_some();
        for child in self.children.iter_mut().filter(|child| child.is_in_flow() && !is_list) {
            child.take_places(places);
        }
        self.place = places.next().unwrap_or_default();
        let size = self.content_box().size();
        self.control.iter_mut().for_each(|control| control.arrange(size));
    }

    /// What is inside its padding, from its own corner.
    pub(super) fn content_box(&self) -> Rect {
        let whole = Rect::from_corners(Vec2::ZERO, self.place.size());
        inside(whole, self.form.padding.near, self.form.padding.both())
    }

    /// Sees to what depends on its size: its scrolling, its rows, and children that are roots.
    fn arrange_within(&mut self, outer: Cascade, keys: &mut u64) {
        let cells = self.fill_list();
        if self.items.is_none() {
            self.measure_scroll();
        }
        let (cascade, inner) = (outer.under(&self.look), self.content_box());
        for (index, child) in self.children.iter_mut().enumerate().filter(|(_, c)| c.is_visible) {
            match cells.get(index).copied().or(child.form.place.map(|_| inner)) {
                Some(area) => child.arrange(area, !cells.is_empty(), cascade, keys),
                None => child.arrange_within(cascade, keys),
            }
        }
    }

    fn measure_scroll(&mut self) {
        let axis = self.form.axis();
        let far = |child: &Self| {
            (child.place.position() + child.place.size() + child.form.margin.far)[axis]
        };
        let Some(mut scroll) = self.scroll.take() else { return };
        let content = self.flow().map(far).fold(0.0, f32::max) + self.form.padding.far[axis];
        scroll.resize(content.into(), self.place.size()[axis]);
        if let Some(child) = scroll
            .wanted_item
            .take()
            .and_then(|index| self.children.get(index).or(self.children.last()))
        {
            let is_last = self.flow().last().is_some_and(|last| last.key == child.key);
            let middle = child.place.center()[axis] - scroll.view / 2.0;
            scroll.jump_to(if is_last { scroll.limit } else { middle.into() });
        }
        self.scroll = Some(scroll);
    }
}

fn inside(rect: Rect, near: Vec2, both: Vec2) -> Rect {
    let (corner, size) = (rect.position() + near, (rect.size() - both).max(Vec2::ZERO));
    Rect::new(corner.x, corner.y, size.x, size.y)
}
