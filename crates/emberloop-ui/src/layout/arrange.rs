//! Giving every node its size and its place in its parent.

use super::control::{Natural, Role};
use super::form::{Setting, size};
use super::look::Cascade;
use super::{Length, Node};
use emberloop_core::{Rect, StateHash, StateHasher, Vec2, vec2};
use emberloop_sprite::Anchor;
use taffy::compute_leaf_layout;
use taffy::prelude::*;

type Solver<'a> = TaffyTree<&'a Node>;

impl Node {
    /// Lays it out in `area` as a root: filling that, unless it has a place or a size of its own.
    /// Taffy runs only if something that it depends on has changed.
    pub(super) fn arrange(&mut self, area: Rect, outer: Cascade, keys: &mut u64) {
        let mut hasher = StateHasher::new();
        hasher.add(&area.size());
        self.prepare(outer, keys, &mut hasher);
        if self.arranged.replace(hasher.finish()) != Some(hasher.finish()) {
            let places = solve(self, area.size());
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
    fn flow(&self) -> impl Iterator<Item = &Self> {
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
                Some(area) => child.arrange(area, cascade, keys),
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
        if let Some(child) = scroll.wanted_item.take().and_then(|index| self.children.get(index)) {
            scroll.jump_to((child.place.center()[axis] - scroll.view / 2.0).into());
        }
        self.scroll = Some(scroll);
    }

    /// The size of what it holds. `known` is without its padding.
    fn measure(&self, known: Size<Option<f32>>, room: Size<AvailableSpace>) -> Vec2 {
        if let Some(items) = &self.items {
            let across = if self.form.axis() == 1 { known.width } else { known.height };
            let natural = items.natural(&self.form, across);
            return if room.width == AvailableSpace::MinContent {
                natural.with_x(0.0)
            } else {
                natural
            };
        }
        let (Some(control), Some((_, Natural { least_width, size }))) =
            (&self.control, self.natural)
        else {
            return Vec2::ZERO;
        };
        let width = known.width.unwrap_or(match room.width {
            AvailableSpace::MinContent => least_width,
            AvailableSpace::MaxContent => size.x,
            AvailableSpace::Definite(room) => room.min(size.x).max(least_width),
        });
        vec2(
            width,
            if width < size.x { control.height_at(width).unwrap_or(size.y) } else { size.y },
        )
    }
}

fn inside(rect: Rect, near: Vec2, both: Vec2) -> Rect {
    let (corner, size) = (rect.position() + near, (rect.size() - both).max(Vec2::ZERO));
    Rect::new(corner.x, corner.y, size.x, size.y)
}

/// The place of each node in the flow of `root`, children before their parent.
fn solve(root: &Node, area: Vec2) -> Vec<Rect> {
    let (mut solver, mut order) = (Solver::new(), Vec::new());
    solver.disable_rounding();
    let area = (area - root.form.margin.both()).max(Vec2::ZERO);
    let (top, _) = add(&mut solver, root, (1, false), &mut order);
    let mut style = solver.style(top).cloned().unwrap_or_default();
    let form = &root.form;
    let most = |axis: usize| form.most[axis].unwrap_or(f32::MAX).min(area[axis]);
    let own = |axis: usize| {
        form.size[axis].within(area[axis]).or(form.place.is_none().then_some(area[axis]))
    };
    style.size = size(|axis| own(axis).map_or(auto(), |own| length(own.min(most(axis)))));
    style.max_size = size(|axis| length(most(axis)));
    (style.margin, style.flex_grow, style.flex_basis, style.align_self) =
        (zero(), 0.0, auto(), None);
    let frame = Style {
        size: size(|axis| length(area[axis])),
        flex_direction: FlexDirection::Column,
        align_items: AlignItems::START,
        ..Style::default()
    };
    let solved = solver.set_style(top, style).and_then(|()| {
        let frame = solver.new_with_children(frame, &[top])?;
        let room = size(|axis| AvailableSpace::Definite(area[axis]));
        solver.compute_layout_with_measure(frame, room, |inputs, _, node, style| {
            compute_leaf_layout(
                inputs,
                style,
                |_, _| 0.0,
                |known, room| {
                    // Once a side is known, the room is that side without its padding.
                    let known = known.zip_map(room, |known, room| known.and(room.into_option()));
                    let measured = node.map_or(Vec2::ZERO, |node| node.measure(known, room));
                    size(|axis| measured[axis])
                },
            )
        })
    });
    solved.expect("Taffy fails only for a node that it has not made");
    let place = |id: NodeId| {
        let Layout { location, size, .. } = solver.unrounded_layout(id);
        Rect::new(location.x, location.y, size.width, size.height)
    };
    order.into_iter().map(place).collect()
}

/// Also gives whether anything in it scrolls, on each axis.
fn add<'a>(
    solver: &mut Solver<'a>,
    node: &'a Node,
    (along, parent_scrolls): (usize, bool),
    order: &mut Vec<NodeId>,
) -> (NodeId, [bool; 2]) {
    let (scrolls, form) = (node.scroll.is_some(), &node.form);
    let mut is_elastic = [0, 1].map(|axis| scrolls && form.axis() == axis);
    let own = (usize::from(!form.is_row), scrolls && !form.wraps);
    let children = Vec::from_iter(node.flow().map(|child| {
        let (id, scrolls) = add(solver, child, own, order);
        is_elastic = [0, 1].map(|axis| is_elastic[axis] || scrolls[axis]);
        id
    }));
    let is_control = children.is_empty() && node.role() != Role::Passive;
    let mut style = form.style(Setting { along, parent_scrolls, scrolls, is_elastic, is_control });
    let id = if children.is_empty() {
        style.display = Display::Flex;
        if (form.size[0] == Length::Auto) != (form.size[1] == Length::Auto) {
            style.aspect_ratio = node.control.as_ref().and_then(|control| control.proportion());
        }
        solver.new_leaf_with_context(style, node)
    } else {
        solver.new_with_children(style, &children)
    };
    let id = id.expect("Taffy fails only for a node that it has not made");
    order.push(id);
    // What has a size of its own passes no give to its parent.
    (id, [0, 1].map(|axis| is_elastic[axis] && !matches!(form.size[axis], Length::Pixels(_))))
}
