//! Describing a node.

use super::control::{Clickable, Role};
use super::form::{Columns, MAX_COLUMNS, Sides, sane};
use super::look::Background;
use super::motion::Animated;
use super::{Align, Id, Justify, Length, Node};
use crate::{Button, WidgetStyle};
use emberloop_canvas::TextAlign;
use emberloop_core::{Color, Vec2};
use emberloop_sprite::{Anchor, Tween};

const MAX_FONT_SIZE: f32 = 1000.0;

fn with(element: impl Into<Node>, change: impl FnOnce(&mut Node)) -> Node {
    let mut node = element.into();
    change(&mut node);
    node
}

fn finite(color: Color) -> Option<Color> {
    color.is_finite().then_some(color)
}

/// The methods that describe anything in a layout: a [`Node`], a label or a control. Each gives a
/// `Node`, so call a control's own methods first. Lengths are logical pixels.
pub trait Element: Into<Node> {
    /// What the [`Ui`](super::Ui) finds it and reports it by.
    fn id(self, id: impl Into<Id>) -> Node {
        with(self, |node| node.id = Some(id.into()))
    }

    /// Adds a last child.
    fn child(self, child: impl Into<Node>) -> Node {
        with(self, |node| node.children.push(child.into()))
    }

    /// Adds several.
    fn children<N: Into<Node>>(self, children: impl IntoIterator<Item = N>) -> Node {
        with(self, |node| node.children.extend(children.into_iter().map(N::into)))
    }

    /// Lays its children, or a list's items, from left to right.
    fn horizontal(self) -> Node {
        with(self, |node| node.form.is_row = true)
    }

    /// Starts a new row whenever the next child does not fit.
    fn wrapping(self) -> Node {
        with(self, |node| (node.form.is_row, node.form.wraps) = (true, true))
    }

    /// Makes it a grid of this many equal columns, from 1 to 256.
    fn columns(self, count: usize) -> Node {
        with(self, |node| node.form.columns = Some(Columns::Count(count.clamp(1, MAX_COLUMNS))))
    }

    /// Makes it a grid of as many equal columns as fit, each at least `width` wide.
    fn columns_of(self, width: f32) -> Node {
        with(self, |node| node.form.columns = Some(Columns::AtLeast(sane(width).max(4.0))))
    }

    /// Lets it scroll when its children do not fit: across if it is a row, and otherwise down.
    fn scrolling(self) -> Node {
        with(self, |node| _ = node.scroll.get_or_insert_default())
    }

    /// Makes it scroll, and start with the child or item of this index in the middle.
    fn scrolled_to(self, index: usize) -> Node {
        with(self.scrolling(), |node| node.scroll_to(index))
    }

    /// The room between its children.
    fn gap(self, gap: f32) -> Node {
        with(self, |node| node.form.gap = sane(gap))
    }

    /// The room inside its edge, on every side.
    fn padding(self, all: f32) -> Node {
        self.paddings(all, all, all, all)
    }

    /// That on each side, in the order that CSS uses.
    fn paddings(self, top: f32, right: f32, bottom: f32, left: f32) -> Node {
        with(self, |node| node.form.padding = Sides::new(top, right, bottom, left))
    }

    /// The room outside its edge, in the order that CSS uses.
    fn margins(self, top: f32, right: f32, bottom: f32, left: f32) -> Node {
        with(self, |node| node.form.margin = Sides::new(top, right, bottom, left))
    }

    /// Its width, padding included. It is still no wider than its parent.
    fn width(self, width: impl Into<Length>) -> Node {
        with(self, |node| node.form.size[0] = width.into())
    }

    /// Its height, padding included.
    fn height(self, height: impl Into<Length>) -> Node {
        with(self, |node| node.form.size[1] = height.into())
    }

    /// Both.
    fn size(self, width: f32, height: f32) -> Node {
        self.width(width).height(height)
    }

    /// Its width over its height: 1 makes a grid's cell square.
    fn aspect_ratio(self, ratio: f32) -> Node {
        with(self, |node| node.form.proportion = Some(sane(ratio).clamp(0.01, 100.0)))
    }

    /// Makes it as large as its parent.
    fn full_size(self) -> Node {
        self.width(Length::Percent(100.0)).height(Length::Percent(100.0))
    }

    /// The least that its width can be.
    fn min_width(self, width: f32) -> Node {
        with(self, |node| node.form.least[0] = Some(sane(width)))
    }

    /// The least that its height can be.
    fn min_height(self, height: f32) -> Node {
        with(self, |node| node.form.least[1] = Some(sane(height)))
    }

    /// The most that its width can be.
    fn max_width(self, width: f32) -> Node {
        with(self, |node| node.form.most[0] = Some(sane(width)))
    }

    /// The most that its height can be.
    fn max_height(self, height: f32) -> Node {
        with(self, |node| node.form.most[1] = Some(sane(height)))
    }

    /// Lets it take the spare room of its row or column, in equal shares with others that do.
    fn grow(self) -> Node {
        with(self, |node| node.form.grow = 1.0)
    }

    /// Where its children go across it.
    fn align(self, align: Align) -> Node {
        with(self, |node| node.form.align = Some(align))
    }

    /// Where it goes across its parent, whatever that says.
    fn align_self(self, align: Align) -> Node {
        with(self, |node| node.form.align_self = Some(align))
    }

    /// Where its children go along it.
    fn justify(self, justify: Justify) -> Node {
        with(self, |node| node.form.justify = justify)
    }

    /// Centres its children both ways, and all text in it.
    fn centered(self) -> Node {
        self.align(Align::Center).justify(Justify::Center).text_align(TextAlign::Center)
    }

    /// Takes it out of its parent's flow, and puts it against this corner or edge of the parent,
    /// moved by `offset`. The root's parent is the safe area.
    fn at(self, anchor: Anchor, offset: impl Into<Vec2>) -> Node {
        with(self, |node| node.form.place = Some((anchor, offset.into())))
    }

    /// The theme of it and all in it.
    fn style(self, style: &WidgetStyle) -> Node {
        with(self, |node| node.look.style = Some(style.clone().into()))
    }

    /// Fills it with the theme's background. Fingers do not pass through.
    fn panel(self) -> Node {
        with(self, |node| node.look.background = Some(Background::Panel))
    }

    /// Fills it with a colour. Fingers do not pass through. A root's reaches under notches.
    fn background(self, color: Color) -> Node {
        with(self, |node| node.look.background = finite(color).map(Background::Color))
    }

    /// Draws a line this thick just inside its edge.
    fn border(self, color: Color, thickness: f32) -> Node {
        with(self, |node| node.look.border = finite(color).map(|color| (color, sane(thickness))))
    }

    /// The radius of its own corners, in place of the theme's.
    fn corner_radius(self, radius: f32) -> Node {
        with(self, |node| node.look.corner_radius = Some(sane(radius)))
    }

    /// The size of all text in it, from 1 to 1,000.
    fn font_size(self, size: f32) -> Node {
        with(self, |node| node.look.font_size = Some(sane(size).clamp(1.0, MAX_FONT_SIZE)))
    }

    /// Makes all labels in it bold.
    fn bold(self) -> Node {
        with(self, |node| node.look.is_bold = true)
    }

    /// Keeps each label in it to one line, which ends in an ellipsis if need be.
    fn ellipsis(self) -> Node {
        self.max_lines(1)
    }

    /// Keeps each label in it to this many lines, and at least one.
    fn max_lines(self, lines: usize) -> Node {
        with(self, |node| node.look.max_lines = Some(lines.clamp(1, u16::MAX.into()) as u16))
    }

    /// Makes the font of each label in it smaller, to 65% of its size, before anything is cut. The
    /// label has one line unless it is given [more](Self::max_lines).
    fn shrink(self) -> Node {
        with(self, |node| node.look.shrinks = true)
    }

    /// The colour of all text in it.
    fn color(self, color: Color) -> Node {
        with(self, |node| node.look.color = finite(color))
    }

    /// The colour of all in it that is pressed, switched on or filled.
    fn accent(self, color: Color) -> Node {
        with(self, |node| node.look.accent = finite(color))
    }

    /// Where the lines of all labels in it go. By default they are at the left.
    fn text_align(self, align: TextAlign) -> Node {
        with(self, |node| node.look.text_align = Some(align))
    }

    /// Outlines all labels in it, so that they can be read over the game.
    fn text_outline(self, color: Color) -> Node {
        with(self, |node| node.look.text_outline = finite(color))
    }

    /// Makes all of it a button, such as a card or a list's row.
    fn clickable(self) -> Node {
        let mut node = self.into();
        if node.control.is_some() {
            if node.role() != Role::Passive {
                return node;
            }
            // A node holds one control, so a label or a picture goes inside the button.
            let control = node.control.take();
            let inner = Node { control, ..Node::column() };
            match node.children.is_empty() {
                true => node.children.push(inner.grow()),
                false => node.children.insert(0, inner.full_size().at(Anchor::CENTER, Vec2::ZERO)),
            }
        }
        node.holding(Clickable(Button::new("")))
    }

    /// Makes it where the keyboard's or a gamepad's focus starts.
    fn autofocus(self) -> Node {
        with(self, |node| node.is_autofocus = true)
    }

    /// See [`Node::set_enabled`].
    fn enabled(self, is_enabled: bool) -> Node {
        with(self, |node| node.is_enabled = is_enabled)
    }

    /// See [`Node::set_visible`].
    fn visible(self, is_visible: bool) -> Node {
        with(self, |node| node.is_visible = is_visible)
    }

    /// See [`Node::set_offset`].
    fn offset(self, offset: impl Into<Vec2>) -> Node {
        with(self, |node| node.motion.offset = Animated::new(offset.into()))
    }

    /// See [`Node::set_scale`].
    fn scale(self, scale: f32) -> Node {
        with(self, |node| node.motion.scale = Animated::new(scale))
    }

    /// See [`Node::set_alpha`].
    fn alpha(self, alpha: f32) -> Node {
        with(self, |node| node.motion.alpha = Animated::new(alpha))
    }

    /// A tween of its offset, which starts when it appears.
    fn offset_tween(self, tween: Tween<Vec2>) -> Node {
        with(self, |node| node.animate_offset(tween))
    }

    /// A tween of its scale, which starts when it appears.
    fn scale_tween(self, tween: Tween<f32>) -> Node {
        with(self, |node| node.animate_scale(tween))
    }

    /// A tween of its alpha, which starts when it appears.
    fn alpha_tween(self, tween: Tween<f32>) -> Node {
        with(self, |node| node.animate_alpha(tween))
    }
}

impl<T: Into<Node>> Element for T {}
