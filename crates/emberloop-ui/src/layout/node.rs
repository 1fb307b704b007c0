//! One box of a layout.

use super::control::{Clickable, Control, Natural, Role};
use super::form::{Form, sane};
use super::list::{Items, MAX_ITEMS};
use super::look::Look;
use super::motion::Motion;
use super::picture::Painter;
use super::scroll::Scroll;
use super::{Element, Id, ProgressBar, TextField};
use crate::{Button, Slider, Stick, Toggle};
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, Rect, StateHash, Vec2};
use emberloop_sprite::Tween;
use std::any::Any;
use std::fmt;
use std::rc::Rc;

/// A row, a column, a list, a label or a control. Describe one with the methods of [`Element`],
/// and once it is in a [`Ui`](super::Ui), reach it as `ui["its id"]`.
#[derive(Clone, StateHash)]
#[must_use]
pub struct Node {
    pub(super) id: Option<Id>,
    pub(super) control: Option<Box<dyn Control>>,
    pub(super) children: Vec<Node>,
    pub(super) scroll: Option<Scroll>,
    pub(super) items: Option<Items>,
    pub(super) motion: Motion,
    pub(super) is_enabled: bool,
    pub(super) is_visible: bool,
    /// Whether keys start on it, and whether it is to have the focus now.
    pub(super) is_autofocus: bool,
    pub(super) wants_focus: bool,
    /// Whether a click on it closes its dialog.
    pub(super) closes: bool,
    /// What pointers and the focus know it by, or 0 until it has been laid out.
    pub(super) key: u64,
    /// Where it is in its parent, before scrolling and motion.
    pub(super) place: Rect,
    #[state_hash(skip)]
    pub(super) screen: Rect,
    #[state_hash(skip)]
    pub(super) form: Form,
    #[state_hash(skip)]
    pub(super) look: Look,
    /// What its control needs, with the hash of what that was measured from.
    #[state_hash(skip)]
    pub(super) natural: Option<(u64, Natural)>,
    /// For a root, the hash of what its layout was made from.
    #[state_hash(skip)]
    pub(super) arranged: Option<u64>,
}

impl Node {
    /// Children from top to bottom, each as wide as the column.
    pub fn column() -> Self {
        Self {
            id: None,
            control: None,
            children: Vec::new(),
            scroll: None,
            items: None,
            motion: Motion::default(),
            is_enabled: true,
            is_visible: true,
            is_autofocus: false,
            wants_focus: false,
            closes: false,
            key: 0,
            place: Rect::default(),
            screen: Rect::default(),
            form: Form::default(),
            look: Look::default(),
            natural: None,
            arranged: None,
        }
    }

    /// Children from left to right, each centred from top to bottom.
    pub fn row() -> Self {
        Self::column().horizontal()
    }

    /// Children in rows of this many equal columns, from 1 to 256.
    pub fn grid(columns: usize) -> Self {
        Self::column().columns(columns)
    }

    /// Nothing, which takes the room that its row or column has to spare.
    pub fn spacer() -> Self {
        Self::column().grow()
    }

    /// A scrolling list of up to 100 million items, each `row_height` pixels high. `item` is asked
    /// for each as it comes into view, and one that leaves is dropped, so only those cost anything.
    /// [`columns`](Element::columns) makes it a grid.
    pub fn list<N: Into<Self>>(
        count: usize,
        row_height: f32,
        item: impl Fn(usize) -> N + 'static,
    ) -> Self {
        let items = Items {
            count: count.min(MAX_ITEMS),
            length: sane(row_height).max(1.0),
            first: 0,
            origin: 0.0,
            are_outdated: false,
            make: Rc::new(move |index| item(index).into()),
        };
        Self { items: Some(items), ..Self::column().scrolling() }
    }

    /// A box that the game draws itself, under any children. `paint` is given the box.
    pub fn custom(paint: impl Fn(&mut Canvas, Rect, &Frame) + 'static) -> Self {
        Self::column().holding(Painter(Rc::new(paint)))
    }

    /// Where the latest update left it on the screen, in logical pixels.
    pub fn rect(&self) -> Rect {
        self.screen
    }

    /// What a label, button, toggle or text field says, or else nothing.
    pub fn text(&self) -> &str {
        self.control.as_ref().and_then(|control| control.text()).unwrap_or_default()
    }

    /// Changes that. A rich label stays rich.
    pub fn set_text(&mut self, text: impl Into<String>) {
        match self.control.as_mut().filter(|control| control.text().is_some()) {
            Some(control) => control.set_text(text.into()),
            None => self.refuse("set_text"),
        }
    }

    /// The value of a slider or a progress bar, or else 0.
    pub fn value(&self) -> f32 {
        let bar = self.holds::<ProgressBar>().map(|bar| bar.value);
        self.holds().map(Slider::value).or(bar).unwrap_or(0.0)
    }

    /// Changes that.
    pub fn set_value(&mut self, value: f32) {
        if let Some(slider) = self.holds_mut::<Slider>() {
            slider.set_value(value);
        } else if let Some(bar) = self.holds_mut::<ProgressBar>() {
            bar.value = ProgressBar::new(value).value;
        } else {
            self.refuse("set_value");
        }
    }

    /// Whether it is a toggle that is on.
    pub fn is_on(&self) -> bool {
        self.holds().is_some_and(Toggle::is_on)
    }

    /// Switches a toggle on or off.
    pub fn set_on(&mut self, is_on: bool) {
        match self.holds_mut::<Toggle>() {
            Some(toggle) => toggle.set_on(is_on),
            None => self.refuse("set_on"),
        }
    }

    /// Whether it is a button that is held down.
    pub fn held(&self) -> bool {
        self.button().is_some_and(Button::held)
    }

    /// Whether it is a button that went down in the latest update.
    pub fn pressed(&self) -> bool {
        self.button().is_some_and(Button::pressed)
    }

    /// Which way a stick is pushed, with a length from 0 to 1, or else zero.
    pub fn direction(&self) -> Vec2 {
        self.holds().map_or(Vec2::ZERO, Stick::direction)
    }

    /// Whether it is a text field that is being edited.
    pub fn is_editing(&self) -> bool {
        self.holds().is_some_and(TextField::is_editing)
    }

    /// Gives it the keyboard's focus in the next update. A text field begins editing.
    pub fn focus(&mut self) {
        self.wants_focus = true;
    }

    /// A disabled node and all in it are drawn faint, and do not respond.
    pub fn set_enabled(&mut self, is_enabled: bool) {
        self.is_enabled = is_enabled;
    }

    /// A hidden node takes no room.
    pub fn set_visible(&mut self, is_visible: bool) {
        self.is_visible = is_visible;
    }

    /// Moves it this many pixels from where the layout has it. Nothing else moves.
    pub fn set_offset(&mut self, offset: impl Into<Vec2>) {
        self.motion.offset.set(offset.into());
    }

    /// Scales it about its middle. Nothing else moves.
    pub fn set_scale(&mut self, scale: f32) {
        self.motion.scale.set(scale);
    }

    /// Fades it, from 1 to 0. At 0 it takes no input.
    pub fn set_alpha(&mut self, alpha: f32) {
        self.motion.alpha.set(alpha);
    }

    /// Makes its offset follow a tween, in real time.
    pub fn animate_offset(&mut self, tween: Tween<Vec2>) {
        self.motion.offset.animate(tween);
    }

    /// Makes its scale follow a tween, in real time.
    pub fn animate_scale(&mut self, tween: Tween<f32>) {
        self.motion.scale.animate(tween);
    }

    /// Makes its alpha follow a tween, in real time.
    pub fn animate_alpha(&mut self, tween: Tween<f32>) {
        self.motion.alpha.animate(tween);
    }

    /// How many pixels it has scrolled.
    pub fn scroll_offset(&self) -> f32 {
        self.scroll.as_ref().map_or(0.0, |scroll| scroll.offset as f32)
    }

    /// Whether it shows its end: the time for a log to follow a new line.
    pub fn is_at_end(&self) -> bool {
        self.scroll.as_ref().is_none_or(|scroll| !scroll.can_move(1.0))
    }

    /// Scrolls at once, to have the child or item of this index as near the middle as it can be.
    /// The last index, or any past that, is the end.
    pub fn scroll_to(&mut self, index: usize) {
        match &mut self.scroll {
            Some(scroll) => scroll.wanted_item = Some(index.min(MAX_ITEMS)),
            None => self.refuse("scroll_to"),
        }
    }

    /// Removes the child of this index, if there is one.
    pub fn remove(&mut self, index: usize) {
        match self.items {
            None if index < self.children.len() => _ = self.children.remove(index),
            None => {}
            Some(_) => self.refuse("remove"),
        }
    }

    /// Adds a last child.
    pub fn push(&mut self, child: impl Into<Self>) {
        match self.items {
            None => self.children.push(child.into().succeeding(None)),
            Some(_) => self.refuse("push"),
        }
    }

    /// Describes it anew, with the id that it has. Nodes that have the same id as before, or no id
    /// and the same place, keep their scrolling, focus, finger and tweens. A text field keeps what
    /// was typed, unless it is described with other text than before.
    pub fn replace(&mut self, node: impl Into<Self>) {
        let node = node.into();
        let node = Self { id: node.id.or(self.id), closes: self.closes, ..node };
        *self = node.succeeding(Some(std::mem::replace(self, Self::column())));
    }

    /// Changes it by the methods of [`Element`], as in `edit(|node| node.width(200.0))`.
    pub fn edit(&mut self, change: impl FnOnce(Self) -> Self) {
        *self = change(std::mem::replace(self, Self::column()));
    }

    /// As the root of a menu or a dialog, which scrolls down if it is too tall.
    pub(super) fn into_page(self) -> Self {
        if self.form.axis() == 1 { self.scrolling() } else { self }
    }

    pub(super) fn holding(self, control: impl Control) -> Self {
        Self { control: Some(Box::new(control)), ..self }
    }

    pub(super) fn role(&self) -> Role {
        self.control.as_ref().map_or(Role::Passive, |control| control.role())
    }

    /// The first of it and all in it that is `wanted`.
    pub(super) fn find(&self, wanted: &impl Fn(&Self) -> bool) -> Option<&Self> {
        if wanted(self) {
            Some(self)
        } else {
            self.children.iter().find_map(|child| child.find(wanted))
        }
    }

    pub(super) fn find_mut(&mut self, wanted: &impl Fn(&Self) -> bool) -> Option<&mut Self> {
        if wanted(self) {
            Some(self)
        } else {
            self.children.iter_mut().find_map(|child| child.find_mut(wanted))
        }
    }

    pub(super) fn scroll_of(&mut self, key: u64) -> Option<&mut Scroll> {
        self.find_mut(&|node| node.key == key)?.scroll.as_mut()
    }

    /// How far its scrolling children are from their places, at this offset.
    pub(super) fn shift(&self, offset: f64) -> Vec2 {
        let origin = self.items.as_ref().map_or(0.0, |items| items.origin);
        Vec2::AXES[self.form.axis()] * (origin - offset) as f32
    }

    /// Whether this child moves as it scrolls.
    pub(super) fn carries(&self, child: &Self) -> bool {
        self.scroll.is_some() && (self.items.is_some() || child.form.place.is_none())
    }

    fn button(&self) -> Option<&Button> {
        self.holds().or(self.holds().map(|Clickable(button)| button))
    }

    fn holds<T: Any>(&self) -> Option<&T> {
        (self.control.as_deref()? as &dyn Any).downcast_ref()
    }

    fn holds_mut<T: Any>(&mut self) -> Option<&mut T> {
        (self.control.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    fn refuse(&self, method: &str) {
        log::warn!("{method} does nothing to {self:?}, which is another kind of node");
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.id {
            Some(id) => write!(out, "Node {id}"),
            None => out.write_str("Node"),
        }
    }
}
