//! What a node can hold, and the controls that also stand alone as such things.

use super::look::{Cascade, Look};
use super::{Element, Node};
use crate::widget::base::{Hand, Widget};
use crate::widget::button::icon_room;
use crate::widget::skin::fill_rounded;
use crate::{Button, Slider, Stick, Toggle};
use emberloop_canvas::Canvas;
use emberloop_core::text_entry::Keyboard;
use emberloop_core::{Frame, Rect, StateHash, Tick, Vec2, vec2};
use std::any::Any;

/// What a control wants of a pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// Nothing.
    Passive,
    /// That it lands and lifts there. A list can take it away in between.
    Press,
    /// As `Press`, and it is shared with its neighbours.
    Slide,
    /// Its movement across.
    Drag,
    /// As `Drag`, to select text.
    Field(Keyboard),
    /// All of it, at once.
    Stick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, StateHash)]
pub(super) enum Happening {
    Clicked,
    Changed,
    Submitted,
    Dismissed,
}

/// What a control needs, in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Natural {
    pub least_width: f32,
    pub size: Vec2,
}

impl Natural {
    pub fn new(least_width: f32, width: f32, height: f32) -> Self {
        Self { least_width: least_width.min(width), size: vec2(width, height) }
    }
}

/// A control's turn in one tick.
pub(super) struct Turn<'a> {
    pub hand: Hand,
    pub cascade: Cascade<'a>,
    /// The screen's pixels to each of the control's.
    pub scale: f32,
    pub is_focused: bool,
    /// Whether Tab or the game has just given it the focus.
    pub is_entered: bool,
    pub happened: Vec<Happening>,
    /// Set by a text field that has had Tab: whether Shift was held.
    pub tab: Option<bool>,
}

impl Turn<'_> {
    pub fn report(&mut self, has_happened: bool, what: Happening) {
        self.happened.extend(has_happened.then_some(what));
    }
}

pub(super) trait Control: Any + StateHash + Duplicate {
    fn role(&self) -> Role {
        Role::Passive
    }

    /// Whether it is a button that stands out.
    fn is_primary(&self) -> bool {
        false
    }

    /// A hash of all besides the font that [`measure`](Self::measure) depends on.
    fn content_hash(&self, _: &Cascade) -> u64 {
        0
    }

    fn measure(&mut self, cascade: &Cascade) -> Natural;

    /// Its height at this width, if the one depends on the other.
    fn height_at(&self, _width: f32) -> Option<f32> {
        None
    }

    /// Its width over its height, if it keeps that.
    fn proportion(&self) -> Option<f32> {
        None
    }

    /// Takes the size that it has been given.
    fn arrange(&mut self, _size: Vec2) {}

    fn turn(&mut self, _: &mut Turn, _: &mut Tick) {}

    /// What it and its node's children are scaled by, to look pressed.
    fn squeeze(&self, _: &Frame, _size: Vec2) -> f32 {
        1.0
    }

    /// Whether it is drawn out to its edge, so that a focus ring can lie close.
    fn has_edge(&self) -> bool {
        true
    }

    fn show(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, cascade: &Cascade);

    /// Goes on from the control of the same type that it replaces.
    fn follow(&mut self, _old: &dyn Any) {}

    fn text(&self) -> Option<&str> {
        None
    }

    /// Does nothing unless it has [`text`](Self::text).
    fn set_text(&mut self, _: String) {}
}

pub(super) trait Duplicate {
    fn duplicate(&self) -> Box<dyn Control>;
}

impl<T: Control + Clone> Duplicate for T {
    fn duplicate(&self) -> Box<dyn Control> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Control> {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}

/// The height of a button or a field, in pixels.
pub(super) fn control_height(cascade: &Cascade) -> f32 {
    (cascade.skin.font_size + 32.0).round()
}

fn squeeze(button: &Button, frame: &Frame, size: Vec2) -> f32 {
    1.0 - button.highlights(frame).0 * (6.0 / size.max_element()).min(0.08)
}

impl Control for Button {
    fn role(&self) -> Role {
        if self.is_slidable { Role::Slide } else { Role::Press }
    }

    fn is_primary(&self) -> bool {
        self.is_primary
    }

    fn content_hash(&self, _: &Cascade) -> u64 {
        (&self.label, self.icon.is_some()).state_hash()
    }

    fn measure(&mut self, cascade: &Cascade) -> Natural {
        let height = control_height(cascade);
        let icon = self.icon.as_ref().map_or(0.0, |_| icon_room(&cascade.skin).1);
        let width = cascade.skin.width_of(&self.label) + icon + 2.0 * cascade.skin.font_size;
        Natural::new(height, if self.label.is_empty() { height } else { width.max(height) }, height)
    }

    fn turn(&mut self, turn: &mut Turn, tick: &mut Tick) {
        turn.report(self.work(&turn.hand, tick), Happening::Clicked);
    }

    fn squeeze(&self, frame: &Frame, size: Vec2) -> f32 {
        squeeze(self, frame, size)
    }

    fn show(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, cascade: &Cascade) {
        self.paint(canvas, frame, rect, &cascade.skin);
    }

    fn follow(&mut self, old: &dyn Any) {
        old.downcast_ref().into_iter().for_each(|old| self.succeed(old));
    }

    fn text(&self) -> Option<&str> {
        Some(&self.label)
    }

    fn set_text(&mut self, text: String) {
        self.label = text;
    }
}

/// A button that has only its node's look.
#[derive(Clone, StateHash)]
pub(super) struct Clickable(pub Button);

impl Control for Clickable {
    fn role(&self) -> Role {
        Role::Press
    }

    fn measure(&mut self, _: &Cascade) -> Natural {
        Natural::default()
    }

    fn turn(&mut self, turn: &mut Turn, tick: &mut Tick) {
        self.0.turn(turn, tick);
    }

    fn squeeze(&self, frame: &Frame, size: Vec2) -> f32 {
        squeeze(&self.0, frame, size)
    }

    fn show(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, cascade: &Cascade) {
        let ((press, hover), skin) = (self.0.highlights(frame), cascade.skin);
        let strength = (0.3 * press).max(0.12 * hover);
        if strength > 0.004 {
            fill_rounded(canvas, rect, skin.corner_radius, skin.accent.fade(strength));
        }
    }

    fn follow(&mut self, old: &dyn Any) {
        old.downcast_ref().into_iter().for_each(|Self(old)| self.0.succeed(old));
    }
}

impl Control for Toggle {
    fn has_edge(&self) -> bool {
        false
    }

    fn role(&self) -> Role {
        Role::Press
    }

    fn content_hash(&self, _: &Cascade) -> u64 {
        self.label.state_hash()
    }

    fn measure(&mut self, cascade: &Cascade) -> Natural {
        let label = if self.label.is_empty() {
            0.0
        } else {
            cascade.body_skin().width_of(&self.label) + 16.0
        };
        Natural::new(96.0, label + 49.0, cascade.line_spacing().max(40.0))
    }

    fn turn(&mut self, turn: &mut Turn, tick: &mut Tick) {
        turn.report(self.work(&turn.hand, tick), Happening::Changed);
    }

    fn show(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, cascade: &Cascade) {
        self.paint(canvas, frame, rect, &cascade.body_skin());
    }

    fn follow(&mut self, old: &dyn Any) {
        old.downcast_ref().into_iter().for_each(|old: &Self| self.slide = old.slide);
    }

    fn text(&self) -> Option<&str> {
        Some(&self.label)
    }

    fn set_text(&mut self, text: String) {
        self.label = text;
    }
}

impl Control for Slider {
    fn has_edge(&self) -> bool {
        false
    }

    fn role(&self) -> Role {
        Role::Drag
    }

    fn measure(&mut self, _: &Cascade) -> Natural {
        Natural::new(80.0, 160.0, 40.0)
    }

    fn turn(&mut self, turn: &mut Turn, tick: &mut Tick) {
        turn.report(self.work(&turn.hand, tick), Happening::Changed);
    }

    fn show(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, cascade: &Cascade) {
        self.paint(canvas, frame, rect, &cascade.skin);
    }

    fn follow(&mut self, old: &dyn Any) {
        old.downcast_ref().into_iter().for_each(|old| self.succeed(old));
    }
}

impl Control for Stick {
    fn role(&self) -> Role {
        Role::Stick
    }

    fn measure(&mut self, _: &Cascade) -> Natural {
        Natural::new(140.0, 140.0, 140.0)
    }

    fn turn(&mut self, turn: &mut Turn, tick: &mut Tick) {
        self.work(&turn.hand, tick);
    }

    fn show(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, cascade: &Cascade) {
        self.paint(canvas, frame, rect, &cascade.skin);
    }

    fn follow(&mut self, old: &dyn Any) {
        old.downcast_ref().into_iter().for_each(|old| self.succeed(old));
    }
}

/// An empty node with whatever place, size and style the control was given.
fn node_like(widget: &Widget) -> Node {
    let style = widget.given.style.then(|| widget.style.clone().into());
    let mut node = Node { look: Look { style, ..Look::default() }, ..Node::column() };
    node.form.place = widget.given.place.then_some((widget.anchor, widget.offset));
    if widget.given.size {
        node = node.size(widget.size.x, widget.size.y);
    }
    node.enabled(widget.is_enabled)
}

macro_rules! into_nodes {
    ($($type:ty)*) => {$(
        impl From<$type> for Node {
            fn from(control: $type) -> Self {
                node_like(&control.widget).holding(control)
            }
        }
    )*};
}

into_nodes!(Button Toggle Slider Stick);
