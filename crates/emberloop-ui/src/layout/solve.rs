//! One run of Taffy over a root and all that flows in it.

use super::control::{Natural, Role};
use super::form::{Columns, Setting, size};
use super::{Length, Node};
use emberloop_core::{Rect, Vec2, vec2};
use taffy::prelude::*;
use taffy::{TaffyResult, compute_leaf_layout};

/// What scrolls is no lower than this many pixels while it has that much in it. Past that it is
/// the page around it that scrolls.
const LEAST_VIEW: f32 = 96.0;
/// Each further pass settles one more level of boxes around a scroller.
const MAX_PASSES: usize = 8;

struct Solver<'a> {
    taffy: TaffyTree<&'a Node>,
    /// Children come before their parent. Each says whether something in it scrolls down.
    order: Vec<(NodeId, &'a Node, bool)>,
}

/// The place of each node in the flow of `root`, children before their parent. Unless it
/// `is_confined`, a root can be larger than `area`, as a tooltip is than its button.
pub(super) fn solve(root: &Node, area: Vec2, is_confined: bool) -> Vec<Rect> {
    let mut solver = Solver { taffy: TaffyTree::new(), order: Vec::new() };
    solver.taffy.disable_rounding();
    let area = (area - root.form.margin.both()).max(Vec2::ZERO);
    solver.run(root, area, is_confined).expect("Taffy fails only for a node that it has not made");
    solver.order.iter().map(|(id, ..)| solver.place(*id)).collect()
}

impl<'a> Solver<'a> {
    fn place(&self, id: NodeId) -> Rect {
        let Layout { location, size, .. } = self.taffy.unrounded_layout(id);
        Rect::new(location.x, location.y, size.width, size.height)
    }

    fn run(&mut self, root: &'a Node, area: Vec2, is_confined: bool) -> TaffyResult<()> {
        let (form, (top, is_elastic)) = (&root.form, self.add(root, (1, false))?);
        let own = |axis: usize| {
            form.size[axis].within(area[axis]).or(form.place.is_none().then_some(area[axis]))
        };
        let most = |axis: usize| {
            let is_free = own(axis).or(form.most[axis]).is_some() || axis == 1 && !is_elastic[1];
            let most = form.most[axis].unwrap_or(f32::MAX);
            if is_free && !is_confined { most } else { most.min(area[axis]) }
        };
        let style = Style {
            size: size(|axis| own(axis).map_or(auto(), |own| length(own.min(most(axis))))),
            max_size: size(|axis| {
                Some(most(axis)).filter(|most| *most < f32::MAX).map_or(auto(), length)
            }),
            margin: zero(),
            flex_grow: 0.0,
            flex_shrink: 0.0,
            flex_basis: auto(),
            align_self: None,
            ..self.taffy.style(top)?.clone()
        };
        self.taffy.set_style(top, style)?;
        let frame = Style {
            size: size(|axis| length(area[axis].max(form.most[axis].unwrap_or(0.0)))),
            flex_direction: FlexDirection::Column,
            align_items: AlignItems::START,
            ..Style::default()
        };
        let frame = self.taffy.new_with_children(frame, &[top])?;
        for _ in 0..MAX_PASSES {
            self.compute(frame)?;
            if !self.correct(top)? {
                return Ok(());
            }
        }
        self.compute(frame)
    }

    fn compute(&mut self, frame: NodeId) -> TaffyResult<()> {
        self.taffy.compute_layout_with_measure(
            frame,
            Size::MAX_CONTENT,
            |inputs, _, node, style| {
                let measure = |known: Size<Option<f32>>, room: Size<AvailableSpace>| {
                    // Once a side is known, the room is that side without its padding.
                    let known = known.zip_map(room, |known, room| known.and(room.into_option()));
                    let measured = node.map_or(Vec2::ZERO, |node| measure(node, known, room));
                    size(|axis| measured[axis])
                };
                compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
            },
        )
    }

    /// Mends what CSS has no way to ask for, and gives whether there was any.
    fn correct(&mut self, top: NodeId) -> TaffyResult<bool> {
        let mut changes = Vec::new();
        for &(id, node, is_elastic) in &self.order {
            let (form, style) = (&node.form, self.taffy.style(id)?);
            let inner = self.place(id).size() - form.padding.both();
            if let Some(Columns::AtLeast(width)) = form.columns
                && inner.x < width
                && style.grid_template_columns.len() == 1
                && style.grid_template_columns != [flex(1.0)]
            {
                changes
                    .push((id, Style { grid_template_columns: vec![flex(1.0)], ..style.clone() }));
            } else if is_elastic && id != top && form.least[1].is_none() {
                let foot = |child| {
                    self.place(child).bottom() + self.taffy.unrounded_layout(child).margin.bottom
                };
                let feet = self.taffy.child_ids(id).map(foot).fold(0.0, f32::max);
                let items = node.items.as_ref().map(|items| items.natural(form, Some(inner.x)).y);
                let content =
                    items.map_or(feet, |all| all + form.padding.near.y) + form.padding.far.y;
                let least = if node.scroll.is_some() { content.min(LEAST_VIEW) } else { content };
                let least = least.min(form.most[1].unwrap_or(f32::MAX));
                if self.place(id).height < least - 0.5 {
                    let min_size = Size { height: length(least), ..style.min_size };
                    changes.push((id, Style { min_size, ..style.clone() }));
                }
            }
        }
        let has_changed = !changes.is_empty();
        changes.into_iter().try_for_each(|(id, style)| self.taffy.set_style(id, style))?;
        Ok(has_changed)
    }

    /// Also gives whether anything in it scrolls, on each axis.
    fn add(
        &mut self,
        node: &'a Node,
        (along, parent_scrolls): (usize, bool),
    ) -> TaffyResult<(NodeId, [bool; 2])> {
        let (scrolls, form, mut children) = (node.scroll.is_some(), &node.form, Vec::new());
        let proportion = node.control.as_ref().and_then(|control| control.proportion());
        // A picture that grows also gives way.
        let gives = |axis| proportion.is_some() && form.grow > 0.0 && along == axis;
        let mut is_elastic = [0, 1].map(|axis| scrolls && form.axis() == axis || gives(axis));
        for child in node.flow() {
            let (id, scrolls) =
                self.add(child, (usize::from(!form.is_row), scrolls && !form.wraps))?;
            is_elastic = [0, 1].map(|axis| is_elastic[axis] || scrolls[axis]);
            children.push(id);
        }
        let is_control = children.is_empty() && node.role() != Role::Passive;
        let mut style =
            form.style(Setting { along, parent_scrolls, scrolls, is_elastic, is_control });
        let id = if children.is_empty() {
            style.display = Display::Flex;
            if (form.size[0] == Length::Auto) != (form.size[1] == Length::Auto) {
                style.aspect_ratio = style.aspect_ratio.or(proportion);
            }
            self.taffy.new_leaf_with_context(style, node)?
        } else {
            // A button's label is still to be seen behind its children.
            let labelled = node.natural.filter(|_| !node.text().is_empty());
            if let Some((_, natural)) = labelled.filter(|_| form.size == [Length::Auto; 2]) {
                style.min_size =
                    size(|axis| length(form.least[axis].unwrap_or(natural.size[axis])));
            }
            self.taffy.new_with_children(style, &children)?
        };
        // What has a size of its own passes no give to its parent.
        let is_elastic =
            [0, 1].map(|axis| is_elastic[axis] && !matches!(form.size[axis], Length::Pixels(_)));
        self.order.push((id, node, is_elastic[1]));
        Ok((id, is_elastic))
    }
}

/// The size of what a node holds. `known` is without its padding.
fn measure(node: &Node, known: Size<Option<f32>>, room: Size<AvailableSpace>) -> Vec2 {
    if let Some(items) = &node.items {
        let across = if node.form.axis() == 1 { known.width } else { known.height };
        let natural = items.natural(&node.form, across);
        return if room.width == AvailableSpace::MinContent {
            natural.with_x(0.0)
        } else {
            natural
        };
    }
    let (Some(control), Some((_, Natural { least_width, size }))) = (&node.control, node.natural)
    else {
        return Vec2::ZERO;
    };
    let width = known.width.unwrap_or(match room.width {
        AvailableSpace::MinContent => least_width,
        AvailableSpace::MaxContent => size.x,
        AvailableSpace::Definite(room) => room.min(size.x).max(least_width),
    });
    vec2(width, if width < size.x { control.height_at(width).unwrap_or(size.y) } else { size.y })
}
